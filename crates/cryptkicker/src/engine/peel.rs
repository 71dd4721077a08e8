//! Which steps may uncover another layer, going by the look of a text.

use super::layer::{Belief, Layer, View};
use super::policy::POLICY;
use super::puzzle::Puzzle;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::keys::joined;
use crate::ciphers::subject::{Order, Subject};
use crate::ciphers::{self, Cipher, Data, Effect, REVERSE, Step, braces};
use crate::score::fit::GOOD_ODDS;

pub(super) struct Candidate {
    pub step: Step,
    pub belief: Belief,
    /// The log odds that undoing it leads to the answer.
    pub promise: f64,
    /// What it uncovers is kept only if that is in a code.
    pub is_wrapper: bool,
}

impl Candidate {
    /// Whether the text is all but sure to be in this code.
    pub fn is_plain(&self) -> bool {
        self.belief.promise > POLICY.plain_code
    }

    /// What is between braces may be a hash, and is then the answer as it stands.
    pub fn is_in_braces(&self) -> bool {
        self.step.key.ends_with(braces::OPTION)
    }
}

/// Those in the alphabet of a language, by its number.
pub(super) fn candidates(layer: &Layer, language: usize) -> Vec<Candidate> {
    /// No longer text is a flag.
    const LONGEST_FLAG: usize = 4000;
    let (puzzle, subject) = (layer.puzzle, layer.subject(View { language, order: Order::Forwards }));
    let (language, mut candidates) = (&puzzle.languages[language], Vec::new());
    let mut add = |cipher: &Cipher, peel: Peel, weight: f64, is_wrapper: bool| {
        if puzzle.given.admits(cipher, &peel.key) {
            let promise = (weight + peel.promise.max(0.0)).min(weight.max(0.0) + POLICY.surest_code);
            let belief = Belief::of_form(weight).with_extra(peel.extra);
            candidates.push(Candidate {
                step: language.step(cipher, &peel.key),
                belief,
                promise,
                is_wrapper,
            });
        }
    };
    let inside = (layer.text.len() <= LONGEST_FLAG).then(|| braces::inside(layer.text)).flatten();
    let inside = inside.map(|range| Subject::new(&layer.text[range], subject.model, subject.alphabet));
    for &cipher in puzzle.given.ciphers.iter().filter(|cipher| layer.may_hold(cipher)) {
        for (weight, peel) in weighed(puzzle, cipher, subject) {
            add(cipher, peel, weight - language.penalty, false);
        }
        let inner =
            inside.iter().filter(|_| is_plain_to_see(cipher)).flat_map(|it| weighed(puzzle, cipher, it));
        for (weight, peel) in inner.filter(|(weight, _)| *weight > -POLICY.found_code) {
            add(
                cipher,
                Peel { key: joined(&[&peel.key, braces::OPTION]), ..peel },
                weight - language.penalty,
                false,
            );
        }
    }
    // A key that was fitted to the letter counts may leave the text backwards, which no transposition must pass for.
    if layer.is_stacked() && !layer.is_reversed() && puzzle.given.allows(&REVERSE) {
        let reads = |(_, peel): &(f64, Peel)| peel.promise > GOOD_ODDS && peel.key.is_empty();
        weighed(puzzle, &REVERSE, subject)
            .into_iter()
            .filter(reads)
            .for_each(|(weight, peel)| add(&REVERSE, peel, weight, false));
    }
    let is_possible = |cipher: &Cipher| puzzle.given.allows(cipher) && layer.may_hold(cipher);
    for (cipher, key, penalty) in ciphers::wrappers(layer.text).filter(|(cipher, ..)| is_possible(cipher)) {
        // They are too cheap to wait for the search for a table.
        add(cipher, Peel { promise: penalty, ..Peel::new(key, 0.0, "") }, -penalty, true);
    }
    candidates
}

/// The keys of a cipher that the look of a text suggests, each with its weight.
fn weighed(puzzle: &Puzzle, cipher: &Cipher, subject: &Subject) -> Vec<(f64, Peel)> {
    let Method::Peel(peels) = cipher.method else { return Vec::new() };
    let weight = |peel: &Peel| POLICY.code_weight(peel.evidence.weight) - puzzle.penalty(cipher);
    peels(subject).into_iter().map(|peel| (weight(&peel), peel)).collect()
}

/// A code that writes text as text, such as a shift, shows only in what it gives.
fn is_plain_to_see(cipher: &Cipher) -> bool {
    cipher.effect == Effect::Encodes && cipher.takes != Data::Text
}

/// The weight of the likeliest code that a text plainly shows.
pub(super) fn weight_of_code(puzzle: &Puzzle, text: &str) -> f64 {
    let subject = Subject::new(text, puzzle.languages[0].model, puzzle.languages[0].alphabet);
    let codes = puzzle.given.ciphers.iter().filter(|cipher| is_plain_to_see(cipher));
    codes.flat_map(|code| weighed(puzzle, code, &subject)).map(|it| it.0).fold(f64::MIN, f64::max)
}
