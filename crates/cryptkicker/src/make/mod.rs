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
mod draw;
mod given;
mod keys;
mod named;
mod question;
#[cfg(test)]
mod tests;
mod worksheet;

use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;

pub use self::given::Given;
pub use self::keys::KeyKind;
pub use self::worksheet::{WORKSHEET_STYLE, worksheet};
use crate::ciphers::names::PATRISTOCRAT;
use crate::ciphers::{self, Cipher, CipherError, Step};
use crate::solve::SolveError;
use crate::text::{name_of, without_colours};
use crate::{Budget, Key, Keyword, KeywordError, Model, Scheme, languages};

/// The most characters that one plaintext may have.
pub const LONGEST_PLAINTEXT: usize = 10_000;

/// The letters in a group, where word breaks are hidden.
const GROUP: usize = 5;
/// The cipher that has schemes.
const SUBSTITUTION: &str = "substitution";

/// How to make puzzles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The name of the [cipher](crate::ciphers). With none, it is a simple substitution.
    pub cipher: Option<String>,
    /// The cipher's key, or the name of a form to draw one in, such as `words` for Baconian. With none, each
    /// puzzle gets its own. For K1 to K4 it is the keywords, with a comma between two.
    pub key: Option<String>,
    /// The kind of key of a simple substitution.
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
    /// Whose words the plaintext is, which the question says in plain.
    pub author: Option<String>,
    /// Whether a worksheet ends with the answers.
    pub answers: bool,
}

impl Default for Options {
    fn default() -> Self {
        let language = languages::english().clone();
        Self {
            cipher: None,
            key: None,
            scheme: KeyKind::Random,
            keywords: Vec::new(),
            spaces: true,
            language,
            seed: 0,
            title: None,
            author: None,
            answers: true,
        }
    }
}

impl Options {
    /// Finds the faults that would stop every puzzle, whatever its plaintext.
    pub fn check(&self) -> Result<(), MakeError> {
        match self.cipher()? {
            Some(cipher) => {
                draw::steps(cipher, self, 1, 1)?.next().map(drop).ok_or(MakeError::NoKey(cipher.name))
            }
            None => keys::choose(self, 1).map(drop),
        }
    }

    /// The cipher, unless it is a simple substitution whose key comes from the scheme.
    fn cipher(&self) -> Result<Option<&'static Cipher>, MakeError> {
        let cipher = ciphers::by_name(self.cipher.as_deref().unwrap_or(SUBSTITUTION))?;
        let has_scheme = self.scheme != KeyKind::Random || !self.keywords.is_empty();
        let takes_key = matches!(self.scheme, KeyKind::Keyed(_)) && self.keywords.is_empty();
        match cipher.name {
            SUBSTITUTION if self.key.is_none() || takes_key => Ok(None),
            _ if cipher.recipe.is_none() => Err(MakeError::Encoding(cipher.name)),
            _ if has_scheme => Err(MakeError::NeedlessScheme),
            _ => Ok(Some(cipher)),
        }
    }

    fn keywords(&self) -> Vec<String> {
        match (&self.key, self.scheme) {
            (Some(key), KeyKind::Keyed(Scheme::K4)) => key.split(',').map(one_line).collect(),
            (Some(key), _) => vec![one_line(key)],
            (None, _) => self.keywords.clone(),
        }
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
    /// The plain letter for each cipher symbol. Empty unless the cipher is a table of symbols.
    pub key: Key,
    /// The letters to give away, as [`Clue::parse_all`](crate::Clue::parse_all) reads them. Often empty.
    pub clues: String,
    /// From 1, the easiest, to 5.
    pub difficulty: u8,
    /// The keyed alphabet behind the key, for K1 to K4.
    pub keyword: Option<Keyword>,
    /// The shift behind a Caesar key.
    pub shift: Option<usize>,
    /// `false` when the budget cut the check short, so that the clues may leave a second reading, or the key
    /// may be given without need.
    pub complete: bool,
    /// The cipher with its key.
    pub steps: Vec<Step>,
    /// The code of the plaintext's language.
    pub language: String,
    /// The task in words, with the cipher, the language and the author.
    pub question: String,
    /// What the solver is handed besides the question and the clues.
    pub given: Option<Given>,
    /// Whose words the plaintext is.
    pub author: Option<String>,
    /// What the question is worth, for the setter to fill in. A worksheet shows it in place of the difficulty.
    pub points: Option<u32>,
    /// The plaintext as it was written, with its accents.
    pub answer: String,
    #[serde(skip)]
    model: Language,
    #[serde(skip)]
    reads: bool,
}

