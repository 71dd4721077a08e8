//! Breaks a cryptogram, with no dictionary given.
//!
//! ```
//! use cryptkicker::Budget;
//! use cryptkicker::solve::{Options, solve};
//!
//! let solution = solve("Zit atn ol xfrtk zit ysgvtk hgz wn zit wqea rggk.", &Options::default(), &Budget::unlimited())?;
//! assert!(solution.plaintext.starts_with("The key is under the"));
//! # Ok::<(), cryptkicker::solve::SolveError>(())
//! ```

mod attempt;
mod chance;
mod excerpt;
mod judge;
mod keyed;
mod options;
mod pool;
mod prior;
mod race;
mod reread;
mod rules;
mod search;
mod solution;
mod theory;
mod verdict;

use self::excerpt::Excerpt;
pub use self::options::{Options, Spaces};
use self::race::Race;
pub use self::solution::{Alternative, Progress, Solution, SolveError};
use crate::Budget;
use crate::ciphertext::{Ciphertext, MOST_SYMBOLS};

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
    let texts = Ciphertext::interpretations(text, options.symbols, options.symbol_width)
        .map_err(|many| SolveError::TooManySymbols { found: many.found, most: MOST_SYMBOLS })?;
    let texts: Vec<_> = texts
        .into_iter()
        .map(|text| {
            let excerpt = Excerpt::of(&text);
            (text, excerpt)
        })
        .collect();
    if texts.is_empty() {
        return Err(SolveError::NothingToDecipher);
    }
    let mut race = Race::run(&theory::families(&texts, options), options, budget, report);
    let complete = !budget.is_spent();
    if let Some(leader) = race.attempts.iter_mut().max_by(|a, b| a.odds().total_cmp(&b.odds())) {
        leader.fill(options.top, budget);
        keyed::weigh(leader, budget);
        reread::reread(leader);
    }
    match (verdict::solution(&race.attempts, options, complete), race.objection) {
        // A clue or crib that rules out the likeliest theory is more likely a slip than a sign of another.
        (Some(solution), Some(objection)) if !solution.convincing => Err(objection),
        (Some(solution), _) => Ok(solution),
        (None, objection) => Err(objection.unwrap_or(if options.languages.is_empty() {
            SolveError::NoLanguage
        } else {
            SolveError::NoKey
        })),
    }
}
