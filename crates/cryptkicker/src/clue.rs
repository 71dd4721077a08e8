//! Letters that are known before solving starts.

use std::collections::BTreeMap;
use std::fmt;

use crate::Alphabet;
use crate::ciphertext::{find_symbols, name_of};

/// One cipher symbol and the plain letter that it stands for.
///
/// ```
/// use cryptkicker::Clue;
///
/// let clues = Clue::parse_all("G=R, QVW=THE")?;
/// assert_eq!(clues.len(), 4);
/// assert_eq!((clues[1].symbol(), clues[1].letter()), ("Q", 't'));
/// assert_eq!(clues[0].to_string(), "G=r");
/// # Ok::<(), cryptkicker::ClueError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    symbol: String,
    letter: char,
}

/// Why some clues cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClueError {
    /// This text is not of the form `cipher=plain`.
    #[error("\"{0}\" is not a clue; write cipher=plain, as in G=R or QVW=THE")]
    Malformed(String),
    /// The two sides of this clue have different numbers of letters.
    #[error("the two sides of \"{0}\" differ in length; give one plain letter for each cipher letter")]
    Lengths(String),
    /// Two clues give one symbol different letters.
    #[error("{0} and {1} contradict each other, since a symbol stands for one letter; drop one of them")]
    SameSymbol(Clue, Clue),
    /// Two clues give one letter to different symbols.
    #[error("{0} and {1} contradict each other, since a letter has one symbol; drop one of them")]
    SameLetter(Clue, Clue),
    /// The plain letter is not one of the language's.
    #[error(
        "the plain letter of {0} is not in the alphabet; write cipher=plain, with a letter of the language"
    )]
    NotInAlphabet(Clue),
}

impl Clue {
    /// Reads clues written `cipher=plain`, for a letter or a word, with spaces or commas between them.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, ClueError> {
        let closed_up = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let mut clues = Vec::new();
        for pair in closed_up.split(|c: char| c.is_whitespace() || c == ',' || c == ';') {
            if !pair.is_empty() {
                clues.extend(Self::parse_pair(pair)?);
            }
        }
        Ok(clues)
    }

    fn parse_pair(pair: &str) -> Result<Vec<Self>, ClueError> {
        let malformed = || ClueError::Malformed(pair.into());
        let (cipher, plain) = pair.split_once('=').ok_or_else(malformed)?;
        let (symbols, letters) = (names(cipher), names(plain));
        if symbols.is_empty() || letters.is_empty() || plain.contains('=') {
            return Err(malformed());
        }
        if symbols.len() != letters.len() {
            return Err(ClueError::Lengths(pair.into()));
        }
        let clue = |(symbol, letter): (String, String)| {
            Ok(Self { symbol, letter: letter.to_lowercase().chars().next().ok_or_else(malformed)? })
        };
        symbols.into_iter().zip(letters).map(clue).collect()
    }

    /// The cipher symbol. A letter is in upper case.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// The plain letter, in lower case.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// The place of the plain letter in `alphabet`, without its accent if need be.
    pub(crate) fn letter_in(&self, alphabet: &Alphabet) -> Result<u8, ClueError> {
        let folded = alphabet.fold(&self.letter.to_string()).parse().ok();
        folded.and_then(|letter| alphabet.index(letter)).ok_or_else(|| ClueError::NotInAlphabet(self.clone()))
    }
}

fn names(word: &str) -> Vec<String> {
    find_symbols(word).map(|span| name_of(&word[span])).collect()
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.symbol, self.letter)
    }
}

/// What the clues fix, in the numbers that a search uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pins {
    /// By symbol.
    pub letters: Vec<Option<u8>>,
    /// A bit for each plain letter that is taken by a symbol that does not occur.
    pub reserved: u64,
}

/// Checks the clues against each other, and applies them to the symbols called `names`.
pub(crate) fn pins(
    clues: &[Clue],
    names: &[String],
    alphabet: &Alphabet,
    one_to_one: bool,
) -> Result<Pins, ClueError> {
    let mut pins = Pins { letters: vec![None; names.len()], reserved: 0 };
    let (mut by_symbol, mut by_letter) = (BTreeMap::new(), BTreeMap::new());
    for clue in clues {
        let letter = clue.letter_in(alphabet)?;
        let (earlier, its_letter) = *by_symbol.entry(clue.symbol()).or_insert((clue, letter));
        if its_letter != letter {
            return Err(ClueError::SameSymbol(earlier.clone(), clue.clone()));
        }
        let earlier = *by_letter.entry(letter).or_insert(clue);
        if one_to_one && earlier.symbol != clue.symbol {
            return Err(ClueError::SameLetter(earlier.clone(), clue.clone()));
        }
        match names.iter().position(|name| *name == clue.symbol) {
            Some(symbol) => pins.letters[symbol] = Some(letter),
            None if one_to_one => pins.reserved |= 1 << letter,
            None => {}
        }
    }
    Ok(pins)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pins_of(clues: &str, one_to_one: bool) -> Result<Pins, ClueError> {
        let alphabet = "abcde".parse().unwrap();
        pins(&Clue::parse_all(clues)?, &["X".into(), "Y".into()], &alphabet, one_to_one)
    }

    #[test]
    fn reads_letters_and_words() {
        let clues = Clue::parse_all(" g = R;n\u{303}=É,\nAB’C=it's ").unwrap();
        assert_eq!(
            clues.iter().map(Clue::to_string).collect::<Vec<_>>(),
            ["G=r", "Ñ=é", "A=i", "B=t", "C=s"]
        );
        assert_eq!(Clue::parse_all("G=R QV=THE"), Err(ClueError::Lengths("QV=THE".into())));
        for text in ["G", "G=", "=R", "G=1", "A=B=C"] {
            assert_eq!(Clue::parse_all(text), Err(ClueError::Malformed(text.into())));
        }
    }

    #[test]
    fn pins_symbols_and_reserves_letters() {
        assert_eq!(pins_of("y=é Z=b Y=E", true), Ok(Pins { letters: vec![None, Some(4)], reserved: 0b10 }));
        assert_eq!(pins_of("XYZ=aab", false), Ok(Pins { letters: vec![Some(0); 2], reserved: 0 }));
    }

    #[test]
    fn contradictions_name_the_pair() {
        let error = |clues| pins_of(clues, true).unwrap_err().to_string();
        assert!(error("X=a Y=c X=b").starts_with("X=a and X=b contradict"));
        assert!(error("X=a Z=a").starts_with("X=a and Z=a contradict"));
        assert!(error("X=z").contains("X=z is not in the alphabet"));
    }
}
