//! The search under one theory, and what its results say about that theory.

use cryptkicker_model::tables::{Cost, NAT};
use tracing::debug;

use super::attack::Table;
use super::contacts::pairs_like_language;
use super::judge::Judge;
use super::keyed;
use super::pool::{Pool, Reading};
use super::prior::KeyPrior;
use super::rules::Rules;
use super::scope::Scope;
use super::search::{self, Keys};
use super::theory::Theory;
use crate::Budget;
use crate::ciphers::given::{Given, Objection};
use crate::optimize::Letters;
use crate::score::{chance, fit};

/// Of one search's keys, those further down are almost never right.
const MOST_JUDGED: usize = 30_000;
/// The keys judged first, how many times as many follow in each batch, and the most between looks at the budget.
const FIRST_BATCH: usize = 4;
const BATCH_GROWTH: usize = 8;
const LARGEST_BATCH: usize = 8192;
/// The most symbols that a homophonic key may have.
const MOST_HOMOPHONES: usize = 1000;
/// From this length on, annealing seldom goes astray where a beam without word breaks does.
pub(super) const LONG_ENOUGH_TO_ANNEAL: usize = 100;
/// A text of this length that fits no better than this is far from read, and no key nearby will mend it.
const FAR_FROM_READ: (usize, f64) = (200, 0.4);
/// How many more readings each later search polishes.
const POLISHING_GROWTH: usize = 3;
/// A named key needs no search if no single change wins back this share of its lead over unnamed keys.
const NAMED_LEAD_AT_RISK: f64 = 0.25;
/// About one short text in twenty fits better than this, with word breaks and without. The second pair holds after
/// a first search, which finds the texts that fit best.
const BEST_FITS: [[f64; 2]; 2] = [[2.35, 1.9], [2.1, 1.6]];

pub(super) struct Attempt<'a> {
    pub theory: Theory<'a>,
    pub pool: Pool<'a>,
    /// How many searches have been run, each harder than the last.
    pub depth: usize,
    /// Whether the last search left the best reading as it was.
    pub is_stable: bool,
    /// Whether the best reading has a named key that no search could better.
    pub has_safe_name: bool,
    pub pairs_like_language: bool,
    /// The cost of the text as mere chance, which readings must beat.
    chance: Cost,
    seed: u64,
}

impl<'a> Attempt<'a> {
    pub fn new(theory: Theory<'a>, given: &Given) -> Result<Self, Objection> {
        let Theory { text, excerpt, model, spaced, homophonic, .. } = theory;
        if text.names.len() > MOST_HOMOPHONES {
            return Err(Objection::TooManySymbols { found: text.names.len(), most: MOST_HOMOPHONES });
        }
        let rules = Rules::new(text, given, model.alphabet(), spaced, !homophonic)?;
        let prior = KeyPrior::new(&theory, &rules, Scope::of(given), given.readings);
        Ok(Self {
            theory,
            pool: Pool::new(theory, rules, prior),
            depth: 0,
            is_stable: false,
            has_safe_name: false,
            pairs_like_language: pairs_like_language(&excerpt.symbols, &excerpt.counts),
            chance: chance::of_text(excerpt, spaced),
            seed: given.seed,
        })
    }

    pub fn best(&self) -> Option<&Reading> {
        self.pool.readings.first()
    }

    fn odds_of(&self, reading: &Reading) -> f64 {
        f64::from(self.chance - reading.cost) / NAT - self.theory.penalty
    }

    fn fit_of(&self, reading: &Reading) -> f64 {
        let gain = self.chance - reading.text_cost - self.pool.prior.homophone_cost(&reading.key);
        f64::from(gain) / NAT / self.theory.excerpt.len() as f64
    }

    /// The log of how much likelier the best reading is than mere chance.
    pub fn odds(&self) -> f64 {
        self.best().map_or(f64::NEG_INFINITY, |best| self.odds_of(best))
    }

    pub fn fit(&self) -> f64 {
        self.best().map_or(f64::NEG_INFINITY, |best| self.fit_of(best))
    }

    pub fn reads_well(&self) -> bool {
        fit::reads_well(self.odds(), self.fit(), self.theory.spaced)
    }

