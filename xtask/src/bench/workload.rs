//! One Crypt Kicker input, held in memory so that reading it is not timed.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cryptkicker::exact::layout::{self, LayoutError};

pub struct Workload {
    pub name: String,
    pub words: Vec<String>,
    pub puzzles: Vec<Puzzle>,
}

pub struct Puzzle {
    pub cipher: String,
    /// Whether it was made from dictionary words, and so must decode.
    pub planted: bool,
}

impl Workload {
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let lines = text.trim_start_matches('\u{feff}').trim_end().lines();
        let case = layout::split(lines.map(|line| Ok::<_, LayoutError>(line.to_owned())))
            .map_err(|error| anyhow::anyhow!("{}:{}: {error}", path.display(), error.line()))?;
        for warning in case.warnings {
            eprintln!("warning: {}: {warning}", path.display());
        }
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            words: case.words.iter().map(String::from).collect(),
            puzzles: case
                .ciphertext
                .flatten()
                .map(|line| Puzzle { cipher: line.text, planted: false })
                .collect(),
        })
    }
}
