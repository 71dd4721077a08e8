//! Signs that a cipher works on blocks of letters: its blocks repeat as a language's do.

use foldhash::HashMap;

use crate::ciphers::subject::Subject;

/// The chance that two of a language's pairs are alike, and two of its triples.
pub(super) const LANGUAGE_RATES: [f64; 2] = [0.0075, 0.0011];
/// Repeats come in clusters, so each says less than it would alone.
const CLUSTERING: f64 = 0.5;
/// The most that a block can say. The count of repeats grows with the square of the length, and evidence does not.
const MOST_A_BLOCK: f64 = 0.35;
const SAMPLE: usize = 600;

/// How many pairs of these things are alike, and how many pairs there are.
fn alike(things: impl Iterator<Item = u32>) -> (f64, f64) {
    let (mut counts, mut same, mut count) = (HashMap::<u32, f64>::default(), 0.0, 0.0);
    for thing in things.take(SAMPLE) {
        let earlier = counts.entry(thing).or_default();
        (same, *earlier, count) = (same + *earlier, *earlier + 1.0, count + 1.0);
    }
    (same, (count * (count - 1.0) / 2.0_f64).max(1.0))
}

pub(super) fn number(block: &[u8]) -> u32 {
    block.iter().fold(0, |number, &letter| number << 8 | u32::from(letter))
}

/// The chance that two blocks of `size` letters are alike, if they are no units of the cipher.
pub(super) fn idle_rate(text: &[u8], size: usize) -> f64 {
    let rate = |(same, pairs): (f64, f64)| same / pairs;
    let by_letters = rate(alike(text.iter().map(|&letter| letter.into()))).max(1.0 / 36.0).powi(size as i32);
    by_letters.max(rate(alike(text.get(1..).unwrap_or_default().chunks_exact(size).map(number))))
}

/// The log of how much likelier the repeats among some blocks are at the rate `expected` than at `idle`.
pub(super) fn of_repeats(blocks: impl Iterator<Item = u32>, expected: f64, idle: f64) -> f64 {
    let (same, pairs) = alike(blocks);
    let (idle, most) = (idle.min(0.8 * expected), MOST_A_BLOCK * (2.0 * pairs).sqrt());
    let weight = CLUSTERING * (same * (expected / idle).ln() - pairs * (expected - idle));
    weight.clamp(-most, most)
}

/// Every cipher of blocks makes repeats, so past a point they must not drown what tells one from another.
pub(super) fn levelled(weight: f64) -> f64 {
    const MOST: f64 = 14.0;
    weight * MOST / (MOST + weight.max(0.0))
}

/// The evidence that a text was enciphered in pairs, as which it may be written too.
pub(super) fn of_pairs(subject: &Subject, text: &[u8]) -> f64 {
    of_blocks(text, 2) + subject.evidence_of_groups(|group| group == 2)
}

/// The evidence that a text was enciphered in blocks of 2 or 3.
pub(super) fn of_blocks(text: &[u8], size: usize) -> f64 {
    /// Against a last block that is short.
    const RAGGED: f64 = -4.0;
    let (expected, idle) = (LANGUAGE_RATES[size - 2], idle_rate(text, size));
    let repeats = of_repeats(text.chunks_exact(size).map(number), expected, idle);
    // A substitution's blocks repeat wherever they start.
    let repeats = if idle > 0.8 * expected { repeats.min(0.0) } else { repeats };
    levelled(repeats) + if text.len().is_multiple_of(size) { (size as f64).ln() } else { RAGGED }
}
