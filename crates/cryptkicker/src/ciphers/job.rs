//! What a cipher is handed to encipher or decipher, and the reading of its key.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::merges::Merges;
use super::sketch::Sketch;
use super::{Cipher, CipherError};
use crate::score::Blur;
use crate::text::push_letter_like;
use crate::{Alphabet, Model};

/// No pencil-and-paper key has more columns or rails, and more would only take memory.
pub(super) const WIDEST: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Encipher,
    Decipher,
}

/// What is wrong, in words that the cipher's name and the form of its key will follow.
#[derive(Debug)]
pub(super) enum Fault {
    Key(String),
    Text(String),
    /// The ciphertext would have more bytes than this.
    TooLong(usize),
}

impl Fault {
    pub fn of(self, cipher: &Cipher) -> CipherError {
        match self {
            Self::Key(cause) => {
                let example = match cipher.example {
                    "" => String::new(),
                    example => format!(", as in {example}"),
                };
                CipherError::Key { cipher: cipher.name, cause, form: format!("{}{example}", cipher.key_form) }
            }
            Self::Text(cause) => CipherError::Text { cipher: cipher.name, cause },
            Self::TooLong(limit) => CipherError::TooLong { limit },
        }
    }
}

pub(super) struct Job<'a> {
    pub way: Way,
    pub text: &'a str,
    pub key: Parts<'a>,
    pub alphabet: &'a Alphabet,
    pub model: &'a Model,
    /// The letters or symbols that the key lacks.
    pub missing: &'a mut Vec<String>,
    /// What the cipher loses, which a cipher that loses anything says here.
    pub merges: Merges,
    /// The part of that which the solver puts right.
    pub blur: Blur,
    /// The most bytes that the result may have.
    pub limit: usize,
    pub sketch: Sketch,
}

impl<'a> Job<'a> {
    pub fn new(
        way: Way,
        text: &'a str,
        key: &'a str,
        alphabet: &'a Alphabet,
        model: &'a Model,
        missing: &'a mut Vec<String>,
    ) -> Self {
        let (key, (merges, blur, sketch)) = (Parts::new(key, alphabet), Default::default());
        Self { way, text, key, alphabet, model, missing, merges, blur, limit: usize::MAX, sketch }
    }

    /// Fails if a result cannot have this many bytes. A cipher that makes a text much longer asks before it writes.
    pub fn fits(&self, bytes: usize) -> Result<(), Fault> {
        if bytes <= self.limit { Ok(()) } else { Err(Fault::TooLong(self.limit)) }
    }

    /// Some codes with a gap between each two, as long as they fit.
    pub fn join(&self, codes: impl Iterator<Item = impl AsRef<str>>, gap: &str) -> Result<String, Fault> {
        let mut joined = String::new();
        for code in codes {
            let gap = if joined.is_empty() { "" } else { gap };
            self.fits(joined.len() + gap.len() + code.as_ref().len())?;
            joined.extend([gap, code.as_ref()]);
        }
        Ok(joined)
    }

    /// The number of letters in the alphabet.
    pub fn size(&self) -> usize {
        self.alphabet.letters().len()
    }

    /// The ranks of the key's columns.
    pub fn order(&mut self) -> Result<Vec<usize>, Fault> {
        let ranks = self.key.order()?;
        self.sketch.size = Some(("width", ranks.len()));
        Ok(ranks)
    }

    /// The text with `new` characters in place of those that `is_old` picks. Case and all else stay.
    pub fn refilled(&self, is_old: impl Fn(char) -> bool, mut new: impl Iterator<Item = char>) -> String {
        let mut changed = String::with_capacity(self.text.len());
        let mut case = 'A';
        for character in self.text.chars() {
            case = if character.is_alphabetic() { character } else { case };
            match is_old(character).then(|| new.next()).flatten() {
                Some(letter) => push_letter_like(case, letter, &mut changed),
                None => changed.push(character),
            }
        }
        changed
    }

    /// The text with each letter changed, by its place in the alphabet. Case and all else stay.
    pub fn each_letter(&self, mut change: impl FnMut(usize) -> usize) -> String {
        let mut changed = String::with_capacity(self.text.len());
        for character in self.text.chars() {
            match self.alphabet.index(character) {
                Some(letter) => {
                    let letter = self.alphabet.letters()[change(letter.into()) % self.size()];
                    push_letter_like(character, letter, &mut changed);
                }
                None => changed.push(character),
            }
        }
        changed
    }
}

/// The parts of a key, between commas. Take the options first, and then the rest from the left.
pub(super) struct Parts<'a> {
    whole: &'a str,
    left: VecDeque<&'a str>,
    alphabet: &'a Alphabet,
}

impl<'a> Parts<'a> {
    fn new(key: &'a str, alphabet: &'a Alphabet) -> Self {
        let whole = key.trim();
        Self {
            whole,
            left: whole.split(',').map(str::trim).filter(|_| !whole.is_empty()).collect(),
            alphabet,
        }
    }

