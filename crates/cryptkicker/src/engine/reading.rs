//! A plaintext that some key gives, judged as words.

use cryptkicker_model::tables::{Cost, NAT};

use super::chore::{Search, Uncovered, Yield};
use super::layer::{Belief, Layer};
use super::policy::POLICY;
use super::puzzle::language_penalty;
use crate::ciphers::attack::{Finding, Found, Gives};
use crate::ciphers::given::Spaces;
use crate::ciphers::subject::{Order, Subject};
use crate::ciphers::substitution::Table;
use crate::ciphers::{self, Effect, Family, REVERSE, Step};
use crate::rank::Rank;
use crate::score::fit::{self, FALSE_SPACES, good_fit};
use crate::score::{self, FILLERS, chance};
use crate::text::{Ciphertext, Excerpt, Gap};
use crate::{Budget, Model};

/// The nats that it costs for a text to end in fillers.
const PADDED: f64 = 2.0;
/// What a code holds need not be language. Such a text costs this much a character, up to the limit.
const NO_LANGUAGE: (f64, f64) = (0.4, 12.0);
/// The cost of a text that has no letters of the language to speak of.
const NO_READING: Cost = Cost::MAX / 2;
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
                Gives::Ciphertext => done.layers.extend(uncover(search, &finding)),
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
    let worth_judging = keys.iter().take(most).take_while(|finding| finding.odds > least).enumerate();
    for (_, finding) in worth_judging.take_while(|(rank, _)| *rank == 0 || !budget.is_spent()) {
        let reversal = (view.order == Order::Backwards).then(|| Step::new(REVERSE.name, ""));
        let claim = Claim {
            layer,
            steps: reversal.into_iter().chain([language.step(cipher, &finding.key)]).collect(),
            // The language's penalty is added for whichever language reads it best.
            cost: finding.cost + penalty - language_penalty(language.rank),
            chance: match finding.gives {
                Gives::Decoded(chance) | Gives::Hidden(chance) => Some(chance),
                _ => subject.is_lettered.then_some(subject.chance * subject.length as f64),
            },
            is_hidden: matches!(finding.gives, Gives::Hidden(_)),
        };
        done.readings.extend(claim.judge(language.rank));
    }
    done
}

/// The ciphertext of a second cipher. Its readings pay for this key too, and gain what it did for the letter counts.
fn uncover<'a>(search: &Search<'a>, finding: &Finding) -> Option<Uncovered<'a>> {
    let Search { layer, cipher, view, .. } = *search;
    let language = &layer.puzzle.languages[view.language];
    let mut inner = Uncovered::new(layer, language.step(cipher, &finding.key), Belief::default())?;
    let (before, after) = (layer.subject(view), Subject::new(&inner.text, language.model, language.alphabet));
    let penalty = layer.puzzle.penalty(cipher) + POLICY.stack + layer.repetition();
    let (gain, cost) = ((before.chance - after.chance) * before.letters.len() as f64, finding.cost + penalty);
    // It is never likelier than the layer that it came from.
    let promise = (finding.odds - penalty).min(0.0) - POLICY.band;
    inner.belief = Belief { weight: gain - cost, promise, cost };
    Some(inner)
}

