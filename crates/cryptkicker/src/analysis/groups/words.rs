//! Cuts a text into words, which go on through any accented letters that its cipher left as they were.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::text::{Ciphertext, Gap, name_of};

/// Letters that were not enciphered, each with the number of its word's symbols that come before it.
pub(super) type Accents = Vec<(usize, char)>;

#[derive(Default)]
pub(super) struct Word {
    pub place: Range<usize>,
    pub accents: Accents,
    /// Such as `4th`, which is no word of the language.
    pub has_digits: bool,
}

impl Word {
    fn take_in(&mut self, at: usize, plain: &str) {
        self.has_digits |= plain.contains(char::is_numeric);
        self.accents.extend(name_of(plain).chars().map(|letter| (at - self.place.start, letter)));
    }
}

pub(super) fn words(text: &Ciphertext) -> impl Iterator<Item = Word> {
    let (written, spans) = if text.gaps.contains(&Gap::Digit) { text.written() } else { Default::default() };
    let is_break = |character: char| !character.is_alphanumeric() && !matches!(character, '\'' | '’');
    let mut word = Word::default();
    text.gaps.iter().enumerate().filter_map(move |(at, &gap)| {
        let between: String = match gap {
            Gap::None | Gap::Apostrophe => return None,
            Gap::Digit => {
                let start = at.checked_sub(1).map_or(0, |before| spans[before].end);
                written[start..spans.get(at).map_or(written.len(), |span| span.start)].nfc().collect()
            }
            _ => String::new(),
        };
        let is_inner = gap == Gap::Digit && (1..text.symbols.len()).contains(&at);
        let mut parts = between.split(is_break);
        word.take_in(at, parts.next().unwrap_or_default());
        if is_inner && !between.contains(is_break) {
            return None;
        }
        word.place.end = at;
        let ended = std::mem::replace(&mut word, Word { place: at..at, ..Word::default() });
        word.take_in(at, between.rsplit(is_break).next().unwrap_or_default());
        (at > 0).then_some(ended)
    })
}
