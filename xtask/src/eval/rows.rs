//! The sets of puzzles that are measured.

use std::ops::RangeInclusive;

use cryptkicker::languages;

use super::published::Choice;
use crate::puzzle::Passage::{self, Cut, Line};
use crate::puzzle::Spacing::{self, Spaced, Unspaced};

pub struct Row {
    pub name: String,
    pub source: Source,
}

/// The solver is never told the language, nor the kind of cipher.
pub enum Source {
    /// Passages of a text, each under a random key.
    Text { file: String, language: &'static str, spacing: Spacing, passage: Passage },
    /// Unspaced passages of an English text, each written in this many numbers.
    Homophonic { file: &'static str, letters: usize, symbols: usize },
    /// Puzzles as they were printed, one JSON object a line.
    Published { file: &'static str, choice: Choice },
    /// Uniformly random letters, which have no answer.
    Random { letters: RangeInclusive<usize>, spacing: Spacing },
}

impl Source {
    /// The language of a set of plain letter substitutions, which are all that the baseline can try.
    pub fn simple_language(&self) -> Option<&'static str> {
        match self {
            Self::Text { language, .. } | Self::Published { choice: Choice::Kind(language, _), .. } => {
                Some(language)
            }
            _ => None,
        }
    }
}

const QUOTES: &str = "text/en-quotes.txt";
const WIKIPEDIA: &str = "text/en-wikipedia.txt";
const CODEBUSTERS: &str = "codebusters.jsonl";
const PUZZLES: &str = "puzzles.jsonl";

pub fn all() -> Vec<Row> {
    let homophonic = [400, 300, 200].map(|letters| {
        row(format!("homophonic/{letters}"), Source::Homophonic { file: WIKIPEDIA, letters, symbols: 50 })
    });
    let random = [Spaced, Unspaced].map(|spacing| {
        row(format!("random/{}", spacing.name()), Source::Random { letters: 60..=150, spacing })
    });
    // There is no prose in signallers' German to draw puzzles from.
    let codes =
        languages::all()[1..].iter().map(|model| &model.info().code).filter(|code| !code.contains('-'));
    let others = codes.flat_map(|code| other_language(code));
    english().into_iter().chain(others).chain(homophonic).chain(published()).chain(random).collect()
}

fn english() -> [Row; 12] {
    [
        text("quotes", QUOTES, "en", Spaced, Line(20..=29)),
        text("quotes", QUOTES, "en", Spaced, Line(30..=49)),
        text("quotes", QUOTES, "en", Spaced, Line(50..=79)),
        text("quotes", QUOTES, "en", Spaced, Line(80..=150)),
        text("quotes", QUOTES, "en", Unspaced, Line(30..=49)),
        text("quotes", QUOTES, "en", Unspaced, Line(50..=79)),
        text("quotes", QUOTES, "en", Unspaced, Line(80..=150)),
        text("wiki", WIKIPEDIA, "en", Spaced, Cut(32)),
        text("wiki", WIKIPEDIA, "en", Spaced, Cut(64)),
        text("wiki", WIKIPEDIA, "en", Spaced, Cut(128)),
        text("wiki", WIKIPEDIA, "en", Unspaced, Cut(64)),
        text("wiki", WIKIPEDIA, "en", Unspaced, Cut(128)),
    ]
}

fn other_language(code: &'static str) -> [Row; 4] {
    [(Spaced, Line(30..=49)), (Spaced, Line(50..=79)), (Spaced, Line(80..=150)), (Unspaced, Cut(200))]
        .map(|(spacing, passage)| text(code, &format!("text/{code}.txt"), code, spacing, passage))
}

fn published() -> [Row; 10] {
    [
        ("zodiac-408", PUZZLES, Choice::One { id: "zodiac-408", seeds: 20 }),
        ("beale-2", PUZZLES, Choice::One { id: "beale-2", seeds: 1 }),
        ("codebusters/spaced", CODEBUSTERS, Choice::Kind("en", Spaced)),
        ("codebusters/unspaced", CODEBUSTERS, Choice::Kind("en", Unspaced)),
        ("codebusters/es", CODEBUSTERS, Choice::Kind("es", Spaced)),
        ("puzzles/spaced", PUZZLES, Choice::Kind("en", Spaced)),
        ("puzzles/unspaced", PUZZLES, Choice::Kind("en", Unspaced)),
        ("puzzles/all", PUZZLES, Choice::All),
        ("keywords/keyed", CODEBUSTERS, Choice::Keyed(true)),
        ("keywords/random", CODEBUSTERS, Choice::Keyed(false)),
    ]
    .map(|(name, file, choice)| row(name.into(), Source::Published { file, choice }))
}

fn row(name: String, source: Source) -> Row {
    Row { name, source }
}

/// A row with a name such as `quotes/30-49` or `wiki-unspaced/64`.
fn text(set: &str, file: &str, language: &'static str, spacing: Spacing, passage: Passage) -> Row {
    let suffix = if spacing == Spaced { "" } else { "-unspaced" };
    let name = match &passage {
        Line(letters) => format!("{set}{suffix}/{}-{}", letters.start(), letters.end()),
        Cut(length) => format!("{set}{suffix}/{length}"),
    };
    row(name, Source::Text { file: file.into(), language, spacing, passage })
}
