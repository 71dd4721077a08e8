//! Deciphers a layer with the steps that an attack proposes, and judges the plaintext in the best language for it.

use cryptkicker_model::tables::{Cost, NAT};

use super::appraisal::{Plain, Prose};
use super::layer::Layer;
use super::policy::POLICY;
use super::puzzle::language_penalty;
use super::reading::{Opener, Reading};
use crate::Model;
use crate::ciphers::given::Given;
use crate::ciphers::{self, Effect, Family, Step};
use crate::score::{self, FILLERS, chance};

/// The nats that it costs for a text to end in fillers.
const PADDED: f64 = 2.0;

/// Some steps that may open a layer, before their plaintext is judged.
pub(super) struct Claim<'a> {
    pub layer: &'a Layer<'a>,
    pub steps: Vec<Step>,
    /// The nats that the steps cost, and that the layer costs as mere chance if that is not its plaintext.
    pub cost: f64,
    pub chance: Option<f64>,
    pub is_hidden: bool,
}

impl<'a> Claim<'a> {
    /// That a layer is plain.
    pub fn as_it_stands(layer: &'a Layer<'a>) -> Self {
        Self { layer, steps: Vec::new(), cost: 0.0, chance: None, is_hidden: false }
    }

    /// The best reading in the language of this rank, or in another that suits the plaintext better.
    pub fn judge(&self, rank: usize) -> Option<Reading<'a>> {
        let Given { all_languages: languages, languages: ordinary, .. } = self.layer.puzzle.given;
        let (plain, doubt) = decipher(self.layer, &self.steps, languages.get(rank)?)?;
        let mut best: Option<Reading> = None;
        for padding in paddings(&plain, self.steps.iter()) {
            let kept = &plain[..plain.len() - padding];
            let plain = Plain::new(kept)?;
            let in_language = |other: usize| {
                let opener = Opener::Steps { steps: self.steps.clone(), model: &languages[rank], padding };
                let has_cribs = score::has_cribs(kept, self.layer.puzzle.given.cribs, &languages[other]);
                has_cribs.then(|| self.in_language(opener, &plain, other, padding > 0))
            };
            let own = in_language(rank);
            let may_be_foreign = own.as_ref().is_some_and(|own| {
                // Coordinates read alike in every language, and may put a reading ahead whose words do not.
                let rests_on_parts = own.net > 0.0 && own.fit < POLICY.partial_fit;
                rank > 0 && own.fit > POLICY.partial_fit
                    || POLICY.is_unfinished(own.fit, own.spaced)
                    || rests_on_parts
            });
            let others = (0..ordinary.len()).filter(|&other| may_be_foreign && other != rank);
            let readings = best.into_iter().chain(own).chain(others.filter_map(in_language));
            best = readings.reduce(|best, other| if other.odds > best.odds { other } else { best });
        }
        best.map(|best| Reading { doubt, ..best })
    }

    fn in_language(&self, opener: Opener<'a>, plain: &Plain, rank: usize, is_padded: bool) -> Reading<'a> {
        let (layer, model) = (self.layer, &self.layer.puzzle.given.all_languages[rank]);
        let Prose { letters, text_cost, appraisal } = plain.as_prose(model, layer.puzzle.given.spaces);
        let appraisal = appraisal.with_parts(plain.text, model, layer.puzzle, self.cost);
        let appraisal = if self.steps.is_empty() { appraisal.or_no_language(layer) } else { appraisal };
        let net = appraisal.gain - self.cost - language_penalty(rank) - if is_padded { PADDED } else { 0.0 };
        let share = letters.len() as f64 / plain.cut.symbols.len().max(1) as f64;
        let odds = net
            + self.chance.map_or(0.0, |it| it * share - f64::from(chance::of_symbols(&plain.excerpt)) / NAT);
        Reading {
            key_cost: (NAT * self.cost) as Cost,
            odds,
            net: net.min(odds),
            is_hidden: self.is_hidden,
            ..Reading::new(layer, opener, model, letters, text_cost, appraisal)
        }
    }
}

/// The plaintext, with what the ciphers blurred put right, and what it costs for all that was guessed to be right.
pub(super) fn decipher(layer: &Layer, steps: &[Step], model: &Model) -> Option<(String, Cost)> {
    let undo = |(text, ambiguity): (String, _), step| ciphers::undo(&text, &ambiguity, step, model);
    let (text, ambiguity) =
        steps.iter().rev().try_fold((layer.text.to_owned(), layer.ambiguity.clone()), undo).ok()?;
    let (text, doubt) = score::restore(text, &ambiguity, model);
    Some((score::with_cribs(text, layer.puzzle.given.cribs, &ambiguity, model), ambiguity.doubt + doubt))
}

/// The lengths in bytes that the fillers at the end may have. The first of them may end a word, as in `six`.
fn paddings<'s>(plain: &str, mut steps: impl Iterator<Item = &'s Step>) -> Vec<usize> {
    let pads = |step: &Step| {
        ciphers::by_name(&step.name)
            .is_ok_and(|it| it.effect != Effect::Replaces || it.family == Family::Squares)
    };
    let last = plain.trim_end().chars().next_back().filter(|&last| FILLERS.contains(last) && steps.any(pads));
    let Some(filler) = last else { return vec![0] };
    let kept = plain.trim_end_matches([filler, ' ', '\n']).len();
    let first = kept + plain[kept..].find(filler).unwrap_or(0) + filler.len_utf8();
    if kept == 0 { vec![0] } else { vec![plain.len() - kept, plain.len() - first] }
}
