//! What solving gives back.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::answer::{File, Kind};
use crate::ciphers::given::{MOST_CRIBS, Objection};
use crate::ciphers::long::{Checkpoint, Extent};
use crate::ciphers::{CipherError, Step};
use crate::{ClueError, Key, Keyword, Note};

/// The best reading of a puzzle, and how far to trust it. It serialises as `kicker solve --json` prints it,
/// and reads back from that, but for the fields that are not printed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// The plaintext, in the shape of the input.
    pub plaintext: String,
    /// The same as a person would write it, if it is in signallers' German: X is a break, and digits are figures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub readable: Option<String>,
    /// What kind of thing it is.
    #[serde(default)]
    pub kind: Kind,
    /// The answer if it is bytes. The plaintext then has their start, in hexadecimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<File>,
    /// The code of its language.
    pub language: String,
    /// The probability that every character is right.
    pub confidence: f64,
    /// The ciphers with their keys, in the order of enciphering. A plain text has none.
    #[serde(default)]
    pub steps: Vec<Step>,
    /// The plain letter for each cipher symbol that occurs. Empty unless each symbol is one letter, in place.
    pub key: Key,
    /// For each cipher symbol, the probability that it is read right.
    pub letters: BTreeMap<String, f64>,
    /// The next best readings, best first.
    pub alternatives: Vec<Alternative>,
    /// The keyed alphabet behind the key, if there is one. It also gives the letters that never occur.
    pub keyword: Option<Keyword>,
    /// The Caesar shift behind the key, if there is one. A shift of 3 enciphers `a` as `D`.
    pub shift: Option<usize>,
    /// Whether the key is the alphabet reversed.
    pub atbash: bool,
    /// Whether several symbols may stand for one letter.
    pub homophonic: bool,
    /// `false` when the budget cut the search short.
    pub complete: bool,
    /// Whether the plaintext is very likely right in the main.
    pub convincing: bool,
    /// The natural log of the plaintext's probability under the language model. For a long text it
    /// covers only the passages that were searched.
    #[serde(skip)]
    pub log_probability: f64,

    /// What was assumed about the input.
    pub notes: Vec<Note>,
    /// Where a long search stood when the budget ran out, for [`Options::resume`](super::Options::resume).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resume: Option<Checkpoint>,
    /// The byte ranges of `plaintext` that hold letters less likely than [`Solution::DOUBTFUL`] to be right.
    #[serde(skip)]
    pub doubtful: Vec<Range<usize>>,
    /// If the options ask for it, the byte range in `plaintext` of each deciphered letter, with its symbol.
    #[serde(skip)]
    pub places: Vec<(Range<usize>, String)>,
}

impl Solution {
    /// A letter that is less likely than this to be right is doubtful.
    pub const DOUBTFUL: f64 = 0.9;

    /// Whether it reads, but is in doubt between readings that [`Options::deep`](super::Options::deep) could rank again.
    pub fn could_be_reread(&self) -> bool {
        let is_doubtful = self.convincing && self.confidence < Self::DOUBTFUL && !self.doubtful.is_empty();
        is_doubtful && crate::score::gains_by_rereading(&self.language)
    }

    /// A solution with nothing in it.
    pub(crate) fn blank() -> Self {
        Self {
            plaintext: String::new(),
            readable: None,
            kind: Kind::Prose,
            file: None,
            language: String::new(),
            confidence: 0.0,
            steps: Vec::new(),
            key: Key::default(),
            letters: BTreeMap::new(),
            alternatives: Vec::new(),
            keyword: None,
            shift: None,
            atbash: false,
            homophonic: false,
            complete: false,
            convincing: false,
            log_probability: 0.0,
            notes: Vec::new(),
            resume: None,
            doubtful: Vec::new(),
            places: Vec::new(),
        }
    }
}

/// Another reading of a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// Its plaintext.
    pub plaintext: String,
    /// The probability that this is the right one.
    pub confidence: f64,
    /// Its key.
    pub key: Key,
    /// Its ciphers.
    #[serde(default)]
    pub steps: Vec<Step>,
}

/// How a search is getting on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// What is being tried, such as `English, without word breaks`.
    pub trying: String,
    /// The start of the best plaintext so far.
    pub best: String,
    /// All of that plaintext, if it is not the one last reported and the options ask for
    /// [`places`](super::Options::places).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whole: Option<String>,
    /// The usual attacks have failed, and only [`Options::thorough`](super::Options::thorough) keeps it going.
    pub is_thorough: bool,
    /// How far a long search has come, if one is under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extent: Option<Extent>,
    /// Where it stands, for [`Options::resume`](super::Options::resume).
    #[serde(skip)]
    pub checkpoint: Option<Checkpoint>,
}

/// Why a puzzle cannot be attempted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The text is empty, or has no cipher symbols.
    #[error("there is nothing to decipher; give a text with some letters in it")]
    NothingToDecipher,
    /// The text is longer than [`LONGEST_PUZZLE`](crate::solve::LONGEST_PUZZLE).
    #[error("the puzzle is over 64 MB; solve a part of it, and decrypt the whole with that key")]
    TooLong,
    /// The text has more different symbols than can be solved for.
    #[error(
        "the text has {found} different symbols, and at most {most} can be solved for; check that it is all one cipher"
    )]
    TooManySymbols {
        /// The symbols in the text.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// The clues contradict each other or do not fit the text.
    #[error(transparent)]
    Clue(#[from] ClueError),
    /// A crib cannot be anywhere in the text.
    #[error("the crib \"{0}\" fits nowhere in the text; check its spelling, and any clues or other cribs")]
    Crib(String),
    /// There are more cribs than can be placed quickly.
    #[error("there are more than {MOST_CRIBS} cribs; keep the longest, which say the most")]
    TooManyCribs,
    /// No key obeys the clues and leaves no letter standing for itself.
    #[error("{0} would have to stand for itself; check the clues, or allow letters to stand for themselves")]
    StandsForItself(String),
    /// The clues and cribs, taken together, leave some symbol without a letter.
    #[error("no key obeys all the clues, cribs and options together; drop some of them")]
    NoKey,
    /// The flag format is no name.
    #[error(
        "the flag format \"{0}\" is no name; give the letters and digits before the brace, such as picoCTF"
    )]
    FlagFormat(String),
    /// The checkpoint is of another puzzle.
    #[error(
        "the saved search has another text, key, crib, language or part; give the same ones, or start anew"
    )]
    OtherCheckpoint,
    /// The checkpoint is in a format that this release does not know.
    #[error("the search was saved by a later release; upgrade Crypt Kicker, or start anew")]
    LaterCheckpoint,
    /// The options list no language.
    #[error("there is no language to try; give at least one model")]
    NoLanguage,
    /// The options name a cipher that does not exist, or the text is in a code and past that code's limit.
    #[error(transparent)]
    Cipher(#[from] CipherError),
    /// There are clues, but none of the ciphers is a substitution.
    #[error(
        "a clue gives a letter of a substitution, and no substitution is to be tried; give a crib instead"
    )]
    ClueWithoutSubstitution,
}

impl From<Objection> for SolveError {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::TooManySymbols { found, most } => Self::TooManySymbols { found, most },
            Objection::Clue(error) => Self::Clue(error),
            Objection::Crib(crib) => Self::Crib(crib),
            Objection::StandsForItself(symbol) => Self::StandsForItself(symbol),
        }
    }
}