    pub fn uncut(&self) -> &'a str {
        self.whole
    }

    /// Takes the key uncut, for one that has commas of its own.
    pub fn whole(&mut self) -> &'a str {
        self.left.clear();
        self.whole
    }

    /// Whether the key has this option after its first part, which may be the same word as a keyword.
    pub fn option(&mut self, name: &str) -> bool {
        let place = self.left.iter().skip(1).position(|part| part.eq_ignore_ascii_case(name));
        place.and_then(|place| self.left.remove(place + 1)).is_some()
    }

    /// Whether a key with no keyword has this option.
    pub fn lone_option(&mut self, name: &str) -> bool {
        let place = self.left.iter().position(|part| part.eq_ignore_ascii_case(name));
        place.and_then(|place| self.left.remove(place)).is_some()
    }

    /// The number of an option such as `rows=5`.
    pub fn setting(&mut self, name: &str) -> Result<Option<usize>, Fault> {
        self.named(name).map(|value| count(value, name, 1..=WIDEST)).transpose()
    }

    /// The value of an option such as `labels=12345`.
    pub fn named(&mut self, name: &str) -> Option<&'a str> {
        let is_it =
            |part: &&str| part.split_once('=').is_some_and(|(own, _)| own.trim().eq_ignore_ascii_case(name));
        let part = self.left.iter().position(is_it).and_then(|place| self.left.remove(place));
        part.and_then(|part| part.split_once('=')).map(|(_, value)| value.trim())
    }

    pub fn next(&mut self) -> Option<&'a str> {
        self.left.pop_front()
    }

    /// How many parts are left.
    pub fn len(&self) -> usize {
        self.left.len()
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.left.front().copied()
    }

    /// The next part, which the key must have. `what` names it in a message.
    pub fn required(&mut self, what: &str) -> Result<&'a str, Fault> {
        let part = self.next().filter(|part| !part.is_empty());
        part.ok_or_else(|| Fault::Key(format!("the {what} is missing")))
    }

    /// A whole number, counted round a circle of `size` places.
    pub fn turn(&mut self, what: &str, size: usize) -> Result<usize, Fault> {
        let part = self.required(what)?;
        let number: i64 =
            part.parse().map_err(|_| Fault::Key(format!("the {what} \"{part}\" is not a whole number")))?;
        Ok(number.rem_euclid(size as i64) as usize)
    }

    pub fn count(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, Fault> {
        count(self.required(what)?, what, range)
    }

    /// The places in the alphabet of the letters of a word or a phrase.
    pub fn word(&mut self, what: &str) -> Result<Vec<u8>, Fault> {
        let part = self.required(what)?;
        Some(self.letters(part)?)
            .filter(|word| !word.is_empty())
            .ok_or_else(|| Fault::Key(format!("the {what} has no letters")))
    }

    /// Like [`word`](Self::word), for a part that has been taken already and may be empty.
    pub fn letters(&self, part: &str) -> Result<Vec<u8>, Fault> {
        let folded = self.alphabet.fold(part);
        let place = |character: char| {
            self.alphabet
                .index(character)
                .ok_or_else(|| Fault::Key(format!("{character:?} is not a letter of the alphabet")))
        };
        folded.chars().filter(|&mark| !mark.is_whitespace() && !"'’-".contains(mark)).map(place).collect()
    }

    /// The same for a part that is one letter.
    pub fn letter(&self, part: &str, what: &str) -> Result<u8, Fault> {
        match self.letters(part)?[..] {
            [letter] => Ok(letter),
            _ => Err(Fault::Key(format!("the {what} \"{part}\" is not one letter"))),
        }
    }

    /// The rank from 0 of each column, from a word, from the ranks themselves, or from a width.
    /// A lone number is ranks where it can be, as `3142` can, so a width may be written `width=123`.
    fn order(&mut self) -> Result<Vec<usize>, Fault> {
        if let Some(width) = self.setting("width")? {
            return Ok((0..width).collect());
        }
        if !self.peek().is_some_and(|part| part.starts_with(|first: char| first.is_ascii_digit())) {
            return Ok(ranks_of(&self.word("order")?));
        }
        let written: Vec<&str> = self.left.drain(..).flat_map(str::split_whitespace).collect();
        let mut numbers = Vec::new();
        for part in &written {
            numbers.push(part.parse::<usize>().map_err(|_| Fault::Key(format!("\"{part}\" is not a rank")))?);
        }
        if let [single] = written[..] {
            let digits: Vec<usize> =
                single.bytes().map(|digit| usize::from(digit.saturating_sub(b'0'))).collect();
            return match are_ranks(&digits) && digits.len() > 2 {
                true => Ok(ranks_of(&digits)),
                false => Ok((0..count(single, "number of columns", 1..=WIDEST)?).collect()),
            };
        }
        match are_ranks(&numbers) {
            true => Ok(ranks_of(&numbers)),
            false => Err(Fault::Key(format!(
                "the ranks are not the numbers from 1 to {}, once each",
                numbers.len()
            ))),
        }
    }

    /// Fails if any part was of no use.
    pub fn finish(&mut self) -> Result<(), Fault> {
        match self.left.iter().find(|part| !part.is_empty()) {
            Some(part) => Err(Fault::Key(format!("\"{part}\" in the key means nothing"))),
            None => Ok(()),
        }
    }
}

fn count(part: &str, what: &str, range: RangeInclusive<usize>) -> Result<usize, Fault> {
    part.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Fault::Key(format!("the {what} \"{part}\" is not a number from {} to {}", range.start(), range.end()))
    })
}

/// Whether these are the numbers from 0 or from 1, once each.
fn are_ranks(numbers: &[usize]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    sorted[0] <= 1 && sorted.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// The rank of each item. Of equal items, the one on the left comes first.
pub(super) fn ranks_of<T: Ord>(items: &[T]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_key(|&place| &items[place]);
    let mut ranks = vec![0; items.len()];
    order.into_iter().enumerate().for_each(|(rank, place)| ranks[place] = rank);
    ranks
}

/// A key's parts, with commas between those that are not empty.
pub(super) fn joined(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(",")
}

pub(super) fn common_factor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_factor(b, a % b) }
}
