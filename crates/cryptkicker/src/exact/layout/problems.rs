//! What can be wrong with a layout. Messages give the cause and the remedy; `line()` gives the place.

use thiserror::Error;

use super::MAX_WORDS;

/// Why the dictionary could not be told from the ciphertext.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutError {
    /// The input has fewer words than its count.
    #[error(
        "the count is {count}, but the input ends after {found} of those words; \
         correct the count, or add the missing words"
    )]
    EndsEarly {
        /// The line of the count.
        line: usize,
        /// The count.
        count: usize,
        /// How many words follow it.
        found: usize,
    },
    /// A line of several words stands where the count promises a dictionary word.
    #[error(
        "ciphertext seems to begin here, after {found} of the {count} words that the count promises; \
         change the count to {found}, or put each dictionary word on a line of its own"
    )]
    CiphertextAmongWords {
        /// The line of several words.
        line: usize,
        /// The count.
        count: usize,
        /// How many words come before that line.
        found: usize,
    },
    /// An uncounted dictionary of one word a line runs into a line of several.
    #[error(
        "ciphertext seems to begin here, among the dictionary's words; \
         put a blank line after the last word, or their count above the first"
    )]
    NoSeparator {
        /// The line of several words.
        line: usize,
    },
    /// The count is below zero.
    #[error("the count is negative; give the number of dictionary words, or 0 for none")]
    NegativeCount {
        /// The line of the count.
        line: usize,
    },
    /// The first line seems to be a count, but is not a plain number.
    #[error(
        "the count is not a plain number; write it in digits alone, \
         or if this is a dictionary word, put a blank line after the last one"
    )]
    CountNotInDigits {
        /// The line of the count.
        line: usize,
    },
    /// The count, or the list itself, is past [`MAX_WORDS`].
    #[error("a dictionary may have at most {MAX_WORDS} words; use a shorter one")]
    TooManyWords {
        /// The line that passes the limit.
        line: usize,
    },
}

impl LayoutError {
    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        match *self {
            Self::EndsEarly { line, .. }
            | Self::CiphertextAmongWords { line, .. }
            | Self::NoSeparator { line }
            | Self::NegativeCount { line }
            | Self::CountNotInDigits { line }
            | Self::TooManyWords { line } => line,
        }
    }
}

/// Something that could be read, but perhaps not as its writer meant.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A line above the count was ignored.
    #[error("skipped this line, which looks like a title above the count")]
    TitleSkipped {
        /// The line of the title.
        line: usize,
    },
    /// A one-line dictionary starts with a number.
    #[error(
        "took this line as the whole dictionary; if its number is the count, put that on a line of its own"
    )]
    CountNotAlone {
        /// The line of the dictionary.
        line: usize,
    },
    /// A counted dictionary goes on past a blank line.
    #[error(
        "the dictionary goes on past this blank line; if it should end here, change the count to {found}"
    )]
    BlankAmongWords {
        /// The first such blank line.
        line: usize,
        /// How many words come before it.
        found: usize,
    },
    /// The first line of ciphertext looks like one more dictionary word.
    #[error(
        "took this word as ciphertext, since the count of {count} ends the dictionary above it; \
         if it is a dictionary word, raise the count"
    )]
    WordAfterCount {
        /// The line of the word.
        line: usize,
        /// The count.
        count: usize,
    },
    /// A dictionary word has a digit, which parts it as a space would.
    #[error(
        "a digit is not a letter, so it splits its dictionary word, here and on any later line; \
         correct the word or remove it"
    )]
    DigitInWord {
        /// The first line with such a word.
        line: usize,
    },
    /// Nothing but blank lines follows the dictionary.
    #[error("there is no ciphertext; give a dictionary, a blank line, and then the lines to decode")]
    NoCiphertext,
}

impl Warning {
    /// The line in doubt, from 1, unless the warning is about the whole input.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::TitleSkipped { line }
            | Self::CountNotAlone { line }
            | Self::WordAfterCount { line, .. }
            | Self::DigitInWord { line }
            | Self::BlankAmongWords { line, .. } => Some(line),
            Self::NoCiphertext => None,
        }
    }
}
