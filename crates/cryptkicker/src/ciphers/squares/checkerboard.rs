//! The checkerboard: a Polybius square whose rows and columns are labelled by words, with one or two on each side.

use rand::seq::IndexedRandom;

use crate::ciphers::attack::{Evidence, Gives, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::square::{CELLS, Cells, SQUARE, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::keyword::Keywords;
use crate::optimize::anneal;
use crate::rank::Rank;
use crate::text::name_of;

const FEWEST_PAIRS: usize = 20;
/// The labels that are tried for each side, and the letters of them that a text may lack.
const LABELS_TRIED: usize = 5;
const MOST_UNSEEN: u32 = 1;
/// What speaks for the cipher where the letters of both sides make words.
const MAKE_WORDS: f64 = 8.0;
const DIFFICULTY: Difficulty = Difficulty { slowness: 0.7, fewest: (40, 60), ..Difficulty::USUAL };

pub(in crate::ciphers) static CHECKERBOARD: Cipher = Cipher {
    name: "checkerboard",
    title: "checkerboard",
    family: Family::Squares,
    summary: "Each letter is the labels of its row and its column in a square. A side may have two words as labels, \
              and then either will do.",
    key: &[
        SQUARE,
        Part::new("labels of the rows", Word).usually(5, 5),
        Part::new("labels of the columns", Word).usually(5, 5),
        CELLS,
    ],
    key_form: "a word, the rows' labels and the columns', each a word or two with / between, then optionally no-k, \
               no-q, no-w, no-z or 6x6",
    example: "GARDEN,BLACK/HORSE,WHITE/CRUMB",
    effect: Effect::Rewrites,
    frequency: 6,
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

/// The words of one side, one after another.
fn labels(job: &mut Job, side: usize) -> Result<Vec<char>, Fault> {
    let written = name_of(&job.alphabet.fold(job.key.required()?));
    let is_word =
        |word: &str| word.trim().chars().count() == side && word.trim().chars().all(char::is_alphanumeric);
    let labels: Vec<char> = written.chars().filter(|it| it.is_alphanumeric()).collect();
    let is_clear = |at: usize| {
        labels[..at].iter().enumerate().all(|(own, it)| *it != labels[at] || own % side == at % side)
    };
    match written.split('/').all(is_word) && (0..labels.len()).all(is_clear) {
        true => Ok(labels),
        false => {
            Err(Fault::Key(format!("the labels \"{written}\" are not words of {side} different characters")))
        }
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let cells = Cells::of(job);
    let (square, side) = (cells.keyed(job)?, cells.side);
    let sides = [labels(job, side)?, labels(job, side)?];
    if job.way == Way::Encipher {
        let mut random = anneal::random(0);
        let mut label = |labels: &[char], line: usize| {
            Vec::from_iter(labels[line..].iter().step_by(side))
                .choose(&mut random)
                .map_or('?', |label| **label)
        };
        let cells = cells.places(job.text).map(|place| square.cell(place));
        return job.join(
            cells.map(|it| String::from_iter([label(&sides[0], it / side), label(&sides[1], it % side)])),
            " ",
        );
    }
    let marks: Vec<char> = name_of(job.text).chars().filter(|it| it.is_alphanumeric()).collect();
    let letter = |pair: &[char]| {
        let line =
            |axis: usize| sides[axis].iter().position(|it| Some(it) == pair.get(axis)).map(|at| at % side);
        line(0)
            .zip(line(1))
            .map_or('?', |(row, column)| cells.characters[usize::from(square.at(row * side + column))])
    };
    Ok(marks.chunks(2).map(letter).collect())
}

struct Checkerboard {
    cells: Vec<u8>,
    labels: String,
    penalty: f64,
}

impl Scheme<1> for Checkerboard {
    fn len(&self) -> usize {
        self.cells.len() & !1
    }

    #[inline]
    fn reader<'k>(&'k self, [square]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        |at| self.cells.as_chunks::<2>().0[at].map(|cell| square.at(cell.into()))
    }

    fn write(&self, key: &[Square; 1], namer: &mut Namer) -> String {
        format!("{},{}", namer.names(key), self.labels)
    }

    fn penalty(&self) -> f64 {
        self.penalty
    }
}

fn set_of(letters: impl Iterator<Item = u8>) -> u64 {
    letters.fold(0, |set, letter| set | 1 << letter)
}

/// The likeliest word, or two one after another, that have the letters which were `seen`, each with its nats.
fn anagrams(subject: &Subject, seen: u64, side: usize) -> Vec<(f64, Vec<u8>)> {
    let keywords = Keywords::of(subject.model, false);
    let words = keywords.iter().filter(|(word, _)| word.len() == side);
    let words = words.map(|(word, cost)| (cost, word, set_of(word.iter().copied())));
    let words: Vec<_> = words
        .filter(|it| it.2.count_ones() as usize == side && (it.2 & !seen).count_ones() <= MOST_UNSEEN)
        .collect();
    let mut found = Vec::new();
    for (rank, &(cost, word, letters)) in words.iter().enumerate() {
        if seen & !letters == 0 {
            found.push((cost, word.to_vec()));
        }
        let seconds = words[..rank].iter().filter(|it| it.2 & letters == 0 && seen & !(it.2 | letters) == 0);
        found.extend(seconds.map(|other| (cost + other.0, [other.1, word].concat())));
    }
    found.lowest_first(|it| it.0);
    found.truncate(LABELS_TRIED);
    found
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let (cells, pairs) = (Cells::usual(subject.alphabet), subject.letters.as_chunks::<2>().0);
    let (side, seen) = (cells.side, [0, 1].map(|axis| set_of(pairs.iter().map(|pair| pair[axis]))));
    let has_few = |seen: &u64| (side - 1..=2 * side).contains(&(seen.count_ones() as usize));
    if pairs.len() < FEWEST_PAIRS || !subject.is_lettered || !seen.iter().all(has_few) {
        return Vec::new();
    }
    let [rows, columns] = seen.map(|seen| anagrams(subject, seen, side));
    let scheme = |sides: [&(f64, Vec<u8>); 2]| {
        let line =
            |axis: usize, code: u8| sides[axis].1.iter().position(|&it| it == code).unwrap_or(0) % side;
        let written = |it: &(f64, Vec<u8>)| {
            it.1.chunks(side).map(|word| subject.spell(word)).collect::<Vec<_>>().join("/")
        };
        // The letters that the text shows have paid for most of the words.
        let penalty = (sides[0].0 + sides[1].0) / 4.0;
        let cells =
            pairs.iter().map(|&[row, column]| (line(0, row) * side + line(1, column)) as u8).collect();
        (-penalty, Checkerboard { cells, labels: sides.map(written).join(","), penalty })
    };
    let mut schemes: Vec<_> =
        rows.iter().flat_map(|row| columns.iter().map(move |it| [row, it])).map(scheme).collect();
    if schemes.is_empty() {
        return Vec::new();
    }
    schemes.highest_first(|it| it.0);
    let chance = (cells.len() as f64).ln() * (subject.length / 2) as f64;
    let mut search = KeyedSearch::weighed(subject, cells, schemes);
    search.gives = Gives::Decoded(chance);
    search.plans(
        Evidence::new(MAKE_WORDS, "the first letters of its pairs make words, and so do the second"),
        DIFFICULTY,
    )
}