impl Puzzle {
    /// The name of its language, if the plaintext does not read in that. The question then names none.
    pub fn doubtful_language(&self) -> Option<&str> {
        (!self.reads).then_some(&self.model.0.info().name)
    }
}

/// The model that a puzzle was made with, since one worksheet may mix several.
#[derive(Clone, Debug)]
struct Language(Model);

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.0.alphabet() == other.0.alphabet()
    }
}

impl Eq for Language {}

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
    /// There is no such cipher, or the key does not suit it.
    #[error(transparent)]
    Cipher(#[from] CipherError),
    /// The cipher is an encoding, with no key to find.
    #[error(
        "{0} has no secret key, so it makes no puzzle; choose a cipher with a key, which `kicker ciphers` shows"
    )]
    Encoding(&'static str),
    /// There is a scheme or a keyword, but the key does not come from them.
    #[error("a scheme and its keyword are for a simple substitution with no other key; drop them")]
    NeedlessScheme,
    /// No key could be drawn for this cipher in this language.
    #[error("no key that was drawn for {0} suits this language; give a key, or choose another cipher")]
    NoKey(&'static str),
    /// The ciphertext would be the plaintext.
    #[error("the key leaves the text as it is; choose another key or cipher, or a longer text")]
    Unchanged,
    /// The cipher would lose the plaintext's digits.
    #[error("{0} cannot carry digits; write the numbers as words")]
    Digits(&'static str),
}

/// Enciphers `plain`, checks the puzzle with the solver, and adds the clues, the crib or the key that it needs.
///
/// The key depends only on the options and on `number`, the puzzle's place in its set, counted from 1, except
/// that a key which leaves the text as it is gives way to another.
pub fn make(plain: &str, number: usize, options: &Options, budget: &Budget) -> Result<Puzzle, MakeError> {
    if plain.chars().nth(LONGEST_PLAINTEXT).is_some() {
        return Err(MakeError::TooLong);
    }
    let is_in_groups =
        options.cipher.as_deref().is_some_and(|name| ciphers::usual_name(name) == Ok(PATRISTOCRAT));
    let options = &Options { spaces: options.spaces && !is_in_groups, ..options.clone() };
    let (model, cipher) = (&options.language, options.cipher()?);
    let answer = one_line(&without_colours(plain));
    let plain = model.alphabet().fold(&answer);
    let missing = Key::atbash(model.alphabet()).encrypt(&plain, model.alphabet()).missing;
    if !missing.is_empty() {
        return Err(MakeError::Foreign { letters: missing.join(" "), language: model.info().name.clone() });
    }
    if !plain.chars().any(|letter| model.alphabet().index(letter).is_some()) {
        return Err(MakeError::NoLetters);
    }
    let author = options.author.as_deref().map(one_line).filter(|author| !author.is_empty());
    let reads = question::reads_as(&plain, model);
    let blank = Puzzle {
        number,
        cipher: String::new(),
        plain,
        key: Key::default(),
        clues: String::new(),
        difficulty: 1,
        keyword: None,
        shift: None,
        complete: true,
        steps: Vec::new(),
        language: model.info().code.clone(),
        question: question::word(cipher, author.as_deref(), reads, options),
        given: None,
        author,
        points: None,
        answer,
        model: Language(model.clone()),
        reads,
    };
    match cipher {
        Some(cipher) => named::fill(blank, cipher, options, budget),
        None => fill_by_scheme(blank, options, budget),
    }
}

fn fill_by_scheme(blank: Puzzle, options: &Options, budget: &Budget) -> Result<Puzzle, MakeError> {
    let alphabet = options.language.alphabet();
    let keys::Chosen { key, keyword, shift } = keys::choose(options, blank.number)?;
    let cipher = name_of(&key.encrypt(&blank.plain, alphabet).text);
    let cipher = if options.spaces { cipher } else { in_groups(&bare(&cipher)) };

    let (clues, complete) = clues::fewest(&cipher, &key, options, budget).map_err(MakeError::Check)?;
    let difficulty = difficulty::rate(&blank.plain, &clues, options);
    let clues = clues.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let steps = key.steps(alphabet);
    Ok(Puzzle { cipher, key, clues, difficulty, keyword, shift, complete, steps, ..blank })
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A text's letters and digits, in upper case.
fn bare(text: &str) -> String {
    name_of(&text.replace(|character: char| !character.is_alphanumeric(), ""))
}

fn in_groups(symbols: &str) -> String {
    let symbols: Vec<&str> = symbols.graphemes(true).collect();
    symbols.chunks(GROUP).map(<[&str]>::concat).collect::<Vec<_>>().join(" ")
}
