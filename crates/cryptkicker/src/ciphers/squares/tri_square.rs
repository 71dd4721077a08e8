//! Tri-square: a pair of letters becomes three, of which the outer two are partly the setter's choice.

use cryptkicker_model::tables::NAT;
use rand::Rng;

use super::Celled;
use crate::ciphers::attack::{Evidence, Gives, Method, Plan, any_of};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{self, Annealing, Difficulty, KeyedSearch, Scheme};
use crate::ciphers::square::{CELLS, Cells, SQUARE, Square, swapping};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::optimize::anneal::Random;
use crate::score::chance;

/// How far the cipher flattens the counts of all its letters, and of the middle ones.
const EVENNESS: (f64, f64) = (15.0, 3.0);
/// Against a setter whose free choices take turns, as a program's may.
const TAKING_TURNS: f64 = 2.0;
/// Against a last group that is short.
const RAGGED: f64 = -4.0;
const DIFFICULTY: Difficulty = Difficulty {
    slowness: 1.5,
    fewest: (130, 400),
    phrases: Annealing { steps: 6000, walks: 64, temperature: 26.0 },
    free: Annealing { steps: 40_000, walks: 12, temperature: 15.0 },
};

pub(in crate::ciphers) static TRI_SQUARE: Cipher = Cipher {
    name: "tri-square",
    title: "tri-square",
    family: Family::Squares,
    summary: "A pair is found in the left and the upper square. It becomes any letter of the first's column, the \
              letter where the two meet in the middle square, and any of the second's row.",
    key: &[SQUARE, SQUARE, SQUARE, CELLS],
    key_form: "the left, the upper and the middle word, then optionally no-k, no-q, no-w, no-z or 6x6",
    example: "GARDEN,WINTER,MARKET",
    effect: Effect::Rewrites,
    frequency: 5,
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

struct TriSquare {
    groups: Vec<[u8; 3]>,
    /// For each cell, the first cell of its row, and its column.
    lines: [[u8; 2]; 64],
}

impl TriSquare {
    fn new(places: &[u8], cells: &Cells) -> Self {
        Self { groups: places.as_chunks().0.to_vec(), lines: cells.lines() }
    }
}

impl Scheme<3> for TriSquare {
    fn len(&self) -> usize {
        2 * self.groups.len()
    }

    #[inline]
    fn reader<'k>(&'k self, [left, upper, middle]: &'k [Square; 3]) -> impl Fn(usize) -> [u8; 2] + 'k {
        |at| {
            let [first, meeting, last] = self.groups[at];
            let [first, meeting, last] =
                [left.cell(first), middle.cell(meeting), upper.cell(last)].map(|it| self.lines[it]);
            [left.at((meeting[0] + first[1]).into()), upper.at((last[0] + meeting[1]).into())]
        }
    }

    /// The middle square shares its rows with the left one, and its columns with the upper one.
    fn turn(&self, key: &mut [Square; 3], side: usize, random: &mut Random) {
        let swapped = swapping(random.random_range(0..side), random.random_range(0..side));
        let (outer, are_rows) = (random.random_range(0..2), random.random_bool(0.5));
        for number in [outer].into_iter().chain((are_rows == (outer == 0)).then_some(2)) {
            key[number].swap_lines(side, are_rows, &swapped);
        }
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let cells = Cells::of(job);
    cells.declare_fillers(job);
    if job.key.len() < 3 {
        return Err(Fault::Key("it takes a word for each square".into()));
    }
    let key @ [left, upper, middle] = [cells.keyed(job)?, cells.keyed(job)?, cells.keyed(job)?];
    let (places, side) = (Vec::from_iter(cells.places(job.text)), cells.side);
    if job.way == Way::Decipher {
        let unfinished = if places.len().is_multiple_of(3) { "" } else { "?" };
        return Ok(cells.spell(&keyed::plain(&TriSquare::new(&places, &cells), &key)) + unfinished);
    }
    // The free choices take turns.
    let group = |(turn, [first, second]): (usize, [u8; 2])| {
        let (first, second) = (left.cell(first), upper.cell(second));
        [
            left.at(turn % side * side + first % side),
            middle.at(first - first % side + second % side),
            upper.at(second - second % side + turn / side % side),
        ]
    };
    let pairs = super::in_pairs(&places, &cells, job.way).into_iter().enumerate();
    Ok(cells.spell(&pairs.flat_map(group).collect::<Vec<_>>()))
}

/// What it says for such turns that every fifth group starts with one of few letters.
fn in_turn(places: &[u8], cells: &Cells) -> f64 {
    const FEW: f64 = 0.1;
    let cost = |first: usize, step: usize, evenness: f64| {
        let mut counts = [0; 64];
        places.iter().skip(first).step_by(step).for_each(|&place| counts[usize::from(place)] += 1);
        chance::of_counts(counts.into_iter(), cells.len(), evenness) / NAT
    };
    cost(0, 3, EVENNESS.0) - (0..cells.side).map(|turn| cost(3 * turn, 3 * cells.side, FEW)).sum::<f64>()
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    const FEWEST_LETTERS: usize = 90;
    super::plans(subject, EVENNESS.0, |Celled { cells, places, weight, .. }| {
        if places.len() < FEWEST_LETTERS {
            return Vec::new();
        }
        let (sample, mut counts) = (&places[..places.len().min(subject.letters.len())], [[0; 64]; 4]);
        for (at, &place) in sample.iter().enumerate() {
            counts[at % 3][usize::from(place)] += 1;
            counts[3][usize::from(place)] += 1;
        }
        let cost =
            |row: usize, evenness| chance::of_counts(counts[row].into_iter(), cells.len(), evenness) / NAT;
        let apart = cost(3, EVENNESS.0) - cost(0, EVENNESS.0) - cost(1, EVENNESS.1) - cost(2, EVENNESS.0);
        let weight = weight
            + any_of([apart, apart + in_turn(sample, &cells) - TAKING_TURNS].into_iter())
            + subject.evidence_of_groups(|group| group == 3)
            + if places.len().is_multiple_of(3) { 3f64.ln() } else { RAGGED };
        let scheme = TriSquare::new(&places, &cells);
        let gives = Gives::Decoded(subject.chance * scheme.len() as f64);
        let mut search = KeyedSearch::new(subject, cells, vec![scheme]);
        search.gives = gives;
        search
            .plans(Evidence::new(weight, "it lacks a letter, and every third has uneven counts"), DIFFICULTY)
    })
}
