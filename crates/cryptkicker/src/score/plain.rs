//! A plaintext as the judges see it: letters by position, however they were deciphered.

use std::ops::Range;

use crate::text::Symbol;

/// The letters of a plaintext, as places in its alphabet.
pub(crate) trait Plain: Copy + Sync {
    fn letter(self, at: usize) -> u8;

    fn letters(self, span: Range<usize>) -> impl Iterator<Item = u8> + Clone;
}

impl Plain for &[u8] {
    #[inline]
    fn letter(self, at: usize) -> u8 {
        self[at]
    }

    #[inline]
    fn letters(self, span: Range<usize>) -> impl Iterator<Item = u8> + Clone {
        self[span].iter().copied()
    }
}

/// Symbols read through a key. A search that judges a few words of each key never writes out the rest.
#[derive(Clone, Copy)]
pub(crate) struct Substituted<'a> {
    pub key: &'a [u8],
    pub symbols: &'a [Symbol],
}

impl Plain for Substituted<'_> {
    #[inline]
    fn letter(self, at: usize) -> u8 {
        self.key[usize::from(self.symbols[at])]
    }

    #[inline]
    fn letters(self, span: Range<usize>) -> impl Iterator<Item = u8> + Clone {
        self.symbols[span].iter().map(|&symbol| self.key[usize::from(symbol)])
    }
}
