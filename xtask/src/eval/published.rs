//! Files of published puzzles, one JSON object a line.

use anyhow::Result;
use cryptkicker::Clue;
use serde::Deserialize;

use super::rows::Row;
use crate::puzzle::Puzzle;

#[derive(Deserialize)]
struct Record {
    kind: String,
    language: String,
    cipher: String,
    plain: String,
    /// A clue that was given apart from the text.
    clue: Option<String>,
}

/// The puzzle on a line, if it belongs in `row`.
pub fn parse(line: &str, row: &Row) -> Result<Option<Puzzle>> {
    let Record { kind, language, cipher, plain, clue } = serde_json::from_str(line)?;
    if kind != row.spacing.name() || language != row.language {
        return Ok(None);
    }
    let clues = clue.filter(|clue| !clue.is_empty()).map(|clue| Clue::parse_all(&clue)).transpose()?;
    Ok(Some(Puzzle { cipher, plain, clues: clues.unwrap_or_default() }))
}
