//! Narrows the letters of a short word by table lookup. This is the solver's hottest code.

use super::set::Set;
use crate::exact::group::{Row, SMALL_ALPHABET};

fn members(bits: u32) -> impl Iterator<Item = usize> {
    Set::<1>::from_small(bits).iter()
}

/// The members of two domains that occur together in some word.
pub(super) fn pairs(rows: &Row, [first, second]: [u32; 2]) -> [u32; 2] {
    members(first).fold([0, 0], |[firsts, seconds], a| {
        let partners = rows[a] & second;
        [firsts | u32::from(partners != 0) << a, seconds | partners]
    })
}

/// The members of three domains that occur together in some word.
pub(super) fn triples(rows: &[Row; SMALL_ALPHABET], domains: [u32; 3]) -> [u32; 3] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // Saves about an eighth of the time on the benchmark's `uniform3`.
        #[allow(unsafe_code)]
        // SAFETY: the function needs only AVX2, which was detected just above.
        return unsafe { avx2::triples(rows, domains) };
    }
    portable_triples(rows, domains)
}

fn portable_triples(rows: &[Row; SMALL_ALPHABET], [first, second, third]: [u32; 3]) -> [u32; 3] {
    members(first).fold([0; 3], |[firsts, seconds, thirds], a| {
        let [b, c] = pairs(&rows[a], [second, third]);
        [firsts | u32::from(b != 0) << a, seconds | b, thirds | c]
    })
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Row, SMALL_ALPHABET, members};

    /// Treats a row as four vectors of eight letter sets.
    #[target_feature(enable = "avx2")]
    pub fn triples(rows: &[Row; SMALL_ALPHABET], [first, second, third]: [u32; 3]) -> [u32; 3] {
        let zero = _mm256_setzero_si256();
        let lane_bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        // Lane b holds the third domain if b is in the second, and nothing otherwise.
        let mut allowed = [zero; 4];
        for (part, allowed) in allowed.iter_mut().enumerate() {
            let bits = _mm256_and_si256(_mm256_set1_epi32((second >> (8 * part)) as i32), lane_bits);
            *allowed = _mm256_and_si256(_mm256_cmpeq_epi32(bits, lane_bits), _mm256_set1_epi32(third as i32));
        }
        let (mut firsts, mut found, mut thirds) = (0, [zero; 4], zero);
        for a in members(first) {
            let row: [__m256i; 4] = bytemuck::cast(rows[a]);
            let mut any = zero;
            for part in 0..4 {
                let fits = _mm256_and_si256(row[part], allowed[part]);
                found[part] = _mm256_or_si256(found[part], fits);
                any = _mm256_or_si256(any, fits);
            }
            firsts |= ((_mm256_testz_si256(any, any) ^ 1) as u32) << a;
            thirds = _mm256_or_si256(thirds, any);
        }
        let mut unused = 0;
        for (part, &found) in found.iter().enumerate() {
            unused |= (_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(found, zero))) as u32)
                << (8 * part);
        }
        [firsts, !unused, bytemuck::cast::<_, [u32; 8]>(thirds).into_iter().fold(0, |all, lane| all | lane)]
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_answer() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut sparse = |halvings| (0..halvings).fold(u32::MAX, |bits, _| bits & rng.random::<u32>());
        let rows = std::array::from_fn(|_| std::array::from_fn(|_| sparse(5)));
        for _ in 0..1000 {
            let domains = [sparse(3), sparse(2), sparse(2)];
            assert_eq!(triples(&rows, domains), portable_triples(&rows, domains));
        }
    }
}
