//! Breaks substitution ciphers.

pub mod analysis;
mod budget;
mod ciphertext;
mod clue;
pub mod exact;
pub mod hint;
mod key;
mod keyword;
pub mod languages;
pub mod layout;
pub mod make;
pub mod pangram;
pub mod solve;
pub mod train;
pub mod words;

pub use budget::Budget;
pub use ciphertext::{Note, Symbols};
pub use clue::{Clue, ClueError};
pub use cryptkicker_model::{Alphabet, AlphabetError, FORMAT_VERSION, Info, Model, ModelError, Sizes};
pub use key::{Converted, Key, KeyError};
pub use keyword::{Keyword, KeywordError, Scheme};
