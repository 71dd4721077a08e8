//! Finds what is printed with a puzzle but is not enciphered: headers, clues, rules, line numbers
//! and plain text.

mod header;
mod label;
mod margin;
mod plain;
mod printed_clue;

use std::ops::Range;

pub(super) use self::margin::is_margin;
use self::plain::reads_as_it_is;
use super::coordinates::plain_hemispheres;
use super::{Note, find_symbols};
use crate::Clue;
use crate::rank::Rank;

/// Headers are looked for in this many lines at the top.
const MOST_HEADER_LINES: usize = 4;
/// Only so many things of a kind that were set aside get a note.
const MOST_NOTES: usize = 4;
/// Clues are looked for in this many lines at each end, which keeps a long text quick to read.
const MOST_CLUE_LINES: usize = 50;

/// What the cipher is made of, which decides what could be mistaken for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caution {
    Letters,
    /// Any run of characters may be ciphertext, even `R=p` or `-=-`.
    Marks,
    /// As for marks, but a line of words cannot be ciphertext.
    Numbers,
}

#[derive(Default)]
pub(super) struct Asides {
    /// In order, and apart from each other.
    pub ranges: Vec<Range<usize>>,
    pub clues: Vec<Clue>,
    /// Those that are printed, as in `Key: ORBIT`.
    pub keys: Vec<String>,
    pub key_row: Option<Vec<char>>,
    pub notes: Vec<Note>,
}

impl Asides {
    pub fn find(text: &str, caution: Caution) -> Self {
        let mut asides = Self::default();
        let has_symbols = |line: &Range<usize>| match caution {
            Caution::Letters => find_symbols(&text[line.clone()]).next().is_some(),
            _ => !line.is_empty() && !is_rule(&text[line.clone()], caution),
        };
        let count = lines(text).filter(has_symbols).count();
        let mut seen = 0;
        let mut found_ciphertext = false;
        for mut line in lines(text) {
            if !has_symbols(&line) {
                asides.ranges.extend(is_rule(&text[line.clone()], caution).then_some(line));
                continue;
            }
            seen += 1;
            if seen <= MOST_CLUE_LINES || count - seen < MOST_CLUE_LINES {
                line.end -= asides.take_label(text, line.clone());
                if line.is_empty() {
                    continue;
                }
            }
            if !found_ciphertext && seen <= MOST_HEADER_LINES {
                line.start += asides.take_header(text, line.clone(), seen < count, caution);
            }
            if seen <= MOST_CLUE_LINES || count - seen < MOST_CLUE_LINES {
                line.end -= asides.take_clue(text, line.clone(), found_ciphertext || seen < count, caution);
            }
            if caution == Caution::Numbers && count > 1 && is_wordy(&text[line.clone()]) {
                asides.take_words(text, line);
                continue;
            }
            found_ciphertext |= has_symbols(&line);
        }
        asides.ranges.lowest_first(|range| range.start as f64);
        let taken = |line: &Range<usize>| {
            asides.ranges.binary_search_by_key(&line.start, |range| range.start).is_ok()
        };
        let margins = margin::find(text, lines(text).filter(|line| !taken(line)));
        asides.notes.extend((!margins.is_empty()).then_some(Note::LineNumbers));
        asides.add(margins);
        let plain = plain::find(text, &asides.ranges);
        asides
            .notes
            .extend(plain.iter().take(MOST_NOTES).map(|range| Note::Beside(shortened(&text[range.clone()]))));
        asides.add(plain);
        asides.take_hemispheres(text);
        asides
    }

    fn add(&mut self, ranges: Vec<Range<usize>>) {
        self.ranges.extend(ranges);
        self.ranges.lowest_first(|range| range.start as f64);
    }

    /// Sets aside the plain `N` and `E` of coordinates that stand amid a cipher of letters.
    fn take_hemispheres(&mut self, text: &str) {
        /// With fewer other letters the coordinates are the message, and a longer text is no geocache's.
        const FEWEST_LETTERS: usize = 12;
        const LONGEST: usize = 20_000;
        if text.len() > LONGEST || find_symbols(text).nth(FEWEST_LETTERS).is_none() || reads_as_it_is(text) {
            return;
        }
        let mut letters = plain_hemispheres(text);
        letters.retain(|letter| !self.ranges.iter().any(|range| range.contains(&letter.start)));
        self.add(letters);
    }

    /// Sets aside a title or a remark among numbers.
    fn take_words(&mut self, text: &str, line: Range<usize>) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(Note::Header(text[line.clone()].trim().into()));
        }
        self.ranges.push(line);
    }

    /// Sets aside a header at the start of the line, and returns its length.
    fn take_header(&mut self, text: &str, line: Range<usize>, more_follows: bool, caution: Caution) -> usize {
        let written = &text[line.clone()];
        let may_be_key = more_follows && self.key_row.is_none() && caution == Caution::Letters;
        let length = match header::key_row(written).filter(|_| may_be_key) {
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

    /// Sets aside a printed key or cipher's name at the end of the line, and returns its length.
    fn take_label(&mut self, text: &str, line: Range<usize>) -> usize {
        let written = &text[line.clone()];
        let Some((start, key)) = label::find(written, text.trim().len()) else { return 0 };
        self.ranges.push(line.start + start..line.end);
        self.notes.push(Note::Clue(written[start..].into()));
        self.keys.extend(key.map(String::from));
        written.len() - start
    }

    /// Sets aside a clue at the end of the line, and returns its length.
    fn take_clue(&mut self, text: &str, line: Range<usize>, has_other_text: bool, caution: Caution) -> usize {
        let written = &text[line.clone()];
        let Some((start, clues)) = printed_clue::find(written) else { return 0 };
        // Alone, `x=g` is more likely a tiny puzzle than a clue to nothing.
        let could_be_symbols =
            caution == Caution::Marks && !has_word(&written[start..]) && !written[start..].contains(" = ");
        if start == 0 && !has_other_text || could_be_symbols {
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

/// The start of a text, on one line.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut characters = text.split_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let start: String = characters.by_ref().take(LONGEST).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// Whether this is a line such as `-----` or `* * *`. Among marks it must be long and monotonous.
fn is_rule(line: &str, caution: Caution) -> bool {
    let repeats = || line.chars().count() >= 8 && line.chars().zip(line.chars().skip(2)).all(|(a, b)| a == b);
    line.chars().all(|mark| " -=_*~#+—–─━═".contains(mark))
        && if caution == Caution::Marks { repeats() } else { line.chars().count() >= 3 }
}

/// Whether there are four letters in a row, as in `clue` or `equals`.
fn has_word(text: &str) -> bool {
    text.split(|character: char| !character.is_alphabetic()).any(|run| run.len() >= 4)
}

fn is_wordy(line: &str) -> bool {
    has_word(line) && line.matches(char::is_alphabetic).count() > line.matches(char::is_numeric).count() * 2
}

/// The runs of `line` between white space, each with its offset.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.split_whitespace().map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}
