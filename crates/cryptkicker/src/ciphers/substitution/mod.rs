//! Ciphers in which each symbol stands for one letter, wherever it is.

mod attempt;
mod contacts;
mod judge;
mod keyed;
mod named;
mod policy;
mod pool;
mod prior;
mod race;
pub(crate) mod rules;
mod scope;
mod search;
#[cfg(test)]
mod tests;
mod theory;
mod verdict;

pub(crate) use self::named::Name;
pub(crate) use self::race::{Race, Stage, Standing};
pub(crate) use self::scope::Scope;
pub(crate) use self::verdict::plausibility;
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
    let mut race = Race::new(&texts, options, Scope::ALL);
    while let Some(Stage { trying, .. }) = race.next_stage() {
        let best = race.standing().map(|standing: Standing| standing.preview);
        if budget.is_spent() && best.is_some() {
            break;
        }
        report(&Progress { trying, best: best.unwrap_or_default() });
        race.advance(budget);
    }
    let complete = !budget.is_spent();
    race.settle(budget);
    let answer = race.standing().and_then(|standing| race.answer(plausibility(standing.odds), complete));
    match (answer, race.objection()) {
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
