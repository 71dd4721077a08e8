//! What every transposition comes to: the positions are dealt into piles, which are read off in turn.

#[derive(Clone, Debug)]
pub(in crate::ciphers) struct Shuffle {
    /// The pile of each position, over and over. None is as high as their number.
    piles: Vec<usize>,
    /// The deal starts afresh after this many positions.
    block: usize,
}

impl Shuffle {
    pub fn new(piles: Vec<usize>) -> Self {
        Self { piles, block: usize::MAX }
    }

    pub fn in_blocks(self, block: usize) -> Self {
        Self { block, ..self }
    }

    pub fn encipher<T: Copy>(&self, plain: Vec<T>) -> Vec<T> {
        let mut cipher = plain.clone();
        self.sources(plain.len()).zip(plain).for_each(|(source, unit)| cipher[source] = unit);
        cipher
    }

    /// For each position of a plaintext of this length, its place in the ciphertext.
    pub fn sources(&self, length: usize) -> impl Iterator<Item = usize> {
        let starts = (0..length).step_by(self.block);
        starts.flat_map(move |start| {
            let size = self.block.min(length - start);
            let mut next = self.starts(start, size);
            self.piles.iter().cycle().take(size).map(move |&pile| {
                next[pile] += 1;
                next[pile] - 1
            })
        })
    }

    /// Where each pile starts, in a block of `size` positions at `start`.
    fn starts(&self, mut start: usize, size: usize) -> Vec<usize> {
        let (rounds, rest) = (size / self.piles.len(), size % self.piles.len());
        let mut piles = vec![0; self.piles.len()];
        self.piles.iter().enumerate().for_each(|(at, &pile)| piles[pile] += rounds + usize::from(at < rest));
        for pile in &mut piles {
            start += std::mem::replace(pile, start);
        }
        piles
    }
}
