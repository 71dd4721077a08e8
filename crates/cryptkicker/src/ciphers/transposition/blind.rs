//! Finds a grid's order when the letters have been substituted too. Whatever the alphabet, the right order
//! makes pairs repeat most.

use cryptkicker_model::tables::{Cost, NAT};

use super::columns::Grid;
use super::{Moved, Units, units};
use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Lead};
use crate::ciphers::subject::Subject;
use crate::ciphers::substitution::doubt_of_pairs;
use crate::parallel::*;
use crate::search::anneal::{self, Schedule};

/// In a shorter text, chance makes as many pairs repeat.
const FEWEST_LETTERS: usize = 150;
/// For each stage: the widest grid, and the steps for each pair of columns.
const STAGES: [(usize, usize); 2] = [(8, 30), (14, 150)];
/// Against a setter using two ciphers.
const TWO_CIPHERS: f64 = 3.0;
/// The right order gains about 0.3 nats a letter on the text as it stands.
const LEAST_GAIN: f64 = 0.06;
/// The right order, its mirror image and its turns gain nearly alike.
const ORDERS_KEPT: usize = 3;

/// `grids` gives those of one width.
pub(super) fn lead<'a>(subject: &'a Subject<'a>, grids: fn(&Units, usize) -> Vec<Grid>) -> Option<Lead<'a>> {
    if subject.backwards || !subject.is_lettered || subject.length < FEWEST_LETTERS {
        return None;
    }
    let own_letters = subject.odds_in_any_order(subject.letters.iter().copied()).max(0.0);
    let weight = subject.unevenness() - own_letters + doubt_of_pairs(subject);
    let evidence =
        Evidence::new(weight, "its letter counts are a language's under some key, but its pairs are not");
    let letters = subject.letters.len().min(super::SAMPLE) as f64;
    let work = STAGES.map(|(widest, steps)| (widest.pow(3) / 3 * steps) as f64 * letters * 0.002);
    let search = move |stage: usize, budget: &Budget| {
        let (units, (widest, steps)) = (units(subject, Moved::LettersAndDigits), STAGES[stage]);
        let grids: Vec<Grid> = (2..=widest).flat_map(|width| grids(&units, width)).collect();
        let sample = &units.codes[..units.codes.len().min(super::SAMPLE)];
        let unmoved = Pairs::new(sample.len()).cost(sample);
        let search = |grid: &Grid| {
            let finding = |(cost, ranks): (Cost, Vec<usize>)| {
                let (gain, cost) = (f64::from(unmoved - cost) / NAT, grid.key_cost());
                Finding { key: grid.key(&ranks, Some(subject)), cost, odds: gain - cost, is_layer: true }
            };
            orders(grid, steps, budget).into_iter().map(finding).collect::<Vec<_>>()
        };
        let mut found = grids.par_iter().map(search).collect::<Vec<_>>().concat();
        found.retain(|finding| finding.odds > LEAST_GAIN * letters);
        found.sort_by(|a, b| b.odds.total_cmp(&a.odds));
        found.truncate(ORDERS_KEPT);
        found
    };
    Some(Lead::new(evidence, work, search).doubted(TWO_CIPHERS))
}

/// The best order, with its mirror image and their turns, each after its cost.
fn orders(grid: &Grid, steps: usize, budget: &Budget) -> Vec<(Cost, Vec<usize>)> {
    let (width, mut plain) = (grid.width(), Vec::new());
    let mut pairs = Pairs::new(super::SAMPLE);
    let mut cost = |ranks: &Vec<usize>, _| {
        grid.read(ranks, &mut plain);
        pairs.cost(&plain)
    };
    let schedule = Schedule { steps: steps * width * width, hottest: 150.0, coolest: 30.0 };
    let change = |ranks: &mut Vec<usize>, random: &mut _| anneal::reorder(ranks, random);
    let (_, mut ranks) =
        anneal::anneal((0..width).collect(), schedule, &mut anneal::random(width), change, &mut cost, budget);
    let mut orders = Vec::new();
    for _side in 0..2 {
        for _turn in 0..width {
            orders.push((cost(&ranks, 0), ranks.clone()));
            ranks.rotate_left(1);
        }
        ranks.reverse();
    }
    orders.sort_unstable();
    orders.dedup();
    orders.truncate(ORDERS_KEPT);
    orders
}

/// Counts pairs of neighbours.
struct Pairs {
    counts: Vec<u16>,
    /// What one more of a pair saves, by how many there have been.
    savings: Vec<Cost>,
}

impl Pairs {
    fn new(length: usize) -> Self {
        let total = |count: usize| (NAT * count as f64 * (count.max(1) as f64).ln()) as Cost;
        Self {
            counts: vec![0; 1 << 14],
            savings: (0..length).map(|count| total(count + 1) - total(count)).collect(),
        }
    }

    /// The entropy of the pairs, less a constant.
    fn cost(&mut self, text: &[u8]) -> Cost {
        let pairs =
            || text.windows(2).map(|pair| usize::from(pair[0] & 127) << 7 | usize::from(pair[1] & 127));
        let mut cost = 0;
        for pair in pairs() {
            cost -= self.savings[usize::from(self.counts[pair])];
            self.counts[pair] += 1;
        }
        pairs().for_each(|pair| self.counts[pair] = 0);
        cost
    }
}
