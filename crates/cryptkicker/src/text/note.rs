//! What the user is told about how their text was read.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Clue;

/// Something that was assumed about the input. It prints, and serialises, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// This text was set aside as a header.
    Header(String),
    /// This text was set aside as a clue.
    Clue(String),
    /// The spaces were not taken as word breaks.
    FalseSpaces,
    /// These letters, and others like them, were taken to be plaintext.
    Unenciphered(Vec<String>),
    /// A capital and its lower-case letter were taken as different symbols.
    CaseMatters,
    /// Every character but the spaces was taken as a symbol.
    Characters,
    /// Every character but the spaces and the punctuation was taken as a symbol.
    CharactersButPunctuation,
    /// These marks were taken as letters of the cipher, and the others as punctuation.
    Marks(String),
    /// Each number was taken as a symbol.
    Numbers,
    /// Each group between spaces was taken as a symbol.
    Tokens,
    /// The text was cut into codes of this many characters.
    Codes(usize),
    /// This symbol was taken to stand for the space.
    Space(String),
    /// The symbol of this clue is not in the text.
    AbsentClue(Clue),
    /// The text is already plain, in the language of this name, or `text` if it is no prose.
    Plain(String),
    /// These letters at the end only filled a block, and were dropped.
    Padding(String),
    /// The text that starts so was plain already, and was set aside.
    Beside(String),
    /// The numbers that start the lines were set aside.
    LineNumbers,
    /// This symbol may be a slip of the encipherer's. The plaintext has what the key gives, and an alternative the
    /// likelier word.
    Slip(String),
    /// A flag is right only if every letter is.
    #[non_exhaustive]
    DoubtfulFlag {
        /// The flag, with each doubtful letter in square brackets.
        marked: String,
    },
    /// The text reads far better without the clues.
    #[non_exhaustive]
    DoubtfulClues {
        /// Those that the better reading contradicts.
        clues: Vec<Clue>,
        /// Whether it agrees with them turned round.
        turned: bool,
        /// How it starts.
        reading: String,
    },
    /// Nothing reads.
    #[non_exhaustive]
    Unread {
        /// The names of the ciphers that were tried.
        tried: Vec<String>,
        /// What the text looks like, and why.
        looks: Option<String>,
    },
    /// No reading that was found has the cribs, so there is no plaintext.
    NoReadingWithCribs,
    /// The best reading has no flag of the format that was given.
    NoFlag,
    /// The result is bytes and no text. This says what they are.
    Bytes(String),
    /// A code gives just this text, but it is no language and nothing else that is known.
    NoLanguage,
    /// The text is still in a code, which could not be undone.
    #[non_exhaustive]
    StillCoded {
        /// The code's title.
        code: String,
        /// What stopped it.
        cause: String,
    },
    /// Nothing reads, the text may be Enigma's, and that was tried only without plugs.
    MayBeEnigma,
    /// At least so many other rings and starts give the same text as the Enigma key that was found.
    OtherRings(usize),
    /// The plaintext and its running key, in words, with `|` wherever the two may change places.
    TwoTexts([String; 2]),
    /// A tip was printed shifted.
    #[non_exhaustive]
    Tip {
        /// As it was printed.
        printed: String,
        /// As it reads.
        plain: String,
    },
    /// A note that was read back from its sentence.
    Saved(String),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(text) => write!(f, "\"{text}\" was taken as a header and left as it is"),
            Self::Clue(text) => write!(f, "\"{text}\" was taken as a clue and left as it is"),
            Self::FalseSpaces => {
                f.write_str("the spaces are not word breaks, so the answer was split into words")
            }
            Self::Unenciphered(letters) => {
                write!(
                    f,
                    "some letters ({}) were taken as not enciphered and left as they are",
                    letters.join(" ")
                )
            }
            Self::CaseMatters => {
                f.write_str("capitals and lower-case letters were taken as different symbols")
            }
            Self::Characters => f.write_str("every character was taken as a symbol, digits and marks too"),
            Self::CharactersButPunctuation => {
                f.write_str("every character but the punctuation was taken as a symbol")
            }
            Self::Marks(marks) => write!(f, "the marks {marks} were taken as letters"),
            Self::Numbers => f.write_str("each number was taken as a symbol"),
            Self::Tokens => f.write_str("each group between spaces was taken as a symbol"),
            Self::Codes(width) => write!(f, "the text was cut into codes of width {width}"),
            Self::Space(symbol) => write!(f, "\"{symbol}\" was taken to stand for the space"),
            Self::AbsentClue(clue) => write!(f, "the symbol of the clue {clue} is not in the text"),
            Self::Plain(language) => write!(f, "the text is already plain {language}"),
            Self::Padding(letters) => write!(f, "{letters} at the end was taken as padding and dropped"),
            Self::Beside(text) => write!(f, "\"{text}\" was taken as plain text and left as it is"),
            Self::LineNumbers => f.write_str("the numbers that start the lines were taken as line numbers"),
            Self::Slip(symbol) => {
                write!(f, "{symbol} may be a slip; the answer keeps to the key, and another reading mends it")
            }
            Self::DoubtfulFlag { marked } => {
                write!(f, "the letters in brackets are doubtful in the flag {marked}")
            }
            Self::DoubtfulClues { clues, turned, reading } => {
                let clues = clues.iter().map(Clue::to_string).collect::<Vec<_>>().join(" ");
                match turned {
                    true => write!(
                        f,
                        "the text reads far better with {clues} turned round, as \"{reading}\"; a clue is cipher=plain"
                    ),
                    false => write!(
                        f,
                        "the text reads far better without {clues}, as \"{reading}\"; check the clue"
                    ),
                }
            }
            Self::Unread { tried, looks } => {
                /// A longer list would bury the rest of the note.
                const MOST_NAMED: usize = 6;
                write!(f, "tried {}", tried[..tried.len().min(MOST_NAMED)].join(", "))?;
                if tried.len() > MOST_NAMED {
                    write!(f, " and {} more", tried.len() - MOST_NAMED)?;
                }
                looks.iter().try_for_each(|looks| write!(f, "; the text looks most like {looks}"))
            }
            Self::NoReadingWithCribs => f.write_str(
                "no reading was found that has the crib; check its spelling, or search for longer",
            ),
            Self::NoFlag => {
                f.write_str("no reading was found that has a flag of that format; check its spelling")
            }
            Self::Bytes(what) => write!(f, "the result is {what}"),
            Self::NoLanguage => {
                f.write_str("this is exactly what the code holds, but it may be a cipher or a password")
            }
            Self::StillCoded { code, cause } => {
                write!(f, "this is still in {code}, which was not undone: {cause}")
            }
            Self::MayBeEnigma => f.write_str(
                "the letters are as even as Enigma's, which was tried only without plugs; name it for a longer search",
            ),
            Self::OtherRings(count) => write!(
                f,
                "other rings and starts give the same text ({count} or more), so these may not be the sender's"
            ),
            Self::TwoTexts([plain, key]) => write!(
                f,
                "nothing says which of \"{plain}\" and \"{key}\" is the key, and they may change places at any |"
            ),
            Self::Tip { printed, plain } => write!(f, "the tip {printed} is \"{plain}\", shifted"),
            Self::Saved(sentence) => f.write_str(sentence),
        }
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Note {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::Saved)
    }
}
