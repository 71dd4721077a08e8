//! A plaintext that some key gives, judged as words.

use cryptkicker_model::tables::{Cost, NAT};

use super::appraisal::{Appraisal, Sense};
use super::chore::{Search, Uncovered, Yield};
use super::claim::{Claim, decipher};
use super::layer::{Belief, Layer};
use super::peel::weight_of_code;
use super::policy::POLICY;
use super::puzzle::language_penalty;
use crate::answer::{evidence_of_file, may_have_parts};
use crate::ciphers::attack::{Finding, Found, Gives, THEN};
use crate::ciphers::keys::in_other_variants;
use crate::ciphers::subject::{Order, Subject};
use crate::ciphers::substitution::Table;
use crate::ciphers::{REVERSE, Step};
use crate::rank::Rank;
use crate::score::{self, fit};
use crate::text::{Ciphertext, Gap};
use crate::{Budget, Model, bytes};

/// A search's keys are judged until they come to this many letters, and the best in any case.
const LETTERS_JUDGED: usize = 5000;
const MOST_JUDGED: usize = 24;
/// Of the keys that letter counts alone suggest, this many uncover layers, if they are this close to the best.
const FITTED_TO_COUNTS: (usize, f64) = (3, 5.0);
const LETTERS_PREVIEWED: usize = 80;

/// What turns a layer into a plaintext.
pub(super) enum Opener<'a> {
    Table(Table<'a>),
    Steps {
        /// In the order of enciphering.
        steps: Vec<Step>,
        /// The language in which they are undone, which may not be the one that reads the result best.
        model: &'a Model,
        /// The bytes at the end of the plaintext that only fill a block.
        padding: usize,
    },
}

pub(super) struct Reading<'a> {
    pub layer: &'a Layer<'a>,
    pub opener: Opener<'a>,
    /// The number of the search that found it.
    pub search: Option<usize>,
    pub model: &'a Model,
    pub spaced: bool,
    /// The letters that were judged, and their cost as words.
    pub letters: Vec<u8>,
    pub text_cost: Cost,
    pub key_cost: Cost,
    /// Against the layer being mere chance, with the key and all penalties paid for.
    pub odds: f64,
    /// The same against the plaintext's own letters in any order. A key can be fitted to letter counts alone.
    pub net: f64,
    pub fit: f64,
    pub sense: Sense,
    /// What it costs for the letters and words that deciphering had to guess to be right.
    pub doubt: Cost,
    /// As an [`Appraisal`] has them.
    pub figures: String,
    /// It is hidden in the layer, whose own reading it explains too.
    pub is_hidden: bool,
}

