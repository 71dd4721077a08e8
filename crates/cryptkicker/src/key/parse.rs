//! Reads a key in each of the forms that people write one.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::Key;
use crate::text::clue::pins;
use crate::text::{cased_name_of, name_of};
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
    /// A homophonic key was asked for with too few symbols, or too many.
    #[error("each letter needs a symbol of its own; ask for between {least} and {most} symbols")]
    Homophones {
        /// The letters in the alphabet.
        least: usize,
        /// The most symbols that a text may have.
        most: usize,
    },
}

impl Key {
    /// Reads the cipher symbols for the plain alphabet in order, pairs written as clues, or the JSON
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
            _ if is_json(text) => from_json(text)?,
            _ if text.contains('=') => {
                from_pairs(text, alphabet).or_else(|error| from_symbols(text, alphabet).ok_or(error))?
            }
            _ => {
                from_written_row(text, alphabet).or_else(|error| from_symbols(text, alphabet).ok_or(error))?
            }
        };
        if key.letters.is_empty() { Err(KeyError::Empty) } else { Ok(key) }
    }
}

/// A brace may also be the first symbol of a row or of a pair.
fn is_json(text: &str) -> bool {
    let rest = text.strip_prefix('{').map(str::trim_start);
    rest.is_some_and(|rest| {
        rest.is_empty() || rest.starts_with(['"', '}']) || rest.contains(':') && !rest.contains('=')
    })
}

/// Reads a row of different symbols that are not all letters, run together or between spaces or commas.
fn from_symbols(text: &str, alphabet: &Alphabet) -> Option<Key> {
    let parted = |parts: fn(char) -> bool| text.split(parts).filter(|symbol| !symbol.is_empty()).collect();
    let whole = if text.contains(char::is_whitespace) { Vec::new() } else { text.graphemes(true).collect() };
    let rows: [Vec<&str>; 3] =
        [whole, parted(|mark| mark == ',' || mark.is_whitespace()), parted(char::is_whitespace)];
    let row = rows.into_iter().find(|row| row.len() == alphabet.letters().len())?;
    let are_pairs = row.iter().any(|symbol| symbol.len() > 1 && symbol.contains('='));
    let are_letters = row.iter().all(|symbol| symbol.parse().is_ok_and(char::is_alphabetic));
    let key = named(row.iter().copied().zip(alphabet.letters().iter().copied()).collect());
    (!are_pairs && !are_letters && key.letters.len() == row.len()).then_some(key)
}

/// Names letters in upper case, unless the same letter is given in both cases.
fn named(pairs: Vec<(&str, char)>) -> Key {
    let spellings: BTreeSet<_> = pairs.iter().map(|&(symbol, _)| cased_name_of(symbol)).collect();
    let cased =
        spellings.iter().map(|symbol| name_of(symbol)).collect::<BTreeSet<_>>().len() < spellings.len();
    let name = |symbol| if cased { cased_name_of(symbol) } else { name_of(symbol) };
    pairs.into_iter().map(|(symbol, letter)| (name(symbol), letter)).collect()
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
    let letter = |clue: &Clue| clue.letter_in(alphabet).map(|letter| alphabet.letters()[usize::from(letter)]);
    let pairs = clues.iter().map(|clue| Ok((clue.written(), letter(clue)?)));
    let key = named(pairs.collect::<Result<_, ClueError>>()?);
    // Several symbols may share a letter, but one symbol cannot have two.
    pins(&clues, &key.letters.keys().cloned().collect::<Vec<_>>(), alphabet, false)?;
    Ok(key)
}

/// Reads one object, or one to a line as long as those that have a key agree.
fn from_json(text: &str) -> Result<Key, KeyError> {
    let damaged = |error: serde_json::Error| KeyError::Json(error.to_string());
    let mut all = BTreeMap::new();
    for object in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let mut object = object.map_err(damaged)?;
        let pairs = object.get_mut("key").map(Value::take).unwrap_or(object);
        let pairs: BTreeMap<String, char> = serde_json::from_value(pairs).map_err(damaged)?;
        for (symbol, letter) in pairs {
            if !letter.is_alphabetic() && letter != ' ' {
                return Err(KeyError::Json(format!("{letter:?} is not a plain letter")));
            }
            let letter = letter.to_lowercase().next().unwrap_or(letter);
            if all.insert(symbol, letter).is_some_and(|earlier| earlier != letter) {
                return Err(KeyError::Several);
            }
        }
    }
    all.remove("");
    Ok(named(all.iter().map(|(symbol, &letter)| (symbol.as_str(), letter)).collect()))
}
