//! Simulated annealing on letter n-grams, for homophonic ciphers.
//!
//! Each step redraws one symbol's letter from all of them at once, in proportion to how well each reads.

use std::sync::LazyLock;

use cryptkicker_model::tables::{Cost, LetterTable, NAT};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Budget;
use crate::ngrams::Cursor;
use crate::optimize::beam::Keys;
use crate::optimize::{Letters, members};
use crate::parallel;
use crate::text::Excerpt;

/// The temperatures, as costs, for symbols that occur eight times. Text takes shape between the two.
const HOTTEST: f32 = 48.0;
const COOLEST: f32 = 22.0;
/// The weight of `Problem::crowding`. Theory says 1, and a little less finds the key more often.
const CROWDING: f64 = 0.9;
/// How far a letter may trail the present one and still be read further.
const SLACK: Cost = 50;

/// Gumbel noise. Taking the cheapest choice after adding it draws each choice by its probability.
static NOISE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    (0..4096 + 64).map(|_| (-rng.random_range(1e-6..1.0f32).ln()).ln()).collect()
});

/// How hard to anneal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub restarts: usize,
    /// How often each symbol is redrawn in one run.
    pub sweeps: usize,
    pub seed: u64,
}

/// The positions whose cost depends on one symbol, each with what its letter is worth in that context.
#[derive(Clone, Default)]
struct Reach {
    own: Vec<(usize, usize)>,
    followers: Vec<(usize, usize)>,
}

struct Problem<'a> {
    table: &'a LetterTable<'a>,
    text: &'a Excerpt,
    allowed: &'a [Letters],
    reaches: Vec<Reach>,
    /// `c ln c` for each count of a plain letter. The more often a letter occurs, the less likely each of
    /// its symbols, and without this the text would collapse into a few common letters.
    crowding: Vec<Cost>,
}

/// The best key of each run.
pub(crate) fn anneal(
    table: &LetterTable,
    text: &Excerpt,
    allowed: &[Letters],
    schedule: Schedule,
    budget: &Budget,
) -> Keys {
    let mut reaches = vec![Reach::default(); text.symbol_count()];
    for (at, &symbol) in text.symbols.iter().enumerate() {
        reaches[usize::from(symbol)].own.push((at, 0));
        for (&earlier, value) in text.symbols[..at].iter().rev().zip(table.place_values()) {
            let reach = &mut reaches[usize::from(earlier)];
            let list = if earlier == symbol { &mut reach.own } else { &mut reach.followers };
            match list.last_mut() {
                Some((last, stride)) if *last == at => *stride += value,
                _ => list.push((at, value)),
            }
        }
    }
    let weight = NAT * CROWDING;
    let crowding =
        (0..=text.len()).map(|count| (weight * count as f64 * (count.max(1) as f64).ln()) as Cost).collect();
    let problem = Problem { table, text, allowed, reaches, crowding };
    let run = |restart: usize| {
        let rng = Xoshiro256PlusPlus::seed_from_u64(
            schedule.seed ^ (restart as u64) << 32 ^ (schedule.sweeps as u64) << 44,
        );
        (restart == 0 || !budget.is_spent()).then(|| Run::new(&problem, rng).cool(schedule.sweeps, budget))
    };
    Keys::ranked(
        text.symbol_count(),
        parallel::map(0..schedule.restarts, run).into_iter().flatten().collect(),
    )
}

struct Run<'a> {
    problem: &'a Problem<'a>,
    rng: Xoshiro256PlusPlus,
    key: Vec<u8>,
    /// For each position: its context, its letter, and what that costs there.
    places: Vec<(usize, u8, Cost)>,
    counts: [usize; 64],
    cost: Cost,
}

impl<'a> Run<'a> {
    fn new(problem: &'a Problem, mut rng: Xoshiro256PlusPlus) -> Self {
        let key: Vec<u8> =
            problem.allowed.iter().map(|&allowed| members(allowed).choose(&mut rng).unwrap_or(0)).collect();
        let (mut cursor, mut counts) = (Cursor::new(problem.table, problem.table.gap()), [0; 64]);
        let place = |&symbol: &u16| {
            let letter = key[usize::from(symbol)];
            counts[usize::from(letter)] += 1;
            (cursor.context(), letter, cursor.read(problem.table, letter))
        };
        let places: Vec<_> = problem.text.symbols.iter().map(place).collect();
        let cost = places
            .iter()
            .map(|place| place.2)
            .chain(counts.iter().map(|&count| problem.crowding[count]))
            .sum();
        Self { problem, rng, key, places, counts, cost }
    }

