//! Finds a transposition that has another cipher under it.
//!
//! Its keys are tried in turn, and the other cipher says which of the texts look like its own. Those become layers.
//! The opposite order needs no attack of its own: see [`Order::Shuffled`](crate::ciphers::subject::Order).

use super::layer::{Layer, View};
use super::policy::POLICY;
use crate::Budget;
use crate::ciphers::attack::{Attack, Duty, Finding, Found, Gives, Lead, Method, Probe, Round};
use crate::ciphers::keys::KeySpace;
use crate::ciphers::subject::Subject;
use crate::ciphers::trial::{batch, round_of, weigh_all};
use crate::ciphers::{Cipher, Effect, REVERSE};
use crate::rank::Rank;

/// In fewer letters two keys read as anything, and a longer text takes too long to move thousands of times.
const LENGTHS: std::ops::Range<usize> = 24..20_000;
/// In fewer letters a free table reads under some transposition or other, so only ciphers that show are sought.
const FEWEST_FOR_ANY: usize = 60;
/// The keys of a round whose texts become layers. Turns of the right order look nearly as good.
const KEPT: usize = 3;
/// A text must look better than the round's others by this many standard deviations, and by the second
/// number of nats if only its statistics speak for it.
const STANDS_OUT: f64 = 2.5;
const LUCK: f64 = 3.0;
/// The microseconds for each letter of a cipher's own probe, of a survey in its place, and of a layer's first tasks.
const PROBE_WORK: f64 = 0.15;
const SURVEY_WORK: f64 = 5.0;
const LAYER_WORK: f64 = 10.0;
/// The likeliest keys of an inner transposition, which its probe tries, and the letters that it reads under each.
const INNER_KEYS: usize = 160;
const GLANCE: usize = 60;
/// How far a cipher that replaces letters is taken to flatten their counts.
const EVENNESS: f64 = 8.0;

pub(super) fn is_keyed_transposition(cipher: &Cipher) -> bool {
    cipher.effect == Effect::Moves && *cipher != REVERSE
}

pub(super) fn may_cover(cipher: &Cipher, layer: &Layer, subject: &Subject) -> bool {
    let is_fit = subject.is_lettered && LENGTHS.contains(&subject.length);
    is_keyed_transposition(cipher) && is_fit && !layer.is_stacked() && !layer.is_reversed()
}

/// An attack for each cipher that may lie under `outer`, and one that leaves that open.
pub(super) fn attacks<'a>(
    outer: &'static Cipher,
    layer: &'a Layer<'a>,
    view: View,
) -> Vec<Box<dyn Attack<'a> + 'a>> {
    let (puzzle, subject) = (layer.puzzle, layer.subject(view));
    let own_counts = subject.odds_in_any_order(subject.letters.iter().copied());
    let flat_counts = subject.as_even_as(EVENNESS, subject.size()) - own_counts.max(0.0);
    let can_tell = |inner: &&&Cipher| {
        is_keyed_transposition(inner)
            || inner.effect == Effect::Replaces && matches!(inner.method, Method::Search(_))
    };
    let inners = puzzle.given.ciphers.iter().filter(can_tell).map(|&inner| Some(inner));
    let attack = |inner: Option<&'static Cipher>| {
        let keys = match puzzle.given.patterns_of(outer).next() {
            Some(pattern) => KeySpace::of_pattern(pattern, false, subject),
            None => KeySpace::of(outer, subject),
        };
        let evidence =
            inner.map_or(0.0, |inner| if inner.effect == Effect::Moves { own_counts } else { flat_counts });
        let penalty = POLICY.stack + inner.map_or(0.0, |inner| puzzle.penalty(inner));
        Box::new(Stack { outer, inner, subject, keys, probe: None, evidence, penalty, rounds: 0 })
            as Box<dyn Attack>
    };
    inners
        .chain((puzzle.given.ciphers.len() > 1 && subject.length >= FEWEST_FOR_ANY).then_some(None))
        .map(attack)
        .collect()
}

struct Stack<'a> {
    outer: &'static Cipher,
    /// With none, each key's text becomes a layer, for any cipher to try.
    inner: Option<&'static Cipher>,
    subject: &'a Subject<'a>,
    keys: KeySpace<'a>,
    probe: Option<Probe<'a>>,
    evidence: f64,
    penalty: f64,
    rounds: usize,
}

