//! A text with some steps undone.

use std::sync::OnceLock;

use super::puzzle::Puzzle;
use crate::bytes::is_binary;
use crate::ciphers::subject::{Order, Subject};
use crate::ciphers::{self, Cipher, Data, Effect, Family, REVERSE, Step};
use crate::score::{Ambiguity, Cribs};
use crate::text::{Ciphertext, Excerpt, TooManySymbols, first_round};

/// One way to look at a layer: in a language, by its number, with the plaintext's letters in some order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct View {
    pub language: usize,
    pub order: Order,
}

impl View {
    pub const USUAL: Self = Self { language: 0, order: Order::Forwards };
}

/// How far a layer is believed in, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Belief {
    /// What its steps add to the odds of any reading of it.
    pub weight: f64,
    /// What they add to the promise of a task. Statistics count for less here.
    pub promise: f64,
    /// What they cost, which a reading must earn before it is trusted.
    pub cost: f64,
}

impl Belief {
    /// In a code, for which the form of the text says this much.
    pub fn of_form(weight: f64) -> Self {
        Self { weight, promise: weight, cost: -weight.min(0.0) }
    }

    /// With what a [peel](crate::ciphers::attack::Peel::extra) adds to every reading.
    pub fn with_extra(self, extra: f64) -> Self {
        Self { weight: self.weight + extra, cost: self.cost - extra.min(0.0), ..self }
    }
}

type Cuts<'a> = Result<Vec<(Ciphertext<'a>, Excerpt)>, TooManySymbols>;

pub(super) struct Layer<'a> {
    pub puzzle: &'a Puzzle<'a>,
    /// The layer that it came from.
    outer: Option<&'a Layer<'a>>,
    pub text: &'a str,
    /// What made the paste from this text, in the order of enciphering.
    pub steps: Vec<Step>,
    pub belief: Belief,
    /// What those steps lost.
    pub ambiguity: Ambiguity,
    /// The only ciphers that it may be in, if it was uncovered because it looks like theirs.
    pub family: Option<Family>,
    cuts: OnceLock<Cuts<'a>>,
    /// For each language, in each order.
    subjects: Vec<[OnceLock<Box<Subject<'a>>>; 3]>,
}

impl<'a> Layer<'a> {
    pub fn paste(puzzle: &'a Puzzle<'a>) -> Self {
        let subjects = puzzle.languages.iter().map(|_| Default::default()).collect();
        let (steps, belief, ambiguity, family, cuts) = Default::default();
        Self {
            puzzle,
            outer: None,
            text: &puzzle.frame.body,
            steps,
            belief,
            ambiguity,
            family,
            cuts,
            subjects,
        }
    }

    /// What lies under one more step.
    pub fn inner(&'a self, step: Step, text: &'a str, ambiguity: Ambiguity, own: Belief) -> Self {
        let Belief { weight, promise, cost } = self.belief;
        let belief =
            Belief { weight: weight + own.weight, promise: promise + own.promise, cost: cost + own.cost };
        let steps = [step].into_iter().chain(self.steps.iter().cloned()).collect();
        Self { outer: Some(self), text, steps, belief, ambiguity, ..Self::paste(self.puzzle) }
    }

    pub fn outermost(&self) -> &Self {
        self.outer.map_or(self, Self::outermost)
    }

    pub fn is_paste(&self) -> bool {
        self.steps.is_empty()
    }

    /// What a table is sought in. For the paste itself, that includes its headers and clues.
    pub fn whole(&self) -> &'a str {
        if self.is_paste() { self.puzzle.text } else { self.text }
    }

    /// The ways to cut it into symbols.
    pub fn cuts(&self) -> &Cuts<'a> {
        self.cuts.get_or_init(|| {
            let options = self.puzzle.options;
            let (symbols, width) =
                if self.is_paste() { (options.symbols, options.symbol_width) } else { Default::default() };
            let cuts = Ciphertext::interpretations(self.whole(), symbols, width)?.into_iter();
            Ok(cuts.map(|cut| (Excerpt::of(&cut), cut)).map(|(excerpt, cut)| (cut, excerpt)).collect())
        })
    }

    /// The nats that its letters save by repeating themselves. A key that scatters the repeats must not earn them.
    pub fn repetition(&self) -> f64 {
        let subject = self.subject(View::USUAL);
        subject.chance * (subject.letters.len() - first_round(&subject.letters).len()) as f64
    }

    pub fn subject(&self, view: View) -> &Subject<'a> {
        let Puzzle { languages, given, text, tips, .. } = self.puzzle;
        let language = &languages[view.language];
        self.subjects[view.language][view.order as usize].get_or_init(|| {
            let cribs = language.cribs.get_or_init(|| {
                let cribs = given.cribs.iter().chain(tips.iter().map(|tip| &tip.0));
                Cribs::new(&Vec::from_iter(cribs.cloned()), language.model, text.len())
            });
            Box::new(
                Subject::new(self.text, language.model, language.alphabet).searched(view.order, cribs, given),
            )
        })
    }

    /// The ciphers of its steps, the innermost first.
    pub fn ciphers(&self) -> impl Iterator<Item = &'static Cipher> + Clone {
        self.steps.iter().filter_map(|step| ciphers::by_name(&step.name).ok())
    }

    /// Whether it came out of a code that shows in the text, with no key to speak of.
    pub fn is_decoded(&self) -> bool {
        self.belief.promise > 0.0 && !self.ciphers().any(super::stack::is_keyed_transposition)
    }

    pub fn is_reversed(&self) -> bool {
        self.steps.iter().any(|step| step.name == REVERSE.name)
    }

    /// Whether a cipher of letters has been undone since the last code, with a key that had to be searched for.
    pub fn is_stacked(&self) -> bool {
        self.outer_cipher().is_some_and(|outer| matches!(outer.effect, Effect::Replaces | Effect::Moves))
    }

    /// The cipher just outside it. A reversal has no key, and so stands in nobody's way.
    fn outer_cipher(&self) -> Option<&'static Cipher> {
        self.ciphers().find(|cipher| **cipher != REVERSE)
    }

    /// Whether `cipher` could add anything to the steps so far.
    pub fn may_hold(&self, cipher: &Cipher) -> bool {
        // Words that were guessed are no cipher's text.
        if self.ambiguity.doubt > 0 || is_binary(self.text) && cipher.takes != Data::Bytes {
            return false;
        }
        let Some(outer) = self.outer_cipher() else { return true };
        match outer.effect {
            // A reversal beside one keyed cipher is a view of the text, and three in a stack are not sought.
            _ if *cipher == REVERSE => !self.is_stacked(),
            // Two shifts make one, but a text may be encoded twice.
            Effect::Encodes => outer != cipher || cipher.takes == Data::Bytes || self.steps[0].key.is_empty(),
            Effect::Rewrites => cipher.effect != Effect::Rewrites,
            // That key was fitted to a language's letter counts, which only a transposition keeps, or wraps a code.
            Effect::Replaces => cipher.effect == Effect::Moves || cipher.is_code_of_bytes(),
            Effect::Moves => self.family.is_none_or(|family| family == cipher.family),
        }
    }
}
