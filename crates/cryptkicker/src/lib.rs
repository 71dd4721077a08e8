//! Breaks substitution ciphers.

mod budget;
#[allow(dead_code)]
mod ciphertext;
#[allow(dead_code)]
mod clue;
pub mod exact;
mod key;
pub mod languages;
pub mod pangram;

pub use budget::Budget;
pub use ciphertext::Note;
pub use clue::{Clue, ClueError};
pub use cryptkicker_model::{Alphabet, Model, ModelError};
pub use key::{Converted, Key, KeyError};
