//! How likely a key is before the text is read.

use cryptkicker_model::tables::{Cost, NAT};

use super::named::{self, Name, NamedKey};
use super::rules::Rules;
use super::scope::Scope;
use super::theory::Theory;
use crate::Alphabet;
use crate::keyword::Found;
use crate::score::chance;

/// The cost of the setter using a keyword at all.
const KEYED: Cost = 15;
/// How much cheaper than a random key a keyword must be to be believed.
const CLEAR_KEYWORD: Cost = 65;

/// The cost of the setter writing one wrong symbol somewhere.
const SLIP: Cost = 45;

pub(super) struct KeyPrior<'a> {
    theory: Theory<'a>,
    /// Each symbol's place in the alphabet, if they are all letters of it.
    pub places: Option<Vec<u8>>,
    named: Vec<NamedKey>,
    /// The cost of any one key among all that the clues allow.
    pub random: Cost,
    /// The cost of the symbols as chance, less what their frequencies alone account for.
    symbol_overhead: Cost,
}

impl<'a> KeyPrior<'a> {
    /// `wanted` is the number of readings that the answer should have.
    pub fn new(theory: &Theory<'a>, rules: &Rules, scope: Scope, wanted: usize) -> Self {
        let (names, alphabet) = (&theory.text.names, theory.model.alphabet());
        let open = rules.allowed.iter().filter(|allowed| !allowed.is_power_of_two());
        let choices = open.clone().fold(0, |all, allowed| all | allowed).count_ones() as usize;
        let random = if theory.homophonic {
            // Setters give most homophones to the common letters, which makes a key cheaper to guess.
            open.count() as f64 * (choices.max(2) as f64 * 0.7).ln()
        } else {
            (0..open.count()).map(|taken| (choices.saturating_sub(taken).max(1) as f64).ln()).sum()
        };
        let places: Option<Vec<u8>> = names.iter().map(|name| alphabet.index(name.parse().ok()?)).collect();
        let symbol_overhead = if theory.homophonic { chance::of_symbols(theory.excerpt) } else { 0 };
        let named = named::likeliest(theory, places.as_deref(), rules, scope, wanted);
        Self { theory: *theory, places, named, random: (NAT * random) as Cost, symbol_overhead }
    }

    /// Takes note of a keyword that explains `key`, if it is a better explanation than chance.
    pub fn extend(&mut self, found: Found, key: &[u8]) {
        if KEYED + found.cost + CLEAR_KEYWORD < self.random {
            self.named.push(NamedKey {
                name: Name::Keyed(found.keyword),
                cost: KEYED + found.cost,
                key: key.into(),
            });
        }
    }

    /// The keys to try before any search.
    pub fn named_keys(&self) -> Vec<Vec<u8>> {
        self.named.iter().map(|named| named.key.clone()).collect()
    }

    pub fn name(&self, key: &[u8]) -> Option<&Name> {
        self.cheapest_name(key).map(|named| &named.name)
    }

    /// How much cheaper a key is than one without a name.
    pub fn lead(&self, key: &[u8]) -> Cost {
        self.cheapest_name(key).map_or(0, |named| (self.random - named.cost).max(0))
    }

    pub fn cost(&self, key: &[u8]) -> Cost {
        self.random - self.lead(key) + self.homophone_cost(key) + self.slip_cost(key)
    }

    /// The symbol that occurs once and shares its letter with another, in a key that is otherwise one to one.
    pub fn slip(&self, key: &[u8]) -> Option<usize> {
        let letters = key.iter().fold(0u64, |letters, letter| letters | 1 << letter);
        let is_slip = |&symbol: &usize| {
            self.theory.excerpt.counts[symbol] == 1
                && key.iter().filter(|&&other| other == key[symbol]).count() > 1
        };
        let has_one = !self.theory.homophonic && (letters.count_ones() as usize) < key.len();
        has_one.then(|| (0..key.len()).rev().find(is_slip)).flatten()
    }

    fn slip_cost(&self, key: &[u8]) -> Cost {
        self.slip(key).map_or(0, |_| SLIP + (NAT * (self.theory.excerpt.len() as f64).ln()) as Cost)
    }

    fn cheapest_name(&self, key: &[u8]) -> Option<&NamedKey> {
        self.named
            .iter()
            .filter(|named| named.key[0] == key[0] && named.key == key)
            .min_by_key(|named| named.cost)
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
