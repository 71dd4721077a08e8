//! Annealing on keywords. Any phrase is a few letters before a tail that is in order, so far shorter texts give it
//! away than give away a free alphabet.

use cryptkicker_model::tables::{Cost, NAT};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::naming::{LONGEST_PHRASE, likeliest};
use super::scheme::Reads;
use super::{Annealing, KeyedSearch, SAMPLE};
use crate::ciphers::attack::Finding;
use crate::ciphers::route::Route;
use crate::ciphers::square::Square;
use crate::optimize::anneal::{self, Random, Schedule};
use crate::{Budget, parallel};

/// What each letter of a phrase costs a walk.
const LETTER: Cost = 20;
/// The letters of a phrase that a walk starts from.
const FIRST_LETTERS: usize = 7;
/// The chance that a setter writes the next square by the same route.
const SAME_ROUTE: f64 = 0.5;

/// The different letters of a phrase, as places, and its writing by rank.
#[derive(Clone, Copy)]
struct Phrase {
    letters: [u8; LONGEST_PHRASE + 1],
    length: usize,
    writing: usize,
}

impl Phrase {
    fn letters(&self) -> &[u8] {
        &self.letters[..self.length]
    }

    fn remove(&mut self, at: usize) {
        self.letters.copy_within(at + 1.., at);
        self.length -= 1;
    }

    /// Puts a letter in, or moves it if it is there already.
    fn insert(&mut self, at: usize, letter: u8) {
        if let Some(old) = self.letters().iter().position(|&own| own == letter) {
            self.remove(old);
        }
        let at = at.min(self.length);
        self.letters.copy_within(at..LONGEST_PHRASE, at + 1);
        (self.letters[at], self.length) = (letter, (self.length + 1).min(LONGEST_PHRASE));
    }

    /// Puts a letter in place of another, which takes its old place if it had one.
    fn replace(&mut self, at: usize, letter: u8) {
        match self.letters().iter().position(|&own| own == letter) {
            Some(old) => self.letters.swap(old, at),
            None => self.letters[at] = letter,
        }
    }
}

/// Some phrases, and their alphabets.
type Keyed<const N: usize> = ([Phrase; N], [Square; N]);

/// What walks draw from. Each item is there as often as it deserves.
struct Urns {
    letters: Vec<u8>,
    writings: Vec<usize>,
}

impl Urns {
    fn phrase(&self, writing: usize, random: &mut Random) -> Phrase {
        let mut phrase = Phrase { letters: [0; LONGEST_PHRASE + 1], length: 0, writing };
        (0..FIRST_LETTERS).for_each(|at| phrase.insert(at, draw(&self.letters, random)));
        phrase
    }

    #[inline]
    fn change(&self, phrase: &mut Phrase, random: &mut Random) {
        let bits = random.random::<u64>();
        let below = |shift: u32, count: usize| (usize::from((bits >> shift) as u16) * count) >> 16;
        let (at, letter) = (below(0, phrase.length), self.letters[below(16, self.letters.len())]);
        match below(32, 32) {
            0 if self.writings.len() > 1 => phrase.writing = draw(&self.writings, random),
            1..5 if phrase.length > 1 => phrase.remove(at),
            5..9 => phrase.insert(below(48, phrase.length), phrase.letters[at]),
            9..16 => phrase.insert(below(0, phrase.length + 1), letter),
            16..19 => phrase.letters.swap(at, below(48, phrase.length)),
            19..22 => {
                // A letter for another, somewhere else.
                phrase.remove(at);
                phrase.insert(below(48, phrase.length + 1), letter);
            }
            _ => phrase.replace(at, letter),
        }
    }
}

fn draw<T: Copy + Default>(urn: &[T], random: &mut Random) -> T {
    urn.choose(random).copied().unwrap_or_default()
}

