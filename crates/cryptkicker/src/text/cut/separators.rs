//! Works out which separators part the letters of a code, and which its words.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::is_punctuation;
use crate::text::gap::{has_blank_line, line_breaks};

/// This many separators are enough to learn from.
const SAMPLE: usize = 10_000;

pub(in crate::text) struct Separators<'t> {
    /// The commonest. It is empty where codes run together.
    letter: &'t str,
    /// The next commonest.
    word: &'t str,
    /// Lines are wrapped anywhere, as shown by word separators at the ends of some.
    wrapped: bool,
}

impl<'t> Separators<'t> {
    /// Learns from some texts, each with the spans of its symbols.
    pub fn learn<S: Iterator<Item = Range<usize>>>(bodies: impl Iterator<Item = (&'t str, S)>) -> Self {
        let stretches = bodies.flat_map(|(body, spans)| {
            let mut last_end = None;
            spans.filter_map(move |span| last_end.replace(span.end).map(|end| &body[end..span.start]))
        });
        let (mut counts, mut wrapped) = (BTreeMap::<_, usize>::new(), false);
        for stretch in stretches.take(SAMPLE) {
            match line_breaks(stretch) {
                0 => *counts.entry(stretch).or_default() += 1,
                _ => wrapped |= stretch.contains(['/', '|']),
            }
        }
        let mut ranked: Vec<_> = counts.into_iter().collect();
        ranked.sort_by_key(|&(stretch, count)| (Reverse(count), stretch.len(), stretch.trim().is_empty()));
        let ranked = |place: usize| ranked.get(place).map_or("", |&(stretch, _)| stretch);
        Self { letter: ranked(0), word: ranked(1), wrapped }
    }

    /// What a stretch between two symbols becomes in the plaintext.
    pub fn rewrite(&self, stretch: &str) -> Cow<'static, str> {
        if stretch == self.letter {
            return "".into();
        }
        let Some((before, after)) = stretch.split_once(['\n', '\r']) else {
            return self.rewrite_in_line(stretch).into();
        };
        let only_parts_letters = stretch.trim() == self.letter.trim() && line_breaks(stretch) == 1;
        // `7-15-` at the end of a line goes on in the next.
        if only_parts_letters && (self.wrapped || !self.word.is_empty() && !stretch.trim().is_empty()) {
            return "".into();
        }
        let (before, after) = (self.rewrite_in_line(before), self.rewrite_in_line(after));
        let line_break = if has_blank_line(stretch) { "\n\n" } else { "\n" };
        [before.trim_end(), line_break, after.trim_start()].concat().into()
    }

    fn rewrite_in_line(&self, stretch: &str) -> String {
        let spaced = self.letter.contains(char::is_whitespace);
        // Where commas part letters and spaces words, a comma with a space is a real one.
        let real_stop = !spaced && self.word == " " && matches!(stretch, ", " | ". ");
        // Where hyphens part letters and spaces words, any other hyphen is a real one.
        if self.letter == "-" && self.word == " " && matches!(stretch, "--" | " - ") {
            return stretch.replace("--", "-");
        }
        let stays = |mark: char| {
            let prose = mark.is_alphanumeric()
                || "{}[]&$£€%".contains(mark)
                || mark != '-' && is_punctuation(mark.encode_utf8(&mut [0; 4]));
            real_stop && mark != ' ' || prose && !self.letter.contains(mark)
        };
        if !stretch.contains(stays) {
            return " ".into();
        }
        let has_words = stretch.contains(char::is_alphabetic);
        let mut kept = String::new();
        for piece in stretch.split_inclusive(stays) {
            let filler = piece.strip_suffix(stays).unwrap_or(piece);
            let after_stop = kept.ends_with(['.', ',', ';', ':', '!', '?']);
            let parts_letters = self.letter.contains(filler) && !(spaced && (has_words || after_stop));
            if !filler.is_empty() && !parts_letters {
                kept.push(' ');
            }
            kept.push_str(&piece[filler.len()..]);
        }
        kept
    }
}
