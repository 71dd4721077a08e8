//! The known line, the key that it gives, and the decoded case.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::{Error, PANGRAM};

/// The plaintext of one line of every case. The default is [`PANGRAM`].
///
/// A line fits it if their letters pair off one to one, whatever their case, and all else is the
/// same. Only spaces at either end are ignored.
///
/// ```
/// use cryptkicker::pangram::Phrase;
///
/// let phrase = Phrase::new("at dawn")?;
/// assert_eq!(phrase.decode("xboufe\nbu ebxo").unwrap().plaintext, "want*d\nat dawn");
/// assert!(phrase.decode("bu ecxo").is_none());
/// # Ok::<(), cryptkicker::pangram::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    plain: Vec<char>,
}

/// A decoded case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoding {
    /// The case in its own layout, with `*` for each letter that the phrase leaves unknown.
    pub plaintext: String,
    /// Cipher letter, in upper case, to plain letter.
    pub key: BTreeMap<char, char>,
    /// How many lines of the case come before the one that gave the key.
    pub phrase_index: usize,
}

impl Default for Phrase {
    fn default() -> Self {
        Self { plain: PANGRAM.chars().collect() }
    }
}

impl Phrase {
    /// Takes one line with at least one letter, of any alphabet.
    pub fn new(text: &str) -> Result<Self, Error> {
        let plain: Vec<char> = text.trim().nfc().map(fold).collect();
        if !plain.iter().any(|c| c.is_alphabetic()) {
            return Err(Error::NoLetters);
        }
        if plain.iter().any(|c| matches!(c, '\n' | '\r')) {
            return Err(Error::SeveralLines);
        }
        Ok(Self { plain })
    }

    /// Decodes a case with the key of its first line that fits, if one does.
    pub fn decode(&self, case: &str) -> Option<Decoding> {
        let (phrase_index, key) =
            case.lines().enumerate().find_map(|(index, line)| Some((index, self.key_from(line)?)))?;
        let ascii: [char; 128] = std::array::from_fn(|code| decipher(char::from(code as u8), &key));
        let plaintext = case
            .chars()
            .map(|c| ascii.get(c as usize).copied().unwrap_or_else(|| decipher(c, &key)))
            .collect();
        Some(Decoding { plaintext, key, phrase_index })
    }

    pub(super) fn key_from(&self, line: &str) -> Option<BTreeMap<char, char>> {
        let line = line.trim();
        if line.chars().count() != self.plain.len() {
            return None;
        }
        let mut key = BTreeMap::new();
        for (cipher, &plain) in line.chars().zip(&self.plain) {
            let agrees = if cipher.is_alphabetic() && plain.is_alphabetic() {
                *key.entry(upper(cipher)).or_insert(plain) == plain
            } else {
                same_mark(cipher, plain)
            };
            if !agrees {
                return None;
            }
        }
        (key.values().collect::<BTreeSet<_>>().len() == key.len()).then_some(key)
    }
}

fn decipher(cipher: char, key: &BTreeMap<char, char>) -> char {
    match key.get(&upper(cipher)) {
        Some(&plain) if cipher.is_uppercase() => upper(plain),
        Some(&plain) => plain,
        None if cipher.is_alphabetic() => '*',
        None => cipher,
    }
}

/// Editors curl quotes and swap one kind of space for another, where a typed phrase has the plain kind.
fn same_mark(a: char, b: char) -> bool {
    let plain = |mark: char| match mark {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ if mark.is_whitespace() => ' ',
        _ => mark,
    };
    plain(a) == plain(b)
}

/// One letter for one, so that the layout holds: `ß` becomes `ẞ` and not `SS`.
fn upper(letter: char) -> char {
    if letter == 'ß' { 'ẞ' } else { single(letter.to_uppercase()).unwrap_or(letter) }
}

/// Goes by way of upper case, so that a letter with two small forms, such as `σ` and `ς`, is one letter.
fn fold(letter: char) -> char {
    single(upper(letter).to_lowercase()).unwrap_or(letter)
}

fn single(mut letters: impl Iterator<Item = char>) -> Option<char> {
    letters.next().filter(|_| letters.next().is_none())
}
