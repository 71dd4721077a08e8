//! A substitution or a Vigenère under a transposition. The order is found first, and what it uncovers is a layer.

use cryptkicker_model::tables::{Cost, NAT};

use super::blind::{self, ORDERS_KEPT};
use super::columns::Grid;
use super::{Moved, Repeats, SAMPLE, Units, units};
use crate::Budget;
use crate::ciphers::Family;
use crate::ciphers::attack::{Evidence, Finding, Gives, Plan};
use crate::ciphers::periodic::Shifts;
use crate::ciphers::periodic::vigenere::ADDED;
use crate::ciphers::subject::{Order, Subject};
use crate::ciphers::substitution::penalty_for_pairs;
use crate::parallel;
use crate::rank::Rank;

/// In a shorter text, chance makes as many pairs repeat.
const FEWEST_LETTERS: usize = 150;
/// For each stage: the widest grid, and the steps for each pair of columns.
const STAGES: [(usize, usize); 2] = [(8, 30), (14, 150)];
/// Against a setter using two ciphers.
const TWO_CIPHERS: f64 = 3.0;
/// The right order gains about 0.3 nats a letter on the text as it stands.
const LEAST_GAIN: f64 = 0.06;
/// Other ciphers repeat letters at a lag too, so that says no more than this.
const MOST_FOR_LAG: f64 = 12.0;
/// How far a Vigenère flattens letter counts.
const EVENNESS: f64 = 8.0;
const LONGEST_PERIOD: usize = 15;
/// For each stage, how many shapes of grid and key are tried, and how far their evidence may trail the best.
const SHAPES: [(usize, f64); 2] = [(16, 6.0), (40, 15.0)];

type Grids = fn(&Units, usize) -> Vec<Grid>;

/// `grids` gives those of one width. `lag` is how far apart two letters under the same key letter lie in the
/// ciphertext, given the width and the period.
pub(super) fn plans<'a>(
    subject: &'a Subject<'a>,
    grids: Grids,
    lag: fn(usize, usize) -> usize,
) -> Vec<Plan<'a>> {
    if subject.order != Order::Forwards || !subject.is_lettered || subject.length < FEWEST_LETTERS {
        return Vec::new();
    }
    // A few labels are more likely ADFGX, which is the same under one name.
    let penalty = if subject.is_varied() { TWO_CIPHERS } else { 3.0 * TWO_CIPHERS };
    [substitution(subject, grids), vigenere(subject, grids, lag)].map(|plan| plan.penalised(penalty)).into()
}

/// The best orders of some grids, each with a judge, as layers for a family of ciphers.
fn layers<C: FnMut(&[u8]) -> Cost>(
    units: &Units,
    grids: &[(Grid, usize)],
    (family, steps): (Family, usize),
    judge: impl Fn(usize) -> C + Sync,
    budget: &Budget,
) -> Vec<Finding> {
    let search = |(grid, setting): &(Grid, usize)| {
        let mut cost = judge(*setting);
        let unmoved = cost(&units.codes[..grid.sample_length()]);
        let weigh =
            |(cost, ranks): (Cost, Vec<usize>)| (f64::from(unmoved - cost) / NAT - grid.key_cost(), ranks);
        blind::orders(units.subject, grid, steps, cost, ORDERS_KEPT, budget)
            .into_iter()
            .map(weigh)
            .collect::<Vec<_>>()
    };
    let found: Vec<_> = parallel::map(grids, search);
    let mut found: Vec<(&Grid, (f64, Vec<usize>))> = grids
        .iter()
        .zip(found)
        .flat_map(|((grid, _), found)| found.into_iter().map(move |it| (grid, it)))
        .collect();
    found.retain(|(_, (odds, _))| *odds > LEAST_GAIN * units.codes.len().min(SAMPLE) as f64);
    found.highest_first(|it| it.1.0);
    let finding = |(grid, (odds, ranks)): (&Grid, (f64, Vec<usize>))| Finding {
        key: grid.key(&ranks, Some(units.subject)),
        cost: grid.key_cost(),
        odds,
        gives: Gives::Ciphertext(Some(family)),
    };
    found.into_iter().take(ORDERS_KEPT).map(finding).collect()
}

