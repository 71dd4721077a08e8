//! Ciphers in which each symbol stands for one letter, wherever it is.

mod attempt;
mod judge;
mod keyed;
mod pool;
mod prior;
mod race;
pub(crate) mod rules;
mod search;
mod theory;
mod verdict;

use self::race::Race;
use crate::Budget;
use crate::solve::{Options, Progress, Solution, SolveError};
use crate::text::{Ciphertext, Excerpt, MOST_SYMBOLS};

pub(crate) fn solve(
    text: &str,
    options: &Options,
    budget: &Budget,
    report: &(dyn Fn(&Progress) + Sync),
) -> Result<Solution, SolveError> {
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
        leader.pool.fill(options.top, budget);
        keyed::weigh(leader, budget);
        leader.pool.reread();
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
