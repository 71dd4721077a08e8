//! Crypt Kicker II (UVa 850): find the key from a line whose plaintext is known.
//!
//! A [`Phrase`] decodes one case, and a [`Splitter`] cuts the contest's input into cases.
//!
//! ```
//! use cryptkicker::pangram::Phrase;
//!
//! let case = "Ifmmp!\nuif rvjdl cspxo gpy kvnqt pwfs uif mbaz eph";
//! let decoding = Phrase::default().decode(case).unwrap();
//! assert_eq!(decoding.plaintext, "Hello!\nthe quick brown fox jumps over the lazy dog");
//! ```

mod phrase;
mod splitter;

pub use phrase::{Decoding, Phrase};
pub use splitter::{Case, Splitter};

/// The known line of the contest.
pub const PANGRAM: &str = "the quick brown fox jumps over the lazy dog";

/// The largest case that a [`Splitter`] holds. The known line may come last, so a case is held whole.
pub const MAX_CASE_BYTES: usize = 64 << 20;

/// Why a phrase or an input was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The phrase has nothing to give a key.
    #[error("the phrase has no letters")]
    NoLetters,
    /// The phrase could never be one line of a case.
    #[error("the phrase has more than one line")]
    SeveralLines,
    /// A case is larger than [`MAX_CASE_BYTES`].
    #[error("the case that starts on line {line} is larger than {} MiB", MAX_CASE_BYTES >> 20)]
    CaseTooLarge {
        /// The case's first line, counted from 1.
        line: usize,
    },
}
