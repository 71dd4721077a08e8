//! Reads a key in each of the forms that people write one.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Key;
use crate::ciphertext::name_of;
use crate::clue::pins;
use crate::{Alphabet, Clue, ClueError};

/// Marks that hold the place of an unknown letter in a row.
const UNKNOWN: [char; 5] = ['.', '?', '_', '-', '*'];

/// Why a key cannot be read or applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KeyError {
    /// The key has no letters.
    #[error("the key is empty; give the cipher letters for the plain alphabet, or pairs such as G=R")]
    Empty,
    /// A row does not have one letter for each of the alphabet's.
    #[error(
        "the key has {found} letters, not {expected}; give a cipher letter (or a dot) for each plain letter in \
         order, or pairs such as G=R"
    )]
    Length {
        /// The letters in the row.
        found: usize,
        /// The letters in the alphabet.
        expected: usize,
    },
    /// A row has a character that is not a letter.
    #[error(
        "{0:?} in the key is not a letter; give the cipher letters alone, with a dot for each unknown one"
    )]
    NotALetter(char),
    /// A row has a letter twice.
    #[error("{0} is in the key twice; give each cipher letter once")]
    Repeated(String),
    /// Some pairs are malformed or contradict each other.
    #[error(transparent)]
    Pairs(#[from] ClueError),
    /// The JSON is damaged, or holds no key.
    #[error("this JSON is not a saved key ({0}); save it again")]
    Json(String),
    /// The JSON holds the answers to several puzzles with different keys.
    #[error("this JSON has several different keys; keep only the line of the puzzle that you want")]
    Several,
    /// The text to decrypt has this many different symbols, which is more than any key has.
    #[error(
        "the text has {0} different symbols, too many for a substitution; check that it is the right text"
    )]
    TooManySymbols(usize),
}

impl Key {
    /// Reads the cipher letters for the plain alphabet in order, pairs written as clues, or the JSON
    /// of a key or of anything with a `key` field, such as a solution.
    ///
    /// ```
    /// use cryptkicker::Key;
    ///
    /// let alphabet = "abc".parse()?;
    /// let key = Key::parse("Z.X", &alphabet)?;
    /// assert_eq!(key, Key::parse("Z=a X=c", &alphabet)?);
    /// assert_eq!(key, Key::parse(r#"{"key": {"Z": "a", "X": "c"}}"#, &alphabet)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, alphabet: &Alphabet) -> Result<Self, KeyError> {
        let text = text.trim();
        let key = match text {
            "" => Self::default(),
            _ if text.starts_with('{') => from_json(text)?,
            _ if text.contains('=') => from_pairs(text, alphabet)?,
            _ => from_written_row(text, alphabet)?,
        };
        if key.letters.is_empty() { Err(KeyError::Empty) } else { Ok(key) }
    }
}

fn from_written_row(text: &str, alphabet: &Alphabet) -> Result<Key, KeyError> {
    let row: Vec<char> = name_of(text).chars().filter(|&c| !c.is_whitespace() && c != ',').collect();
    if let Some(&stray) = row.iter().find(|&c| !c.is_alphabetic() && !UNKNOWN.contains(c)) {
        return Err(KeyError::NotALetter(stray));
    }
    if row.len() != alphabet.letters().len() {
        return Err(KeyError::Length { found: row.len(), expected: alphabet.letters().len() });
    }
    let mut key = Key::default();
    for (cipher, &plain) in row.iter().zip(alphabet.letters()).filter(|(cipher, _)| cipher.is_alphabetic()) {
        if key.letters.insert(cipher.to_string(), plain).is_some() {
            return Err(KeyError::Repeated(cipher.to_string()));
        }
    }
    Ok(key)
}

fn from_pairs(text: &str, alphabet: &Alphabet) -> Result<Key, KeyError> {
    let clues = Clue::parse_all(text)?;
    // Several symbols may share a letter, but one symbol cannot have two.
    pins(&clues, &[], alphabet, false)?;
    let pair =
        |clue: &Clue| Ok((clue.symbol().into(), alphabet.letters()[usize::from(clue.letter_in(alphabet)?)]));
    clues.iter().map(pair).collect()
}

/// Reads one object, or one to a line as long as those that have a key agree.
fn from_json(text: &str) -> Result<Key, KeyError> {
    let damaged = |error: serde_json::Error| KeyError::Json(error.to_string());
    let mut key = Key::default();
    for object in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let mut object = object.map_err(damaged)?;
        let pairs = object.get_mut("key").map(Value::take).unwrap_or(object);
        let pairs: BTreeMap<String, char> = serde_json::from_value(pairs).map_err(damaged)?;
        for (symbol, letter) in pairs {
            if !letter.is_alphabetic() {
                return Err(KeyError::Json(format!("{letter:?} is not a plain letter")));
            }
            let letter = letter.to_lowercase().next().unwrap_or(letter);
            if key.letters.insert(name_of(&symbol), letter).is_some_and(|earlier| earlier != letter) {
                return Err(KeyError::Several);
            }
        }
    }
    Ok(key)
}
