//! Finds the likeliest plugs for a rotor setting from letter counts alone, in a few microseconds.
//!
//! If the cipher letters `a` and `b` are plugged together, what the rotors make of them is known. So one table holds,
//! for every pair, how often each letter would then leave the rotors, and the counts under any plugboard are a sum of
//! its rows. No plug is ever tried. Each pair has a belief instead, and each round improves all of them at once:
//!
//! 1. The beliefs give the expected count of each letter that leaves the rotors.
//! 2. Such a letter is worth more if it is common, or if it is believed to be plugged to a common one.
//! 3. A pair gains the worth of the letters that it gives, and each letter shares its belief among its pairs.
//!
//! The first and the last are products with the table, in 16-bit lanes. Pairs are listed by their distance round the
//! alphabet, so that both of their letters run along a vector.

mod table;

use std::array::from_fn;

use pulp::Simd;

use self::table::Table;
use crate::ciphers::enigma::machine::{LETTERS, Plugs, UNHEARD, Wiring};

const LANES: usize = 32;
/// At distance 0 a letter has no plug.
const DISTANCES: usize = LETTERS / 2 + 1;
const PAIRS: usize = DISTANCES * LANES;
/// A belief of one. The commonest letter's expected count must fit in 16 bits.
const CERTAIN: f32 = 256.0;
pub(super) const MOST_LETTERS: usize = 320;
/// Gains are logarithms in the units of an `f32`'s upper half, so that a shift raises e to them.
const UNITS_A_NAT: f32 = 128.0 / std::f32::consts::LN_2;
/// In nats. Beyond these, products of odds would leave the range of an `f32`.
const GAINS: (f32, f32) = (-15.0, 30.0);
/// The odds of no plug against those of any one plug, which makes ten plugs the likeliest number.
const UNPLUGGED: f32 = 1.3;
/// A pair with this belief is taken as a plug.
const BELIEVED: f32 = 0.25;
/// What uneven counts add to a setting's promise, beside their fit to the language.
const PROMISE_OF_UNEVENNESS: f32 = 0.3;

type Lanes = [f32; LANES];

/// A number for each letter, twice round the alphabet, so that the lanes can start at any letter.
#[derive(Clone, Copy)]
pub(super) struct Ring([f32; 2 * LANES]);

impl Ring {
    #[inline(always)]
    pub fn new(letters: &[f32]) -> Self {
        let mut ring = [0.0; 2 * LANES];
        ring[..LETTERS].copy_from_slice(&letters[..LETTERS]);
        ring[LETTERS..2 * LETTERS].copy_from_slice(&letters[..LETTERS]);
        Self(ring)
    }

    /// That of the letter at some distance from each.
    #[inline(always)]
    fn at(&self, distance: usize) -> &[f32] {
        &self.0[distance..distance + LANES]
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// How hard a round presses.
#[derive(Clone, Copy)]
pub(super) struct Pressure {
    /// Towards counts that are uneven, whichever letters they favour. That shows a setting before any plug is known.
    pub unevenness: f32,
    /// The share of its gain that a pair is given.
    pub sharpness: f32,
}

impl Pressure {
    /// That of each of some rounds. These were the best of a grid, on made messages of 150 to 300 letters.
    pub fn rounds(count: usize) -> impl Iterator<Item = Self> + Clone {
        let between = |first: f32, last: f32, share: f32| first + (last - first) * share;
        let shares = (0..count).map(move |round| round as f32 / (count - 1) as f32);
        shares.map(move |it| Self { unevenness: between(2.6, 0.4, it), sharpness: between(0.3, 0.55, it) })
    }
}

/// The place in the table's rows of the pair of `a` and `b`.
fn pair(a: usize, b: usize) -> usize {
    let (a, b) = (a.min(b), a.max(b));
    if b - a < DISTANCES { (b - a) * LANES + a } else { (a + LETTERS - b) * LANES + b }
}

#[derive(Clone)]
pub(super) struct Beliefs {
    pairs: Aligned<[i16; PAIRS]>,
    /// How free each letter is to be another's partner.
    freedom: Ring,
    /// The weight that each letter's partner is expected to have.
    partners: Lanes,
    /// How far each letter's expected count is over the mean.
    surplus: Lanes,
}

impl Beliefs {
    /// The plugs that are believed in.
    #[inline(always)]
    pub fn plugs(&self) -> Plugs {
        let (mut plugs, mut surest) = (Plugs::NONE, [0; LETTERS]);
        for (distance, beliefs) in self.pairs.0.as_chunks::<LANES>().0.iter().enumerate() {
            let is_believed = |lane: usize| u32::from(beliefs[lane] > (BELIEVED * CERTAIN) as i16) << lane;
            let mut believed = (0..LANES).fold(0, |all, lane| all | is_believed(lane));
            while believed != 0 {
                let a = believed.trailing_zeros() as usize;
                let (b, belief) = ((a + distance) % LETTERS, beliefs[a]);
                if belief > surest[a].max(surest[b]) {
                    (surest[a], surest[b]) = (belief, belief);
                    plugs.join(a as u8, b as u8);
                }
                believed &= believed - 1;
            }
        }
        plugs
    }
}

pub(super) struct Kernel {
    table: Table,
    /// The odds of each pair beforehand, which are none if it goes against a known plug.
    odds: [Lanes; DISTANCES],
    /// The count of the average letter.
    mean: f32,
}

impl Kernel {
    pub fn new(known: &Plugs, cipher: &[u8]) -> Self {
        let mut odds = [0.0; PAIRS];
        for (a, b) in (0..LETTERS).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let is_open = |letter: usize| usize::from(known.of(letter as u8)) == letter;
            if usize::from(known.of(a as u8)) == b || is_open(a) && is_open(b) {
                odds[pair(a, b)] = if a == b { UNPLUGGED } else { 1.0 };
            }
        }
        Self {
            table: Table::new(cipher),
            odds: from_fn(|distance| from_fn(|lane| odds[distance * LANES + lane])),
            mean: cipher.iter().filter(|&&letter| letter != UNHEARD).count().max(1) as f32 / LETTERS as f32,
        }
    }

    /// What is believed before any letter is counted.
    pub fn prior(&self, weights: &Ring) -> Beliefs {
        /// Enough for the shares to settle.
        const ROUNDS: usize = 12;
        let (pairs, freedom) = (Aligned([0; PAIRS]), Ring::new(&[1.0; LETTERS]));
        let mut beliefs = Beliefs { pairs, freedom, partners: [0.0; LANES], surplus: [0.0; LANES] };
        (0..ROUNDS).for_each(|_| share_out(&self.odds, weights, &mut beliefs));
        beliefs
    }

    /// Takes the setting that has this wiring at each place.
    #[inline(always)]
    pub fn set<'w>(&mut self, wiring_at: impl Fn(usize) -> &'w Wiring) {
        self.table.fill(wiring_at);
    }

