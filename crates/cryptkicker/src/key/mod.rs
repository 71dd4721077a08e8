//! Keys: making, reading and applying them.

mod apply;
mod parse;

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

pub use apply::Converted;
pub use parse::KeyError;

use crate::Alphabet;
use crate::ciphertext::name_of;

/// The plain letter that each cipher symbol stands for. It need not cover the whole alphabet.
///
/// It serialises as an object such as `{"Q": "o", "X": "g"}`.
///
/// ```
/// use cryptkicker::{Alphabet, Key};
///
/// let alphabet: Alphabet = "abcdefghijklmnopqrstuvwxyz".parse()?;
/// let key = Key::shift(3, &alphabet);
/// assert_eq!(key.get("D"), Some('a'));
/// assert_eq!(key.encrypt("Café au lait!", &alphabet).text, "Fdih dx odlw!");
/// assert_eq!(key.decrypt("Fdih dx odlw!")?.text, "Cafe au lait!");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key {
    letters: BTreeMap<String, char>,
}

impl Key {
    /// A Caesar shift. A shift of 3 enciphers `a` as `D`, and one of -1 enciphers `b` as `A`.
    pub fn shift(shift: i64, alphabet: &Alphabet) -> Self {
        let mut row = alphabet.letters().to_vec();
        row.rotate_left(shift.rem_euclid(alphabet.letters().len() as i64) as usize);
        Self::from_row(&row, alphabet)
    }

    /// The alphabet reversed.
    pub fn atbash(alphabet: &Alphabet) -> Self {
        let mut row = alphabet.letters().to_vec();
        row.reverse();
        Self::from_row(&row, alphabet)
    }

    /// A random key in which no letter stands for itself. The same seed gives the same key.
    pub fn random(alphabet: &Alphabet, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut row = alphabet.letters().to_vec();
        while row.iter().zip(alphabet.letters()).any(|(cipher, plain)| cipher == plain) {
            row.shuffle(&mut random);
        }
        Self::from_row(&row, alphabet)
    }

    fn from_row(row: &[char], alphabet: &Alphabet) -> Self {
        row.iter()
            .map(|cipher| name_of(&cipher.to_string()))
            .zip(alphabet.letters().iter().copied())
            .collect()
    }

    /// The plain letter for a symbol. Letters are named in upper case.
    pub fn get(&self, symbol: &str) -> Option<char> {
        self.letters.get(symbol).copied()
    }

    /// Each symbol with its plain letter, in the order of the symbols.
    pub fn iter(&self) -> impl Iterator<Item = (&str, char)> {
        self.letters.iter().map(|(symbol, &letter)| (symbol.as_str(), letter))
    }

    /// The plain alphabet, and the cipher letters to print under it, with `.` where the key has none.
    /// [`Key::parse`] reads the second row back.
    pub fn rows(&self, alphabet: &Alphabet) -> (String, String) {
        let cipher = self.symbols_by_letter(alphabet).into_iter().map(|symbol| symbol.unwrap_or("."));
        (alphabet.to_string(), cipher.collect())
    }

    /// The first symbol for each letter of the alphabet.
    fn symbols_by_letter(&self, alphabet: &Alphabet) -> Vec<Option<&str>> {
        let symbol_for = |&plain| self.iter().find(|&(_, letter)| letter == plain).map(|(symbol, _)| symbol);
        alphabet.letters().iter().map(symbol_for).collect()
    }
}

impl FromIterator<(String, char)> for Key {
    fn from_iter<I: IntoIterator<Item = (String, char)>>(pairs: I) -> Self {
        Self { letters: pairs.into_iter().collect() }
    }
}
