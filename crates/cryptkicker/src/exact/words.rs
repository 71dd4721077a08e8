//! What counts as a word, and the pattern of its letters.

use unicode_normalization::char::is_combining_mark;

/// A letter's number, in a dictionary's alphabet or among the letters of one line.
pub(super) type Letter = u16;

/// Stands in a pattern for an apostrophe, which no key changes.
pub(super) const APOSTROPHE: Letter = Letter::MAX;

pub(super) fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

/// Scripts such as Devanagari spell with marks; a variation selector only styles an emoji.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || (!c.is_ascii() && is_combining_mark(c) && !matches!(c, '\u{fe00}'..='\u{fe0f}'))
}

/// The one form shared by a letter's cases, or by both apostrophes.
pub(super) fn fold(c: char) -> char {
    match c {
        '’' => '\'',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// `plain` in the case of `cipher`, where it has a capital of one letter.
pub(super) fn in_case_of(cipher: char, plain: char) -> char {
    let mut capitals = plain.to_uppercase();
    match (capitals.next(), capitals.next()) {
        (Some(capital), None) if cipher.is_uppercase() && fold(capital) == plain => capital,
        _ => plain,
    }
}

/// Runs of letters. An apostrophe between two letters is part of the word.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.find(is_letter)?..];
        let ends_word = |&(at, c): &(usize, char)| {
            !(is_letter(c) || is_apostrophe(c) && rest[at + c.len_utf8()..].starts_with(is_letter))
        };
        let end = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
        let word;
        (word, rest) = rest.split_at(end);
        Some(word)
    })
}

/// A word taken apart: `deed` is the pattern 0, 1, 1, 0 over the distinct letters `d` and `e`.
#[derive(Default)]
pub(super) struct Shape {
    pub pattern: Vec<Letter>,
    pub letters: Vec<Letter>,
}

impl Shape {
    /// Takes `word` apart, or returns `None` if `number` has no number for one of its letters.
    pub fn read(&mut self, word: &str, mut number: impl FnMut(char) -> Option<Letter>) -> Option<()> {
        self.pattern.clear();
        self.letters.clear();
        for c in word.chars() {
            if is_apostrophe(c) {
                self.pattern.push(APOSTROPHE);
                continue;
            }
            let letter = number(fold(c))?;
            let place = self.letters.iter().position(|&seen| seen == letter).unwrap_or_else(|| {
                self.letters.push(letter);
                self.letters.len() - 1
            });
            self.pattern.push(place as Letter);
        }
        Some(())
    }
}

/// The line with `mark` in place of every letter.
///
/// ```
/// assert_eq!(cryptkicker::exact::masked("It's  no use.", '*'), "**'*  ** ***.");
/// ```
pub fn masked(line: &str, mark: char) -> String {
    line.chars().map(|c| if is_letter(c) { mark } else { c }).collect()
}