/// Turns what a search has found into readings and layers.
pub(super) fn judge<'a>(found: Vec<Found<'a>>, search: &Search<'a>, budget: &Budget) -> Yield<'a> {
    let Search { layer, cipher, view, penalty, .. } = *search;
    let (language, subject) = (&layer.puzzle.languages[view.language], layer.subject(view));
    let (mut done, mut keys) = (Yield::default(), Vec::new());
    for found in found {
        match found {
            Found::Table(table) => done.readings.push(Reading::of_table(table, layer, penalty)),
            Found::Objection(objection) => done.objection = layer.is_paste().then_some(objection),
            Found::Key(finding) if !layer.puzzle.given.admits(cipher, &finding.key) => {}
            Found::Key(finding) => match finding.gives {
                Gives::Contents(evidence) => {
                    let belief = Belief::of_form(POLICY.code_weight(evidence) - POLICY.found_code);
                    done.layers.extend(Uncovered::new(layer, language.step(cipher, &finding.key), belief));
                }
                Gives::Ciphertext(_) => done.layers.extend(uncover(search, &finding)),
                _ => keys.push(finding),
            },
        }
    }
    keys.highest_first(|key| key.odds);
    let best = keys.first().map_or(0.0, |best| best.odds);
    if view.order == Order::Shuffled {
        let likely =
            keys.iter().take(FITTED_TO_COUNTS.0).filter(|it| it.odds > (best - FITTED_TO_COUNTS.1).max(0.0));
        done.layers.extend(likely.filter_map(|finding| uncover(search, finding)));
        return done;
    }
    let least = (best - POLICY.within_reach).max(POLICY.least_letter_odds);
    let most = (LETTERS_JUDGED / subject.length.max(layer.text.len() / 8).max(1)).clamp(1, MOST_JUDGED);
    let is_best_so_far = |it: &Finding| {
        matches!(it.gives, Gives::Message(_) | Gives::Guess | Gives::Amended(..)) && it.odds == best
    };
    let worth_judging =
        keys.iter().take(most).take_while(|it| it.odds > least || is_best_so_far(it)).enumerate();
    let read = |finding: &Finding| {
        let reversal = (view.order == Order::Backwards).then(|| Step::new(REVERSE.name, ""));
        let keys = finding.key.splitn(if finding.gives == Gives::Twice { 2 } else { 1 }, THEN);
        let claim = Claim {
            layer,
            steps: reversal.into_iter().chain(keys.map(|key| language.step(cipher, key))).collect(),
            // The language's penalty is added for whichever language reads it best.
            cost: finding.cost + penalty - language_penalty(language.rank),
            chance: match finding.gives {
                Gives::Decoded(chance) | Gives::Hidden(chance) | Gives::Amended(chance, _) => Some(chance),
                _ => subject.is_lettered.then_some(subject.chance * subject.length as f64),
            },
            is_hidden: matches!(finding.gives, Gives::Hidden(_)),
        };
        match finding.gives {
            Gives::Message(rank) => claim.judge(rank).map(|reading| reading.or_garbled(finding, penalty)),
            Gives::Amended(_, rank) => claim.judge(rank),
            _ => claim.judge(language.rank),
        }
    };
    for (rank, finding) in worth_judging.take_while(|(rank, _)| *rank == 0 || !budget.is_spent()) {
        let Some(reading) = read(finding) else { continue };
        // A key that half reads may be right, in a variant of the cipher that its attack does not try.
        if rank == 0 && reading.net > fit::GOOD_ODDS && !reading.reads_well() {
            let others = in_other_variants(cipher, &finding.key)
                .filter(|(key, _)| layer.puzzle.given.admits(cipher, key));
            let others = others.map(|(key, cost)| Finding { key, cost: finding.cost + cost, ..*finding });
            done.readings.extend(others.filter_map(|other| read(&other)));
        }
        done.readings.push(reading);
    }
    done
}

/// The ciphertext of a second cipher. Its readings pay for this key too, and gain what it did for the letter counts.
fn uncover<'a>(search: &Search<'a>, finding: &Finding) -> Option<Uncovered<'a>> {
    let Search { layer, cipher, view, .. } = *search;
    let language = &layer.puzzle.languages[view.language];
    let mut inner = Uncovered::new(layer, language.step(cipher, &finding.key), Belief::default()).ok()?;
    let (before, after) = (layer.subject(view), Subject::new(&inner.text, language.model, language.alphabet));
    let penalty = layer.puzzle.penalty(cipher) + POLICY.stack + layer.repetition();
    let (gain, cost) = ((before.chance - after.chance) * before.letters.len() as f64, finding.cost + penalty);
    // It is never likelier than the layer that it came from.
    let promise = (finding.odds - penalty).min(0.0) - POLICY.band;
    inner.family = if let Gives::Ciphertext(family) = finding.gives { family } else { None };
    inner.belief = Belief { weight: gain - cost, promise, cost };
    Some(inner)
}

impl<'a> Reading<'a> {
    /// One whose key costs nothing.
    pub fn new(
        layer: &'a Layer<'a>,
        opener: Opener<'a>,
        model: &'a Model,
        letters: Vec<u8>,
        text_cost: Cost,
        Appraisal { gain, fit, spaced, sense, figures }: Appraisal,
    ) -> Self {
        let (search, key_cost, odds, net, is_hidden) = (None, 0, gain, gain, false);
        Self {
            layer,
            opener,
            search,
            model,
            spaced,
            letters,
            text_cost,
            key_cost,
            odds,
            net,
            fit,
            sense,
            doubt: 0,
            figures,
            is_hidden,
        }
    }

