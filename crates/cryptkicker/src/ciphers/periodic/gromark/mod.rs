//! Gromark: a chain of digits is added, and the sum is read off a mixed alphabet.

mod primers;

use std::sync::{Arc, OnceLock};

use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan, at_stage};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Annealing, KeyedSearch, Mixing, Namer, Scheme};
use crate::ciphers::keys::Kind::{Marks, Word};
use crate::ciphers::keys::{Part, ranks_of};
use crate::ciphers::recipe::Ingredient::{Number, Variant};
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::{Order, Subject};
use crate::ciphers::{Cipher, Family};
use crate::keyword::{Keywords, Tried};

const PERIODIC: &str = "periodic";
/// The digits of the club's primers, and of any.
const USUAL_PRIMER: usize = 5;
const PRIMERS: std::ops::RangeInclusive<usize> = 2..=20;
const SAMPLE: usize = 300;
/// The cipher flattens letter counts nearly altogether.
const EVENNESS: f64 = 20.0;
/// What speaks for it where digits come before the letters.
const PRINTED_PRIMER: f64 = 8.0;
/// In fewer letters, some other primer or some free alphabet reads better than the right one.
const FEWEST_LETTERS: usize = 80;
/// In so many, the right primer stands out with no alphabet.
const TELLING_LETTERS: usize = 190;
/// Where no primer is printed: the ranks of those that each stage tries with words, and whether of the long list.
const WITH_WORDS: [(usize, usize, bool); 4] =
    [(0, 8000, false), (8000, 40_000, false), (0, 8000, true), (40_000, 100_000, false)];
/// How many each stage tries with free alphabets.
const WITH_FREE: [usize; 3] = [16, 16, 48];
const ANNEALINGS: [Annealing; 2] = [
    Annealing { steps: 2500, walks: 16, temperature: 30.0 },
    Annealing { steps: 10_000, walks: 48, temperature: 30.0 },
];

