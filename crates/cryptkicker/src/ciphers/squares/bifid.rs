//! Delastelle's bifid.

use std::sync::Arc;

use rand::Rng;

use super::search::{Annealing, Scheme, SquareSearch};
use super::{Celled, evidence};
use crate::ciphers::attack::at_stage;
use crate::ciphers::attack::{Evidence, Method, Plan, any_of};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Number;
use crate::ciphers::keys::Part;
use crate::ciphers::keys::WIDEST;
use crate::ciphers::square::{CELLS, SQUARE};
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;
use crate::rank::Rank;

/// How far the cipher flattens letter counts.
const EVENNESS: f64 = 5.0;
const LONGEST_PERIOD: usize = 20;
/// The letters that are searched.
const SAMPLE: usize = 1200;
/// A period whose evidence trails the best by more is not tried.
const WITHIN: f64 = 7.0;
/// The chance that two pairs half an odd period apart are alike. They share only one plain letter.
const ODD_RATE: f64 = 0.0036;
const FEWEST_FOR_FREE_KEY: usize = 100;
const ANNEALINGS: [Annealing; 3] = [
    Annealing { steps: 6_000, walks: 16, temperature: 30.0 },
    Annealing { steps: 20_000, walks: 32, temperature: 30.0 },
    Annealing { steps: 80_000, walks: 64, temperature: 30.0 },
];

pub(in crate::ciphers) static BIFID: Cipher = Cipher {
    name: "bifid",
    title: "bifid",
    family: Family::Squares,
    summary: "A block's rows in the square are written out, then its columns, and these are read in pairs as letters.",
    key: &[SQUARE, Part::new("period", Number(0, WIDEST)).usually(5, 7), CELLS],
    key_form: "a word and the period, 0 for the whole text, then optionally no-k, no-q, no-w, no-z or 6x6",
    example: "GARDEN,5",
    frequency: 30,
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

struct Bifid {
    /// For each letter, where its row and its column come from: twice a place, and 1 more for that place's column.
    sources: Vec<[u8; 2]>,
    length: usize,
    period: usize,
    side: usize,
    size: usize,
    penalty: f64,
}

impl Bifid {
    fn new(places: &[u8], period: usize, way: Way, cells: &Cells, most: usize) -> Self {
        let mut sources = Vec::new();
        for block in places.chunks(if period == 0 { places.len().max(1) } else { period }) {
            let source = |letter: usize, axis: usize| 2 * block[letter] + axis as u8;
            let length = block.len();
            sources.extend((0..length.min(most - sources.len())).map(|at| match way {
                Way::Encipher => [2 * at, 2 * at + 1].map(|digit| source(digit % length, digit / length)),
                Way::Decipher => [at, length + at].map(|digit| source(digit / 2, digit % 2)),
            }));
        }
        let length = sources.len();
        sources.resize(length.next_multiple_of(2), [0; 2]);
        Self { sources, length, period, side: cells.side, size: cells.len(), penalty: period_cost(period) }
    }
}

fn period_cost(period: usize) -> f64 {
    if period == 0 || (4..=10).contains(&period) { 2.3 } else { 4.5 }
}

impl Scheme<1> for Bifid {
    fn len(&self) -> usize {
        self.length
    }

    #[inline]
    fn reader<'k>(&'k self, [square]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let mut digits = [0u8; 128];
        for (row, places) in square.holds[..self.size].chunks(self.side).enumerate() {
            for (column, &place) in places.iter().enumerate() {
                digits[2 * usize::from(place % 64)..][..2].copy_from_slice(&[row as u8, column as u8]);
            }
        }
        let pairs: &[[[u8; 2]; 2]] = self.sources.as_chunks().0;
        move |at| {
            let digit = |source: u8| usize::from(digits[usize::from(source) % 128]);
            pairs[at].map(|[row, column]| square.at(digit(row) * self.side + digit(column)))
        }
    }

    fn write(&self, [word]: &[String; 1], _: &[Square; 1], _: &Cells) -> String {
        format!("{word},{}", self.period)
    }

    fn penalty(&self) -> f64 {
        self.penalty
    }

    /// Two rows may change places, if the same two columns do.
    fn turn(&self, [square]: &mut [Square; 1], side: usize, random: &mut Random) {
        let [a, b] = [(); 2].map(|()| random.random_range(0..side));
        let swapped = |line: usize| {
            if line == a {
                b
            } else if line == b {
                a
            } else {
                line
            }
        };
        square.rearrange(side * side, |cell| swapped(cell / side) * side + swapped(cell % side));
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let cells = Cells::of(job);
    let (key, period) = ([cells.keyed(job)?], job.key.number()?);
    job.sketch.size = (period > 0).then_some(("period", period));
    let bifid = Bifid::new(&cells.places(job.text).collect::<Vec<_>>(), period, job.way, &cells, usize::MAX);
    Ok(match job.way {
        Way::Encipher => cells.spell(&super::search::plain(&bifid, &key).collect::<Vec<_>>()),
        Way::Decipher => super::decipher(job, &cells, &bifid, &key),
    })
}

/// The letters that hold a plain pair's rows and its columns lie half a period apart, and so repeat together.
fn evidence(places: &[u8], period: usize, idle: f64) -> f64 {
    let period = if period == 0 { places.len() } else { period };
    let half = period.div_ceil(2);
    let pairs = places.chunks_exact(period).flat_map(|block| block.iter().zip(&block[half..]));
    let expected = if period % 2 == 0 { evidence::LANGUAGE_RATES[0] } else { ODD_RATE };
    evidence::of_repeats(pairs.map(|(&a, &b)| evidence::number(&[a, b])), expected, idle)
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let Some(Celled { cells, places, weight, penalty }) = Celled::all(subject, EVENNESS).into_iter().next()
    else {
        return Vec::new();
    };
    let (idle, length) = (evidence::idle_rate(&places, 1).powi(2), places.len());
    let periods = [0].into_iter().chain(2..=LONGEST_PERIOD.min(length - 1));
    let mut periods: Vec<(f64, usize)> =
        periods.map(|period| (evidence(&places, period, idle) - period_cost(period), period)).collect();
    periods.highest_first(|it| it.0);
    let (best, likeliest) = periods[0];
    let weight = weight
        + evidence::levelled(any_of(periods.iter().map(|period| period.0)) + period_cost(likeliest))
        - period_cost(likeliest);
    let reason = match likeliest {
        0 => "it lacks a letter, and letters half the text apart go together".into(),
        _ => format!("it lacks a letter, and letters half a period of {likeliest} apart go together"),
    };
    periods.retain(|&(evidence, _)| evidence > best - WITHIN);
    let schemes = periods
        .iter()
        .map(|&(_, period)| Bifid::new(&places, period, Way::Decipher, &cells, SAMPLE))
        .collect();
    let words = Arc::new(SquareSearch::new(subject, cells, schemes));
    let (search, evidence) = (words.clone(), Evidence::new(weight, reason));
    let work = [1.5e3, 1.5e4].map(|work| work * periods.len() as f64);
    let by_words = Plan::new(evidence.clone(), work, move |stage, budget| words.words(stage > 0, budget));
    let anneal = move |stage: usize, budget: &_| search.anneal(at_stage(&ANNEALINGS, stage), stage, budget);
    let free = Plan::new(evidence, ANNEALINGS.map(|annealing| 1.5 * annealing.work(length)), anneal)
        .by_luck()
        .endless();
    [by_words]
        .into_iter()
        .chain((length >= FEWEST_FOR_FREE_KEY).then_some(free))
        .map(|it| it.penalised(penalty))
        .collect()
}
