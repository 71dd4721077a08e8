//! A key for each puzzle, in which no letter stands for itself.

use std::str::FromStr;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{MakeError, Options};
use crate::keyword::is_fit_for_class;
use crate::{Key, Keyword, Model, Scheme, words};

/// Keywords are drawn from this many of the commonest words of these lengths that repeat no letter.
const KEYWORDS: usize = 120;
const KEYWORD_LENGTHS: [usize; 3] = [8, 9, 10];

/// The kind of key that puzzles get.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyKind {
    /// A shuffled alphabet.
    #[default]
    Random,
    /// A shifted alphabet.
    Caesar,
    /// A keyed alphabet.
    Keyed(Scheme),
}

impl FromStr for KeyKind {
    type Err = MakeError;

    /// Reads `random`, `caesar` or `K1` to `K4`, in either case.
    fn from_str(name: &str) -> Result<Self, MakeError> {
        match &*name.to_lowercase() {
            "random" => Ok(Self::Random),
            "caesar" => Ok(Self::Caesar),
            _ => name.parse().map(Self::Keyed).map_err(|_| MakeError::Scheme),
        }
    }
}

pub(super) struct Chosen {
    pub key: Key,
    pub keyword: Option<Keyword>,
    pub shift: Option<usize>,
}

/// The chances that a whole set shares, and those of one puzzle in it.
pub(super) fn generators(seed: u64, number: usize) -> (Xoshiro256PlusPlus, Xoshiro256PlusPlus) {
    let mut for_set = Xoshiro256PlusPlus::seed_from_u64(seed);
    let for_puzzle = Xoshiro256PlusPlus::seed_from_u64(for_set.random::<u64>() ^ number as u64);
    (for_set, for_puzzle)
}

pub(super) fn choose(options: &Options, number: usize) -> Result<Chosen, MakeError> {
    let alphabet = options.language.alphabet();
    let (mut for_set, mut for_puzzle) = generators(options.seed, number);
    // There are few rotations, so they are dealt out in turn: none comes again until all have been used.
    let mut deal = |mut rotations: Vec<usize>| {
        rotations.shuffle(&mut for_set);
        number.checked_rem(rotations.len()).map(|turn| rotations[turn])
    };
    let keywords = options.keywords();
    let scheme = match options.scheme {
        KeyKind::Keyed(scheme) => scheme,
        _ if !keywords.is_empty() => return Err(MakeError::NeedlessKeyword),
        KeyKind::Random => {
            return Ok(Chosen {
                key: Key::random(alphabet, for_puzzle.random()),
                keyword: None,
                shift: None,
            });
        }
        KeyKind::Caesar => {
            let shift = deal((1..alphabet.letters().len()).collect()).unwrap_or(1);
            return Ok(Chosen { key: Key::shift(shift as i64, alphabet), keyword: None, shift: Some(shift) });
        }
    };
    let mut keyword = if keywords.is_empty() {
        draw(scheme, &options.language, &mut for_puzzle).ok_or(MakeError::NoKeyword)?
    } else {
        Keyword::new(scheme, &keywords, None, alphabet)?
    };
    keyword.offset = deal(keyword.offsets_without_self(alphabet))
        .ok_or_else(|| MakeError::StandsForItself { scheme, keywords: keywords.join(" and ") })?;
    Ok(Chosen { key: keyword.key(alphabet), keyword: Some(keyword), shift: None })
}

/// Words fit for a class that have a rotation with no letter for itself.
fn draw(scheme: Scheme, model: &Model, random: &mut impl Rng) -> Option<Keyword> {
    let (words, alphabet) = (long_words(model), model.alphabet());
    let attempt = |_| {
        let drawn: Vec<&String> =
            words.choose_multiple(random, if scheme == Scheme::K4 { 2 } else { 1 }).collect();
        let keyword = Keyword::new(scheme, &drawn, None, alphabet).ok()?;
        let is_fit = drawn.iter().all(|word| is_fit_for_class(word));
        (is_fit && !keyword.offsets_without_self(alphabet).is_empty()).then_some(keyword)
    };
    (0..KEYWORDS).find_map(attempt)
}

fn long_words(model: &Model) -> Vec<String> {
    let all_different = |length: usize| (0..length as u16).map(words::Slot::Symbol).collect::<Vec<_>>();
    let mut found: Vec<_> =
        KEYWORD_LENGTHS.iter().flat_map(|&length| words::fitting(&all_different(length), model)).collect();
    found.sort_by_key(|&(_, cost)| cost);
    found.iter().take(KEYWORDS).map(|(spelling, _)| words::spell(spelling, model.alphabet())).collect()
}
