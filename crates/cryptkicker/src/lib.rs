//! Breaks substitution ciphers.

pub mod analysis;
mod budget;
mod ciphertext;
mod clue;
pub mod exact;
mod key;
mod keyword;
pub mod languages;
pub mod pangram;
pub mod solve;
pub mod words;

pub use budget::Budget;
pub use ciphertext::{Note, Symbols};
pub use clue::{Clue, ClueError};
pub use cryptkicker_model::{Alphabet, Model, ModelError};
pub use key::{Converted, Key, KeyError};
pub use keyword::{Keyword, KeywordError, Scheme};
