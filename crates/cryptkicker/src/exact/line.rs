//! A line of ciphertext as numbers, and the way back to text.

use foldhash::HashSet;

use super::dictionary::{Alphabet, Dictionary};
use super::explain::Reason;
use super::group::Group;
use super::words::{Letter, Shape, fold, in_case_of, is_letter, words};

/// A cipher word, and the dictionary words that have its pattern.
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// Its distinct cipher letters, in order of appearance.
    pub letters: Vec<Letter>,
    pub group: &'a Group,
}

/// The distinct letters and words of a line.
pub(super) struct Line<'a> {
    text: &'a str,
    pub dictionary: &'a Dictionary,
    pub alphabet: Alphabet,
    pub words: Vec<Word<'a>>,
}

impl<'a> Line<'a> {
    /// Fails when a word has no pattern in the dictionary, or the letters are beyond any alphabet.
    pub fn new(dictionary: &'a Dictionary, text: &'a str) -> Result<Self, Reason> {
        let too_many_letters = || {
            let letters: HashSet<char> = text.chars().filter(|&c| is_letter(c)).map(fold).collect();
            Reason::TooManyLetters { needed: letters.len(), available: dictionary.letter_count() }
        };
        let mut line = Self { text, dictionary, alphabet: Alphabet::default(), words: Vec::new() };
        let mut seen = HashSet::default();
        let mut shape = Shape::default();
        for text in words(text) {
            shape.read(text, |letter| line.alphabet.admit(letter)).ok_or_else(too_many_letters)?;
            let group =
                dictionary.group(&shape.pattern).ok_or_else(|| Reason::NoPattern { word: text.into() })?;
            if seen.insert((std::ptr::from_ref(group), shape.letters.clone())) {
                line.words.push(Word { text, letters: shape.letters.clone(), group });
            }
        }
        Ok(line)
    }

    /// Like [`new`](Self::new), but also fails when the dictionary has too few letters to go round.
    pub fn feasible(dictionary: &'a Dictionary, text: &'a str) -> Result<Self, Reason> {
        let line = Self::new(dictionary, text)?;
        let (needed, available) = (line.letter_count(), dictionary.letter_count());
        if needed > available { Err(Reason::TooManyLetters { needed, available }) } else { Ok(line) }
    }

    pub fn letter_count(&self) -> usize {
        self.alphabet.letters.len()
    }

    /// The plaintext under `key`, which gives each cipher letter's number in the dictionary's alphabet.
    pub fn decoded(&self, key: &[Letter]) -> String {
        let decode = |c| match self.alphabet.number(fold(c)) {
            Some(cipher) => {
                in_case_of(c, self.dictionary.alphabet.letters[usize::from(key[usize::from(cipher)])])
            }
            None => c,
        };
        self.text.chars().map(decode).collect()
    }
}
