//! Files of published puzzles, one JSON object a line.

use anyhow::Result;
use cryptkicker::Clue;
use serde::Deserialize;

use crate::puzzle::{KeyedAlphabet, Puzzle, Spacing};

/// Which of a file's puzzles make a row.
#[derive(Clone, Copy)]
pub enum Choice {
    All,
    /// The letter substitutions of one language.
    Kind(&'static str, Spacing),
    /// One puzzle, solved once for each seed.
    One {
        id: &'static str,
        seeds: u64,
    },
    /// The English puzzles that have a keyword, or those that have none.
    Keyed(bool),
}

#[derive(Deserialize)]
struct Record {
    id: Option<String>,
    kind: String,
    language: String,
    cipher: String,
    plain: String,
    /// A clue that was given apart from the text.
    clue: Option<String>,
    scheme: Option<String>,
    keyword: Option<String>,
}

impl Choice {
    /// What the puzzle on a line adds to the row.
    pub fn take_from(self, line: &str) -> Result<Vec<Puzzle>> {
        let Record { id, kind, language, cipher, plain, clue, scheme, keyword } = serde_json::from_str(line)?;
        let keyed = scheme.zip(keyword).map(|(scheme, word)| KeyedAlphabet::new(&scheme, &word));
        let chosen = match self {
            Self::All => true,
            Self::Kind(wanted, spacing) => language == wanted && kind == spacing.name(),
            Self::One { id: wanted, .. } => id.as_deref() == Some(wanted),
            Self::Keyed(wanted) => language == "en" && keyed.is_some() == wanted,
        };
        if !chosen {
            return Ok(Vec::new());
        }
        let clues = clue.filter(|clue| !clue.is_empty()).map(|clue| Clue::parse_all(&clue)).transpose()?;
        let puzzle =
            Puzzle { cipher, plain, language, keyed, clues: clues.unwrap_or_default(), seed_offset: 0 };
        let seeds = if let Self::One { seeds, .. } = self { seeds } else { 1 };
        Ok((0..seeds).map(|seed_offset| Puzzle { seed_offset, ..puzzle.clone() }).collect())
    }
}
