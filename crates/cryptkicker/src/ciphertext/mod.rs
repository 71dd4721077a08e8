//! A puzzle as it was pasted, taken apart into symbols for the search and a layout for the answer.

mod aside;
mod gap;
mod note;
mod proper;
mod render;
mod respace;
mod spaces;
mod symbols;

use std::ops::Range;

pub(crate) use gap::Gap;
pub use note::Note;
pub(crate) use symbols::{find_symbols, name_of, push_in_case_of};

use crate::Clue;
use aside::Asides;
use proper::ProperNames;
use spaces::Groups;
use symbols::SymbolTable;

/// An index into [`Ciphertext::names`].
pub(crate) type Symbol = u16;

/// The most different symbols that a text may have.
pub(crate) const MOST_SYMBOLS: usize = 4096;

/// The text has more than [`MOST_SYMBOLS`] different symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooManySymbols {
    pub found: usize,
}

pub(crate) struct Ciphertext<'t> {
    /// By symbol, in order of first appearance. Letters are in upper case.
    pub names: Vec<String>,
    /// The enciphered text, without headers and clues.
    pub symbols: Vec<Symbol>,
    /// `gaps[i]` lies before `symbols[i]`. One more follows the last: [`Gap::Word`] if the text just stops.
    pub gaps: Vec<Gap>,
    /// The starts of the words that are marked as names, in order.
    pub proper: Vec<usize>,
    /// `false` when the spaces are plainly not word breaks.
    pub has_word_breaks: bool,
    /// The clues printed in the text.
    pub clues: Vec<Clue>,
    /// A key alphabet alone on the first line.
    pub key_row: Option<Vec<char>>,
    pub notes: Vec<Note>,
    layout: Layout<'t>,
}

/// Where the symbols lie. They are found again for each rendering, which costs no memory.
struct Layout<'t> {
    text: &'t str,
    /// The parts that are not enciphered, in order.
    asides: Vec<Range<usize>>,
}

impl Layout<'_> {
    /// The byte range of each symbol, in order.
    fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.asides.iter().map(|aside| aside.end));
        let ends = self.asides.iter().map(|aside| aside.start).chain([self.text.len()]);
        starts.zip(ends).flat_map(|(start, end)| {
            find_symbols(&self.text[start..end]).map(move |span| start + span.start..start + span.end)
        })
    }

    /// The asides inside a stretch between two symbols.
    fn asides_in(&self, between: &Range<usize>) -> &[Range<usize>] {
        let rest = &self.asides[self.asides.partition_point(|aside| aside.start < between.start)..];
        &rest[..rest.partition_point(|aside| aside.end <= between.end)]
    }
}

impl<'t> Ciphertext<'t> {
    /// Reads any text. The result may have no symbols.
    pub fn read(text: &'t str) -> Result<Self, TooManySymbols> {
        let text = without_last_newline(text);
        let Asides { ranges, clues, key_row, notes } = Asides::find(text);
        let layout = Layout { text, asides: ranges };

        let mut table = SymbolTable::default();
        let (mut symbols, mut gaps) = (Vec::new(), Vec::new());
        let (mut proper, mut groups) = (ProperNames::default(), Groups::default());
        let mut end = 0;
        for span in layout.spans() {
            let (between, written) = (&text[end..span.start], &text[span.clone()]);
            let gap = match between {
                _ if symbols.is_empty() => Gap::at_start(between),
                "" => Gap::None,
                " " => Gap::Word,
                _ if layout.asides_in(&(end..span.start)).is_empty() => Gap::between_symbols(between),
                _ => Gap::Sentence,
            };
            proper.see(symbols.len(), gap, between, written);
            groups.see(symbols.len(), between);
            symbols.push(table.symbol(written));
            gaps.push(gap);
            end = span.end;
        }
        let stop = layout.asides_in(&(end..text.len())).first().map_or(text.len(), |aside| aside.start);
        gaps.push(Gap::at_end(&text[end..stop]));

        let names = table.into_names()?;
        let has_word_breaks = groups.settle(&mut gaps);
        let proper = proper.into_starts();
        Ok(Self { names, symbols, gaps, proper, has_word_breaks, clues, key_row, notes, layout })
    }
}

/// The newline that ends a file is no part of the puzzle.
pub(crate) fn without_last_newline(text: &str) -> &str {
    let text = text.strip_suffix('\n').unwrap_or(text);
    text.strip_suffix('\r').unwrap_or(text)
}
