//! The index of coincidence, and the likely ciphers summed up in a word.

use serde::Serialize;

use super::Suspect;
use crate::ciphers::{self, Effect};

/// Below this length statistics are noise.
const SHORTEST: usize = 25;
/// From this length, more text would not settle a close call.
const AMPLE: usize = 300;
/// The probability that a verdict on a shorter text needs.
const CLEAR: f64 = 0.8;
/// A text whose index is this many times the language's is in no substitution.
const STEEP: f64 = 1.8;

/// The index of coincidence: the chance that two symbols picked from a text are the same.
///
/// A simple substitution leaves it as it was, and ciphers with several alphabets lower it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Coincidence {
    /// That of the text, or 0 if it has only one symbol.
    pub index: f64,
    /// That of the language.
    pub language: f64,
    /// That of letters drawn at random from the language's alphabet.
    pub random: f64,
}

impl Coincidence {
    pub(super) fn new(counts: &[usize], frequencies: &[f64]) -> Self {
        let pairs = |count: usize| count as f64 * (count as f64 - 1.0);
        Self {
            index: counts.iter().map(|&count| pairs(count)).sum::<f64>()
                / pairs(counts.iter().sum()).max(1.0),
            language: frequencies.iter().map(|share| share * share).sum(),
            random: 1.0 / frequencies.len() as f64,
        }
    }
}

/// What kind of text the statistics point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It reads as the language already.
    Plain,
    /// Its letters are as common as in the language but in another order: a transposition, or a related language.
    Transposition,
    /// Its frequencies are as uneven as the language's, but belong to other symbols.
    Substitution,
    /// Its frequencies are too even for a simple substitution: several alphabets, homophones or random text.
    Flatter,
    /// Its frequencies are too uneven: several symbols to a letter, or a text that repeats itself.
    Steeper,
    /// It is too short to tell.
    TooShort,
}

impl Verdict {
    /// The one that most of the suspects' probability is behind.
    pub(super) fn of(suspects: &[Suspect], length: usize, coincidence: Coincidence) -> Self {
        let Coincidence { index, language, random } = coincidence;
        let by_index = match index {
            _ if index > STEEP * language => Self::Steeper,
            _ if index > (language + random) / 2.0 => Self::Substitution,
            _ => Self::Flatter,
        };
        let kind = |suspect: &Suspect| match ciphers::by_name(&suspect.cipher) {
            // The verdict is on the symbols as they stand, and those of a code say nothing of what it holds.
            _ if !suspect.inside.is_empty() => by_index,
            Err(_) if suspect.cipher == "plain" => Self::Plain,
            _ if by_index == Self::Steeper => by_index,
            Ok(cipher) if cipher.effect == Effect::Moves => Self::Transposition,
            Ok(cipher) if cipher.effect == Effect::Replaces && cipher.has_table() => Self::Substitution,
            Ok(cipher) if cipher.effect == Effect::Replaces => Self::Flatter,
            _ => by_index,
        };
        let probability =
            |verdict| suspects.iter().filter(|it| kind(it) == verdict).map(|it| it.probability).sum();
        let each = suspects.iter().map(|suspect| (kind(suspect), probability(kind(suspect))));
        match each.max_by(|a: &(_, f64), b| a.1.total_cmp(&b.1)) {
            Some((Self::Plain, probability)) if probability > CLEAR => Self::Plain,
            Some((verdict, probability)) if length >= AMPLE || length >= SHORTEST && probability > CLEAR => {
                verdict
            }
            _ => Self::TooShort,
        }
    }
}
