//! A puzzle as it was pasted, taken apart into symbols for the search and a shape for the answer.

mod aside;
mod clean;
mod cut;
mod excerpt;
mod frame;
mod gap;
mod interpret;
mod note;
mod proper;
mod render;
mod respace;
mod shape;
mod spaces;
mod symbols;
#[cfg(test)]
mod tests;
mod tokens;

pub use clean::Cleaner;
pub(crate) use excerpt::Excerpt;
pub(crate) use frame::Frame;
pub(crate) use gap::Gap;
pub use interpret::Symbols;
pub use note::Note;
pub(crate) use shape::{without_colours, without_last_newline};
pub(crate) use symbols::{Names, cased_name_of, find_symbols, name_of, push_in_case_of, push_letter_like};
pub(crate) use tokens::Tokens;

use crate::Clue;
use aside::Asides;
use proper::ProperNames;
use shape::Shape;
use spaces::Groups;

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
    /// By symbol, in order of first appearance. Letters are in upper case, unless case matters.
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
    /// The symbol that stands for the space. It is not among `names`.
    pub space: Option<String>,
    /// The nats that this reading's odds must make up, against the likeliest.
    pub doubt: f64,
    shape: Shape<'t>,
}

impl<'t> Ciphertext<'t> {
    /// Measures the gaps between the symbols of `layout`.
    fn new(shape: Shape<'t>, names: Vec<String>, symbols: Vec<Symbol>, asides: Asides) -> Self {
        let text = &*shape.text;
        let mut gaps = Vec::with_capacity(symbols.len() + 1);
        let (mut proper, mut groups) = (ProperNames::default(), Groups::default());
        let mut end = 0;
        shape.spans().for_each(|span| {
            let (between, written) = (&text[end..span.start], &text[span.clone()]);
            let gap = match between {
                _ if gaps.is_empty() => Gap::at_start(between),
                "" => Gap::None,
                " " => Gap::Word,
                _ if shape.asides_in(&(end..span.start)).is_empty() => Gap::between_symbols(between),
                _ => Gap::Sentence,
            };
            proper.see(gaps.len(), gap, between, written);
            groups.see(gaps.len(), between);
            gaps.push(gap);
            end = span.end;
        });
        let stop = shape.asides_in(&(end..text.len())).first().map_or(text.len(), |aside| aside.start);
        gaps.push(Gap::at_end(&text[end..stop]));

        let has_word_breaks = groups.settle(&mut gaps);
        let proper = proper.into_starts();
        let Asides { clues, key_row, notes, .. } = asides;
        let (space, doubt) = (None, 0.0);
        Self { names, symbols, gaps, proper, has_word_breaks, clues, key_row, notes, space, doubt, shape }
    }

    fn into_owned(self) -> Ciphertext<'static> {
        let Self {
            names,
            symbols,
            gaps,
            proper,
            has_word_breaks,
            clues,
            key_row,
            notes,
            space,
            doubt,
            shape,
        } = self;
        let shape = Shape { text: shape.text.into_owned().into(), asides: shape.asides, slots: shape.slots };
        Ciphertext {
            names,
            symbols,
            gaps,
            proper,
            has_word_breaks,
            clues,
            key_row,
            notes,
            space,
            doubt,
            shape,
        }
    }
}
