//! Decides which ways of cutting a text into symbols are worth a search.

mod census;
mod characters;
mod codes;
mod known;
mod space;

use std::borrow::Cow;

use super::aside::{Asides, Caution};
use super::cut::Cut;
use super::repeats::said_once;
use super::shape::{Shape, without_colours};
use super::{Ciphertext, TooManySymbols, without_last_newline};
use crate::rank::Rank;
use census::Census;
pub(crate) use known::KnownSymbols;

/// What the symbols of a cipher are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbols {
    /// Work it out from the text.
    #[default]
    Auto,
    /// Letters of any script. Digits and marks are not enciphered.
    Letters,
    /// Characters of any kind: letters, digits, marks and emoji.
    Characters,
    /// Numbers, with separators or run together.
    Numbers,
}

/// A cut, and the nats that its odds must make up.
type Proposal = (Cut, f64);

/// The penalty of a reading that might well be the right one.
const RIVAL: f64 = 3.0;
/// The penalty of one that is taken only where it reads far better.
const REMOTE: f64 = 20.0;
/// This many bytes show what kind of text it is.
const SAMPLE: usize = 20_000;
/// Past this many bytes, a remote reading is not worth its search.
const LONG_TEXT: usize = 100_000;

impl<'t> Ciphertext<'t> {
    /// The likeliest interpretation of any text. It may have no symbols.
    pub fn read(text: &'t str) -> Result<Self, TooManySymbols> {
        match Self::interpretations(text, Symbols::Auto, None)?.into_iter().next() {
            Some(likeliest) => Ok(likeliest),
            None => cut(Cut::Letters, &without_colours(without_last_newline(text))),
        }
    }

    /// A text that has been deciphered already, with its letters as the symbols and nothing set aside.
    pub fn of_letters(text: &'t str) -> Result<Self, TooManySymbols> {
        Cut::letters(Shape { text: text.into(), asides: Vec::new(), slots: None }, Asides::default())
    }

    /// The ways to cut `text` into symbols that are worth a search, likeliest first. Each has some symbols.
    ///
    /// `width` says that each symbol is a code of that many characters.
    pub fn interpretations(
        text: &'t str,
        symbols: Symbols,
        width: Option<usize>,
    ) -> Result<Vec<Self>, TooManySymbols> {
        let text = without_colours(without_last_newline(text));
        let most_penalty = if text.len() > LONG_TEXT { RIVAL } else { f64::INFINITY };
        let (mut found, mut failure) = (Vec::new(), None);
        for (proposed, penalty) in propose(&text, symbols, width.filter(|&width| width > 0)) {
            if penalty > most_penalty {
                continue;
            }
            match cut(proposed, &text) {
                Ok(reading) if reading.symbols.is_empty() => {}
                Ok(reading) => {
                    let reading = Self { penalty, ..reading };
                    if proposed == Cut::Letters && space::has_odd_words(&reading) {
                        let with_blank = cut(Cut::LettersAndBlank, &text).ok();
                        found.extend(with_blank.and_then(|with_blank| space::swapped(&with_blank, penalty)));
                    }
                    found.extend(space::variants(&reading));
                    found.push(reading);
                }
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        found.lowest_first(|it| it.penalty);
        let Some(least) = found.first().map(|likeliest| likeliest.penalty) else {
            return failure.map_or(Ok(found), Err);
        };
        found.iter_mut().for_each(|reading| reading.penalty -= least);
        found.retain(|reading| reading.penalty <= most_penalty);
        Ok(found)
    }
}

fn cut<'t>(cut: Cut, text: &Cow<'t, str>) -> Result<Ciphertext<'t>, TooManySymbols> {
    match text {
        Cow::Borrowed(text) => cut.apply(text),
        Cow::Owned(text) => cut.apply(text).map(Ciphertext::into_owned),
    }
}

/// The cuts to try. The likeliest has no penalty.
fn propose(text: &str, symbols: Symbols, width: Option<usize>) -> Vec<Proposal> {
    let sample = sample(text);
    let census = Census::of(&sample);
    let mut proposals = match (symbols, width) {
        (_, Some(width)) => vec![(codes::of_width(&sample, &census, symbols, width), 0.0)],
        (Symbols::Letters, None) => characters::letters(&census),
        (Symbols::Characters, None) => characters::all(&census),
        (Symbols::Numbers, None) => codes::numbers(&sample),
        (Symbols::Auto, None) => {
            let codes = codes::likely(&sample, &census);
            if codes.is_empty() { characters::likely(&census) } else { codes }
        }
    };
    let least = proposals.iter().map(|&(_, penalty)| penalty).fold(f64::INFINITY, f64::min);
    proposals.iter_mut().for_each(|(_, penalty)| *penalty -= least);
    proposals
}

/// The start of the text, without its asides and its repeats.
fn sample(text: &str) -> String {
    let end = (0..=SAMPLE.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    let text = &text[..end];
    let shape = Shape { text: text.into(), asides: Asides::find(text, Caution::Marks).ranges, slots: None };
    said_once(&shape.bodies().map(|body| &text[body]).collect::<Vec<_>>().join("\n"))
}

fn with_penalty(proposals: Vec<Proposal>, more: f64) -> impl Iterator<Item = Proposal> {
    proposals.into_iter().map(move |(cut, penalty)| (cut, penalty + more))
}
