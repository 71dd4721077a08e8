//! Signs that both rows are keyed. Where their ordered parts lie against each other, the cipher alphabet runs
//! in step with the plain one, skipping only the keywords' letters.

use super::row::{BLANK, Row};
use crate::Model;

/// A rough and very quick count of the steps that the two alphabets take together.
pub(super) fn parallel_steps(cipher: &Row) -> u32 {
    /// By the distances between two plain letters and between their cipher letters.
    const WORTH: [[u32; 3]; 3] = [[5, 3, 1], [3, 2, 1], [1, 1, 0]];
    let (mut total, mut stepped) = (0, 0u64);
    for (plain, letter) in cipher.known() {
        let step = |back: usize| {
            let earlier = plain.checked_sub(back + 1)?;
            let worth = WORTH[back].get(usize::from(letter.checked_sub(cipher[earlier])?.checked_sub(1)?))?;
            Some(worth + 2 * (stepped >> earlier & 1) as u32)
        };
        if let Some(worth) = (0..WORTH.len()).filter_map(step).max() {
            total += worth;
            stepped |= 1 << plain;
        }
    }
    total
}

/// How much likelier the key is with two keyed rows than at random, going by their ordered parts alone.
pub(super) fn odds(plain: &Row, cipher: &Row, model: &Model) -> f64 {
    // A keyword has about ten letters, and rare ones more often than a text does.
    let share = |frequency: &f64| 0.85 * frequency + 0.15 / plain.len() as f64;
    let in_keyword: Vec<f64> =
        model.letter_frequencies().iter().map(|frequency| 1.0 - (-11.0 * share(frequency)).exp()).collect();
    stretch(plain, cipher, &in_keyword) * stretch(cipher, plain, &in_keyword)
}

/// The odds for the stretch that runs from the start of one row's ordered part to the end of the other's.
/// `across` has the other row's letter for each of this one's, and `back` is its inverse.
fn stretch(across: &Row, back: &Row, in_keyword: &[f64]) -> f64 {
    let size = across.len();
    let (known_pair, unknown_pair) =
        (0.85 * size as f64, size as f64 / across.free().count_ones().max(1) as f64);
    // By the number of the other row's letters that have been passed.
    let mut paths = vec![1.0 / size as f64; size + 1];
    let mut ended = in_keyword.iter().fold(0.0, |ended, skip| (ended + paths[0]) * skip) + paths[0];
    for (&partner, &skip) in across.iter().zip(in_keyword) {
        let (mut reached, mut ending, mut before) = (0.0, 0.0, paths[0]);
        paths[0] *= skip;
        for (other, &skip_other) in in_keyword.iter().enumerate() {
            reached += before;
            let fit = match partner {
                BLANK if back[other] == BLANK => unknown_pair,
                _ if usize::from(partner) == other => known_pair,
                _ => 0.0,
            };
            let paired = reached * (1.0 - skip) * (1.0 - skip_other) * fit;
            before = paths[other + 1];
            paths[other + 1] = before * skip + paired;
            reached *= skip_other;
            ending = ending * skip_other + paired;
        }
        ended += ending;
    }
    // The keywords may leave this stretch no room.
    ended + 0.2
}
