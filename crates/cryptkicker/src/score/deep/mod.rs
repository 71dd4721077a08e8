//! A last opinion on the few best readings, from a model too large to be built in.

mod passages;

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use cryptkicker_model::tables::{Cost, NAT};

use super::either;
use crate::{Budget, Model};

/// The runner-up must be this close for a text to be in doubt.
const IN_DOUBT: Cost = 50;
/// Readings further behind the best than this all but never overtake it.
const WITHIN_REACH: Cost = 75;
const MOST_READINGS: usize = 12;
/// A longer text leaves no mere ties.
const MOST_LETTERS: usize = 20_000;
/// The nats against a text with no last mark having been cut off, and not ending there.
const CUT_SHORT: f64 = 2.0;

/// How a language is reread. The weights, of the built-in model's cost and of the rereader's, were fitted to
/// SmolLM2-135M by likelihood, so they set the confidence too.
struct Blend {
    language: &'static str,
    own: f64,
    deep: f64,
    /// Read first, or a model that expects English would favour the reading that looks most like it.
    heading: &'static str,
}

/// The other languages gain nothing.
const BLENDS: [Blend; 5] = [
    Blend { language: "en", own: 0.35, deep: 0.65, heading: "" },
    Blend { language: "es", own: 0.65, deep: 0.5, heading: "Noticias del mundo, en español.\n" },
    Blend { language: "fr", own: 0.6, deep: 0.6, heading: "Nouvelles du monde, en français.\n" },
    Blend { language: "it", own: 0.8, deep: 0.35, heading: "Notizie dal mondo, in italiano.\n" },
    Blend { language: "de", own: 0.9, deep: 0.4, heading: "Nachrichten aus aller Welt, auf Deutsch.\n" },
];

/// A language model that settles ties between readings. [`Options::deep`](crate::solve::Options::deep) takes one.
///
/// It is asked only when an answer is in doubt, so it may load itself on the first call.
pub trait Rereader: Debug + Send + Sync + RefUnwindSafe {
    /// The natural log of the probability of each passage, or `None` if time runs out or the model fails.
    /// The passages mostly begin alike.
    fn log_probabilities(&self, passages: &[Passage], budget: &Budget) -> Option<Vec<f64>>;
}

/// Part of a reading, in sentence case. Unless it is English, a line in its language comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// Its words and punctuation.
    pub text: String,
    /// Its last word may be only the start of one.
    pub is_cut_short: bool,
}

/// A reading as it stands: what it costs in all, and how much of that is its key's.
#[derive(Clone, Copy)]
pub(crate) struct Draft {
    pub cost: Cost,
    pub key_cost: Cost,
}

pub(crate) fn gains_by_rereading(language: &str) -> bool {
    BLENDS.iter().any(|blend| blend.language == language)
}

/// New costs in all for the first few `drafts`, which have `letters` letters and come cheapest first, if the best
/// is in doubt. `write` gives the plaintext of one by its number. Their total probability stays as it was.
pub(crate) fn reread_deeply(
    rereader: &dyn Rereader,
    model: &Model,
    letters: usize,
    drafts: &[Draft],
    write: impl Fn(usize) -> String,
    budget: &Budget,
) -> Option<Vec<Cost>> {
    let blend = BLENDS.iter().find(|blend| blend.language == model.info().code)?;
    let best = drafts.first()?.cost;
    if drafts.get(1)?.cost > best + IN_DOUBT || letters > MOST_LETTERS || budget.is_spent() {
        return None;
    }
    let drafts =
        &drafts[..drafts.partition_point(|draft| draft.cost <= best + WITHIN_REACH).min(MOST_READINGS)];
    let (texts, reach_end) = passages::disputed(&(0..drafts.len()).map(write).collect::<Vec<_>>())?;
    let forms: Vec<Vec<(Passage, f64)>> =
        texts.iter().map(|text| forms(blend.heading, text, reach_end, model)).collect();
    let all: Vec<Passage> = forms.iter().flatten().map(|(passage, _)| passage.clone()).collect();
    let heard = rereader.log_probabilities(&all, budget)?;
    tracing::debug!(readings = drafts.len(), "reread deeply");
    if heard.len() != all.len() || !heard.iter().all(|it| it.is_finite()) {
        return None;
    }
    let mut heard = heard.into_iter();
    let blended = |(draft, forms): (&Draft, &Vec<(Passage, f64)>)| {
        let costs = forms
            .iter()
            .zip(&mut heard)
            .map(|((_, penalty), heard)| (NAT * (penalty - heard)).min(1e6) as Cost);
        let (own, deep) = (draft.cost - draft.key_cost, costs.reduce(either).unwrap_or(0));
        draft.key_cost + (blend.own * f64::from(own) + blend.deep * f64::from(deep)) as Cost
    };
    let costs: Vec<Cost> = drafts.iter().zip(&forms).map(blended).collect();
    let before = drafts.iter().map(|draft| draft.cost).reduce(either)?;
    let after = costs.iter().copied().reduce(either)?;
    Some(costs.into_iter().map(|cost| cost + before - after).collect())
}

/// The ways in which a passage may have been written, each with the nats against it.
fn forms(heading: &str, text: &str, reaches_end: bool, model: &Model) -> Vec<(Passage, f64)> {
    let mut cased = [false, true]
        .map(|with_names| heading.to_owned() + &passages::in_sentence_case(text, model, with_names))
        .to_vec();
    cased.dedup();
    let endings = |text: String| match reaches_end && text.ends_with(char::is_alphabetic) {
        true => vec![
            (Passage { text: format!("{text}."), is_cut_short: false }, 0.0),
            (Passage { text, is_cut_short: true }, CUT_SHORT),
        ],
        false => vec![(Passage { text, is_cut_short: false }, 0.0)],
    };
    cased.into_iter().flat_map(endings).collect()
}
