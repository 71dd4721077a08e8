//! Vigenère: the index of coincidence for the period, and chi-squared for each column.

use rand::prelude::*;

use super::{Kind, Random, Statistics, places, spell};
use crate::puzzle::Spacing;

const LETTERS: usize = 26;
const LONGEST_PERIOD: usize = 20;
/// Multiples of the period score as well as it does, so the first to come this near the best is taken.
const NEAR_BEST: f64 = 0.85;

pub const VIGENERE: Kind = Kind {
    cipher: "vigenere",
    keys: "4–10 random letters",
    key: |random| (0..random.random_range(4..=10)).map(|_| random.random_range('A'..='Z')).collect(),
    characters: 200,
    spacing: Spacing::Unspaced,
    textbook,
};

type Counts = [f64; LETTERS];

fn textbook(cipher: &str, statistics: &Statistics, _: &mut Random) -> String {
    let text = places(cipher);
    let mean_index = |period| columns(&text, period).iter().map(coincidence).sum::<f64>() / period as f64;
    let indexes: Vec<f64> = (1..=LONGEST_PERIOD).map(mean_index).collect();
    let best = indexes.iter().copied().fold(0.0, f64::max);
    let period = 1 + indexes.iter().position(|&index| index >= NEAR_BEST * best).unwrap_or(0);
    let key: Vec<usize> =
        columns(&text, period).iter().map(|counts| shift(counts, &statistics.frequencies)).collect();
    let undo = |(&letter, shift): (&u8, &usize)| ((usize::from(letter) + LETTERS - shift) % LETTERS) as u8;
    spell(text.iter().zip(key.iter().cycle()).map(undo))
}

fn columns(text: &[u8], period: usize) -> Vec<Counts> {
    let mut columns = vec![[0.0; LETTERS]; period];
    for row in text.chunks(period) {
        columns.iter_mut().zip(row).for_each(|(counts, &letter)| counts[usize::from(letter)] += 1.0);
    }
    columns
}

fn coincidence(counts: &Counts) -> f64 {
    let pairs = |count: f64| count * (count - 1.0);
    counts.iter().copied().map(pairs).sum::<f64>() / pairs(counts.iter().sum()).max(1.0)
}

/// The shift that brings a column's counts nearest to the language's.
fn shift(counts: &Counts, frequencies: &[f64]) -> usize {
    let length: f64 = counts.iter().sum();
    let chi_squared = |shift: usize| -> f64 {
        let term = |(count, share): (&f64, &f64)| (count - length * share).powi(2) / (length * share);
        counts.iter().cycle().skip(shift).zip(frequencies).map(term).sum()
    };
    let scored = (0..LETTERS).map(|shift| (chi_squared(shift), shift));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, shift)| shift)
}
