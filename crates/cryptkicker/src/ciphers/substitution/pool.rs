//! The keys judged so far under one theory, and the search of their neighbours.

use cryptkicker_model::tables::Cost;
use foldhash::HashSet;

use super::judge::Judge;
use super::prior::KeyPrior;
use super::rules::Rules;
use super::theory::Theory;
use crate::Budget;
use crate::keyword::Found;
use crate::ngrams::ngram_cost;
use crate::optimize::members;
use crate::parallel;
use crate::rank::Rank;

/// Keys further behind the best than this have no bearing on the answer.
const RELEVANT: Cost = 120;
/// A neighbour whose letters read this much worse is not judged as words. Homophonic keys have far more.
const NEAR: Cost = 220;
const NEAR_HOMOPHONE: Cost = 110;
const MOST_KEPT: usize = 1000;
/// Less judging than this, in letters, is not worth sharing between threads.
const LETTERS_A_TASK: usize = 16_000;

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

pub(super) struct Pool<'a> {
    theory: Theory<'a>,
    pub judge: Judge<'a>,
    pub rules: Rules,
    pub prior: KeyPrior<'a>,
    /// The best first.
    pub readings: Vec<Reading>,
    judged: HashSet<Box<[u8]>>,
}

impl<'a> Pool<'a> {
    pub fn new(theory: Theory<'a>, rules: Rules, prior: KeyPrior<'a>) -> Self {
        Self {
            theory,
            judge: Judge::new(&theory),
            rules,
            prior,
            readings: Vec::new(),
            judged: HashSet::default(),
        }
    }

