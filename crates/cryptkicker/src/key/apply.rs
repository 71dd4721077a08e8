//! Enciphers and deciphers with a known key.

use std::collections::BTreeSet;

use super::{Key, KeyError};
use crate::ciphertext::{Ciphertext, find_symbols, push_in_case_of, without_last_newline};
use crate::{Alphabet, Note};

/// A text after a key has been applied to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// The result, with the case, punctuation, digits and line breaks of the input.
    pub text: String,
    /// The letters or symbols of the input that the key lacks, in order. Each became `?`.
    pub missing: Vec<String>,
    /// What was set aside and left as it is.
    pub notes: Vec<Note>,
}

impl Key {
    /// Enciphers all of `text`, after [folding](Alphabet::fold) its accents.
    pub fn encrypt(&self, text: &str, alphabet: &Alphabet) -> Converted {
        let plain = alphabet.fold(text);
        let symbols = self.symbols_by_letter(alphabet);
        let mut text = String::with_capacity(plain.len());
        let mut missing = BTreeSet::new();
        let mut end = 0;
        for span in find_symbols(&plain) {
            text.push_str(&plain[end..span.start]);
            end = span.end;
            let written = &plain[span];
            // Accents that folding could not compose with their letter are dropped here.
            let letter = written.chars().next().and_then(|letter| alphabet.index(letter));
            match letter.and_then(|letter| symbols[usize::from(letter)]) {
                Some(symbol) => symbol.chars().for_each(|part| push_in_case_of(written, part, &mut text)),
                None => {
                    missing.insert(written.to_lowercase());
                    text.push('?');
                }
            }
        }
        text.push_str(&plain[end..]);
        Converted { text, missing: missing.into_iter().collect(), notes: Vec::new() }
    }

    /// Deciphers `text`, leaving its headers and printed clues as they are.
    pub fn decrypt(&self, text: &str) -> Result<Converted, KeyError> {
        let cipher = Ciphertext::read(text).map_err(|error| KeyError::TooManySymbols(error.found))?;
        let plain: Vec<_> = cipher.names.iter().map(|name| self.get(name)).collect();
        let (mut plaintext, _) = cipher.render(&plain, None, &[]);
        plaintext.push_str(&text[without_last_newline(text).len()..]);
        let mut missing = cipher.names;
        missing.retain(|name| self.get(name).is_none());
        missing.sort_unstable();
        Ok(Converted { text: plaintext, missing, notes: cipher.notes })
    }
}
