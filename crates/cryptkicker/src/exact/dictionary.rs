//! The words that a line may decode to, grouped by letter pattern.

use foldhash::HashMap;

use super::group::Group;
use super::words::{Letter, Shape, words};

/// The most letters that an alphabet may have.
pub(super) const MOST_LETTERS: usize = 1024;

/// Why a list of words cannot be a [`Dictionary`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DictionaryError {
    /// The words are not written in an alphabet.
    #[error("the dictionary passes {MOST_LETTERS} different letters at \"{word}\"; keep it to one alphabet")]
    TooManyLetters {
        /// The word with the first letter too many.
        word: String,
    },
}

/// Numbers letters in the order of their first appearance.
#[derive(Debug)]
pub(super) struct Alphabet {
    pub letters: Vec<char>,
    ascii: [Option<Letter>; 128],
    others: HashMap<char, Letter>,
}

impl Default for Alphabet {
    fn default() -> Self {
        Self { letters: Vec::new(), ascii: [None; 128], others: HashMap::default() }
    }
}

impl Alphabet {
    pub fn number(&self, letter: char) -> Option<Letter> {
        match self.ascii.get(letter as usize) {
            Some(&number) => number,
            None => self.others.get(&letter).copied(),
        }
    }

    /// The letter's number, a new one if need be, or `None` when the alphabet is full.
    pub fn admit(&mut self, letter: char) -> Option<Letter> {
        self.number(letter).or_else(|| {
            let number = (self.letters.len() < MOST_LETTERS).then_some(self.letters.len() as Letter)?;
            self.letters.push(letter);
            match self.ascii.get_mut(letter as usize) {
                Some(slot) => *slot = Some(number),
                None => drop(self.others.insert(letter, number)),
            }
            Some(number)
        })
    }
}

/// A set of words, indexed for the [`Solver`](super::Solver) and shareable between threads.
#[derive(Debug)]
pub struct Dictionary {
    pub(super) alphabet: Alphabet,
    groups: HashMap<Box<[Letter]>, Group>,
}

impl Dictionary {
    /// Indexes `entries`, which may be unsorted, repeat words or be empty.
    ///
    /// Words that differ only in case are one word. An entry is split into words just as a line of
    /// ciphertext is, so `well-known` adds `well` and `known`.
    pub fn new(entries: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, DictionaryError> {
        let mut alphabet = Alphabet::default();
        let mut groups: HashMap<Box<[Letter]>, Group> = HashMap::default();
        let mut shape = Shape::default();
        for entry in entries {
            for word in words(entry.as_ref()) {
                shape
                    .read(word, |letter| alphabet.admit(letter))
                    .ok_or_else(|| DictionaryError::TooManyLetters { word: word.into() })?;
                match groups.get_mut(shape.pattern.as_slice()) {
                    Some(group) => group.push(&shape.letters),
                    None => drop(groups.insert(shape.pattern.as_slice().into(), Group::of(&shape.letters))),
                }
            }
        }
        groups.values_mut().for_each(Group::sort);
        Ok(Self { alphabet, groups })
    }

    /// The number of different words.
    pub fn len(&self) -> usize {
        self.groups.values().map(Group::len).sum()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// Whether `word`, in any case, is in the dictionary.
    pub fn contains(&self, word: &str) -> bool {
        let mut shape = Shape::default();
        shape.read(word, |letter| self.alphabet.number(letter)).is_some()
            && self.group(&shape.pattern).is_some_and(|group| group.contains(shape.letters.iter().copied()))
    }

    pub(super) fn group(&self, pattern: &[Letter]) -> Option<&Group> {
        self.groups.get(pattern)
    }

    pub(super) fn letter_count(&self) -> usize {
        self.alphabet.letters.len()
    }
}
