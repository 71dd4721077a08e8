//! What a cipher brings to the race. All weights are in nats, against the text being mere chance.

use super::subject::Subject;
use crate::rank::Rank;
use crate::{Alphabet, Budget, Model};

/// How a cipher is broken.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Attack {
    /// By the substitution solver. The function gives the evidence of the letter counts.
    Substitution(fn(&Subject) -> Option<Evidence>),
    /// The look of a text gives the few keys worth trying. Each uncovers a layer, which may be anything.
    Peel(fn(&str, &Alphabet, &Model) -> Vec<Peel>),
    /// Cheap statistics propose searches.
    Search(Survey),
    /// The same for a cipher that can hide in ordinary words. Its leads are followed even if the text reads.
    Hidden(Survey),
}

type Survey = for<'a> fn(&'a Subject<'a>) -> Vec<Lead<'a>>;

impl Attack {
    pub fn survey(self) -> Option<Survey> {
        match self {
            Self::Search(survey) | Self::Hidden(survey) => Some(survey),
            Self::Substitution(_) | Self::Peel(_) => None,
        }
    }
}

/// What the statistics of a text say about a cipher.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    /// The log of how much likelier the cipher makes them than chance does.
    pub weight: f64,
    /// What was seen, in words that give away nothing of the plaintext.
    pub reason: String,
}

impl Evidence {
    pub fn new(weight: f64, reason: impl Into<String>) -> Self {
        Self { weight, reason: reason.into() }
    }
}

/// A key that may uncover a layer.
#[derive(Clone, Debug)]
pub(crate) struct Peel {
    pub key: String,
    /// That of the text's form alone, after paying for the key.
    pub evidence: Evidence,
    /// Further signs that the layer is plaintext. They hurry it on, but its reading will count them itself.
    pub promise: f64,
}

impl Peel {
    pub fn new(key: impl Into<String>, weight: f64, reason: impl Into<String>) -> Self {
        Self { key: key.into(), evidence: Evidence::new(weight, reason), promise: 0.0 }
    }
}

type Stage<'a> = dyn Fn(usize, &Budget) -> Vec<Finding> + Send + Sync + 'a;

/// A search worth making, in stages that each try harder than the last.
pub(crate) struct Lead<'a> {
    pub evidence: Evidence,
    /// Against this form of the cipher, beside its usual one.
    pub doubt: f64,
    /// Roughly the microseconds that each stage takes. No clock is read, so every run makes the same choices.
    pub work: Vec<f64>,
    /// Its stages may miss a key by bad luck alone, so a miss says less against the next.
    pub is_by_luck: bool,
    /// It looks for a message hidden in a text that may read as it stands.
    pub looks_inside: bool,
    /// Runs the stage with a given number.
    pub search: Box<Stage<'a>>,
}

impl<'a> Lead<'a> {
    pub fn new(
        evidence: Evidence,
        work: impl Into<Vec<f64>>,
        search: impl Fn(usize, &Budget) -> Vec<Finding> + Send + Sync + 'a,
    ) -> Self {
        Self {
            evidence,
            doubt: 0.0,
            work: work.into(),
            is_by_luck: false,
            looks_inside: false,
            search: Box::new(search),
        }
    }

    pub fn doubted(self, doubt: f64) -> Self {
        Self { doubt: self.doubt + doubt, ..self }
    }

    pub fn by_luck(self) -> Self {
        Self { is_by_luck: true, ..self }
    }

    /// Each stage also runs that of `other`, whose keys cost `doubt` more.
    pub fn with(self, other: Self, doubt: f64) -> Self {
        let Self { search, work, .. } = self;
        let both = move |stage: usize, budget: &Budget| {
            let dearer =
                |found: Finding| Finding { cost: found.cost + doubt, odds: found.odds - doubt, ..found };
            search(stage, budget)
                .into_iter()
                .chain((other.search)(stage, budget).into_iter().map(dearer))
                .collect()
        };
        Self { search: Box::new(both), work: work.iter().map(|work| 2.0 * work).collect(), ..self }
    }
}

/// A key that a search has found. The race deciphers the text with it, so no wrong key is ever reported.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub key: String,
    /// Of choosing this key among the cipher's.
    pub cost: f64,
    /// By letter statistics, after that cost.
    pub odds: f64,
    pub gives: Gives,
}

/// What a key makes of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gives {
    /// A plaintext, from letters.
    Letters,
    /// A plaintext, from other symbols. They cost this much as chance, less what the encipherer was free to choose.
    Decoded(f64),
    /// The same, from a text that may read in its own right.
    Hidden(f64),
    /// No plaintext, but a layer with another cipher in it, for which this much speaks.
    Layer(f64),
}

/// The best few of many keys, which are only then written out.
pub(crate) fn best_of<K>(mut keys: Vec<(f64, K)>, finding: impl FnMut((f64, K)) -> Finding) -> Vec<Finding> {
    /// The word model seldom prefers a key further down.
    const KEPT: usize = 16;
    keys.highest_first(|it| it.0);
    keys.into_iter().take(KEPT).map(finding).collect()
}

/// The log of the sum of some odds, each given as its log.
pub(crate) fn any_of(odds: impl Iterator<Item = f64> + Clone) -> f64 {
    let best = odds.clone().fold(f64::MIN, f64::max);
    best + odds.map(|odds| (odds - best).exp()).sum::<f64>().ln()
}

/// The cost of one order of `count` things.
pub(crate) fn cost_of_order(count: usize) -> f64 {
    (2..=count).map(|choices| (choices as f64).ln()).sum()
}
