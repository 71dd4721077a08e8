//! A beam that reads a text from its start, and settles each part of the key where the text first needs it.

use cryptkicker_model::tables::Cost;

use super::beam::{Effort, Keys, Move, Shortlist};
use crate::Budget;

/// A part of a key that the text never needs.
pub(crate) const UNSET: u8 = u8::MAX;

/// A text in which each position is read with one part of the key.
pub(crate) struct Stream<'a> {
    /// The part that each position needs.
    pub parts: &'a [u8],
    /// For each part, the values that it may have, as bits.
    pub allowed: &'a [u64],
    /// No two parts have the same value.
    pub is_one_to_one: bool,
}

impl Stream<'_> {
    /// The cheapest keys. `read` moves a reader past a position whose part has some value, and gives the cost.
    pub fn search<R: Copy>(
        &self,
        start: R,
        read: impl Fn(&mut R, usize, u8) -> Cost,
        effort: Effort,
        budget: &Budget,
    ) -> Keys {
        let (mut keys, mut readers) = (Keys::blank(self.allowed.len(), UNSET), vec![start]);
        let mut is_set = vec![false; self.allowed.len()];
        let (mut from, mut key) = (0, Vec::new());
        while let Some(part) = self.parts.get(from).map(|&part| usize::from(part)) {
            if budget.is_spent() {
                return Keys::default();
            }
            is_set[part] = true;
            let known = self.parts[from..].iter().take_while(|&&part| is_set[usize::from(part)]).count();
            let stretch = from..from + known;
            let mut advance = |parent: usize, value: u8, limit: Cost| {
                keys.key(parent).clone_into(&mut key);
                key[part] = value;
                let (mut reader, mut cost) = (readers[parent], keys.costs[parent]);
                let is_within = stretch.clone().all(|at| {
                    cost += read(&mut reader, at, key[usize::from(self.parts[at])]);
                    cost <= limit
                });
                (reader, is_within.then_some(cost))
            };
            let mut shortlist = Shortlist::new(effort);
            for parent in 0..keys.len() {
                let mut values =
                    self.allowed[part] & if self.is_one_to_one { !keys.used[parent] } else { !0 };
                while values != 0 {
                    let value = values.trailing_zeros() as u8;
                    values &= values - 1;
                    if let (_, Some(cost)) = advance(parent, value, shortlist.limit) {
                        shortlist.offer(Move::new(cost, parent, value));
                    }
                }
            }
            let moves = shortlist.finish();
            readers = moves.iter().map(|step| advance(step.parent(), step.letter(), Cost::MAX).0).collect();
            (keys, from) = (keys.after(part, &moves), stretch.end);
        }
        keys
    }
}
