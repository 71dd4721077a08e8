//! The rail fence.

use super::{Moved, SAMPLE, Shuffle, Units};
use crate::ciphers::attack::{Attack, Finding, best_of};
use crate::ciphers::job::WIDEST;
use crate::ciphers::recipe::Ingredient::Number;
use crate::ciphers::{Cipher, Family, Unit};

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
    key_form: "the number of rails, optionally an offset, and marks or spaces to move those too",
    example: "3",
    unit: Unit::Character,
    doubt: 2.0,
    recipe: Some(&[Number(3, 6)]),
    apply: |job| {
        let (moved, rails) = (Moved::of(job), job.key.count("number of rails", 2..=WIDEST)?);
        let offset = if job.key.len() > 0 { job.key.turn("offset", 2 * rails - 2)? } else { 0 };
        job.sketch.size = Some(("number of rails", rails));
        Ok(super::apply(job, &fence(rails, offset), moved, 1))
    },
    attack: Attack::Search(|subject| super::leads(subject, &[150.0], |units, _, _| search(units))),
};

fn fence(rails: usize, offset: usize) -> Shuffle {
    let cycle = 2 * rails - 2;
    Shuffle::new((offset..offset + cycle).map(|phase| (phase % cycle).min(cycle - phase % cycle)).collect())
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
