//! The searches, which propose keys for a [`Judge`](super::judge::Judge) to rank.
//!
//! Both beam searches settle one cipher symbol at a time and keep the most promising partial keys.
//! Homophonic keys have too many symbols for that, and are annealed.

mod anneal;
mod candidates;
mod spaced;
mod unspaced;

pub(super) use self::anneal::{Schedule, anneal};
pub(super) use self::spaced::spaced;
pub(super) use self::unspaced::unspaced;
pub(super) use crate::optimize::beam::{Effort, Keys};
