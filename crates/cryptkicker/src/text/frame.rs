//! The ciphertext of a paste, apart from all that is printed with it.

use std::borrow::Cow;
use std::ops::Range;

use super::Note;
use super::aside::{Asides, Caution, is_margin};
use crate::bytes::is_binary;

/// Keeps the place of plain text inside the body. No cipher takes it for a letter.
const PLACEHOLDER: char = '\u{fffc}';

pub(crate) struct Frame<'t> {
    before: &'t str,
    pub body: Cow<'t, str>,
    after: &'t str,
    /// What each placeholder stands for, with the white space around it.
    inside: Vec<&'t str>,
    /// Each line number with the white space after it, and its line of the body.
    margins: Vec<(usize, &'t str)>,
    /// The keys that are printed with it.
    pub keys: Vec<String>,
    /// Whether letters of a substitution are printed with it.
    pub has_clues: bool,
    /// What was set aside.
    pub notes: Vec<Note>,
}

impl<'t> Frame<'t> {
    pub fn of(text: &'t str) -> Self {
        // The first and last lines of a uuencoded file are words, but belong to it.
        let is_file = is_binary(text) || text.starts_with("begin ") && text.trim_end().ends_with("\nend");
        if is_file { Self::whole(text) } else { Self::without(text, Asides::find(text, Caution::Marks)) }
    }

    /// The same, with the numbers that start lines left in the body.
    pub fn with_line_numbers(text: &'t str) -> Self {
        let mut asides = Asides::find(text, Caution::Marks);
        asides.ranges.retain(|range| !is_margin(&text[range.clone()]));
        asides.notes.retain(|note| *note != Note::LineNumbers);
        Self::without(text, asides)
    }

    /// All of the text is the body.
    pub fn whole(text: &'t str) -> Self {
        let (inside, margins, keys, notes) = Default::default();
        Self { before: "", body: text.into(), after: "", inside, margins, keys, has_clues: false, notes }
    }

    fn without(text: &'t str, Asides { ranges, keys, notes, clues, .. }: Asides) -> Self {
        let is_blank = |from: usize, to: usize| text[from..to].trim().is_empty();
        let is_outside =
            |range: &Range<usize>, from, to| is_blank(from, to) && !is_margin(&text[range.clone()]);
        let (mut start, mut end) = (0, text.len());
        let mut inner = &ranges[..];
        while let Some((first, rest)) =
            inner.split_first().filter(|(first, _)| is_outside(first, start, first.start))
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
        let last_line = body[body.trim_end().len()..].find(is_line_end).map(|at| body.trim_end().len() + at);
        let body = if end < text.len() { body.trim_end() } else { &body[..last_line.unwrap_or(body.len())] };
        end = start + body.len();
        let (inside, margins) = Default::default();
        let mut frame = Self {
            before: &text[..start],
            body: body.into(),
            after: &text[end..],
            inside,
            margins,
            keys,
            has_clues: !clues.is_empty(),
            notes,
        };
        frame.cut_out(text, start..end, inner);
        frame
    }

    /// Takes the asides out of the body. A rule stays, since it has no letters to be deciphered.
    fn cut_out(&mut self, text: &'t str, Range { mut start, end }: Range<usize>, asides: &[Range<usize>]) {
        let (mut body, mut line) = (String::new(), 0);
        for aside in asides.iter().filter(|aside| text[(*aside).clone()].contains(char::is_alphanumeric)) {
            let kept = &text[start..aside.start.max(start)];
            let next = end - text[aside.end.min(end)..end].trim_start().len();
            line += kept.matches('\n').count();
            body.push_str(kept);
            if is_margin(&text[aside.clone()]) {
                self.margins.push((line, &text[aside.start..next]));
                start = next;
            } else {
                self.inside.push(&text[start + kept.trim_end().len()..next]);
                body.push(PLACEHOLDER);
                start = aside.end;
            }
        }
        if !(self.inside.is_empty() && self.margins.is_empty()) {
            self.body = (body + &text[start.min(end)..end]).into();
        }
    }

    /// All that is printed around the body and inside it.
    pub fn asides(&self) -> impl Iterator<Item = &'t str> {
        [self.before, self.after].into_iter().chain(self.inside.iter().copied())
    }

    /// Another text in the place of the body.
    pub fn around(&self, body: &str) -> String {
        let (mut text, mut end) = (String::with_capacity(body.len()), 0);
        for (place, aside) in self.patches(body) {
            text.extend([&body[end..place.start], aside]);
            end = place.end;
        }
        text
    }

    /// What is left of a text that keeps the paste's asides, once those are taken out.
    pub fn within(&self, text: &str) -> String {
        let text = text.strip_prefix(self.before).unwrap_or(text);
        let text = text.strip_suffix(self.after).unwrap_or(text);
        let (mut body, mut rest) = (String::new(), text);
        for aside in &self.inside {
            if let Some((kept, after)) = rest.split_once(aside) {
                body.extend(kept.chars().chain([PLACEHOLDER, ' ']));
                rest = after;
            }
        }
        body + rest
    }

    /// Moves the byte range of a letter in `body` to its place in what [`around`](Self::around) gives.
    pub fn mover(&self, body: &str) -> impl Fn(&Range<usize>) -> Range<usize> + use<> {
        let (mut added, mut removed) = (0, 0);
        let total = |(place, aside): (Range<usize>, &str)| {
            (added, removed) = (added + aside.len(), removed + place.len());
            (place.end, added, removed)
        };
        let totals: Vec<_> = self.patches(body).into_iter().map(total).collect();
        move |range| {
            let (_, added, removed) =
                totals[totals.partition_point(|total| total.0 <= range.start).max(1) - 1];
            range.start + added - removed..range.end + added - removed
        }
    }

    /// What goes where in `body`, in order. Line numbers are dropped if the lines are no longer the same.
    fn patches(&self, body: &str) -> Vec<(Range<usize>, &'t str)> {
        let mut patches = Vec::new();
        let (mut places, mut end) = (body.match_indices(PLACEHOLDER), 0);
        for &aside in &self.inside {
            let (place, mark) = places.next().unwrap_or((body.len(), ""));
            let start = end + body[end..place].trim_end().len();
            end = body.len() - body[place + mark.len()..].trim_start().len();
            patches.push((start..end, aside));
        }
        let shape =
            |text: &str| text.split('\n').map(|line| line.split_whitespace().count()).collect::<Vec<_>>();
        if !self.margins.is_empty() && shape(body) == shape(&self.body) {
            let starts: Vec<usize> =
                [0].into_iter().chain(body.match_indices('\n').map(|(at, _)| at + 1)).collect();
            let is_free = |at: &usize| !patches.iter().any(|(place, _)| place.start < *at && *at < place.end);
            let margin = |&(line, number): &(usize, &'t str)| {
                starts.get(line).copied().filter(is_free).map(|at| (at..at, number))
            };
            let margins: Vec<_> = self.margins.iter().filter_map(margin).collect();
            patches.extend(margins);
            patches.sort_by_key(|(place, _)| (place.start, place.end));
        }
        [(0..0, self.before)]
            .into_iter()
            .chain(patches)
            .chain([(body.len()..body.len(), self.after)])
            .collect()
    }
}
