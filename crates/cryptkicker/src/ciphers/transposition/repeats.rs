//! How much a text repeats itself, which no change of alphabet alters.

use cryptkicker_model::tables::{Cost, NAT};

pub(in crate::ciphers) struct Repeats {
    counts: Vec<u16>,
    /// What one more of a thing saves, by how many there have been.
    savings: Vec<Cost>,
}

impl Repeats {
    /// For texts of up to this length.
    pub fn new(length: usize) -> Self {
        let total = |count: usize| (NAT * count as f64 * (count.max(1) as f64).ln()) as Cost;
        let savings = (0..length.min(super::SAMPLE)).map(|count| total(count + 1) - total(count)).collect();
        Self { counts: vec![0; 1 << 14], savings }
    }

    /// The entropy of the pairs of neighbours, less a constant.
    pub fn of_pairs(&mut self, text: &[u8]) -> Cost {
        self.entropy(text.windows(2).map(|pair| usize::from(pair[0] & 127) << 7 | usize::from(pair[1] & 127)))
    }

    pub fn of_singles(&mut self, text: &[u8]) -> Cost {
        self.entropy(text.iter().map(|&symbol| symbol.into()))
    }

    fn entropy(&mut self, things: impl Iterator<Item = usize> + Clone) -> Cost {
        let mut cost = 0;
        for thing in things.clone() {
            cost -= self.savings[usize::from(self.counts[thing])];
            self.counts[thing] += 1;
        }
        things.for_each(|thing| self.counts[thing] = 0);
        cost
    }
}
