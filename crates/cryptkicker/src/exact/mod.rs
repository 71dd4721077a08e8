//! Crypt Kicker (UVa 843): decode a line into words of a given dictionary.
//!
//! Each line has its own one-to-one letter key. The answers are exact: a line is called impossible
//! only when that is proven.
//!
//! ```
//! use cryptkicker::Budget;
//! use cryptkicker::exact::{Dictionary, Outcome, Solver};
//!
//! let dictionary = Dictionary::new(["and", "dick", "jane", "puff", "spot", "yertle"])?;
//! let mut solver = Solver::new(&dictionary);
//! let budget = Budget::unlimited();
//! assert_eq!(solver.decode("Qymm xsb pnetfn!", &budget), Outcome::Decoded("Puff and yertle!".into()));
//! assert_eq!(solver.decode("xxxx yyy", &budget), Outcome::Impossible);
//! # Ok::<(), cryptkicker::exact::DictionaryError>(())
//! ```

mod check;
mod dictionary;
mod explain;
mod group;
pub mod layout;
mod line;
mod search;
mod solver;
#[cfg(test)]
mod tests;
pub mod textbook;
mod verify;
mod words;

pub use check::{Fault, check};
pub use dictionary::{Dictionary, DictionaryError};
pub use explain::Reason;
pub use solver::{Count, Decodings, Outcome, Solver};
pub use verify::{Verdict, verify};
pub use words::masked;
