//! The ciphertext of a paste, apart from the title above it and the clues below.

use super::Note;
use super::aside::{Asides, Caution};

pub(crate) struct Frame<'t> {
    pub before: &'t str,
    pub body: &'t str,
    pub after: &'t str,
    /// What was set aside.
    pub notes: Vec<Note>,
}

impl<'t> Frame<'t> {
    pub fn of(text: &'t str) -> Self {
        let Asides { ranges, notes, .. } = Asides::find(text, Caution::Marks);
        let is_blank = |from: usize, to: usize| text[from..to].trim().is_empty();
        let (mut start, mut end) = (0, text.len());
        let mut inner = &ranges[..];
        while let Some((first, rest)) = inner.split_first().filter(|(first, _)| is_blank(start, first.start))
        {
            (start, inner) = (first.end, rest);
        }
        while let Some((last, rest)) = inner.split_last().filter(|(last, _)| is_blank(last.end, end)) {
            (end, inner) = (last.start, rest);
        }
        // A space at either end may be a letter's place in a transposition, so only whole lines of it go.
        let is_line_end = |character: char| matches!(character, '\n' | '\r');
        let stretch = &text[start..end];
        let body = if start > 0 { stretch.trim_start() } else { stretch.trim_start_matches(is_line_end) };
        start = end - body.len();
        let body = if end < text.len() { body.trim_end() } else { body.trim_end_matches(is_line_end) };
        Self { before: &text[..start], body, after: &text[start + body.len()..], notes }
    }

    /// Another text in the place of the body.
    pub fn around(&self, body: &str) -> String {
        [self.before, body, self.after].concat()
    }
}
