//! The word pairs of Crypt Kicker's English model. Use them through `cryptkicker::languages`.
//!
//! `NOTICE` credits the sources.

/// One of the model's five files.
pub static BYTES: &[u8] = include_bytes!("../data.ckm");
