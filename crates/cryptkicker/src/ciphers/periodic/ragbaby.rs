//! Ragbaby: each letter moves along a keyed alphabet by its word's number and its own place in the word.

use rand::Rng;

use crate::Alphabet;
use crate::ciphers::attack::{Evidence, Method, Plan};
use crate::ciphers::job::Way;
use crate::ciphers::keyed::{self, Annealing, Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::{Part, joined};
use crate::ciphers::recipe::Ingredient::WordBreaks;
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;

const MERGED: [(char, char); 2] = [('j', 'i'), ('x', 'w')];
const SIZE: usize = 24;
/// The option of an alphabet that has every letter, and the nats against it.
const WHOLE: (&str, f64) = ("whole", 1.5);
/// The cipher flattens letter counts altogether.
const EVENNESS: f64 = 30.0;
const DIFFICULTY: Difficulty = Difficulty {
    slowness: 1.0,
    fewest: (50, 90),
    phrases: Annealing { steps: 3000, walks: 24, temperature: 32.0 },
    free: Annealing { steps: 15_000, walks: 16, temperature: 22.0 },
};

pub(in crate::ciphers) static RAGBABY: Cipher = Cipher {
    name: "ragbaby",
    title: "Ragbaby",
    family: Family::Periodic,
    summary: "The first word's letters move 1, 2, 3 places along a keyed alphabet, the second's 2, 3, 4, and so on. I \
              stands for J and W for X, unless the alphabet is whole.",
    key: &[Part::new("word", Word).usually(6, 10), Part::variant(&[WHOLE.0])],
    key_form: "a word, then optionally whole",
    example: "GROSBEAK",
    frequency: 6,
    recipe: Some(&[WordBreaks]),
    apply: |job| {
        let is_whole = job.key.option(WHOLE.0);
        let cells = cells(job.alphabet, is_whole);
        let (key, ragbaby) = ([cells.keyed(job)?], Ragbaby::new(job.text, &cells, job.way));
        job.ambiguity.merged.clone_from(&cells.merged);
        job.merges.spellings =
            cells.merged.iter().map(|&(letter, stand_in)| (letter, stand_in.into())).collect();
        job.merges.case = !cells.merged.is_empty();
        Ok(cells.refilled(job, keyed::plain(&ragbaby, &key)))
    },
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn cells(alphabet: &Alphabet, is_whole: bool) -> Cells {
    Cells::exactly(alphabet, (SIZE, SIZE), &MERGED, "")
        .ok()
        .filter(|_| !is_whole)
        .unwrap_or_else(|| Cells::row(alphabet))
}

struct Ragbaby {
    /// Each letter, and how far it moves to the right.
    letters: Vec<[u8; 2]>,
    length: usize,
    size: usize,
}

impl Ragbaby {
    fn new(text: &str, cells: &Cells, way: Way) -> Self {
        let (size, mut letters) = (cells.len(), Vec::new());
        let words =
            text.split_whitespace().map(|word| Vec::from_iter(word.chars().filter_map(|it| cells.place(it))));
        for (word, first) in words.filter(|word| !word.is_empty()).zip(1..) {
            let step =
                |step: usize| if way == Way::Encipher { step % size } else { (size - step % size) % size };
            letters.extend(word.into_iter().zip(first..).map(|(place, own)| [place as u8, step(own) as u8]));
        }
        let length = letters.len();
        letters.push([0; 2]);
        Self { letters, length, size }
    }
}

impl Scheme<1> for Ragbaby {
    fn len(&self) -> usize {
        self.length
    }

    #[inline]
    fn reader<'k>(&'k self, [row]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let letter = |[place, step]: [u8; 2]| row.round(row.cell(place) + usize::from(step), self.size);
        move |at| self.letters.as_chunks::<2>().0[at].map(letter)
    }

    fn write(&self, key: &[Square; 1], namer: &mut Namer) -> String {
        let is_whole = self.size != cells(namer.subject.alphabet, false).len();
        joined(&[&namer.names(key), if is_whole { WHOLE.0 } else { "" }])
    }

    /// The alphabet goes round.
    fn turn(&self, [row]: &mut [Square; 1], _: usize, random: &mut Random) {
        let right = random.random_range(0..self.size);
        row.rearrange(self.size, |cell| (cell + right) % self.size);
    }
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    if !subject.has_words() || !subject.is_varied() {
        return Vec::new();
    }
    let usual = cells(subject.alphabet, false);
    let is_whole = usual
        .merged
        .iter()
        .any(|it| subject.counts.get(usize::from(subject.code(it.0))).is_some_and(|&it| it > 0));
    let cells = cells(subject.alphabet, is_whole);
    let evidence = Evidence::new(
        subject.as_even_as(EVENNESS, cells.len()),
        "it has word breaks, and even letter counts",
    );
    let ragbaby = Ragbaby::new(subject.start(), &cells, Way::Decipher);
    let plans = KeyedSearch::new(subject, cells, vec![ragbaby]).plans(evidence, DIFFICULTY);
    plans.into_iter().map(|plan| plan.penalised(if is_whole { WHOLE.1 } else { 0.0 })).collect()
}
