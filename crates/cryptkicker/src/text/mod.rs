//! A puzzle as it was pasted, taken apart into symbols for the search and a shape for the answer.

mod aside;
mod clean;
pub(crate) mod clue;
mod coordinates;
mod cut;
mod excerpt;
mod flag;
mod frame;
mod gap;
mod interpret;
mod note;
mod proper;
mod render;
mod repeats;
mod respace;
mod shape;
mod spaces;
mod symbols;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use aside::shortened;
pub use clean::Cleaner;
pub(crate) use coordinates::coordinates;
pub(crate) use excerpt::Excerpt;
pub(crate) use flag::{flags, letters_like, usual_prefix, usual_prefixes};
pub(crate) use frame::Frame;
pub(crate) use gap::{Gap, UNREAD};
pub(crate) use interpret::KnownSymbols;
pub use interpret::Symbols;
pub use note::Note;
pub(crate) use repeats::first_round;
pub(crate) use shape::{without_colours, without_last_newline};
pub(crate) use symbols::{Names, cased_name_of, find_symbols, name_of, push_in_case_of, push_letter_like};
pub(crate) use tokens::Tokens;

use crate::Clue;
use aside::{Asides, is_margin};
use proper::ProperNames;
use shape::Shape;
use spaces::Groups;

/// An index into [`Ciphertext::names`].
pub(crate) type Symbol = u16;

/// The most bytes that one puzzle may have.
pub const LONGEST_PUZZLE: usize = 64 << 20;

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
    /// What lies in each gap that has digits or unenciphered letters against a word, or a flag's brace.
    pub inlays: Vec<(usize, Box<str>)>,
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
    pub penalty: f64,
    shape: Shape<'t>,
}

impl<'t> Ciphertext<'t> {
    /// Measures the gaps between the symbols of `layout`.
    fn new(shape: Shape<'t>, names: Vec<String>, symbols: Vec<Symbol>, asides: Asides) -> Self {
        let text = &*shape.text;
        let mut gaps = Vec::with_capacity(symbols.len() + 1);
        let (mut proper, mut groups) = (ProperNames::default(), Groups::default());
        let (mut inlays, mut end) = (Vec::new(), 0);
        shape.spans().for_each(|span| {
            let (mut between, written) = (&text[end..span.start], &text[span.clone()]);
            let gap = match between {
                "" if !gaps.is_empty() => Gap::None,
                " " if !gaps.is_empty() => Gap::Word,
                _ => {
                    let (asides, is_first) = (shape.asides_in(&(end..span.start)), gaps.is_empty());
                    let near = &text[asides.last().map_or(end, |aside| aside.end)..span.start];
                    let has_margin = matches!(asides, [aside] if is_margin(&text[aside.clone()]));
                    if has_margin {
                        between = &text[end..asides[0].start];
                    }
                    let gap = match asides.is_empty() || has_margin {
                        _ if is_first => Gap::at_start(near),
                        true => Gap::between_symbols(between),
                        false => Gap::Sentence,
                    };
                    inlay(&mut inlays, gaps.len(), gap, if is_first { near } else { between });
                    gap
                }
            };
            proper.see(gaps.len(), gap, between, written);
            groups.see(gaps.len(), between);
            gaps.push(gap);
            end = span.end;
        });
        let stop = shape.asides_in(&(end..text.len())).first().map_or(text.len(), |aside| aside.start);
        let last = Gap::at_end(&text[end..stop]);
        inlay(&mut inlays, gaps.len(), last, &text[end..stop]);
        gaps.push(last);

        let has_word_breaks = groups.settle(&mut gaps);
        let proper = proper.into_starts();
        let Asides { clues, key_row, notes, .. } = asides;
        let (space, penalty) = (None, 0.0);
        Self {
            names,
            symbols,
            gaps,
            proper,
            inlays,
            has_word_breaks,
            clues,
            key_row,
            notes,
            space,
            penalty,
            shape,
        }
    }

    /// Whether nothing lies between its symbols or around them.
    pub fn is_only_symbols(&self) -> bool {
        self.shape.text.chars().all(char::is_alphabetic)
    }

    fn into_owned(self) -> Ciphertext<'static> {
        let Self {
            names,
            symbols,
            gaps,
            proper,
            inlays,
            has_word_breaks,
            clues,
            key_row,
            notes,
            space,
            penalty,
            shape,
        } = self;
        let shape = Shape { text: shape.text.into_owned().into(), asides: shape.asides, slots: shape.slots };
        Ciphertext {
            names,
            symbols,
            gaps,
            proper,
            inlays,
            has_word_breaks,
            clues,
            key_row,
            notes,
            space,
            penalty,
            shape,
        }
    }
}

fn inlay(inlays: &mut Vec<(usize, Box<str>)>, position: usize, gap: Gap, between: &str) {
    /// A text with more is no prose, and a longer one is no part of a word.
    const MOST: usize = 1000;
    const LONGEST: usize = 100;
    if (gap == Gap::Digit || between.starts_with('{')) && inlays.len() < MOST && between.len() <= LONGEST {
        inlays.push((position, between.into()));
    }
}
