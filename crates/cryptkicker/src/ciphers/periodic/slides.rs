//! How far one alphabet has slid along another, as the letter counts of a column suggest.

use crate::ciphers::square::Square as Row;
use crate::ciphers::subject::Subject;

/// The most letters that an alphabet may have here, which is also what the hot loop works on at once.
pub(super) const LANES: usize = 32;
/// More letters of a column would overflow a sum, and settle nothing that these leave open.
pub(super) const MOST_ROWS: usize = 36;

/// What each place of the alphabet costs, over the cheapest and in fifths of a nat, so that a sum fits a byte.
pub(super) fn small_costs(subject: &Subject) -> [u8; LANES] {
    const DEAREST: i32 = 20;
    let costs = || subject.codes.iter().map(|&code| subject.alone[usize::from(code)]);
    let (least, mut small) = (costs().min().unwrap_or(0), [0; LANES]);
    small.iter_mut().zip(costs()).for_each(|(own, cost)| *own = ((cost - least) / 2).min(DEAREST) as u8);
    small
}

/// A plain row's costs, backwards and over again, so that one letter's under every slide lie side by side.
pub(super) struct Slides {
    costs: [u8; 3 * LANES],
    size: usize,
}

impl Slides {
    #[inline]
    pub fn new(plain: &Row, size: usize, costs: &[u8; LANES]) -> Self {
        let mut once = [0; LANES];
        (0..size)
            .for_each(|cell| once[(size - 1 - cell) % LANES] = costs[usize::from(plain.at(cell)) % LANES]);
        let mut costs = [0; 3 * LANES];
        (0..2 * LANES).step_by(size).for_each(|from| costs[from..][..LANES].copy_from_slice(&once));
        Self { costs, size }
    }

    /// The slide under which some cells of the cipher row, less that many, are likeliest as cells of the plain one.
    #[inline]
    pub fn best(&self, cells: impl Iterator<Item = usize>) -> usize {
        let mut sums = [0u8; LANES];
        for cell in cells {
            let costs = &self.costs[(self.size - 1 - cell) % LANES..][..LANES];
            sums.iter_mut().zip(costs).for_each(|(sum, &cost)| *sum = sum.saturating_add(cost));
        }
        let numbered: [i16; LANES] = std::array::from_fn(|slide| i16::from(sums[slide]) << 5 | slide as i16);
        numbered.into_iter().fold(i16::MAX, i16::min) as usize % LANES
    }
}
