//! Finds two columnar transpositions, one over the other.
//!
//! Outer keys are ranked by the potential of the texts that they leave, which needs no inner key. Each of the best
//! then leaves a single transposition, for the usual beam.

mod potential;

use std::ops::RangeInclusive;

use cryptkicker_model::tables::{Cost, NAT};
use foldhash::HashSet;
use rand::seq::SliceRandom;

use self::potential::{Gains, Potential, SPARE, WIDEST};
use super::columns::STAGES;
use super::{SAMPLE, Shuffle, Units, columnar};
use crate::ciphers::attack::{Finding, Gives, Plan, THEN, at_stage, best_of, cost_of_order};
use crate::ciphers::keys::{every_order, ranks_of, written_order};
use crate::ciphers::subject::{Order, Subject};
use crate::keyword::Keywords;
use crate::optimize::anneal::{self, Schedule};
use crate::rank::Rank;
use crate::{Budget, parallel};

/// Against a second transposition.
const TWICE: f64 = 2.5;
/// The nats that choosing a width costs.
const WIDTH: f64 = 2.3;
/// The lengths that listed keys are sought in, and free ones.
const FOR_LISTED: RangeInclusive<usize> = 60..=5000;
const FOR_FREE: RangeInclusive<usize> = 250..=5000;
/// Every order is listed up to the first width, and those of words up to the second.
const WIDEST_LISTED: (usize, usize) = (7, 12);
/// With fewer rows, the potential says nothing.
const FEWEST_ROWS: usize = 10;
/// The outer keys that go on to the beam, of those listed and of those annealed.
const READ: (usize, usize) = (120, 6);
/// For each stage of annealing: the widths of both keys, and the walks for each pair of widths. Narrow keys fall early.
const FREE_STAGES: [(RangeInclusive<usize>, usize); 4] =
    [(7..=15, 1), (9..=15, 2), (11..=15, 5), (8..=20, 3)];
/// A walk's steps for each pair of the outer key's columns. Several short walks find more than one long one.
const STEPS: usize = 60;
/// The right widths stand out even where their walk has gone astray. So many of the best get so many times more.
const RACE: [(usize, usize); 2] = [(12, 2), (3, 8)];
/// A short walk on both keys and a long one: the steps for each pair of their columns, and the first temperature.
const POLISHES: [(usize, f32); 2] = [(4, 30.0), (80, 100.0)];
/// At which an outer key is just about to set.
const TEMPERATURE: f32 = 28.0;

pub(super) fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let mut plans = Vec::new();
    if subject.order == Order::Forwards && FOR_LISTED.contains(&subject.length) {
        let work = [2e3, 4e4, 1e5];
        let listed = |units: &Units, stage: usize, budget: &Budget| match stage {
            0 => turns(units),
            _ => Double::new(units).listed(stage > 1, budget),
        };
        plans.extend(super::plans(subject, &work, listed).into_iter().take(1).map(Plan::by_luck));
    }
    if subject.order == Order::Forwards && FOR_FREE.contains(&subject.length) {
        let work = [3e5, 5e5, 8e5, 2e6];
        let free =
            super::plans(subject, &work, |units, stage, budget| Double::new(units).free(stage, budget));
        plans.extend(free.into_iter().take(1).map(|plan| plan.by_luck().endless()));
    }
    plans.into_iter().map(|plan| plan.penalised(TWICE)).collect()
}

fn undone(text: &[u8], ranks: &[usize]) -> Vec<u8> {
    Shuffle::new(ranks.to_vec()).sources(text.len()).map(|source| text[source]).collect()
}

fn finding(subject: &Subject, keys: [&[usize]; 2], cost: f64, odds: f64) -> Finding {
    let [inner, outer] = keys.map(|ranks| written_order(ranks, (odds > 0.0).then_some(subject)));
    Finding { key: format!("{inner}{THEN}{outer}"), cost, odds, gives: Gives::Twice }
}

/// Full grids whose columns are read from the left or from the right, which is what two quarter turns come to.
fn turns(units: &Units) -> Vec<Finding> {
    let length = units.codes.len();
    let widths = (2..=length / 2).filter(|&width| length.is_multiple_of(width));
    let orders: Vec<Vec<usize>> =
        widths.flat_map(|width| [(0..width).collect(), (0..width).rev().collect()]).collect();
    let (cost, mut found) = (2.0 * (orders.len().max(1) as f64).ln(), Vec::new());
    let shuffles = Vec::from_iter(
        orders.iter().map(|ranks| Vec::from_iter(Shuffle::new(ranks.clone()).sources(length))),
    );
    for (outer, outer_sources) in orders.iter().zip(&shuffles) {
        for (inner, sources) in orders.iter().zip(&shuffles) {
            let plain = sources.iter().take(SAMPLE).map(|&source| units.codes[outer_sources[source]]);
            found.extend(units.subject.glance(plain).map(|odds| (odds - cost, [&inner[..], outer])));
        }
    }
    best_of(found, |(odds, keys)| finding(units.subject, keys, cost, odds))
}

