//! Ranks every primer without the alphabet. Under the right one, each cipher letter less its digits gives likely letters.

use cryptkicker_model::tables::NAT;

use super::super::slides::{LANES, small_costs};
use super::{MIXING, USUAL_PRIMER, chain};
use crate::ciphers::attack::{any_of, cost_of_order};
use crate::ciphers::subject::Subject;
use crate::keyword::Keywords;
use crate::rank::Rank;
use crate::{Budget, parallel};

/// The letters that are counted.
const SAMPLE: usize = 260;
/// The primers that a quick measure passes on to the exact one.
const WEIGHED: usize = 8000;
/// If all primers together say less than this for the cipher, none is worth a search for a free alphabet.
const LEAST_EVIDENCE: f64 = -4.0;
const BATCHES: usize = 100;

fn digits(number: usize) -> [u8; USUAL_PRIMER] {
    std::array::from_fn(|at| (number / 10usize.pow((USUAL_PRIMER - 1 - at) as u32) % 10) as u8)
}

/// For each digit, what a letter costs in each cell of the cipher alphabet.
fn costs_by_digit(subject: &Subject) -> [[u8; LANES]; 16] {
    let (costs, size) = (small_costs(subject), subject.size());
    std::array::from_fn(|digit| std::array::from_fn(|cell| costs[(cell + size - digit % size) % size]))
}

fn written(number: usize) -> String {
    format!("{number:0USUAL_PRIMER$}")
}

#[derive(Default)]
pub(super) struct Ranking {
    /// Every primer, the likeliest first.
    pub all: Vec<usize>,
    /// Those that are worth a search for a free alphabet, with their evidence.
    pub likely: Vec<(f64, String)>,
}

pub(super) fn rank(subject: &Subject, budget: &Budget) -> Ranking {
    let (size, places, count) = (subject.size(), subject.places(SAMPLE), 10usize.pow(USUAL_PRIMER as u32));
    if size > LANES {
        return Ranking::default();
    }
    let less = |cell: usize, digit: usize| (cell + size - digit % size) % size;
    let rows = costs_by_digit(subject);
    let quickly = |number: usize| {
        let (mut sums, mut chain) = ([[0u8; LANES]; LANES], [0u8; SAMPLE + USUAL_PRIMER]);
        chain[..USUAL_PRIMER].copy_from_slice(&digits(number));
        for (at, &place) in places.iter().enumerate() {
            let sum = chain[at] + chain[at + 1];
            chain[at + USUAL_PRIMER] = sum.min(sum.wrapping_sub(10));
            let costs = &rows[usize::from(chain[at] % 16)];
            sums[place % LANES]
                .iter_mut()
                .zip(costs)
                .for_each(|(sum, &cost)| *sum = sum.saturating_add(cost));
        }
        let least = |sums: &[u8; LANES]| u32::from(sums.iter().copied().fold(u8::MAX, u8::min));
        (sums[..size].iter().map(least).sum::<u32>(), number)
    };
    let batch = |batch: usize| {
        Vec::from_iter((batch..if budget.is_spent() { 0 } else { count }).step_by(BATCHES).map(quickly))
    };
    let mut all = parallel::map(0..BATCHES, batch).concat();
    all.sort_unstable();
    let share = |place: usize| {
        (subject.chance - f64::from(subject.alone[usize::from(subject.codes[place])]) / NAT).exp() as f32
    };
    let shares: [[f32; LANES]; 10] = std::array::from_fn(|digit| {
        std::array::from_fn(|cell| if cell < size { share(less(cell, digit)) } else { 0.0 })
    });
    let exactly = |&(_, number): &(u32, usize)| {
        let mut odds = vec![std::array::from_fn(|cell| f32::from(cell < size)); size];
        for (&place, digit) in places.iter().zip(chain(&digits(number), places.len())) {
            odds[place].iter_mut().zip(&shares[usize::from(digit)]).for_each(|(odds, share)| *odds *= share);
        }
        (log_permanent(&mut odds) - cost_of_order(size), number)
    };
    let mut weighed = parallel::map(all.iter().take(WEIGHED), exactly);
    weighed.retain(|it| it.0.is_finite());
    weighed.highest_first(|it| it.0);
    let is_likely = any_of(weighed.iter().map(|it| it.0)) - (count as f64).ln() > LEAST_EVIDENCE;
    Ranking {
        all: weighed.iter().map(|it| it.1).chain(all.iter().skip(WEIGHED).map(|it| it.1)).collect(),
        likely: weighed
            .iter()
            .filter(|_| is_likely)
            .map(|&(weight, number)| (weight, written(number)))
            .collect(),
    }
}

