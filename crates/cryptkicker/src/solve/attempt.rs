//! One theory of a puzzle (this language, with or without its spaces) and the best keys found under it.

use cryptkicker_model::tables::{Cost, NAT};
use foldhash::HashSet;
use rayon::prelude::*;

use super::excerpt::Excerpt;
use super::judge::{Judge, SpacedJudge, UnspacedJudge, flow_cost};
use super::prior::KeyPrior;
use super::rules::{Letters, Rules, members};
use super::search::{self, Effort, Keys};
use super::{Options, SolveError, chance, knob};
use crate::ciphertext::Ciphertext;
use crate::{Budget, Model};

/// Keys further behind the best than this have no bearing on the answer.
const RELEVANT: Cost = 150;
const MOST_KEPT: usize = 2000;
const KEYS_A_THREAD: usize = 256;

/// A key that has been judged.
pub(super) struct Reading {
    pub key: Box<[u8]>,
    /// The cost of its plaintext.
    pub text_cost: Cost,
    /// That, plus the cost of choosing such a key.
    pub cost: Cost,
    /// Whether the keys one change away have been judged too.
    polished: bool,
}

pub(super) struct Attempt<'a> {
    pub text: &'a Ciphertext<'a>,
    pub excerpt: &'a Excerpt,
    pub model: &'a Model,
    pub spaced: bool,
    pub prior: KeyPrior,
    rules: Rules,
    /// The cost of the text as mere chance, which readings must beat.
    pub chance: Cost,
    /// The best first.
    pub readings: Vec<Reading>,
    judged: HashSet<Box<[u8]>>,
    /// How many searches have been run, each harder than the last.
    pub depth: usize,
    /// Whether the last search left the best reading as it was.
    pub is_stable: bool,
}

impl<'a> Attempt<'a> {
    pub fn new(
        text: &'a Ciphertext,
        excerpt: &'a Excerpt,
        model: &'a Model,
        spaced: bool,
        options: &Options,
    ) -> Result<Self, SolveError> {
        let letters = model.alphabet().letters().len();
        if text.names.len() > letters {
            return Err(SolveError::TooManySymbols { found: text.names.len(), most: letters });
        }
        let rules = Rules::new(text, options, model.alphabet(), spaced, true)?;
        let prior = KeyPrior::new(text, model.alphabet(), &rules);
        let chance = chance::of_symbols(excerpt) + if spaced { chance::of_gaps(excerpt) } else { 0 };
        Ok(Self {
            text,
            excerpt,
            model,
            spaced,
            prior,
            rules,
            chance,
            readings: Vec::new(),
            judged: HashSet::default(),
            depth: 0,
            is_stable: false,
        })
    }

    /// The log of how much likelier the best reading makes the text than chance does.
    pub fn odds(&self) -> f64 {
        self.readings.first().map_or(f64::NEG_INFINITY, |best| f64::from(self.chance - best.cost) / NAT)
    }

    /// The nats a letter by which the best plaintext beats chance. Good prose scores above 1.
    pub fn fit(&self) -> f64 {
        self.readings.first().map_or(f64::NEG_INFINITY, |best| {
            f64::from(self.chance - best.text_cost) / NAT / self.excerpt.len() as f64
        })
    }

    /// Searches harder than before.
    pub fn deepen(&mut self, effort: Effort, budget: &Budget) {
        let before = self.readings.first().map(|best| best.cost);
        let (tables, excerpt) = (self.model.tables(), self.excerpt);
        if self.spaced {
            let judge = SpacedJudge::new(self.model, excerpt);
            self.explore(
                &judge,
                |allowed, effort| search::spaced(&judge, allowed, effort, budget),
                effort,
                budget,
            );
        } else {
            let judge = UnspacedJudge { tables, text: excerpt };
            self.explore(
                &judge,
                |allowed, effort| search::unspaced(&tables.flow, excerpt, allowed, effort, budget),
                effort,
                budget,
            );
        }
        self.depth += 1;
        self.is_stable = before == self.readings.first().map(|best| best.cost);
    }