    /// Finds the counts that the beliefs expect, and says how much they look like a language's.
    #[inline(always)]
    pub fn expect<S: Simd>(&self, simd: S, beliefs: &mut Beliefs) -> f32 {
        /// As many sums as the registers hold.
        const TILE: usize = LETTERS / 2;
        let (pairs, table) = (S::as_simd_i16s(&beliefs.pairs.0).0, S::as_simd_i16s(&self.table.counts.0).0);
        let mut counts = [0i16; LANES];
        for first in [0, TILE] {
            let (mut sums, rows) =
                ([simd.splat_i16s(0); TILE], &table[first * pairs.len()..][..TILE * pairs.len()]);
            for (at, &belief) in pairs.iter().enumerate() {
                for (row, sum) in sums.iter_mut().enumerate() {
                    *sum = simd.add_i16s(*sum, simd.mul_i16s(belief, rows[row * pairs.len() + at]));
                }
            }
            for (count, sum) in counts[first..].iter_mut().zip(&sums) {
                let lanes: &[i16] = bytemuck::cast_slice(std::slice::from_ref(sum));
                *count = lanes.iter().fold(0, |count, &lane| count.wrapping_add(lane));
            }
        }
        let mut promise = [0.0; LANES];
        for lane in 0..LANES {
            let surplus = (f32::from(counts[lane]) / CERTAIN - self.mean) * f32::from(lane < LETTERS);
            promise[lane] = surplus * (beliefs.partners[lane] + PROMISE_OF_UNEVENNESS / self.mean * surplus);
            beliefs.surplus[lane] = surplus;
        }
        total(&promise)
    }

    /// Improves the beliefs by the counts that they were last found to expect.
    #[inline(always)]
    pub fn improve<S: Simd>(&self, simd: S, beliefs: &mut Beliefs, weights: &Ring, pressure: Pressure) {
        let (scale, mut worth) = (pressure.sharpness * UNITS_A_NAT, [0.0; LANES]);
        for (lane, worth) in worth.iter_mut().enumerate() {
            let uneven = pressure.unevenness / self.mean * beliefs.surplus[lane];
            *worth = (beliefs.partners[lane] + uneven) * f32::from(lane < LETTERS);
        }
        let (mean, mut whole) = (total(&worth) / LETTERS as f32, [0; LANES]);
        for lane in 0..LANES {
            whole[lane] = nearest(scale * (worth[lane] - mean));
        }
        let gains = self.gains(simd, &whole);

        // A plug also turns each of its letters into the other on the way out.
        let (surplus, mut odds) = (Ring::new(&beliefs.surplus), [[0.0; LANES]; DISTANCES]);
        for (distance, gains) in gains.0.as_chunks::<LANES>().0.iter().enumerate() {
            let scale = if distance == 0 { scale / 2.0 } else { scale };
            for lane in 0..LANES {
                let swapped = surplus.0[lane] * weights.at(distance)[lane]
                    + surplus.at(distance)[lane] * weights.0[lane];
                odds[distance][lane] =
                    self.odds[distance][lane] * raised(f32::from(gains[lane]) + scale * swapped);
            }
        }
        share_out(&odds, weights, beliefs);
    }

