//! The sets of puzzles that are measured.

use std::ops::RangeInclusive;

use crate::puzzle::Passage::{self, Cut, Line};
use crate::puzzle::Spacing::{self, Spaced, Unspaced};

pub struct Row {
    pub name: &'static str,
    /// The language of the plaintexts. The solver is not told it.
    pub language: &'static str,
    pub spacing: Spacing,
    pub source: Source,
}

pub enum Source {
    /// Passages of a text, each under a random key.
    Text { file: &'static str, passage: Passage },
    /// Puzzles as they were printed, one JSON object a line.
    Published { file: &'static str },
    /// Uniformly random letters, which have no answer.
    Random { letters: RangeInclusive<usize> },
}

const QUOTES: &str = "text/en-quotes.txt";
const WIKIPEDIA: &str = "text/en-wikipedia.txt";

pub static ROWS: &[Row] = &[
    row("quotes/20-29", "en", Spaced, text(QUOTES, Line(20..=29))),
    row("quotes/30-49", "en", Spaced, text(QUOTES, Line(30..=49))),
    row("quotes/50-79", "en", Spaced, text(QUOTES, Line(50..=79))),
    row("quotes/80-150", "en", Spaced, text(QUOTES, Line(80..=150))),
    row("quotes-unspaced/30-49", "en", Unspaced, text(QUOTES, Line(30..=49))),
    row("quotes-unspaced/50-79", "en", Unspaced, text(QUOTES, Line(50..=79))),
    row("quotes-unspaced/80-150", "en", Unspaced, text(QUOTES, Line(80..=150))),
    row("wiki/32", "en", Spaced, text(WIKIPEDIA, Cut(32))),
    row("wiki/64", "en", Spaced, text(WIKIPEDIA, Cut(64))),
    row("wiki/128", "en", Spaced, text(WIKIPEDIA, Cut(128))),
    row("wiki-unspaced/64", "en", Unspaced, text(WIKIPEDIA, Cut(64))),
    row("wiki-unspaced/128", "en", Unspaced, text(WIKIPEDIA, Cut(128))),
    row("codebusters/spaced", "en", Spaced, Source::Published { file: "codebusters.jsonl" }),
    row("codebusters/unspaced", "en", Unspaced, Source::Published { file: "codebusters.jsonl" }),
    row("puzzles/spaced", "en", Spaced, Source::Published { file: "puzzles.jsonl" }),
    row("puzzles/unspaced", "en", Unspaced, Source::Published { file: "puzzles.jsonl" }),
    row("random/spaced", "en", Spaced, Source::Random { letters: 60..=150 }),
    row("random/unspaced", "en", Unspaced, Source::Random { letters: 60..=150 }),
];

const fn row(name: &'static str, language: &'static str, spacing: Spacing, source: Source) -> Row {
    Row { name, language, spacing, source }
}

const fn text(file: &'static str, passage: Passage) -> Source {
    Source::Text { file, passage }
}
