//! Numbered lines, with a look past blank ones.

use std::collections::VecDeque;
use std::iter::Fuse;

/// One line of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its place in the input, from 1.
    pub number: usize,
    /// The line without its ending.
    pub text: String,
}

impl Line {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// The text without the spaces around it, or the mark that may close a number.
    pub(super) fn bare(&self) -> &str {
        let text = self.text.trim();
        text.strip_suffix(['.', ':', ')']).unwrap_or(text)
    }

    /// Whether the line is one whole number, such as `6`, `6.`, `-1` or `1,000`.
    pub(super) fn is_number(&self) -> bool {
        let text = self.bare();
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        digits.split(',').all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()))
    }
}

/// Numbers the lines of a stream as they are read.
#[derive(Debug)]
pub struct Lines<I> {
    source: Fuse<I>,
    read: usize,
    /// Read but not yet given out: blank lines, then at most one with text.
    ahead: VecDeque<Line>,
}

impl<I: Iterator<Item = Result<String, E>>, E> Lines<I> {
    /// Numbers `source` from 1, for an input that is all ciphertext.
    pub fn new(source: I) -> Self {
        Self { source: source.fuse(), read: 0, ahead: VecDeque::new() }
    }

    /// The next line that is not blank, left in place.
    pub(super) fn peek_text(&mut self) -> Result<Option<&Line>, E> {
        while self.ahead.back().is_none_or(Line::is_blank) {
            let Some(line) = self.read_line().transpose()? else { return Ok(None) };
            self.ahead.push_back(line);
        }
        Ok(self.ahead.back())
    }

    /// Takes the next line that is not blank, and drops the blank ones before it.
    pub(super) fn next_text(&mut self) -> Result<Option<Line>, E> {
        self.find(|line| !line.as_ref().is_ok_and(Line::is_blank)).transpose()
    }

    /// Like `next_text`, but takes nothing unless that line is `wanted`.
    pub(super) fn next_text_if(&mut self, wanted: fn(&Line) -> bool) -> Result<Option<Line>, E> {
        if self.peek_text()?.is_some_and(wanted) { self.next_text() } else { Ok(None) }
    }

    pub(super) fn skip_one_blank(&mut self) -> Result<(), E> {
        self.peek_text()?;
        if self.ahead.front().is_some_and(Line::is_blank) {
            self.ahead.pop_front();
        }
        Ok(())
    }

    fn read_line(&mut self) -> Option<Result<Line, E>> {
        let text = self.source.next()?;
        self.read += 1;
        Some(text.map(|text| Line { number: self.read, text }))
    }
}

impl<I: Iterator<Item = Result<String, E>>, E> Iterator for Lines<I> {
    type Item = Result<Line, E>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().map(Ok).or_else(|| self.read_line())
    }
}