impl<'a> Attack<'a> for Stack<'a> {
    fn next_round(&self, _: &Lead) -> Option<Round> {
        let (count, work) = match self.inner {
            None => (1, LAYER_WORK),
            Some(inner) if inner.probe.is_some() || inner.effect == Effect::Moves => {
                (batch(self.rounds), PROBE_WORK)
            }
            Some(_) => (batch(self.rounds), SURVEY_WORK),
        };
        let work = work * self.subject.letters.len().min(400) as f64;
        let round = round_of(&self.keys, count, self.subject.text.len(), work, self.evidence)?;
        // A layer of which nothing speaks is one of very many.
        let crowding = if self.inner.is_none() { (self.rounds as f64).ln_1p() } else { 0.0 };
        Some(Round { penalty: round.penalty + self.penalty + crowding, duty: Duty::Never, ..round })
    }

    fn advance(&mut self, _: &Lead, budget: &Budget) -> Vec<Found<'a>> {
        let gives = Gives::Ciphertext(self.inner.map(|inner| inner.family));
        let layer = |(lead, (key, cost)): (f64, (String, f64))| {
            Found::Key(Finding { key, cost, odds: lead - cost, gives })
        };
        let (outer, subject, count) = (self.outer, self.subject, batch(self.rounds));
        self.rounds += 1;
        let Some(inner) = self.inner else {
            return self.keys.take(1).into_iter().map(|key| layer((0.0, key))).collect();
        };
        let probe = &*self.probe.get_or_insert_with(|| probe(inner, subject));
        let weigh = |key: &str| {
            let text = outer.decipher(subject.text, key, subject.alphabet, subject.model)?;
            Some(probe(&subject.codes_in(&text, subject.letters.len())))
        };
        let mut tried = weigh_all(self.keys.take(count), budget, &weigh);
        // Probes have scales of their own, so each text is measured against the rest, which are all wrong.
        let mean =
            |value: &dyn Fn(f64) -> f64| tried.iter().map(|it| value(it.0)).sum::<f64>() / tried.len() as f64;
        let middle = mean(&|look| look);
        let bar = middle + STANDS_OUT * mean(&|look| (look - middle).powi(2)).sqrt();
        // Statistics are odds already, and one of many texts looks like anything by luck.
        let bar =
            if inner.probe.is_none() && inner.effect != Effect::Moves { bar.max(0.0) + LUCK } else { bar };
        tried.iter_mut().for_each(|(look, _)| *look -= bar);
        tried.retain(|(lead, _)| *lead > 0.0);
        tried.highest_first(|(lead, (_, cost))| lead - cost);
        tried.into_iter().take(KEPT).map(layer).collect()
    }

    fn theory(&self) -> Option<String> {
        Some(format!("{} over {}", self.outer.title, self.inner.map_or("any cipher", |inner| inner.title)))
    }
}

/// The cipher's own probe, or else one made of what every cipher has.
fn probe<'a>(cipher: &'static Cipher, subject: &'a Subject<'a>) -> Probe<'a> {
    if let Some(own) = cipher.probe {
        return own(subject);
    }
    if cipher.effect != Effect::Moves {
        return Box::new(move |letters| {
            let text = subject.spell(letters);
            cipher.evidence(&Subject::new(&text, subject.model, subject.alphabet)).map_or(0.0, |it| it.weight)
        });
    }
    let keys = KeySpace::of(cipher, subject).take(INNER_KEYS);
    let orders: Vec<_> =
        keys.iter().filter_map(|(key, cost)| Some((sources(cipher, key, subject)?, *cost))).collect();
    Box::new(move |letters| {
        let odds = |(sources, cost): &(Vec<usize>, f64)| {
            Some(subject.glance(sources.iter().filter_map(|&source| letters.get(source).copied()))? - cost)
        };
        orders.iter().filter_map(odds).fold(0.0, f64::max)
    })
}

/// Where a transposition takes its first letters from, seen by moving a text whose letters all differ.
fn sources(cipher: &Cipher, key: &str, subject: &Subject) -> Option<Vec<usize>> {
    const FIRST_IDEOGRAPH: char = '\u{4e00}';
    let numbered: String = (FIRST_IDEOGRAPH..).take(subject.length).collect();
    let moved = cipher.decipher(&numbered, key, subject.alphabet, subject.model)?;
    moved.chars().take(GLANCE).map(|letter| (letter as usize).checked_sub(FIRST_IDEOGRAPH as usize)).collect()
}
