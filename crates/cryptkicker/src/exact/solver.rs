//! The questions that can be asked about a line.

use std::fmt;
use std::ops::ControlFlow;

use super::dictionary::Dictionary;
use super::explain::{self, Reason};
use super::line::Line;
use super::search::{self, End, Goal};
use super::words::Letter;
use crate::Budget;

/// The answer for one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A decoding, with the line's case, spaces and punctuation.
    Decoded(String),
    /// There is provably no decoding.
    Impossible,
    /// The budget ran out before either was known.
    OutOfTime,
}

/// Several decodings of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decodings {
    /// The decodings, sorted.
    pub lines: Vec<String>,
    /// `false` when the budget ran out before the limit or the last decoding was reached.
    pub complete: bool,
}

/// How many decodings a line has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// All of them were counted.
    Exactly(u128),
    /// The budget ran out after this many.
    AtLeast(u128),
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(count) => write!(f, "at least {count}"),
        }
    }
}

/// Decodes lines against one dictionary. An answer never depends on earlier lines.
#[derive(Debug)]
pub struct Solver<'d> {
    dictionary: &'d Dictionary,
    guesses: u64,
}

impl<'d> Solver<'d> {
    /// A solver for one thread.
    pub fn new(dictionary: &'d Dictionary) -> Self {
        Self { dictionary, guesses: 0 }
    }

    /// Any one decoding of `line`.
    pub fn decode(&mut self, line: &str, budget: &Budget) -> Outcome {
        let Decodings { mut lines, complete } = self.decodings(line, 1, budget);
        match lines.pop() {
            Some(plain) => Outcome::Decoded(plain),
            None if complete => Outcome::Impossible,
            None => Outcome::OutOfTime,
        }
    }

    /// Up to `limit` decodings of `line`.
    ///
    /// ```
    /// # use cryptkicker::{Budget, exact::{Dictionary, Solver}};
    /// let dictionary = Dictionary::new(["see", "too", "two"]).unwrap();
    /// let found = Solver::new(&dictionary).decodings("xyy", 10, &Budget::unlimited());
    /// assert_eq!(found.lines, ["see", "too"]);
    /// ```
    pub fn decodings(&mut self, line: &str, limit: usize, budget: &Budget) -> Decodings {
        let mut lines = Vec::new();
        let (Ok(line), 1..) = (Line::feasible(self.dictionary, line), limit) else {
            return Decodings { lines, complete: true };
        };
        let mut keep = |key: &[Letter]| {
            lines.push(line.decoded(key));
            if lines.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let goal = if limit == 1 { Goal::Any(&mut keep) } else { Goal::Each(&mut keep) };
        let end = self.search(&line, goal, budget);
        lines.sort_unstable();
        Decodings { lines, complete: end != End::OutOfTime }
    }

    /// The number of decodings of `line`.
    pub fn count(&mut self, line: &str, budget: &Budget) -> Count {
        let mut count = 0;
        let end = match Line::feasible(self.dictionary, line) {
            Ok(line) => self.search(&line, Goal::Count(&mut count), budget),
            Err(_) => End::Exhausted,
        };
        if end == End::OutOfTime { Count::AtLeast(count) } else { Count::Exactly(count) }
    }

    /// Why `line` has no decoding, or `None` if it has one or the budget runs out before that is known.
    ///
    /// ```
    /// # use cryptkicker::{Budget, exact::{Dictionary, Solver}};
    /// let dictionary = Dictionary::new(["at", "tea", "see"]).unwrap();
    /// let reason = Solver::new(&dictionary).explain("ab cdd ba", &Budget::unlimited()).unwrap();
    /// assert_eq!(reason.to_string(), r#"no one key decodes "ab" and "ba" together"#);
    /// ```
    pub fn explain(&mut self, line: &str, budget: &Budget) -> Option<Reason> {
        let line = match Line::feasible(self.dictionary, line) {
            Ok(line) => line,
            Err(reason) => return Some(reason),
        };
        explain::conflict(line.words.iter().map(|word| word.text).collect(), |words| {
            self.decode(&words.join(" "), budget) == Outcome::Impossible
        })
    }

    /// How many letters this solver has had to guess, over all lines so far.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    fn search(&mut self, line: &Line, goal: Goal, budget: &Budget) -> End {
        let (end, guesses) = search::run(line, goal, budget);
        self.guesses += guesses;
        end
    }
}