impl<'a> Reading<'a> {
    fn of_table(table: Table<'a>, layer: &'a Layer<'a>, penalty: f64) -> Self {
        let Table { theory, text_cost, key_cost, odds, fit, .. } = table;
        let letters = theory.excerpt.symbols.iter().map(|&symbol| table.codes[usize::from(symbol)]).collect();
        let (model, spaced, odds, opener) =
            (theory.model, theory.spaced, odds - penalty, Opener::Table(table));
        Self {
            layer,
            opener,
            search: None,
            model,
            spaced,
            letters,
            text_cost,
            key_cost,
            odds,
            net: odds,
            fit,
            is_hidden: false,
        }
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
                let plain = decipher(self.layer, steps, model)?;
                let (plain, padding) = plain.split_at(plain.len() - padding);
                let text = Ciphertext::of_letters(plain).ok()?;
                Some(read(&text, &score::codes_of(&text, self.model), padding))
            }
        }
    }

    /// All of it, with the spaces that the ciphertext has.
    pub fn plaintext(&self) -> Option<String> {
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
        is_bare
            && self.layer.belief.promise > 0.0
            && !self.layer.ciphers().any(super::stack::is_keyed_transposition)
    }

    /// The chance that the right plaintext is among those found, if this is the best. That a code fits says nothing
    /// of what it holds.
    pub fn trust(&self) -> f64 {
        let logistic = |value: f64| 1.0 / (1.0 + (-value).exp());
        let plausibility = |odds: f64| logistic((odds - POLICY.even_odds) / POLICY.spread_of_odds);
        if self.is_decoded() {
            return plausibility(self.net);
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

/// Some steps that may open a layer, before their plaintext is judged.
pub(super) struct Claim<'a> {
    layer: &'a Layer<'a>,
    steps: Vec<Step>,
    /// The nats that the steps cost, and that the layer costs as mere chance if that is not its plaintext.
    cost: f64,
    chance: Option<f64>,
    is_hidden: bool,
}

impl<'a> Claim<'a> {
    /// That a layer is plain.
    pub fn as_it_stands(layer: &'a Layer<'a>) -> Self {
        Self { layer, steps: Vec::new(), cost: 0.0, chance: None, is_hidden: false }
    }

    /// The best reading in the language of this rank, or in another that suits the plaintext better.
    pub fn judge(&self, rank: usize) -> Option<Reading<'a>> {
        let languages = self.layer.puzzle.given.languages;
        let plain = decipher(self.layer, &self.steps, &languages[rank])?;
        let mut best: Option<Reading> = None;
        for padding in paddings(&plain, self.steps.iter()) {
            let kept = &plain[..plain.len() - padding];
            let text = Ciphertext::of_letters(kept).ok()?;
            let excerpt = Excerpt::of(&text);
            let in_language = |other: usize| {
                let opener = Opener::Steps { steps: self.steps.clone(), model: &languages[rank], padding };
                let has_cribs = score::has_cribs(kept, self.layer.puzzle.given.cribs, &languages[other]);
                has_cribs.then(|| self.in_language(opener, &text, &excerpt, other, padding > 0))
            };
            let own = in_language(rank);
            let may_be_foreign = own.as_ref().is_some_and(|own| {
                rank > 0 && own.fit > POLICY.partial_fit || POLICY.is_unfinished(own.fit, own.spaced)
            });
            let others = (0..languages.len()).filter(|&other| may_be_foreign && other != rank);
            let readings = best.into_iter().chain(own).chain(others.filter_map(in_language));
            best = readings.reduce(|best, other| if other.odds > best.odds { other } else { best });
        }
        best
    }

    fn in_language(
        &self,
        opener: Opener<'a>,
        text: &Ciphertext,
        excerpt: &Excerpt,
        rank: usize,
        is_padded: bool,
    ) -> Reading<'a> {
        let (layer, given) = (self.layer, &self.layer.puzzle.given);
        let model = &given.languages[rank];
        let codes = score::codes_of(text, model);
        let is_foreign =
            |name: &String| name.chars().next().is_some_and(|it| model.alphabet().index(it).is_none());
        let foreign: usize =
            text.names.iter().zip(&excerpt.counts).filter(|it| is_foreign(it.0)).map(|it| it.1).sum();
        let letters: Vec<u8> = excerpt.symbols.iter().map(|&symbol| codes[usize::from(symbol)]).collect();
        let weigh = |spaced: bool, penalty: f64| {
            let is_language = 2 * foreign < letters.len();
            let text_cost =
                if is_language { score::words_cost(model, excerpt, spaced, &letters) } else { NO_READING };
            let gain = f64::from(chance::of_text(excerpt, spaced && is_language) - text_cost) / NAT;
            let least = -(NO_LANGUAGE.0 * layer.text.len() as f64).min(NO_LANGUAGE.1);
            let kept = if self.steps.is_empty() { gain.max(least) } else { gain };
            (kept - penalty, gain / letters.len().max(1) as f64, text_cost, spaced)
        };
        let (gain, fit, text_cost, spaced) = match given.spaces {
            Spaces::Auto if text.has_word_breaks => {
                let own = weigh(true, 0.0);
                let without = (own.1 <= good_fit(true)).then(|| weigh(false, FALSE_SPACES));
                without.filter(|without| without.0 > own.0).unwrap_or(own)
            }
            spaces => weigh(spaces == Spaces::Trust, 0.0),
        };
        let net = gain - self.cost - language_penalty(rank) - if is_padded { PADDED } else { 0.0 };
        let share = letters.len() as f64 / text.symbols.len().max(1) as f64;
        let odds =
            net + self.chance.map_or(0.0, |it| it * share - f64::from(chance::of_symbols(excerpt)) / NAT);
        let (key_cost, net, is_hidden) = ((NAT * self.cost) as Cost, net.min(odds), self.is_hidden);
        Reading {
            layer,
            opener,
            search: None,
            model,
            spaced,
            letters,
            text_cost,
            key_cost,
            odds,
            net,
            fit,
            is_hidden,
        }
    }
}

/// The plaintext, with what the ciphers blurred put right.
fn decipher(layer: &Layer, steps: &[Step], model: &Model) -> Option<String> {
    let undo = |(text, ambiguity): (String, _), step| ciphers::undo(&text, &ambiguity, step, model);
    let (text, ambiguity) =
        steps.iter().rev().try_fold((layer.text.to_owned(), layer.ambiguity.clone()), undo)?;
    Some(score::with_cribs(
        score::restore(text, &ambiguity, model),
        layer.puzzle.given.cribs,
        &ambiguity,
        model,
    ))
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