impl<const N: usize> KeyedSearch<'_, N> {
    fn urns(&self) -> Urns {
        // The square roots of the chances, since the rare must be found too.
        let copies = |nats: f64| (20.0 * (-nats / 2.0).exp()).ceil() as usize;
        let letters = (0..).zip(&self.codes).filter(|(_, code)| **code < self.subject.ngrams.gap());
        let letter = |(place, &code): (u8, &u8)| {
            vec![place; copies(f64::from(self.subject.alone[usize::from(code)]) / NAT)]
        };
        let writings = self.writings().iter().enumerate();
        // Listed words have been tried by rows, so those get no more than columns.
        let copies = |route: Route| (400.0 * (-route.cost().max(2.0)).exp()).ceil() as usize;
        let writings = writings.flat_map(|(rank, it)| vec![rank; copies(it.route)]);
        Urns {
            letters: letters.flat_map(letter).collect(),
            writings: if self.writings().len() > 1 { writings.collect() } else { vec![0] },
        }
    }

    /// What some phrases cost a walk.
    fn prior(&self, phrases: &[Phrase; N]) -> Cost {
        let route = |phrase: &Phrase| (NAT * self.writings()[phrase.writing].route.cost()) as Cost;
        phrases.iter().map(|it| LETTER * it.length as Cost + route(it)).sum()
    }

    fn keyed_by(&self, phrases: [Phrase; N]) -> Keyed<N> {
        (phrases, phrases.map(|it| self.writings()[it.writing].square(it.letters())))
    }

    fn walk(
        &self,
        (scheme, key): (&dyn Reads<N>, Keyed<N>),
        schedule: Schedule,
        urns: &Urns,
        random: &mut Random,
        budget: &Budget,
    ) -> (Cost, Keyed<N>) {
        let (pairs, writings, mut present) = (self.pairs(SAMPLE), self.writings(), Default::default());
        let cost = |(phrases, key): &Keyed<N>, limit: Cost| {
            let prior = self.prior(phrases);
            self.cost(scheme, key, pairs, limit - prior, &mut present).saturating_add(prior)
        };
        let change = |(phrases, key): &mut Keyed<N>, random: &mut Random| {
            let changing = if N == 1 { 0 } else { random.random_range(0..N) };
            urns.change(&mut phrases[changing], random);
            key[changing] = writings[phrases[changing].writing].square(phrases[changing].letters());
        };
        anneal::anneal(key, schedule, random, change, cost, budget)
    }

    pub fn phrases(&self, annealing: Annealing, stage: usize, budget: &Budget) -> Vec<Finding> {
        let (urns, seed) = (self.urns(), self.subject.seed(stage));
        let (temperature, mut random) = (annealing.temperature_for(self.pairs(SAMPLE)), anneal::random(seed));
        let start = |scheme| {
            let first = draw(&urns.writings, &mut random);
            let phrases: [Phrase; N] = std::array::from_fn(|at| {
                let is_same = at == 0 || random.random_bool(SAME_ROUTE);
                urns.phrase(if is_same { first } else { draw(&urns.writings, &mut random) }, &mut random)
            });
            (scheme, self.keyed_by(phrases))
        };
        let starts = self.shared_out(annealing.walks).into_iter().map(start).collect();
        let walk = |(scheme, key), steps: usize, random: &mut Random| {
            let schedule = Schedule { steps, hottest: 1.2 * temperature, coolest: 0.8 * temperature };
            let (cost, key) = self.walk((scheme, key), schedule, &urns, random, budget);
            (cost + (NAT * scheme.penalty()) as Cost, (scheme, key))
        };
        let best = anneal::tournament(starts, annealing.steps, seed, walk, |(scheme, (phrases, key))| {
            budget.is_spent() || self.is_good(*scheme, key, 2.0 * f64::from(self.prior(phrases)) / NAT)
        });
        best.into_iter().take(2).flat_map(|(scheme, (_, key))| self.finish(scheme, key, budget)).collect()
    }

    /// The best key that short walks find from the phrases that come nearest to making this one.
    pub(super) fn nearest_phrases(
        &self,
        scheme: &dyn Reads<N>,
        key: &[Square; N],
        budget: &Budget,
    ) -> [Square; N] {
        const WALKS: usize = 4;
        const SCHEDULE: Schedule = Schedule { steps: 2500, hottest: 45.0, coolest: 15.0 };
        let (urns, writings) = (self.urns(), self.writings());
        let phrase = |square: Square| {
            let writing = likeliest(writings, &square);
            let mut phrase = Phrase { letters: [0; LONGEST_PHRASE + 1], length: 0, writing };
            let alphabet = writings[writing].alphabet(&square);
            let head = &alphabet.holds[..alphabet.word(self.cells.len()).len().clamp(1, LONGEST_PHRASE)];
            head.iter().enumerate().for_each(|(at, &letter)| phrase.insert(at, letter));
            phrase
        };
        let (start, schedule) =
            (self.keyed_by(key.map(phrase)), Schedule { steps: N * SCHEDULE.steps, ..SCHEDULE });
        let walk =
            |number: u64| self.walk((scheme, start), schedule, &urns, &mut anneal::random(number), budget);
        parallel::map(0..WALKS as u64, walk)
            .into_iter()
            .min_by_key(|it| it.0)
            .map_or(*key, |(_, (_, key))| key)
    }
}
