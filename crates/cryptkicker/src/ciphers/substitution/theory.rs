//! The ways in which a puzzle might be built, and how likely each is before any search.

use std::fmt;

use super::scope::Scope;
use crate::Model;
use crate::ciphers::given::{Given, Spaces};
use crate::rank::Rank;
use crate::score::fit::{FALSE_SPACES, LATER_LANGUAGE};
use crate::text::{Ciphertext, Excerpt};

/// Against a language that is not written in the cipher's letters.
const OTHER_SCRIPT: f64 = 6.0;
/// A few symbols too many for one language more likely mean a language with more letters.
const FEW_HOMOPHONES: f64 = 12.0;

/// One way to cut the text into symbols, in one language, with one kind of key.
#[derive(Clone, Copy)]
pub(crate) struct Theory<'a> {
    pub text: &'a Ciphertext<'a>,
    pub excerpt: &'a Excerpt,
    pub model: &'a Model,
    /// Whether the gaps are word breaks.
    pub spaced: bool,
    pub homophonic: bool,
    /// Only the keys that have names, such as shifts, may be considered.
    pub named_only: bool,
    /// The nats that it must make up to draw level with the likeliest.
    pub penalty: f64,
}

impl Theory<'_> {
    /// Whether no other theory is likelier before any search.
    pub fn is_favourite(&self) -> bool {
        self.penalty == 0.0
    }

    /// Whether the two differ in language, and in nothing else.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        std::ptr::eq(self.text, other.text)
            && (self.spaced, self.homophonic) == (other.spaced, other.homophonic)
            && !std::ptr::eq(self.model, other.model)
    }

    /// The first of two values if it has word breaks, and else the second.
    pub fn pick<T>(&self, [spaced, unspaced]: [T; 2]) -> T {
        if self.spaced { spaced } else { unspaced }
    }
}

impl fmt::Display for Theory<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.homophonic { ", homophonic" } else { "" };
        write!(f, "{}, {} word breaks{kind}", self.model.info().name, self.pick(["with", "without"]))
    }
}

/// The likeliest first.
pub(super) fn all<'a>(texts: &'a [(Ciphertext<'a>, Excerpt)], given: &Given<'a>) -> Vec<Theory<'a>> {
    let scope = Scope::of(given);
    let always_homophonic = scope.homophonic && (given.homophonic || !scope.free);
    let mut theories = Vec::new();
    for (text, excerpt) in texts {
        let spacings: &[(bool, f64)] = match given.spaces {
            Spaces::Auto if text.has_word_breaks => &[(true, 0.0), (false, FALSE_SPACES)],
            Spaces::Trust => &[(true, 0.0)],
            Spaces::Auto | Spaces::Ignore => &[(false, 0.0)],
        };
        let is_too_small = |model: &Model| text.names.len() > model.alphabet().letters().len();
        let some_language_fits = !always_homophonic && !given.languages.iter().all(is_too_small);
        for &(spaced, spacing_penalty) in spacings {
            let theory = |(rank, model): (usize, &'a Model)| {
                let homophonic = always_homophonic || is_too_small(model);
                let penalties = [
                    (rank > 0, LATER_LANGUAGE),
                    (!shares_script(text, model), OTHER_SCRIPT),
                    (homophonic && some_language_fits, FEW_HOMOPHONES),
                ];
                let own: f64 =
                    penalties.iter().filter(|(applies, _)| *applies).map(|(_, penalty)| penalty).sum();
                let (named_only, penalty) =
                    (!homophonic && !scope.free, text.penalty + spacing_penalty + own);
                Theory { text, excerpt, model, spaced, homophonic, named_only, penalty }
            };
            let own = given.languages.iter().enumerate().map(theory);
            theories.extend(own.filter(|theory| scope.homophonic || !theory.homophonic));
        }
    }
    theories.lowest_first(|theory| theory.penalty);
    let least = theories.first().map_or(0.0, |theory| theory.penalty);
    theories.iter_mut().for_each(|theory| theory.penalty -= least);
    theories
}

/// Whether the cipher's first letters, if it has any, are mostly the language's own.
fn shares_script(text: &Ciphertext, model: &Model) -> bool {
    let letters = text
        .names
        .iter()
        .filter_map(|name| name.parse::<char>().ok())
        .filter(|letter| letter.is_alphabetic());
    letters.take(5).map(|letter| if model.alphabet().index(letter).is_some() { 1 } else { -1 }).sum::<i32>()
        >= 0
}
