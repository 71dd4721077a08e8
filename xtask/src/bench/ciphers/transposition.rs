//! Columnar transposition: hill climbing on 4-grams at each width, with random restarts.

use rand::prelude::*;

use super::{Kind, Random, Statistics, places, spell};
use crate::puzzle::Spacing;

const WIDEST: usize = 15;
const RESTARTS: usize = 20;

pub const COLUMNAR: Kind = Kind {
    cipher: "columnar",
    keys: "5–12 columns in random order",
    key: |random| order(5..=12, random),
    characters: 150,
    spacing: Spacing::Unspaced,
    textbook,
};

pub fn order(widths: std::ops::RangeInclusive<usize>, random: &mut Random) -> String {
    let mut ranks: Vec<_> = (1..=random.random_range(widths)).map(|rank| rank.to_string()).collect();
    ranks.shuffle(random);
    ranks.join(",")
}

/// Changes to a stretch of the key: its ends swap, or one end moves to the other.
const MOVES: [fn(&mut [usize]); 3] =
    [|part| part.swap(0, part.len() - 1), |part| part.rotate_left(1), |part| part.rotate_right(1)];

fn textbook(cipher: &str, statistics: &Statistics, random: &mut Random) -> String {
    let text = places(cipher);
    let widths = (2..=WIDEST).flat_map(|width| [width; RESTARTS]);
    let (_, ranks) = widths.map(|width| climb(&text, width, statistics, random)).min().unwrap_or_default();
    let mut plain = text.clone();
    decipher(&text, &ranks, &mut plain);
    spell(plain)
}

/// From a random key, keeps every move that helps, until none does.
fn climb(text: &[u8], width: usize, statistics: &Statistics, random: &mut Random) -> (u64, Vec<usize>) {
    let mut plain = text.to_vec();
    let mut cost = |ranks: &[usize]| {
        decipher(text, ranks, &mut plain);
        statistics.four_grams.plain_cost(&plain)
    };
    let mut ranks: Vec<_> = (0..width).collect();
    ranks.shuffle(random);
    let (mut best, mut trial) = (cost(&ranks), ranks.clone());
    loop {
        let before = best;
        for stretch in (1..width).flat_map(|last| (0..last).map(move |first| first..=last)) {
            for change in MOVES {
                trial.copy_from_slice(&ranks);
                change(&mut trial[stretch.clone()]);
                let cost = cost(&trial);
                if cost < best {
                    best = cost;
                    ranks.copy_from_slice(&trial);
                }
            }
        }
        if best == before {
            return (best, ranks);
        }
    }
}

/// Writes the text down the columns, in the order of their ranks.
pub fn decipher(text: &[u8], ranks: &[usize], plain: &mut [u8]) {
    let (mut order, mut letters) = ([0; WIDEST], text.iter());
    ranks.iter().enumerate().for_each(|(column, &rank)| order[rank] = column);
    for &column in &order[..ranks.len()] {
        let cells = plain.iter_mut().skip(column).step_by(ranks.len());
        cells.zip(&mut letters).for_each(|(cell, &letter)| *cell = letter);
    }
}
