//! The keys that have a short description, and are tried before any search. People choose shifts far more
//! often than chance would.

use cryptkicker_model::tables::{Cost, NAT};

use super::rules::Rules;
use super::scope::Scope;
use super::theory::Theory;
use crate::Keyword;
use crate::ngrams::ngram_cost;

/// The cost of one particular shift: one puzzle in ten or so, shared among the shifts.
const SHIFT: Cost = 55;
const ATBASH: Cost = 45;
/// The cost of the key being affine: one puzzle in thirty, still to be shared among such keys.
const AFFINE: Cost = 35;
/// The cost of the obvious key: one printed above the text, 1 for `a` and so on, or the Polybius square.
const OBVIOUS: Cost = 10;
/// The cipher alphabet that people take from a keyboard, and the cost of that.
pub(super) const KEYBOARD: (&str, Cost) = ("qwertyuiopasdfghjklzxcvbnm", 70);

/// How many affine keys are kept for their letter frequencies, and how many of those for their n-grams.
const AFFINE_BY_FREQUENCY: usize = 48;
const AFFINE_BY_NGRAMS: usize = 4;
/// How many of the other keys are worth reading as words, unless more readings are wanted.
const OTHERS_BY_NGRAMS: usize = 8;
/// This many letters tell the right key from wrong ones, so that only the best of each kind is kept.
const SAMPLE: usize = 100;

/// A key with a short description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Keyed(Keyword),
    Shift(usize),
    Atbash,
    /// The letter at place `x` is written as the one at `times * x + plus`. The fields are in that order.
    Affine(usize, usize),
    /// One that `encrypt` has no option for.
    Other,
}

pub(super) struct NamedKey {
    pub name: Name,
    /// The cost of the setter choosing it.
    pub cost: Cost,
    pub key: Vec<u8>,
}

/// The named keys that obey the rules and whose letters read best. `places` are the symbols' places in the
/// alphabet, if they are all letters of it.
pub(super) fn likeliest(
    theory: &Theory,
    places: Option<&[u8]>,
    rules: &Rules,
    scope: Scope,
    wanted: usize,
) -> Vec<NamedKey> {
    let size = theory.model.alphabet().letters().len();
    let mut list = List { theory, rules, scope, size, keys: Vec::new() };
    let few = |count: usize| if theory.excerpt.len() < SAMPLE { count } else { 1 };
    let mut keys = Vec::new();
    if let Some(places) = places {
        list.add_affine(places);
        keys = list.take_best(few(AFFINE_BY_NGRAMS));
        list.add_rotations(places, Name::Shift, Name::Atbash);
        list.add_printed_row(places);
        list.add_keyboard(places);
    } else if let Some(numbers) =
        theory.text.names.iter().map(|name| name.parse().ok()).collect::<Option<Vec<usize>>>()
    {
        list.add_numberings(&numbers);
    }
    // With no other keys to be runners-up, these must be.
    let wanted = if theory.named_only { wanted } else { 0 };
    keys.extend(list.take_best(few(OTHERS_BY_NGRAMS).max(wanted)));
    keys
}

struct List<'a> {
    theory: &'a Theory<'a>,
    rules: &'a Rules,
    scope: Scope,
    /// The number of letters in the alphabet.
    size: usize,
    keys: Vec<NamedKey>,
}

