//! Which keys are allowed, given the clues and the cribs.

use std::collections::BTreeSet;

use crate::ciphers::given::{ClueUse, Given, Objection};
use crate::optimize::{Letters, members};
use crate::rank::Rank;
use crate::text::clue;
use crate::text::{Ciphertext, Gap};
use crate::{Alphabet, Clue};

/// The most ways of laying down all the cribs that are listed, and the most tries at finding them.
const MOST_LAYOUTS: usize = 2000;
const MOST_TRIES: usize = 2_000_000;

/// What a crib says about the key, if it lies at one place: symbols, each with its letter.
type Placement = Vec<(usize, u8)>;

pub(super) struct Rules {
    /// The letters that each symbol may stand for.
    pub allowed: Vec<Letters>,
    /// Whether no two symbols may stand for the same letter.
    pub one_to_one: bool,
    /// For each crib, its different placements.
    cribs: Vec<Vec<Placement>>,
    /// `allowed`, narrowed by each way of placing all the cribs. Empty without cribs.
    pub layouts: Vec<Vec<Letters>>,
}

impl Rules {
    pub fn new(
        text: &Ciphertext,
        given: &Given,
        alphabet: &Alphabet,
        spaced: bool,
        one_to_one: bool,
    ) -> Result<Self, Objection> {
        let used = |clue: &Clue| match given.use_of_clues {
            ClueUse::Obeyed => Some(clue.clone()),
            ClueUse::Ignored => None,
            ClueUse::Turned => clue.turned(),
        };
        let clues: Vec<_> = text.clues.iter().chain(&given.clues).filter_map(used).collect();
        let pins = clue::pins(&clues, &text.names, alphabet, one_to_one).map_err(Objection::Clue)?;
        let mut free = Letters::MAX >> (Letters::BITS as usize - alphabet.letters().len());
        if one_to_one {
            free = pins
                .letters
                .iter()
                .flatten()
                .fold(free & !pins.reserved, |free, letter| free & !(1 << letter));
        }
        let mut allowed: Vec<Letters> =
            pins.letters.iter().map(|pin| pin.map_or(free, |letter| 1 << letter)).collect();
        if given.no_self {
            for (name, allowed) in text.names.iter().zip(&mut allowed) {
                *allowed &= !name
                    .parse()
                    .ok()
                    .and_then(|letter| alphabet.index(letter))
                    .map_or(0, |itself| 1 << itself);
                if *allowed == 0 {
                    return Err(Objection::StandsForItself(name.clone()));
                }
            }
        }
        let mut rules = Self { allowed, one_to_one, cribs: Vec::new(), layouts: Vec::new() };
        for crib in given.cribs {
            rules.cribs.push(rules.placements(text, crib, alphabet, spaced));
            let (mut layouts, mut tries) = (Vec::new(), 0);
            rules.lay_out(&rules.cribs, rules.allowed.clone(), &mut layouts, &mut tries);
            if layouts.is_empty() {
                return Err(Objection::Crib(crib.clone()));
            }
            rules.layouts = layouts;
        }
        Ok(rules)
    }

    /// Whether a key obeys the clues.
    pub fn allows(&self, key: &[u8]) -> bool {
        key.iter().zip(&self.allowed).all(|(letter, allowed)| allowed >> letter & 1 != 0)
    }

    /// The nearest one-to-one key. Of the symbols that share a letter, the commonest keeps it.
    pub fn made_one_to_one(&self, key: &[u8], counts: &[usize]) -> Option<Vec<u8>> {
        let mut order: Vec<usize> = (0..key.len()).collect();
        order.highest_first(|&symbol| counts[symbol] as f64);
        let (mut key, mut used): (Vec<u8>, Letters) = (key.to_vec(), 0);
        order.retain(|&symbol| {
            let is_taken = used >> key[symbol] & 1 != 0;
            used |= 1 << key[symbol];
            is_taken
        });
        for symbol in order {
            key[symbol] = members(self.allowed[symbol] & !used).next()?;
            used |= 1 << key[symbol];
        }
        Some(key)
    }

    /// Whether a key brings out every crib.
    pub fn shows_cribs(&self, key: &[u8]) -> bool {
        self.cribs.iter().all(|places| {
            places.iter().any(|place| place.iter().all(|&(symbol, letter)| key[symbol] == letter))
        })
    }

    fn placements(&self, text: &Ciphertext, crib: &str, alphabet: &Alphabet, spaced: bool) -> Vec<Placement> {
        // Each letter, and whether a word break comes before it, where the crib says.
        let mut letters = Vec::new();
        let mut broken = Some(false);
        for character in alphabet.fold(crib).chars() {
            match alphabet.index(character) {
                Some(letter) => letters.push((letter, broken.replace(false))),
                None if character.is_alphabetic() => return Vec::new(),
                None if character.is_whitespace() => broken = Some(true),
                None => broken = broken.filter(|&broken| broken),
            }
        }
        // A crib typed without spaces may still span words.
        let spaced = spaced && crib.trim().contains(char::is_whitespace);
        let mut placements = BTreeSet::new();
        let mut placement = Placement::new();
        for start in 0..(text.symbols.len() + 1).saturating_sub(letters.len().max(1)) {
            placement.clear();
            let fits = letters.iter().zip(start..).all(|(&(letter, broken), at)| {
                let symbol = usize::from(text.symbols[at]);
                let clashes = |&(other, its): &(usize, u8)| {
                    if other == symbol { its != letter } else { self.one_to_one && its == letter }
                };
                let misplaced_break = spaced
                    && at > start
                    && broken.is_some_and(|broken| broken != (text.gaps[at] >= Gap::Word));
                let fits = self.allowed[symbol] >> letter & 1 != 0
                    && !misplaced_break
                    && !placement.iter().any(clashes);
                if !placement.contains(&(symbol, letter)) {
                    placement.push((symbol, letter));
                }
                fits
            });
            if fits && !placements.contains(&placement) {
                placements.insert(placement.clone());
            }
        }
        placements.into_iter().collect()
    }

    fn lay_out(
        &self,
        cribs: &[Vec<Placement>],
        allowed: Vec<Letters>,
        layouts: &mut Vec<Vec<Letters>>,
        tries: &mut usize,
    ) {
        let Some((placements, rest)) = cribs.split_first() else { return layouts.push(allowed) };
        for placement in placements {
            *tries += 1;
            if layouts.len() == MOST_LAYOUTS || *tries > MOST_TRIES {
                return;
            }
            if placement.iter().all(|&(symbol, letter)| allowed[symbol] >> letter & 1 != 0) {
                let taken = placement
                    .iter()
                    .fold(0, |taken, (_, letter)| taken | Letters::from(self.one_to_one) << letter);
                let mut narrowed: Vec<Letters> = allowed.iter().map(|letters| letters & !taken).collect();
                placement.iter().for_each(|&(symbol, letter)| narrowed[symbol] = 1 << letter);
                if !narrowed.contains(&0) {
                    self.lay_out(rest, narrowed, layouts, tries);
                }
            }
        }
    }
}
