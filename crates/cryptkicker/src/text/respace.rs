//! Drops false spaces, and sets the true ones around the punctuation and digits that remain.

use std::ops::Range;

use super::Shape;
use super::aside::is_margin;
use super::gap::{closes, has_blank_line, line_breaks, opens, splits_word};

/// How a character sits among its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Letter,
    Digit,
    /// Clings to what follows, as `(` does.
    Opening,
    /// Clings to what came before, as `,` does.
    Closing,
    /// Clings to both, as `_` does.
    Joining,
    /// Stands alone, as `&` does.
    Apart,
}

/// Rewrites the stretches between symbols, in order.
pub(super) struct Respacer<'l> {
    shape: &'l Shape<'l>,
    /// The kind of the last character written, or `None` at the start of a line.
    last: Option<Kind>,
    in_quote: bool,
    /// Where the `{…}` of a flag ends. No space is put inside one.
    flag_end: usize,
}

impl<'l> Respacer<'l> {
    pub fn new(shape: &'l Shape<'l>) -> Self {
        Self { shape, last: None, in_quote: false, flag_end: 0 }
    }

    /// Writes what lies before a letter.
    pub fn push(&mut self, between: Range<usize>, word_start: bool, out: &mut String) {
        if !between.is_empty() && !splits_word(&self.shape.text[between.clone()]) {
            self.push_stretch(between.clone(), word_start, out);
        }
        self.space_before(Kind::Letter, word_start && between.end >= self.flag_end, out);
    }

    /// Writes what follows the last letter.
    pub fn finish(mut self, from: usize, out: &mut String) {
        self.push_stretch(from..self.shape.text.len(), true, out);
        out.truncate(out.trim_end_matches('\n').len());
    }

    fn push_stretch(&mut self, between: Range<usize>, word_start: bool, out: &mut String) {
        let text = &*self.shape.text;
        let (mut start, mut word_start) = (between.start, word_start);
        for aside in self.shape.asides_in(&between) {
            // The lines that were numbered are gone.
            if is_margin(&text[aside.clone()]) {
                self.push_marks(start..aside.start, word_start, out);
                start = aside.end;
                continue;
            }
            word_start = true;
            self.push_marks(start..aside.start, true, out);
            if line_breaks(&text[start..aside.start]) > 0 {
                self.end_line(out);
            }
            self.space_before(Kind::Apart, true, out);
            out.push_str(&text[aside.clone()]);
            if text[aside.end..].trim_start_matches([' ', '\t']).starts_with(['\n', '\r']) {
                self.end_line(out);
            }
            start = aside.end;
        }
        self.push_marks(start..between.end, word_start, out);
    }

    fn push_marks(&mut self, marks: Range<usize>, word_start: bool, out: &mut String) {
        let text = &*self.shape.text;
        let mut white_from = marks.start;
        for (offset, mark) in text[marks.clone()].char_indices().filter(|(_, mark)| !mark.is_whitespace()) {
            let place = marks.start + offset;
            if word_start && has_blank_line(&text[white_from..place]) {
                self.end_line(out);
            }
            white_from = place + mark.len_utf8();
            if mark == '{' {
                self.find_flag_end(white_from);
            }
            let kind = self.kind(mark, &text[..place], &text[white_from..]);
            self.space_before(kind, word_start && place >= self.flag_end, out);
            out.push(mark);
        }
        if word_start && has_blank_line(&text[white_from..marks.end]) {
            self.end_line(out);
        }
    }

    fn find_flag_end(&mut self, from: usize) {
        let rest = &self.shape.text[from..];
        if let Some(length) = rest.find(['{', '}']).filter(|&length| rest[length..].starts_with('}')) {
            self.flag_end = from + length + 1;
        }
    }

    fn kind(&mut self, mark: char, before: &str, after: &str) -> Kind {
        let after_space = before.chars().next_back().is_none_or(char::is_whitespace);
        let before_space = after.starts_with(char::is_whitespace);
        let in_number = self.last == Some(Kind::Digit) && after.starts_with(char::is_numeric);
        match mark {
            _ if mark.is_numeric() => Kind::Digit,
            _ if in_number || mark.is_alphabetic() => Kind::Joining,
            '"' => {
                self.in_quote = !self.in_quote;
                if self.in_quote { Kind::Opening } else { Kind::Closing }
            }
            '\'' if self.last.is_none() || after_space && !before_space => Kind::Opening,
            '*' | '$' | '£' | '€' | '#' => Kind::Opening,
            _ if opens(mark) => Kind::Opening,
            '.' | ',' | ';' | ':' | '!' | '?' | '…' | '%' | '\'' => Kind::Closing,
            _ if closes(mark) => Kind::Closing,
            '-' | '–' | '—' if self.last == Some(Kind::Closing) => Kind::Apart,
            '&' => Kind::Apart,
            _ if after_space && before_space => Kind::Apart,
            _ => Kind::Joining,
        }
    }

    /// Makes ready for a character of this kind, with a space if one is allowed and belongs there.
    fn space_before(&mut self, next: Kind, allowed: bool, out: &mut String) {
        let clings = matches!(self.last, None | Some(Kind::Opening | Kind::Joining))
            || matches!(next, Kind::Closing | Kind::Joining)
            || self.last == Some(Kind::Digit) && next == Kind::Digit;
        if allowed && !clings {
            out.push(' ');
        }
        self.last = Some(next);
    }

    fn end_line(&mut self, out: &mut String) {
        if self.last.take().is_some() {
            out.push('\n');
        }
    }
}
