//! The letters of a language, and how other characters fold into them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Letters that have no decomposition in Unicode, as puzzles write them.
const PLAIN_SPELLINGS: [(char, &str); 8] =
    [('ß', "ss"), ('æ', "ae"), ('œ', "oe"), ('ø', "o"), ('ł', "l"), ('đ', "d"), ('ı', "i"), ('ς', "σ")];

/// Why some letters cannot be an [`Alphabet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AlphabetError {
    /// There are too few letters or too many.
    #[error("an alphabet has 2 to 64 letters, not {0}")]
    Size(usize),
    /// A letter is listed twice, perhaps in different cases.
    #[error("{0:?} is in the alphabet twice; list each letter once, in one case")]
    Repeated(char),
    /// A character is not a letter.
    #[error("{0:?} is not a letter; list the letters alone, as in abcdef")]
    NotALetter(char),
}

/// The lower-case letters of a language's puzzles, in order.
///
/// ```
/// let spanish: cryptkicker_model::Alphabet = "abcdefghijklmnñopqrstuvwxyz".parse()?;
/// assert_eq!(spanish.index('Ñ'), Some(14));
/// assert_eq!(spanish.fold("¿Qué año?"), "¿Que año?");
/// # Ok::<(), cryptkicker_model::AlphabetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alphabet {
    letters: Vec<char>,
    /// Characters that are written out instead of losing their accents.
    spellings: Vec<(char, String)>,
}

impl Alphabet {
    /// The most letters that an alphabet may have.
    pub const MOST_LETTERS: usize = 64;

    /// The same letters, with `character` folded to `spelling`, as German writes `ä` as `ae`.
    #[must_use]
    pub fn with_spelling(mut self, character: char, spelling: &str) -> Self {
        self.spellings.push((character, spelling.into()));
        self
    }

    /// The letters, in order.
    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    /// The place of a letter of either case.
    pub fn index(&self, letter: char) -> Option<u8> {
        let letter = lower(letter);
        // Most alphabets start as the Latin one does, which saves the search.
        let latin = (letter as usize).wrapping_sub('a' as usize);
        if self.letters.get(latin) == Some(&letter) {
            return Some(latin as u8);
        }
        self.letters.iter().position(|&known| known == letter).map(|place| place as u8)
    }

    /// The text as a puzzle would write it: letters outside the alphabet lose their accents or are
    /// written out, where that brings them inside. Case and all other characters are kept.
    pub fn fold(&self, text: &str) -> String {
        let mut folded = String::with_capacity(text.len());
        let mut characters = text.nfc().peekable();
        while let Some(character) = characters.next() {
            match self.respell(character) {
                Some(spelling) if !character.is_uppercase() => folded.push_str(&spelling),
                Some(spelling) => {
                    let title_case = characters.peek().is_some_and(|next| next.is_lowercase());
                    for (place, letter) in spelling.chars().enumerate() {
                        folded.extend(if title_case && place > 0 {
                            Some(letter)
                        } else {
                            letter.to_uppercase().next()
                        });
                    }
                }
                None => folded.push(character),
            }
        }
        folded
    }

    fn respell(&self, character: char) -> Option<String> {
        if character.is_ascii() || self.index(character).is_some() {
            return None;
        }
        let character = lower(character);
        let own = self.spellings.iter().map(|(from, to)| (*from, to.as_str()));
        let spelling = match own.chain(PLAIN_SPELLINGS).find(|&(from, _)| from == character) {
            Some((_, spelling)) => spelling.into(),
            None => character.nfkd().filter(|&part| !is_combining_mark(part)).collect::<String>(),
        };
        (character.is_alphabetic() && spelling.chars().all(|letter| self.index(letter).is_some()))
            .then_some(spelling)
    }

    /// The most letters that folding makes of one character, by the alphabet's own spellings.
    pub(crate) fn longest_spelling(&self) -> usize {
        self.spellings.iter().map(|(_, spelling)| spelling.chars().count()).max().unwrap_or(0)
    }

    pub(crate) fn check(&self) -> Result<(), AlphabetError> {
        if !(2..=Self::MOST_LETTERS).contains(&self.letters.len()) {
            return Err(AlphabetError::Size(self.letters.len()));
        }
        for (place, &letter) in self.letters.iter().enumerate() {
            if !is_letter(letter) || lower(letter) != letter {
                return Err(AlphabetError::NotALetter(letter));
            }
            if self.letters[..place].contains(&letter) {
                return Err(AlphabetError::Repeated(letter));
            }
        }
        Ok(())
    }
}

pub(crate) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || is_combining_mark(character)
}

pub(crate) fn lower(letter: char) -> char {
    if letter.is_ascii() {
        letter.to_ascii_lowercase()
    } else {
        letter.to_lowercase().next().unwrap_or(letter)
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    /// Reads the letters in order. Spaces and commas between them are ignored.
    fn from_str(letters: &str) -> Result<Self, AlphabetError> {
        let letters = letters.nfc().filter(|&c| !c.is_whitespace() && c != ',').map(lower).collect();
        let alphabet = Self { letters, spellings: Vec::new() };
        alphabet.check().map(|()| alphabet)
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters.iter().try_for_each(|letter| letter.fmt(f))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_as_puzzles_do() {
        let latin: Alphabet = "abcdefghijklmnopqrstuvwxyz".parse().unwrap();
        assert_eq!(latin.fold("Œuvre, nai\u{308}ve Straße ™ я"), "Oeuvre, naive Strasse ™ я");
        assert_eq!(latin.with_spelling('ä', "ae").fold("Äpfel ÄRGER Bär"), "Aepfel AERGER Baer");
        let russian: Alphabet = "абвгдежзийклмнопрстуфхцчшщъыьэюя".parse().unwrap();
        assert_eq!(russian.fold("Ёж мои\u{306}"), "Еж мой");
    }

    #[test]
    fn refuses_what_is_no_alphabet() {
        assert_eq!("a".parse::<Alphabet>(), Err(AlphabetError::Size(1)));
        assert_eq!("abA".parse::<Alphabet>(), Err(AlphabetError::Repeated('a')));
        assert_eq!("a-z".parse::<Alphabet>(), Err(AlphabetError::NotALetter('-')));
    }
}
