//! An input as numbered lines.

use std::io::BufRead;

use anyhow::{Result, bail};
use memchr::memchr;

use super::Input;

/// A line without its line end. Tabs and trailing spaces are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    pub text: String,
}

/// The lines of an input, read as they are asked for. It ends after its first error.
pub struct Lines {
    input: Input,
    max_chars: usize,
    number: usize,
    failed: bool,
}

impl Input {
    /// Streams the lines. One of more than `max_chars` characters is an error, and is not read to its end.
    pub fn numbered_lines(self, max_chars: usize) -> Lines {
        Lines { input: self, max_chars, number: 0, failed: false }
    }
}

impl Lines {
    /// What messages call the input.
    pub fn name(&self) -> &str {
        self.input.name()
    }

    /// Whether another whole line is at hand. If not, `next` may wait for a typist, so answer first.
    pub fn has_buffered(&self) -> bool {
        memchr(b'\n', self.input.buffered()).is_some()
    }

    fn read_line(&mut self) -> Result<Option<Line>> {
        self.number += 1;
        let (number, max_chars) = (self.number, self.max_chars);
        let mut text = String::new();
        let mut chars = 0;
        loop {
            let buffered = self.input.fill()?;
            if buffered.is_empty() {
                return Ok((!text.is_empty()).then_some(Line { number, text }));
            }
            let end = memchr(b'\n', buffered.as_bytes());
            let part = &buffered[..end.unwrap_or(buffered.len())];
            chars += part.chars().count();
            if chars > max_chars {
                bail!(
                    "{}:{number}: the line is over the limit of {max_chars} characters; split it",
                    self.name()
                );
            }
            text.push_str(part);
            let used = end.map_or(part.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() {
                return Ok(Some(Line { number, text }));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read_line();
        self.failed = line.is_err();
        line.transpose()
    }
}
