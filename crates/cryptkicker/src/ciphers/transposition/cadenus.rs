//! Cadenus: the keyword orders the columns of a grid of 25 rows, and each of its letters rolls one column round.

use rand::Rng;

use super::{MOVED, Moved, Shuffle, Units};
use crate::Alphabet;
use crate::ciphers::attack::Method;
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::{Part, ranks_of};
use crate::ciphers::walk::{SAMPLE, Shape};
use crate::ciphers::{Cipher, Data, Effect, Family};
use crate::optimize::anneal::{self, Random};

const WIDEST: usize = 12;

pub(in crate::ciphers) static CADENUS: Cipher = Cipher {
    name: "cadenus",
    title: "Cadenus",
    family: Family::Transposition,
    summary: "The rows of a grid are labelled A, Z, Y and so on, with W as V. Each column is rolled until its key \
              letter's row is on top, and the rows are read off in the key's order.",
    key: &[Part::new("keyword", Word).usually(4, 4), MOVED],
    key_form: "a word",
    example: "EASY",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 5,
    apply: |job| {
        let (moved, word, tops) = (Moved::of(job), job.key.word()?, tops(job.alphabet));
        let (width, height, ranks) = (word.len(), height(&tops), ranks_of(&word));
        job.sketch.size = Some(("width", width));
        let place = |at: usize| {
            (at / width + height - tops[usize::from(word[at % width])]) % height * width + ranks[at % width]
        };
        super::apply_to_whole(job, moved, width * height, |_| {
            Shuffle::new((0..width * height).map(place).collect()).in_blocks(width * height)
        })
    },
    method: Method::Search(|subject| {
        super::walks(&CADENUS, subject, |units| {
            let tops = tops(subject.alphabet);
            let height = height(&tops);
            let widths = (2..=WIDEST).filter(|width| units.codes.len().is_multiple_of(width * height));
            let grid = |width| Grid { units: units.clone(), tops: tops.clone(), width, height };
            ((height as f64).ln(), widths.map(grid).collect())
        })
    }),
    ..Cipher::USUAL
};

/// The row that each letter labels.
fn tops(alphabet: &Alphabet) -> Vec<usize> {
    let shared = alphabet.index('w').map_or(usize::MAX, usize::from);
    let size = alphabet.letters().len();
    let height = size - usize::from(shared < size);
    (0..size).map(|place| (height - place + usize::from(place >= shared)) % height).collect()
}

fn height(tops: &[usize]) -> usize {
    tops.iter().max().map_or(1, |last| last + 1)
}

/// A key has a rank and a top row for each column, which a walk leaves free of each other.
struct Grid<'a> {
    units: Units<'a>,
    tops: Vec<usize>,
    width: usize,
    height: usize,
}

impl Shape for Grid<'_> {
    fn is_rugged(&self) -> bool {
        true
    }

    fn start(&self) -> Vec<u8> {
        (0..self.width as u8).flat_map(|rank| [rank, 0]).collect()
    }

    fn change(&self, key: &mut [u8], random: &mut Random) {
        let (columns, way) = (key.as_chunks_mut::<2>().0, random.random_range(0..4));
        if way < 2 {
            anneal::reorder(columns, random);
        }
        let (from, roll) = (random.random_range(0..self.width), random.random_range(1..self.height as u8));
        let rolled = columns[from..].iter_mut().take([0, 1, 1, self.width][way]);
        rolled.for_each(|[_, top]| *top = (*top + roll) % self.height as u8);
    }

    fn read(&self, key: &[u8], plain: &mut Vec<u8>) {
        let size = self.width * self.height;
        for block in self.units.codes.chunks_exact(size).take(SAMPLE.div_ceil(size)) {
            for row in 0..self.height {
                plain.extend(key.as_chunks().0.iter().map(|&[rank, top]| {
                    let row = row + if row < top.into() { self.height } else { 0 } - usize::from(top);
                    block[row * self.width + usize::from(rank)]
                }));
            }
        }
    }

    fn steps(&self) -> usize {
        150 * self.width.pow(2)
    }

    /// The text reads from any cell, so each is tried as its start. Few leave letters that have their columns' ranks.
    fn keys(&self, key: &[u8]) -> Vec<(String, f64)> {
        let (subject, mut columns, mut keys) =
            (self.units.subject, key.as_chunks::<2>().0.to_vec(), Vec::new());
        for _ in 0..self.width * self.height {
            columns.rotate_left(1);
            let top = &mut columns[self.width - 1][1];
            *top = (*top + self.height as u8 - 1) % self.height as u8;
            for last_of_two in [false, true] {
                let letter = |&[_, top]: &[u8; 2]| {
                    let mut labels =
                        (0..).zip(&self.tops).filter(|it| *it.1 == usize::from(top)).map(|it| it.0);
                    if last_of_two { labels.last() } else { labels.next() }
                };
                let word: Vec<u8> = columns.iter().filter_map(letter).collect();
                if ranks_of(&word).into_iter().eq(columns.iter().map(|it| usize::from(it[0]))) {
                    keys.push((subject.spell_places(&word), subject.keyword_cost(&word)));
                }
            }
        }
        keys
    }
}
