//! Whether the differences of a sequence are 1 to n−1.

use crate::Explanation;

/// Whether the absolute differences of neighbours are exactly 1 to n−1, in any order.
///
/// ```
/// use cryptkicker_jolly::is_jolly;
///
/// assert!(is_jolly(&[1, 4, 2, 3]));
/// assert!(!is_jolly(&[i64::MIN, i64::MAX]));
/// ```
pub fn is_jolly(sequence: &[i64]) -> bool {
    let mut differences = Differences::default();
    for &number in sequence {
        differences.push(number);
        differences.compact(sequence.len());
    }
    differences.are_jolly()
}

/// The differences of a sequence that arrives one number at a time.
///
/// They wait in a list until it outweighs a bitset of the whole range. So a long sequence costs a
/// few bits a number, and a huge count with no data behind it costs nothing.
#[derive(Debug, Default)]
pub(crate) struct Differences {
    length: usize,
    previous: i64,
    waiting: Vec<u64>,
    seen: Vec<u64>,
}

impl Differences {
    pub fn clear(&mut self) {
        self.length = 0;
        self.waiting.clear();
        self.seen.clear();
    }

    /// How many numbers have been pushed.
    pub fn length(&self) -> usize {
        self.length
    }

    #[inline]
    pub fn push(&mut self, number: i64) {
        if self.length > 0 {
            self.waiting.push(number.abs_diff(self.previous));
        }
        self.previous = number;
        self.length += 1;
    }

    /// Saves memory, given that the sequence will not grow past `max_length`.
    #[inline]
    pub fn compact(&mut self, max_length: usize) {
        if self.waiting.len() > max_length / 64 {
            self.mark_waiting(max_length);
        }
    }

    #[inline]
    pub fn are_jolly(&mut self) -> bool {
        self.mark_waiting(self.length);
        // There are only n−1 differences, so if 1 to n−1 all occur there is nothing else.
        self.seen[0] |= 1;
        let (whole_words, spare_bits) = (self.length / 64, self.length % 64);
        self.seen[..whole_words].iter().all(|&word| word == u64::MAX)
            && self.seen[whole_words].trailing_ones() as usize >= spare_bits
    }

    /// Needs every difference, so the sequence must not have been compacted or judged.
    pub fn explain(&mut self) -> Explanation {
        Explanation::of_differences(&mut self.waiting)
    }

    fn mark_waiting(&mut self, max_length: usize) {
        self.seen.resize(max_length / 64 + 1, 0);
        for difference in self.waiting.drain(..) {
            // Clamping is cheaper than a branch, and the bit at `max_length` is never read.
            let bit = difference.min(max_length as u64) as usize;
            self.seen[bit / 64] |= 1 << (bit % 64);
        }
    }
}
