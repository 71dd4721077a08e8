//! Breaks a cryptogram, with no dictionary given.
//!
//! ```
//! use cryptkicker::Budget;
//! use cryptkicker::solve::{Options, solve};
//!
//! let solution = solve("Zit atn ol xfrtk zit yksgvtk hgz wn zit wqea rggk.", &Options::default(), &Budget::unlimited())?;
//! assert!(solution.plaintext.starts_with("The key is under the"));
//! # Ok::<(), cryptkicker::solve::SolveError>(())
//! ```

mod attempt;
mod chance;
mod excerpt;
mod judge;
mod options;
mod prior;
mod rules;
mod search;
mod solution;
mod verdict;

use self::attempt::Attempt;
use self::excerpt::Excerpt;
pub use self::options::{Options, Spaces};
use self::search::Effort;
pub use self::solution::{Alternative, Progress, Solution, SolveError};
use crate::Budget;
use crate::ciphertext::Ciphertext;

/// The most bytes that one puzzle may have.
pub const LONGEST_PUZZLE: usize = 64 << 20;

#[inline]
fn knob(number: usize, default: i32) -> i32 {
    static KNOBS: std::sync::LazyLock<[Option<i32>; 128]> = std::sync::LazyLock::new(|| {
        let mut knobs = [None; 128];
        for pair in std::env::var("K").unwrap_or_default().split_whitespace() {
            let (number, value) = pair.split_once('=').unwrap();
            knobs[number.parse::<usize>().unwrap()] = value.parse().ok();
        }
        knobs
    });
    KNOBS[number].unwrap_or(default)
}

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
    let text = Ciphertext::read(text).map_err(|many| SolveError::TooManySymbols {
        found: many.found,
        most: crate::ciphertext::MOST_SYMBOLS,
    })?;
    if text.symbols.is_empty() {
        return Err(SolveError::NothingToDecipher);
    }
    let excerpt = Excerpt::of(&text);
    let model = options.languages.first().ok_or(SolveError::NoLanguage)?;
    let spacings: &[bool] = match options.spaces {
        Spaces::Auto if text.has_word_breaks => &[true, false],
        Spaces::Trust => &[true],
        _ => &[false],
    };
    let mut attempts = Vec::new();
    for &spaced in spacings {
        let mut attempt = Attempt::new(&text, &excerpt, model, spaced, options)?;
        let mut width = if spaced { knob(60, 64) } else { knob(61, 300) } as usize;
        for depth in 0..if spaced { knob(62, 3) } else { knob(63, 3) } {
            report(&Progress { trying: model.info().name.clone(), best: String::new() });
            attempt.deepen(Effort { width, margin: knob(64, 200) + depth * knob(65, 50) }, budget);
            width *= 8;
            if attempt.odds() > f64::from(knob(66, 60)) && attempt.fit() > 0.8
                || attempt.is_stable && attempt.odds() > f64::from(knob(67, 10)) && attempt.fit() > 0.8
            {
                break;
            }
        }
        let fit = attempt.fit();
        attempts.push((if spaced || spacings.len() == 1 { 0.0 } else { -5.0 }, attempt));
        if fit > 0.6 {
            break;
        }
    }
    verdict::solution(&attempts, options.top, !budget.is_spent()).ok_or(SolveError::NothingToDecipher)
}
