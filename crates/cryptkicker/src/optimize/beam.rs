//! What the beam searches share: a generation of partial keys, and the choice of the next.

use cryptkicker_model::tables::Cost;

use crate::optimize::Letters;

/// How hard to search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The most partial keys that are kept.
    pub width: usize,
    /// How far behind the best a partial key may fall.
    pub margin: Cost,
}

/// Keys side by side, the cheapest first, each with its cost and the letters that it uses.
#[derive(Default)]
pub(crate) struct Keys {
    symbols: usize,
    letters: Vec<u8>,
    pub costs: Vec<Cost>,
    pub(crate) used: Vec<Letters>,
}

impl Keys {
    /// The one key in which every symbol is `unset`.
    pub(crate) fn blank(symbols: usize, unset: u8) -> Self {
        Self { symbols, letters: vec![unset; symbols], costs: vec![0], used: vec![0] }
    }

    /// Whole keys with their costs, in any order.
    pub(crate) fn ranked(symbols: usize, mut keys: Vec<(Cost, Vec<u8>)>) -> Self {
        keys.sort_unstable();
        let (costs, letters): (Vec<Cost>, Vec<Vec<u8>>) = keys.into_iter().unzip();
        Self { symbols, letters: letters.concat(), costs, used: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn key(&self, number: usize) -> &[u8] {
        &self.letters[number * self.symbols..][..self.symbols]
    }

    /// The next generation: each move's parent, with `symbol` set to the move's letter.
    pub(crate) fn after(&self, symbol: usize, moves: &[Move]) -> Self {
        let mut letters = Vec::with_capacity(moves.len() * self.symbols);
        for (number, step) in moves.iter().enumerate() {
            letters.extend_from_slice(self.key(step.parent()));
            letters[number * self.symbols + symbol] = step.letter();
        }
        let used = moves.iter().map(|step| self.used[step.parent()] | 1 << step.letter()).collect();
        Self { symbols: self.symbols, letters, costs: moves.iter().map(|step| step.cost()).collect(), used }
    }
}

/// A partial key extended by one letter. Moves order by cost, and ties fall the same way on every run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move(i64);

impl Move {
    pub fn new(cost: Cost, parent: usize, letter: u8) -> Self {
        Self(i64::from(cost) << 32 | (parent as i64) << 8 | i64::from(letter))
    }

    pub fn cost(self) -> Cost {
        (self.0 >> 32) as Cost
    }

    pub fn parent(self) -> usize {
        (self.0 as u32 >> 8) as usize
    }

    pub fn letter(self) -> u8 {
        self.0 as u8
    }
}

/// Collects the best moves, and knows what a move must beat.
pub(crate) struct Shortlist {
    effort: Effort,
    moves: Vec<Move>,
    /// A dearer move cannot be among the best.
    pub limit: Cost,
}

impl Shortlist {
    pub fn new(effort: Effort) -> Self {
        Self { effort, moves: Vec::new(), limit: Cost::MAX / 2 }
    }

    #[inline]
    pub fn offer(&mut self, step: Move) {
        if step.cost() <= self.limit {
            self.limit = self.limit.min(step.cost() + self.effort.margin);
            self.moves.push(step);
            if self.moves.len() >= 2 * self.effort.width {
                self.trim();
            }
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        other.moves.into_iter().for_each(|step| self.offer(step));
        self
    }

    fn trim(&mut self) {
        if self.moves.len() > self.effort.width {
            self.limit = self.limit.min(self.moves.select_nth_unstable(self.effort.width - 1).1.cost());
            self.moves.truncate(self.effort.width);
        }
    }

    /// The best moves, in order.
    pub fn finish(mut self) -> Vec<Move> {
        self.trim();
        self.moves.retain(|step| step.cost() <= self.limit);
        self.moves.sort_unstable();
        self.moves
    }
}

/// The order in which to settle symbols: those that clues fix, and then always the one with most `gain`,
/// given which are settled.
pub(crate) fn order(allowed: &[Letters], gain: impl Fn(usize, &[bool]) -> f32) -> Vec<usize> {
    let mut settled = vec![false; allowed.len()];
    let next = |_| {
        let rank = |symbol: usize| (allowed[symbol].is_power_of_two(), (1e3 * gain(symbol, &settled)) as i64);
        let symbol =
            (0..allowed.len()).rev().filter(|&symbol| !settled[symbol]).max_by_key(|&symbol| rank(symbol))?;
        settled[symbol] = true;
        Some(symbol)
    };
    (0..allowed.len()).filter_map(next).collect()
}
