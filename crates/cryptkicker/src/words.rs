//! The words that fit one cipher word.
//!
//! ```
//! use cryptkicker::{Clue, languages, words};
//!
//! let clues = Clue::parse_all("X=g")?;
//! let found = words::find("XQQF", &clues, languages::english())?;
//! assert_eq!(found[0].word, "good");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use cryptkicker_model::tables::{self, APOSTROPHE, Cost, LONGEST_WORD};
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::text::Symbol;
use crate::text::clue::pins;
use crate::{Alphabet, Clue, ClueError, Key, Model};

const APOSTROPHES: [char; 5] = ['\'', '’', '‘', '`', '´'];

/// A word that fits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Word {
    /// Its spelling, in lower case.
    pub word: String,
    /// The probability that it is the one, if the language's model has the right word at all.
    pub probability: f64,
}

/// Why a pattern cannot be looked up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// The pattern has no letters.
    #[error("the pattern has no letters; give a cipher word, such as XQQF")]
    Empty,
    /// The pattern has a space or a mark inside it.
    #[error("{0:?} cannot be part of a pattern; give one cipher word, with ? for any letter")]
    NotOneWord(char),
    /// The clues contradict each other, or give a letter that the language lacks.
    #[error(transparent)]
    Clue(#[from] ClueError),
}

/// One character of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    Symbol(Symbol),
    Any,
    Apostrophe,
}

/// Every word that `pattern` could stand for, likeliest first.
///
/// Equal letters of the pattern stand for equal letters, and different ones for different. Case does not matter,
/// `?` and `.` stand for any letter, and an apostrophe for itself. A letter that a clue gives to one symbol is
/// ruled out for all others, whether or not that symbol is in the pattern.
pub fn find(pattern: &str, clues: &[Clue], model: &Model) -> Result<Vec<Word>, PatternError> {
    let (slots, names) = parse(pattern)?;
    let pins = pins(clues, &names, model.alphabet(), true)?;
    let allowed = |symbol: Symbol, letter: u8| match pins.letters[usize::from(symbol)] {
        Some(pinned) => letter == pinned,
        None => pins.reserved >> letter & 1 == 0 && !pins.letters.contains(&Some(letter)),
    };
    Ok(ranked(&slots, allowed, model))
}

/// Like [`find`], for a word that is already cut into symbols of any kind, and apostrophes.
///
/// The guesses need not agree with each other: a guessed symbol has its letter, and the others have letters
/// that no guess has taken.
///
/// ```
/// use cryptkicker::{Key, languages, words};
///
/// let guesses = Key::from_iter([("7".to_owned(), 'd')]);
/// let found = words::for_symbols(&["7", "12", "3", "'", "25"], &guesses, languages::english());
/// assert_eq!(found[0].word, "don't");
/// ```
pub fn for_symbols(symbols: &[impl AsRef<str>], guesses: &Key, model: &Model) -> Vec<Word> {
    if symbols.is_empty() || symbols.len() > LONGEST_WORD {
        return Vec::new();
    }
    let names: Vec<&str> = symbols.iter().map(AsRef::as_ref).collect();
    let slot = |name: &&str| match name.parse() {
        Ok(mark) if APOSTROPHES.contains(&mark) => Slot::Apostrophe,
        _ => Slot::Symbol(names.iter().take_while(|earlier| *earlier != name).count() as Symbol),
    };
    let alphabet = model.alphabet();
    let bit = |letter: char| {
        let folded = alphabet.fold(&letter.to_string()).parse().ok();
        folded.and_then(|letter| alphabet.index(letter)).map_or(0, |index| 1u64 << index)
    };
    let free = !guesses.iter().fold(0, |taken, (_, letter)| taken | bit(letter));
    let letters: Vec<u64> = names.iter().map(|name| guesses.get(name).map_or(free, bit)).collect();
    let slots: Vec<Slot> = names.iter().map(slot).collect();
    ranked(&slots, |symbol, letter| letters[usize::from(symbol)] >> letter & 1 == 1, model)
}

/// The words that fit `slots` with only `allowed` letters, likeliest first.
fn ranked(slots: &[Slot], allowed: impl Fn(Symbol, u8) -> bool, model: &Model) -> Vec<Word> {
    let mut found = fitting(slots, model);
    found.retain(|(spelling, _)| {
        slots.iter().zip(spelling).all(|(&slot, &letter)| match slot {
            Slot::Symbol(symbol) => allowed(symbol, letter),
            Slot::Any | Slot::Apostrophe => true,
        })
    });
    found.sort_by(|a, b| (a.1, &a.0).cmp(&(b.1, &b.0)));
    let total: f64 = found.iter().map(|&(_, cost)| tables::probability(cost)).sum();
    let word = |(spelling, cost): (Vec<u8>, Cost)| Word {
        word: spell(&spelling, model.alphabet()),
        probability: tables::probability(cost) / total,
    };
    found.into_iter().map(word).collect()
}

