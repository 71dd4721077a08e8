//! Finds symbols that are not letters.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::text::gap::is_invisible;

/// The characters that codes are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::text) enum Units {
    Digits,
    Alphanumeric,
    /// All but spaces and the marks that part codes.
    Any,
    /// All but spaces.
    All,
}

impl Units {
    pub fn include(self, character: char) -> bool {
        match self {
            Self::Digits => character.is_ascii_digit(),
            Self::Alphanumeric => character.is_alphanumeric(),
            Self::Any => !character.is_whitespace() && !matches!(character, '/' | '|' | ','),
            Self::All => !character.is_whitespace(),
        }
    }
}

pub(in crate::text) fn is_visible(grapheme: &str) -> bool {
    !grapheme.chars().all(|part| part.is_whitespace() || part.is_control() || is_invisible(part))
}

/// Whether this is one of the marks of ordinary prose.
pub(in crate::text) fn is_punctuation(grapheme: &str) -> bool {
    grapheme.chars().all(|mark| ".,;:!?'\"()-–—…‘’“”„«»¿¡".contains(mark))
}

pub(super) fn graphemes(text: &str, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Range<usize>> {
    let found = text.grapheme_indices(true).filter(move |(_, written)| wanted(written));
    found.map(|(start, written)| start..start + written.len())
}

pub(in crate::text) fn runs(text: &str, inside: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(&inside)?;
        end = text[start..].find(|character| !inside(character)).map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

/// Each `width` units. Unless `aligned`, a code goes on across whatever interrupts it.
pub(super) fn codes(
    text: &str,
    units: Units,
    width: usize,
    aligned: bool,
) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut taken) = (0, 0);
    text.char_indices().filter_map(move |(place, character)| {
        if !units.include(character) {
            taken = if aligned { 0 } else { taken };
            return None;
        }
        if taken == 0 {
            start = place;
        }
        taken = (taken + 1) % width;
        (taken == 0).then(|| start..place + character.len_utf8())
    })
}
