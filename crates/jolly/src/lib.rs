//! Jolly Jumpers (UVa 10038).
//!
//! A sequence of n integers is *jolly* if the absolute differences of its neighbours are exactly
//! 1 to n−1, in any order. [`is_jolly`] and [`explain`] look at one sequence, and [`Records`] judges
//! a stream of them.
//!
//! ```
//! use cryptkicker_jolly::{Layout, Records};
//!
//! let mut records = Records::new("4 1 4 2 3\n5 1 4 2 -1 6\n".as_bytes(), Layout::Counted);
//! assert_eq!(records.next().unwrap()?.verdict(), "Jolly");
//! assert_eq!(records.next().unwrap()?.verdict(), "Not jolly");
//! assert!(records.next().is_none());
//! # Ok::<(), cryptkicker_jolly::Error>(())
//! ```

mod differences;
mod error;
mod explanation;
mod lines;
mod records;
mod scanner;
mod source;

pub use differences::is_jolly;
pub use error::Error;
pub use explanation::{Explanation, explain};
pub use lines::OddLine;
pub use records::{Layout, Record, Records};

/// The most numbers that [`Records`] takes in one sequence.
pub const MAX_LENGTH: usize = 100_000_000;
