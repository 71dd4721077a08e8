//! Reads a written key into the values of its parts.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{Kind, Part, WIDEST, placed};
use crate::Alphabet;
use crate::ciphers::job::Fault;

/// The parts of a key, between commas. Take the variants first, and then the rest from the left.
pub(crate) struct KeyReader<'a> {
    declared: &'static [Part],
    /// How many have been taken from the left.
    taken: usize,
    whole: &'a str,
    left: VecDeque<&'a str>,
    alphabet: &'a Alphabet,
}

impl<'a> KeyReader<'a> {
    pub fn new(declared: &'static [Part], key: &'a str, alphabet: &'a Alphabet) -> Self {
        let whole = key.trim();
        Self {
            declared,
            taken: 0,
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
        debug_assert!(self.declares(name), "{name}");
        let place = self.left.iter().skip(1).position(|part| part.eq_ignore_ascii_case(name));
        place.and_then(|place| self.left.remove(place + 1)).is_some()
    }

    /// Whether a key with no keyword has this option.
    pub fn lone_option(&mut self, name: &str) -> bool {
        debug_assert!(self.declares(name), "{name}");
        let place = self.left.iter().position(|part| part.eq_ignore_ascii_case(name));
        place.and_then(|place| self.left.remove(place)).is_some()
    }

    fn declares(&self, variant: &str) -> bool {
        self.declared.iter().any(|part| part.variants().contains(&variant))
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
        self.taken += 1;
        self.left.pop_front()
    }

    /// How many parts are left.
    pub fn len(&self) -> usize {
        self.left.len()
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.left.front().copied()
    }

    /// The declaration of the next part, or of the last if that has taken several.
    fn part(&self) -> Part {
        placed(self.declared).take(self.taken + 1).last().copied().unwrap_or(Part::new("key", Kind::Marks))
    }

    /// The next part as it is written, which the key must have.
    pub fn required(&mut self) -> Result<&'a str, Fault> {
        let name = self.part().name;
        self.next()
            .filter(|part| !part.is_empty())
            .ok_or_else(|| Fault::Key(format!("the {name} is missing")))
    }

    /// A whole number, counted round a circle of `size` places.
    pub fn shift(&mut self, size: usize) -> Result<usize, Fault> {
        let (name, part) = (self.part().name, self.required()?);
        let number: i64 =
            part.parse().map_err(|_| Fault::Key(format!("the {name} \"{part}\" is not a whole number")))?;
        Ok(number.rem_euclid(size as i64) as usize)
    }

    /// A number in the range that the part declares.
    pub fn number(&mut self) -> Result<usize, Fault> {
        let Part { name, kind, .. } = self.part();
        count(
            self.required()?,
            name,
            if let Kind::Number(least, most) = kind { least..=most } else { 0..=WIDEST },
        )
    }

    /// The places in the alphabet of the letters of a word or a phrase.
    pub fn word(&mut self) -> Result<Vec<u8>, Fault> {
        let (name, part) = (self.part().name, self.required()?);
        Some(self.letters(part)?)
            .filter(|word| !word.is_empty())
            .ok_or_else(|| Fault::Key(format!("the {name} has no letters")))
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
    pub fn order(&mut self) -> Result<Vec<usize>, Fault> {
        if let Some(width) = self.setting("width")? {
            return Ok((0..width).collect());
        }
        if !self.peek().is_some_and(|part| part.starts_with(|first: char| first.is_ascii_digit())) {
            return Ok(ranks_of(&self.word()?));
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

    /// All that is left, as whole numbers between commas or spaces.
    pub fn numbers(&mut self) -> Result<Vec<usize>, Fault> {
        let first = self.required()?;
        let number = |part: &str| part.parse().map_err(|_| Fault::Key(format!("\"{part}\" is not a number")));
        [first].into_iter().chain(self.left.drain(..)).flat_map(str::split_whitespace).map(number).collect()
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
pub(crate) fn ranks_of<T: Ord>(items: &[T]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_key(|&place| &items[place]);
    let mut ranks = vec![0; items.len()];
    order.into_iter().enumerate().for_each(|(rank, place)| ranks[place] = rank);
    ranks
}

/// A key's parts, with commas between those that are not empty.
pub(crate) fn joined(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(",")
}
