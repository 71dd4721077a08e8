//! The three problems, and how one's input is told from another's.

use anyhow::{Result, bail};
use cryptkicker::pangram::Phrase;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Problem {
    Exact,
    Pangram,
    Jolly,
}

impl Problem {
    /// Refuses the input called `name` if its `start` is plainly that of another problem.
    pub fn check(self, name: &str, start: &str) -> Result<()> {
        let Some(other) = Self::of(start).filter(|&other| other != self) else { return Ok(()) };
        let (title, command) = other.names();
        bail!(
            "{name}: this looks like an input of {title}, not of {}; choose that problem, as `kicker {command}` does",
            self.names().0
        )
    }

    /// Its title and its command.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Exact => ("Crypt Kicker (UVa 843)", "exact"),
            Self::Pangram => ("Crypt Kicker II (UVa 850)", "pangram"),
            Self::Jolly => ("Jolly Jumpers (UVa 10038)", "jolly"),
        }
    }

    /// The problem whose judge would lay out an input like this.
    fn of(start: &str) -> Option<Self> {
        let words = |line: &str| line.split_whitespace().count();
        let lines: Vec<&str> = start.trim_start().lines().collect();
        let [first, rest @ ..] = &lines[..] else { return None };
        if start.split_whitespace().all(|word| word.parse::<i64>().is_ok()) {
            return lines.iter().any(|line| words(line) > 1).then_some(Self::Jolly);
        }
        let count: usize = first.trim().parse().ok().filter(|&count| count > 0)?;
        let phrase = Phrase::default();
        let has_pangram = || rest.iter().any(|line| phrase.decode(line).is_some());
        let is_word = |line: &&str| words(line) == 1 && line.contains(char::is_alphabetic);
        match rest {
            // Unless the line is a whole dictionary.
            [gap, line, ..]
                if words(gap) == 0 && words(line) != count && !rest[1..].iter().take(count).all(is_word) =>
            {
                has_pangram().then_some(Self::Pangram)
            }
            _ => (rest.len() > count && rest[..count].iter().all(is_word) && !has_pangram())
                .then_some(Self::Exact),
        }
    }
}
