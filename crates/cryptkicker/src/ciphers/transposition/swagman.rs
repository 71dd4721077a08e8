//! Swagman: the columns of a low, wide grid are each put in the order of a Latin square's next column.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{MOVED, Moved, Shuffle, Units};
use crate::ciphers::attack::{Method, cost_of_order};
use crate::ciphers::job::{Fault, Job};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::recipe::Ingredient::Drawn;
use crate::ciphers::walk::{SAMPLE, Shape};
use crate::ciphers::{Cipher, Data, Effect, Family};
use crate::optimize::anneal::{self, Random};

const SIDES: std::ops::RangeInclusive<usize> = 3..=8;
/// Only a few seams show the order of the rows, so this many are weighed.
const ORDERS_OF_ROWS: usize = 300;
/// Against a square that is not Latin.
const NOT_LATIN: f64 = 5.0;

pub(in crate::ciphers) static SWAGMAN: Cipher = Cipher {
    name: "swagman",
    title: "Swagman",
    family: Family::Transposition,
    summary: "The text is written in as many rows as a square of digits has. Each column is put in the order of the \
              square's next column, and read off.",
    key: &[Part::new("square", Marks), MOVED],
    key_form: "the rows of a square in whose every column each digit from 1 stands once",
    example: "32145,15324,24531,53412,41253",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 5,
    recipe: Some(&[Drawn(|random| {
        let mut lines = [[0, 1, 2, 3]; 3];
        lines.iter_mut().for_each(|line| line.shuffle(random));
        let [rows, columns, digits] = lines;
        written(&columns.map(|column| rows.map(|row| digits[usize::from((row + column) % 4)])).concat(), 4)
    })]),
    apply,
    method: Method::Search(|subject| {
        super::walks(&SWAGMAN, subject, |units| {
            let fits = |&side: &usize| {
                units.codes.len().is_multiple_of(side) && units.codes.len() >= 2 * side * side
            };
            (0.0, SIDES.filter(fits).map(|side| Grid { units: units.clone(), side }).collect())
        })
    }),
    ..Cipher::USUAL
};

/// A key is the square's columns, one after another, as ranks from 0.
fn written(key: &[u8], side: usize) -> String {
    let row =
        |row: usize| key[row..].iter().step_by(side).map(|rank| char::from(b'1' + rank)).collect::<String>();
    (0..side).map(row).collect::<Vec<_>>().join(",")
}

/// The place in the ciphertext of each letter of the first `width` columns, row by row.
fn places(key: &[u8], side: usize, width: usize) -> impl Iterator<Item = usize> {
    (0..side).flat_map(move |row| {
        let ranks = key[row..].iter().step_by(side).cycle();
        (0..width).zip(ranks).map(move |(column, &rank)| column * side + usize::from(rank))
    })
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (moved, rows) = (Moved::of(job), Vec::from_iter(job.key.numbers()?.iter().map(usize::to_string)));
    let side = rows.len();
    let rank = |row: &String, column: usize| {
        row.as_bytes().get(column).map_or(u8::MAX, |digit| digit.wrapping_sub(b'1'))
    };
    let key: Vec<u8> =
        (0..side.min(9)).flat_map(|column| rows.iter().map(move |row| rank(row, column))).collect();
    let is_order = |column: &[u8]| (0..side).all(|rank| column.iter().any(|&own| usize::from(own) == rank));
    if rows.iter().any(|row| row.len() != side) || !key.chunks(side).all(is_order) {
        return Err(Fault::Key(format!(
            "its {side} rows do not make a square with the digits from 1 in each column"
        )));
    }
    job.sketch.draw("Square", side, rows.concat().chars());
    super::apply_to_whole(job, moved, side, |length| {
        Shuffle::new(places(&key, side, length / side).collect())
    })
}

struct Grid<'a> {
    units: Units<'a>,
    side: usize,
}

impl Shape for Grid<'_> {
    fn start(&self) -> Vec<u8> {
        (0..self.side * self.side).map(|at| ((at + at / self.side) % self.side) as u8).collect()
    }

    /// Two rows change places in one column, or in several that lie together.
    fn change(&self, key: &mut [u8], random: &mut Random) {
        let [first, a, b] = [(); 3].map(|()| random.random_range(0..self.side));
        let count = if random.random_bool(0.6) { 1 } else { random.random_range(1..=self.side) };
        (first..first + count).for_each(|column| key[column % self.side * self.side..].swap(a, b));
    }

    fn read(&self, key: &[u8], plain: &mut Vec<u8>) {
        let width = self.units.codes.len().min(SAMPLE + self.side) / self.side;
        plain.extend(places(key, self.side, width).map(|place| self.units.codes[place]));
    }

    fn steps(&self) -> usize {
        3 * self.side.pow(4)
    }

    fn keys(&self, key: &[u8]) -> Vec<(String, f64)> {
        let (side, mut random) = (self.side, anneal::random(0));
        let is_latin =
            (0..key.len()).all(|at| key[at % side..at].iter().step_by(side).all(|&own| own != key[at]));
        // There are about as many Latin squares as there are ways to order two in three of the columns.
        let cost = 1.8 + cost_of_order(side) * side as f64 * if is_latin { 0.55 } else { 1.0 };
        let reordered = |number: usize| {
            let mut rows = Vec::from_iter(0..side);
            (0..number.min(1 + number % 2)).for_each(|_| anneal::reorder(&mut rows, &mut random));
            let key: Vec<u8> =
                key.chunks(side).flat_map(|column| rows.iter().map(|&row| column[row])).collect();
            (written(&key, side), cost + if is_latin { 0.0 } else { NOT_LATIN })
        };
        (0..ORDERS_OF_ROWS).map(reordered).collect()
    }
}
