//! A text rewritten with one placeholder for each symbol, so that any cipher is laid out as letters are.

use std::ops::Range;

use crate::text::aside::Asides;
use crate::text::gap::has_blank_line;
use crate::text::shape::Shape;
use crate::text::symbols::{Naming, SymbolTable};
use crate::text::{Ciphertext, Symbol, TooManySymbols};

pub(in crate::text) struct Transcript {
    text: String,
    asides: Vec<Range<usize>>,
    slots: Vec<usize>,
    symbols: Vec<Symbol>,
    table: SymbolTable,
}

impl Transcript {
    pub fn new(naming: Naming) -> Self {
        let table = SymbolTable::new(naming);
        Self { text: String::new(), asides: Vec::new(), slots: Vec::new(), symbols: Vec::new(), table }
    }

    /// Adds a symbol.
    pub fn put(&mut self, written: &str, capital: bool) {
        self.symbols.push(self.table.symbol(written));
        self.slots.push(self.text.len());
        self.text.push(if capital { 'X' } else { 'x' });
    }

    /// Whether the last two symbols were capitals, as a mark among them should be too.
    pub fn is_in_capitals(&self) -> bool {
        !self.slots.is_empty()
            && self.slots.iter().rev().take(2).all(|&slot| self.text[slot..].starts_with('X'))
    }

    /// Adds text that prints as it is.
    pub fn keep(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds a stretch without the spaces and marks that only make groups.
    pub fn keep_closed_up(&mut self, stretch: &str) {
        self.text.extend(stretch.chars().filter(|&mark| !mark.is_whitespace() && !"-/|".contains(mark)));
        if has_blank_line(stretch) {
            self.text.push_str("\n\n");
        }
    }

    /// Adds part of another text as it is, with the asides in it.
    pub fn copy(&mut self, shape: &Shape, range: Range<usize>) {
        let moved = |place: usize| place - range.start + self.text.len();
        self.asides.extend(shape.asides_in(&range).iter().map(|aside| moved(aside.start)..moved(aside.end)));
        self.text.push_str(&shape.text[range]);
    }

    /// Drops the space left by a separator with nothing after it.
    pub fn trim_end(&mut self) {
        let floor = self.asides.last().map_or(0, |aside| aside.end);
        self.text.truncate(self.text.trim_end_matches(' ').len().max(floor));
    }

    pub fn finish(self, asides: Asides) -> Result<Ciphertext<'static>, TooManySymbols> {
        let shape = Shape { text: self.text.into(), asides: self.asides, slots: Some(self.slots) };
        Ok(Ciphertext::new(shape, self.table.into_names()?, self.symbols, asides))
    }
}
