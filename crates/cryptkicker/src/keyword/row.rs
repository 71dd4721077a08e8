//! One row of a key, and what its order alone says about its keyword.

use std::ops::{Deref, DerefMut};

use crate::Alphabet;

/// Holds the place of a letter that is not known.
pub(super) const BLANK: u8 = u8::MAX;

/// A letter or [`BLANK`] for each place in the alphabet.
#[derive(Clone, Copy)]
pub(super) struct Row {
    letters: [u8; Alphabet::MOST_LETTERS],
    size: usize,
}

impl Row {
    pub fn blank(size: usize) -> Self {
        Self { letters: [BLANK; Alphabet::MOST_LETTERS], size }
    }

    /// The keyword without its repeated letters, then the rest of the alphabet.
    pub fn keyed(keyword: impl IntoIterator<Item = u8>, size: usize) -> Self {
        let (mut row, mut used) = (Self::blank(size), 0u64);
        for letter in keyword.into_iter().chain(0..size as u8) {
            if used >> letter & 1 == 0 {
                row[used.count_ones() as usize] = letter;
                used |= 1 << letter;
            }
        }
        row
    }
}

impl Deref for Row {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.letters[..self.size]
    }
}

impl DerefMut for Row {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.letters[..self.size]
    }
}

impl<'r> IntoIterator for &'r Row {
    type Item = &'r u8;
    type IntoIter = std::slice::Iter<'r, u8>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
