//! Word n-grams, as a hash table of fingerprints: four bytes each, and one cache miss to look up.
//!
//! About one absent n-gram in 25,000 is mistaken for a present one.

use super::WordId;

const SLOTS: usize = 8;
const BACKOFF_BIAS: i8 = 8;
const FINGERPRINT_SHIFT: u32 = 14;

/// Each slot is a fingerprint (18 bits), a back-off (6) and a cost (8), or zero.
type Bucket = [u8; 4 * SLOTS];

/// What is stored for an n-gram.
#[derive(Clone, Copy)]
pub(crate) struct Gram {
    pub cost: u8,
    pub backoff: i8,
}

/// A pair is hashed with 0 as its first word.
#[inline]
pub(crate) fn hash([a, b, c]: [WordId; 3]) -> u64 {
    let mixed = (u64::from(b) << 32 | u64::from(c)) ^ u64::from(a).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ mixed >> 29).wrapping_mul(0x94d0_49bb_1331_11eb)
}

/// The first bucket to look in, and the fingerprint to look for.
#[inline]
fn locate(hash: u64, buckets: usize) -> (usize, u32) {
    ((((hash >> 32) * buckets as u64) >> 32) as usize, (hash as u32 >> FINGERPRINT_SHIFT).max(1))
}

#[inline]
fn slots(bucket: &Bucket) -> [u32; SLOTS] {
    std::array::from_fn(|slot| u32::from_le_bytes(bucket.as_chunks().0[slot]))
}

/// The n-grams of one length.
#[derive(Clone, Copy)]
pub struct NgramTable<'m> {
    buckets: &'m [Bucket],
}

impl<'m> NgramTable<'m> {
    pub(crate) fn new(section: &'m [u8]) -> Self {
        Self { buckets: section.as_chunks().0 }
    }

    /// A table with long runs of full buckets would make every lookup crawl.
    pub(crate) fn is_sound(&self) -> bool {
        self.buckets.split(|bucket| slots(bucket)[SLOTS - 1] == 0).all(|run| run.len() < 1000)
    }

    #[inline]
    pub(crate) fn get(&self, hash: u64) -> Option<Gram> {
        let (first, fingerprint) = locate(hash, self.buckets.len());
        for bucket in self.buckets[first..].iter().chain(&self.buckets[..first]) {
            let slots = slots(bucket);
            // A fold with no early exit becomes vector instructions.
            let found = slots.iter().fold(0, |found, &slot| {
                found | if slot >> FINGERPRINT_SHIFT == fingerprint { slot } else { 0 }
            });
            if found != 0 {
                return Some(Gram { cost: found as u8, backoff: (found >> 8 & 63) as i8 - BACKOFF_BIAS });
            }
            if slots[SLOTS - 1] == 0 {
                break;
            }
        }
        None
    }

    /// Lays out n-grams with their hashes, three quarters full.
    pub(crate) fn write(grams: impl ExactSizeIterator<Item = (u64, Gram)>) -> Vec<u8> {
        let mut buckets = vec![[0u32; SLOTS]; grams.len().div_ceil(SLOTS * 3 / 4)];
        for (hash, gram) in grams {
            let (mut at, fingerprint) = locate(hash, buckets.len());
            let backoff = gram.backoff.saturating_add(BACKOFF_BIAS).clamp(0, 63) as u32;
            loop {
                // Of two n-grams that cannot be told apart, the first stays.
                match buckets[at]
                    .iter_mut()
                    .find(|slot| **slot == 0 || **slot >> FINGERPRINT_SHIFT == fingerprint)
                {
                    Some(slot @ 0) => {
                        *slot = fingerprint << FINGERPRINT_SHIFT | backoff << 8 | u32::from(gram.cost)
                    }
                    Some(_) => {}
                    None => {
                        at = (at + 1) % buckets.len();
                        continue;
                    }
                }
                break;
            }
        }
        buckets.into_flattened().into_iter().flat_map(u32::to_le_bytes).collect()
    }
}