    fn explore(
        &mut self,
        judge: &dyn Judge,
        search: impl Fn(&[Letters], Effort) -> Keys,
        effort: Effort,
        budget: &Budget,
    ) {
        if self.depth == 0 {
            let named = self.prior.named_keys();
            self.admit(judge, named.iter().map(|key| &key[..]));
        }
        let keys = search(&self.rules.allowed, effort);
        self.admit_best(judge, &keys, budget);
        // The free search may well have found the cribs. If not, each place for them gets a search.
        if keys.len() == 0 || !self.rules.shows_cribs(keys.key(0)) || self.depth > 0 {
            let effort = Effort { width: (effort.width / self.rules.layouts.len().max(1)).max(8), ..effort };
            for layout in 0..self.rules.layouts.len() {
                if budget.is_spent() && !self.readings.is_empty() {
                    break;
                }
                let keys = search(&self.rules.layouts[layout], effort);
                self.admit_best(judge, &keys, budget);
            }
        }
        self.polish(judge, knob(40, 1) as usize + self.depth * knob(41, 2) as usize, budget);
    }

    /// Judges a search's keys, a few first so that the rest have a rival to be measured against.
    fn admit_best(&mut self, judge: &dyn Judge, keys: &Keys, budget: &Budget) {
        let (mut start, mut batch) = (0, 8);
        while start < keys.len() && (start == 0 || !budget.is_spent()) {
            self.admit(judge, (start..keys.len().min(start + batch)).map(|number| keys.key(number)));
            start += batch;
            batch = (batch * 8).min(8192);
        }
    }

    fn admit<'k>(&mut self, judge: &dyn Judge, keys: impl Iterator<Item = &'k [u8]>) {
        let keys: Vec<&[u8]> = keys
            .filter(|&key| {
                !self.judged.contains(key) && self.rules.allows(key) && self.rules.shows_cribs(key)
            })
            .collect();
        let rival =
            self.readings.iter().min_by_key(|reading| reading.text_cost).map(|reading| &reading.key[..]);
        let costs = |keys: &[&[u8]]| judge.costs(keys, rival, knob(42, 150));
        let costs = if keys.len() < 2 * KEYS_A_THREAD {
            costs(&keys)
        } else {
            keys.par_chunks(KEYS_A_THREAD).flat_map_iter(costs).collect()
        };
        for (key, text_cost) in keys.into_iter().zip(costs) {
            if let Some(text_cost) = text_cost
                && self.judged.insert(key.into())
            {
                self.readings.push(Reading {
                    key: key.into(),
                    text_cost,
                    cost: text_cost + self.prior.cost(key),
                    polished: false,
                });
            }
        }
        self.readings.sort_by_key(|reading| reading.cost);
        self.readings.truncate(MOST_KEPT);
    }

    /// Judges every key one change away from the best `rounds` keys, and goes on while that finds better ones.
    fn polish(&mut self, judge: &dyn Judge, rounds: usize, budget: &Budget) {
        let tables = self.model.tables();
        let letter_cost = |key: &[u8]| {
            flow_cost(&tables, self.excerpt.symbols.iter().map(|&symbol| key[usize::from(symbol)]))
        };
        while !budget.is_spent() {
            let limit = self.readings.first().map_or(0, |best| best.cost + RELEVANT);
            let Some(reading) = self
                .readings
                .iter_mut()
                .take(rounds)
                .find(|reading| !reading.polished && reading.cost <= limit)
            else {
                return;
            };
            reading.polished = true;
            let key = reading.key.clone();
            let limit = letter_cost(&key) + knob(43, 300);
            let mut neighbours = Vec::new();
            let mut changed = key.to_vec();
            for (symbol, &allowed) in self.rules.allowed.iter().enumerate() {
                for letter in members(allowed & !(1 << key[symbol])) {
                    let owner = key.iter().position(|&used| used == letter);
                    if owner.is_some_and(|owner| owner < symbol) {
                        continue;
                    }
                    changed[symbol] = letter;
                    owner.inspect(|&owner| changed[owner] = key[symbol]);
                    if letter_cost(&changed) <= limit {
                        neighbours.extend_from_slice(&changed);
                    }
                    changed.copy_from_slice(&key);
                }
            }
            self.admit(judge, neighbours.chunks(key.len()));
        }
    }
}
