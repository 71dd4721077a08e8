//! What the user is told about how their text was read.

use std::fmt;

use serde::{Serialize, Serializer};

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
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(text) => write!(f, "\"{text}\" was taken as a header and left as it is"),
            Self::Clue(text) => write!(f, "\"{text}\" was taken as a clue and left as it is"),
            Self::FalseSpaces => {
                f.write_str("the spaces are not word breaks, so the answer was split into words")
            }
        }
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