/// The slots of a pattern, and the names of its symbols.
fn parse(pattern: &str) -> Result<(Vec<Slot>, Vec<String>), PatternError> {
    // A word pasted from a puzzle may bring its quotes and commas along.
    let pattern = pattern.trim_matches(|c: char| !c.is_alphanumeric() && !matches!(c, '?' | '.'));
    let (mut slots, mut names) = (Vec::new(), Vec::new());
    // One slot too many is enough to match nothing.
    for character in pattern.nfc().take(LONGEST_WORD + 1) {
        slots.push(match character {
            '?' | '.' => Slot::Any,
            _ if APOSTROPHES.contains(&character) => Slot::Apostrophe,
            _ if character.is_alphanumeric() => {
                let capital = character.to_uppercase();
                let name = if capital.len() == 1 { capital.to_string() } else { character.to_string() };
                let symbol = names.iter().position(|known| *known == name).unwrap_or_else(|| {
                    names.push(name);
                    names.len() - 1
                });
                Slot::Symbol(symbol as Symbol)
            }
            _ => return Err(PatternError::NotOneWord(character)),
        });
    }
    if slots.is_empty() { Err(PatternError::Empty) } else { Ok((slots, names)) }
}

/// The spellings, one code for each slot, and the costs of the words that fit `slots`.
pub(crate) fn fitting(slots: &[Slot], model: &Model) -> Vec<(Vec<u8>, Cost)> {
    let tables = model.tables();
    let bare: Vec<Slot> = slots.iter().copied().filter(|&slot| slot != Slot::Apostrophe).collect();
    let runs: Vec<&[u8]> = if bare.contains(&Slot::Any) {
        let runs = tables.patterns.of_length(bare.len()).map(|(run, _)| run);
        runs.filter(|run| repeats_alike(&bare, run)).collect()
    } else {
        tables.patterns.like(&bare).chunks_exact(bare.len() + 1).map(|record| &record[..bare.len()]).collect()
    };
    // The runs include pieces of words, such as `isn`, and lack apostrophes.
    let word = |run: &[u8]| {
        let mut letters = run.iter().copied();
        let code = |&slot: &Slot| if slot == Slot::Apostrophe { Some(APOSTROPHE) } else { letters.next() };
        let spelling: Vec<u8> = slots.iter().map(code).collect::<Option<_>>()?;
        let node = tables.lexicon.walk(spelling.iter().copied()).filter(|node| node.is_word())?;
        Some((spelling, node.cost()))
    };
    runs.into_iter().filter_map(word).collect()
}

/// Whether `letters` repeat just where the symbols among `slots` do.
pub(crate) fn repeats_alike(slots: &[Slot], letters: &[u8]) -> bool {
    let places = || slots.iter().zip(letters).filter(|(slot, _)| **slot != Slot::Any);
    places().enumerate().all(|(earlier, a)| places().take(earlier).all(|b| (a.0 == b.0) == (a.1 == b.1)))
}

pub(crate) fn spell(codes: &[u8], alphabet: &Alphabet) -> String {
    codes
        .iter()
        .map(|&code| if code == APOSTROPHE { '\'' } else { alphabet.letters()[usize::from(code)] })
        .collect()
}

#[cfg(test)]
mod tests {
    use cryptkicker_model::train::Corpus;

    use super::*;

    fn found(pattern: &str, clues: &str) -> Vec<String> {
        let mut corpus = Corpus::default();
        corpus.add(&"Good food, good deed. It isn't good to feed a fool food. Its moon is full. ".repeat(5));
        let model = Model::open(corpus.train("test", None, |_| {}).unwrap()).unwrap();
        let clues = if clues.is_empty() { Vec::new() } else { Clue::parse_all(clues).unwrap() };
        find(pattern, &clues, &model).unwrap().into_iter().map(|found| found.word).collect()
    }

    #[test]
    fn the_commonest_word_of_the_pattern_comes_first() {
        let words = found("“xQqf,”", "");
        assert_eq!((&words[..2], words.len()), (&["good".to_owned(), "food".to_owned()][..], 5));
        assert_eq!(found("1221", ""), ["deed"]);
    }

    #[test]
    fn a_clue_takes_its_letter_from_every_other_symbol() {
        assert_eq!(found("XQQF", "Q=e"), ["feed"]);
        assert_eq!(found("XQQF", "Z=d Y=l"), ["moon"]);
    }

    #[test]
    fn a_wildcard_may_repeat_a_letter() {
        assert_eq!(found("XQQ?", "X=d"), ["deed"]);
        assert_eq!(found("..QQ", ""), ["full"]);
    }

    #[test]
    fn pieces_of_words_are_not_words() {
        assert_eq!(found("ABC’D", ""), ["isn't"]);
        assert_eq!(found("ABC", ""), ["its"]);
        assert!(found("ABCD", "").is_empty());
        assert!(found(&"?".repeat(100), "").is_empty());
    }
}
