//! The plaintexts of the benchmarks: the sentences of the accuracy test.

use std::fs;

use anyhow::{Context, Result};
use rand::prelude::*;

use crate::puzzle::Spacing;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/cryptkicker/tests/data/sentences.txt");

/// One a line, in lower case.
pub fn read() -> Result<String> {
    Ok(fs::read_to_string(PATH).with_context(|| format!("cannot read {PATH}"))?.to_lowercase())
}

/// The sentences over and over, in a new order each time, until there are at least `bytes`.
pub fn long_text(sentences: &[&str], bytes: usize, spacing: Spacing, random: &mut impl Rng) -> String {
    let (mut text, mut sentences) = (String::new(), sentences.to_vec());
    while text.len() < bytes {
        sentences.shuffle(random);
        text += &spacing.apply(&(sentences.join(" ") + "\n"));
    }
    text
}
