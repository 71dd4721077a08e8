//! Ciphers in which each symbol stands for one letter, wherever it is, and the search for such a table.

pub(super) mod affine;
mod amend;
mod attack;
mod attempt;
mod contacts;
mod effort;
mod judge;
pub(super) mod key_phrase;
mod keyed;
mod named;
pub(super) mod nomenclator;
mod pool;
mod prior;
pub(super) mod rows;
mod rules;
mod scope;
mod search;
pub(super) mod simple;
mod theory;

pub(crate) use self::attack::{Table, attacks};
pub(crate) use self::contacts::evidence;
pub(super) use self::contacts::penalty_for_pairs;
pub(crate) use self::named::Name;
