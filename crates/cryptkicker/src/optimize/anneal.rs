//! Simulated annealing, over any key and its moves.

use cryptkicker_model::tables::Cost;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Budget;
use crate::parallel;
use crate::rank::Rank;

/// Steps between looks at the clock.
const GLANCE: usize = 1024;

pub(crate) type Random = Xoshiro256PlusPlus;

pub(crate) fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// The temperature, as a cost, falls evenly from `hottest` to `coolest`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub steps: usize,
    pub hottest: f32,
    pub coolest: f32,
}

/// The cheapest key that a walk from `key` meets. `cost` may give up once it passes the limit that it is told.
pub(crate) fn anneal<K: Clone>(
    mut key: K,
    schedule: Schedule,
    random: &mut Random,
    change: impl Fn(&mut K, &mut Random),
    mut cost: impl FnMut(&K, Cost) -> Cost,
    budget: &Budget,
) -> (Cost, K) {
    let Schedule { steps, hottest, coolest } = schedule;
    let mut present = cost(&key, Cost::MAX);
    let (mut best, mut trial) = ((present, key.clone()), key.clone());
    for step in (0..steps).take_while(|step| step % GLANCE != 0 || !budget.is_spent()) {
        let temperature = hottest + (coolest - hottest) * step as f32 / steps as f32;
        let limit = present - (temperature * random.random::<f32>().max(1e-9).ln()) as Cost;
        trial.clone_from(&key);
        change(&mut trial, random);
        let changed = cost(&trial, limit);
        if changed <= limit {
            present = changed;
            std::mem::swap(&mut key, &mut trial);
            if present < best.0 {
                best = (present, key.clone());
            }
        }
    }
    best
}

/// Many walks compete. After each round the worse half drops out, and the rest go on for twice as long.
///
/// `walk` takes a key and a number of steps. The last round is that of two walks, or the first whose best key is
/// `good_enough`. Its keys are returned, the cheapest first.
pub(crate) fn tournament<K: Send>(
    starts: Vec<K>,
    mut steps: usize,
    seed: u64,
    walk: impl Fn(K, usize, &mut Random) -> (Cost, K) + Sync,
    good_enough: impl Fn(&K) -> bool,
) -> Vec<K> {
    const FINALISTS: usize = 2;
    let mut keys = starts;
    loop {
        let seed = seed.rotate_left(16).wrapping_add((steps as u64) << 8);
        let run = |(number, key): (usize, K)| walk(key, steps, &mut random(seed.wrapping_add(number as u64)));
        tracing::debug!(keys = steps * keys.len(), "annealing");
        let mut walked: Vec<(Cost, K)> = parallel::map(keys.into_iter().enumerate(), run);
        tracing::debug!("annealed");
        walked.lowest_first(|&(cost, _)| cost);
        keys = walked.into_iter().map(|(_, key)| key).collect();
        if keys.len() <= FINALISTS || good_enough(&keys[0]) {
            return keys;
        }
        keys.truncate((keys.len() / 2).max(FINALISTS));
        steps *= 2;
    }
}

/// A move for an order, which keeps most neighbours together.
pub(crate) fn reorder<T>(order: &mut [T], random: &mut Random) {
    let [a, b] = [(); 2].map(|()| random.random_range(0..order.len()));
    let stretch = &mut order[a.min(b)..=a.max(b)];
    match random.random_range(0..8) {
        0 | 1 => order.swap(a, b),
        2 => stretch.reverse(),
        3 => order.rotate_left(a),
        _ => stretch.rotate_left(random.random_range(0..stretch.len())),
    }
}
