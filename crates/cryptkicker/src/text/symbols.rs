//! Finds letters of any script with their accents, and names symbols of every kind.

use std::ops::Range;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{MOST_SYMBOLS, Symbol, TooManySymbols};

/// The byte range of each symbol in `text`.
pub(crate) fn find_symbols(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        if text.as_bytes().get(end)?.is_ascii_alphabetic() {
            end += 1;
            let start = end - 1;
            end += accents_at_start(&text[end..]);
            return Some(start..end);
        }
        let (offset, letter) = text[end..].char_indices().find(|&(_, character)| is_letter(character))?;
        let start = end + offset;
        end = start + letter.len_utf8();
        end += accents_at_start(&text[end..]);
        Some(start..end)
    })
}

pub(super) fn is_letter(character: char) -> bool {
    // Unicode counts the ordinal signs and some apostrophes as letters.
    character.is_ascii_alphabetic()
        || !character.is_ascii()
            && character.is_alphabetic()
            && !matches!(character, 'ª' | 'º' | '\u{2b9}'..='\u{2bf}')
}

/// The length in bytes of the combining marks that `text` starts with.
fn accents_at_start(text: &str) -> usize {
    if text.as_bytes().first().is_none_or(u8::is_ascii) {
        return 0;
    }
    text.find(|character| !is_combining_mark(character)).unwrap_or(text.len())
}

/// The one name for all the ways to write a symbol: composed, and in upper case.
pub(crate) fn name_of(written: &str) -> String {
    cased_name_of(written).chars().map(upper).nfc().collect()
}

/// An emoji is the same with and without the selector that asks for colour.
pub(crate) fn cased_name_of(written: &str) -> String {
    let selector = |part: &char| matches!(part, '\u{fe0e}' | '\u{fe0f}');
    written.nfc().filter(|part| !selector(part)).collect()
}

/// Upper case that keeps one letter one letter, so `ß` does not become `SS`.
fn upper(letter: char) -> char {
    let mut upper = letter.to_uppercase();
    match (upper.next(), upper.next()) {
        (Some('ẞ'), None) => 'ß',
        (Some(upper), None) => upper,
        _ => letter,
    }
}

/// Appends `letter` in the case of the symbol that it replaces. A symbol with no case gives lower case.
pub(crate) fn push_in_case_of(written: &str, letter: char, text: &mut String) {
    push_letter_like(written.chars().next().unwrap_or(' '), letter, text);
}

/// The same, for a symbol of one character.
pub(crate) fn push_letter_like(written: char, letter: char, text: &mut String) {
    match (written.is_uppercase(), letter.is_ascii()) {
        (true, true) => text.push(letter.to_ascii_uppercase()),
        (false, true) => text.push(letter.to_ascii_lowercase()),
        (true, false) if letter == 'ß' => text.push('ẞ'),
        (true, false) => text.push(upper(letter)),
        (false, false) => text.extend(letter.to_lowercase().next()),
    }
}

/// Which spellings are one symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Folded,
    Cased,
    /// `07` is `7`.
    Number,
}

impl Naming {
    fn identity(self, written: &str) -> String {
        match self {
            Self::Folded => name_of(written),
            Self::Cased => cased_name_of(written),
            Self::Number => written.trim_start_matches('0').into(),
        }
    }
}

/// Numbers the symbols in order of first appearance.
pub(super) struct SymbolTable {
    naming: Naming,
    ascii: [Option<Symbol>; 128],
    by_spelling: HashMap<String, Symbol>,
    by_identity: HashMap<String, Symbol>,
    names: Vec<String>,
}

impl SymbolTable {
    pub fn new(naming: Naming) -> Self {
        let (by_spelling, by_identity) = Default::default();
        Self { naming, ascii: [None; 128], by_spelling, by_identity, names: Vec::new() }
    }

    #[inline]
    pub fn symbol(&mut self, written: &str) -> Symbol {
        let known = match *written.as_bytes() {
            [byte] => self.ascii[usize::from(byte)],
            _ => self.by_spelling.get(written).copied(),
        };
        known.unwrap_or_else(|| self.add(written))
    }

    fn add(&mut self, written: &str) -> Symbol {
        // Numbers past the limit wrap, and `into_names` then refuses the text.
        let next = self.names.len() as Symbol;
        let symbol = *self.by_identity.entry(self.naming.identity(written)).or_insert_with(|| {
            self.names.push(match self.naming {
                Naming::Folded => written.nfc().map(upper).nfc().collect(),
                Naming::Cased | Naming::Number => written.nfc().collect(),
            });
            next
        });
        match *written.as_bytes() {
            [byte] => self.ascii[usize::from(byte)] = Some(symbol),
            _ => drop(self.by_spelling.insert(written.into(), symbol)),
        }
        symbol
    }

    pub fn into_names(self) -> Result<Vec<String>, TooManySymbols> {
        match self.names.len() {
            found if found > MOST_SYMBOLS => Err(TooManySymbols { found }),
            _ => Ok(self.names),
        }
    }
}

/// Finds the symbol of a text that a clue or a key means, however it is spelled there.
pub(crate) struct Names {
    naming: Naming,
    by_identity: HashMap<String, usize>,
}

impl Names {
    pub fn new(names: &[String]) -> Self {
        let index = |naming: Naming| {
            let by_identity = names.iter().map(|name| naming.identity(name)).zip(0..).collect();
            Self { naming, by_identity }
        };
        let numbers = !names.is_empty() && names.iter().all(|name| is_number(name));
        let cased = names.iter().any(|name| name_of(name) != cased_name_of(name));
        let by_number =
            numbers.then(|| index(Naming::Number)).filter(|all| all.by_identity.len() == names.len());
        by_number.unwrap_or_else(|| index(if cased { Naming::Cased } else { Naming::Folded }))
    }

    /// What all spellings of this symbol have in common, whether or not it occurs.
    pub fn identity(&self, written: &str) -> String {
        self.naming.identity(written)
    }

    pub fn find(&self, written: &str) -> Option<usize> {
        self.by_identity.get(&self.identity(written)).copied()
    }
}

fn is_number(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
}
