//! The Nihilist transposition: a square's rows and its columns are put in the same order.

use super::{MOVED, Moved, Shuffle, Units};
use crate::ciphers::attack::{Method, cost_of_order};
use crate::ciphers::job::Fault;
use crate::ciphers::keys::Kind::Order;
use crate::ciphers::keys::{Part, joined, written_order};
use crate::ciphers::walk::{SAMPLE, Shape};
use crate::ciphers::{Cipher, Data, Effect, Family};

const SIDES: std::ops::RangeInclusive<usize> = 3..=16;
/// A larger square would be mostly filling.
const LARGEST_SIDE: usize = 100;
const BY_ROWS: &str = "rows";

pub(in crate::ciphers) static NIHILIST_TRANSPOSITION: Cipher = Cipher {
    name: "nihilist-transposition",
    title: "Nihilist transposition",
    family: Family::Transposition,
    summary: "The text fills a square, whose rows and columns are both put in the key's order. It is read off by \
              columns, or else by rows.",
    key: &[Part::new("order", Order).usually(5, 6), Part::variant(&[BY_ROWS]), MOVED],
    key_form: "a word or the ranks, then optionally rows",
    example: "GARDEN",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 6,
    apply: |job| {
        let (moved, by_rows, ranks) = (Moved::of(job), job.key.option(BY_ROWS), job.order()?);
        if ranks.len() > LARGEST_SIDE {
            return Err(Fault::Key(format!("the square has over {LARGEST_SIDE} columns")));
        }
        let size = ranks.len().pow(2);
        super::apply_to_whole(job, moved, size, |_| {
            Shuffle::new(places(&ranks, by_rows).collect()).in_blocks(size)
        })
    },
    method: Method::Search(|subject| {
        super::walks(&NIHILIST_TRANSPOSITION, subject, |units| {
            let sides = Vec::from_iter(SIDES.filter(|side| units.codes.len().is_multiple_of(side * side)));
            let square =
                |&side: &usize| [false, true].map(|by_rows| Square { units: units.clone(), side, by_rows });
            (sides.last().map_or(0.0, |&side| (side as f64).ln()), sides.iter().flat_map(square).collect())
        })
    }),
    ..Cipher::USUAL
};

/// Where each letter of a square goes.
fn places<T: Copy + Into<usize>>(ranks: &[T], by_rows: bool) -> impl Iterator<Item = usize> {
    let (down, across) = if by_rows { (ranks.len(), 1) } else { (1, ranks.len()) };
    ranks
        .iter()
        .flat_map(move |&row| ranks.iter().map(move |&column| row.into() * down + column.into() * across))
}

struct Square<'a> {
    units: Units<'a>,
    side: usize,
    by_rows: bool,
}

impl Shape for Square<'_> {
    fn start(&self) -> Vec<u8> {
        (0..self.side as u8).collect()
    }

    fn read(&self, ranks: &[u8], plain: &mut Vec<u8>) {
        let size = self.side * self.side;
        for block in self.units.codes.chunks_exact(size).take(SAMPLE.div_ceil(size)) {
            plain.extend(places(ranks, self.by_rows).map(|place| block[place]));
        }
    }

    fn steps(&self) -> usize {
        3 * self.side.pow(3)
    }

    fn keys(&self, ranks: &[u8]) -> Vec<(String, f64)> {
        let order = written_order(&super::widened(ranks), Some(self.units.subject));
        vec![(joined(&[&order, if self.by_rows { BY_ROWS } else { "" }]), 1.5 + cost_of_order(self.side))]
    }
}
