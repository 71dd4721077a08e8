//! Where the symbols lie in a text.

use std::borrow::Cow;
use std::ops::Range;

use super::find_symbols;

pub(super) struct Shape<'t> {
    /// The input, or a transcript of it with `x` or `X` in the place of each symbol.
    pub text: Cow<'t, str>,
    /// The parts that are not enciphered, in order.
    pub asides: Vec<Range<usize>>,
    /// The places of a transcript's symbols. Letters are found again each time, which costs no memory.
    pub slots: Option<Vec<usize>>,
}

impl Shape<'_> {
    /// The byte range of each symbol, in order.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let bodies = self.bodies().filter(|_| self.slots.is_none());
        Spans {
            text: &self.text,
            bodies,
            body: 0..0,
            slots: self.slots.as_deref().unwrap_or_default().iter(),
        }
    }

    /// The stretches between the asides, without the white space around them.
    pub fn bodies(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.asides.iter().map(|aside| aside.end));
        let ends = self.asides.iter().map(|aside| aside.start).chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| {
            let body = self.text[start..end].trim_start();
            end - body.len()..end - body.len() + body.trim_end().len()
        })
    }

    /// The asides inside a stretch between two symbols.
    pub fn asides_in(&self, between: &Range<usize>) -> &[Range<usize>] {
        let rest = &self.asides[self.asides.partition_point(|aside| aside.start < between.start)..];
        &rest[..rest.partition_point(|aside| aside.end <= between.end)]
    }
}

/// No budget stops a pass over a whole text, and nested adapters spent half of such a pass on themselves.
struct Spans<'s, B> {
    text: &'s str,
    bodies: B,
    /// What is left of the current one.
    body: Range<usize>,
    slots: std::slice::Iter<'s, usize>,
}

impl<B: Iterator<Item = Range<usize>>> Spans<'_, B> {
    fn search(&mut self) -> Option<Range<usize>> {
        if let Some(&slot) = self.slots.next() {
            return Some(slot..slot + 1);
        }
        loop {
            let start = self.body.start;
            if let Some(span) = find_symbols(&self.text[self.body.clone()]).next() {
                self.body.start += span.end;
                return Some(start + span.start..start + span.end);
            }
            self.body = self.bodies.next()?;
        }
    }
}

impl<B: Iterator<Item = Range<usize>>> Iterator for Spans<'_, B> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        match self.text.as_bytes()[self.body.start..self.body.end] {
            // What follows is no accent.
            [letter, next, ..] if letter.is_ascii_alphabetic() && next.is_ascii() => {
                self.body.start += 1;
                Some(self.body.start - 1..self.body.start)
            }
            _ => self.search(),
        }
    }
}

/// The newline that ends a file is no part of the puzzle.
pub(crate) fn without_last_newline(text: &str) -> &str {
    let text = text.strip_suffix('\n').unwrap_or(text);
    text.strip_suffix('\r').unwrap_or(text)
}

/// Drops the codes, such as `ESC[1;31m`, that come with text copied from a terminal.
pub(crate) fn without_colours(text: &str) -> Cow<'_, str> {
    if !text.contains('\x1b') {
        return text.into();
    }
    let mut pieces = text.split('\x1b');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_parameter = |character: char| character.is_ascii_digit() || matches!(character, ';' | ':');
        let after_parameters = piece.strip_prefix('[').map(|code| code.trim_start_matches(is_parameter));
        match after_parameters.and_then(|rest| rest.strip_prefix(['m', 'K'])) {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\x1b", piece]),
        }
    }
    plain.into()
}
