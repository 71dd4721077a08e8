//! Makes puzzles that have one answer, and worksheets of them.
//!
//! ```
//! use cryptkicker::Budget;
//! use cryptkicker::make::{Options, make, worksheet};
//!
//! let options = Options::default();
//! let puzzle = make("The early bird catches the worm.", 1, &options, &Budget::unlimited())?;
//! assert_eq!(puzzle.key.decrypt(&puzzle.cipher)?.text, "THE EARLY BIRD CATCHES THE WORM.");
//! assert!(worksheet(&[puzzle], &options).starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
mod difficulty;
mod keys;
#[cfg(test)]
mod tests;
mod worksheet;

use serde::Serialize;

pub use self::keys::KeyKind;
pub use self::worksheet::{WORKSHEET_STYLE, worksheet};
use crate::solve::SolveError;
use crate::text::{name_of, without_colours};
use crate::{Budget, Key, Keyword, KeywordError, Model, Scheme, languages};

/// The most characters that one plaintext may have.
pub const LONGEST_PLAINTEXT: usize = 10_000;

/// The letters in a group, where word breaks are hidden.
const GROUP: usize = 5;

/// How to make puzzles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The kind of key.
    pub scheme: KeyKind,
    /// The keyword of K1 to K3, or the two of K4. With none, each puzzle gets words of the language.
    pub keywords: Vec<String>,
    /// Whether to keep the word breaks and punctuation. If not, the letters come in groups of five.
    pub spaces: bool,
    /// The language of the plaintexts.
    pub language: Model,
    /// The seed for the keys.
    pub seed: u64,
    /// The heading of a worksheet.
    pub title: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        let language = languages::english().clone();
        Self { scheme: KeyKind::Random, keywords: Vec::new(), spaces: true, language, seed: 0, title: None }
    }
}

impl Options {
    /// Finds the faults that would stop every puzzle, whatever its plaintext.
    pub fn check(&self) -> Result<(), MakeError> {
        keys::choose(self, 1).map(drop)
    }
}

/// A puzzle and its answer. It serialises as `kicker make --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// Its number in the set.
    pub number: usize,
    /// The ciphertext, in upper case.
    pub cipher: String,
    /// The plaintext, folded into the language's alphabet.
    pub plain: String,
    /// The plain letter for each cipher letter of the alphabet.
    pub key: Key,
    /// The letters to give away, as [`Clue::parse_all`](crate::Clue::parse_all) reads them. Often empty.
    pub clues: String,
    /// From 1, the easiest, to 5.
    pub difficulty: u8,
    /// The keyed alphabet behind the key, for K1 to K4.
    pub keyword: Option<Keyword>,
    /// The shift behind a Caesar key.
    pub shift: Option<usize>,
    /// `false` when the budget cut the check short, so that the clues may leave a second reading.
    pub complete: bool,
}

/// Why a puzzle cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MakeError {
    /// The name is not that of a kind of key.
    #[error("there is no such scheme; choose random, caesar, K1, K2, K3 or K4")]
    Scheme,
    /// The plaintext has no letters.
    #[error("there are no letters to encipher; give a sentence")]
    NoLetters,
    /// The plaintext is longer than [`LONGEST_PLAINTEXT`].
    #[error("the plaintext has over {LONGEST_PLAINTEXT} characters; split it into several lines")]
    TooLong,
    /// The plaintext has letters that cannot be folded into the alphabet.
    #[error("the {language} alphabet lacks {letters}; spell the text another way, or choose its language")]
    Foreign {
        /// The letters, with spaces between them.
        letters: String,
        /// The name of the language.
        language: String,
    },
    /// There is a keyword, but the kind of key has no use for one.
    #[error("a random or Caesar key has no keyword; choose a scheme from K1 to K4, or drop the keyword")]
    NeedlessKeyword,
    /// The keywords do not suit the scheme or the alphabet.
    #[error(transparent)]
    Keyword(#[from] KeywordError),
    /// With these keywords, some letter stands for itself at every rotation.
    #[error(
        "with {keywords} in {scheme}, every rotation of the cipher row leaves some letter standing for itself; \
         choose another keyword, or K3, which takes any"
    )]
    StandsForItself {
        /// The scheme.
        scheme: Scheme,
        /// The keyword, or both.
        keywords: String,
    },
    /// The language's model has no word that would do as a keyword.
    #[error("the language has no word that suits this scheme; give a keyword")]
    NoKeyword,
    /// The solver cannot check the puzzle.
    #[error("the solver cannot check this puzzle: {0}")]
    Check(SolveError),
}

/// Enciphers `plain`, checks the puzzle with the solver, and adds the clues that it needs.
///
/// The key depends only on the options and on `number`, the puzzle's place in its set, counted from 1.
pub fn make(plain: &str, number: usize, options: &Options, budget: &Budget) -> Result<Puzzle, MakeError> {
    if plain.chars().nth(LONGEST_PLAINTEXT).is_some() {
        return Err(MakeError::TooLong);
    }
    let alphabet = options.language.alphabet();
    let keys::Chosen { key, keyword, shift } = keys::choose(options, number)?;
    let plain = alphabet.fold(&without_colours(plain).split_whitespace().collect::<Vec<_>>().join(" "));
    let enciphered = key.encrypt(&plain, alphabet);
    if !enciphered.missing.is_empty() {
        let language = options.language.info().name.clone();
        return Err(MakeError::Foreign { letters: enciphered.missing.join(" "), language });
    }
    if !plain.chars().any(|letter| alphabet.index(letter).is_some()) {
        return Err(MakeError::NoLetters);
    }
    let cipher = name_of(&enciphered.text);
    let cipher = if options.spaces { cipher } else { in_groups(&cipher) };

    let (clues, complete) = clues::fewest(&cipher, &key, options, budget).map_err(MakeError::Check)?;
    let difficulty = difficulty::rate(&plain, &clues, options);
    let clues = clues.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    Ok(Puzzle { number, cipher, plain, key, clues, difficulty, keyword, shift, complete })
}

fn in_groups(cipher: &str) -> String {
    let kept: Vec<char> = cipher.chars().filter(|character| character.is_alphanumeric()).collect();
    kept.chunks(GROUP).map(String::from_iter).collect::<Vec<_>>().join(" ")
}
