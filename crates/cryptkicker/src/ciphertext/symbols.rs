//! What counts as a cipher symbol: a letter of any script, with its accents.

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

fn is_letter(character: char) -> bool {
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
    written.nfc().map(upper).nfc().collect()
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
    match (written.starts_with(char::is_uppercase), letter.is_ascii()) {
        (true, true) => text.push(letter.to_ascii_uppercase()),
        (false, true) => text.push(letter.to_ascii_lowercase()),
        (true, false) if letter == 'ß' => text.push('ẞ'),
        (true, false) => text.push(upper(letter)),
        (false, false) => text.extend(letter.to_lowercase().next()),
    }
}

/// Numbers the symbols in order of first appearance.
pub(super) struct SymbolTable<'t> {
    ascii: [Option<Symbol>; 128],
    by_spelling: HashMap<&'t str, Symbol>,
    by_name: HashMap<String, usize>,
}

impl Default for SymbolTable<'_> {
    fn default() -> Self {
        Self { ascii: [None; 128], by_spelling: HashMap::default(), by_name: HashMap::default() }
    }
}

impl<'t> SymbolTable<'t> {
    pub fn symbol(&mut self, written: &'t str) -> Symbol {
        let by_name = &mut self.by_name;
        let mut look_up = || {
            let next = by_name.len();
            // Numbers past the limit wrap, and `into_names` then refuses the text.
            *by_name.entry(name_of(written)).or_insert(next) as Symbol
        };
        match *written.as_bytes() {
            [byte] => *self.ascii[usize::from(byte)].get_or_insert_with(&mut look_up),
            _ => *self.by_spelling.entry(written).or_insert_with(look_up),
        }
    }

    pub fn into_names(self) -> Result<Vec<String>, TooManySymbols> {
        if self.by_name.len() > MOST_SYMBOLS {
            return Err(TooManySymbols { found: self.by_name.len() });
        }
        let mut names = vec![String::new(); self.by_name.len()];
        for (name, symbol) in self.by_name {
            names[symbol] = name;
        }
        Ok(names)
    }
}
