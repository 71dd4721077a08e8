//! Whether a person's finished reading solves a puzzle.

use std::time::Duration;

use anyhow::Result;
use cryptkicker::score::{Score, score};
use cryptkicker::solve::{Options, Solution, solve};
use cryptkicker::{Budget, Model, ciphers};
use serde::Serialize;

/// A board asks without being told to, so it must not hold up what the user does ask for.
pub const TIME: Duration = Duration::from_secs(10);
/// The nats by which a reading may trail the solver's and still be one that a person could defend.
const FAIR_MARGIN: f64 = 3.5;
/// The odds for each letter at which a reading is prose, for when the solver has nothing to set beside it.
const PROSE: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is the solver's own reading.
    Solved,
    /// It is another, which reads about as well or better.
    Fair,
    Unsolved,
}

pub fn judge(
    text: &str,
    reading: &str,
    model: &Model,
    options: &Options,
    budget: &Budget,
) -> Result<Verdict> {
    let own = best_score(reading, model);
    // A board asks after every move, and nearly all of those need no search.
    if own.odds <= 0.0 {
        return Ok(Verdict::Unsolved);
    }
    let solution = solve(text, options, budget)?;
    let rival = rival(text, reading, &solution, model);
    let is_as_likely = own.log_probability + FAIR_MARGIN >= best_score(&rival, model).log_probability;
    let is_prose = solution.convincing || own.odds >= PROSE * own.letters as f64;
    Ok(if letters(reading, model) == letters(&rival, model) && is_prose {
        Verdict::Solved
    } else if is_as_likely && is_prose {
        Verdict::Fair
    } else {
        Verdict::Unsolved
    })
}

fn letters(text: &str, model: &Model) -> String {
    model.alphabet().fold(text).to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// With its spaces or without, since those of a transposed text may mean nothing.
fn best_score(text: &str, model: &Model) -> Score {
    let (spaced, joined) = (score(text, model), score(&letters(text, model), model));
    if spaced.odds >= joined.odds { spaced } else { joined }
}

/// The solver's letters, set out as the reading is where they fit, so that only the letters are compared.
fn rival(text: &str, reading: &str, solution: &Solution, model: &Model) -> String {
    // Unlike the plaintext, this keeps any padding.
    let deciphered =
        ciphers::decipher(text, &solution.steps, model).map(|plain| plain.text).unwrap_or_default();
    let length = letters(reading, model).chars().count();
    let mut candidates = [&solution.plaintext, &deciphered].into_iter().map(|plain| letters(plain, model));
    let Some(found) = candidates.find(|letters| letters.chars().count() == length) else {
        return solution.plaintext.clone();
    };
    let mut found = found.chars();
    let swap = |old: char| if old.is_alphabetic() { found.next().unwrap_or(old) } else { old };
    model.alphabet().fold(reading).chars().map(swap).collect()
}

#[cfg(test)]
mod tests {
    use cryptkicker::ciphers::Step;
    use cryptkicker::languages::english;

    use super::*;

    const PLAIN: &str =
        "the keeper of the lighthouse wrote to his daughter every morning before the boats went out";

    fn verdict(text: &str, reading: &str, family: &str) -> Verdict {
        let mut options = Options::default();
        options.languages = vec![english().clone()];
        options.ciphers = vec![family.into()];
        judge(text, reading, english(), &options, &Budget::unlimited()).unwrap()
    }

    fn enciphered(name: &str, key: &str) -> String {
        ciphers::encipher(PLAIN, &[Step::new(name, key)], english()).unwrap().text
    }

    #[test]
    fn one_wrong_letter_is_not_a_solution() {
        let text = enciphered("substitution", "ZEBRAS");
        assert_eq!(verdict(&text, PLAIN, "substitution"), Verdict::Solved);
        assert_eq!(verdict(&text, &PLAIN.replace('k', "j"), "substitution"), Verdict::Unsolved);
        assert_eq!(verdict(&text, &text, "substitution"), Verdict::Unsolved);
    }

    #[test]
    fn a_short_puzzle_has_more_than_one_answer() {
        for word in ["hope", "home"] {
            let reading = format!("{word} is the thing with feathers.");
            assert_ne!(
                verdict("Xigv tf lxv lxtyz ptlx qvnlxvcf.", &reading, "substitution"),
                Verdict::Unsolved
            );
        }
    }

    #[test]
    fn padding_is_no_fault() {
        let reading = PLAIN.replace(' ', "") + "xxx";
        assert_eq!(
            verdict(&enciphered("columnar", "ZEBRAS,padded"), &reading, "transposition"),
            Verdict::Solved
        );
    }
}