/// An outer key with the inner key's width, and how far its potential stands out.
struct Candidate {
    ranks: Vec<usize>,
    width: usize,
    lead: f64,
}

impl Candidate {
    /// Its lead against what annealing makes of wrong widths, which is more with narrow grids and with long keys.
    fn standing(&self) -> f64 {
        self.lead * (self.width as f64).powf(0.8) / (self.ranks.len() as f64).powf(0.3)
    }
}

struct Double<'u> {
    subject: &'u Subject<'u>,
    text: &'u [u8],
    gains: Gains,
}

impl<'u> Double<'u> {
    fn new(units: &'u Units) -> Self {
        Self { subject: units.subject, text: &units.codes, gains: Gains::new(units.subject) }
    }

    /// Writes the text that an outer key leaves, before the spare codes that `inner` ends in.
    fn undo(&self, ranks: &[usize], inner: &mut [u8]) {
        let (width, length) = (ranks.len(), self.text.len());
        let mut starts = [0; WIDEST + 1];
        for (column, &rank) in ranks.iter().enumerate() {
            starts[rank + 1] = length / width + usize::from(column < length % width);
        }
        (1..=width).for_each(|rank| starts[rank] += starts[rank - 1]);
        for (column, &rank) in ranks.iter().enumerate() {
            let letters = &self.text[starts[rank]..starts[rank + 1]];
            inner[column..]
                .iter_mut()
                .step_by(width)
                .zip(letters)
                .for_each(|(place, &letter)| *place = letter);
        }
    }

    /// Costs the text that an outer key leaves as a grid of some width, against what a wrong key leaves.
    fn judge(&self, width: usize) -> impl FnMut(&[usize]) -> Cost {
        const WRONG_KEYS: Cost = 24;
        let mut potential = Potential::new(&self.gains, self.text.len(), width);
        let (mut inner, mut random) = (vec![0; self.text.len() + SPARE], anneal::random(0));
        inner[..self.text.len()].copy_from_slice(self.text);
        let wrong = |_| {
            inner[..self.text.len()].shuffle(&mut random);
            potential.cost(&inner)
        };
        let idle = (0..WRONG_KEYS).map(wrong).sum::<Cost>() / WRONG_KEYS;
        move |ranks| {
            self.undo(ranks, &mut inner);
            potential.cost(&inner) - idle
        }
    }

    fn listed(&self, are_words: bool, budget: &Budget) -> Vec<Finding> {
        let orders: Vec<Vec<usize>> = if are_words {
            let (keywords, mut seen) = (Keywords::of(self.subject.model, false), HashSet::default());
            let wide = keywords
                .iter()
                .filter(|(word, _)| (WIDEST_LISTED.0 + 1..=WIDEST_LISTED.1).contains(&word.len()));
            wide.map(|(word, _)| ranks_of(word)).filter(|ranks| seen.insert(ranks.clone())).collect()
        } else {
            (2..=WIDEST_LISTED.0).flat_map(every_order).collect()
        };
        let with_width = |width: usize| {
            let mut judge = self.judge(width);
            let weigh = |ranks: &Vec<usize>| -f64::from(judge(ranks)) / NAT / (width as f64).sqrt();
            let mut leads: Vec<_> =
                orders.iter().take_while(|_| !budget.is_spent()).map(weigh).zip(&orders).collect();
            leads.highest_first(|it| it.0);
            Vec::from_iter(leads.into_iter().take(READ.0).map(|(lead, ranks)| Candidate {
                ranks: ranks.clone(),
                width,
                lead,
            }))
        };
        let widths = 3..=WIDEST_LISTED.1.min(self.text.len() / FEWEST_ROWS);
        self.read(parallel::map(widths, with_width).into_iter().flatten().collect(), READ.0, 0, budget)
    }

