//! For each letter that leaves the rotors, how often it does so under each pair.
//!
//! Counting letter by letter would scatter single additions over the table, which takes longer than all the rest. So
//! whole wirings are compared at once, and the counts are then turned to run along the pairs.

use super::{Aligned, DISTANCES, LANES, PAIRS};
use crate::ciphers::enigma::machine::{LETTERS, Wiring};

/// As many sums as the registers hold.
const TILE: usize = LETTERS / 2;
/// No count needs more, so two distances share the bytes that are turned.
const COUNT_BITS: u32 = 4;

type Bytes = [u8; LANES];
type Square = Aligned<[u8; LANES * LANES]>;

pub(super) struct Table {
    pub counts: Box<Aligned<[i16; LETTERS * PAIRS]>>,
    /// Where each cipher letter is in the message.
    places: [Vec<usize>; LETTERS],
    /// For each cipher letter and each partner, how often each letter leaves the rotors.
    by_letter: Box<Aligned<[[Bytes; LETTERS]; LETTERS]>>,
    /// Each letter, in every lane.
    letters: Box<Aligned<[Bytes; LETTERS]>>,
}

impl Table {
    pub fn new(cipher: &[u8]) -> Self {
        let places =
            |letter: usize| (0..cipher.len()).filter(|&at| usize::from(cipher[at]) == letter).collect();
        Self {
            counts: Box::new(Aligned([0; _])),
            places: std::array::from_fn(places),
            by_letter: Box::new(Aligned([[[0; _]; _]; _])),
            letters: Box::new(Aligned(std::array::from_fn(|letter| [letter as u8; _]))),
        }
    }

    /// For the setting that has this wiring at each place.
    #[inline(always)]
    pub fn fill<'w>(&mut self, wiring_at: impl Fn(usize) -> &'w Wiring) {
        for (places, rows) in self.places.iter().zip(&mut self.by_letter.0) {
            for (rows, partners) in
                rows.as_chunks_mut().0.iter_mut().zip(self.letters.0.as_chunks::<TILE>().0)
            {
                let mut sums = [[0u8; LANES]; TILE];
                for &at in places {
                    let wiring = *wiring_at(at);
                    // A wiring undoes itself, so the lane that holds the partner is the letter that it leaves as.
                    for (sum, partner) in sums.iter_mut().zip(partners) {
                        for lane in 0..LANES {
                            sum[lane] = sum[lane].wrapping_add((wiring[lane] == partner[lane]).into());
                        }
                    }
                }
                *rows = sums;
            }
        }
        let [mut square, mut spare] = [Aligned([0; _]); 2];
        for distance in (0..DISTANCES).step_by(2) {
            for (letter, row) in square.0.as_chunks_mut::<LANES>().0[..LETTERS].iter_mut().enumerate() {
                let (near, far) = (self.of_pair(letter, distance), self.of_pair(letter, distance + 1));
                for lane in 0..LANES {
                    row[lane] = near[lane].wrapping_add(far[lane] << COUNT_BITS);
                }
            }
            // Five riffles turn a square of 32 about its diagonal.
            riffle(&square, &mut spare);
            for _ in 0..2 {
                riffle(&spare, &mut square);
                riffle(&square, &mut spare);
            }
            for (row, both) in
                self.counts.0.as_chunks_mut::<PAIRS>().0.iter_mut().zip(spare.0.as_chunks::<LANES>().0)
            {
                let (near, far) = row[distance * LANES..][..2 * LANES].split_at_mut(LANES);
                for lane in 0..LANES {
                    near[lane] = i16::from(both[lane]) & ((1 << COUNT_BITS) - 1);
                    far[lane] = i16::from(both[lane]) >> COUNT_BITS;
                }
            }
        }
    }

    #[inline(always)]
    fn of_pair(&self, letter: usize, distance: usize) -> Bytes {
        let other = if letter + distance < LETTERS { letter + distance } else { letter + distance - LETTERS };
        let (mut counts, others) = (self.by_letter.0[letter][other], &self.by_letter.0[other][letter]);
        if distance > 0 {
            for lane in 0..LANES {
                counts[lane] = counts[lane].wrapping_add(others[lane]);
            }
        }
        counts
    }
}

#[inline(always)]
fn riffle(from: &Square, to: &mut Square) {
    let (upper, lower) = from.0.split_at(LANES * LANES / 2);
    for (pair, (&upper, &lower)) in to.0.as_chunks_mut().0.iter_mut().zip(upper.iter().zip(lower)) {
        *pair = [upper, lower];
    }
}
