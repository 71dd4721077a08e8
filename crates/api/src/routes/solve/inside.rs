//! A substitution inside other steps, such as Base64. Its symbols are not those of the paste, so its table
//! and its clues are found and applied on the text that those steps hold.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cryptkicker::ciphers::{self, Family, Step};
use cryptkicker::solve::{Options, Solution, solve};
use cryptkicker::{Budget, languages};

use super::solve_one;
use crate::fields::MOST_STEPS;
use crate::job::Report;

/// For the table, if the search has used all its time. Most substitutions take much less once they are bare.
const GRACE: Duration = Duration::from_secs(1);

/// Solves what the `outer` steps hold, and answers for the whole text.
pub(super) fn solve_inside(
    text: &str,
    outer: &[Step],
    options: &Options,
    budget: &Budget,
    report: Report,
) -> Result<Solution> {
    ensure!(outer.len() <= MOST_STEPS, "inside: give at most {MOST_STEPS} steps");
    let model = options.languages.first().unwrap_or(languages::english());
    let inner = ciphers::decipher(text, outer, model).context("text")?;
    let mut solution = solve_one(&inner.text, options, budget, report)?;
    let own = languages::by_code(&solution.language).map(|model| model.alphabet().to_string());
    let mut outer = outer.to_vec();
    for step in &mut outer {
        step.alphabet.take_if(|letters| Some(&*letters) == own.as_ref());
    }
    for other in &mut solution.alternatives {
        other.steps.extend_from_slice(&outer);
    }
    solution.steps.extend(outer);
    (solution.shift, solution.atbash) = (None, false);
    Ok(solution)
}

/// If the solution has no table because its substitution is inside other steps, gives it the table of that
/// substitution, and returns those steps. Each has its alphabet, so that it can be undone in any language.
pub(super) fn add_table(
    solution: &mut Solution,
    text: &str,
    options: &Options,
    budget: &Budget,
) -> Option<Vec<Step>> {
    let is_of =
        |family, step: &Step| ciphers::by_name(&step.name).is_ok_and(|cipher| cipher.family == family);
    let (first, outer) = solution.steps.split_first()?;
    let is_hidden =
        is_of(Family::Substitution, first) && !outer.is_empty() && solution.key.iter().next().is_none();
    // A code is plain to see, but any other step is a mere guess until the text reads.
    let is_known = solution.convincing || outer.iter().all(|step| is_of(Family::Codes, step));
    if !(is_hidden && is_known) {
        return None;
    }
    let model = languages::by_code(&solution.language)?;
    let mut outer = outer.to_vec();
    for step in &mut outer {
        step.alphabet.get_or_insert_with(|| model.alphabet().to_string());
    }
    let mut options = options.clone();
    options.ciphers = vec!["substitution".into()];
    let budget = if budget.is_spent() { &Budget::within(GRACE) } else { budget };
    let bare = solve(&ciphers::decipher(text, &outer, model).ok()?.text, &options, budget).ok()?;
    borrow_table(solution, bare).then_some(outer)
}

/// The verdict stays that of the whole search, which has also paid for the outer steps.
fn borrow_table(solution: &mut Solution, bare: Solution) -> bool {
    if bare.plaintext != solution.plaintext || bare.places.is_empty() {
        return false;
    }
    let trust = (solution.confidence / bare.confidence).min(1.0);
    solution.letters = bare.letters.into_iter().map(|(symbol, chance)| (symbol, chance * trust)).collect();
    (solution.key, solution.places) = (bare.key, bare.places);
    for other in &mut solution.alternatives {
        let same = bare.alternatives.iter().find(|same| same.plaintext == other.plaintext);
        other.key = same.map(|same| same.key.clone()).unwrap_or_default();
    }
    true
}
