//! Counts letter n-grams and smooths them into a table.

use crate::tables::{LetterTable, stored_cost};

/// More contexts than this would make a table's index too large; its reach is shortened instead.
const MOST_CONTEXTS: usize = 1_500_000;

pub(super) struct LetterCounts {
    symbols: usize,
    reach: usize,
    contexts: usize,
    counts: Vec<u32>,
    context: usize,
}

impl LetterCounts {
    pub fn new(symbols: usize, mut reach: usize) -> Self {
        while (symbols + 1).pow(reach as u32) > MOST_CONTEXTS {
            reach -= 1;
        }
        let contexts = (symbols + 1).pow(reach as u32);
        Self { symbols, reach, contexts, counts: vec![0; contexts * symbols], context: 0 }
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    /// Moves on by one symbol without counting it.
    pub fn skip(&mut self, symbol: u8) {
        self.context = (self.context * (self.symbols + 1) + usize::from(symbol)) % self.contexts;
    }

    pub fn count(&mut self, symbol: u8) {
        self.counts[self.context * self.symbols + usize::from(symbol)] += 1;
        self.skip(symbol);
    }

    /// The counts after the current context.
    pub fn current(&self) -> &[u32] {
        self.after(self.context)
    }

    fn after(&self, context: usize) -> &[u32] {
        &self.counts[context * self.symbols..][..self.symbols]
    }

    fn place_values(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let radix = self.symbols + 1;
        (0..self.reach as u32).map(move |place| radix.pow(place))
    }

    /// `context` with a gap at the digit worth `value`, unless it has one there already.
    fn with_gap(&self, context: usize, value: usize) -> Option<usize> {
        let digit = context / value % (self.symbols + 1);
        (digit < self.symbols).then(|| context + (self.symbols - digit) * value)
    }

    /// The table, with a row for each of the `most_rows` commonest contexts. Smoothing is Witten–Bell, and
    /// `caution` scales the weight that it gives to the shorter context.
    pub fn into_table(mut self, most_rows: usize, caution: f64) -> Vec<u8> {
        let symbols = self.symbols;
        for value in self.place_values() {
            for context in 0..self.contexts {
                if let Some(gapped) = self.with_gap(context, value) {
                    (0..symbols).for_each(|next| {
                        self.counts[gapped * symbols + next] += self.counts[context * symbols + next]
                    });
                }
            }
        }
        let totals: Vec<u64> = (0..self.contexts)
            .map(|context| self.after(context).iter().map(|&n| u64::from(n)).sum())
            .collect();
        let mut ranked = totals.clone();
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        let too_rare = ranked.get(most_rows.min(u16::MAX.into())).map_or(0, |&total| total).max(1);

        // A gap is the highest digit, so counting down meets each shorter context before it is needed.
        let mut row_numbers = vec![0u16; self.contexts];
        let mut rows: Vec<f64> = Vec::new();
        for context in (0..self.contexts).rev() {
            let shorter = self
                .place_values()
                .rev()
                .find_map(|value| self.with_gap(context, value))
                .map(|shorter| row_numbers[shorter]);
            if let Some(shorter) = shorter.filter(|_| totals[context] <= too_rare) {
                row_numbers[context] = shorter;
                continue;
            }
            row_numbers[context] = (rows.len() / symbols) as u16;
            let weight =
                caution * self.after(context).iter().filter(|&&count| count > 0).count().max(1) as f64;
            for (next, &count) in self.after(context).iter().enumerate() {
                let expected =
                    shorter.map_or(1.0 / symbols as f64, |row| rows[usize::from(row) * symbols + next]);
                rows.push((f64::from(count) + weight * expected) / (totals[context] as f64 + weight));
            }
        }
        LetterTable::write(
            self.reach,
            &row_numbers,
            &rows.into_iter().map(|p| stored_cost(p).min(DEAREST_LETTER)).collect::<Vec<_>>(),
        )
    }
}

/// No run of letters is so strange that a name or a typing error could not produce it.
const DEAREST_LETTER: u8 = 130;
