//! What every attack is told, besides its text.

use super::Cipher;
use super::keys::Pattern;
use super::long::{Checkpoint, Part};
use crate::{Clue, ClueError, Model};

/// More cribs cannot be placed quickly.
pub(crate) const MOST_CRIBS: usize = 50;

/// Whether the spaces of a ciphertext are those of its plaintext.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spaces {
    /// Find out.
    #[default]
    Auto,
    /// They are.
    Trust,
    /// They are not.
    Ignore,
}

/// What is known of an answer and its key, exactly as it was written.
#[derive(Clone, Default)]
pub(crate) struct Verbatim {
    /// What a flag may have before its brace.
    pub flag_names: Vec<String>,
    pub cribs: Vec<String>,
    pub keys: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Given<'a> {
    /// Those that may be tried.
    pub ciphers: Vec<&'static Cipher>,
    /// The likeliest first.
    pub languages: &'a [Model],
    /// The same, and last any that only a machine's messages are in.
    pub all_languages: &'a [Model],
    pub cribs: &'a [String],
    pub clues: Vec<Clue>,
    pub use_of_clues: ClueUse,
    /// What is known of some ciphers' keys.
    pub patterns: Vec<Pattern>,
    /// Words and whole keys to try first, each with its nats among them.
    pub likely_keys: Vec<(String, f64)>,
    /// What speaks for one of those being the key.
    pub evidence_of_likely_keys: f64,
    pub verbatim: Verbatim,
    pub no_self: bool,
    pub homophonic: bool,
    pub spaces: Spaces,
    /// How many readings the answer should have.
    pub readings: usize,
    pub seed: u64,
    pub is_thorough: bool,
    pub part: Part,
    pub resume: Option<&'a Checkpoint>,
}

impl Given<'_> {
    pub fn allows(&self, cipher: &Cipher) -> bool {
        self.ciphers.contains(&cipher)
    }

    /// Whether a key agrees with all that is known of its cipher's.
    pub fn admits(&self, cipher: &Cipher, key: &str) -> bool {
        let mut patterns = self.patterns_of(cipher).peekable();
        patterns.peek().is_none() || patterns.any(|pattern| pattern.admits(key))
    }

    pub fn patterns_of(&self, cipher: &Cipher) -> impl Iterator<Item = &Pattern> {
        self.patterns.iter().filter(move |pattern| pattern.cipher == cipher)
    }

    /// Whether the search for a table may find a key of this cipher. It knows no patterns, only clues.
    pub fn allows_table_of(&self, cipher: &Cipher) -> bool {
        cipher.has_table() && self.allows(cipher) && self.patterns_of(cipher).next().is_none()
    }
}

/// What a key must make of the clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClueUse {
    Obeyed,
    Ignored,
    /// Each is read as `plain=cipher`.
    Turned,
}

/// Why no table can obey all that is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    TooManySymbols { found: usize, most: usize },
    Clue(ClueError),
    Crib(String),
    StandsForItself(String),
}
