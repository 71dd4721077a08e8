//! Listed words as keys.

use std::ops::Range;

use cryptkicker_model::tables::{Cost, NAT};

use super::KeyedSearch;
use super::scheme::Reads;
use crate::Budget;
use crate::ciphers::attack::Finding;
use crate::ciphers::square::Square;
use crate::keyword::Keywords;

/// The pairs that a lone keyword is tried on, and that one of several is.
const LONE_SAMPLE: usize = 100;
const SHARED_SAMPLE: usize = 60;
/// The keys that go on to be judged, if they are within so many nats of the best.
const KEPT: (usize, f64) = (12, 14.0);
/// For each stage of the search for a lone word: whether the list is the long one, and the routes by rank.
const LONE_STAGES: [(bool, Range<usize>); 3] = [(false, 0..1), (true, 0..1), (false, 1..usize::MAX)];
/// The same for several words, with the numbers of the starts.
const SHARED_STAGES: [(bool, Range<usize>); 3] = [(false, 0..2), (false, 2..12), (true, 0..4)];
/// The microseconds of a glance at each word of the short list and of the long one.
const LIST_WORK: [f64; 2] = [2e3, 2e4];
/// Reading a sample to its end takes this many glances.
const READING: f64 = 4.0;

impl<const N: usize> KeyedSearch<'_, N> {
    fn gives_up_early(&self) -> bool {
        N == 1 && self.schemes.iter().all(|(_, scheme)| !scheme.is_rough())
    }

    pub(super) fn work_of_words(&self, slowness: f64) -> Vec<f64> {
        let list = |is_long: bool| LIST_WORK[usize::from(is_long)] * slowness * self.schemes.len() as f64;
        let routes = if self.cells.is_square() { 48 } else { 1 };
        match N {
            1 => {
                let stages = LONE_STAGES.into_iter().filter(|(_, ranks)| ranks.start < routes);
                stages
                    .map(|(is_long, ranks)| list(is_long) * (ranks.end.min(routes) - ranks.start) as f64)
                    .collect()
            }
            _ => SHARED_STAGES
                .map(|(is_long, starts)| list(is_long) * READING * (N * starts.len()) as f64)
                .into(),
        }
    }

    pub fn words(&self, stage: usize, budget: &Budget) -> Vec<Finding> {
        let (is_long, ranks) = if N == 1 { &LONE_STAGES[stage] } else { &SHARED_STAGES[stage] }.clone();
        let keywords = Keywords::of(self.subject.model, is_long);
        if self.gives_up_early() {
            return self.lone_word(&keywords, ranks, budget);
        }
        let mut found = Vec::new();
        for start in ranks.filter(|_| keywords.len() > 0) {
            for (_, scheme) in &self.schemes {
                let Some(key) = self.words_in_turn(&keywords, &**scheme, start, budget) else { return found };
                if self.is_good(&**scheme, &key, 0.0) {
                    found.extend(self.finish(&**scheme, key, budget));
                }
                if self.reads_cleanly(&**scheme, &key) {
                    return found;
                }
            }
        }
        found
    }

    /// Whether no other words need be tried.
    fn reads_cleanly(&self, scheme: &dyn Reads<N>, key: &[Square; N]) -> bool {
        const ODDS_A_LETTER: f64 = 0.85;
        self.odds(scheme, key) > ODDS_A_LETTER * 2.0 * self.pairs(super::SAMPLE) as f64
    }

    /// A word's letters as places among the cells.
    fn places_of<'p>(&self, word: &[u8], places: &'p mut [u8; 16]) -> &'p [u8] {
        let own = word.iter().filter_map(|&code| self.places[usize::from(code)]);
        let count = places.iter_mut().zip(own).map(|(place, own)| *place = own).count();
        &places[..count]
    }

    /// Tries each word by some routes with each scheme, and gives up on it after a few letters.
    fn lone_word(&self, keywords: &Keywords, routes: Range<usize>, budget: &Budget) -> Vec<Finding> {
        let writings = &self.writings()[routes.start..routes.end.min(self.writings().len())];
        let best = |word: &[u8]| {
            let (mut best, mut places) = (None, [0; 16]);
            let word = self.places_of(word, &mut places);
            for writing in writings {
                let key = [writing.square(word); N];
                for (_, scheme) in &self.schemes {
                    let pairs = LONE_SAMPLE.min(scheme.len() / 2);
                    let Some(odds) = scheme.glance(&self.subject, &self.codes, self.filler, &key, pairs)
                    else {
                        continue;
                    };
                    let odds = odds - scheme.penalty() - writing.route.cost();
                    if best.as_ref().is_none_or(|(best, _, _)| odds > *best) {
                        best = Some((odds, &**scheme, key));
                    }
                }
            }
            best
        };
        let tried =
            keywords.best(KEPT.0, budget, |word| best(word).map(|(odds, _, key)| (odds, key[0].digest())));
        let least = tried.first().map_or(0.0, |best| best.odds) - KEPT.1;
        let words = tried.iter().filter(|it| it.odds > least).map(|it| it.word).chain([&[][..]]);
        words.filter_map(best).filter_map(|(_, scheme, key)| self.finding(scheme, &key)).collect()
    }

    /// Keyed alphabets end alike, so a text half reads when only one word is right. The words are sought in turn.
    fn words_in_turn(
        &self,
        keywords: &Keywords,
        scheme: &dyn Reads<N>,
        start: usize,
        budget: &Budget,
    ) -> Option<[Square; N]> {
        let (pairs, table) = (SHARED_SAMPLE.min(scheme.len() / 2), self.table());
        let square = |word: &[u8]| self.writings()[0].square(self.places_of(word, &mut [0; 16]));
        let mut key = [square(keywords.get(start * start % keywords.len()).0); N];
        let mut settled = 0;
        for turn in 0..3 * N {
            let changing = (start + turn) % N;
            let odds = |word: &[u8]| {
                let mut key = key;
                key[changing] = square(word);
                let cost = scheme.cost_within(table, pairs, &key, Cost::MAX, &mut Default::default());
                Some((-f64::from(cost) / NAT, 0))
            };
            let best = square(keywords.best(1, budget, odds).pop()?.word);
            settled =
                if std::mem::replace(&mut key[changing], best).holds == best.holds { settled + 1 } else { 1 };
            if settled == N {
                break;
            }
        }
        Some(key)
    }
}
