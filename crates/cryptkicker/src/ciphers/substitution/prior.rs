//! How likely a key is before the text is read. People choose shifts far more often than chance would.

use cryptkicker_model::tables::{Cost, NAT};

use super::rules::Rules;
use super::theory::Theory;
use crate::keyword::Found;
use crate::score::chance;
use crate::{Alphabet, Keyword};

/// The cost of one particular shift: one puzzle in ten or so, shared among the shifts.
const SHIFT: Cost = 55;
const ATBASH: Cost = 45;
/// The cost of the obvious key: one printed above the text, 1 for `a` and so on, or the Polybius square.
const OBVIOUS: Cost = 10;

/// The cost of the setter using a keyword at all.
const KEYED: Cost = 15;
/// How much cheaper than a random key a keyword must be to be believed.
const CLEAR_KEYWORD: Cost = 65;

/// A key with a short description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Keyed(Keyword),
    Shift(usize),
    Atbash,
    /// One that `encrypt` has no option for.
    Other,
}

pub(super) struct KeyPrior<'a> {
    theory: Theory<'a>,
    /// Each symbol's place in the alphabet, if they are all letters of it.
    pub places: Option<Vec<u8>>,
    named: Vec<(Name, Cost, Vec<u8>)>,
    /// The cost of any one key among all that the clues allow.
    random: Cost,
    /// The cost of the symbols as chance, less what their frequencies alone account for.
    symbol_overhead: Cost,
}

impl<'a> KeyPrior<'a> {
    pub fn new(theory: &Theory<'a>, rules: &Rules) -> Self {
        let (names, alphabet) = (&theory.text.names, theory.model.alphabet());
        let open = rules.allowed.iter().filter(|allowed| !allowed.is_power_of_two());
        let choices = open.clone().fold(0, |all, allowed| all | allowed).count_ones() as usize;
        let random = if theory.homophonic {
            // Setters give most homophones to the common letters, which makes a key cheaper to guess.
            open.count() as f64 * (choices.max(2) as f64 * 0.7).ln()
        } else {
            (0..open.count()).map(|taken| (choices.saturating_sub(taken).max(1) as f64).ln()).sum()
        };
        let places = names.iter().map(|name| alphabet.index(name.parse().ok()?)).collect();
        let symbol_overhead = if theory.homophonic { chance::of_symbols(theory.excerpt) } else { 0 };
        let mut prior = Self {
            theory: *theory,
            places,
            named: Vec::new(),
            random: (NAT * random) as Cost,
            symbol_overhead,
        };
        if let Some(places) = prior.places.clone() {
            prior.name_rotations(&places, alphabet, Name::Shift, Name::Atbash);
            prior.name_printed_row(&places, alphabet);
        } else if let Some(numbers) =
            names.iter().map(|name| name.parse().ok()).collect::<Option<Vec<usize>>>()
        {
            prior.name_numberings(&numbers, alphabet);
        }
        prior
    }

    fn add(&mut self, name: Name, cost: Cost, key: impl Iterator<Item = Option<usize>>) {
        let key: Option<Vec<u8>> = key.map(|letter| Some(letter? as u8)).collect();
        let is_one_to_one = |key: &Vec<u8>| {
            key.iter().fold(0u64, |used, letter| used | 1 << letter).count_ones() as usize == key.len()
        };
        self.named.extend(key.filter(is_one_to_one).map(|key| (name, cost, key)));
    }

    fn name_rotations(
        &mut self,
        places: &[u8],
        alphabet: &Alphabet,
        shifted: fn(usize) -> Name,
        reversed: Name,
    ) {
        let (size, places) = (alphabet.letters().len(), places.iter().map(|&place| usize::from(place)));
        for shift in 0..size {
            self.add(shifted(shift), SHIFT, places.clone().map(|place| Some((place + size - shift) % size)));
        }
        self.add(reversed, ATBASH, places.map(|place| Some(size - 1 - place)));
    }

    fn name_printed_row(&mut self, places: &[u8], alphabet: &Alphabet) {
        let row: Vec<Option<u8>> =
            self.theory.text.key_row.iter().flatten().map(|&letter| alphabet.index(letter)).collect();
        if row.len() == alphabet.letters().len() {
            // Tools disagree about which way a printed row runs.
            self.add(
                Name::Other,
                OBVIOUS,
                places.iter().map(|&place| row.iter().position(|&cipher| cipher == Some(place))),
            );
            self.add(
                Name::Other,
                OBVIOUS,
                places.iter().map(|&place| row[usize::from(place)].map(usize::from)),
            );
        }
    }

    fn name_numberings(&mut self, numbers: &[usize], alphabet: &Alphabet) {
        let size = alphabet.letters().len();
        let places: Vec<u8> =
            numbers.iter().map(|number| ((number % size + size - 1) % size) as u8).collect();
        self.add(
            Name::Other,
            OBVIOUS,
            numbers.iter().map(|number| number.checked_sub(1).filter(|&place| place < size)),
        );
        self.name_rotations(&places, alphabet, |_| Name::Other, Name::Other);
        let square = |&number: &usize| {
            let (row, column) =
                ((number / 10).checked_sub(1)?, (number % 10).checked_sub(1).filter(|&column| column < 5)?);
            alphabet
                .index("abcdefghiklmnopqrstuvwxyz".chars().nth(row.checked_mul(5)? + column)?)
                .map(usize::from)
        };
        self.add(Name::Other, OBVIOUS, numbers.iter().map(square));
    }

    /// Takes note of a keyword that explains `key`, if it is a better explanation than chance.
    pub fn extend(&mut self, found: Option<Found>, key: &[u8]) {
        if let Some(found) = found.filter(|found| KEYED + found.cost + CLEAR_KEYWORD < self.random) {
            self.named.push((Name::Keyed(found.keyword), KEYED + found.cost, key.into()));
        }
    }

    /// The keys to try before any search.
    pub fn named_keys(&self) -> Vec<Vec<u8>> {
        self.named.iter().map(|(_, _, key)| key.clone()).collect()
    }

    pub fn name(&self, key: &[u8]) -> Option<&Name> {
        self.named
            .iter()
            .filter(|(_, _, named)| named == key)
            .min_by_key(|(_, cost, _)| *cost)
            .map(|(name, ..)| name)
    }

    pub fn cost(&self, key: &[u8]) -> Cost {
        let named = self.named.iter().filter(|(_, _, named)| named[0] == key[0] && named == key);
        named.map(|&(_, cost, _)| cost).fold(self.random, Cost::min) + self.homophone_cost(key)
    }

    /// The cost of each letter's choice among its symbols: what the symbols cost as chance, less the part
    /// that the frequencies of the plain letters explain.
    pub fn homophone_cost(&self, key: &[u8]) -> Cost {
        if !self.theory.homophonic {
            return 0;
        }
        let mut counts = [0.0; Alphabet::MOST_LETTERS];
        key.iter()
            .zip(&self.theory.excerpt.counts)
            .for_each(|(&letter, &count)| counts[usize::from(letter)] += count as f64);
        let length = self.theory.excerpt.len() as f64;
        let entropy: f64 =
            counts.iter().filter(|&&count| count > 0.0).map(|count| count * (length / count).ln()).sum();
        self.symbol_overhead - (NAT * entropy) as Cost
    }
}