    /// Judges the keys that are new and obey the rules.
    pub fn admit<'k>(&mut self, keys: impl Iterator<Item = &'k [u8]>) {
        self.admit_within(keys, RELEVANT);
    }

    fn admit_within<'k>(&mut self, keys: impl Iterator<Item = &'k [u8]>, margin: Cost) {
        let is_wanted = |key: &&[u8]| {
            !self.judged.contains(*key) && self.rules.allows(key) && self.rules.shows_cribs(key)
        };
        let keys: Vec<&[u8]> = keys.filter(is_wanted).collect();
        let rival = self.readings.first().map(|reading| &reading.key[..]);
        let costs = |keys: &[&[u8]]| {
            let allowance =
                |key: &[u8]| rival.map_or(0, |rival| self.prior.cost(rival) - self.prior.cost(key));
            self.judge
                .costs(&keys.iter().map(|&key| (key, margin + allowance(key))).collect::<Vec<_>>(), rival)
        };
        let task = (LETTERS_A_TASK / self.theory.excerpt.len()).max(8);
        let costs = if keys.len() < 2 * task {
            costs(&keys)
        } else {
            parallel::map(keys.chunks(task), costs).concat()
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
        self.sort();
    }

    /// Takes note of keywords, each with the key that it explains, and ranks the readings again.
    pub fn explain(&mut self, keywords: impl IntoIterator<Item = (Found, Box<[u8]>)>) {
        keywords.into_iter().for_each(|(found, key)| self.prior.extend(found, &key));
        self.rank_again();
    }

    /// The most that one change or swap saves in the cost of a key's letters.
    pub fn best_gain(&self, key: &[u8], budget: &Budget) -> Cost {
        let (own, mut gain) = (self.letter_cost(key), 0);
        self.each_neighbour(key, budget, |_, cost| gain = gain.max(own - cost));
        gain
    }

    fn rank_again(&mut self) {
        self.readings
            .iter_mut()
            .for_each(|reading| reading.cost = reading.text_cost + self.prior.cost(&reading.key));
        self.sort();
    }

    fn sort(&mut self) {
        self.readings.lowest_first(|reading| reading.cost);
        self.readings.truncate(MOST_KEPT);
    }

    /// Judges every key one change away from each of the best `breadth`, until those stay the best.
    pub fn polish(&mut self, breadth: usize, budget: &Budget) {
        while !budget.is_spent() {
            let limit = self.readings.first().map_or(0, |best| best.cost + RELEVANT);
            let mut best = self.readings.iter_mut().take(breadth);
            let Some(reading) = best.find(|reading| !reading.polished && reading.cost <= limit) else {
                return;
            };
            reading.polished = true;
            let (key, cost) = (reading.key.clone(), reading.cost);
            self.admit(self.neighbours(&key, budget).chunks(key.len()));
            if self.theory.homophonic {
                self.admit(self.combined_gains(&key, cost).chunks(key.len()));
            }
        }
    }

    /// Makes sure of about `wanted` readings near the best, however far behind the runners-up are.
    pub fn fill(&mut self, wanted: usize, budget: &Budget) {
        let Some(best) = self.readings.first() else { return };
        if self.readings.get(wanted.saturating_sub(1)).is_some_and(|last| last.cost <= best.cost + RELEVANT) {
            return;
        }
        let mut near = Vec::new();
        self.each_neighbour(&best.key, budget, |key, cost| {
            if self.rules.allows(key) && self.rules.shows_cribs(key) {
                near.push((cost, key.to_vec()));
            }
        });
        near.sort_unstable();
        self.admit_within(near.iter().take(wanted.saturating_mul(4)).map(|(_, key)| &key[..]), Cost::MAX / 8);
    }

    /// Judges the best key with each symbol that occurs once taken as a slip for a letter that has another.
    pub fn allow_slip(&mut self) {
        /// The letters of a slip that is put right seldom read worse by more.
        const NEAR_SLIP: Cost = 20;
        let Some(best) = self.readings.first().filter(|_| self.rules.one_to_one) else { return };
        let (limit, mut keys) = (self.letter_cost(&best.key) + NEAR_SLIP, Vec::new());
        for symbol in (0..best.key.len()).filter(|&symbol| self.theory.excerpt.counts[symbol] == 1) {
            for &letter in best.key.iter().filter(|&&letter| letter != best.key[symbol]) {
                let mut key = best.key.clone();
                key[symbol] = letter;
                keys.extend((self.letter_cost(&key) <= limit).then_some(key));
            }
        }
        self.admit(keys.iter().map(|key| &key[..]));
    }

    /// The keys one change or swap away, side by side, less those whose letters read far worse.
    fn neighbours(&self, key: &[u8], budget: &Budget) -> Vec<u8> {
        let limit = self.letter_cost(key) + if self.theory.homophonic { NEAR_HOMOPHONE } else { NEAR };
        let mut neighbours = Vec::new();
        self.each_neighbour(key, budget, |key, cost| {
            neighbours.extend_from_slice(if cost <= limit { key } else { &[] })
        });
        neighbours
    }

    /// Visits each key one change or swap away, with the cost of its letters.
    fn each_neighbour(&self, key: &[u8], budget: &Budget, mut visit: impl FnMut(&[u8], Cost)) {
        let mut changed = key.to_vec();
        for (symbol, &allowed) in self.rules.allowed.iter().enumerate().take_while(|_| !budget.is_spent()) {
            for letter in members(allowed & !(1 << key[symbol])) {
                match key.iter().position(|&used| used == letter).filter(|_| self.rules.one_to_one) {
                    Some(owner) if owner < symbol => continue,
                    Some(owner) => changed.swap(symbol, owner),
                    None => changed[symbol] = letter,
                }
                visit(&changed, self.letter_cost(&changed));
                changed.copy_from_slice(key);
            }
        }
    }

    fn letter_cost(&self, key: &[u8]) -> Cost {
        let letters = self.theory.excerpt.symbols.iter().map(|&symbol| key[usize::from(symbol)]);
        ngram_cost(&self.theory.model.tables(), letters)
    }

    /// `key` with more and more of the single changes that improved it, since most are independent.
    fn combined_gains(&self, key: &[u8], cost: Cost) -> Vec<u8> {
        let (mut keys, mut combined) = (Vec::new(), key.to_vec());
        for better in self.readings.iter().take_while(|reading| reading.cost < cost) {
            let mut changes = (0..key.len()).filter(|&symbol| better.key[symbol] != key[symbol]);
            if let (Some(symbol), None) = (changes.next(), changes.next())
                && combined[symbol] == key[symbol]
            {
                combined[symbol] = better.key[symbol];
                keys.extend_from_slice(&combined);
            }
        }
        keys
    }
}
