//! Whether a person's finished reading solves a puzzle.

use std::time::Duration;

use anyhow::Result;
use cryptkicker::ciphers::Cipher;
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
/// A substitution's key has 61 nats of freedom, with which it makes words of any short text. A reading with odds
/// under this must therefore stand against those of every other cipher.
const BEYOND_ANY_KEY: f64 = 80.0;
/// A right reading of a short text shares its confidence with a near twin or two, and a chance one with dozens.
const CREDIBLE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is the solver's own reading.
    Solved,
    /// It is another, which reads about as well or better.
    Fair,
    /// It reads, but the text is too short to tell it from what chance would give.
    Possible,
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
    let is_short = own.odds < BEYOND_ANY_KEY;
    let mut scope = options.clone();
    if is_short {
        scope.ciphers.clear();
    }
    let solution = solve(text, &scope, budget)?;
    let rival = rival(text, reading, &solution, model);
    let is_same = letters(reading, model) == letters(&rival, model);
    let is_as_likely = own.log_probability + FAIR_MARGIN >= best_score(&rival, model).log_probability;
    let is_prose = own.odds >= PROSE * own.letters as f64;
    let is_settled = if is_short { is_credible(&solution) } else { solution.convincing || is_prose };
    Ok(match is_settled {
        true if is_same => Verdict::Solved,
        true if is_as_likely && (!is_short || is_among(&solution, &options.ciphers)) => Verdict::Fair,
        false if is_prose => Verdict::Possible,
        _ => Verdict::Unsolved,
    })
}

/// A few rare letters in doubt lower the confidence, but leave the rest standing.
fn is_credible(solution: &Solution) -> bool {
    let sure = solution.letters.values().filter(|&&chance| chance >= Solution::DOUBTFUL).count();
    solution.confidence >= CREDIBLE || solution.convincing && 2 * sure > solution.letters.len()
}

/// Whether its cipher is one of these ciphers or families. With none named, any is.
fn is_among(solution: &Solution, names: &[String]) -> bool {
    let is_named = |name: &String, cipher: &Cipher| {
        name.trim().eq_ignore_ascii_case(cipher.family.name())
            || ciphers::by_name(name).is_ok_and(|named| named.name == cipher.name)
    };
    let mut used = solution.steps.iter().filter_map(|step| ciphers::by_name(&step.name).ok());
    names.is_empty() || used.all(|cipher| names.iter().any(|name| is_named(name, cipher)))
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
    fn words_that_a_key_makes_of_another_cipher_are_no_solution() {
        for (text, forced, right, family) in [
            ("elq snrpq vnd pmbqph", "the cable was likely", "the eagle has landed", "periodic"),
            (
                "EVLNA CDTES EAROF ODEEC WIREE",
                "expla indef eator oneei ghtee",
                "weare disco vered fleea tonce",
                "transposition",
            ),
        ] {
            assert_eq!(verdict(text, forced, "substitution"), Verdict::Unsolved);
            assert_eq!(verdict(text, right, family), Verdict::Solved);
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
