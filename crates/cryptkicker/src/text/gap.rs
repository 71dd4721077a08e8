//! What the characters between two symbols say about the plaintext.

use super::symbols::is_letter;

/// Within a word, this stands for a sign that the copyist could not read.
pub(crate) const UNREAD: char = '?';

/// How firmly two symbols are parted, from not at all to the end of a sentence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Gap {
    None,
    /// Inside a word.
    Apostrophe,
    /// Digits, or letters that are unenciphered or unread, touch a run of letters, which is therefore a fragment, as in `4th` or `5UB5717U710N`.
    Digit,
    /// A space, a line break, a hyphen, `=`, `_` or another mark.
    Word,
    /// A comma, a dash, a bracket or a quote.
    Pause,
    /// `.`, `!`, `?`, `;`, `:`, a blank line or the start of the text.
    Sentence,
}

impl Gap {
    pub(super) fn at_start(before: &str) -> Self {
        let touched = before.ends_with(is_unenciphered);
        if touched { Self::Digit } else { Self::Sentence }
    }

    pub(super) fn at_end(after: &str) -> Self {
        let touched = after.starts_with(is_unenciphered);
        if touched { Self::Digit } else { Self::of_marks(after.trim_end()) }
    }

    pub(super) fn between_symbols(between: &str) -> Self {
        if splits_word(between) {
            return Self::None;
        }
        let between = between.trim_matches(is_invisible);
        let mut characters = between.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Self::None,
            (Some(mark), None) if is_apostrophe(mark) => Self::Apostrophe,
            (Some(mark), None) if is_hyphen(mark) => Self::Word,
            (Some(UNREAD), None) => Self::Digit,
            _ if between.strip_suffix(UNREAD).is_some_and(|before| before.ends_with(' ')) => Self::Digit,
            _ if between.starts_with(is_unenciphered) || between.ends_with(is_unenciphered) => Self::Digit,
            _ => Self::of_marks(between),
        }
    }

    fn of_marks(marks: &str) -> Self {
        let mut gap = if has_blank_line(marks) { Self::Sentence } else { Self::Word };
        let mut previous = ' ';
        for (place, mark) in marks.char_indices() {
            let after = &marks[place + mark.len_utf8()..];
            let inside_number = previous.is_numeric() && after.starts_with(char::is_numeric);
            gap = gap.max(match mark {
                _ if inside_number => Self::Word,
                '.' | '!' | '?' | ';' | ':' | '…' | '¿' | '¡' | '。' => Self::Sentence,
                ',' | '-' | '–' | '—' | '―' | '"' => Self::Pause,
                // A single closing quote is more often a plural's apostrophe.
                _ if opens(mark) || closes(mark) && !is_apostrophe(mark) => Self::Pause,
                _ => Self::Word,
            });
            previous = mark;
        }
        gap
    }
}

/// Whether this character, found between symbols, is part of a word.
fn is_unenciphered(character: char) -> bool {
    character.is_numeric() || is_letter(character)
}

/// Whether this is a hyphen that ends a line, with the word going on in the next.
pub(super) fn splits_word(between: &str) -> bool {
    between
        .strip_prefix(|mark| is_hyphen(mark) || mark == '\u{ad}')
        .is_some_and(|rest| rest.trim_start().is_empty() && line_breaks(rest) == 1)
}

pub(super) fn line_breaks(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

pub(super) fn has_blank_line(between: &str) -> bool {
    between
        .split(|character: char| !character.is_whitespace())
        .any(|run| run.len() > 1 && line_breaks(run) > 1)
}

pub(super) fn is_apostrophe(mark: char) -> bool {
    matches!(mark, '\'' | '’' | '‘' | '`' | '´' | '′' | '\u{2b9}'..='\u{2bf}')
}

pub(super) fn opens(mark: char) -> bool {
    matches!(mark, '(' | '[' | '{' | '“' | '‘' | '„' | '«' | '¿' | '¡')
}

pub(super) fn closes(mark: char) -> bool {
    matches!(mark, ')' | ']' | '}' | '”' | '’' | '»')
}

fn is_hyphen(mark: char) -> bool {
    matches!(mark, '-' | '\u{2010}' | '\u{2011}')
}

/// Soft hyphens and characters of no width, which web pages leave inside words.
pub(super) fn is_invisible(mark: char) -> bool {
    matches!(mark, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
