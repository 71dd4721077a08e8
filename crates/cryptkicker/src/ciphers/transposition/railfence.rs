//! The rail fence.

use super::MOVED;
use super::{Moved, SAMPLE, Shuffle, Units};
use crate::ciphers::attack::{Finding, Method, best_of};
use crate::ciphers::keys::Kind::{Number, Shift};
use crate::ciphers::keys::Part;
use crate::ciphers::keys::WIDEST;
use crate::ciphers::{Cipher, Data, Effect, Family};

const MOST_RAILS: usize = 50;
/// Only fences this low are tried from every offset.
const MOST_RAILS_WITH_OFFSET: usize = 12;
/// A wrong fence shows in this many letters.
const GLANCE: usize = 100;

pub(in crate::ciphers) static RAILFENCE: Cipher = Cipher {
    name: "railfence",
    title: "rail fence",
    family: Family::Transposition,
    summary: "The text zigzags over some rails, which are read off in turn. An offset starts it that far along.",
    key: &[
        Part::new("number of rails", Number(2, WIDEST)).usually(3, 6),
        Part::new("offset", Shift).optional(),
        MOVED,
    ],
    key_form: "the number of rails, optionally an offset, and marks or spaces to move those too",
    example: "3",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 135,
    apply: |job| {
        let (moved, rails) = (Moved::of(job), job.key.number()?);
        let offset = if job.key.len() > 0 { job.key.shift(2 * rails - 2)? } else { 0 };
        job.sketch.size = Some(("number of rails", rails));
        Ok(super::apply(job, &fence(rails, offset), moved, 1))
    },
    method: Method::Search(|subject| super::plans(subject, &[150.0], |units, _, _| search(units))),
    ..Cipher::USUAL
};

/// The rail of each letter, until they come round again.
pub(super) fn rails(rails: usize, offset: usize) -> impl Iterator<Item = usize> {
    let cycle = (2 * rails - 2).max(1);
    (offset..offset + cycle).map(move |phase| (phase % cycle).min(cycle - phase % cycle))
}

fn fence(height: usize, offset: usize) -> Shuffle {
    Shuffle::new(rails(height, offset).collect())
}

fn search(units: &Units) -> Vec<Finding> {
    let offsets = |rails: usize| if rails <= MOST_RAILS_WITH_OFFSET { 2 * rails - 2 } else { 1 };
    let heights = 2..=MOST_RAILS.min(units.codes.len() / 2);
    let keys = heights.flat_map(|rails| (0..offsets(rails)).map(move |offset| (rails, offset)));
    let glanced =
        keys.map(|(rails, offset)| (units.odds(&fence(rails, offset), GLANCE), (rails, offset))).collect();
    best_of(glanced, |(_, (rails, offset))| {
        let (key, cost) = match offset {
            0 => (rails.to_string(), 0.0),
            _ => (format!("{rails},{offset}"), 1.0 + (offsets(rails) as f64).ln()),
        };
        let cost = cost + 1.5 * (rails as f64).ln();
        units.finding(&key, cost, units.odds(&fence(rails, offset), SAMPLE) - cost)
    })
}
