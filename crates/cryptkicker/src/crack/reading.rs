//! A plaintext that some steps give, judged as words.

use cryptkicker_model::tables::{Cost, NAT};

use super::layer::Layer;
use super::policy::POLICY;
use crate::ciphers::substitution::Standing;
use crate::ciphers::{self, Family, Step};
use crate::score::{self, FILLERS, Substituted, chance};
use crate::solve::{Options, Spaces};
use crate::text::{Ciphertext, Excerpt};
use crate::{Budget, Model};

/// The nats that it costs for a text to end in fillers.
const PADDED: f64 = 2.0;
/// What a code holds need not be language. Such a text costs this much a character, up to the limit.
const NO_LANGUAGE: (f64, f64) = (0.4, 12.0);
/// The cost of a text that has no letters of the language to speak of.
const NO_READING: Cost = Cost::MAX / 2;
const LETTERS_COMPARED: usize = 200;

#[derive(Clone)]
pub(super) struct Reading<'a> {
    pub layer: &'a Layer<'a>,
    /// What made the layer from the plaintext, in the order of enciphering.
    pub steps: Vec<Step>,
    pub model: &'a Model,
    /// The language in which it was deciphered, which may not be the one that reads it best.
    deciphered_in: &'a Model,
    pub spaced: bool,
    /// The bytes at the end of the plaintext that only fill a block.
    pub padding: usize,
    /// The letters that were judged, and their cost as words.
    pub letters: Vec<u8>,
    pub text_cost: Cost,
    pub key_cost: Cost,
    /// Against the layer being mere chance, with the key and all doubts paid for.
    pub odds: f64,
    /// The same against the plaintext's own letters in any order. A key can be fitted to letter counts alone.
    pub net: f64,
    pub fit: f64,
    /// It is hidden in the layer, whose own reading it explains too.
    pub is_hidden: bool,
}

/// A way to read a layer, before it is judged.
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
    pub fn judge(&self, rank: usize, options: &'a Options) -> Option<Reading<'a>> {
        let plain = decipher(self.layer, &self.steps, &options.languages[rank])?;
        let mut best: Option<Reading> = None;
        for padding in paddings(&plain, &self.steps) {
            let text = Ciphertext::of_letters(&plain[..plain.len() - padding]).ok()?;
            let excerpt = Excerpt::of(&text);
            let deciphered_in = &options.languages[rank];
            let in_language = |rank: usize| {
                Some(Reading { deciphered_in, ..self.in_language(&text, &excerpt, padding, rank, options)? })
            };
            let own = in_language(rank);
            let may_be_foreign = own.as_ref().is_some_and(|own| {
                rank > 0 && own.fit > POLICY.partial_fit || POLICY.is_unfinished(own.fit, own.spaced)
            });
            let others = (0..options.languages.len()).filter(|&other| may_be_foreign && other != rank);
            best = best.into_iter().chain(own).chain(others.filter_map(in_language)).reduce(better);
        }
        best
    }

    fn in_language(
        &self,
        text: &Ciphertext,
        excerpt: &Excerpt,
        padding: usize,
        rank: usize,
        options: &'a Options,
    ) -> Option<Reading<'a>> {
        let model = &options.languages[rank];
        let codes = score::codes_of(text, model);
        if !options.cribs.iter().all(|crib| shows(crib, text, &codes, model)) {
            return None;
        }
        let is_foreign = |name: &String| {
            name.chars().next().is_some_and(|letter| model.alphabet().index(letter).is_none())
        };
        let foreign: usize = text
            .names
            .iter()
            .zip(&excerpt.counts)
            .filter(|(name, _)| is_foreign(name))
            .map(|(_, count)| count)
            .sum();
        let letters: Vec<u8> = excerpt.symbols.iter().map(|&symbol| codes[usize::from(symbol)]).collect();
        let own_chance = f64::from(chance::of_symbols(excerpt)) / NAT;
        let share = letters.len() as f64 / text.symbols.len().max(1) as f64;
        let doubt = self.cost
            + if rank > 0 { POLICY.later_language } else { 0.0 }
            + if padding > 0 { PADDED } else { 0.0 };
        let reading = |(spaced, spacing_doubt): (bool, f64)| {
            let (text_cost, gaps) = match (2 * foreign >= letters.len(), spaced) {
                (true, _) => (NO_READING, 0),
                (false, true) => {
                    (score::words_cost(model, excerpt, true, &letters), chance::of_gaps(excerpt))
                }
                (false, false) => (score::words_cost(model, excerpt, false, &letters), 0),
            };
            let gain = own_chance + f64::from(gaps - excerpt.repetition - text_cost) / NAT;
            let fit = gain / letters.len().max(1) as f64;
            let mut net = gain - doubt - spacing_doubt;
            if self.steps.is_empty() {
                net = net.max(
                    -(NO_LANGUAGE.0 * self.layer.text.len() as f64).min(NO_LANGUAGE.1)
                        - doubt
                        - spacing_doubt,
                );
            }
            let odds = net + self.chance.map_or(0.0, |chance| chance * share - own_chance);
            let (steps, letters) = (self.steps.clone(), letters.clone());
            Reading {
                layer: self.layer,
                steps,
                model,
                deciphered_in: model,
                spaced,
                padding,
                letters,
                text_cost,
                key_cost: (NAT * self.cost) as Cost,
                odds,
                net: net.min(odds),
                fit,
                is_hidden: self.is_hidden,
            }
        };
        let spaced = match options.spaces {
            Spaces::Auto if text.has_word_breaks => reading((true, 0.0)),
            Spaces::Trust => return Some(reading((true, 0.0))),
            _ => return Some(reading((false, 0.0))),
        };
        Some(if spaced.fit > POLICY.good_fit[1] {
            spaced
        } else {
            better(spaced, reading((false, POLICY.false_spaces)))
        })
    }
}

