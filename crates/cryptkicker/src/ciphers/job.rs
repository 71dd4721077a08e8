//! What a cipher is handed to encipher or decipher.

use super::keys::KeyReader;
use super::merges::Merges;
use super::sketch::Sketch;
use super::{Cipher, CipherError};
use crate::score::Ambiguity;
use crate::text::push_letter_like;
use crate::{Alphabet, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Encipher,
    Decipher,
}

/// What is wrong, in words that the cipher's name and the form of its key will follow.
#[derive(Debug)]
pub(crate) enum Fault {
    Key(String),
    Text(String),
    /// The text is past what the cipher takes. This says how, and what to do.
    Limit(String),
    /// The ciphertext would have more bytes than this.
    TooLong(usize),
}

impl Fault {
    pub fn of(self, cipher: &Cipher) -> CipherError {
        match self {
            Self::Key(cause) => {
                let example = match cipher.example {
                    "" => String::new(),
                    example => format!(", as in {example}"),
                };
                CipherError::Key { cipher: cipher.name, cause, form: format!("{}{example}", cipher.key_form) }
            }
            Self::Text(cause) => CipherError::Text { cipher: cipher.name, cause },
            Self::Limit(cause) => CipherError::Limit { cipher: cipher.name, cause },
            Self::TooLong(limit) => CipherError::TooLong { limit },
        }
    }
}

pub(super) struct Job<'a> {
    pub way: Way,
    pub text: &'a str,
    pub key: KeyReader<'a>,
    pub alphabet: &'a Alphabet,
    pub model: &'a Model,
    /// The letters or symbols that the key lacks.
    pub missing: &'a mut Vec<String>,
    /// What the cipher loses, which a cipher that loses anything says here.
    pub merges: Merges,
    /// The part of that which the solver puts right.
    pub ambiguity: Ambiguity,
    /// The most bytes that the result may have.
    pub limit: usize,
    pub sketch: Sketch,
}

impl<'a> Job<'a> {
    pub fn new(
        cipher: &Cipher,
        way: Way,
        text: &'a str,
        key: &'a str,
        alphabet: &'a Alphabet,
        model: &'a Model,
        missing: &'a mut Vec<String>,
    ) -> Self {
        let (key, (merges, ambiguity, sketch)) =
            (KeyReader::new(cipher.key, key, alphabet), Default::default());
        Self { way, text, key, alphabet, model, missing, merges, ambiguity, limit: usize::MAX, sketch }
    }

    /// Fails if a result cannot have this many bytes. A cipher that makes a text much longer asks before it writes.
    pub fn fits(&self, bytes: usize) -> Result<(), Fault> {
        if bytes <= self.limit { Ok(()) } else { Err(Fault::TooLong(self.limit)) }
    }

    /// Some codes with a gap between each two, as long as they fit.
    pub fn join(&self, codes: impl Iterator<Item = impl AsRef<str>>, gap: &str) -> Result<String, Fault> {
        let mut joined = String::new();
        for code in codes {
            let gap = if joined.is_empty() { "" } else { gap };
            self.fits(joined.len() + gap.len() + code.as_ref().len())?;
            joined.extend([gap, code.as_ref()]);
        }
        Ok(joined)
    }

    /// The number of letters in the alphabet.
    pub fn size(&self) -> usize {
        self.alphabet.letters().len()
    }

    /// The ranks of the key's columns.
    pub fn order(&mut self) -> Result<Vec<usize>, Fault> {
        let ranks = self.key.order()?;
        self.sketch.size = Some(("width", ranks.len()));
        Ok(ranks)
    }

    /// The text with `new` characters in place of those that `is_old` picks. Case and all else stay.
    pub fn refilled(&self, is_old: impl Fn(char) -> bool, mut new: impl Iterator<Item = char>) -> String {
        let mut changed = String::with_capacity(self.text.len());
        let mut case = 'A';
        for character in self.text.chars() {
            case = if character.is_alphabetic() { character } else { case };
            match is_old(character).then(|| new.next()).flatten() {
                Some(letter) => push_letter_like(case, letter, &mut changed),
                None => changed.push(character),
            }
        }
        changed
    }

    /// The text with each letter changed, by its place in the alphabet. Case and all else stay.
    pub fn each_letter(&self, mut change: impl FnMut(usize) -> usize) -> String {
        let mut changed = String::with_capacity(self.text.len());
        for character in self.text.chars() {
            match self.alphabet.index(character) {
                Some(letter) => {
                    let letter = self.alphabet.letters()[change(letter.into()) % self.size()];
                    push_letter_like(character, letter, &mut changed);
                }
                None => changed.push(character),
            }
        }
        changed
    }
}

pub(super) fn common_factor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_factor(b, a % b) }
}