    /// The readings, the best first.
    pub fn tables(&self) -> impl Iterator<Item = Table<'a>> {
        self.pool.readings.iter().map(|reading| Table {
            theory: self.theory,
            codes: reading.key.clone(),
            name: self.pool.prior.name(&reading.key).cloned(),
            slip: self.pool.prior.slip(&reading.key),
            text_cost: reading.text_cost,
            key_cost: reading.cost - reading.text_cost,
            odds: self.odds_of(reading),
            fit: self.fit_of(reading),
        })
    }

    /// Whether the text is too short for even a fine reading to pay for its key and reach the odds of the `lead`.
    pub fn is_beaten(&self, lead: f64) -> bool {
        let best = self.theory.pick(BEST_FITS[self.depth.min(1)]) * self.theory.excerpt.len() as f64;
        let reach = best - f64::from(self.pool.prior.random) / NAT - self.theory.penalty;
        !self.theory.is_favourite() && self.odds() < lead && reach < lead
    }

    /// Searches harder than before, unless no search could reach the odds of the `lead`.
    pub fn deepen(&mut self, lead: f64, budget: &Budget) {
        let before = self.best().map(|best| best.cost);
        if self.depth == 0 {
            self.try_named_keys(budget);
        }
        if !(self.has_safe_name || self.theory.named_only || self.is_beaten(lead)) {
            self.explore(budget);
        }
        self.depth += 1;
        self.is_stable = before == self.best().map(|best| best.cost);
        debug!(theory = %self.theory, depth = self.depth, odds = self.odds(), fit = self.fit(), "searched");
    }

    /// Judges one more key, found by other means.
    pub fn consider(&mut self, key: &[u8], budget: &Budget) {
        if self.theory.named_only {
            return;
        }
        self.pool.admit([key].into_iter());
        if self.odds() > 0.0 {
            self.pool.polish(1, budget);
        }
    }

    /// Readies the readings to be an answer, of which about `wanted` will be shown.
    pub fn settle(&mut self, wanted: usize, budget: &Budget) {
        if !self.theory.named_only {
            self.pool.fill(wanted, budget);
            keyed::weigh(self, budget);
            self.pool.allow_slip();
        }
    }

    fn try_named_keys(&mut self, budget: &Budget) {
        let named = self.pool.prior.named_keys();
        self.pool.admit(named.iter().map(|key| &key[..]));
        let is_safe = |best: &Reading| {
            let lead = f64::from(self.pool.prior.lead(&best.key));
            f64::from(self.pool.best_gain(&best.key, budget)) < NAMED_LEAD_AT_RISK * lead
        };
        self.has_safe_name = !self.theory.named_only && self.reads_well() && self.best().is_some_and(is_safe);
    }

    fn explore(&mut self, budget: &Budget) {
        let Theory { excerpt, model, spaced, homophonic, .. } = self.theory;
        let keys = self.search(&self.pool.rules.allowed, 1, budget);
        self.admit_found(&keys, budget);
        if !(spaced || homophonic || self.reads_well())
            && self.depth > 0
            && excerpt.len() >= LONG_ENOUGH_TO_ANNEAL
        {
            let (rules, schedule) = (&self.pool.rules, Theory::fallback(self.depth, self.seed));
            let loose = search::anneal(&model.tables().ngrams, excerpt, &rules.allowed, schedule, budget);
            let keys: Vec<Vec<u8>> = (0..loose.len())
                .filter_map(|number| rules.made_one_to_one(loose.key(number), &excerpt.counts))
                .collect();
            self.pool.admit(keys.iter().map(|key| &key[..]));
        }
        // The free search may well have found the cribs. If not, each place for them gets a search.
        if !(self.reads_well() && self.depth == 0) {
            let layouts = self.pool.rules.layouts.len();
            for layout in 0..layouts {
                if budget.is_spent() && self.best().is_some() {
                    break;
                }
                let keys = self.search(&self.pool.rules.layouts[layout], layouts, budget);
                self.admit_found(&keys, budget);
            }
        }
        if !self.is_far_from_read() {
            self.pool.polish(if homophonic { 1 } else { 1 + POLISHING_GROWTH * self.depth }, budget);
        }
    }

    fn is_far_from_read(&self) -> bool {
        self.theory.excerpt.len() >= FAR_FROM_READ.0 && self.fit() <= FAR_FROM_READ.1
    }

    /// Judges a search's keys, a few first so that the rest have a rival to be measured against.
    fn admit_found(&mut self, keys: &Keys, budget: &Budget) {
        let (mut start, mut batch) = (0, FIRST_BATCH);
        let is_close =
            |&cost: &Cost| self.theory.homophonic || cost <= keys.costs[0] + self.theory.margin(self.depth);
        let worth_judging = keys.costs.partition_point(is_close).min(MOST_JUDGED);
        while start < worth_judging {
            self.pool.admit((start..worth_judging.min(start + batch)).map(|number| keys.key(number)));
            if budget.is_spent() || self.best().is_some() && self.is_far_from_read() {
                break;
            }
            start += batch;
            batch = (batch * BATCH_GROWTH).min(LARGEST_BATCH);
        }
    }

    /// One search among the `allowed` letters, with its part of an effort that `share` searches divide.
    fn search(&self, allowed: &[Letters], share: usize, budget: &Budget) -> Keys {
        let (theory, ngrams) = (&self.theory, self.theory.model.tables().ngrams);
        match &self.pool.judge {
            _ if theory.homophonic => search::anneal(
                &ngrams,
                theory.excerpt,
                allowed,
                theory.annealing(self.depth, share, self.seed),
                budget,
            ),
            Judge::Spaced(judge) => search::spaced(judge, allowed, theory.beam(self.depth, share), budget),
            Judge::Unspaced(..) => {
                search::unspaced(&ngrams, theory.excerpt, allowed, theory.beam(self.depth, share), budget)
            }
        }
    }
}
