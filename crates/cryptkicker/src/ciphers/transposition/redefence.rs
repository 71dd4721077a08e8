//! Redefence: a rail fence whose rails are read off in a key's order.

use super::railfence::rails;
use super::{MOVED, Moved, Shuffle, Units};
use crate::ciphers::attack::{Method, cost_of_order};
use crate::ciphers::keys::Kind::{Number, Order};
use crate::ciphers::keys::{Part, WIDEST, written_order};
use crate::ciphers::walk::{SAMPLE, Shape};
use crate::ciphers::{Cipher, Data, Effect, Family};

const MOST_RAILS: usize = 8;
/// With fewer letters on a rail, any text has an order that reads.
const SHORTEST_RAIL: usize = 5;

pub(in crate::ciphers) static REDEFENCE: Cipher = Cipher {
    name: "redefence",
    title: "redefence",
    family: Family::Transposition,
    summary: "A rail fence that starts some way along, and whose rails are read off in the key's order.",
    key: &[
        Part::new("offset", Number(0, WIDEST)).usually(0, 3),
        Part::new("order", Order).usually(4, 5),
        MOVED,
    ],
    key_form: "the offset, then a word or the rails' ranks",
    example: "1,3,1,4,2",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 8,
    apply: |job| {
        let (moved, offset, ranks) = (Moved::of(job), job.key.number()?, job.key.order()?);
        job.sketch.size = Some(("number of rails", ranks.len()));
        Ok(super::apply(job, &fence(&ranks, offset), moved, 1))
    },
    method: Method::Search(|subject| {
        super::walks(&REDEFENCE, subject, |units| {
            let heights = 3..=MOST_RAILS.min(units.codes.len() / SHORTEST_RAIL);
            let shapes = heights.flat_map(|rails| (0..2 * rails - 2).map(move |offset| (rails, offset)));
            (0.0, shapes.map(|(rails, offset)| Fence { units: units.clone(), rails, offset }).collect())
        })
    }),
    ..Cipher::USUAL
};

fn fence(ranks: &[usize], offset: usize) -> Shuffle {
    Shuffle::new(rails(ranks.len(), offset).map(|rail| ranks[rail]).collect())
}

struct Fence<'a> {
    units: Units<'a>,
    rails: usize,
    offset: usize,
}

impl Shape for Fence<'_> {
    fn start(&self) -> Vec<u8> {
        (0..self.rails as u8).collect()
    }

    fn read(&self, ranks: &[u8], plain: &mut Vec<u8>) {
        self.units.read(&fence(&super::widened(ranks), self.offset), SAMPLE, plain);
    }

    fn steps(&self) -> usize {
        self.rails.pow(3) / 2
    }

    fn keys(&self, ranks: &[u8]) -> Vec<(String, f64)> {
        let offset = if self.offset == 0 { 0.7 } else { (4.0 * self.rails as f64).ln() };
        let order = written_order(&super::widened(ranks), Some(self.units.subject));
        vec![(format!("{},{order}", self.offset), 1.8 + offset + cost_of_order(self.rails))]
    }
}
