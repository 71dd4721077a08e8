//! Crypt Kicker's Latin model. Use it through `cryptkicker::languages`.
//!
//! `NOTICE` credits the sources.

/// The model's file.
pub static BYTES: &[u8] = include_bytes!("../data.ckm");
