//! Seriated Playfair: the text is written in two rows, a period at a time, and the pairs stand upright.

use std::collections::VecDeque;

use super::playfair::{self, EVENNESS, Moves, NO_DOUBLE};
use super::{Celled, evidence};
use crate::ciphers::attack::{Evidence, Method, Plan, any_of};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::Number;
use crate::ciphers::keys::Part;
use crate::ciphers::pairs::upright;
use crate::ciphers::square::{CELLS, Cells, SQUARE, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;
use crate::rank::Rank;

const LONGEST_PERIOD: usize = 15;
/// The nats that choosing a period costs, and that each double costs, which only a slip would leave.
const PERIOD: f64 = 2.5;
const DOUBLE: f64 = 4.0;
/// A period whose evidence trails the best by more is not tried.
const WITHIN: f64 = 4.0;
const DIFFICULTY: Difficulty = Difficulty { slowness: 2.0, fewest: (70, 120), ..playfair::DIFFICULTY };

pub(in crate::ciphers) static SERIATED_PLAYFAIR: Cipher = Cipher {
    name: "seriated-playfair",
    title: "seriated Playfair",
    family: Family::Squares,
    summary: "The text is written in two rows, a period at a time, and each upright pair is enciphered as in Playfair.",
    key: &[SQUARE, Part::new("period", Number(1, 100)).usually(4, 7), CELLS],
    key_form: "a word and the period, then optionally no-k, no-q, no-w, no-z or 6x6",
    example: "GARDEN,6",
    frequency: 5,
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

struct Seriated {
    /// For each letter, its pair and its place in that.
    letters: Vec<([u8; 2], u8)>,
    moves: Box<Moves>,
    period: usize,
    penalty: f64,
}

impl Seriated {
    fn new(places: &[u8], period: usize, side: usize, way: Way) -> Self {
        let letters = upright(places.len(), period).map(|it| (it.pair.map(|at| places[at]), it.side as u8));
        Self { letters: letters.collect(), moves: playfair::moves(side, way, false), period, penalty: 0.0 }
    }
}

impl Scheme<1> for Seriated {
    fn len(&self) -> usize {
        self.letters.len()
    }

    #[inline]
    fn reader<'k>(&'k self, [square]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let letter = |([a, b], side): ([u8; 2], u8)| {
            square.at(self.moves[square.cell(a)][square.cell(b)][usize::from(side % 2)].into())
        };
        move |at| self.letters.as_chunks::<2>().0[at].map(letter)
    }

    fn write(&self, key: &[Square; 1], namer: &mut Namer) -> String {
        format!("{},{}", namer.names(key), self.period)
    }

    fn penalty(&self) -> f64 {
        self.penalty
    }

    fn turn(&self, [square]: &mut [Square; 1], side: usize, random: &mut Random) {
        playfair::roll(square, side, random);
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let cells = Cells::of(job);
    let (key, period) = ([cells.keyed(job)?], job.key.number()?);
    job.sketch.size = Some(("period", period));
    job.ambiguity.fills_anywhere = true;
    cells.declare_fillers(job);
    let places = match job.way {
        Way::Encipher => without_doubles(cells.places(job.text).collect(), period, cells.fillers()),
        Way::Decipher => cells.places(job.text).collect(),
    };
    Ok(super::apply(job, &cells, &Seriated::new(&places, period, cells.side, job.way), &key))
}

/// A filler parts each double that would stand in one column, and ends a text of odd length.
fn without_doubles(mut rest: VecDeque<u8>, period: usize, fillers: [u8; 2]) -> Vec<u8> {
    let mut parted = Vec::new();
    while !rest.is_empty() {
        let half = period.min(rest.len().div_ceil(2));
        let letter = |at: usize| rest.get(at).copied().unwrap_or(fillers[0]);
        match (0..half).find(|&at| letter(at) == letter(half + at)) {
            Some(at) => rest.insert(half + at, fillers[usize::from(letter(at) == fillers[0])]),
            None => parted.extend((0..2 * half).map(|_| rest.pop_front().unwrap_or(fillers[0]))),
        }
    }
    parted
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    /// The chance that two upright pairs are alike, whose plain letters have nothing to do with each other.
    const RATE: f64 = 0.0046;
    const SAMPLE: usize = 1200;
    super::plans(subject, EVENNESS, |Celled { cells, places, weight, .. }| {
        let (idle, side) = (evidence::idle_rate(&places, 1).powi(2), cells.side);
        let weigh = |period: usize| {
            let pairs = upright(places.len(), period).take(SAMPLE).filter(|it| it.side == 0);
            let pairs: Vec<[u8; 2]> = pairs.map(|it| it.pair.map(|at| places[at])).collect();
            let doubles = pairs.iter().map(|[a, b]| if a == b { -DOUBLE } else { NO_DOUBLE }).sum::<f64>();
            let repeats = evidence::of_repeats(pairs.iter().map(|pair| evidence::number(pair)), RATE, idle);
            (doubles + evidence::levelled(repeats) - subject.period_cost(period, PERIOD), period)
        };
        let mut periods: Vec<(f64, usize)> = (2..=LONGEST_PERIOD).map(weigh).collect();
        periods.highest_first(|it| it.0);
        let (best, likeliest) = periods[0];
        let weight =
            weight + any_of(periods.iter().map(|it| it.0)) + subject.evidence_of_groups(|group| group > 2);
        let reason = format!("it lacks a letter, and in rows of {likeliest} no upright pair is a double");
        let scheme = |(weight, period)| {
            let mut scheme = Seriated::new(&places, period, side, Way::Decipher);
            scheme.penalty = subject.period_cost(period, PERIOD);
            (weight, scheme)
        };
        let schemes = periods.into_iter().filter(|it| it.0 > best - WITHIN).map(scheme);
        KeyedSearch::weighed(subject, cells, schemes).plans(Evidence::new(weight, reason), DIFFICULTY)
    })
}
