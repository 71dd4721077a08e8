//! The ways in which a puzzle might be built, and how likely each is before any search.

use super::policy::Evidence;
use super::scope::Scope;
use crate::Model;
use crate::rank::Rank;
use crate::solve::{Options, Spaces};
use crate::text::{Ciphertext, Excerpt};

// Doubts are in nats: the odds that a theory must make up to draw level with the likeliest.
const FALSE_SPACES: f64 = 6.0;
const LATER_LANGUAGE: f64 = 5.0;
const OTHER_SCRIPT: f64 = 6.0;
/// A few symbols too many for one language more likely mean a language with more letters.
const FEW_HOMOPHONES: f64 = 12.0;

/// One way to cut the text into symbols, in one language, with one kind of key.
#[derive(Clone, Copy)]
pub(super) struct Theory<'a> {
    pub text: &'a Ciphertext<'a>,
    pub excerpt: &'a Excerpt,
    pub model: &'a Model,
    /// Whether the gaps are word breaks.
    pub spaced: bool,
    pub homophonic: bool,
    pub doubt: f64,
}

impl Theory<'_> {
    /// Whether no other theory is likelier before any search.
    pub fn is_favourite(&self) -> bool {
        self.doubt == 0.0
    }

    /// Whether the two differ in language, and in nothing else.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        std::ptr::eq(self.text, other.text)
            && (self.spaced, self.homophonic) == (other.spaced, other.homophonic)
            && !std::ptr::eq(self.model, other.model)
    }

    /// What is known before any search.
    pub fn evidence(&self, scope: Scope) -> Evidence {
        Evidence {
            letters: self.excerpt.len(),
            spaced: self.spaced,
            homophonic: self.homophonic,
            named_only: !scope.has_unnamed_keys(self.homophonic),
            is_favourite: self.is_favourite(),
            doubt: self.doubt,
            depth: 0,
            is_stable: false,
            is_named: false,
            key_cost: 0.0,
            pairing: 1.0,
            odds: f64::NEG_INFINITY,
            fit: f64::NEG_INFINITY,
        }
    }

    pub fn describe(&self) -> String {
        let spacing = if self.spaced { "with" } else { "without" };
        let kind = if self.homophonic { ", homophonic" } else { "" };
        format!("{}, {spacing} word breaks{kind}", self.model.info().name)
    }
}

/// Families of theories that differ only in language. The likeliest come first, among them and within each.
pub(super) fn families<'a>(
    texts: &'a [(Ciphertext<'a>, Excerpt)],
    options: &'a Options,
    scope: Scope,
) -> Vec<Vec<Theory<'a>>> {
    let always_homophonic = scope.homophonic && (options.homophonic || !scope.free);
    let mut families = Vec::new();
    for (text, excerpt) in texts {
        let spacings: &[(bool, f64)] = match options.spaces {
            Spaces::Auto if text.has_word_breaks => &[(true, 0.0), (false, FALSE_SPACES)],
            Spaces::Trust => &[(true, 0.0)],
            Spaces::Auto | Spaces::Ignore => &[(false, 0.0)],
        };
        let is_too_small = |model: &Model| text.names.len() > model.alphabet().letters().len();
        let some_language_fits = !always_homophonic && !options.languages.iter().all(is_too_small);
        for &(spaced, spacing_doubt) in spacings {
            let theory = |(rank, model): (usize, &'a Model)| {
                let homophonic = always_homophonic || is_too_small(model);
                let doubts = [
                    (rank > 0, LATER_LANGUAGE),
                    (!shares_script(text, model), OTHER_SCRIPT),
                    (homophonic && some_language_fits, FEW_HOMOPHONES),
                ];
                let doubt =
                    doubts.iter().filter(|(applies, _)| *applies).map(|(_, doubt)| doubt).sum::<f64>();
                Theory { text, excerpt, model, spaced, homophonic, doubt: text.doubt + spacing_doubt + doubt }
            };
            let mut theories: Vec<Theory> = options.languages.iter().enumerate().map(theory).collect();
            theories.retain(|theory| scope.homophonic || !theory.homophonic);
            theories.lowest_first(|it| it.doubt);
            let (homophonic, one_to_one) = theories.into_iter().partition(|theory| theory.homophonic);
            families.extend(
                [one_to_one, homophonic].into_iter().filter(|family: &Vec<Theory>| !family.is_empty()),
            );
        }
    }
    families.lowest_first(|it| it[0].doubt);
    let least = families.first().map_or(0.0, |family| family[0].doubt);
    families.iter_mut().flatten().for_each(|theory| theory.doubt -= least);
    families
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
