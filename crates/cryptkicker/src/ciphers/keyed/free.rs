//! Annealing on free alphabets, and the last touches to any key that a walk has found.

use cryptkicker_model::tables::{Cost, NAT};
use rand::Rng;
use rand::seq::SliceRandom;

use super::naming::likeliest;
use super::scheme::Reads;
use super::{Annealing, KeyedSearch, SAMPLE};
use crate::Budget;
use crate::ciphers::attack::{Finding, cost_of_order};
use crate::ciphers::square::{Cells, Square, swapping};
use crate::optimize::anneal::{self, Random, Schedule};

/// How many moves in 256 do more than swap two cells.
const LARGE_MOVES: usize = 12;

impl<const N: usize> KeyedSearch<'_, N> {
    pub fn free(&self, annealing: Annealing, stage: usize, budget: &Budget) -> Vec<Finding> {
        let (size, pairs, seed) = (self.cells.len(), self.pairs(SAMPLE), self.subject.seed(stage));
        if pairs == 0 {
            return Vec::new();
        }
        let (temperature, mut random) = (annealing.temperature_for(pairs), anneal::random(seed));
        let start = |scheme| {
            let mut places: Vec<usize> = (0..size).collect();
            let key = [(); N].map(|()| {
                places.shuffle(&mut random);
                Square::keyed(places.iter().copied(), size)
            });
            (scheme, key)
        };
        let starts =
            self.shared_out(annealing.walks.max(self.schemes.len())).into_iter().map(start).collect();
        let walk = |(scheme, key): (_, [Square; N]), steps: usize, random: &mut Random| {
            let mut present = Default::default();
            let cost = |key: &[Square; N], limit| self.cost(scheme, key, pairs, limit, &mut present);
            let change = |key: &mut [Square; N], random: &mut Random| change(key, &self.cells, random);
            let schedule = Schedule { steps, hottest: 1.1 * temperature, coolest: 0.9 * temperature };
            let (cost, key) = anneal::anneal(key, schedule, random, change, cost, budget);
            (cost + (NAT * scheme.penalty()) as Cost, (scheme, key))
        };
        let best = anneal::tournament(starts, annealing.steps, seed, walk, |(scheme, key)| {
            budget.is_spent() || self.is_good(*scheme, key, N as f64 * cost_of_order(size))
        });
        best.into_iter().take(2).flat_map(|(scheme, key)| self.finish(scheme, key, budget)).collect()
    }

    /// Puts rare letters right on the 5-grams, and chooses the most orderly of the keys that read the same.
    pub(super) fn finish(&self, scheme: &dyn Reads<N>, key: [Square; N], budget: &Budget) -> Vec<Finding> {
        const TURNS: Schedule = Schedule { steps: 1000, hottest: 40.0, coolest: 5.0 };
        /// About what a break in an alphabet's order costs.
        const BREAK: Cost = 30;
        let (size, writings) = (self.cells.len(), self.writings());
        let mut found = Vec::from_iter(self.finding(scheme, &key));
        if self.odds(scheme, &key) < N as f64 * cost_of_order(size) / 3.0 {
            return found;
        }
        let disorder = |square: &Square| {
            let costs =
                writings.iter().map(|it| BREAK * it.breaks(square) as Cost + (NAT * it.route.cost()) as Cost);
            costs.min().unwrap_or(0)
        };
        let turn = |key: &mut [Square; N], random: &mut Random| scheme.turn(key, self.cells.side, random);
        let cost = |key: &[Square; N], _| key.iter().map(disorder).sum();
        let mended = self.mend(scheme, key, &|_| 0.0, budget);
        let (_, tidy) = anneal::anneal(mended, TURNS, &mut anneal::random(0), turn, cost, budget);
        let own = tidy.map(|square| &writings[likeliest(writings, &square)]);
        let key_cost = |key: &[Square; N]| {
            let costs = key.iter().zip(own).map(|(square, writing)| writing.alphabet(square).cost(size));
            if self.mixing.is_some() { 0.0 } else { costs.sum() }
        };
        let mended = self.mend(scheme, tidy, &key_cost, budget);
        found.extend(self.finding(scheme, &mended));
        if self.mixing.is_none() && key_cost(&mended) < N as f64 * cost_of_order(size) {
            found.extend(self.finding(scheme, &self.nearest_phrases(scheme, &mended, budget)));
        }
        found
    }

    /// Swaps cells while that helps.
    fn mend(
        &self,
        scheme: &dyn Reads<N>,
        mut key: [Square; N],
        key_cost: &dyn Fn(&[Square; N]) -> f64,
        budget: &Budget,
    ) -> [Square; N] {
        const PASSES: usize = 3;
        /// A swap that costs the quick table more than this is not worth the 5-grams.
        const WORTH_READING: Cost = 60;
        let pairs = SAMPLE.min(scheme.len() / 2);
        let quick = |key: &[Square; N]| {
            scheme.cost_within(self.table(), pairs, key, Cost::MAX, &mut Default::default())
        };
        let (mut best, size) = ((self.odds(scheme, &key) - key_cost(&key), quick(&key)), self.cells.len());
        for _ in (0..PASSES).take_while(|_| !budget.is_spent()) {
            let before = best.0;
            for (square, a, b) in
                (0..N).flat_map(|square| (0..size).flat_map(move |a| (0..a).map(move |b| (square, a, b))))
            {
                let mut trial = key;
                trial[square].swap(a, b);
                let cost = quick(&trial);
                let odds =
                    (cost < best.1 + WORTH_READING).then(|| self.odds(scheme, &trial) - key_cost(&trial));
                if let Some(odds) = odds.filter(|&odds| odds > best.0) {
                    (key, best) = (trial, (odds, cost));
                }
            }
            if best.0 == before {
                break;
            }
        }
        key
    }
}

/// Mostly swaps two cells. Now and then it moves whole rows or columns, or one letter along a row, which keeps most of what is right.
#[inline]
fn change<const N: usize>(key: &mut [Square; N], cells: &Cells, random: &mut Random) {
    let (bits, size, side) = (random.random::<u64>(), cells.len(), cells.side);
    let below = |shift: u32, count: usize| (usize::from((bits >> shift) as u16) * count) >> 16;
    let square = &mut key[below(48, 256) % N];
    let other = |count: usize| (below(0, count) + 1 + below(16, count - 1)) % count;
    if below(32, 256) >= LARGE_MOVES {
        return square.swap(below(0, size), other(size));
    }
    let lines = if cells.is_square() { side } else { size };
    let (a, b) = (below(0, lines), other(lines));
    let swapped = swapping(a, b);
    let moved = |line: usize| {
        if line == a {
            b
        } else {
            let closed = line - usize::from(line > a);
            closed + usize::from(closed >= b)
        }
    };
    if !cells.is_square() {
        return square.rearrange(size, moved);
    }
    let way = random.random_range(0..9);
    square.rearrange(size, |cell| {
        let (row, column) = (cell / side, cell % side);
        let (row, column) = match way {
            0 => (swapped(row), column),
            1 => (row, swapped(column)),
            2 => (moved(row), column),
            3 => (row, moved(column)),
            4 => (side - 1 - row, column),
            5 => (row, side - 1 - column),
            6 => (column, row),
            7 => (row, if row == a { (column + b + 1) % side } else { column }),
            _ => (if column == a { (row + b + 1) % side } else { row }, column),
        };
        row * side + column
    });
}
