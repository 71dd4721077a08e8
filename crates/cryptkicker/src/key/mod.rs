//! Keys: making, reading and applying them.

mod apply;
mod encrypt;
mod form;
mod parse;
pub(crate) mod paste;

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

pub use apply::Converted;
pub use parse::KeyError;

use crate::rank::Rank;
use crate::text::{MOST_SYMBOLS, cased_name_of, name_of};
use crate::{Alphabet, Model};

/// The plain letter that each cipher symbol stands for. It need not cover the whole alphabet.
/// Several symbols may share a letter, and a symbol for the space has the letter `' '`.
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

    /// A homophonic key of the numbers from 1 to `count`, shared out by the letter frequencies of `model`.
    ///
    /// ```
    /// use cryptkicker::{Key, languages};
    ///
    /// let key = Key::homophonic(languages::english(), 50, 7)?;
    /// assert!(key.symbols_for('e').len() > 3 && key.symbols_for('q').len() == 1);
    /// # Ok::<(), cryptkicker::KeyError>(())
    /// ```
    pub fn homophonic(model: &Model, count: usize, seed: u64) -> Result<Self, KeyError> {
        let (letters, frequencies) = (model.alphabet().letters(), model.letter_frequencies());
        if !(letters.len()..=MOST_SYMBOLS).contains(&count) {
            return Err(KeyError::Homophones { least: letters.len(), most: MOST_SYMBOLS });
        }
        let mut shares = vec![1; letters.len()];
        for _ in letters.len()..count {
            let load = |letter: usize| frequencies[letter] / shares[letter] as f64;
            let busiest = (0..letters.len()).max_by(|&a, &b| load(a).total_cmp(&load(b)));
            shares[busiest.unwrap_or(0)] += 1;
        }
        let mut plain: Vec<_> = letters
            .iter()
            .zip(shares)
            .flat_map(|(&letter, share)| std::iter::repeat_n(letter, share))
            .collect();
        plain.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        Ok((1..).map(|number: usize| number.to_string()).zip(plain).collect())
    }

    fn from_row(row: &[char], alphabet: &Alphabet) -> Self {
        row.iter()
            .map(|cipher| name_of(&cipher.to_string()))
            .zip(alphabet.letters().iter().copied())
            .collect()
    }

    /// The plain letter for a symbol. Letters are named in upper case, unless case matters.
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
        let first_symbol = |&letter| self.symbols_for(letter).first().copied().unwrap_or(".");
        (alphabet.to_string(), alphabet.letters().iter().map(first_symbol).collect())
    }

    /// The symbols that stand for a plain letter, shortest first, so that numbers are in order.
    pub fn symbols_for(&self, plain: char) -> Vec<&str> {
        let mut symbols: Vec<_> =
            self.iter().filter(|&(_, letter)| letter == plain).map(|(symbol, _)| symbol).collect();
        symbols.lowest_first(|symbol| symbol.len() as f64);
        symbols
    }

    /// Whether the key tells capitals from lower-case letters.
    pub(crate) fn is_cased(&self) -> bool {
        self.iter().any(|(symbol, _)| name_of(symbol) != cased_name_of(symbol))
    }
}

impl FromIterator<(String, char)> for Key {
    fn from_iter<I: IntoIterator<Item = (String, char)>>(pairs: I) -> Self {
        Self { letters: pairs.into_iter().collect() }
    }
}
