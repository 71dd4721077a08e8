//! A set of letters as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of up to `32 * N` letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Set<const N: usize>([u32; N]);

impl<const N: usize> Set<N> {
    pub const EMPTY: Self = Self([0; N]);

    pub fn only(letter: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(letter);
        set
    }

    /// The set of letters below 32 that `bits` marks.
    pub fn from_small(bits: u32) -> Self {
        let mut set = Self::EMPTY;
        set.0[0] = bits;
        set
    }

    /// The members below 32.
    pub fn small(self) -> u32 {
        self.0[0]
    }

    pub fn insert(&mut self, letter: usize) {
        self.0[letter / 32 % N] |= 1 << (letter % 32);
    }

    pub fn contains(&self, letter: usize) -> bool {
        self.0[letter / 32 % N] >> (letter % 32) & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    /// Whether the set has two members or more.
    pub fn is_open(self) -> bool {
        if N == 1 { self.0[0] & self.0[0].wrapping_sub(1) != 0 } else { self.len() > 1 }
    }

    /// Takes out the smallest member.
    pub fn pop(&mut self) -> Option<usize> {
        let (block, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let letter = block * 32 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(letter)
    }

    /// The smallest member, or 0 for the empty set.
    pub fn first(mut self) -> usize {
        self.pop().unwrap_or(0)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }

    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|block| combine(self.0[block], other.0[block])))
    }
}

impl<const N: usize> FromIterator<usize> for Set<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(letters: I) -> Self {
        let mut set = Self::EMPTY;
        letters.into_iter().for_each(|letter| set.insert(letter));
        set
    }
}

impl<const N: usize> BitAnd for Set<N> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Set<N> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> BitOrAssign for Set<N> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Sub for Set<N> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
