//! What a text costs as mere chance: symbols drawn independently, with no language behind them.
//!
//! Random letters, transpositions and polyalphabetic ciphers all look like this, so it is what a reading
//! has to beat.

use cryptkicker_model::tables::{Cost, NAT};
use foldhash::{HashMap, HashMapExt};

use crate::text::{Excerpt, Gap, Symbol};

/// The cost of a sequence with these `counts`, drawn from `kinds` outcomes whose frequencies are unknown.
/// A low `evenness` expects them to differ widely (a Dirichlet prior).
pub(crate) fn of_counts(counts: impl Iterator<Item = usize>, kinds: usize, evenness: f64) -> f64 {
    let rising = |from: f64, steps: usize| (0..steps).map(|step| (from + step as f64).ln()).sum::<f64>();
    let (total, fit) =
        counts.fold((0, 0.0), |(total, fit), count| (total + count, fit + rising(evenness, count)));
    NAT * (rising(evenness * kinds as f64, total) - fit)
}

pub(crate) fn of_symbols(text: &Excerpt) -> Cost {
    of_tally(&text.counts, text.symbol_count().max(26))
}

/// How much of its cost as chance a text saves by repeating itself more than any language does.
pub(crate) fn saved_by_repeats(text: &Excerpt) -> Cost {
    /// For each length of context, how many sightings it takes to be half believed.
    const DOUBTS: [(usize, f64); 3] = [(1, 12.0), (2, 4.0), (4, 0.5)];
    /// The nats a letter that prose saves, at most.
    const PROSE: f64 = 0.5;
    /// Repeats show in this many letters, and no text of fewer than the second number is ruled by them.
    const SAMPLE: usize = 300;
    const FEWEST: usize = 12;
    if text.len() < FEWEST {
        return 0;
    }
    let sample = &text.symbols[..text.len().min(SAMPLE)];
    let (mut counts, mut saved) = (HashMap::<&[Symbol], (f64, f64)>::with_capacity(6 * sample.len()), 0.0);
    for (at, &symbol) in sample.iter().enumerate() {
        let alone = text.counts[usize::from(symbol)] as f64 / text.len() as f64;
        let mut chance = alone;
        for (length, doubt) in DOUBTS.into_iter().filter(|&(length, _)| length <= at) {
            // Each run is counted as a context, and as what followed one.
            let contexts = &mut counts.entry(&sample[at - length..at]).or_default().0;
            let contexts = std::mem::replace(contexts, *contexts + 1.0);
            let followed = &mut counts.entry(&sample[at - length..=at]).or_default().1;
            chance = (std::mem::replace(followed, *followed + 1.0) + doubt * chance) / (contexts + doubt);
        }
        saved += (chance / alone).ln() - PROSE;
    }
    (NAT * saved.max(0.0) * text.len() as f64 / sample.len() as f64) as Cost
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
