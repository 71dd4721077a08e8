//! Deciphers with a known key.

use super::form::{Form, Kind};
use super::{Key, KeyError, paste};
use crate::answer::what_bytes_are;
use crate::text::KnownSymbols;
use crate::text::{Ciphertext, Names, name_of, without_colours, without_last_newline};
use crate::{Note, Symbols, bytes, languages};

type Places = Vec<(std::ops::Range<usize>, String)>;

/// A text after a key has been applied to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// The result, with the case, punctuation, digits and line breaks of the input.
    pub text: String,
    /// The letters or symbols of the input that the key lacks, in order. Each became `?`.
    pub missing: Vec<String>,
    /// What was assumed about the input.
    pub notes: Vec<Note>,
    /// The result if it is bytes and no text. `text` then has them in hexadecimal.
    pub bytes: Option<Vec<u8>>,
}

impl Converted {
    /// A result that may be a [stand-in](crate::bytes) for bytes.
    pub(crate) fn new(text: String, missing: Vec<String>, notes: Vec<Note>) -> Self {
        if !bytes::is_binary(&text) {
            return Self { text, missing, notes, bytes: None };
        }
        match String::from_utf8(bytes::of(&text).into()) {
            Ok(text) if !text.contains('\0') => Self { text, missing, notes, bytes: None },
            other => Self::of_bytes(
                other.map_or_else(|error| error.into_bytes(), String::into_bytes),
                missing,
                notes,
            ),
        }
    }

    pub(crate) fn of_bytes(bytes: Vec<u8>, missing: Vec<String>, mut notes: Vec<Note>) -> Self {
        notes.push(Note::Bytes(what_bytes_are(&bytes)));
        Self { text: data_encoding::HEXLOWER.encode(&bytes), missing, notes, bytes: Some(bytes) }
    }
}

impl Key {
    /// Undoes [`Key::encrypt`], or deciphers a paste and leaves its headers and printed clues as they are.
    ///
    /// A paste is cut into symbols in the way that the key covers best.
    pub fn decrypt(&self, text: &str) -> Result<Converted, KeyError> {
        let (guess, form) = (self.decrypt_as(text, Symbols::Auto, None), Form::of(self));
        let is_aside = |note: &Note| matches!(note, Note::Header(_) | Note::Clue(_) | Note::Beside(_));
        let is_whole = |guess: &Converted| guess.missing.is_empty() && !guess.notes.iter().any(is_aside);
        if form.kind == Kind::Characters && guess.as_ref().is_ok_and(is_whole) {
            return guess;
        }
        let models: Vec<_> = languages::ordinary(languages::all()).iter().collect();
        paste::settle(&without_colours(text), guess, &models, |body| form.read(body))
    }

    /// Deciphers a paste as [`solve`](crate::solve::solve) would read it, with symbols of a given kind, or codes
    /// of `width` characters.
    ///
    /// ```
    /// use cryptkicker::{Key, Symbols};
    ///
    /// let key = Key::parse("1=a 2=b 12=c", &"abc".parse()?)?;
    /// assert_eq!(key.decrypt_as("12 1 2", Symbols::Numbers, None)?.text, "cab");
    /// assert_eq!(key.decrypt_as("12 12", Symbols::Characters, None)?.text, "ab ab");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn decrypt_as(
        &self,
        text: &str,
        symbols: Symbols,
        width: Option<usize>,
    ) -> Result<Converted, KeyError> {
        let cipher = self.cut(text, symbols, width)?;
        let plain = self.letters_for(&cipher.names);
        let (mut plaintext, _) = cipher.render(&plain, None, &[]);
        plaintext.push_str(&text[without_last_newline(text).len()..]);
        let unknown = cipher.names.into_iter().zip(plain).filter(|(_, letter)| letter.is_none());
        let mut missing: Vec<_> = unknown.map(|(name, _)| name).collect();
        missing.sort_unstable();
        Ok(Converted::new(plaintext, missing, cipher.notes))
    }

    fn cut<'t>(
        &self,
        text: &'t str,
        symbols: Symbols,
        width: Option<usize>,
    ) -> Result<Ciphertext<'t>, KeyError> {
        let names = self.iter().map(|(symbol, _)| symbol).collect();
        let known =
            KnownSymbols { names, is_cased: self.is_cased(), letters_for: &|names| self.letters_for(names) };
        Ciphertext::read_for_key(text, &known, symbols, width)
            .map_err(|error| KeyError::TooManySymbols(error.found))
    }

    /// The plaintext, and the place of each of its letters with the symbol that it came from.
    pub(crate) fn placed(&self, text: &str) -> Result<(String, Places), KeyError> {
        let cipher = self.cut(text, Symbols::Auto, None)?;
        let (plain, places) =
            cipher.render(&self.letters_for(&cipher.names), None, &vec![true; cipher.names.len()]);
        let symbols = cipher.symbols.iter().map(|&symbol| cipher.names[usize::from(symbol)].clone());
        Ok((plain, places.into_iter().zip(symbols).collect()))
    }

    /// The plain letter for each symbol of a text, however the key spells it.
    pub(crate) fn letters_for(&self, names: &[String]) -> Vec<Option<char>> {
        let cased = self.is_cased();
        let spelled_alike = |name: &String| if cased { self.get(name) } else { self.get(&name_of(name)) };
        let mut letters: Vec<_> = names.iter().map(spelled_alike).collect();
        let names = Names::new(names);
        // In a key that tells `k` from `K`, one says nothing about the other.
        for (symbol, letter) in self.iter().filter(|(symbol, _)| !symbol.contains(char::is_lowercase)) {
            if let Some(place) = names.find(symbol) {
                letters[place].get_or_insert(letter);
            }
        }
        letters
    }
}
