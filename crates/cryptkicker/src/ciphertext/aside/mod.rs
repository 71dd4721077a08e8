//! Finds what is printed with a puzzle but is not enciphered: headers, clues and rules.

mod header;
mod printed_clue;

use std::ops::Range;

use super::{Note, find_symbols};
use crate::Clue;

/// Headers are looked for in this many lines at the top.
const MOST_HEADER_LINES: usize = 4;
/// Clues are looked for in this many lines at each end, which keeps a long text quick to read.
const MOST_CLUE_LINES: usize = 50;

#[derive(Default)]
pub(super) struct Asides {
    /// In order, and apart from each other.
    pub ranges: Vec<Range<usize>>,
    pub clues: Vec<Clue>,
    pub key_row: Option<Vec<char>>,
    pub notes: Vec<Note>,
}

impl Asides {
    pub fn find(text: &str) -> Self {
        let mut asides = Self::default();
        let count = lines(text).filter(|line| has_symbols(&text[line.clone()])).count();
        let mut seen = 0;
        let mut found_ciphertext = false;
        for mut line in lines(text) {
            if !has_symbols(&text[line.clone()]) {
                asides.ranges.extend(is_rule(&text[line.clone()]).then_some(line));
                continue;
            }
            seen += 1;
            if !found_ciphertext && seen <= MOST_HEADER_LINES {
                line.start += asides.take_header(text, line.clone(), seen < count);
            }
            if seen <= MOST_CLUE_LINES || count - seen < MOST_CLUE_LINES {
                line.end -= asides.take_clue(text, line.clone(), found_ciphertext || seen < count);
            }
            found_ciphertext |= has_symbols(&text[line]);
        }
        asides
    }

    /// Sets aside a header at the start of the line, and returns its length.
    fn take_header(&mut self, text: &str, line: Range<usize>, more_follows: bool) -> usize {
        let written = &text[line.clone()];
        let length = match header::key_row(written).filter(|_| more_follows && self.key_row.is_none()) {
            Some(row) => {
                self.key_row = Some(row);
                written.len()
            }
            None => header::length(written, more_follows.then(|| &text[line.end..])),
        };
        if length > 0 {
            self.ranges.push(line.start..line.start + length);
            self.notes.push(Note::Header(written[..length].into()));
        }
        length
    }

    /// Sets aside a clue at the end of the line, and returns its length.
    fn take_clue(&mut self, text: &str, line: Range<usize>, has_other_text: bool) -> usize {
        let written = &text[line.clone()];
        let Some((start, clues)) = printed_clue::find(written) else { return 0 };
        // Alone, `x=g` is more likely a tiny puzzle than a clue to nothing.
        if start == 0 && !has_other_text {
            return 0;
        }
        self.ranges.push(line.start + start..line.end);
        self.notes.push(Note::Clue(written[start..].into()));
        self.clues.extend(clues);
        written.len() - start
    }
}

/// The byte range of each line, without the white space around it.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    text.as_bytes().split(|&byte| byte == b'\n' || byte == b'\r').map(move |bytes| {
        let (start, line) = (next, &text[next..next + bytes.len()]);
        next += bytes.len() + 1;
        let start = start + line.len() - line.trim_start().len();
        start..start + line.trim().len()
    })
}

fn has_symbols(text: &str) -> bool {
    find_symbols(text).next().is_some()
}

/// Whether this is a line such as `-----` or `* * *`.
fn is_rule(line: &str) -> bool {
    line.chars().count() >= 3 && line.chars().all(|mark| " -=_*~#+—–─━═".contains(mark))
}

/// The runs of `line` between white space, each with its offset.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.split_whitespace().map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}
