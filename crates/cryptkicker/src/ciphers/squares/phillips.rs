//! Phillips: each letter goes one step down and to the right, in a square whose rows change places as it goes.

use rand::Rng;

use super::Celled;
use crate::ciphers::attack::{Evidence, Method, Plan};
use crate::ciphers::job::Way;
use crate::ciphers::keyed::{Difficulty, KeyedSearch, Scheme};
use crate::ciphers::square::{CELLS, Cells, SQUARE, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;

/// How far the cipher flattens letter counts.
const EVENNESS: f64 = 2.5;
/// The letters that each order of the rows enciphers.
const GROUP: usize = 5;
const DIFFICULTY: Difficulty = Difficulty { fewest: (50, 80), ..Difficulty::USUAL };

pub(in crate::ciphers) static PHILLIPS: Cipher = Cipher {
    name: "phillips",
    title: "Phillips",
    family: Family::Squares,
    summary: "Each letter goes one step down and to the right. After every five, the square's first row sinks by one, \
              and then its second.",
    key: &[SQUARE, CELLS],
    key_form: "a word, then optionally no-k, no-q, no-w, no-z or 6x6",
    example: "GARDEN",
    frequency: 10,
    apply: |job| {
        let cells = Cells::of(job);
        let key = [cells.keyed(job)?];
        Ok(super::apply(job, &cells, &Phillips::new(cells.places(job.text), cells.side, job.way), &key))
    },
    method: Method::Search(plans),
    ..Cipher::USUAL
};

struct Phillips {
    /// Each letter, and the order of the rows that it meets.
    letters: Vec<[u8; 2]>,
    length: usize,
    /// For each order, the cell that each becomes.
    moves: [[u8; 64]; 16],
}

impl Phillips {
    fn new(places: impl Iterator<Item = u8>, side: usize, way: Way) -> Self {
        let (orders, step) = (2 * (side - 1).max(1), if way == Way::Encipher { 1 } else { side - 1 });
        let (mut rows, mut moves) = (Vec::from_iter(0..side), [[0; 64]; 16]);
        for (order, moves) in moves.iter_mut().enumerate().take(orders) {
            for (at, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
                moves[rows[at] * side + column] =
                    (rows[(at + step) % side] * side + (column + step) % side) as u8;
            }
            let sinking = order % (orders / 2);
            rows.swap(sinking, (sinking + 1) % side);
        }
        let mut letters: Vec<_> =
            places.enumerate().map(|(at, place)| [place, (at / GROUP % orders) as u8]).collect();
        let length = letters.len();
        letters.push([0; 2]);
        Self { letters, length, moves }
    }
}

impl Scheme<1> for Phillips {
    fn len(&self) -> usize {
        self.length
    }

    #[inline]
    fn reader<'k>(&'k self, [square]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let letter = |[place, order]: [u8; 2]| {
            square.at(self.moves[usize::from(order % 16)][square.cell(place)].into())
        };
        move |at| self.letters.as_chunks::<2>().0[at].map(letter)
    }

    /// Its columns go round.
    fn turn(&self, [square]: &mut [Square; 1], side: usize, random: &mut Random) {
        let right = random.random_range(0..side);
        square.rearrange(side * side, |cell| cell - cell % side + (cell + right) % side);
    }
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    super::plans(subject, EVENNESS, |Celled { cells, places, weight, .. }| {
        let weight = weight + subject.evidence_of_groups(|_| false);
        let evidence = Evidence::new(weight, "it lacks a letter, and its letter counts are somewhat uneven");
        let phillips = Phillips::new(places.into_iter(), cells.side, Way::Decipher);
        KeyedSearch::new(subject, cells, vec![phillips]).plans(evidence, DIFFICULTY)
    })
}
