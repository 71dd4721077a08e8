//! Breaks substitution ciphers.

mod budget;
pub mod exact;
pub mod languages;
pub mod pangram;

pub use budget::Budget;