/// The few primers under which some listed word gives the likeliest letters. Many are laid side by side, so that a
/// word is tried with them all by adding up a row for each letter of the alphabet.
pub(super) fn suiting_words(
    subject: &Subject,
    primers: &[usize],
    is_long: bool,
    budget: &Budget,
) -> Vec<(f64, String)> {
    const ABREAST: usize = 64;
    const KEPT: usize = 3;
    let (size, places, rows) = (subject.size(), subject.places(SAMPLE), costs_by_digit(subject));
    let keywords = Keywords::of(subject.model, is_long);
    let alphabets =
        Vec::from_iter(keywords.iter().map(|(word, _)| MIXING(&subject.places_of(word), size).holds));
    let weigh = |primers: &[usize]| {
        let (mut table, mut floors) = (vec![[[0u8; ABREAST]; LANES]; LANES], [0; ABREAST]);
        for (lane, &primer) in primers.iter().enumerate() {
            let mut sums = [[0u32; LANES]; LANES];
            for (&place, digit) in places.iter().zip(chain(&digits(primer), places.len())) {
                sums[place]
                    .iter_mut()
                    .zip(rows[usize::from(digit)])
                    .for_each(|(sum, it)| *sum += u32::from(it));
            }
            for (sums, cells) in sums.iter().zip(&mut table) {
                let least = sums.iter().copied().min().unwrap_or(0);
                floors[lane] += least;
                // Halved, so that the right word's total fits a byte.
                cells
                    .iter_mut()
                    .zip(sums)
                    .for_each(|(cell, sum)| cell[lane] = ((sum - least) / 2).min(255) as u8);
            }
        }
        let mut best = [u8::MAX; ABREAST];
        for alphabet in alphabets.iter().take(if budget.is_spent() { 0 } else { usize::MAX }) {
            let mut total = [0u8; ABREAST];
            for (cell, &letter) in alphabet[..size.min(LANES)].iter().enumerate() {
                let costs = &table[usize::from(letter) % LANES][cell];
                total.iter_mut().zip(costs).for_each(|(total, &cost)| *total = total.saturating_add(cost));
            }
            best.iter_mut().zip(total).for_each(|(best, total)| *best = total.min(*best));
        }
        let fitting = primers.iter().zip(best).zip(floors).filter(|((_, best), _)| *best < u8::MAX);
        Vec::from_iter(fitting.map(|((primer, best), floor)| (floor + 2 * u32::from(best), *primer)))
    };
    let mut all = parallel::map(primers.chunks(ABREAST), weigh).concat();
    all.sort_unstable();
    all.into_iter().take(KEPT).map(|(_, primer)| (0.0, written(primer))).collect()
}

/// About the log of the sum, over every way to give each row a column of its own, of the product of those entries.
/// The rows and columns are scaled until each adds up to one (Sinkhorn), and Bethe's formula gives what is left.
fn log_permanent(rows: &mut [[f32; LANES]]) -> f64 {
    const ROUNDS: usize = 8;
    /// No sum is smaller, so that none is divided by zero.
    const TINY: f32 = 1e-30;
    let mut log = 0.0;
    for _ in 0..ROUNDS {
        let (mut columns, mut scale) = ([TINY; LANES], 1.0);
        for row in rows.iter_mut() {
            let sum = row.iter().sum::<f32>() + TINY;
            scale *= f64::from(sum);
            row.iter_mut().zip(&mut columns).for_each(|(entry, column)| {
                *entry /= sum;
                *column += *entry;
            });
        }
        rows.iter_mut()
            .for_each(|row| row.iter_mut().zip(&columns).for_each(|(entry, column)| *entry /= column));
        log += scale.ln() + columns[..rows.len()].iter().map(|&sum| f64::from(sum)).product::<f64>().ln();
    }
    let rest = |&entry: &f32| {
        if entry < 0.05 { entry * (entry / 2.0 - 1.0) } else { (1.0 - entry) * (1.0 - entry).max(TINY).ln() }
    };
    log + f64::from(rows.as_flattened().iter().map(rest).sum::<f32>())
}
