//! Why a line has no decoding.

use std::fmt;

/// Why a line has no decoding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// No dictionary word has the pattern of this one.
    NoPattern {
        /// The cipher word.
        word: String,
    },
    /// The line has more different letters than the whole dictionary.
    TooManyLetters {
        /// The letters in the line.
        needed: usize,
        /// The letters in the dictionary.
        available: usize,
    },
    /// Each of these words fits something, but no one key fits them all. Unless the budget ran out,
    /// leaving out any one of them ends the conflict.
    Conflict {
        /// The cipher words, in the line's order.
        words: Vec<String>,
    },
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPattern { word } => write!(f, "no dictionary word has the pattern of \"{word}\""),
            Self::TooManyLetters { needed, available } => {
                write!(f, "the line has {needed} different letters, and the dictionary only {available}")
            }
            Self::Conflict { words } => {
                write!(f, "no one key decodes")?;
                for (at, word) in words.iter().enumerate() {
                    let joint = match at {
                        0 => " ",
                        _ if at + 1 == words.len() => " and ",
                        _ => ", ",
                    };
                    write!(f, "{joint}\"{word}\"")?;
                }
                write!(f, " together")
            }
        }
    }
}

/// Drops ever smaller runs of `words` for as long as the rest stays `impossible`.
pub(super) fn conflict(mut words: Vec<&str>, mut impossible: impl FnMut(&[&str]) -> bool) -> Option<Reason> {
    if !impossible(&words) {
        return None;
    }
    let mut run = words.len();
    while run > 1 {
        run = run.div_ceil(2);
        let mut start = 0;
        while start < words.len() {
            let rest = [&words[..start], &words[words.len().min(start + run)..]].concat();
            if impossible(&rest) {
                words = rest;
            } else {
                start += run;
            }
        }
    }
    Some(Reason::Conflict { words: words.into_iter().map(String::from).collect() })
}
