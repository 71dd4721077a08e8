//! A small table that costs two letters at each look, for the searches that try millions of keys.

use cryptkicker_model::tables::{Cost, LetterTable};

use crate::ngrams::Cursor;

/// The most that a letter costs. A wrong letter spoils the context of three more, and a cap keeps the slope
/// towards the right key from being lost among them.
const DEAREST: u8 = 55;
/// What a filler costs between two like letters.
const FILLER: Cost = 15;
/// The text is costed in this many stretches, and a key that has lost ground in those read so far is dropped.
const STRETCHES: usize = 4;
/// How much of its lost ground a key may yet make up.
const SLACK: Cost = 20;

/// The cost of each pair of symbols after each other pair, as 3-grams and 4-grams.
pub(crate) struct PairTable {
    kinds: usize,
    costs: Vec<u8>,
}

/// What a key's plaintext costs up to the end of each stretch.
pub(crate) type Progress = [Cost; STRETCHES];

impl PairTable {
    /// Each kind of symbol has a code of `ngrams`, or its gap. `filler` is the kind that parts doubles, if any does.
    pub fn new(ngrams: &LetterTable, codes: &[u8], backwards: bool, filler: Option<u8>) -> Self {
        let (kinds, filler) = (codes.len(), filler.map(usize::from));
        let row = |before: &[usize]| -> Vec<u8> {
            let mut cursor = Cursor::new(ngrams, ngrams.gap());
            before.iter().for_each(|&kind| cursor.push(codes[kind]));
            let row = ngrams.row(cursor.context());
            codes
                .iter()
                .map(|&code| row.get(usize::from(code)).map_or(DEAREST, |&cost| cost.min(DEAREST)))
                .collect()
        };
        let mut costs = Vec::with_capacity(kinds.pow(4));
        for (a, b) in (0..kinds).flat_map(|a| (0..kinds).map(move |b| (a, b))) {
            let thirds = row(&[a, b]);
            for (c, &third) in thirds.iter().enumerate() {
                let (third, mut fourths) = match Some(b) == filler && a == c {
                    true => (row(&[a])[c], row(&[a, c])),
                    false => (third, row(&[a, b, c])),
                };
                if let Some(filler) = filler {
                    fourths[filler] = fourths[filler].min(row(&[b, c])[c].saturating_add(FILLER as u8));
                }
                costs.extend(fourths.iter().map(|fourth| fourth + third));
            }
        }
        if backwards {
            let turned =
                |at: usize| (0..4).fold(0, |turned, digit| turned * kinds + at / kinds.pow(digit) % kinds);
            costs = (0..costs.len()).map(|at| costs[turned(at)]).collect();
        }
        Self { kinds, costs }
    }

    /// The cost of a text of `count` pairs.
    pub fn cost(&self, count: usize, pair: impl Fn(usize) -> [u8; 2]) -> Cost {
        self.cost_within(count, pair, Cost::MAX, &mut [0; STRETCHES])
    }

    /// The same, or more than `limit` as soon as that seems likely. `present` is the progress of the key to be
    /// beaten, and becomes this one's if it is within the limit.
    #[inline]
    pub fn cost_within(
        &self,
        count: usize,
        pair: impl Fn(usize) -> [u8; 2],
        limit: Cost,
        present: &mut Progress,
    ) -> Cost {
        let number = |at: usize| {
            let [first, second] = pair(at);
            usize::from(first) * self.kinds + usize::from(second)
        };
        if count == 0 {
            return 0;
        }
        let (rows, slack) =
            (self.kinds * self.kinds, limit.saturating_sub(present[STRETCHES - 1]).saturating_add(SLACK));
        let (mut last, mut cost, mut from, mut progress) = (number(0), 0, 1, [0; STRETCHES]);
        for (stretch, mark) in progress.iter_mut().enumerate() {
            let to = (count * (stretch + 1) / STRETCHES).max(from);
            for at in from..to {
                let next = number(at);
                cost += Cost::from(self.costs[last * rows + next]);
                last = next;
            }
            if cost - present[stretch] > slack {
                return Cost::MAX;
            }
            (*mark, from) = (cost, to);
        }
        if cost <= limit {
            *present = progress;
        }
        cost
    }
}