fn better<'a>(first: Reading<'a>, second: Reading<'a>) -> Reading<'a> {
    if second.odds > first.odds { second } else { first }
}

/// The plaintext, with what the ciphers blurred put right.
fn decipher(layer: &Layer, steps: &[Step], model: &Model) -> Option<String> {
    let undo = |(text, blur): (String, _), step| ciphers::undo(&text, &blur, step, model);
    let (text, blur) = steps.iter().rev().try_fold((layer.text.to_owned(), layer.blur.clone()), undo)?;
    Some(score::restore(text, &blur, model))
}

/// The lengths in bytes that the fillers at the end may have. The first of them may end a word, as in `six`.
fn paddings(plain: &str, steps: &[Step]) -> Vec<usize> {
    let fills =
        |step: &Step| ciphers::by_name(&step.name).is_ok_and(|cipher| cipher.family != Family::Periodic);
    let last = plain
        .trim_end()
        .chars()
        .next_back()
        .filter(|&last| FILLERS.contains(last) && steps.iter().any(fills));
    let Some(filler) = last else { return vec![0] };
    let kept = plain.trim_end_matches([filler, ' ', '\n']).len();
    let first = kept + plain[kept..].find(filler).unwrap_or(0) + filler.len_utf8();
    if kept == 0 { vec![0] } else { vec![plain.len() - kept, plain.len() - first] }
}

fn shows(crib: &str, text: &Ciphertext, codes: &[u8], model: &Model) -> bool {
    let crib: Vec<u8> =
        model.alphabet().fold(crib).chars().filter_map(|letter| model.alphabet().index(letter)).collect();
    let is_crib =
        |run: &[u16]| run.iter().zip(&crib).all(|(&symbol, &letter)| codes[usize::from(symbol)] == letter);
    crib.is_empty() || text.symbols.windows(crib.len()).any(is_crib)
}

impl Reading<'_> {
    /// With its padding.
    pub fn plaintext(&self) -> Option<String> {
        decipher(self.layer, &self.steps, self.deciphered_in)
    }

    /// Without its padding, and split into words.
    pub fn in_words(&self, budget: &Budget) -> Option<String> {
        let plain = self.plaintext()?;
        let text = Ciphertext::of_letters(&plain[..plain.len() - self.padding]).ok()?;
        let codes = score::codes_of(&text, self.model);
        let letters = Substituted { key: &codes, symbols: &text.symbols };
        let starts =
            (!self.spaced).then(|| score::word_starts(&self.model.tables(), letters, &text.gaps, budget));
        let own: Vec<Option<char>> = text.names.iter().map(|name| name.chars().next()).collect();
        Some(text.render(&own, starts.as_deref(), &[]).0)
    }

    pub fn standing(&self) -> Standing {
        let alphabet = self.model.alphabet().letters();
        let letters: String =
            self.letters.iter().take(LETTERS_COMPARED).map(|&code| alphabet[usize::from(code)]).collect();
        let preview = letters.chars().take(80).collect();
        Standing { odds: self.odds, reads_well: self.reads_well(), letters, preview }
    }

    pub fn has_dear_key(&self) -> bool {
        self.reads_well()
            && self.net < (1.0 - POLICY.dear_key) * self.fit * self.letters.len() as f64
            && !self.steps.is_empty()
    }

    pub fn reads_well(&self) -> bool {
        POLICY.reads_well(self.net, self.fit, self.spaced)
    }
}
