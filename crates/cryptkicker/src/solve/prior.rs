//! How likely a key is before the text is read. People choose shifts far more often than chance would.

use cryptkicker_model::tables::{Cost, NAT};

use super::rules::Rules;
use crate::Alphabet;
use crate::ciphertext::Ciphertext;

/// The cost of one particular shift: one puzzle in ten or so, shared among the shifts.
const SHIFT: Cost = 55;
const ATBASH: Cost = 45;
/// The cost of a key that is printed above the text being the key.
const PRINTED: Cost = 10;

/// A key with a short description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Shift(usize),
    Atbash,
    Printed,
}

pub(super) struct KeyPrior {
    named: Vec<(Name, Cost, Vec<u8>)>,
    /// The cost of any one key among all that the clues allow.
    random: Cost,
}

impl KeyPrior {
    pub fn new(text: &Ciphertext, alphabet: &Alphabet, rules: &Rules) -> Self {
        let size = alphabet.letters().len();
        let open = rules.allowed.iter().filter(|allowed| !allowed.is_power_of_two());
        let choices = open.clone().fold(0, |all, allowed| all | allowed).count_ones() as usize;
        let random = (0..open.count())
            .map(|taken| NAT * (choices.saturating_sub(taken).max(1) as f64).ln())
            .sum::<f64>() as Cost;

        let mut named = Vec::new();
        let places: Option<Vec<usize>> =
            text.names.iter().map(|name| alphabet.index(name.parse().ok()?).map(usize::from)).collect();
        if let Some(places) = places {
            let mut add = |name, cost, plain: &dyn Fn(usize) -> Option<usize>| {
                named.extend(
                    places
                        .iter()
                        .map(|&place| Some(plain(place)? as u8))
                        .collect::<Option<_>>()
                        .map(|key| (name, cost, key)),
                );
            };
            (0..size).for_each(|shift| {
                add(Name::Shift(shift), SHIFT, &|place| Some((place + size - shift) % size))
            });
            add(Name::Atbash, ATBASH, &|place| Some(size - 1 - place));
            // Tools disagree about which way a printed row runs.
            let row = text.key_row.as_ref().and_then(|row| {
                row.iter().map(|&letter| alphabet.index(letter).map(usize::from)).collect::<Option<Vec<_>>>()
            });
            if let Some(row) = row {
                add(Name::Printed, PRINTED, &|place| row.iter().position(|&cipher| cipher == place));
                add(Name::Printed, PRINTED, &|place| row.get(place).copied());
            }
        }
        Self { named, random }
    }

    /// The keys to try before any search.
    pub fn named_keys(&self) -> Vec<Vec<u8>> {
        self.named.iter().map(|(_, _, key)| key.clone()).collect()
    }

    pub fn name(&self, key: &[u8]) -> Option<Name> {
        self.named.iter().find(|(_, _, named)| named == key).map(|&(name, ..)| name)
    }

    pub fn cost(&self, key: &[u8]) -> Cost {
        self.named
            .iter()
            .filter(|(_, _, named)| named == key)
            .map(|&(_, cost, _)| cost)
            .fold(self.random, Cost::min)
    }
}
