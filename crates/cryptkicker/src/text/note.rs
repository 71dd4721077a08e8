//! What the user is told about how their text was read.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Clue;

/// Something that was assumed about the input. It prints, and serialises, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// This text was set aside as a header.
    Header(String),
    /// This text was set aside as a clue.
    Clue(String),
    /// The spaces were not taken as word breaks.
    FalseSpaces,
    /// These letters, and others like them, were taken to be plaintext.
    Unenciphered(Vec<String>),
    /// A capital and its lower-case letter were taken as different symbols.
    CaseMatters,
    /// Every character but the spaces was taken as a symbol.
    Characters,
    /// Every character but the spaces and the punctuation was taken as a symbol.
    CharactersButPunctuation,
    /// Each number was taken as a symbol.
    Numbers,
    /// Each group between spaces was taken as a symbol.
    Tokens,
    /// The text was cut into codes of this many characters.
    Codes(usize),
    /// This symbol was taken to stand for the space.
    Space(String),
    /// The symbol of this clue is not in the text.
    AbsentClue(Clue),
    /// The text is already plain, in the language of this name.
    Plain(String),
    /// These letters at the end only filled a block, and were dropped.
    Padding(String),
    /// Nothing reads.
    #[non_exhaustive]
    Unread {
        /// The names of the ciphers that were tried.
        tried: Vec<String>,
        /// What the text looks like, and why.
        looks: Option<String>,
    },
    /// A note that was read back from its sentence.
    Saved(String),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(text) => write!(f, "\"{text}\" was taken as a header and left as it is"),
            Self::Clue(text) => write!(f, "\"{text}\" was taken as a clue and left as it is"),
            Self::FalseSpaces => {
                f.write_str("the spaces are not word breaks, so the answer was split into words")
            }
            Self::Unenciphered(letters) => {
                write!(
                    f,
                    "some letters ({}) were taken as not enciphered and left as they are",
                    letters.join(" ")
                )
            }
            Self::CaseMatters => {
                f.write_str("capitals and lower-case letters were taken as different symbols")
            }
            Self::Characters => f.write_str("every character was taken as a symbol, digits and marks too"),
            Self::CharactersButPunctuation => {
                f.write_str("every character but the punctuation was taken as a symbol")
            }
            Self::Numbers => f.write_str("each number was taken as a symbol"),
            Self::Tokens => f.write_str("each group between spaces was taken as a symbol"),
            Self::Codes(width) => write!(f, "the text was cut into codes of width {width}"),
            Self::Space(symbol) => write!(f, "\"{symbol}\" was taken to stand for the space"),
            Self::AbsentClue(clue) => write!(f, "the symbol of the clue {clue} is not in the text"),
            Self::Plain(language) => write!(f, "the text is already plain {language}"),
            Self::Padding(letters) => write!(f, "{letters} at the end was taken as padding and dropped"),
            Self::Unread { tried, looks } => {
                write!(f, "tried {}", tried.join(", "))?;
                looks.iter().try_for_each(|looks| write!(f, "; the text looks most like {looks}"))
            }
            Self::Saved(sentence) => f.write_str(sentence),
        }
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Note {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::Saved)
    }
}