/// Whatever the alphabet, the right order makes pairs repeat most.
fn substitution<'a>(subject: &'a Subject<'a>, grids: Grids) -> Plan<'a> {
    let own_letters = subject.odds_in_any_order(subject.letters.iter().copied()).max(0.0);
    let weight = subject.unevenness() - own_letters + penalty_for_pairs(subject);
    let evidence =
        Evidence::new(weight, "its letter counts are a language's under some key, but its pairs are not");
    let letters = subject.letters.len().min(SAMPLE) as f64;
    let work = STAGES.map(|(widest, steps)| (widest.pow(3) / 3 * steps) as f64 * letters * 0.002);
    Plan::new(evidence, work, move |stage: usize, budget: &Budget| {
        let (units, (widest, steps)) = (units(subject, Moved::LettersAndDigits), STAGES[stage]);
        let grids: Vec<_> =
            (2..=widest).flat_map(|width| grids(&units, width)).map(|grid| (grid, 0)).collect();
        let judge = |_| {
            let mut repeats = Repeats::new(SAMPLE);
            move |text: &[u8]| repeats.of_pairs(text)
        };
        layers(&units, &grids, (Family::Substitution, steps), judge, budget)
    })
}

/// Under the right order, the shifts that the columns' counts suggest give a text that reads.
fn vigenere<'a>(subject: &'a Subject<'a>, grids: Grids, lag: fn(usize, usize) -> usize) -> Plan<'a> {
    let weights = lag_evidence(&subject.letters[..subject.letters.len().min(SAMPLE)]);
    let shapes = (2..=STAGES[1].0).flat_map(|width| (2..=LONGEST_PERIOD).map(move |period| (width, period)));
    let weigh = |(width, period): (usize, usize)| {
        (weights.get(lag(width, period)).unwrap_or(&0.0) - 0.3 * (width + period) as f64, width, period)
    };
    let mut shapes: Vec<(f64, usize, usize)> = shapes.map(weigh).collect();
    shapes.highest_first(|it| it.0);
    let best = shapes[0].0;
    let weight = best.min(MOST_FOR_LAG) + subject.as_even_as(EVENNESS, subject.size());
    let evidence = Evidence::new(weight, "its letters repeat at one distance, as under a moved Vigenère");
    Plan::new(evidence, [1e5, 1.5e6], move |stage: usize, budget: &Budget| {
        let (units, (most, within)) = (units(subject, Moved::LettersAndDigits), SHAPES[stage]);
        let shapes = shapes.iter().take(most).take_while(|shape| shape.0 > best - within);
        let with_period = |&(_, width, period): &(f64, usize, usize)| {
            grids(&units, width).into_iter().map(move |it| (it, period))
        };
        let shifts = &Shifts::new(subject, ADDED);
        let judge = |period: usize| move |text: &[u8]| shifts.cost(text, period);
        layers(
            &units,
            &shapes.flat_map(with_period).collect::<Vec<_>>(),
            (Family::Periodic, STAGES[stage].1),
            judge,
            budget,
        )
    })
}

/// For each lag, the log of how much likelier it makes the repeats of letters at its first multiples.
fn lag_evidence(letters: &[u8]) -> Vec<f64> {
    const FURTHEST: usize = 100;
    /// Further multiples may lie in another column.
    const MULTIPLES: usize = 4;
    /// The chance that two letters in one alphabet are alike.
    const ALIKE: f64 = 0.066;
    let mut counts = [0.0_f64; 256];
    letters.iter().for_each(|&letter| counts[usize::from(letter)] += 1.0 / letters.len() as f64);
    let idle = counts.iter().map(|share| share * share).sum::<f64>().min(ALIKE);
    let at = |distance: usize| {
        let pairs = letters.iter().zip(letters.get(distance..).unwrap_or_default());
        let (count, alike) = (pairs.len() as f64, pairs.filter(|(a, b)| a == b).count() as f64);
        alike * (ALIKE / idle).ln() - count * (ALIKE - idle)
    };
    let each: Vec<f64> = (0..=FURTHEST).map(at).collect();
    (0..=FURTHEST).map(|lag| each.iter().step_by(lag.max(1)).skip(1).take(MULTIPLES).sum()).collect()
}
