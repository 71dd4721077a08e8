//! The search under one theory, and what its results say about that theory.

use cryptkicker_model::tables::{Cost, NAT};

use super::judge::Judge;
use super::pool::{Pool, Reading};
use super::prior::KeyPrior;
use super::rules::{Letters, Rules};
use super::search::{self, Effort, Keys, Schedule};
use super::theory::Theory;
use crate::Budget;
use crate::score::chance;
use crate::solve::{Options, SolveError};
use crate::text::Gap;

// The first search of each kind. Each later beam is eight times as wide, each later annealing four times as long.
const FIRST_SPACED: Effort = Effort { width: 64, margin: 150 };
const FIRST_UNSPACED: Effort = Effort { width: 384, margin: 130 };
const FIRST_RESTARTS: usize = 4;
const FIRST_SWEEPS: usize = 300;
const LONG_ENOUGH_TO_ANNEAL: usize = 100;

/// The most symbols that a homophonic key may have.
const MOST_HOMOPHONES: usize = 1000;

pub(super) struct Attempt<'a> {
    pub theory: Theory<'a>,
    pub pool: Pool<'a>,
    /// The cost of the text as mere chance, which readings must beat.
    chance: Cost,
    seed: u64,
    /// How many searches have been run, each harder than the last.
    pub depth: usize,
    /// Whether the last search left the best reading as it was.
    is_stable: bool,
}

