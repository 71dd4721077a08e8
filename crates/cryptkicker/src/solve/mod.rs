//! Breaks a cipher, without being told which it is.
//!
//! ```
//! use cryptkicker::Budget;
//! use cryptkicker::solve::{Options, solve};
//!
//! let solution = solve("Zit atn ol xfrtk zit ysgvtk hgz wn zit wqea rggk.", &Options::default(), &Budget::unlimited())?;
//! assert!(solution.plaintext.starts_with("The key is under the"));
//! # Ok::<(), cryptkicker::solve::SolveError>(())
//! ```

mod options;
mod solution;

pub use self::options::{Options, Spaces};
pub use self::solution::{Alternative, Progress, Solution, SolveError};
use crate::Budget;
use crate::crack;

/// The most bytes that one puzzle may have.
pub const LONGEST_PUZZLE: usize = 64 << 20;

/// Finds the likeliest plaintext of `text`. When the budget runs out, the best so far is returned.
pub fn solve(text: &str, options: &Options, budget: &Budget) -> Result<Solution, SolveError> {
    solve_with_progress(text, options, budget, &|_| {})
}

/// Like [`solve`], and calls `report` as each stage of the search begins.
pub fn solve_with_progress(
    text: &str,
    options: &Options,
    budget: &Budget,
    report: &(dyn Fn(&Progress) + Sync),
) -> Result<Solution, SolveError> {
    if text.len() > LONGEST_PUZZLE {
        return Err(SolveError::TooLong);
    }
    crack::solve(text, options, budget, report)
}
