//! Running letters, costed by the n-grams before them.

use cryptkicker_model::tables::{Cost, LetterTable, Tables};

/// The context of a letter table as it moves through a text.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    recent: [u8; 4],
    place_values: [usize; 4],
}

impl Cursor {
    /// A context that holds nothing but `symbol`.
    pub fn new(table: &LetterTable, symbol: u8) -> Self {
        Self { recent: [symbol; 4], place_values: table.place_values() }
    }

    #[inline]
    pub fn context(&self) -> usize {
        self.recent.iter().zip(self.place_values).map(|(&symbol, value)| usize::from(symbol) * value).sum()
    }

    #[inline]
    pub fn push(&mut self, symbol: u8) {
        let [a, b, c, _] = self.recent;
        self.recent = [symbol, a, b, c];
    }

    /// The cost of `symbol` here. The cursor then moves past it.
    #[inline]
    pub fn read(&mut self, table: &LetterTable, symbol: u8) -> Cost {
        let cost = table.cost(self.context(), symbol);
        self.push(symbol);
        cost
    }
}

/// The cost of `letters` as running text.
pub(crate) fn ngram_cost(tables: &Tables, letters: impl Iterator<Item = u8>) -> Cost {
    let mut cursor = Cursor::new(&tables.ngrams, tables.ngrams.gap());
    letters.map(|letter| cursor.read(&tables.ngrams, letter)).sum()
}
