//! Which kinds of table a search may consider.

use super::affine::{AFFINE, ATBASH, CAESAR};
use super::simple::{HOMOPHONIC, SUBSTITUTION};
use crate::ciphers::given::Given;

/// The identity always may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scope {
    pub caesar: bool,
    pub atbash: bool,
    pub affine: bool,
    /// Any key with a letter for each symbol, and a symbol for each letter.
    pub free: bool,
    /// Any key, with several symbols for a letter.
    pub homophonic: bool,
}

impl Scope {
    pub fn of(given: &Given) -> Self {
        let [caesar, atbash, affine, free, homophonic] =
            [&CAESAR, &ATBASH, &AFFINE, &SUBSTITUTION, &HOMOPHONIC]
                .map(|cipher| given.allows_table_of(cipher));
        Self { caesar, atbash, affine, free, homophonic }
    }
}
