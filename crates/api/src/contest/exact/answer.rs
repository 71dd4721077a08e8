//! Puts the user's question to the solver, for one line.

use std::fmt;

use cryptkicker::Budget;
use cryptkicker::exact::layout::Line;
use cryptkicker::exact::{Count, Outcome, Solver, masked};
use serde::Serialize;

#[derive(Clone, Copy)]
pub enum Question {
    Any,
    All { limit: usize },
    Count,
}

/// All that is printed about a line. Its fields are those of `--json`.
#[derive(Serialize)]
pub struct Answer {
    pub line: usize,
    pub ciphertext: String,
    #[serde(flatten)]
    pub found: Found,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// `false` when `--time` cut the search.
    pub complete: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Found {
    Plaintext(Option<String>),
    Decodings(Vec<String>),
    Count(u128),
}

impl Answer {
    /// Each search takes its budget from `new_budget`.
    pub fn find(
        solver: &mut Solver,
        Line { number, text }: Line,
        question: Question,
        explain: bool,
        new_budget: impl Fn() -> Budget,
    ) -> Self {
        let budget = new_budget();
        let (found, complete) = match question {
            Question::Any => match solver.decode(&text, &budget) {
                Outcome::Decoded(plain) => (Found::Plaintext(Some(plain)), true),
                Outcome::Impossible => (Found::Plaintext(None), true),
                Outcome::OutOfTime => (Found::Plaintext(None), false),
            },
            Question::All { limit } => {
                let decodings = solver.decodings(&text, limit, &budget);
                (Found::Decodings(decodings.lines), decodings.complete)
            }
            Question::Count => match solver.count(&text, &budget) {
                Count::Exactly(count) => (Found::Count(count), true),
                Count::AtLeast(count) => (Found::Count(count), false),
            },
        };
        // Explaining repeats the proof, so it gets a clock of its own.
        let reason = (explain && complete && found.is_nothing()).then(|| {
            let reason = solver.explain(&text, &new_budget());
            reason
                .map_or_else(|| "no one key decodes all of the words together".into(), |why| why.to_string())
        });
        Self { line: number, ciphertext: text, found, reason, complete }
    }

    pub fn heap_bytes(&self) -> usize {
        let decodings = if let Found::Decodings(lines) = &self.found { lines.len() } else { 1 };
        (1 + decodings) * (self.ciphertext.len() + size_of::<String>())
    }
}

impl Found {
    fn is_nothing(&self) -> bool {
        match self {
            Self::Plaintext(plain) => plain.is_none(),
            Self::Decodings(lines) => lines.is_empty(),
            Self::Count(count) => *count == 0,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.found {
            Found::Plaintext(Some(plain)) => f.write_str(plain),
            Found::Decodings(lines) if !lines.is_empty() => f.write_str(&lines.join("\n")),
            Found::Count(count) if self.complete => Count::Exactly(*count).fmt(f),
            Found::Count(count) => Count::AtLeast(*count).fmt(f),
            _ => f.write_str(&masked(&self.ciphertext, if self.complete { '*' } else { '?' })),
        }?;
        self.reason.as_ref().map_or(Ok(()), |reason| write!(f, "  ({reason})"))
    }
}
