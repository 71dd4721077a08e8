//! Checks a decoding. It shares no code with the search.

use foldhash::HashMap;

use super::dictionary::Dictionary;
use super::words::{fold, is_letter, words};

/// Why a text is not a decoding of a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The lengths, spaces or punctuation differ.
    #[error("it does not have the shape of the ciphertext, from column {0} on")]
    Shape(usize),
    /// One cipher letter is read in two ways.
    #[error("cipher letter '{0}' is read as both '{1}' and '{2}'")]
    TwoReadings(char, char, char),
    /// Two cipher letters are read as the same letter.
    #[error("cipher letters '{0}' and '{1}' are both read as '{2}'")]
    SharedReading(char, char, char),
    /// A word is not in the dictionary.
    #[error("\"{0}\" is not in the dictionary")]
    UnknownWord(String),
}

/// Checks that `plain` is a decoding of `cipher`, whatever its case.
///
/// ```
/// use cryptkicker::exact::{Dictionary, Fault, check};
///
/// let dictionary = Dictionary::new(["no", "on"]).unwrap();
/// assert_eq!(check(&dictionary, "ab ba", "no on"), Ok(()));
/// assert_eq!(check(&dictionary, "ab ba", "no no"), Err(Fault::TwoReadings('b', 'o', 'n')));
/// ```
pub fn check(dictionary: &Dictionary, cipher: &str, plain: &str) -> Result<(), Fault> {
    let (mut readings, mut owners) = (HashMap::default(), HashMap::default());
    let (mut ciphers, mut plains) = (cipher.chars().map(fold), plain.chars().map(fold));
    for column in 1.. {
        match (ciphers.next(), plains.next()) {
            (None, None) => break,
            (Some(c), Some(p)) if is_letter(c) && is_letter(p) => {
                let (reading, owner) = (*readings.entry(c).or_insert(p), *owners.entry(p).or_insert(c));
                if reading != p {
                    return Err(Fault::TwoReadings(c, reading, p));
                }
                if owner != c {
                    return Err(Fault::SharedReading(owner, c, p));
                }
            }
            (c, p) if c == p => {}
            _ => return Err(Fault::Shape(column)),
        }
    }
    words(plain)
        .find(|word| !dictionary.contains(word))
        .map_or(Ok(()), |word| Err(Fault::UnknownWord(word.into())))
}
