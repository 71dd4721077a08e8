//! The Markdown tables, and the lists of misses.

use rayon::prelude::*;

use super::attempt::{Attempt, Run, cause_of_miss};
use super::published::Choice;
use super::rows::{Row, Source};
use crate::puzzle::{KeyedAlphabet, Puzzle};

/// The confidence from which an answer counts as sure.
const SURE: f64 = 0.9;

/// A column's heading, and how to work out its cell.
type Column = (&'static str, fn(&Run) -> String);

const PUZZLES: Column = ("Puzzles", |run| run.attempts.len().to_string());
const SOLVED: Column = ("Solved (%)", |run| percent(run, |_| true, Attempt::is_right));
const LETTER_ERROR: Column =
    ("Letter error (%)", |run| format!("{:.2}", 100.0 * mean(run, |a| a.letter_error)));
const NEARLY_SOLVED: Column =
    ("95% of letters right (%)", |run| percent(run, |_| true, |a| a.letter_error <= 0.05));
const LANGUAGE: Column = ("Language right (%)", |run| percent(run, |_| true, |a| a.language_is_right));
const KEYED: Column = ("Given a keyword (%)", |run| percent(run, |_| true, |a| a.keyed.is_some()));
const KEYED_RIGHT: Column =
    ("Scheme and keyed alphabet right (%)", |run| percent(run, |_| true, |a| a.keyed_is_right));
const TIME: Column = ("Time (ms)", |run| format!("{:.1}", run.milliseconds));
const CONFIDENT: Column = ("Confidence ≥ 0.9 (%)", |run| percent(run, |_| true, is_sure));
const CONFIDENT_RIGHT: Column = ("Of those, right (%)", |run| percent(run, is_sure, Attempt::is_right));
const CONFIDENCE: Column = ("Mean confidence", |run| format!("{:.3}", mean(run, |a| a.confidence)));
const CONVINCING: Column =
    ("Of solved, convincing (%)", |run| percent(run, Attempt::is_right, |a| a.convincing));
const UNCONVINCING: Column = ("Not convincing (%)", |run| percent(run, |_| true, |a| !a.convincing));

const BASELINE: [Column; 3] = [SOLVED, LETTER_ERROR, TIME];

#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    /// Puzzles with an answer, which should be found.
    Readings,
    /// Puzzles whose keyword should be named, if they have one.
    Keywords,
    /// Texts with no answer, which should be turned down.
    Gibberish,
}

impl Table {
    pub fn of(row: &Row) -> Self {
        match row.source {
            Source::Published { choice: Choice::Keyed(_), .. } => Self::Keywords,
            Source::Text { .. } | Source::Homophonic { .. } | Source::Published { .. } => Self::Readings,
            Source::Random { .. } => Self::Gibberish,
        }
    }

    fn columns(self) -> &'static [Column] {
        match self {
            Self::Readings => &[
                PUZZLES,
                SOLVED,
                NEARLY_SOLVED,
                LETTER_ERROR,
                LANGUAGE,
                TIME,
                CONFIDENT,
                CONFIDENT_RIGHT,
                CONFIDENCE,
                CONVINCING,
            ],
            Self::Keywords => &[PUZZLES, KEYED, KEYED_RIGHT, TIME],
            Self::Gibberish => &[PUZZLES, UNCONVINCING, TIME, CONFIDENCE],
        }
    }

    pub fn print_header(self, baseline: bool) {
        let mut headings: Vec<_> = self.columns().iter().map(|(heading, _)| heading.to_string()).collect();
        if baseline && self == Self::Readings {
            headings.extend(BASELINE.map(|(heading, _)| format!("Baseline {}", heading.to_lowercase())));
        }
        println!("\n| Set | {} |\n|---|{}", headings.join(" | "), "--:|".repeat(headings.len()));
    }

    pub fn print_row(self, name: &str, ours: &Run, baseline: Option<&Run>) {
        let mut cells: Vec<_> = self.columns().iter().map(|(_, cell)| cell(ours)).collect();
        cells.extend(baseline.into_iter().flat_map(|run| BASELINE.map(|(_, cell)| cell(run))));
        println!("| `{name}` | {} |", cells.join(" | "));
    }

    /// Returns how many there were.
    pub fn print_misses(self, puzzles: &[Puzzle], run: &Run) -> usize {
        let describe = |(puzzle, attempt)| self.describe_miss(puzzle, attempt);
        let misses: Vec<_> = puzzles.par_iter().zip(&run.attempts).filter_map(describe).collect();
        if !misses.is_empty() {
            println!("\n{}", misses.join("\n"));
        }
        misses.len()
    }

    fn describe_miss(self, puzzle: &Puzzle, attempt: &Attempt) -> Option<String> {
        let (cause, label, text) = match self {
            Self::Readings if !attempt.is_right() => (cause_of_miss(puzzle), "expected", &puzzle.plain),
            Self::Readings if !attempt.convincing => {
                ("right, not convincing".into(), "expected", &puzzle.plain)
            }
            Self::Readings if !attempt.language_is_right => {
                ("wrong language".into(), "expected", &puzzle.plain)
            }
            Self::Keywords if !attempt.keyed_is_right => {
                let show =
                    |keyed: &Option<KeyedAlphabet>| keyed.clone().map_or("none".into(), |keyed| keyed.0);
                (
                    format!("{} taken for {}", show(&puzzle.keyed), show(&attempt.keyed)),
                    "expected",
                    &puzzle.plain,
                )
            }
            Self::Gibberish if attempt.convincing => ("convincing".into(), "given", &puzzle.cipher),
            _ => return None,
        };
        let (confidence, text, answer) = (attempt.confidence, one_line(text), one_line(&attempt.answer));
        Some(format!("- {cause}, confidence {confidence:.3}\n  {label:8} {text}\n  got      {answer}"))
    }
}

fn one_line(text: &str) -> String {
    text.to_lowercase().replace(char::is_control, " ")
}

fn is_sure(attempt: &Attempt) -> bool {
    attempt.confidence >= SURE
}

fn mean(run: &Run, value: fn(&Attempt) -> f64) -> f64 {
    run.attempts.iter().map(value).sum::<f64>() / run.attempts.len() as f64
}

/// Of the attempts that pass `among`, the share that pass `test`.
fn percent(run: &Run, among: fn(&Attempt) -> bool, test: fn(&Attempt) -> bool) -> String {
    let pool = run.attempts.iter().filter(|attempt| among(attempt));
    match pool.clone().count() {
        0 => "–".into(),
        size => format!("{:.1}", 100.0 * pool.filter(|attempt| test(attempt)).count() as f64 / size as f64),
    }
}