    /// The worth of the letters that each pair gives.
    #[inline(always)]
    fn gains<S: Simd>(&self, simd: S, worth: &[i16; LANES]) -> Aligned<[i16; PAIRS]> {
        /// It divides the vectors of a row at every width.
        const TILE: usize = DISTANCES;
        let (mut gains, table) = (Aligned([0; PAIRS]), S::as_simd_i16s(&self.table.counts.0).0);
        let (vectors, row) = (S::as_mut_simd_i16s(&mut gains.0).0, PAIRS / S::I16_LANES);
        for (tile, gains) in vectors.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut sums = [simd.splat_i16s(0); TILE];
            for (letter, &worth) in worth[..LETTERS].iter().enumerate() {
                let (worth, counts) = (simd.splat_i16s(worth), &table[letter * row + tile * TILE..][..TILE]);
                for (sum, &count) in sums.iter_mut().zip(counts) {
                    *sum = simd.add_i16s(*sum, simd.mul_i16s(worth, count));
                }
            }
            *gains = sums;
        }
        gains
    }
}

/// Each letter shares a belief of one among its pairs, by their odds and by how free their other letters are.
#[inline(always)]
fn share_out(odds: &[Lanes; DISTANCES], weights: &Ring, beliefs: &mut Beliefs) {
    let (freedom, sums) = (beliefs.freedom, over_partners(odds, &beliefs.freedom));
    let (mut scale, mut settled, mut shares) = ([0.0; LANES], [0.0; LANES], [[0.0; LANES]; DISTANCES]);
    for lane in 0..LANES {
        scale[lane] = 1.0 / (sums[lane] + odds[0][lane] + f32::MIN_POSITIVE);
        // Going only half way keeps the shares from swinging to and fro.
        settled[lane] = (freedom.0[lane] * scale[lane]).sqrt();
        shares[0][lane] = odds[0][lane] * scale[lane];
    }
    let scale = Ring::new(&scale);
    for distance in 1..DISTANCES {
        for lane in 0..LANES {
            let both =
                scale.0[lane] * freedom.at(distance)[lane] + scale.at(distance)[lane] * freedom.0[lane];
            shares[distance][lane] = odds[distance][lane] * both * 0.5;
        }
    }
    for (belief, share) in beliefs.pairs.0.iter_mut().zip(shares.as_flattened()) {
        *belief = nearest(CERTAIN * share);
    }
    let partners = over_partners(&shares, weights);
    for (lane, own) in beliefs.partners.iter_mut().enumerate() {
        *own = partners[lane] + shares[0][lane] * weights.0[lane];
    }
    beliefs.freedom = Ring::new(&settled);
}

/// For each letter, the sum over its plugs of the plug's number times its other letter's.
#[inline(always)]
fn over_partners(pairs: &[Lanes; DISTANCES], letters: &Ring) -> Lanes {
    // A pair is listed under one of its letters, and its term for the other is moved along to that one's lane.
    let (mut sums, mut moved) = ([0.0; LANES], [[0.0; 2 * LANES]; DISTANCES]);
    for distance in 1..DISTANCES {
        let mut terms = [0.0; LANES];
        for lane in 0..LANES {
            sums[lane] += pairs[distance][lane] * letters.at(distance)[lane];
            terms[lane] = pairs[distance][lane] * letters.0[lane];
        }
        moved[distance][..LANES].copy_from_slice(&terms);
        moved[distance][LETTERS..LETTERS + LANES].copy_from_slice(&terms);
    }
    for distance in 1..DISTANCES {
        for lane in 0..LANES {
            sums[lane] += moved[distance][LETTERS - distance + lane];
        }
    }
    sums
}

/// Summed in the same order at every width, so that every machine gives the same answer.
#[inline(always)]
fn total(lanes: &Lanes) -> f32 {
    let eight: [f32; 8] = from_fn(|at| (lanes[at] + lanes[at + 8]) + (lanes[at + 16] + lanes[at + 24]));
    eight.iter().sum()
}

/// Added to a small number, it leaves that number's nearest integer in the low bits. A cast would not be vectorised.
const ROUNDER: f32 = (3 << 22) as f32;

#[inline(always)]
fn nearest(number: f32) -> i16 {
    (number + ROUNDER).to_bits() as i16
}

/// Within 6% of e to the power of a gain.
#[inline(always)]
fn raised(gain: f32) -> f32 {
    let (least, most) = (GAINS.0 * UNITS_A_NAT, GAINS.1 * UNITS_A_NAT);
    let gain = if gain < most { gain } else { most };
    let gain = if gain > least { gain } else { least };
    f32::from_bits(((gain + ROUNDER).to_bits() << 16).wrapping_add(1f32.to_bits()))
}

#[cfg(test)]
mod tests;