    fn free(&self, stage: usize, budget: &Budget) -> Vec<Finding> {
        let (widths, walks) = &FREE_STAGES[at_stage(&[0, 1, 2, 3], stage)];
        let inner = widths.clone().filter(|width| width * 2 * FEWEST_ROWS <= self.text.len());
        let shapes: Vec<(usize, usize)> =
            inner.flat_map(|width| widths.clone().map(move |it| (width, it))).collect();
        let walk = |(number, &(width, outer)): (usize, &(usize, usize))| {
            let (mut judge, mut random) =
                (self.judge(width), anneal::random(self.subject.seed(stage << 16 | number)));
            let mut start = Vec::from_iter(0..outer);
            start.shuffle(&mut random);
            let schedule = Schedule {
                steps: STEPS * outer * outer,
                hottest: 1.2 * TEMPERATURE,
                coolest: 0.8 * TEMPERATURE,
            };
            let change = |ranks: &mut Vec<usize>, random: &mut _| anneal::reorder(ranks, random);
            let (cost, ranks) =
                anneal::anneal(start, schedule, &mut random, change, |ranks, _| judge(ranks), budget);
            Candidate { ranks, width, lead: -f64::from(cost) / NAT / (width as f64).sqrt() }
        };
        let mut all = parallel::map(shapes.repeat(*walks).iter().enumerate(), walk);
        for (kept, times) in RACE {
            all.highest_first(Candidate::standing);
            let (mut seen, first) = (HashSet::default(), all.len());
            let best = all.iter().map(|it| (it.width, it.ranks.len())).filter(|&shape| seen.insert(shape));
            let again = Vec::from_iter(best.take(kept).flat_map(|shape| vec![shape; times * walks]));
            all.extend(parallel::map((first..).zip(&again), walk));
        }
        all.iter_mut().for_each(|it| it.lead = it.standing());
        all.highest_first(|it| it.lead);
        all.dedup_by(|a, b| a.ranks == b.ranks && a.width == b.width);
        self.read(all, READ.1, 1, budget)
    }

    /// Finds the inner key under each of the best outer ones, with the beam of some stage.
    fn read(
        &self,
        mut candidates: Vec<Candidate>,
        most: usize,
        beam: usize,
        budget: &Budget,
    ) -> Vec<Finding> {
        candidates.highest_first(|it| it.lead);
        let inner_key = |outer: &[usize], width: usize| {
            let orders = columnar::grid(undone(self.text, outer).into(), width).search(
                self.subject,
                STAGES[beam].0,
                budget,
            );
            orders.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let read = |Candidate { ranks, width, .. }: Candidate| {
            let (odds, inner) = (!budget.is_spent()).then(|| inner_key(&ranks, width))??;
            Some((odds - cost_of_order(ranks.len()), [inner, ranks]))
        };
        let mut keys: Vec<_> =
            parallel::map(candidates.into_iter().take(most), read).into_iter().flatten().collect();
        keys.highest_first(|it| it.0);
        let polished = |(_, mut keys): (f64, [Vec<usize>; 2])| {
            // An outer key that is right but for where it starts leaves a text that half reads.
            let mut turned = keys[1].clone();
            for _ in 1..turned.len() {
                turned.rotate_left(1);
                let other = inner_key(&turned, keys[0].len()).map(|(_, inner)| [inner, turned.clone()]);
                keys = other.filter(|other| self.cost(other) < self.cost(&keys)).unwrap_or(keys);
            }
            self.polish(keys, budget)
        };
        parallel::map(keys.into_iter().take(2), polished)
    }

    fn plain(&self, [inner, outer]: &[Vec<usize>; 2]) -> Vec<u8> {
        let mut plain = undone(&undone(self.text, outer), inner);
        plain.truncate(SAMPLE);
        plain
    }

    fn cost(&self, keys: &[Vec<usize>; 2]) -> Cost {
        self.subject.cost(&self.plain(keys))
    }

    /// A walk on both keys mends columns in the wrong places. Keys that half read are worth a long one.
    fn polish(&self, keys: [Vec<usize>; 2], budget: &Budget) -> Finding {
        let cost = keys.iter().map(|ranks| WIDTH + cost_of_order(ranks.len())).sum();
        let odds = |keys: &[Vec<usize>; 2]| self.subject.odds(&self.plain(keys)) - cost;
        let change = |keys: &mut [Vec<usize>; 2], random: &mut anneal::Random| {
            anneal::reorder(&mut keys[usize::from(rand::Rng::random_bool(random, 0.5))], random);
        };
        let walk = |keys: [Vec<usize>; 2], (steps, hottest): (usize, f32)| {
            let schedule = Schedule { steps: steps * keys[0].len() * keys[1].len(), hottest, coolest: 5.0 };
            anneal::anneal(keys, schedule, &mut anneal::random(0), change, |keys, _| self.cost(keys), budget)
                .1
        };
        let keys = walk(keys, POLISHES[0]);
        let keys = if odds(&keys) > 0.0 { walk(keys, POLISHES[1]) } else { keys };
        finding(self.subject, [&keys[0], &keys[1]], cost, odds(&keys))
    }
}