    fn cool(mut self, sweeps: usize, budget: &Budget) -> (Cost, Vec<u8>) {
        // A change to a common symbol moves more letters, and so needs more heat.
        let uses = self.problem.text.len() as f32 / self.key.len() as f32;
        let scale = (uses / 8.0).powf(0.45);
        let (hottest, coolest) = (HOTTEST * scale, COOLEST * scale);
        let mut best = (self.cost, self.key.clone());
        for sweep in 0..sweeps {
            let temperature = hottest + (coolest - hottest) * sweep as f32 / sweeps as f32;
            // The last sweeps only go downhill.
            let temperature = if sweep + 3 < sweeps { temperature } else { 0.0 };
            (0..self.key.len()).for_each(|symbol| self.redraw(symbol, temperature));
            if self.cost < best.0 {
                best = (self.cost, self.key.clone());
            }
            if sweep % 8 == 7 && budget.is_spent() {
                break;
            }
        }
        best
    }

    fn redraw(&mut self, symbol: usize, temperature: f32) {
        let Problem { table, text, allowed, reaches, crowding } = self.problem;
        let (reach, uses, old) = (&reaches[symbol], text.counts[symbol], usize::from(self.key[symbol]));
        self.counts[old] -= uses;

        // For each letter, its cost so far with noise added. The symbol's own places mostly share one row.
        let noise = &NOISE[self.rng.random::<u32>() as usize % 4096..][..64];
        let mut costs = [0; 64];
        for letter in 0..usize::from(table.gap()) {
            let count = self.counts[letter];
            costs[letter] = crowding[count + uses] - crowding[count] + (temperature * noise[letter]) as Cost;
        }
        for &(at, stride) in &reach.own {
            let context = self.places[at].0 - old * stride;
            if stride == 0 {
                costs.iter_mut().zip(table.row(context)).for_each(|(sum, &cost)| *sum += Cost::from(cost));
            } else {
                (0..table.gap()).for_each(|letter| {
                    costs[usize::from(letter)] += table.cost(context + usize::from(letter) * stride, letter)
                });
            }
        }
        // Letters that fall far behind the present one are dropped without reading all the followers.
        let (mut present, slack) = (costs[old], SLACK + temperature as Cost);
        let (mut live, mut count) = ([0; 64], 0);
        for letter in members(allowed[symbol] & !(1 << old)).map(usize::from) {
            live[count] = letter;
            count += usize::from(costs[letter] <= present + slack);
        }
        for &(at, stride) in &reach.followers {
            if count == 0 {
                break;
            }
            let (context, follower, cost) = self.places[at];
            let (context, mut kept) = (context - old * stride, 0);
            present += cost;
            for at in 0..count {
                let letter = live[at];
                costs[letter] += table.cost(context + letter * stride, follower);
                live[kept] = letter;
                kept += usize::from(costs[letter] <= present + slack);
            }
            count = kept;
        }
        let new = live[..count]
            .iter()
            .copied()
            .filter(|&letter| costs[letter] < present)
            .min_by_key(|&letter| costs[letter])
            .unwrap_or(old);

        if new != old {
            let added = |letter: usize| crowding[self.counts[letter] + uses] - crowding[self.counts[letter]];
            self.cost += added(new) - added(old);
            self.key[symbol] = new as u8;
            reach.own.iter().for_each(|&(at, _)| self.places[at].1 = new as u8);
            for &(at, stride) in reach.own.iter().chain(&reach.followers) {
                let (context, letter, cost) = &mut self.places[at];
                *context = *context - old * stride + new * stride;
                let before = std::mem::replace(cost, table.cost(*context, *letter));
                self.cost += *cost - before;
            }
        }
        self.counts[new] += uses;
    }
}
