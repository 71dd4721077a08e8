//! `cargo xtask notices`: the licences of the crates in the wheel, as one file.
//!
//! It is committed, because `pip install` runs no task that could write it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};

use super::licences;
use crate::program;

const FILE: &str = "bindings/python/NOTICE-CRATES";
const TARGETS: [&str; 3] = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

pub fn run() -> Result<()> {
    let metadata = program::metadata(None)?;
    // Many crates have the same words, laid out in different ways.
    let mut texts: BTreeMap<String, (BTreeSet<String>, String)> = BTreeMap::new();
    for target in TARGETS {
        for (file, place) in licences::of("cryptkicker-python", Some(target), &metadata)? {
            let Ok(place) = place.strip_prefix("crates") else { continue };
            let package = place.parent().context("a licence needs a folder")?.display().to_string();
            let text = fs::read_to_string(&file)?.replace("\r\n", "\n");
            let words = text.split_whitespace().collect();
            texts.entry(words).or_insert((BTreeSet::new(), text)).0.insert(package);
        }
    }
    let mut notices =
        "The licences of the Rust crates in this package. `cargo xtask notices` writes this file.\n"
            .to_owned();
    for (packages, text) in texts.into_values().collect::<BTreeSet<_>>() {
        notices +=
            &format!("\n{:=<80}\n{}\n\n{}\n", "", Vec::from_iter(packages).join(", "), text.trim_end());
    }
    Ok(fs::write(program::root().join(FILE), notices)?)
}
