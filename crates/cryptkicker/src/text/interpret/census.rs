//! Counts the kinds of character in a text, and how they sit among each other.

use std::collections::{BTreeMap, BTreeSet};

use unicode_segmentation::UnicodeSegmentation;

use crate::text::UNREAD;
use crate::text::cut::{is_punctuation, is_visible};
use crate::text::symbols::is_letter;

/// Marks that puzzles in letters put inside words and against them.
const SOFT_MARKS: &str = "'’‘`´\"“”„«»()[]¿¡-‐‑–—…=_*/";

#[derive(Default)]
pub(super) struct Census<'t> {
    pub visible: usize,
    pub kinds: BTreeSet<&'t str>,
    pub ascii: usize,
    pub digits: usize,
    pub letters: usize,
    pub capitals: usize,
    /// Capitals that follow a lower-case letter in their word.
    pub stray_capitals: usize,
    /// Letters outside ASCII, and how many of them are `ñ`.
    pub foreign_letters: usize,
    pub enyes: usize,
    pub punctuation: usize,
    /// Stops and commas, and how many of them end a word as they do in prose.
    pub stops: usize,
    pub final_stops: usize,
    /// Digits and marks where prose would have a letter.
    pub strange: usize,
    pub strange_kinds: BTreeSet<&'t str>,
    /// For each ASCII mark or digit, how often it stands where prose would have a letter, and how often it does not.
    marks: BTreeMap<u8, [usize; 2]>,
    pub words: usize,
    pub words_with_letters: usize,
    /// Words with both letters and digits.
    pub mixed_words: usize,
    pub lines: usize,
}

impl<'t> Census<'t> {
    pub fn of(text: &'t str) -> Self {
        let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
        let mut census = Self { lines, ..Self::default() };
        text.split_whitespace().for_each(|word| census.see(word));
        census
    }

    fn see(&mut self, word: &'t str) {
        let has_letters = word.contains(is_letter);
        let word = if has_letters { without_ornaments(word) } else { word };
        self.words += 1;
        self.words_with_letters += usize::from(has_letters);
        self.mixed_words += usize::from(has_letters && word.contains(char::is_numeric));
        let core = word.trim_end_matches(|mark| is_stop(mark) || SOFT_MARKS.contains(mark));
        let is_number = core.chars().all(|part| part.is_ascii_digit() || "-–.,:/($£€%#".contains(part));
        let flag = flag_start(core).unwrap_or(word.len());
        let mut after_lower_case = false;
        for (place, written) in word.grapheme_indices(true).filter(|(_, written)| is_visible(written)) {
            self.visible += 1;
            self.kinds.insert(written);
            self.ascii += usize::from(written.is_ascii());
            if written.starts_with(is_letter) {
                let capital = written.starts_with(char::is_uppercase);
                self.letters += 1;
                self.capitals += usize::from(capital);
                self.stray_capitals += usize::from(capital && after_lower_case && place < flag);
                self.foreign_letters += usize::from(!written.is_ascii());
                self.enyes += usize::from(matches!(written, "ñ" | "Ñ" | "n\u{303}" | "N\u{303}"));
                after_lower_case = written.starts_with(char::is_lowercase);
                continue;
            }
            let (stop, at_end) = (written.starts_with(is_stop), place >= core.len());
            self.digits += usize::from(matches!(written.as_bytes(), [b'0'..=b'9']));
            self.punctuation += usize::from(is_punctuation(written));
            self.stops += usize::from(stop);
            self.final_stops += usize::from(stop && at_end);
            // An abbreviation or an ellipsis has stops inside it.
            let soft = SOFT_MARKS.contains(written) || written == ".";
            after_lower_case &= !soft && !stop;
            if let (&[mark], true) = (written.as_bytes(), has_letters && place < flag) {
                let (before, after) = (&word[..place], &word[place + 1..]);
                let is_odd = match mark {
                    b'\'' | b'-' | b'.' | b'/' | b'_' | b'=' => false,
                    b'(' | b'[' | b'*' => before.ends_with(is_letter),
                    b'"' => before.ends_with(is_letter) && after.starts_with(is_letter),
                    _ if stop || soft => after.contains(is_letter),
                    _ => true,
                };
                self.marks.entry(mark).or_default()[usize::from(!is_odd)] += 1;
            }
            if !(soft || at_end || is_number || place >= flag) {
                self.strange += 1;
                self.strange_kinds.insert(written);
            }
        }
    }

    /// The ASCII marks that stand as letters do, as bits, and how often they stand where prose has none.
    pub fn marks_as_letters(&self) -> (u128, usize) {
        let are_letters = self.marks.iter().filter(|(_, [odd, usual])| *odd > 0 && 3 * odd >= *usual);
        let found =
            are_letters.fold((0, 0), |(marks, count), (mark, [odd, _])| (marks | 1 << mark, count + odd));
        // Alone among letters, a question mark is one that could not be read.
        if found.0 == 1 << UNREAD as u8 { (0, 0) } else { found }
    }

    /// Whether spaces part anything but lines.
    pub fn has_spaces(&self) -> bool {
        self.words > self.lines
    }

    pub fn case_may_matter(&self) -> bool {
        self.stray_capitals >= 3 && self.stray_capitals * 16 >= self.letters
    }

    /// Whether there are too few different characters for each to be a letter.
    pub fn has_few_kinds(&self) -> bool {
        let most = match self.visible {
            ..20 if self.letters > 0 => 0,
            ..20 => 3,
            20..60 => 7,
            60..150 => 12,
            _ => 16,
        };
        (2..=most).contains(&self.kinds.len())
    }
}

/// A word without a row such as `+-+-+` or `####` at either end.
fn without_ornaments(word: &str) -> &str {
    const SHORTEST: usize = 4;
    let is_row = |marks: &str| {
        marks.chars().count() >= SHORTEST && marks.chars().zip(marks.chars().skip(2)).all(|(a, b)| a == b)
    };
    let is_mark = |mark: char| !mark.is_alphanumeric();
    let (start, end) =
        (word.len() - word.trim_start_matches(is_mark).len(), word.trim_end_matches(is_mark).len());
    &word[if is_row(&word[..start]) { start } else { 0 }..if is_row(&word[end..]) { end } else { word.len() }]
}

fn is_stop(mark: char) -> bool {
    matches!(mark, '.' | ',' | ';' | ':' | '!' | '?')
}

/// Where the braces open in a word that ends with a flag, such as `name{5UB5717U710N}`.
fn flag_start(word: &str) -> Option<usize> {
    let (name, flag) = word.strip_suffix('}')?.rsplit_once('{')?;
    // The name is missing where it was plain, and has been set aside.
    let is_flag = (name.is_empty() || name.ends_with(is_letter))
        && flag.chars().all(|part| part.is_alphanumeric() || "_-!?@$".contains(part));
    is_flag.then_some(name.len())
}
