//! Breaks substitution ciphers.

mod budget;

pub use budget::Budget;
