//! Delastelle's bifid, and the conjugated matrix bifid, which reads its letters off a second square.

use rand::Rng;

use super::period::{PERIOD, Period, TWIN_GROUPS};
use super::{Celled, evidence};
use crate::ciphers::attack::{Evidence, Method, Plan, any_of};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Annealing, Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::square::{CELLS, Cells, SQUARE, Square, swapping};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;
use crate::rank::Rank;

/// How far the cipher flattens letter counts.
const EVENNESS: f64 = 5.0;
const LONGEST_PERIOD: usize = 20;
/// The letters that are searched.
const SAMPLE: usize = 1200;
/// A period whose evidence trails the best by more is not tried. With two squares, only so many are.
const WITHIN: f64 = 7.0;
const MOST_PERIODS_FOR_TWO: usize = 5;
/// The chance that two pairs half an odd period apart are alike. They share only one plain letter.
const ODD_RATE: f64 = 0.0036;
const ONE_SQUARE: Difficulty = Difficulty { slowness: 1.5, ..Difficulty::USUAL };
const TWO_SQUARES: Difficulty = Difficulty {
    slowness: 1.5,
    fewest: (100, 140),
    phrases: Annealing { steps: 4000, walks: 64, temperature: 30.0 },
    free: Annealing { steps: 30_000, walks: 16, temperature: 20.0 },
};

pub(in crate::ciphers) static BIFID: Cipher = Cipher {
    name: "bifid",
    title: "bifid",
    family: Family::Squares,
    summary: "A block's rows in the square are written out, then its columns, and these are read in pairs as letters.",
    key: &[SQUARE, PERIOD, CELLS],
    key_form: "a word and the period, 0 for the whole text, then optionally no-k, no-q, no-w, no-z or 6x6, and \
               twin=N and after=N",
    example: "GARDEN,5",
    frequency: 30,
    apply: |job| {
        let cells = Cells::of(job);
        let key = [cells.keyed(job)?];
        apply(job, &cells, key)
    },
    method: Method::Search(|subject| plans::<1>(subject, usize::MAX, ONE_SQUARE)),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static CM_BIFID: Cipher = Cipher {
    name: "cm-bifid",
    title: "conjugated matrix bifid",
    family: Family::Squares,
    summary: "A bifid whose cipher letters are read off a second square.",
    key: &[SQUARE, Part::new("second square's word", Word).usually(6, 10).optional(), PERIOD, CELLS],
    key_form: "the plain word, the cipher word and the period, then optionally no-k, no-q, no-w, no-z or 6x6",
    example: "GARDEN,WINTER,5",
    frequency: 6,
    apply: |job| {
        let cells = Cells::of(job);
        let [plain, cipher] = [cells.keyed(job)?, cells.keyed(job)?];
        apply(job, &cells, if job.way == Way::Encipher { [cipher, plain] } else { [plain, cipher] })
    },
    method: Method::Search(|subject| plans::<2>(subject, MOST_PERIODS_FOR_TWO, TWO_SQUARES)),
    ..Cipher::USUAL
};

/// It looks letters up in the last square, and reads others off the first.
struct Bifid {
    /// For each letter, where its row and its column come from: twice a place, and 1 more for that place's column.
    sources: Vec<[u8; 2]>,
    length: usize,
    period: Period,
    side: usize,
    penalty: f64,
}

impl Bifid {
    fn new(places: &[u8], period: Period, way: Way, side: usize, most: usize) -> Self {
        let digits = period.deal(places.len(), 2, way).take(most.saturating_mul(2));
        let mut digits: Vec<u8> = digits.map(|(letter, axis)| 2 * places[letter] + axis as u8).collect();
        let length = digits.len() / 2;
        digits.resize(digits.len().next_multiple_of(4), 0);
        Self { sources: digits.as_chunks().0.to_vec(), length, period, side, penalty: 0.0 }
    }
}

impl<const N: usize> Scheme<N> for Bifid {
    fn len(&self) -> usize {
        self.length
    }

    #[inline]
    fn reader<'k>(&'k self, key: &'k [Square; N]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let mut digits = [0u8; 128];
        for (row, places) in key[N - 1].holds[..self.side * self.side].chunks(self.side).enumerate() {
            for (column, &place) in places.iter().enumerate() {
                digits[2 * usize::from(place % 64)..][..2].copy_from_slice(&[row as u8, column as u8]);
            }
        }
        let pairs: &[[[u8; 2]; 2]] = self.sources.as_chunks().0;
        move |at| {
            let digit = |source: u8| usize::from(digits[usize::from(source) % 128]);
            pairs[at].map(|[row, column]| key[0].at(digit(row) * self.side + digit(column)))
        }
    }

    fn write(&self, key: &[Square; N], namer: &mut Namer) -> String {
        format!("{},{}", namer.names(key), self.period)
    }

    fn penalty(&self) -> f64 {
        self.penalty
    }

    /// Two rows may change places, if the same two columns do.
    fn turn(&self, key: &mut [Square; N], side: usize, random: &mut Random) {
        let swapped = swapping(random.random_range(0..side), random.random_range(0..side));
        for square in key {
            square.rearrange(side * side, |cell| swapped(cell / side) * side + swapped(cell % side));
        }
    }
}

