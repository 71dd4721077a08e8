//! Letters that are known before solving starts.

use std::collections::BTreeMap;
use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use crate::Alphabet;
use crate::text::{Names, find_symbols, name_of};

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
    /// The symbol in the case that it was given in, for the ciphers in which that matters.
    written: String,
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
    pub(crate) fn of(symbol: &str, letter: char) -> Self {
        Self { symbol: name_of(symbol), written: symbol.into(), letter }
    }

    /// The clue with its two sides exchanged, if its symbol is a letter.
    pub(crate) fn turned(&self) -> Option<Self> {
        let letter =
            self.symbol.to_lowercase().parse::<char>().ok().filter(|letter| letter.is_alphabetic())?;
        let symbol = name_of(&self.letter.to_string());
        Some(Self { written: symbol.clone(), symbol, letter })
    }

    /// Reads clues written `cipher=plain`, for a letter or a word, with spaces or commas between them.
    ///
    /// Any symbol can be written: `12=e`, `‡=o`, `==e`, `,=t`, or `12-5-7=the` for a word of numbers.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, ClueError> {
        let mut clues = Vec::new();
        let mut rest = text.trim_start();
        while let Some(word) = rest.split_whitespace().next() {
            let malformed = || ClueError::Malformed(word.into());
            let (cipher, after) = split_at_equals(rest).ok_or_else(malformed)?;
            let end = after.find(|next: char| next.is_whitespace() || next == ',' || next == ';');
            let (plain, after) = after.split_at(end.unwrap_or(after.len()));
            let letters: Vec<_> = find_symbols(plain).map(|span| name_of(&plain[span])).collect();
            let symbols = split_symbols(cipher, letters.len());
            if plain.contains('=') || symbols.is_none() && cipher.contains(char::is_whitespace) {
                return Err(malformed());
            }
            let symbols = symbols.ok_or_else(|| ClueError::Lengths(format!("{cipher}={plain}")))?;
            for (written, letter) in symbols.into_iter().zip(letters) {
                let letter = letter.to_lowercase().chars().next().ok_or_else(malformed)?;
                clues.push(Self { symbol: name_of(&written), written, letter });
            }
            rest = without_separator(after);
        }
        Ok(clues)
    }

    /// The cipher symbol as it was written.
    pub(crate) fn written(&self) -> &str {
        &self.written
    }

    /// Whether the symbol is a code such as `AD`, which a cipher of single letters cannot have.
    pub(crate) fn is_of_several_letters(&self) -> bool {
        find_symbols(&self.symbol).count() > 1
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

/// Skips to the next clue. A comma or a semicolon at the start of that clue is one of its symbols.
fn without_separator(text: &str) -> &str {
    let marks = [',', ';'];
    let is_symbol = |rest: &str| rest.trim_start().strip_prefix('=').is_some_and(starts_with_letter);
    let stands_apart = |rest: &str| rest.chars().next().is_none_or(char::is_whitespace);
    let is_separator = |rest: &&str| !is_symbol(rest) && (text.starts_with(marks) || stands_apart(rest));
    text.trim_start().strip_prefix(marks).filter(is_separator).unwrap_or(text).trim_start()
}

/// Splits at the first `=` that has something before it and a letter after it.
fn split_at_equals(text: &str) -> Option<(&str, &str)> {
    let mut sides =
        text.match_indices('=').map(|(place, _)| (text[..place].trim(), text[place + 1..].trim_start()));
    sides.find(|(cipher, plain)| !cipher.is_empty() && starts_with_letter(plain))
}

fn starts_with_letter(text: &str) -> bool {
    text.trim_start().starts_with(char::is_alphabetic)
}

/// Cuts the cipher side of a clue into `count` symbols, in the first way that gives so many.
fn split_symbols(cipher: &str, count: usize) -> Option<Vec<String>> {
    let characters: Vec<_> = cipher.graphemes(true).collect();
    let has_spaces = cipher.contains(char::is_whitespace);
    let in_words = cipher.chars().all(|part| !part.is_numeric()) && find_symbols(cipher).next().is_some();
    let has_numbers = cipher.contains(char::is_numeric) && !cipher.contains(char::is_alphabetic);
    let parts = |parts_them: fn(char) -> bool| -> Vec<String> {
        cipher.split(parts_them).filter(|part| !part.is_empty()).map(String::from).collect()
    };
    let letters = || find_symbols(cipher).map(|span| cipher[span].into()).collect();
    let unbroken = count == 1
        || cipher.chars().all(char::is_alphanumeric) && (has_numbers || characters.len() == count * 2);
    let width = if unbroken { characters.len().div_ceil(count.max(1)) } else { 1 };
    let even = !has_spaces && characters.len() == width * count;
    let ways = [
        (!has_spaces && characters.len() == count)
            .then(|| characters.iter().map(|&part| part.into()).collect()),
        (in_words && !has_spaces && count > 1).then(letters),
        (has_numbers && count > 1).then(|| parts(|part| !part.is_numeric())),
        (count > 1).then(|| parts(|part| part.is_whitespace() || part == '/')),
        (count > 1).then(|| parts(|part| part == '-')),
        even.then(|| characters.chunks(width).map(<[_]>::concat).collect()),
    ];
    ways.into_iter().flatten().find(|symbols: &Vec<String>| symbols.len() == count)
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

/// The clues whose symbols are not among `names`.
pub(crate) fn absent<'c>(clues: &'c [Clue], names: &[String]) -> impl Iterator<Item = &'c Clue> + use<'c> {
    let names = Names::new(names);
    clues.iter().filter(move |clue| names.find(clue.written()).is_none())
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
    if clues.is_empty() {
        return Ok(pins);
    }
    let has_codes = names.is_empty() || names.iter().any(|name| name.graphemes(true).count() > 1);
    let names = Names::new(names);
    for clue in clues {
        if clue.is_of_several_letters() && !has_codes {
            return Err(ClueError::Lengths(clue.to_string()));
        }
        let identity = names.identity(clue.written());
        let letter = clue.letter_in(alphabet)?;
        let (earlier, its_letter) = *by_symbol.entry(identity.clone()).or_insert((clue, letter));
        if its_letter != letter {
            return Err(ClueError::SameSymbol(earlier.clone(), clue.clone()));
        }
        let earlier = *by_letter.entry(letter).or_insert(clue);
        if one_to_one && names.identity(earlier.written()) != identity {
            return Err(ClueError::SameLetter(earlier.clone(), clue.clone()));
        }
        match names.find(clue.written()) {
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
    fn reads_any_symbol() {
        for (text, expected) in [
            ("12=e ‡=o", "12=e ‡=o"),
            ("==e,-=t ,=a; ;=s", "==e -=t ,=a ;=s"),
            ("12-5-7=the", "12=t 5=h 7=e"),
            ("12 5 7 = the, 1,2=an", "12=t 5=h 7=e 1=a 2=n"),
            ("120507=the", "12=t 05=h 07=e"),
            (";48=the", ";=t 4=h 8=e"),
            ("=-=to", "==t -=o"),
            ("👍🏽👨‍👩‍👧=go", "👍🏽=g 👨‍👩‍👧=o"),
            (".-=a --./---=go", ".-=a --.=g ---=o"),
            ("ADFG=go", "AD=g FG=o"),
        ] {
            let clues: Vec<_> = Clue::parse_all(text).unwrap().iter().map(Clue::to_string).collect();
            assert_eq!(clues.join(" "), expected);
        }
    }

    #[test]
    fn symbols_are_found_however_they_are_spelled() {
        let alphabet = "abcde".parse().unwrap();
        for (text, names, letters, missing) in [
            ("k=a K=b", "K k", [Some(1), Some(0)], 0),
            ("k=a", "K q", [None, None], 1),
            ("k=a", "K Q", [Some(0), None], 0),
            ("7=a 012=b 3=c", "07 12", [Some(0), Some(1)], 1),
            ("1=a", "01 1", [None, Some(0)], 0),
            ("❤=a", "❤\u{fe0f} ★", [Some(0), None], 0),
        ] {
            let clues = Clue::parse_all(text).unwrap();
            let names: Vec<_> = names.split(' ').map(String::from).collect();
            assert_eq!(pins(&clues, &names, &alphabet, true).unwrap().letters, letters, "{text}");
            assert_eq!(absent(&clues, &names).count(), missing, "{text}");
        }
        assert_eq!(pins_of("XY=a", true), Err(ClueError::Lengths("XY=a".into())));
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
