//! The least that a solver must be handed, besides the cipher's name, for a puzzle to have one reading.

use std::ops::Range;
use std::{fmt, slice};

use serde::Serialize;

use super::bare;
use super::named::undo;
use crate::ciphers::recipe::Ingredient;
use crate::ciphers::{Cipher, Step};
use crate::solve::{Options, solve};
use crate::{Budget, Model};

/// The solver must give the right reading this probability, which is a lead of four to one.
const CONFIDENT: f64 = 0.8;
/// The least letters of each crib that is tried. Each try is a whole search, so there are few.
const CRIB_LENGTHS: [usize; 4] = [4, 6, 9, 14];

/// What a solver is handed. It prints as `Key: LEMON` or `Crib: ATTACK`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Given {
    /// The whole key.
    Key(String),
    /// A word or a few that are somewhere in the plaintext.
    Crib(String),
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "Key: {key}"),
            Self::Crib(crib) => write!(f, "Crib: {crib}"),
        }
    }
}

/// What to hand over, and whether the budget allowed everything less to be tried.
pub(super) fn least(
    text: &str,
    plain: &str,
    cipher: &Cipher,
    step: &Step,
    model: &Model,
    budget: &Budget,
) -> (Option<Given>, bool) {
    let (customs, key) = (cipher.recipe.unwrap_or_default(), Some(Given::Key(step.key.clone())));
    if step.key.is_empty() {
        return (None, true);
    }
    if customs.iter().any(|custom| matches!(custom, Ingredient::KeyGiven)) {
        return (key, true);
    }
    let wants_crib = customs.iter().any(|custom| matches!(custom, Ingredient::CribGiven));
    let (letters, deciphered) = (bare(plain), undo(text, slice::from_ref(step), model));
    // Where the key is right, a filler or an I for a J is no second reading.
    let is_right = |plaintext: &str, steps: &[Step]| {
        bare(plaintext) == letters || deciphered.is_some() && undo(text, steps, model) == deciphered
    };
    let (mut tried, mut doubt) = (Vec::new(), None);
    for length in (!wants_crib).then_some(0).into_iter().chain(CRIB_LENGTHS) {
        let crib = crib(plain, length, doubt);
        if length > 0 && crib.is_none() || tried.contains(&crib) {
            continue;
        }
        tried.push(crib.clone());
        let options = Options {
            ciphers: vec![cipher.name.into()],
            cribs: crib.iter().cloned().collect(),
            languages: vec![model.clone()],
            ..Options::default()
        };
        let Ok(best) = solve(text, &options, budget) else { continue };
        if !best.complete {
            return (key, false);
        }
        let others = best.alternatives.iter().map(|it| (&it.plaintext, &it.steps, it.confidence));
        let readings = [(&best.plaintext, &best.steps, best.confidence)].into_iter().chain(others);
        let (right, wrong): (Vec<_>, Vec<_>) = readings.partition(|(text, steps, _)| is_right(text, steps));
        if right.iter().map(|&(.., confidence)| confidence).sum::<f64>() >= CONFIDENT {
            return (crib.map(Given::Crib), true);
        }
        doubt = wrong.first().and_then(|(rival, ..)| near_miss(&bare(rival), &letters));
    }
    (key, true)
}

/// The first letter that a rival gets wrong, if it gets most of them right.
fn near_miss(rival: &str, letters: &str) -> Option<usize> {
    let agreement: Vec<bool> = rival.chars().zip(letters.chars()).map(|(a, b)| a == b).collect();
    let is_near = 2 * agreement.iter().filter(|&&agrees| agrees).count() > agreement.len();
    agreement.iter().position(|agrees| !agrees).filter(|_| is_near)
}

/// The shortest run of words that has `least` letters, takes in the letter in `doubt`, and is at most half of the text.
fn crib(plain: &str, least: usize, doubt: Option<usize>) -> Option<String> {
    let words: Vec<&str> =
        plain.split(' ').map(|word| word.trim_matches(|it: char| !it.is_alphanumeric())).collect();
    let mut starts = vec![0];
    words.iter().for_each(|word| starts.push(starts[starts.len() - 1] + bare(word).chars().count()));
    let letters = |run: &Range<usize>| starts[run.start]..starts[run.end];
    let from = |first: usize| {
        (first + 1..=words.len()).map(|end| first..end).find(|run| letters(run).len() >= least)
    };
    let suits = |run: &Range<usize>| {
        let has_only_words =
            words[run.clone()].iter().all(|word| !word.is_empty() && !word.contains(char::is_numeric));
        let is_short = 2 * letters(run).len() <= starts[words.len()];
        least > 0 && has_only_words && is_short && doubt.is_none_or(|doubt| letters(run).contains(&doubt))
    };
    let run =
        (0..words.len()).filter_map(from).filter(suits).min_by_key(|run| (letters(run).len(), run.len()))?;
    Some(words[run].join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crib_is_the_shortest_run_of_words_that_settles_the_doubt() {
        let plain = "HOPE IS THE THING WITH FEATHERS, THAT PERCHES.";
        assert_eq!(crib(plain, 4, None).as_deref(), Some("HOPE"));
        assert_eq!(crib(plain, 4, Some(20)).as_deref(), Some("FEATHERS"));
        assert_eq!(crib(plain, 9, None).as_deref(), Some("THING WITH"));
        assert_eq!(crib("HOPE IS", 4, None), None);
    }
}
