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

pub use crate::answer::{File, Kind};
pub use crate::ciphers::given::Spaces;
pub use crate::ciphers::long::{Checkpoint, Extent, Part, PartError};
pub use crate::engine::{Alternative, Options, Progress, Solution, SolveError};
pub use crate::text::LONGEST_PUZZLE;
use crate::{Budget, engine};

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
    engine::solve(text, options, budget, report)
}