    fn of_table(table: Table<'a>, layer: &'a Layer<'a>, penalty: f64) -> Self {
        let (puzzle, Table { theory, text_cost, key_cost, odds, fit, .. }) = (layer.puzzle, &table);
        let letters: Vec<u8> =
            theory.excerpt.symbols.iter().map(|&symbol| table.codes[usize::from(symbol)]).collect();
        let as_prose = fit * letters.len() as f64;
        let mut appraisal =
            Appraisal { gain: as_prose, fit: *fit, spaced: theory.spaced, ..Appraisal::default() };
        let keeps_marks = theory.text.names.iter().all(|name| name.starts_with(char::is_alphabetic));
        if !keeps_marks {
            appraisal.gain -= puzzle.shape;
        } else if may_have_parts(layer.text) {
            let letters: Vec<_> = table.letters().into_iter().map(Some).collect();
            let plain = theory.text.render(&letters, None, &[]).0;
            // A table is sought in the whole paste, but must gain nothing by what is plain there.
            let plain = if layer.is_paste() { puzzle.frame.within(&plain) } else { plain };
            appraisal = appraisal.with_parts(&plain, theory.model, puzzle, f64::from(*key_cost) / NAT);
        }
        let appraisal = Appraisal {
            gain: odds - penalty + appraisal.gain - as_prose,
            spaced: theory.spaced,
            ..appraisal
        };
        let (model, text_cost, key_cost) = (theory.model, *text_cost, *key_cost);
        Self { key_cost, ..Self::new(layer, Opener::Table(table), model, letters, text_cost, appraisal) }
    }

    /// Garbled letters spoil whole words under the right key. Such a text is believed for its letters alone.
    fn or_garbled(self, finding: &Finding, penalty: f64) -> Self {
        let odds = finding.odds - penalty - POLICY.garbled.0;
        let fit = (finding.odds + finding.cost) / self.letters.len().max(1) as f64 + POLICY.garbled.1;
        match odds > self.odds.max(0.0) {
            true => Self { odds, net: odds, fit: self.fit.max(fit), ..self },
            false => self,
        }
    }

    /// That a layer of bytes is the answer. An archive is one only if it cannot be opened.
    pub fn of_bytes(layer: &'a Layer<'a>) -> Self {
        /// The start of a file is as good as a short sentence.
        const FILE: (f64, f64) = (30.0, 2.0);
        let model = layer.puzzle.languages[0].model;
        let is_file = evidence_of_file(&bytes::start_of(layer.text, LETTERS_PREVIEWED)).is_some()
            && weight_of_code(layer.puzzle, layer.text) < 0.0;
        let appraisal = match is_file {
            true => Appraisal { gain: FILE.0, fit: FILE.1, sense: Sense::Foreign, ..Appraisal::default() },
            false => Appraisal { sense: Sense::None, ..Appraisal::default() },
        };
        let opener = Opener::Steps { steps: Vec::new(), model, padding: 0 };
        Self::new(
            layer,
            opener,
            model,
            Vec::new(),
            0,
            Appraisal { figures: crate::ciphers::describe(&layer.steps), ..appraisal },
        )
    }

