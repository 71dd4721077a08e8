//! Text as numbered words.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::words::WordModel;
use super::write::{Plan, Sections};
use crate::alphabet::{is_letter, lower};
use crate::tables::LONGEST_WORD;
use crate::{Alphabet, Info};

/// The edge of a sentence.
pub(super) const EDGE: u32 = 0;
/// A number, or a word that cannot be spelled. No n-gram reaches across one.
pub(super) const BREAK: u32 = u32::MAX;

const FEWEST_WORDS: usize = 10;
/// Further different words are dropped, which bounds memory on text that is not language.
const MOST_WORDS_HELD: usize = 3_000_000;
const MOST_NGRAMS_KEPT: usize = 2_000_000;
/// Without a given alphabet, rarer letters than this are taken for foreign.
const RAREST_LETTER: f64 = 1e-4;

/// Why no model could be trained.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// There is next to nothing to learn from.
    #[error(
        "the text has fewer than {FEWEST_WORDS} words in the alphabet; give more text, or check the alphabet"
    )]
    TooLittleText,
    /// The text is not in one alphabet.
    #[error(
        "the text uses {0} different letters, and a model holds 2 to 64; list the ones to keep as its alphabet"
    )]
    Letters(usize),
}

/// A step of training, reported as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Counting words and runs of words.
    Words,
    /// Dropping the runs that tell least.
    Pruning,
    /// Counting runs of letters, and laying out the file.
    Letters,
}

/// Text to train on.
#[derive(Debug, Default)]
pub struct Corpus {
    /// Word numbers start at 1, after `EDGE`.
    numbers: HashMap<Box<str>, u32>,
    pub(super) tokens: Vec<u32>,
    sources: Vec<String>,
    licence: Option<String>,
}

impl Corpus {
    /// Adds a line or more. A sentence runs on from the last call until a full stop or the like, or a
    /// blank line.
    pub fn add(&mut self, text: &str) {
        if text.trim().is_empty() {
            return self.end_sentence();
        }
        let mut word = String::new();
        for line in text.lines() {
            if line.trim().is_empty() {
                self.end_sentence();
            }
            let mut characters = line.nfc().chain([' ']).peekable();
            while let Some(character) = characters.next() {
                if is_letter(character) || character.is_numeric() {
                    word.push(lower(character));
                } else if matches!(character, '\'' | '’')
                    && !word.is_empty()
                    && characters.peek().is_some_and(|&c| is_letter(c))
                {
                    word.push('\'');
                } else {
                    self.add_word(&word);
                    word.clear();
                    if matches!(character, '.' | '!' | '?' | ';' | ':' | '…' | '।' | '։' | '؟') {
                        self.end_sentence();
                    }
                }
            }
        }
    }

    /// Names a source of the text, for the model's description.
    pub fn credit(&mut self, source: &str) {
        self.sources.push(source.into());
    }

    /// Names the terms on which the model may be shared.
    pub fn license(&mut self, licence: &str) {
        self.licence = Some(licence.into());
    }

    /// The bytes of a model file for the language called `code`. Without an `alphabet`, the letters that
    /// are not very rare in the text are used.
    pub fn train(
        self,
        code: &str,
        alphabet: Option<Alphabet>,
        mut report: impl FnMut(Stage),
    ) -> Result<Vec<u8>, TrainError> {
        report(Stage::Words);
        let alphabet = alphabet.map_or_else(|| self.alphabet(), Ok)?;
        let (mut words, seen) = WordModel::estimate(&self, &alphabet);
        if seen < FEWEST_WORDS {
            return Err(TrainError::TooLittleText);
        }
        let info = Info { sources: self.sources, licence: self.licence, ..Info::new(code, code, alphabet) };
        drop((self.tokens, self.numbers));
        report(Stage::Pruning);
        words.prune(MOST_NGRAMS_KEPT, MOST_NGRAMS_KEPT);
        report(Stage::Letters);
        let plan = Plan {
            sampled_words: seen.saturating_mul(20).min(20_000_000),
            // A small text cannot support long letter n-grams, and its file should stay small.
            ngrams: (if seen < 10_000 { 3 } else { 4 }, 60_000),
            spelling: (if seen < 10_000 { 2 } else { 3 }, 10_000),
        };
        Ok(Sections::new(info, &words, &plan).into_file())
    }

    /// The words, each at its number. `EDGE` is the empty one.
    pub(super) fn words(&self) -> Vec<&str> {
        let mut words = vec![""; self.numbers.len() + 1];
        self.numbers.iter().for_each(|(word, &number)| words[number as usize] = word);
        words
    }

    fn end_sentence(&mut self) {
        if self.tokens.last() != Some(&EDGE) {
            self.tokens.push(EDGE);
        }
    }

    fn add_word(&mut self, word: &str) {
        if word.is_empty() {
            return;
        }
        if self.tokens.is_empty() {
            self.tokens.push(EDGE);
        }
        let next = self.numbers.len() + 1;
        let token = match self.numbers.get(word) {
            Some(&number) => number,
            None if next > MOST_WORDS_HELD
                || word.chars().count() > LONGEST_WORD
                || word.contains(char::is_numeric) =>
            {
                BREAK
            }
            None => *self.numbers.entry(word.into()).or_insert(next as u32),
        };
        self.tokens.push(token);
    }

    fn alphabet(&self) -> Result<Alphabet, TrainError> {
        let words = self.words();
        let mut uses = vec![0usize; words.len()];
        self.tokens.iter().filter(|&&token| token != BREAK).for_each(|&token| uses[token as usize] += 1);
        if uses[1..].iter().sum::<usize>() < FEWEST_WORDS {
            return Err(TrainError::TooLittleText);
        }
        let mut counts = std::collections::BTreeMap::<char, usize>::new();
        for (word, uses) in words.into_iter().zip(uses) {
            word.chars().filter(|&c| c != '\'').for_each(|letter| *counts.entry(letter).or_default() += uses);
        }
        let least = counts.values().sum::<usize>() as f64 * RAREST_LETTER;
        // Puzzles are written in capitals, where ς and σ are one letter and ß is two.
        let survives_capitals = |letter: char| letter.to_uppercase().map(lower).eq([letter]);
        counts.retain(|&letter, count| *count as f64 >= least && survives_capitals(letter));
        counts.keys().collect::<String>().parse().map_err(|_| TrainError::Letters(counts.len()))
    }
}
