//! Cryptograms with known answers: making them, and scoring a reading.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::ops::RangeInclusive;

use cryptkicker::Clue;
use rand::prelude::*;

/// Word lengths in about their English proportions, so that gibberish is not betrayed by its shape.
const WORD_LENGTHS: [usize; 20] = [1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10];

#[derive(Clone, Default)]
pub struct Puzzle {
    pub cipher: String,
    /// Empty for gibberish.
    pub plain: String,
    pub language: String,
    pub keyed: Option<KeyedAlphabet>,
    pub clues: Vec<Clue>,
    /// What is added to the solver's default seed.
    pub seed_offset: u64,
}

/// A scheme and its keyed row. Different keywords that make the same row are equally right.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyedAlphabet(pub String);

impl KeyedAlphabet {
    pub fn new(scheme: &str, keyword: &str) -> Self {
        Self::going_on_from('a', scheme, keyword)
    }

    /// The alphabet goes on from the keyword's last new letter, or from its highest.
    pub fn continuing(scheme: &str, keyword: &str, from_highest: bool) -> Self {
        let head = without_repeats(letters(keyword));
        let start = if from_highest { head.chars().max() } else { head.chars().last() };
        Self::going_on_from(start.unwrap_or('a'), scheme, keyword)
    }

    fn going_on_from(start: char, scheme: &str, keyword: &str) -> Self {
        let row = without_repeats(letters(keyword).chain(start..='z').chain('a'..='z'));
        Self(format!("{scheme} {row}"))
    }
}

fn without_repeats(letters: impl Iterator<Item = char>) -> String {
    let mut seen = BTreeSet::new();
    letters.filter(|&letter| seen.insert(letter)).collect()
}

impl Puzzle {
    /// Puts lower-case `plain` under a random key, in upper case. A letter may stand for itself.
    pub fn encipher(plain: String, alphabet: &[char], random: &mut impl Rng) -> Self {
        let mut key = alphabet.to_vec();
        key.shuffle(random);
        Self { cipher: substitute(&plain, alphabet, &key), plain, ..Self::default() }
    }

    /// Writes the letters of `plain` as `symbols` numbers, of which the common letters get the most.
    pub fn homophonic(plain: String, symbols: usize, random: &mut impl Rng) -> Self {
        let mut numbers: Vec<usize> = (10..10 + symbols).collect();
        numbers.shuffle(random);
        let mut key = BTreeMap::<char, (usize, Vec<usize>)>::new();
        plain.chars().for_each(|letter| key.entry(letter).or_default().0 += 1);
        for number in numbers {
            // A letter with no number yet has an infinite load, so it is served first.
            let load = |(uses, numbers): &(usize, Vec<usize>)| *uses as f64 / numbers.len() as f64;
            if let Some((_, numbers)) = key.values_mut().max_by(|a, b| load(a).total_cmp(&load(b))) {
                numbers.push(number);
            }
        }
        let cipher: Vec<_> =
            plain.chars().filter_map(|letter| key[&letter].1.choose(random)).map(usize::to_string).collect();
        Self { cipher: cipher.join(" "), plain, ..Self::default() }
    }

    pub fn gibberish(letters: RangeInclusive<usize>, spacing: Spacing, random: &mut impl Rng) -> Self {
        let (mut cipher, mut left) = (String::new(), random.random_range(letters));
        while left > 0 {
            let length = WORD_LENGTHS[random.random_range(..WORD_LENGTHS.len())].min(left);
            cipher.extend((0..length).map(|_| random.random_range('A'..='Z')));
            cipher.push_str(spacing.separator());
            left -= length;
        }
        Self { cipher: cipher.trim_end().into(), ..Self::default() }
    }

    /// The share of letters that `answer` has wrong. It may have a header before them or a clue after.
    pub fn letter_error(&self, answer: &str) -> f64 {
        let (got, wanted): (Vec<_>, Vec<_>) = (letters(answer).collect(), letters(&self.plain).collect());
        let right_from = |start: usize| got[start..].iter().zip(&wanted).filter(|(a, b)| a == b).count();
        let right = (0..=got.len().saturating_sub(wanted.len())).map(right_from).max().unwrap_or(0);
        1.0 - right as f64 / wanted.len().max(1) as f64
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Spaced,
    Unspaced,
}

impl Spacing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spaced => "spaced",
            Self::Unspaced => "unspaced",
        }
    }

    /// The text as it is, or its letters alone.
    pub fn apply(self, text: &str) -> String {
        match self {
            Self::Spaced => text.into(),
            Self::Unspaced => letters(text).collect(),
        }
    }

    fn separator(self) -> &'static str {
        match self {
            Self::Spaced => " ",
            Self::Unspaced => "",
        }
    }
}

