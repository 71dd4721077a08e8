//! The searches, which propose keys for a [`Judge`](super::judge::Judge) to rank.
//!
//! Both beam searches settle one cipher symbol at a time and keep the most promising partial keys.

mod beam;
mod candidates;
mod spaced;
mod unspaced;

pub(super) use self::beam::{Effort, Keys};
pub(super) use self::spaced::spaced;
pub(super) use self::unspaced::unspaced;
