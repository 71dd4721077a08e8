//! Ranks every primer without the alphabet. Under the right one, each cipher letter less its digits gives likely letters.

use cryptkicker_model::tables::NAT;

use super::super::slides::{LANES, small_costs};
use super::{USUAL_PRIMER, chain};
use crate::ciphers::attack::any_of;
use crate::ciphers::subject::Subject;
use crate::rank::Rank;
use crate::{Budget, parallel};

/// The letters that are counted.
const SAMPLE: usize = 260;
/// The primers that a quick measure passes on to the exact one.
const WEIGHED: usize = 600;
/// If all primers together say less than this for the cipher, none is worth a search.
const LEAST_EVIDENCE: f64 = -4.0;
const BATCHES: usize = 100;

fn digits(number: usize) -> [u8; USUAL_PRIMER] {
    std::array::from_fn(|at| (number / 10usize.pow((USUAL_PRIMER - 1 - at) as u32) % 10) as u8)
}

/// Each with its evidence, the likeliest first.
pub(super) fn likeliest(subject: &Subject, budget: &Budget) -> Vec<(f64, String)> {
    let (size, places, count) = (subject.size(), subject.places(SAMPLE), 10usize.pow(USUAL_PRIMER as u32));
    if size > LANES {
        return Vec::new();
    }
    let less = |cell: usize, digit: usize| (cell + size - digit % size) % size;
    let costs = small_costs(subject);
    // For each digit, what a letter costs in each cell of the cipher alphabet.
    let rows: [[u8; LANES]; 16] =
        std::array::from_fn(|digit| std::array::from_fn(|cell| costs[less(cell % size, digit)]));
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
    let exactly = |&(_, number): &(u32, usize)| {
        let mut odds = vec![vec![0.0; size]; size];
        for (&place, digit) in places.iter().zip(chain(&digits(number), places.len())) {
            for (cell, odds) in odds[place].iter_mut().enumerate() {
                *odds += subject.chance
                    - f64::from(subject.alone[usize::from(subject.codes[less(cell, digit.into())])]) / NAT;
            }
        }
        let letter = |odds: &Vec<f64>| any_of(odds.iter().copied()) - (size as f64).ln();
        (odds.iter().map(letter).sum::<f64>(), format!("{number:0USUAL_PRIMER$}"))
    };
    let mut weighed = parallel::map(all.iter().take(WEIGHED), exactly);
    weighed.highest_first(|it| it.0);
    let is_likely = any_of(weighed.iter().map(|it| it.0)) - (count as f64).ln() > LEAST_EVIDENCE;
    if is_likely { weighed } else { Vec::new() }
}