/// How plaintexts are taken from a text that has one sentence a line.
pub enum Passage {
    /// Whole lines with this many letters, punctuation kept.
    Line(RangeInclusive<usize>),
    /// This many characters from the start of a line, punctuation dropped, as decipherment papers do.
    Cut(usize),
}

impl Passage {
    /// All such passages. They do not overlap.
    pub fn take_from(&self, lines: &[&str], spacing: Spacing) -> Vec<String> {
        match self {
            Self::Line(span) => {
                let fitting = lines.iter().filter(|line| span.contains(&letters(line).count()));
                fitting.map(|line| spacing.apply(line)).collect()
            }
            Self::Cut(length) => cuts(lines, *length, spacing),
        }
    }
}

fn cuts(lines: &[&str], length: usize, spacing: Spacing) -> Vec<String> {
    let (mut cuts, mut running) = (Vec::new(), String::new());
    for line in lines {
        let line = line.replace('\'', "");
        let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        running.extend(words.flat_map(|word| [word, spacing.separator()]));
        if running.chars().count() >= length {
            let cut: String = mem::take(&mut running).chars().take(length).collect();
            cuts.push(cut.trim_end().into());
        }
    }
    cuts
}

/// The letters of a text, in lower case.
pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphabetic())
}

/// The different letters of a text, sorted.
pub fn alphabet(text: &str) -> Vec<char> {
    letters(text).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Writes each letter of the sorted `alphabet` as its partner in `key`, in upper case.
pub fn substitute(plain: &str, alphabet: &[char], key: &[char]) -> String {
    let partner = |c| alphabet.binary_search(&c).map_or(c, |place| key[place]);
    plain.chars().map(partner).flat_map(char::to_uppercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINES: [&str; 3] = ["it's a dog-cart.", "go!", "we sat down, at last."];

    #[test]
    fn lines_are_chosen_by_their_letters() {
        assert_eq!(Passage::Line(3..=11).take_from(&LINES, Spacing::Spaced), ["it's a dog-cart."]);
        assert_eq!(Passage::Line(2..=11).take_from(&LINES, Spacing::Unspaced), ["itsadogcart", "go"]);
    }

    #[test]
    fn cuts_start_at_a_line_and_run_on_into_the_next() {
        assert_eq!(Passage::Cut(10).take_from(&LINES, Spacing::Spaced), ["its a dog", "go we sat"]);
        assert_eq!(Passage::Cut(12).take_from(&LINES, Spacing::Unspaced), ["itsadogcartg", "wesatdownatl"]);
    }

    #[test]
    fn homophones_go_to_the_common_letters() {
        let random = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let puzzle = Puzzle::homophonic("aaab".repeat(50), 4, random);
        let pairs: BTreeSet<_> = puzzle.plain.chars().zip(puzzle.cipher.split(' ')).collect();
        assert_eq!(pairs.iter().map(|&(letter, _)| letter).collect::<String>(), "aaab");
    }

    #[test]
    fn keywords_are_compared_by_their_rows() {
        assert_eq!(KeyedAlphabet::new("K1", "SEA LEAF"), KeyedAlphabet::new("K1", "sealfb"));
        assert_ne!(KeyedAlphabet::new("K1", "SEAL"), KeyedAlphabet::new("K2", "SEAL"));
        assert_ne!(KeyedAlphabet::new("K1", "SEAL"), KeyedAlphabet::new("K1", "SALE"));
    }

    #[test]
    fn a_continuing_keyword_has_a_row_of_its_own() {
        let row = |from_highest| KeyedAlphabet::continuing("K2", "SEAHORSE", from_highest).0;
        assert_eq!(row(false), "K2 seahortuvwxyzbcdfgijklmnpq");
        assert_ne!(row(false), KeyedAlphabet::new("K2", "SEAHORSE").0);
        assert_eq!(KeyedAlphabet::continuing("K2", "TEA", true).0, "K2 teauvwxyzbcdfghijklmnopqrs");
    }

    #[test]
    fn only_the_letters_of_the_puzzle_are_scored() {
        let puzzle = Puzzle { plain: "good".into(), ..Puzzle::default() };
        let answers = ["Header\nGO OD. Clue", "food", "go", ""];
        assert_eq!(answers.map(|answer| puzzle.letter_error(answer)), [0.0, 0.25, 0.5, 1.0]);
    }
}