pub(in crate::ciphers) static GROMARK: Cipher = Cipher {
    name: "gromark",
    title: "Gromark",
    family: Family::Periodic,
    summary: "Each digit after the primer is the sum of the two that stand a primer's length before. The digits are \
              added, and the sums read off a keyed alphabet that has been taken off by columns. A periodic one takes \
              its primer from the word, and slides the alphabet for each group.",
    key: &[Part::new("word", Word).usually(6, 9), Part::new("primer", Marks)],
    key_form: "a word or the whole cipher alphabet, and the primer's digits or periodic",
    example: "ENIGMA,23452",
    frequency: 8,
    recipe: Some(&[
        Number(10_000, 99_999),
        Variant(
            PERIODIC,
            &[
                crate::ciphers::recipe::Ingredient::Word(6, 8),
                crate::ciphers::recipe::Ingredient::OneOf(&[PERIODIC]),
            ],
        ),
    ]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

/// The keyed alphabet is written in rows under the word, and taken off by columns. A whole alphabet stays as it is.
const MIXING: Mixing = |word, size| {
    let (keyed, letters) = (Square::keyed(word.iter().map(|&it| it.into()), size), set_of(word));
    let width = letters.count_ones() as usize;
    if width == 0 || width == size {
        return keyed;
    }
    let column =
        |letter: u8| keyed.holds[keyed.cell(letter)..size].iter().step_by(width).map(|&it| usize::from(it));
    Square::keyed(crate::optimize::members(letters).flat_map(column), size)
};

fn set_of(word: &[u8]) -> u64 {
    word.iter().fold(0, |set, letter| set | 1 << letter)
}

/// The primer, and then each digit's sum with the next.
fn chain(primer: &[u8], length: usize) -> Vec<u8> {
    let mut digits = primer.to_vec();
    for at in 0..length.saturating_sub(primer.len()) {
        digits.push((digits[at] + digits[at + 1.min(primer.len() - 1)]) % 10);
    }
    digits
}

/// What is added to each letter of a periodic Gromark.
fn periodic_shifts(word: &[u8], row: &Square, size: usize, length: usize) -> Vec<u8> {
    let keyed = Square::keyed(word.iter().map(|&it| it.into()), size);
    let letters = &keyed.holds[..set_of(word).count_ones() as usize];
    let mut shifts =
        chain(&Vec::from_iter(ranks_of(letters).into_iter().map(|rank| ((rank + 1) % 10) as u8)), length);
    for (group, &letter) in shifts.chunks_mut(letters.len()).zip(letters.iter().cycle()) {
        group.iter_mut().for_each(|shift| *shift = ((usize::from(*shift) + row.cell(letter)) % size) as u8);
    }
    shifts
}

/// The digits that come before the letters, as the club prints a primer, and the rest.
fn printed_primer(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = text.trim_start().split_once(char::is_whitespace)?;
    (PRIMERS.contains(&first.len()) && first.bytes().all(|it| it.is_ascii_digit())).then_some((first, rest))
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (word, written, size, way) = (job.key.word()?, job.key.required()?, job.size(), job.way);
    let (row, length) = (MIXING(&word, size), job.text.chars().count().max(*PRIMERS.end()));
    job.sketch.draw("Alphabet", size, Cells::row(job.alphabet).spell(&row.holds[..size]).chars());
    let (shifts, digits) = match written {
        _ if written.eq_ignore_ascii_case(PERIODIC) => {
            let keyed = Square::keyed(word.iter().map(|&it| it.into()), size);
            let ranks = ranks_of(&keyed.holds[..set_of(&word).count_ones() as usize]);
            (
                periodic_shifts(&word, &row, size, length),
                ranks.iter().map(|rank| ((rank + 1) % 10).to_string()).collect(),
            )
        }
        _ if PRIMERS.contains(&written.len()) && written.bytes().all(|it| it.is_ascii_digit()) => {
            (chain(&Vec::from_iter(written.bytes().map(|digit| digit - b'0')), length), written.to_owned())
        }
        _ => return Err(Fault::Key(format!("the primer \"{written}\" is not 2 to 20 digits"))),
    };
    let mut shifts = shifts.into_iter().map(|shift| usize::from(shift) % size);
    let changed = job.each_letter(|letter| match (way, shifts.next().unwrap_or(0)) {
        (Way::Encipher, shift) => row.at((letter + shift) % size).into(),
        (Way::Decipher, shift) => row.cell(letter as u8) + size - shift,
    });
    // Among groups, the primer and the digit that checks it are no part of the message.
    let is_printed = way == Way::Decipher && Subject::new(job.text, job.model, job.alphabet).is_in_groups();
    Ok(match printed_primer(&changed).filter(|(primer, _)| is_printed && *primer == digits) {
        Some((_, rest)) if rest.matches(char::is_numeric).count() <= 1 => rest.replace(char::is_numeric, ""),
        _ => changed,
    })
}

/// The text under one primer.
struct Primed {
    /// Each letter, and what is left of the alphabet's size after its digit.
    letters: Vec<[u8; 2]>,
    size: usize,
    primer: String,
    penalty: f64,
}

impl Primed {
    fn new(subject: &Subject, primer: &str, penalty: f64) -> Self {
        let (places, size) = (subject.places(SAMPLE), subject.size());
        let digits = chain(&Vec::from_iter(primer.bytes().map(|digit| digit - b'0')), places.len());
        let letter =
            |(&place, digit): (&usize, u8)| [place as u8, ((size - usize::from(digit) % size) % size) as u8];
        Self {
            letters: places.iter().zip(digits).map(letter).collect(),
            size,
            primer: primer.into(),
            penalty,
        }
    }
}

impl Scheme<1> for Primed {
    fn len(&self) -> usize {
        self.letters.len() & !1
    }

    #[inline]
    fn reader<'k>(&'k self, [row]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let letter = |[place, rest]: [u8; 2]| {
            let sum = row.cell(place) as u8 + rest;
            sum.min(sum.wrapping_sub(self.size as u8))
        };
        move |at| self.letters.as_chunks::<2>().0[at].map(letter)
    }

    /// A word must agree on the letters that the text has.
    fn write(&self, [row]: &[Square; 1], namer: &mut Namer) -> String {
        let (subject, seen) = (namer.subject, set_of(&Vec::from_iter(self.letters.iter().map(|it| it[0]))));
        let (keywords, first) = (Keywords::of(subject.model, true), subject.codes[usize::from(row.at(0))]);
        let agrees = |(word, _): &(&[u8], f64)| {
            (seen >> row.at(0) & 1 == 0 || word.iter().min() == Some(&first)) && {
                let own = MIXING(&subject.places_of(word), self.size);
                crate::optimize::members(seen).all(|letter| own.cell(letter) == row.cell(letter))
            }
        };
        let word = match keywords.iter().find(agrees) {
            Some((word, cost)) => {
                namer.cost += cost;
                subject.spell(word)
            }
            None => namer.in_full(row),
        };
        format!("{word},{}", self.primer)
    }

    fn penalty(&self) -> f64 {
        self.penalty
    }
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    if !subject.is_varied() || subject.order != Order::Forwards {
        return Vec::new();
    }
    let (printed, weight) =
        (printed_primer(subject.text).map(|it| it.0), subject.as_even_as(EVENNESS, subject.size()));
    let evidence = match printed {
        Some(_) => {
            Evidence::new(weight + PRINTED_PRIMER, "digits come before its letters, whose counts are even")
        }
        None => Evidence::new(weight, "its letter counts are even"),
    };
    let periodic =
        Plan::new(evidence.clone(), [8e3, 6e4], |stage, budget| periodic(subject, stage > 0, budget));
    let mut plans = vec![periodic.penalised(0.7)];
    let search = move |primers: Vec<(f64, String)>, cost: f64| {
        let schemes = primers.iter().map(|(weight, primer)| (*weight, Primed::new(subject, primer, cost)));
        let mut search = KeyedSearch::weighed(subject, Cells::row(subject.alphabet), schemes);
        search.mixing = Some(MIXING);
        search
    };
    let length = subject.letters.len();
    if let Some(primer) = printed {
        let difficulty = crate::ciphers::keyed::Difficulty {
            fewest: (usize::MAX, FEWEST_LETTERS / 2),
            ..crate::ciphers::keyed::Difficulty::USUAL
        };
        plans.extend(search(vec![(0.0, primer.into())], 0.0).plans(evidence, difficulty));
    } else if length >= FEWEST_LETTERS {
        let ranked = Arc::new(OnceLock::new());
        let stage = move |stage: usize, budget: &Budget| {
            let primers::Ranking { all, likely } = ranked.get_or_init(|| primers::rank(subject, budget));
            let search = |primers| search(primers, USUAL_PRIMER as f64 * 10f64.ln());
            let mut found = Vec::new();
            if let Some(&(from, to, is_long)) =
                WITH_WORDS.get(stage).filter(|_| length < TELLING_LETTERS || !likely.is_empty())
            {
                let primers = &all[from.min(all.len())..to.min(all.len())];
                let suiting = primers::suiting_words(subject, primers, is_long, budget);
                found.extend(search(suiting).words(is_long.into(), budget));
            }
            if found.iter().all(|it| it.odds < 0.0) && !likely.is_empty() {
                let primers = likely.iter().take(at_stage(&WITH_FREE, stage)).cloned().collect();
                found.extend(search(primers).free(ANNEALINGS[usize::from(stage > 1)], stage, budget));
            }
            found
        };
        plans.push(Plan::new(evidence, [1e5, 2e5, 8e5], stage).by_luck().endless());
    }
    plans
}

fn periodic(subject: &Subject, is_long: bool, budget: &Budget) -> Vec<Finding> {
    /// A wrong word shows in so many letters.
    const GLANCE: usize = 24;
    let (places, size) = (subject.places(SAMPLE), subject.size());
    let odds = |word: &[u8]| {
        let word = subject.places_of(word);
        let row = MIXING(&word, size);
        let read = |length: usize| {
            let letter = |(&place, shift): (&usize, u8)| {
                subject.codes[(row.cell(place as u8) + size - usize::from(shift)) % size]
            };
            subject.glance(places.iter().zip(periodic_shifts(&word, &row, size, length)).map(letter))
        };
        Some((read(GLANCE).and_then(|_| read(places.len()))?, row.digest()))
    };
    let finding = |Tried { word, cost, odds }| Finding {
        key: format!("{},{PERIODIC}", subject.spell(word)),
        cost,
        odds,
        gives: Gives::Letters,
    };
    Keywords::of(subject.model, is_long).best(6, budget, odds).into_iter().map(finding).collect()
}
