//! The search under one theory, and what its results say about that theory.

use cryptkicker_model::tables::{Cost, NAT};
use tracing::debug;

use super::contacts::pairing;
use super::judge::Judge;
use super::keyed;
use super::policy::{Evidence, POLICY};
use super::pool::{Pool, Reading};
use super::prior::KeyPrior;
use super::rules::{Letters, Rules};
use super::scope::Scope;
use super::search::{self, Keys};
use super::theory::Theory;
use crate::Budget;
use crate::score::chance;
use crate::solve::{Options, SolveError};
use crate::text::Gap;

/// Of one search's keys, those further down are almost never right.
const MOST_JUDGED: usize = 30_000;
/// The keys judged first, how many times as many follow in each batch, and the most between looks at the budget.
const FIRST_BATCH: usize = 4;
const BATCH_GROWTH: usize = 8;
const LARGEST_BATCH: usize = 8192;
/// How many letters a preview has.
const PREVIEWED: usize = 80;
/// The most symbols that a homophonic key may have.
const MOST_HOMOPHONES: usize = 1000;

pub(super) struct Attempt<'a> {
    pub theory: Theory<'a>,
    pub pool: Pool<'a>,
    /// The cost of the text as mere chance, which readings must beat.
    chance: Cost,
    seed: u64,
    /// What the searches have shown, but for the odds and the fit, which the pool has.
    history: Evidence,
}

/// The number of the attempt with the best reading, if any has one.
pub(super) fn leader(attempts: &[Attempt]) -> Option<usize> {
    let contenders = (0..attempts.len()).filter(|&number| attempts[number].best().is_some());
    contenders.max_by(|&a, &b| attempts[a].odds().total_cmp(&attempts[b].odds()))
}

impl<'a> Attempt<'a> {
    pub fn new(theory: Theory<'a>, options: &Options, scope: Scope) -> Result<Self, SolveError> {
        let Theory { text, excerpt, model, spaced, homophonic, .. } = theory;
        if text.names.len() > MOST_HOMOPHONES {
            return Err(SolveError::TooManySymbols { found: text.names.len(), most: MOST_HOMOPHONES });
        }
        let rules = Rules::new(text, options, model.alphabet(), spaced, !homophonic, scope.clues)?;
        let prior = KeyPrior::new(&theory, &rules, scope, options.top);
        let chance = chance::of_symbols(excerpt) - excerpt.repetition
            + if spaced { chance::of_gaps(excerpt) } else { 0 };
        let key_cost = f64::from(prior.random) / NAT;
        let history = Evidence {
            key_cost,
            pairing: pairing(&excerpt.symbols, &excerpt.counts),
            ..theory.evidence(scope)
        };
        let pool = Pool::new(theory, rules, prior);
        Ok(Self { theory, pool, chance, seed: options.seed, history })
    }

    pub fn best(&self) -> Option<&Reading> {
        self.pool.readings.first()
    }

    /// The log of how much likelier a reading is than mere chance.
    pub fn odds_of(&self, reading: &Reading) -> f64 {
        f64::from(self.chance - reading.cost) / NAT - self.theory.doubt
    }

    pub fn odds(&self) -> f64 {
        self.best().map_or(f64::NEG_INFINITY, |best| self.odds_of(best))
    }

    /// The nats a letter by which the best reading beats chance, if its key comes free.
    pub fn fit(&self) -> f64 {
        let gain = |best: &Reading| self.chance - best.text_cost - self.pool.prior.homophone_cost(&best.key);
        self.best()
            .map_or(f64::NEG_INFINITY, |best| f64::from(gain(best)) / NAT / self.theory.excerpt.len() as f64)
    }

    pub fn evidence(&self) -> Evidence {
        Evidence { odds: self.odds(), fit: self.fit(), ..self.history }
    }

    pub fn reads_well(&self) -> bool {
        POLICY.reads_well(&self.evidence())
    }

    /// Each symbol's letter in the best reading.
    pub fn plain_key(&self) -> Vec<char> {
        let letters = self.theory.model.alphabet().letters();
        self.best().iter().flat_map(|best| &best.key).map(|&letter| letters[usize::from(letter)]).collect()
    }

