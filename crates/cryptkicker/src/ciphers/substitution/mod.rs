//! Ciphers in which each symbol stands for one letter, wherever it is.

pub(super) mod affine;
mod attempt;
mod contacts;
mod judge;
mod keyed;
mod named;
mod policy;
mod pool;
mod prior;
mod race;
pub(super) mod rows;
pub(crate) mod rules;
mod scope;
mod search;
pub(super) mod simple;
#[cfg(test)]
mod tests;
mod theory;
mod verdict;

pub(super) use self::contacts::doubt_of_pairs;
pub(crate) use self::contacts::evidence;
pub(crate) use self::race::{Race, Standing};
pub(crate) use self::scope::{Clues, Scope};
pub(crate) use self::simple::steps_for;
pub(crate) use self::verdict::{plausibility, rounded};
