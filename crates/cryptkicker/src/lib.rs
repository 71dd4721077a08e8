//! Breaks substitution ciphers.

mod budget;
pub mod exact;

pub use budget::Budget;
