//! Trifid and digrafid, which take the 27 cells of a cube apart into three digits as a bifid takes a square's into two.

use rand::Rng;

use super::period::{PERIOD, Period, TWIN_GROUPS};
use crate::Alphabet;
use crate::ciphers::attack::{Evidence, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Annealing, Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::{Number, Word};
use crate::ciphers::keys::{Part, WIDEST};
use crate::ciphers::square::{Cells, Square, swapping};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;
use crate::rank::Rank;

const SIZE: usize = 27;
const LAST_CELL: char = '#';
/// What that cell says for these ciphers where a text has it among its letters, and against them where it has not.
const LAST_CELL_SHOWS: (f64, f64) = (7.0, -1.0);
/// How far they flatten letter counts.
const EVENNESS: f64 = 8.0;
const SAMPLE: usize = 1200;
/// A period that costs this much more than the cheapest is not tried.
const WITHIN: f64 = 4.0;
const ONE_CUBE: Difficulty = Difficulty {
    slowness: 2.0,
    fewest: (80, 200),
    phrases: Annealing { steps: 3000, walks: 24, temperature: 32.0 },
    free: Annealing { steps: 10_000, walks: 24, temperature: 20.0 },
};
const TWO_CUBES: Difficulty = Difficulty {
    slowness: 2.5,
    fewest: (100, 400),
    phrases: Annealing { steps: 6000, walks: 24, temperature: 28.0 },
    free: Annealing { steps: 30_000, walks: 16, temperature: 15.0 },
};

const WORD: Part = Part::new("word", Word).usually(6, 10).optional();

pub(in crate::ciphers) static TRIFID: Cipher = Cipher {
    name: "trifid",
    title: "trifid",
    family: Family::Squares,
    summary: "A block's layers in a cube of the letters and # are written out, then its rows and its columns, and \
              these are read in threes as letters.",
    key: &[WORD, PERIOD],
    key_form: "a word and the period, 0 for the whole text, then optionally twin=N and after=N",
    example: "GARDEN,5",
    frequency: 12,
    apply: |job| {
        let cells = cells(job.alphabet)?;
        let key = [cells.keyed(job)?];
        apply(job, &cells, key)
    },
    method: Method::Search(|subject| plans::<1>(subject, 20, ONE_CUBE)),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static DIGRAFID: Cipher = Cipher {
    name: "digrafid",
    title: "digrafid",
    family: Family::Squares,
    summary: "A pair of letters is three digits in two alphabets with #, one across and one down. These are dealt \
              as in a trifid, and read as pairs.",
    key: &[WORD, WORD, Part::new("period", Number(0, WIDEST)).usually(3, 5)],
    key_form: "the word across, the word down, and the period in pairs",
    example: "GARDEN,WINTER,3",
    frequency: 5,
    apply: |job| {
        let cells = cells(job.alphabet)?;
        let key = [cells.keyed(job)?, cells.keyed(job)?];
        apply(job, &cells, key)
    },
    method: Method::Search(|subject| plans::<2>(subject, 10, TWO_CUBES)),
    ..Cipher::USUAL
};

fn cells(alphabet: &Alphabet) -> Result<Cells, Fault> {
    Cells::exactly(alphabet, (SIZE, 9), &[], &LAST_CELL.to_string())
}

/// Its units have a letter from each of `N` cubes.
struct Cubes<const N: usize> {
    /// For each letter, where its layer, its row and its column come from, as places in the table of all digits.
    sources: Vec<[u8; 3]>,
    length: usize,
    period: Period,
    penalty: f64,
}

impl<const N: usize> Cubes<N> {
    fn new(places: &[u8], period: Period, way: Way, most: usize) -> Self {
        // The letters of its unit and their axes that each of a unit's three digits is made of.
        let parts = |digit: usize| -> [(usize, usize); N] {
            let of_pair = [[(0, 1), (0, 2)], [(0, 0), (1, 0)], [(1, 1), (1, 2)]];
            std::array::from_fn(|part| if N == 1 { (0, digit) } else { of_pair[digit][part] })
        };
        let units = (places.len() / N).min(most);
        let mut sources = vec![[0; 3]; (units * N).next_multiple_of(2)];
        for (at, (unit, digit)) in period.deal(places.len() / N, 3, way).take(3 * units).enumerate() {
            for ((to, axis), (from, own)) in parts(at % 3).into_iter().zip(parts(digit)) {
                sources[at / 3 * N + to][axis] =
                    (4 * (32 * from + usize::from(places[unit * N + from])) + own) as u8;
            }
        }
        Self { sources, length: units * N, period, penalty: 0.0 }
    }
}

impl<const N: usize> Scheme<N> for Cubes<N> {
    fn len(&self) -> usize {
        self.length
    }

    #[inline]
    fn reader<'k>(&'k self, key: &'k [Square; N]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let mut digits = [[0u8; 4]; 64];
        for (number, cube) in key.iter().enumerate() {
            for cell in 0..SIZE as u8 {
                digits[32 * number + usize::from(cube.at(cell.into()) % 32)] =
                    [cell / 9, cell / 3 % 3, cell % 3, 0];
            }
        }
        let pairs: &[[[u8; 3]; 2]] = self.sources.as_chunks().0;
        move |at| {
            [0, 1].map(|side| {
                let [layer, row, column] =
                    pairs[at][side].map(|source| digits.as_flattened()[usize::from(source)]);
                key[side % N].at((9 * layer + 3 * row + column).into())
            })
        }
    }

    fn write(&self, key: &[Square; N], namer: &mut Namer) -> String {
        format!("{},{}", namer.names(key), self.period)
    }

    fn penalty(&self) -> f64 {
        self.penalty
    }

    /// Two digits may change places, if they do so on every axis.
    fn turn(&self, key: &mut [Square; N], _: usize, random: &mut Random) {
        let swapped = swapping(random.random_range(0..3), random.random_range(0..3));
        for cube in key {
            cube.rearrange(SIZE, |cell| {
                9 * swapped(cell / 9) + 3 * swapped(cell / 3 % 3) + swapped(cell % 3)
            });
        }
    }
}

fn apply<const N: usize>(job: &mut Job, cells: &Cells, key: [Square; N]) -> Result<String, Fault> {
    let (period, mut places) = (Period::of(job)?, Vec::from_iter(cells.places(job.text)));
    cells.declare(job);
    if N == 2 {
        cells.declare_fillers(job);
        places = super::in_pairs(&places, cells, job.way).into_flattened();
    }
    Ok(super::apply(job, cells, &Cubes::<N>::new(&places, period, job.way, usize::MAX), &key))
}

fn plans<'a, const N: usize>(
    subject: &'a Subject<'a>,
    longest: usize,
    difficulty: Difficulty,
) -> Vec<Plan<'a>> {
    let Some(cells) = cells(subject.alphabet).ok().filter(|_| subject.is_varied()) else { return Vec::new() };
    let places: Vec<u8> = cells.places(subject.text).take(super::LONGEST).collect();
    let has_last_cell = places.contains(&(SIZE as u8 - 1));
    let weight = subject.as_even_as(EVENNESS, subject.size())
        + if has_last_cell { LAST_CELL_SHOWS.0 } else { LAST_CELL_SHOWS.1 }
        + subject.evidence_of_groups(|group| group > 2 && group.is_multiple_of(N))
        + if places.len().is_multiple_of(N) { (N as f64).ln() } else { -3.0 };
    let reason =
        if has_last_cell { "it has # among its letters" } else { "its letter counts are nearly even" };
    let twins = Period::of_twins(subject.text).filter(|_| N == 1);
    let weight = weight + twins.map_or(0.0, |_| TWIN_GROUPS.0);
    let costed = |length| (Period::cost(subject, length, N), Period::new(length));
    let mut periods: Vec<(f64, Period)> = match twins {
        Some(period) => vec![(TWIN_GROUPS.1, period)],
        None => [0].into_iter().chain(2..=longest).map(costed).collect(),
    };
    periods.lowest_first(|it| it.0);
    let likely = periods.iter().filter(|it| it.0 < periods[0].0 + WITHIN);
    let scheme = |&(penalty, period): &(f64, Period)| {
        (-penalty, Cubes::<N> { penalty, ..Cubes::new(&places, period, Way::Decipher, SAMPLE / N) })
    };
    KeyedSearch::weighed(subject, cells, likely.map(scheme)).plans(Evidence::new(weight, reason), difficulty)
}