impl List<'_> {
    fn add(&mut self, name: Name, cost: Cost, key: impl Iterator<Item = Option<usize>>) {
        let key: Option<Vec<u8>> = key.map(|letter| Some(letter? as u8)).collect();
        let is_allowed = |key: &Vec<u8>| {
            let used = key.iter().fold(0u64, |used, letter| used | 1 << letter);
            used.count_ones() as usize == key.len() && self.rules.allows(key) && self.rules.shows_cribs(key)
        };
        self.keys.extend(key.filter(is_allowed).map(|key| NamedKey { name, cost, key }));
    }

    /// Empties the list, and returns the `count` keys that read best as letter n-grams. The obvious keys and
    /// the identity are kept besides, since they are right even for a text that is mostly names.
    fn take_best(&mut self, count: usize) -> Vec<NamedKey> {
        let (tables, symbols) = (self.theory.model.tables(), &self.theory.excerpt.symbols);
        // The start of a text may be a title in the clear.
        let sample = symbols.iter().skip(symbols.len().saturating_sub(SAMPLE) / 2).take(SAMPLE);
        let (mut kept, mut rest): (Vec<_>, Vec<_>) =
            self.keys.drain(..).partition(|named| named.cost == OBVIOUS || named.name == Name::Shift(0));
        rest.sort_by_cached_key(|named| {
            named.cost + ngram_cost(&tables, sample.clone().map(|&symbol| named.key[usize::from(symbol)]))
        });
        kept.extend(rest.into_iter().take(count));
        kept
    }

    fn add_rotations(&mut self, places: &[u8], shifted: fn(usize) -> Name, reversed: Name) {
        let (size, places) = (self.size, places.iter().map(|&place| usize::from(place)));
        for shift in 0..if self.scope.caesar { size } else { 1 } {
            self.add(shifted(shift), SHIFT, places.clone().map(|place| Some((place + size - shift) % size)));
        }
        if self.scope.atbash {
            self.add(reversed, ATBASH, places.map(|place| Some(size - 1 - place)));
        }
    }

    /// Adds the affine keys whose letters are commonest, less those that have a shorter name.
    fn add_affine(&mut self, places: &[u8]) {
        let (size, Scope { caesar, atbash, affine, .. }) = (self.size, self.scope);
        if !affine {
            return;
        }
        let ngrams = self.theory.model.tables().ngrams;
        // Written twice, so that adding to a place needs no remainder.
        let frequencies = ngrams.row(ngrams.blank()).repeat(2);
        let mut ranked = Vec::new();
        for times in 1..size {
            let Some(inverse) = (1..size).find(|inverse| times * inverse % size == 1) else { continue };
            // A key deciphers `place` as `inverse * place + offset`. All the offsets are scored at once.
            let mut costs = vec![0; size];
            for (&place, &count) in places.iter().zip(&self.theory.excerpt.counts) {
                let row = &frequencies[inverse * usize::from(place) % size..];
                costs.iter_mut().zip(row).for_each(|(sum, &cost)| *sum += count * usize::from(cost));
            }
            ranked.extend(costs.into_iter().enumerate().map(|(offset, cost)| (cost, times, inverse, offset)));
        }
        let cost = AFFINE + (NAT * (ranked.len().max(1) as f64).ln()) as Cost;
        ranked.sort_unstable();
        for (_, times, inverse, offset) in ranked {
            let plus = times * (size - offset) % size;
            let is_shift = times == 1 && (caesar || plus == 0);
            if !(is_shift || atbash && (times, plus) == (size - 1, size - 1)) {
                let key = places.iter().map(|&place| Some((inverse * usize::from(place) + offset) % size));
                self.add(Name::Affine(times, plus), cost, key);
            }
            if self.keys.len() == AFFINE_BY_FREQUENCY {
                break;
            }
        }
    }

    fn add_printed_row(&mut self, places: &[u8]) {
        let alphabet = self.theory.model.alphabet();
        let row: Vec<Option<u8>> =
            self.theory.text.key_row.iter().flatten().map(|&letter| alphabet.index(letter)).collect();
        if self.scope.free && row.len() == self.size {
            // Tools disagree about which way a printed row runs.
            let place_in_row = |&place: &u8| row.iter().position(|&cipher| cipher == Some(place));
            self.add(Name::Other, OBVIOUS, places.iter().map(place_in_row));
            self.add(
                Name::Other,
                OBVIOUS,
                places.iter().map(|&place| row[usize::from(place)].map(usize::from)),
            );
        }
    }

    fn add_keyboard(&mut self, places: &[u8]) {
        let letters = self.theory.model.alphabet().letters();
        if self.scope.free && self.size == KEYBOARD.0.len() {
            self.add(
                Name::Other,
                KEYBOARD.1,
                places.iter().map(|&it| KEYBOARD.0.find(letters[usize::from(it)])),
            );
        }
    }

    fn add_numberings(&mut self, numbers: &[usize]) {
        let (size, alphabet) = (self.size, self.theory.model.alphabet());
        let places: Vec<u8> =
            numbers.iter().map(|number| ((number % size + size - 1) % size) as u8).collect();
        self.add(
            Name::Other,
            OBVIOUS,
            numbers.iter().map(|number| number.checked_sub(1).filter(|&place| place < size)),
        );
        self.add_rotations(&places, |_| Name::Other, Name::Other);
        let square = |&number: &usize| {
            let (row, column) =
                ((number / 10).checked_sub(1)?, (number % 10).checked_sub(1).filter(|&column| column < 5)?);
            alphabet
                .index("abcdefghiklmnopqrstuvwxyz".chars().nth(row.checked_mul(5)? + column)?)
                .map(usize::from)
        };
        if self.scope.free {
            self.add(Name::Other, OBVIOUS, numbers.iter().map(square));
        }
    }
}
