//! The ways to cut a text into symbols. All but plain letters write a [`Transcript`].

mod separators;
mod spans;
mod transcript;

use std::ops::Range;

pub(super) use separators::Separators;
pub(super) use spans::{Units, is_punctuation, is_visible, runs};
pub(super) use transcript::Transcript;

use super::aside::{Asides, Caution};
use super::shape::Shape;
use super::symbols::{Naming, SymbolTable, is_letter};
use super::{Ciphertext, Note, TooManySymbols, find_symbols, name_of};

/// What becomes of the case of a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    /// It passes to the plain letter.
    Kept,
    /// It means nothing, and the plaintext is in lower case.
    Dropped,
    /// It tells symbols apart.
    Matters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    Letters,
    CasedLetters,
    /// The ASCII letters alone, or the others alone. The rest were not enciphered.
    MainLetters {
        ascii: bool,
    },
    /// The blank is one more letter of the cipher.
    LettersAndBlank,
    /// Letters, and the ASCII marks whose bits are set. The other marks are punctuation.
    LettersAndMarks(u128),
    Characters {
        case: Case,
        keep_punctuation: bool,
    },
    Numbers,
    /// Runs of anything between spaces, as in Morse code.
    Tokens,
    /// `aligned` says that no code is broken by a space.
    Codes {
        units: Units,
        width: usize,
        aligned: bool,
    },
}

impl Cut {
    pub fn apply<'t>(self, text: &'t str) -> Result<Ciphertext<'t>, TooManySymbols> {
        let mut asides = Asides::find(text, self.caution());
        let shape = Shape { text: text.into(), asides: std::mem::take(&mut asides.ranges), slots: None };
        if self == Self::Letters {
            return Self::letters(shape, asides);
        }
        asides.notes.extend(self.notes(&shape));
        self.transcribe(&shape).finish(asides)
    }

    pub fn letters(shape: Shape<'_>, asides: Asides) -> Result<Ciphertext<'_>, TooManySymbols> {
        let mut table = SymbolTable::new(Naming::Folded);
        let symbols = shape.spans().map(|span| table.symbol(&shape.text[span])).collect();
        Ok(Ciphertext::new(shape, table.into_names()?, symbols, asides))
    }

    fn transcribe(self, shape: &Shape) -> Transcript {
        let bodies = || shape.bodies().map(|body| &shape.text[body]);
        let has_separators = matches!(self, Self::Numbers | Self::Tokens | Self::Codes { .. });
        let separators =
            has_separators.then(|| Separators::learn(bodies().map(|body| (body, self.spans(body)))));
        let keep = |stretch: &str, transcript: &mut Transcript| match (&separators, self) {
            (_, Self::Codes { aligned: false, .. }) => transcript.keep_closed_up(stretch),
            (Some(separators), _) => transcript.keep(&separators.rewrite(stretch)),
            (None, _) => transcript.keep(stretch),
        };
        let mut transcript = Transcript::new(self.naming());
        let mut copied = 0;
        for range in shape.bodies().filter(|range| !range.is_empty()) {
            transcript.copy(shape, copied..range.start);
            copied = range.end;
            let (body, mut end) = (&shape.text[range], 0);
            for span in self.spans(body) {
                if end < span.start {
                    keep(&body[end..span.start], &mut transcript);
                }
                end = span.end;
                self.put(&body[span], &mut transcript);
            }
            keep(&body[end..], &mut transcript);
            transcript.trim_end();
        }
        transcript.copy(shape, copied..shape.text.len());
        transcript
    }

    /// The byte range of each symbol.
    pub fn spans<'b>(self, body: &'b str) -> Box<dyn Iterator<Item = Range<usize>> + 'b> {
        match self {
            Self::Letters | Self::CasedLetters => Box::new(find_symbols(body)),
            Self::MainLetters { ascii } => {
                Box::new(find_symbols(body).filter(move |span| body[span.clone()].is_ascii() == ascii))
            }
            Self::LettersAndBlank => {
                Box::new(spans::graphemes(body, |written| written == " " || written.starts_with(is_letter)))
            }
            Self::LettersAndMarks(marks) => {
                Box::new(spans::graphemes(body, move |written| match written.as_bytes() {
                    &[mark] if !mark.is_ascii_alphabetic() => marks >> mark & 1 == 1,
                    _ => written.starts_with(is_letter),
                }))
            }
            Self::Characters { keep_punctuation, .. } => Box::new(spans::graphemes(body, move |written| {
                is_visible(written) && !(keep_punctuation && is_punctuation(written))
            })),
            Self::Numbers => Box::new(spans::runs(body, |character| character.is_ascii_digit())),
            Self::Tokens => Box::new(spans::runs(body, |character| Units::Any.include(character))),
            Self::Codes { units, width, aligned } => Box::new(spans::codes(body, units, width, aligned)),
        }
    }

    fn put(self, written: &str, transcript: &mut Transcript) {
        match self {
            Self::Codes { units, aligned: false, .. } => {
                transcript.put(&written.replace(|character| !units.include(character), ""), false);
            }
            Self::MainLetters { .. } | Self::LettersAndBlank | Self::Characters { case: Case::Kept, .. } => {
                transcript.put(written, written.starts_with(char::is_uppercase));
            }
            Self::LettersAndMarks(_) => {
                let capital = match written.starts_with(is_letter) {
                    true => written.starts_with(char::is_uppercase),
                    false => transcript.is_in_capitals(),
                };
                transcript.put(written, capital);
            }
            _ => transcript.put(written, false),
        }
    }

    fn naming(self) -> Naming {
        match self {
            Self::CasedLetters | Self::Characters { case: Case::Matters, .. } => Naming::Cased,
            Self::Numbers => Naming::Number,
            _ => Naming::Folded,
        }
    }

    fn caution(self) -> Caution {
        match self {
            Self::Letters | Self::MainLetters { .. } | Self::LettersAndBlank => Caution::Letters,
            Self::Numbers | Self::Codes { units: Units::Digits, .. } => Caution::Numbers,
            _ => Caution::Marks,
        }
    }

    fn notes(self, shape: &Shape) -> impl Iterator<Item = Note> {
        let kind = match self {
            Self::Letters | Self::CasedLetters | Self::LettersAndBlank => None,
            Self::MainLetters { ascii } => Some(Note::Unenciphered(other_letters(shape, ascii))),
            Self::Characters { keep_punctuation: false, .. } => Some(Note::Characters),
            Self::Characters { keep_punctuation: true, .. } => Some(Note::CharactersButPunctuation),
            Self::LettersAndMarks(marks) => {
                Some(Note::Marks((0..128u8).filter(|mark| marks >> mark & 1 == 1).map(char::from).collect()))
            }
            Self::Numbers => Some(Note::Numbers),
            Self::Tokens => Some(Note::Tokens),
            Self::Codes { width, .. } => Some(Note::Codes(width)),
        };
        kind.into_iter().chain((self.naming() == Naming::Cased).then_some(Note::CaseMatters))
    }
}

/// The first few letters that [`Cut::MainLetters`] leaves out.
fn other_letters(shape: &Shape, ascii: bool) -> Vec<String> {
    const MOST_NAMED: usize = 8;
    let mut others = Vec::new();
    let letters = shape.spans().map(|span| &shape.text[span]);
    for name in letters.filter(|written| written.is_ascii() != ascii).map(name_of) {
        if others.len() < MOST_NAMED && !others.contains(&name) {
            others.push(name);
        }
    }
    others
}
