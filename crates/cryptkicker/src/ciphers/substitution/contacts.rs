//! Whether a text is built like a language, whatever its key.
//!
//! A search that misses a long text's key reads it no better than gibberish, so a poor reading does not
//! tell the two apart. Neighbouring symbols do: a substitution keeps a language's favourite pairs.

use std::hash::Hash;

use foldhash::HashMap;

use crate::ciphers::subject::Subject;

/// The pairs of a shorter text do not tell.
const FEWEST_SYMBOLS: usize = 200;

/// A language's [`pairing`] is all but never less.
const LEAST_PAIRING: f64 = 1.3;

/// What cheap statistics say for a text being a substitution, in nats, up to `most` either way.
pub(crate) fn evidence(subject: &Subject, most: f64) -> f64 {
    let letters = &subject.letters;
    let is_plain = || subject.odds(letters) > 0.0;
    let weight = match subject.is_lettered {
        true if pairs_like_language(letters, &subject.counts) && !is_digraphic(subject) => most,
        // The language's own letter counts mean a transposition.
        true if !is_plain() => {
            let unpaired =
                if letters.len() >= FEWEST_SYMBOLS { -cost_of_being_unpaired(letters.len()) } else { 0.0 };
            subject.unevenness().min(-subject.odds_in_any_order(letters.iter().copied())).min(unpaired)
        }
        _ => 0.0,
    };
    weight.max(-most)
}

/// Whether a text is long enough to tell, and its neighbours go together as a language's do.
pub(super) fn pairs_like_language<S: Eq + Hash>(symbols: &[S], counts: &[usize]) -> bool {
    symbols.len() >= FEWEST_SYMBOLS && pairing(symbols.windows(2), counts) > LEAST_PAIRING
}

/// Whether only every other pair goes together, as after a cipher of pairs.
fn is_digraphic(subject: &Subject) -> bool {
    /// A substitution's two sets of pairs seldom differ by this factor.
    const UNEVEN: f64 = 1.4;
    let [even, odd] = [0, 1].map(|from| pairing(subject.letters[from..].chunks_exact(2), &subject.counts));
    even > UNEVEN * odd
}

fn cost_of_being_unpaired(letters: usize) -> f64 {
    /// For each letter, and for them all.
    const UNPAIRED: (f64, f64) = (0.015, 8.0);
    (UNPAIRED.0 * letters as f64).min(UNPAIRED.1)
}

/// The nats that its pairs say against a text being a substitution. A short text's say little.
pub(in crate::ciphers) fn penalty_for_pairs(subject: &Subject) -> f64 {
    let is_paired = pairs_like_language(&subject.letters, &subject.counts);
    if is_paired { 0.0 } else { cost_of_being_unpaired(subject.letters.len()) }
}

/// How many times as often two pairs of neighbours are alike as they would be in the shuffled text. Prose
/// gives 1.5 to 2, and a transposition or a long polyalphabetic key about 1.
fn pairing<'s, S: Eq + Hash + 's>(neighbours: impl Iterator<Item = &'s [S]>, counts: &[usize]) -> f64 {
    let mut pairs = HashMap::<_, usize>::default();
    neighbours.for_each(|pair| *pairs.entry(pair).or_default() += 1);
    let expected = coincidence(counts.iter().copied()).powi(2);
    if expected > 0.0 { coincidence(pairs.into_values()) / expected } else { 1.0 }
}

/// The chance that two things drawn from those counted are alike.
fn coincidence(counts: impl Iterator<Item = usize>) -> f64 {
    let pairs = |count: usize| count as u64 * count.saturating_sub(1) as u64;
    let (total, alike) = counts.fold((0, 0), |(total, alike), count| (total + count, alike + pairs(count)));
    alike as f64 / pairs(total).max(1) as f64
}
