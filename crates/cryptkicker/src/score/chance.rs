//! What a text costs as mere chance: symbols drawn independently, with no language behind them.
//!
//! Random letters, transpositions and polyalphabetic ciphers all look like this, so it is what a reading
//! has to beat.

use cryptkicker_model::tables::{Cost, NAT};

use crate::text::{Excerpt, Gap};

/// The cost of a sequence with these `counts`, drawn from `kinds` outcomes whose frequencies are unknown.
/// A low `evenness` expects them to differ widely (a Dirichlet prior).
pub(crate) fn of_counts(counts: impl Iterator<Item = usize>, kinds: usize, evenness: f64) -> f64 {
    let rising = |from: f64, steps: usize| (0..steps).map(|step| (from + step as f64).ln()).sum::<f64>();
    let (total, fit) =
        counts.fold((0, 0.0), |(total, fit), count| (total + count, fit + rising(evenness, count)));
    NAT * (rising(evenness * kinds as f64, total) - fit)
}

/// The cost of a text with its word breaks or without. What it merely repeats costs nothing.
pub(crate) fn of_text(text: &Excerpt, spaced: bool) -> Cost {
    of_symbols(text) - text.repetition + if spaced { of_gaps(text) } else { 0 }
}

pub(crate) fn of_symbols(text: &Excerpt) -> Cost {
    of_tally(&text.counts, text.symbol_count().max(26))
}

/// The cost of symbols with these `counts`, at the evenness that suits them best.
pub(crate) fn of_tally(counts: &[usize], kinds: usize) -> Cost {
    [1.0, 5.0, 100.0]
        .map(|evenness| of_counts(counts.iter().copied(), kinds, evenness) as Cost)
        .into_iter()
        .min()
        .unwrap_or(0)
}

/// The cost of the spaces and marks falling where they do by chance.
pub(crate) fn of_gaps(text: &Excerpt) -> Cost {
    /// About what the judge charges for an apostrophe or the end of a sentence.
    const MARK: Cost = 20;
    /// Chance may favour some lengths of word, once it shows in this many words and they save more nats each than
    /// prose does.
    const LENGTHS: usize = 30;
    const PROSE: f64 = 0.5;
    let inner = &text.gaps[1..text.len()];
    let breaks = inner.iter().filter(|&&gap| gap > Gap::Apostrophe).count();
    let marks =
        inner.iter().filter(|&&gap| matches!(gap, Gap::Apostrophe | Gap::Pause | Gap::Sentence)).count();
    let anywhere = of_counts([breaks, inner.len() - breaks].into_iter(), 2, 1.0);
    let mut lengths = [0; LENGTHS];
    inner.split(|&gap| gap > Gap::Apostrophe).for_each(|word| lengths[word.len().min(LENGTHS - 1)] += 1);
    let regular = of_counts(lengths.into_iter(), LENGTHS, 1.0) + NAT * PROSE * breaks as f64;
    anywhere.min(regular.max(anywhere * f64::from(breaks < LENGTHS))) as Cost + MARK * marks as Cost
}
