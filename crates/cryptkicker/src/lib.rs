//! Breaks classical ciphers, offline, with honest confidence.
//!
//! ```
//! use cryptkicker::solve::{Options, solve};
//! use cryptkicker::{Budget, Key, languages};
//!
//! let alphabet = languages::english().alphabet();
//! let cipher = Key::random(alphabet, 1).encrypt("Meet me by the old bridge at seven this evening.", alphabet);
//! let solution = solve(&cipher.text, &Options::default(), &Budget::unlimited())?;
//! assert_eq!(solution.plaintext, "Meet me by the old bridge at seven this evening.");
//! assert!(solution.convincing);
//! # Ok::<(), cryptkicker::solve::SolveError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Name a cipher and break it | [`solve`] |
//! | List the ciphers, or apply some with known keys | [`ciphers`] |
//! | Give those bytes that are no text | [`bytes`] |
//! | Tell how much a text reads like a language | [`score`] |
//! | Decode lines into the words of a given dictionary | [`exact`] |
//! | Find a key from a known line | [`pangram`] |
//! | Study a text by hand | [`analysis`], [`words`] |
//! | Help a person along, or set puzzles | [`hint`], [`make`] |
//! | Apply the key of a substitution | [`Key`], [`Keyword`] |
//! | Choose or add a language | [`languages`], [`train`] |

pub mod analysis;
mod answer;
mod budget;
pub mod bytes;
pub mod ciphers;
mod count;
mod engine;
pub mod exact;
pub mod hint;
mod key;
mod keyword;
pub mod languages;
pub mod layout;
pub mod make;
mod ngrams;
mod optimize;
pub mod pangram;
mod parallel;
mod rank;
pub mod score;
pub mod solve;
mod text;
pub mod train;
pub mod words;

pub use budget::Budget;
pub use cryptkicker_model::{Alphabet, AlphabetError, FORMAT_VERSION, Info, Model, ModelError, Sizes};
pub use key::{Converted, Key, KeyError};
pub use keyword::{Keyword, KeywordError, Scheme};
#[doc(hidden)]
pub use text::Cleaner;
pub use text::clue::{Clue, ClueError};
pub use text::{Note, Symbols};
