//! Beam search on letter n-grams, for text without word breaks.
//!
//! A partial key costs what its settled letters cost, each after the settled ones among the four before it.

use cryptkicker_model::tables::{Cost, LetterTable};
use foldhash::HashSet;

use crate::Budget;
use crate::optimize::beam::{Effort, Keys, Move, Shortlist, order};
use crate::optimize::{Letters, members};
use crate::parallel;
use crate::text::Excerpt;

/// Smaller generations are not worth sharing between threads.
const KEYS_A_THREAD: usize = 2048;
/// A symbol is taken for part of a recurring phrase after this many others that have come before it already.
const RECURRING: usize = 4;

/// A letter whose cost changes when a symbol is settled, because it is that symbol or comes soon after it.
struct Window {
    /// The symbols before it, the nearest first, and what each is worth in the context. Those that are
    /// not settled, and the new symbol, are worth nothing here.
    before: [(usize, usize); 4],
    /// What the gaps of the context are worth.
    gaps: usize,
    /// What the new symbol's letter is multiplied by in the context.
    stride: usize,
    symbol: usize,
}

impl Window {
    /// The context, with the first letter of the alphabet for the new symbol.
    #[inline]
    fn context(&self, key: &[u8]) -> usize {
        self.gaps + self.before.iter().map(|&(symbol, value)| usize::from(key[symbol]) * value).sum::<usize>()
    }
}

/// The windows that settling a symbol changes.
struct Step {
    /// The symbol itself, not in its own context: all its letters' costs lie in one row.
    rows: Vec<Window>,
    /// The symbol itself, also in its own context.
    echoes: Vec<Window>,
    /// Settled symbols that have it in their context.
    followers: Vec<Window>,
}

impl Step {
    fn new(table: &LetterTable, text: &Excerpt, places: &[usize], settled: &[bool], new: usize) -> Self {
        let mut step = Self { rows: Vec::new(), echoes: Vec::new(), followers: Vec::new() };
        for (at, symbol) in places.iter().map(|&at| (at, text.symbols[at])) {
            let mut window = Window { before: [(0, 0); 4], gaps: 0, stride: 0, symbol: symbol.into() };
            for (distance, value) in table.place_values().into_iter().enumerate() {
                match at.checked_sub(distance + 1).map(|earlier| usize::from(text.symbols[earlier])) {
                    Some(earlier) if earlier == new => window.stride += value,
                    Some(earlier) if settled[earlier] => window.before[distance] = (earlier, value),
                    _ => window.gaps += value * usize::from(table.gap()),
                }
            }
            match (window.symbol == new, window.stride > 0) {
                (true, false) => step.rows.push(window),
                (true, true) => step.echoes.push(window),
                (false, true) if settled[window.symbol] => step.followers.push(window),
                _ => {}
            }
        }
        step
    }

    fn extend(
        &self,
        table: &LetterTable,
        keys: &Keys,
        parent: usize,
        letters: Letters,
        shortlist: &mut Shortlist,
    ) {
        let key = keys.key(parent);
        let gap = usize::from(table.gap());
        let mut base = keys.costs[parent];
        for window in &self.followers {
            base -= table.cost(window.context(key) + gap * window.stride, key[window.symbol]);
        }
        let mut costs = [base; 64];
        for window in &self.rows {
            costs
                .iter_mut()
                .zip(table.row(window.context(key)))
                .for_each(|(sum, &cost)| *sum += Cost::from(cost));
        }
        // Costs only rise from here, so letters drop out as they pass the limit.
        let (mut live, mut count) = ([0u8; 64], 0);
        for letter in members(letters) {
            live[count] = letter;
            count += usize::from(costs[usize::from(letter)] <= shortlist.limit);
        }
        let windows = self
            .echoes
            .iter()
            .map(|window| (window, None))
            .chain(self.followers.iter().map(|window| (window, Some(key[window.symbol]))));
        for (window, follower) in windows {
            let (context, mut kept) = (window.context(key), 0);
            for at in 0..count {
                let letter = live[at];
                let cost = &mut costs[usize::from(letter)];
                *cost +=
                    table.cost(context + usize::from(letter) * window.stride, follower.unwrap_or(letter));
                live[kept] = letter;
                kept += usize::from(*cost <= shortlist.limit);
            }
            count = kept;
            if count == 0 {
                return;
            }
        }
        live[..count]
            .iter()
            .for_each(|&letter| shortlist.offer(Move::new(costs[usize::from(letter)], parent, letter)));
    }
}

/// The best one-to-one keys by letter n-grams. Once the budget is spent, only a few keys are finished.
pub(crate) fn unspaced(
    table: &LetterTable,
    text: &Excerpt,
    allowed: &[Letters],
    mut effort: Effort,
    budget: &Budget,
) -> Keys {
    // How much two symbols say about each other, by how often they lie close.
    let symbols = text.symbol_count();
    let mut ties = vec![vec![0.0; symbols]; symbols];
    for (distance, weight) in [(1, 1.0), (2, 0.5), (3, 0.25)] {
        for (&a, &b) in text.symbols.iter().zip(text.symbols.iter().skip(distance)) {
            ties[usize::from(a)][usize::from(b)] += weight;
            ties[usize::from(b)][usize::from(a)] += weight;
        }
    }
    let gain = |symbol: usize, settled: &[bool]| {
        let known = (0..symbols).filter(|&other| settled[other] || other == symbol);
        0.6 * text.counts[symbol] as f32 + known.map(|other| ties[symbol][other]).sum::<f32>()
    };
    // A phrase that recurs is scored once. Otherwise its likeliest reading alone would fill the beam.
    let mut seen = HashSet::default();
    let places: Vec<usize> =
        (0..text.len()).filter(|&at| seen.insert(&text.symbols[at.saturating_sub(RECURRING)..=at])).collect();
    let (mut keys, mut settled) = (Keys::blank(symbols, table.gap()), vec![false; symbols]);
    for symbol in order(allowed, gain) {
        if budget.is_spent() {
            effort.width = effort.width.min(16);
        }
        let step = Step::new(table, text, &places, &settled, symbol);
        let extend = |mut shortlist: Shortlist, parent: usize| {
            step.extend(table, &keys, parent, allowed[symbol] & !keys.used[parent], &mut shortlist);
            shortlist
        };
        let threads = (keys.len() / KEYS_A_THREAD).clamp(1, parallel::threads());
        // Each thread takes every nth key, so that each soon learns what a move must beat.
        let share =
            |thread: usize| (thread..keys.len()).step_by(threads).fold(Shortlist::new(effort), extend);
        let shortlist = if threads == 1 {
            share(0)
        } else {
            parallel::map(0..threads, share).into_iter().fold(Shortlist::new(effort), Shortlist::merge)
        };
        keys = keys.after(symbol, &shortlist.finish());
        settled[symbol] = true;
    }
    keys
}
