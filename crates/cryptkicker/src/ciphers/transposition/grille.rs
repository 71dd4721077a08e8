//! The turning grille: the text is written through the holes of a card, which is turned a quarter three times.

use rand::Rng;

use super::{MOVED, Moved, Shuffle, Units};
use crate::ciphers::attack::Method;
use crate::ciphers::job::{Fault, Job};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::{Part, joined};
use crate::ciphers::recipe::Ingredient::Drawn;
use crate::ciphers::walk::{SAMPLE, Shape};
use crate::ciphers::{Cipher, Data, Effect, Family};
use crate::optimize::anneal::Random;

const SIDES: std::ops::RangeInclusive<usize> = 4..=16;
const ANTICLOCKWISE: &str = "anticlockwise";

pub(in crate::ciphers) static GRILLE: Cipher = Cipher {
    name: "grille",
    title: "turning grille",
    family: Family::Transposition,
    summary: "The text is written through the holes of a square card, which is turned clockwise until the square is \
              full. A middle cell is filled at the first turn.",
    key: &[Part::new("holes", Marks), Part::variant(&[ANTICLOCKWISE]), MOVED],
    key_form: "the holes, numbered from 1 row by row, then optionally anticlockwise",
    example: "1,8,10,12",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 8,
    recipe: Some(&[Drawn(|random| {
        let card = Card::new(6, false);
        card.written(&Vec::from_iter((0..card.holes()).map(|_| random.random_range(0..4))))
    })]),
    apply,
    method: Method::Search(|subject| {
        super::walks(&GRILLE, subject, |units| {
            let sides = Vec::from_iter(SIDES.filter(|side| units.codes.len().is_multiple_of(side * side)));
            let cards =
                sides.iter().flat_map(|&side| [false, true].map(|turns_back| Card::new(side, turns_back)));
            let fit = sides.last().map_or(0.0, |&side| (side as f64).ln());
            (fit, cards.map(|card| Grille { units: units.clone(), card }).collect())
        })
    }),
    ..Cipher::USUAL
};

/// A key has, for each four cells that turn into each other, the turns from the first of them to their hole.
struct Card {
    /// For each cell: its four, and the turns to it from the first of those. A middle cell has none.
    cells: Vec<Option<(usize, u8)>>,
    turns_back: bool,
}

impl Card {
    fn new(side: usize, turns_back: bool) -> Self {
        let mut cells = vec![None; side * side];
        let quarter = (0..side / 2).flat_map(|row| (0..side.div_ceil(2)).map(move |column| (row, column)));
        for (four, (mut row, mut column)) in quarter.enumerate() {
            for turns in 0..4 {
                cells[row * side + column] = Some((four, turns));
                (row, column) = if turns_back { (side - 1 - column, row) } else { (column, side - 1 - row) };
            }
        }
        Self { cells, turns_back }
    }

    fn holes(&self) -> usize {
        self.cells.len() / 4
    }

    /// The turn at which each cell is filled.
    fn turns(&self, key: &[u8]) -> impl Iterator<Item = usize> {
        self.cells
            .iter()
            .map(|cell| cell.map_or(0, |(four, turns)| usize::from(turns.wrapping_sub(key[four]) % 4)))
    }

    /// Each cell with the place of its letter in the plaintext.
    fn places(&self, key: &[u8]) -> impl Iterator<Item = (usize, usize)> {
        let mut next = [0, 1, 2, 3].map(|turn| turn * self.holes() + self.cells.len() % 2 * turn.min(1));
        self.turns(key).enumerate().map(move |(cell, turn)| {
            next[turn] += 1;
            (cell, next[turn] - 1)
        })
    }

    fn written(&self, key: &[u8]) -> String {
        let holes = self
            .turns(key)
            .zip(1..)
            .filter(|(turn, _)| *turn == 0)
            .map(|(_, hole): (_, usize)| hole.to_string());
        joined(&[&holes.collect::<Vec<_>>().join(","), if self.turns_back { ANTICLOCKWISE } else { "" }])
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (moved, turns_back) = (Moved::of(job), job.key.option(ANTICLOCKWISE));
    let holes = job.key.numbers()?;
    let side = (4 * holes.len()).isqrt();
    let card = Card::new(side, turns_back);
    let mut key = vec![None; card.holes()];
    for &hole in &holes {
        if let Some(&Some((four, turns))) = card.cells.get(hole.wrapping_sub(1)) {
            key[four] = Some(turns);
        }
    }
    let key: Option<Vec<u8>> = key.into_iter().collect();
    let is_whole = |key: &Vec<u8>| {
        side > 1 && holes.iter().all(|hole| card.turns(key).nth(hole.wrapping_sub(1)) == Some(0))
    };
    let key = key
        .filter(is_whole)
        .ok_or_else(|| Fault::Key("the holes do not uncover each cell of a square once".into()))?;
    job.sketch.draw("Card", side, card.turns(&key).map(|turn| if turn == 0 { 'O' } else { '.' }));
    let mut cells = vec![0; side * side];
    card.places(&key).for_each(|(cell, place)| cells[place] = cell);
    super::apply_to_whole(job, moved, side * side, |_| Shuffle::new(cells).in_blocks(side * side))
}

struct Grille<'a> {
    units: Units<'a>,
    card: Card,
}

impl Shape for Grille<'_> {
    fn is_rugged(&self) -> bool {
        true
    }

    fn start(&self) -> Vec<u8> {
        vec![0; self.card.holes()]
    }

    fn change(&self, key: &mut [u8], random: &mut Random) {
        for _ in 0..if random.random_bool(0.25) { 2 } else { 1 } {
            let four = random.random_range(0..key.len());
            key[four] = (key[four] + random.random_range(1..4)) % 4;
        }
    }

    fn read(&self, key: &[u8], plain: &mut Vec<u8>) {
        let size = self.card.cells.len();
        for block in self.units.codes.chunks_exact(size).take(SAMPLE.div_ceil(size)) {
            let start = plain.len();
            plain.resize(start + size, 0);
            self.card.places(key).for_each(|(cell, place)| plain[start + place] = block[cell]);
        }
    }

    fn steps(&self) -> usize {
        8 * self.card.holes().pow(2)
    }

    /// Only three seams show which way up the card starts, and which way it turns.
    fn keys(&self, key: &[u8]) -> Vec<(String, f64)> {
        let (side, cost) = (self.card.cells.len().isqrt(), self.card.holes() as f64 * 4f64.ln());
        let written = |(turns_back, first): (bool, u8)| {
            let turned =
                |own: &u8| if turns_back == self.card.turns_back { own + first } else { 4 - own + first } % 4;
            let key = Card::new(side, turns_back).written(&Vec::from_iter(key.iter().map(turned)));
            (key, cost + if turns_back { 3.0 } else { 1.0 })
        };
        [false, true].into_iter().flat_map(|way| (0..4).map(move |first| (way, first))).map(written).collect()
    }
}
