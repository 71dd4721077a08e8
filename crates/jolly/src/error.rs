//! What can be wrong with the input.

use crate::{MAX_LENGTH, OddLine};

/// Why a stream of records could not be read. The message gives the cause, and [`Error::line`] the place.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A word is not an integer.
    #[error("{word:?} is not a whole number")]
    NotANumber {
        /// The word's line.
        line: usize,
        /// The word, or its start if it is long.
        word: String,
    },
    /// An integer does not fit in 64 bits.
    #[error("{word} does not fit in 64 bits")]
    Overflow {
        /// The integer's line.
        line: usize,
        /// The integer, or its start if it is long.
        word: String,
    },
    /// A count is negative, or more than [`MAX_LENGTH`].
    #[error("a record's count must be from 0 to {MAX_LENGTH}, and this one is {count}")]
    BadCount {
        /// The count's line.
        line: usize,
        /// The count.
        count: i64,
    },
    /// The input ends inside a record.
    #[error("the record's count is {count}, but the input ends after {found} of its numbers")]
    CutShort {
        /// The count's line.
        line: usize,
        /// How many numbers the count promised.
        count: usize,
        /// How many followed it.
        found: usize,
    },
    /// A line with too few or too many numbers put the records out of step, until a count made no sense.
    #[error(transparent)]
    OutOfStep(OddLine),
    /// A bare sequence has more than [`MAX_LENGTH`] numbers.
    #[error("the sequence has more than {MAX_LENGTH} numbers")]
    TooLong {
        /// The sequence's line.
        line: usize,
    },
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// The line at fault, counted from 1, unless it was the reader that failed.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::NotANumber { line, .. }
            | Self::Overflow { line, .. }
            | Self::BadCount { line, .. }
            | Self::CutShort { line, .. }
            | Self::OutOfStep(OddLine { line, .. })
            | Self::TooLong { line } => Some(line),
            Self::Io(_) => None,
        }
    }
}
