//! A text that only says itself again is no more evidence than its first part.

use cryptkicker_model::tables::{Cost, NAT};
use foldhash::{HashMap, HashMapExt, HashSet};

use super::{Excerpt, Symbol};

/// The shortest start of `items` that makes them all when it is repeated, twice at least.
pub(crate) fn first_round<T: PartialEq>(items: &[T]) -> &[T] {
    // The longest start that is also an end of each prefix, as Knuth, Morris and Pratt find it.
    let mut borders = vec![0; items.len()];
    for at in 1..items.len() {
        let mut border = borders[at - 1];
        while border > 0 && items[at] != items[border] {
            border = borders[border - 1];
        }
        borders[at] = border + usize::from(items[at] == items[border]);
    }
    let period = items.len() - borders.last().unwrap_or(&0);
    if 2 * period <= items.len() { &items[..period] } else { items }
}

/// The text without the lines and rounds of words that it has had already.
pub(super) fn said_once(text: &str) -> String {
    /// A shorter line may be one symbol of a code.
    const SHORTEST_LINE: usize = 10;
    let mut seen = HashSet::default();
    let lines = text.lines().filter(|line| line.len() < SHORTEST_LINE || seen.insert(line.trim()));
    let text = lines.collect::<Vec<_>>().join("\n");
    let words: Vec<&str> = text.split_whitespace().collect();
    match first_round(&words) {
        round if round.len() < words.len() => round.join(" "),
        _ => text,
    }
}

/// How much of its cost as chance a text saves by repeating itself more than any language does.
pub(super) fn saved_by_repeats(text: &Excerpt) -> Cost {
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
        for (length, penalty) in DOUBTS.into_iter().filter(|&(length, _)| length <= at) {
            // Each run is counted as a context, and as what followed one.
            let contexts = &mut counts.entry(&sample[at - length..at]).or_default().0;
            let contexts = std::mem::replace(contexts, *contexts + 1.0);
            let followed = &mut counts.entry(&sample[at - length..=at]).or_default().1;
            chance = (std::mem::replace(followed, *followed + 1.0) + penalty * chance) / (contexts + penalty);
        }
        saved += (chance / alone).ln() - PROSE;
    }
    (NAT * saved.max(0.0) * text.len() as f64 / sample.len() as f64) as Cost
}