impl<'a> Attempt<'a> {
    pub fn new(theory: Theory<'a>, options: &Options) -> Result<Self, SolveError> {
        let Theory { text, excerpt, model, spaced, homophonic, .. } = theory;
        if text.names.len() > MOST_HOMOPHONES {
            return Err(SolveError::TooManySymbols { found: text.names.len(), most: MOST_HOMOPHONES });
        }
        let rules = Rules::new(text, options, model.alphabet(), spaced, !homophonic)?;
        let prior = KeyPrior::new(&theory, &rules);
        let chance = chance::of_symbols(excerpt) + if spaced { chance::of_gaps(excerpt) } else { 0 };
        Ok(Self {
            theory,
            pool: Pool::new(theory, rules, prior),
            chance,
            seed: options.seed,
            depth: 0,
            is_stable: false,
        })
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

    /// The nats a letter by which the best reading beats chance, if its key comes free. Prose without
    /// word breaks scores about 1.4, and another language read as this one about half that.
    pub fn fit(&self) -> f64 {
        let gain = |best: &Reading| self.chance - best.text_cost - self.pool.prior.homophone_cost(&best.key);
        self.best()
            .map_or(f64::NEG_INFINITY, |best| f64::from(gain(best)) / NAT / self.theory.excerpt.len() as f64)
    }

    /// Whether the best reading is too good for any other theory to be worth trying.
    pub fn reads_well(&self) -> bool {
        self.odds() > 10.0 && self.fit() > if self.theory.spaced { 1.25 } else { 0.85 }
    }

    /// Whether the theory is in doubt more likely because the search was short than because it is wrong.
    pub fn is_promising(&self) -> bool {
        let least_fit = if self.theory.spaced { 1.2 } else { 0.4 };
        !self.reads_well() && (self.theory.homophonic || self.fit() > least_fit)
    }

    /// Whether a harder search has a fair chance of finding something better.
    pub fn might_improve(&self) -> bool {
        let odds = self.odds() + self.theory.doubt;

        if self.best().is_none() {
            return self.depth < 2;
        }
        if self.theory.homophonic {
            return !(self.reads_well() && (self.is_stable || odds > 100.0));
        }
        let least_fit = match self.depth {
            1 if self.theory.spaced => -0.5,
            1 => -1.0,
            2 if self.theory.doubt == 0.0 && !self.theory.spaced => -0.5,
            2 => 0.15,
            _ => 0.3,
        };
        let hopeless = self.fit() < least_fit && odds < -20.0;
        let spaced = self.theory.spaced;
        let plain = self.reads_well() && odds > if spaced { 30.0 } else { 40.0 };
        // The shorter the odds, the more the agreement of two narrow searches could be chance.
        let confirmed = self.is_stable && (spaced || odds > if self.depth == 2 { 10.0 } else { -3.0 });
        let exhausted = self.depth >= 3 && (spaced || odds > 10.0);
        !(hopeless || plain || confirmed || exhausted)
    }

    /// The start of the best plaintext, roughly laid out.
    pub fn preview(&self) -> String {
        let Theory { excerpt, model, spaced, .. } = self.theory;
        let letter = |(&symbol, &gap): (&u16, &Gap)| {
            let letter = self
                .best()
                .map(|best| model.alphabet().letters()[usize::from(best.key[usize::from(symbol)])]);
            (spaced && gap >= Gap::Word).then_some(' ').into_iter().chain(letter)
        };
        excerpt
            .symbols
            .iter()
            .zip(&excerpt.gaps)
            .take(80)
            .flat_map(letter)
            .skip_while(|&letter| letter == ' ')
            .collect()
    }

    /// Searches harder than before.
    pub fn deepen(&mut self, budget: &Budget) {
        let before = self.best().map(|best| best.cost);
        self.explore(budget);
        self.depth += 1;
        self.is_stable = before == self.best().map(|best| best.cost);
    }

    /// Judges one more key, found by other means.
    pub fn consider(&mut self, key: &[u8], budget: &Budget) {
        self.pool.admit([key].into_iter());
        self.pool.rank_again();
        if self.odds() > 0.0 {
            self.pool.polish(1, budget);
        }
    }

    /// One search among the `allowed` letters, with a `share` of the effort.
    fn search(&self, allowed: &[Letters], share: usize, budget: &Budget) -> Keys {
        let Theory { excerpt, model, homophonic, .. } = self.theory;
        let (flow, depth, seed) = (model.tables().flow, self.depth as u32, self.seed);
        // A long text leaves few doubts, and makes each partial key dear.
        let narrowing = 1 + excerpt.len() / 400;
        let effort = |first: Effort| Effort {
            width: (first.width * 8usize.pow(depth) / share / narrowing).max(8),
            margin: first.margin + 25 * depth as Cost,
        };
        match &self.pool.judge {
            _ if homophonic => {
                let restarts = (FIRST_RESTARTS << depth).div_ceil(share);
                let sweeps = (FIRST_SWEEPS << depth) / narrowing.isqrt();
                search::anneal(&flow, excerpt, allowed, Schedule { restarts, sweeps, seed }, budget)
            }
            Judge::Spaced(judge) => search::spaced(judge, allowed, effort(FIRST_SPACED), budget),
            Judge::Unspaced(..) => search::unspaced(&flow, excerpt, allowed, effort(FIRST_UNSPACED), budget),
        }
    }

    fn explore(&mut self, budget: &Budget) {
        if self.depth == 0 {
            let named = self.pool.prior.named_keys();
            self.pool.admit(named.iter().map(|key| &key[..]));
        }
        let keys = self.search(&self.pool.rules.allowed, 1, budget);
        self.pool.admit_found(&keys, budget);
        let Theory { excerpt, model, spaced, homophonic, .. } = self.theory;
        // On a longer text, annealing seldom goes astray where the beam does.
        if !spaced
            && !homophonic
            && self.depth > 0
            && excerpt.len() >= LONG_ENOUGH_TO_ANNEAL
            && !self.reads_well()
        {
            let schedule = Schedule { restarts: 1 << self.depth, sweeps: FIRST_SWEEPS, seed: self.seed };
            let loose =
                search::anneal(&model.tables().flow, excerpt, &self.pool.rules.allowed, schedule, budget);
            let keys: Vec<Vec<u8>> = (0..loose.len())
                .filter_map(|number| self.pool.rules.made_one_to_one(loose.key(number), &excerpt.counts))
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
                self.pool.admit_found(&keys, budget);
            }
        }
        // Polishing is wasted on a long text that is nowhere near being read.
        if self.fit() > 0.4 || self.theory.excerpt.len() < 200 {
            self.pool.polish(if self.theory.homophonic { 1 } else { 1 + 3 * self.depth }, budget);
        }
    }
}
