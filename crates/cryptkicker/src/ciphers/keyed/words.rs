//! Listed words as keys.

use std::ops::Range;

use cryptkicker_model::tables::{Cost, NAT};

use super::KeyedSearch;
use super::scheme::Reads;
use super::writing::Writing;
use crate::Budget;
use crate::ciphers::attack::Finding;
use crate::ciphers::route::Route;
use crate::ciphers::square::Square;
use crate::keyword::Keywords;

/// The pairs that a lone keyword is tried on, and that one of several is.
const LONE_SAMPLE: usize = 100;
const SHARED_SAMPLE: usize = 60;
/// The keys that go on to be judged, if they are within so many nats of the best.
const KEPT: (usize, f64) = (12, 14.0);
/// For each stage of the search for a lone word: whether the list is the long one, and the routes by rank.
const LONE_STAGES: [(bool, Range<usize>); 5] = [
    (false, 0..1),
    (true, 0..1),
    (false, 1..Route::COMMON),
    (false, Route::COMMON..usize::MAX),
    (true, 1..Route::COMMON),
];
/// For each stage of the search for several words: whether the list is the long one, the numbers of the starts, and
/// how many routes there are.
const SHARED_STAGES: [(bool, Range<usize>, usize); 4] =
    [(false, 0..2, 1), (false, 2..12, 1), (false, 1..8, Route::COMMON), (true, 0..4, 1)];
/// The microseconds of a glance at each word of the short list and of the long one.
const LIST_WORK: [f64; 2] = [2e3, 2e4];
/// Reading a sample to its end takes this many glances.
const READING: f64 = 4.0;

impl<const N: usize> KeyedSearch<'_, N> {
    fn gives_up_early(&self) -> bool {
        N == 1 && self.schemes.iter().all(|(_, scheme)| !scheme.is_rough())
    }

    fn shared_stages(&self) -> impl Iterator<Item = (bool, Range<usize>, usize)> {
        SHARED_STAGES.into_iter().filter(|stage| stage.2 == 1 || self.cells.is_square())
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
            _ => (self.shared_stages())
                .map(|(is_long, starts, routes)| list(is_long) * READING * (N * starts.len() * routes) as f64)
                .collect(),
        }
    }

    pub fn words(&self, stage: usize, budget: &Budget) -> Vec<Finding> {
        let lone = LONE_STAGES.into_iter().map(|(is_long, ranks)| (is_long, ranks, 1)).nth(stage);
        let own = if N == 1 { lone } else { self.shared_stages().nth(stage) };
        let Some((is_long, ranks, routes)) = own else { return Vec::new() };
        let keywords = Keywords::of(self.subject.model, is_long);
        if self.gives_up_early() {
            return self.lone_word(&keywords, ranks, budget);
        }
        let mut found = Vec::new();
        for start in ranks.filter(|_| keywords.len() > 0) {
            for (_, scheme) in &self.schemes {
                let Some(key) = self.words_in_turn(&keywords, &**scheme, (start, routes), budget) else {
                    return found;
                };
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
        (start, routes): (usize, usize),
        budget: &Budget,
    ) -> Option<[Square; N]> {
        let (pairs, table) = (SHARED_SAMPLE.min(scheme.len() / 2), self.table());
        let writings = &self.writings()[..routes];
        let square = |word: &[u8], writing: &Writing| writing.square(self.places_of(word, &mut [0; 16]));
        let mut key = [square(keywords.get(start * start % keywords.len()).0, &writings[start % routes]); N];
        let mut settled = 0;
        for turn in 0..3 * N {
            let changing = (start / routes + turn) % N;
            let by_best_route = |word: &[u8]| {
                let costed = |writing: &Writing| {
                    let mut key = key;
                    key[changing] = square(word, writing);
                    (
                        scheme.cost_within(table, pairs, &key, Cost::MAX, &mut Default::default()),
                        key[changing],
                    )
                };
                writings.iter().map(costed).min_by_key(|it| it.0)
            };
            let odds = |word: &[u8]| Some((-f64::from(by_best_route(word)?.0) / NAT, 0));
            let (_, best) = by_best_route(keywords.best(1, budget, odds).pop()?.word)?;
            settled =
                if std::mem::replace(&mut key[changing], best).holds == best.holds { settled + 1 } else { 1 };
            if settled == N {
                break;
            }
        }
        Some(key)
    }
}