    /// The letters of the best reading, from the start of the text.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        let key = self.plain_key();
        self.theory.text.symbols.iter().map_while(move |&symbol| key.get(usize::from(symbol)).copied())
    }

    /// The start of the best reading, roughly laid out.
    pub fn preview(&self) -> String {
        let spelled = |(letter, &gap): (char, &Gap)| {
            (self.theory.spaced && gap >= Gap::Word).then_some(' ').into_iter().chain([letter])
        };
        let letters = self.letters().zip(&self.theory.text.gaps).take(PREVIEWED);
        letters.flat_map(spelled).skip_while(|&letter| letter == ' ').collect()
    }

    /// Searches harder than before, unless no search could reach the odds of the `lead`.
    pub fn deepen(&mut self, lead: f64, budget: &Budget) {
        let before = self.best().map(|best| best.cost);
        if self.history.depth == 0 {
            self.try_named_keys(budget);
        }
        if !(self.history.is_named || self.history.named_only || POLICY.is_beaten(&self.evidence(), lead)) {
            self.explore(budget);
        }
        self.history.depth += 1;
        self.history.is_stable = before == self.best().map(|best| best.cost);
        let (theory, depth) = (&self.theory, self.history.depth);
        debug!(theory = theory.describe(), depth, odds = self.odds(), fit = self.fit(), "searched");
    }

    /// Judges one more key, found by other means.
    pub fn consider(&mut self, key: &[u8], budget: &Budget) {
        if self.history.named_only {
            return;
        }
        self.pool.admit([key].into_iter());
        if self.odds() > 0.0 {
            self.pool.polish(1, budget);
        }
    }

    /// Readies the readings to be an answer, of which about `wanted` will be shown.
    pub fn settle(&mut self, wanted: usize, budget: &Budget) {
        // A second opinion given before must not count twice.
        self.pool.rank_again();
        if !self.history.named_only {
            self.pool.fill(wanted, budget);
            keyed::weigh(self, budget);
            self.pool.allow_slip();
        }
        self.pool.reread();
    }

    fn try_named_keys(&mut self, budget: &Budget) {
        let named = self.pool.prior.named_keys();
        self.pool.admit(named.iter().map(|key| &key[..]));
        let is_safe = |best: &Reading| {
            POLICY.is_safe_lead(self.pool.prior.lead(&best.key), self.pool.best_gain(&best.key, budget))
        };
        self.history.is_named =
            !self.history.named_only && self.reads_well() && self.best().is_some_and(is_safe);
    }

    fn explore(&mut self, budget: &Budget) {
        let keys = self.search(&self.pool.rules.allowed, 1, budget);
        self.admit_found(&keys, budget);
        if let Some(schedule) = POLICY.fallback(&self.evidence(), self.seed) {
            let (Theory { excerpt, model, .. }, rules) = (self.theory, &self.pool.rules);
            let loose = search::anneal(&model.tables().flow, excerpt, &rules.allowed, schedule, budget);
            let keys: Vec<Vec<u8>> = (0..loose.len())
                .filter_map(|number| rules.made_one_to_one(loose.key(number), &excerpt.counts))
                .collect();
            self.pool.admit(keys.iter().map(|key| &key[..]));
        }
        // The free search may well have found the cribs. If not, each place for them gets a search.
        if !(self.reads_well() && self.history.depth == 0) {
            let layouts = self.pool.rules.layouts.len();
            for layout in 0..layouts {
                if budget.is_spent() && self.best().is_some() {
                    break;
                }
                let keys = self.search(&self.pool.rules.layouts[layout], layouts, budget);
                self.admit_found(&keys, budget);
            }
        }
        self.pool.polish(POLICY.polishing(&self.evidence()), budget);
    }

    /// Judges a search's keys, a few first so that the rest have a rival to be measured against.
    fn admit_found(&mut self, keys: &Keys, budget: &Budget) {
        let (mut start, mut batch) = (0, FIRST_BATCH);
        let is_close =
            |&cost: &Cost| self.theory.homophonic || cost <= keys.costs[0] + POLICY.margin(&self.history);
        let worth_judging = keys.costs.partition_point(is_close).min(MOST_JUDGED);
        while start < worth_judging {
            self.pool.admit((start..worth_judging.min(start + batch)).map(|number| keys.key(number)));
            if budget.is_spent() || self.best().is_some() && POLICY.is_far_from_read(&self.evidence()) {
                break;
            }
            start += batch;
            batch = (batch * BATCH_GROWTH).min(LARGEST_BATCH);
        }
    }

    /// One search among the `allowed` letters, with its part of an effort that `share` searches divide.
    fn search(&self, allowed: &[Letters], share: usize, budget: &Budget) -> Keys {
        let Theory { excerpt, model, homophonic, .. } = self.theory;
        let (flow, it) = (model.tables().flow, &self.history);
        match &self.pool.judge {
            _ if homophonic => {
                search::anneal(&flow, excerpt, allowed, POLICY.annealing(it, share, self.seed), budget)
            }
            Judge::Spaced(judge) => search::spaced(judge, allowed, POLICY.beam(it, share), budget),
            Judge::Unspaced(..) => search::unspaced(&flow, excerpt, allowed, POLICY.beam(it, share), budget),
        }
    }
}