    pub fn table(&self) -> Option<&Table<'a>> {
        if let Opener::Table(table) = &self.opener { Some(table) } else { None }
    }

    /// Those that made the layer, unless a table did.
    pub fn own_steps(&self) -> &[Step] {
        if let Opener::Steps { steps, .. } = &self.opener { steps } else { &[] }
    }

    /// Calls `read` with the symbols of the whole text, the model's code for each, and any padding that follows.
    pub fn with_text<R>(&self, read: impl FnOnce(&Ciphertext, &[u8], &str) -> R) -> Option<R> {
        match &self.opener {
            Opener::Table(table) => Some(read(table.theory.text, &table.codes, "")),
            Opener::Steps { steps, model, padding } => {
                let (plain, _) = decipher(self.layer, steps, model)?;
                let (plain, padding) = plain.split_at(plain.len() - padding);
                let text = Ciphertext::of_letters(plain).ok()?;
                Some(read(&text, &score::codes_of(&text, self.model), padding))
            }
        }
    }

    /// All of it, with the spaces that the ciphertext has.
    pub fn plaintext(&self) -> Option<String> {
        if bytes::is_binary(self.layer.text) {
            return None;
        }
        self.with_text(|text, codes, _| {
            let letter = |&code: &u8| self.model.alphabet().letters().get(usize::from(code)).copied();
            text.render(&codes.iter().map(letter).collect::<Vec<_>>(), None, &[]).0
        })
    }

    /// The letters that were judged.
    pub fn spelled(&self) -> impl Iterator<Item = char> {
        self.letters.iter().map(|&code| self.model.alphabet().letters()[usize::from(code)])
    }

    /// Its start, roughly laid out.
    pub fn preview(&self) -> String {
        let gaps = self.table().filter(|_| self.spaced).map_or(&[][..], |table| &table.theory.excerpt.gaps);
        let space = |at: usize| (at > 0 && gaps.get(at) >= Some(&Gap::Word)).then_some(' ');
        self.spelled()
            .take(LETTERS_PREVIEWED)
            .enumerate()
            .flat_map(|(at, it)| space(at).into_iter().chain([it]))
            .collect()
    }

    pub fn reads_well(&self) -> bool {
        fit::reads_well(self.net - self.layer.belief.cost, self.fit, self.spaced)
    }

    /// Whether it came straight out of a code that shows in the text.
    fn is_decoded(&self) -> bool {
        let is_bare = matches!(&self.opener, Opener::Steps { steps, .. } if steps.is_empty());
        is_bare && self.layer.is_decoded()
    }

    /// The chance that the right plaintext is among those found, if this is the best. That a code fits says nothing
    /// of what it holds.
    pub fn trust(&self) -> f64 {
        let logistic = |value: f64| 1.0 / (1.0 + (-value).exp());
        let plausibility = |odds: f64| logistic((odds - POLICY.even_odds) / POLICY.spread_of_odds);
        if self.sense == Sense::None {
            return if self.is_decoded() { POLICY.trust_in_no_language } else { 0.0 };
        }
        if self.is_decoded() {
            return plausibility(self.net - self.layer.belief.cost);
        }
        let is_usual = self.table().is_some() && self.layer.belief.promise >= 0.0;
        let whole = logistic((self.fit - POLICY.half_right_fit.0) / POLICY.half_right_fit.1);
        whole
            * plausibility(self.net - self.layer.belief.cost - if is_usual { 0.0 } else { POLICY.many_tries })
    }

    /// Whether a plaintext that reads well may still be another cipher's, with a likelier key.
    pub fn may_be_disguise(&self) -> bool {
        let gain = self.fit * self.letters.len() as f64;
        self.reads_well() && !self.own_steps().is_empty() && self.net < (1.0 - POLICY.dear_key) * gain
    }

    /// Whether it may have the right words in the wrong order, which `other` would put right.
    pub fn may_be_reordered_in(&self, other: &Layer) -> bool {
        let is_sibling = other.is_reversed() && other.steps.len() == self.layer.steps.len();
        self.table().is_some() && self.spaced && self.layer.is_reversed() && is_sibling && self.reads_well()
    }

    /// Whether another has the same steps, and is no likelier.
    pub fn makes_needless(&self, other: &Self) -> bool {
        let are_steps = self.table().is_none() && other.table().is_none();
        are_steps
            && std::ptr::eq(self.layer, other.layer)
            && self.own_steps() == other.own_steps()
            && self.odds >= other.odds
    }
}