fn apply<const N: usize>(job: &mut Job, cells: &Cells, key: [Square; N]) -> Result<String, Fault> {
    let period = Period::of(job)?;
    let bifid =
        Bifid::new(&cells.places(job.text).collect::<Vec<_>>(), period, job.way, cells.side, usize::MAX);
    Ok(super::apply(job, cells, &bifid, &key))
}

/// The letters that hold a plain pair's rows and its columns lie half a period apart, and so repeat together.
fn evidence(places: &[u8], period: usize, idle: f64) -> f64 {
    let period = if period == 0 { places.len() } else { period };
    let half = period.div_ceil(2);
    let pairs = places.chunks_exact(period).flat_map(|block| block.iter().zip(&block[half..]));
    let expected = if period % 2 == 0 { evidence::LANGUAGE_RATES[0] } else { ODD_RATE };
    evidence::of_repeats(pairs.map(|(&a, &b)| evidence::number(&[a, b])), expected, idle)
}

fn plans<'a, const N: usize>(
    subject: &'a Subject<'a>,
    most_periods: usize,
    difficulty: Difficulty,
) -> Vec<Plan<'a>> {
    super::plans(subject, EVENNESS, |Celled { cells, places, weight, .. }| {
        let side = cells.side;
        let bifid =
            |period, penalty| Bifid { penalty, ..Bifid::new(&places, period, Way::Decipher, side, SAMPLE) };
        if let Some(period) = Period::of_twins(subject.text) {
            let evidence =
                Evidence::new(weight + TWIN_GROUPS.0, "it lacks a letter, and has groups of two lengths");
            return KeyedSearch::<N>::new(subject, cells, vec![bifid(period, TWIN_GROUPS.1)])
                .plans(evidence, difficulty);
        }
        let (idle, cost) =
            (evidence::idle_rate(&places, 1).powi(2), |period| Period::cost(subject, period, 1));
        let periods = [0].into_iter().chain(2..=LONGEST_PERIOD.min(places.len() - 1));
        let mut periods: Vec<(f64, usize)> =
            periods.map(|period| (evidence(&places, period, idle) - cost(period), period)).collect();
        periods.highest_first(|it| it.0);
        let (best, likeliest) = periods[0];
        let weight = weight
            + subject.evidence_of_groups(|group| group > 2)
            + evidence::levelled(any_of(periods.iter().map(|period| period.0)) + cost(likeliest))
            - cost(likeliest);
        let reason = match likeliest {
            0 => "it lacks a letter, and letters half the text apart go together".into(),
            _ => format!("it lacks a letter, and letters half a period of {likeliest} apart go together"),
        };
        let likely = periods.into_iter().filter(|it| it.0 > best - WITHIN).take(most_periods);
        let scheme = |(weight, period)| (weight, bifid(Period::new(period), cost(period)));
        KeyedSearch::<N>::weighed(subject, cells, likely.map(scheme))
            .plans(Evidence::new(weight, reason), difficulty)
    })
}
