//! Finds a grid's order when its symbols are still in another cipher, by some sign that needs no key.

use cryptkicker_model::tables::{Cost, NAT};

use super::columns::Grid;
use super::{columnar, permutation};
use crate::Budget;
use crate::ciphers::subject::Subject;
use crate::optimize::anneal::{self, Schedule};
use crate::parallel;

/// The right order, its mirror image and its turns do nearly alike.
pub(super) const ORDERS_KEPT: usize = 3;

/// A text under one order of its columns.
pub(in crate::ciphers) struct Ordered {
    /// Its start.
    pub text: Vec<u8>,
    pub key: String,
    pub key_cost: f64,
    pub is_permutation: bool,
}

/// The `most` best orders of a columnar transposition or a permutation, up to some width and with some steps for
/// each pair of columns. `cost` makes a judge for each walk.
pub(in crate::ciphers) fn best_orders<C: FnMut(&[u8]) -> Cost>(
    subject: &Subject,
    text: &[u8],
    (widest, steps): (usize, usize),
    cost: impl Fn() -> C + Sync,
    most: usize,
    budget: &Budget,
) -> Vec<Ordered> {
    let both = |width: usize| {
        [(columnar::grid(text.into(), width), false), (permutation::grid(text, width, 1), true)]
    };
    let grids: Vec<(Grid, bool)> = (2..=widest.min(text.len() / 4)).flat_map(both).collect();
    let search = |number: usize| {
        let (grid, mut cost) = (&grids[number].0, cost());
        // Grids differ a little in length, so each is measured against its own text out of order.
        let idle = cost(&text[..grid.sample_length()]);
        let weighed =
            |(own, ranks): (Cost, Vec<usize>)| (own - idle + (NAT * grid.key_cost()) as Cost, number, ranks);
        orders(subject, grid, steps, cost, most, budget).into_iter().map(weighed).collect::<Vec<_>>()
    };
    let mut found = parallel::map(0..grids.len(), search).concat();
    found.sort_unstable();
    let ordered = |(_, number, ranks): (Cost, usize, Vec<usize>)| {
        let ((grid, is_permutation), mut text) = (&grids[number], Vec::new());
        grid.read(&ranks, &mut text);
        Ordered {
            text,
            key: grid.key(&ranks, Some(subject)),
            key_cost: grid.key_cost(),
            is_permutation: *is_permutation,
        }
    };
    found.into_iter().take(most).map(ordered).collect()
}

/// The best orders that a walk meets, each after its cost. It ends with the mirror image and the turns of the best.
pub(super) fn orders(
    subject: &Subject,
    grid: &Grid,
    steps: usize,
    mut cost: impl FnMut(&[u8]) -> Cost,
    most: usize,
    budget: &Budget,
) -> Vec<(Cost, Vec<usize>)> {
    let (width, mut plain) = (grid.width(), Vec::new());
    // A narrow grid has fewer orders than the walk has steps.
    let mut known = foldhash::HashMap::<Vec<usize>, Cost>::default();
    let mut cost = |ranks: &Vec<usize>, _| match known.get(ranks) {
        Some(&cost) => cost,
        None => {
            grid.read(ranks, &mut plain);
            *known.entry(ranks.clone()).or_insert(cost(&plain))
        }
    };
    let schedule = Schedule { steps: steps * width * width, hottest: 150.0, coolest: 30.0 };
    let change = |ranks: &mut Vec<usize>, random: &mut _| anneal::reorder(ranks, random);
    let (_, mut ranks) = anneal::anneal(
        (0..width).collect(),
        schedule,
        &mut anneal::random(subject.seed(width)),
        change,
        &mut cost,
        budget,
    );
    for _side in 0..2 {
        for _turn in 0..width {
            cost(&ranks, 0);
            ranks.rotate_left(1);
        }
        ranks.reverse();
    }
    let mut orders: Vec<(Cost, Vec<usize>)> = known.into_iter().map(|(ranks, cost)| (cost, ranks)).collect();
    orders.sort_unstable();
    orders.truncate(most);
    orders
}
