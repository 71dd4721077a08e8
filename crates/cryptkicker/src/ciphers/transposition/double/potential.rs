//! Lasry's index of digraphic potential: how well the columns of a text could be paired, whatever their order.
//!
//! Where each column starts is known to within a few letters. So the letters of all columns, at each of a few lags,
//! are laid side by side, and one shuffle of a small table costs a letter against 32 of them.

use cryptkicker_model::tables::{Cost, NAT, probability};

use crate::ciphers::subject::Subject;
use crate::rank::Rank;

const LANES: usize = 32;
/// A shuffle looks up this many. The rarer letters share the last.
const CLASSES: usize = 16;
pub(super) const WIDEST: usize = 24;
/// More rows than this add time and no certainty.
const MOST_ROWS: usize = 64;
/// Gains are in these nats, and within these bounds, so that a column's sum fits a byte.
const UNIT: f64 = 0.25;
const GAINS: (f64, f64) = (-10.0, 8.0);
/// What a text needs after its end, since lags reach past it.
pub(super) const SPARE: usize = 16;

type Vector = [u8; LANES];

/// What each letter gains by having a letter of each class after it.
pub(super) struct Gains {
    /// For each code, twice over, since a shuffle works in halves.
    rows: [[i8; LANES]; 64],
    classes: [u8; 64],
}

impl Gains {
    pub fn new(subject: &Subject) -> Self {
        let (ngrams, mut by_frequency) = (&subject.ngrams, subject.codes.clone());
        by_frequency.lowest_first(|&code| subject.alone[usize::from(code)]);
        let mut classes = [CLASSES as u8 - 1; 64];
        (0..).zip(&by_frequency).take(CLASSES).for_each(|(class, &code)| classes[usize::from(code)] = class);
        let shares = |context: usize| {
            let mut shares = [1e-6; CLASSES];
            ngrams
                .row(context)
                .iter()
                .zip(classes)
                .for_each(|(&cost, class)| shares[usize::from(class)] += probability(cost.into()));
            shares
        };
        let (alone, gap) = (shares(ngrams.blank()), usize::from(ngrams.gap()));
        let row = |code: usize| {
            let after = shares(ngrams.blank().saturating_sub(gap - code.min(gap)));
            std::array::from_fn(|at| {
                ((after[at % CLASSES] / alone[at % CLASSES]).ln() / UNIT).clamp(GAINS.0, GAINS.1).round()
                    as i8
            })
        };
        Self { rows: std::array::from_fn(row), classes }
    }
}

/// Weighs texts of one length as grids of one width.
pub(super) struct Potential<'g> {
    gains: &'g Gains,
    /// About where each column starts.
    starts: Vec<usize>,
    lags: usize,
    rows: usize,
    classes: Vec<u8>,
    /// For each row, the classes of every column at every lag.
    followers: Vec<[Vector; 4]>,
}

impl<'g> Potential<'g> {
    pub fn new(gains: &'g Gains, length: usize, width: usize) -> Self {
        let lags = match length % width {
            0 => 2,
            _ if width <= 8 => 4,
            _ => 5,
        };
        let (starts, rows) = (
            (0..width).map(|rank| (rank * length + width / 2) / width).collect(),
            (length / width).min(MOST_ROWS),
        );
        Self {
            gains,
            starts,
            lags,
            rows,
            classes: vec![0; length + 2 * SPARE],
            followers: vec![Default::default(); rows],
        }
    }

    /// The less, the better each column goes with some other on either side. `text` has [`SPARE`] codes at its end.
    pub fn cost(&mut self, text: &[u8]) -> Cost {
        let (width, lags) = (self.starts.len(), self.lags);
        self.classes[SPARE..]
            .iter_mut()
            .zip(text)
            .for_each(|(class, &code)| *class = self.gains.classes[usize::from(code % 64)]);
        for (row, followers) in self.followers.iter_mut().enumerate() {
            for (column, start) in self.starts.iter().enumerate() {
                let from = SPARE + start + row - (lags - 1) / 2;
                followers.as_flattened_mut()[column * lags..][..8]
                    .copy_from_slice(&self.classes[from..][..8]);
            }
        }
        let (mut total, mut as_second) = (0, [i8::MIN; 4 * LANES]);
        for (column, &start) in self.starts.iter().enumerate() {
            let mut sums = [[i8::MIN; LANES]; 4];
            let vectors = (width * lags).div_ceil(LANES);
            add_up(&self.gains.rows, &text[start..][..self.rows], &self.followers, &mut sums[..vectors]);
            let sums = sums.as_flattened_mut();
            sums[column * lags..][..lags].fill(i8::MIN);
            sums[width * lags..].fill(i8::MIN);
            total += Cost::from(sums.iter().copied().fold(i8::MIN, i8::max));
            as_second.iter_mut().zip(&*sums).for_each(|(best, &sum)| *best = sum.max(*best));
        }
        let best = |sums: &[i8]| Cost::from(sums.iter().copied().fold(i8::MIN, i8::max));
        total += as_second.chunks(lags).take(width).map(best).sum::<Cost>();
        -(f64::from(total) * UNIT * NAT / 2.0) as Cost
    }
}

/// What a column's `letters` gain with each lane's followers.
fn add_up(gains: &[[i8; LANES]; 64], letters: &[u8], followers: &[[Vector; 4]], sums: &mut [[i8; LANES]]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        return simd.vectorize(
            #[inline(always)]
            || {
                for (vector, sums) in sums.iter_mut().enumerate() {
                    let mut sum = simd.avx._mm256_setzero_si256();
                    for (&letter, followers) in letters.iter().zip(followers) {
                        let (table, classes) = (gains[usize::from(letter % 64)], followers[vector % 4]);
                        let gains = simd.avx2._mm256_shuffle_epi8(pulp::cast(table), pulp::cast(classes));
                        sum = simd.avx2._mm256_adds_epi8(sum, gains);
                    }
                    *sums = pulp::cast(sum);
                }
            },
        );
    }
    add_up_plainly(gains, letters, followers, sums);
}

fn add_up_plainly(
    gains: &[[i8; LANES]; 64],
    letters: &[u8],
    followers: &[[Vector; 4]],
    sums: &mut [[i8; LANES]],
) {
    sums.fill([0; LANES]);
    for (&letter, followers) in letters.iter().zip(followers) {
        for (sum, &class) in sums.as_flattened_mut().iter_mut().zip(followers.as_flattened()) {
            *sum = sum.saturating_add(gains[usize::from(letter % 64)][usize::from(class) % CLASSES]);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::languages::english;

    #[test]
    fn the_vectors_add_up_as_the_plain_loop_does() {
        let gains = Gains::new(&Subject::new("", english(), english().alphabet()));
        let mut random = crate::optimize::anneal::random(1);
        let letters: Vec<u8> = (0..MOST_ROWS).map(|_| random.random_range(0..27)).collect();
        let mut followers = vec![[[0; LANES]; 4]; MOST_ROWS];
        followers.as_flattened_mut().as_flattened_mut().fill_with(|| random.random_range(0..CLASSES as u8));
        let (mut quick, mut plain) = ([[0; LANES]; 3], [[1; LANES]; 3]);
        add_up(&gains.rows, &letters, &followers, &mut quick);
        add_up_plainly(&gains.rows, &letters, &followers, &mut plain);
        assert_eq!(quick, plain);
    }
}
