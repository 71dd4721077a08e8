//! Finds the keyword behind a key, spending effort only where the key shows signs of one.

use cryptkicker_model::tables::{Cost, NAT};

use super::Keyword;
use super::chains::Chains;
use super::overlap::{odds, parallel_steps};
use super::row::Row;
use super::search::Search;
use super::vocabulary::Vocabulary;
use crate::Model;

/// The [`parallel_steps`] that a key needs to be tried as K3 in a hurry.
const PARALLEL: u32 = 25;
/// The [`odds`] at which K3 is worth a long search, and K4 any.
const BOTH_KEYED: f64 = 1.0;

/// The keyword behind a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    /// The likeliest of those that fit.
    pub keyword: Keyword,
    /// The cost of a setter who uses a keyed alphabet ending up with this key, by any keyword.
    pub cost: Cost,
    /// The plain letter for every cipher letter of the alphabet.
    pub full: Vec<u8>,
}

/// Finds the keywords behind the keys of one text.
pub(crate) struct Finder<'m> {
    pub(super) model: &'m Model,
    pub(super) vocabularies: Vec<Vocabulary<'m>>,
    places: Vec<u8>,
    pub(super) size: usize,
    /// The cost of a key that was picked at random.
    pub(super) random: Cost,
    /// The cost of one particular offset.
    pub(super) offset: Cost,
}

impl<'m> Finder<'m> {
    /// `places` has each cipher symbol's place in the model's alphabet.
    pub fn new(model: &'m Model, places: &[u8]) -> Self {
        let size = model.alphabet().letters().len();
        let choice = |among: usize| NAT * (among as f64).ln();
        let random = (1..=size).rev().take(places.len()).map(choice).sum::<f64>() as Cost;
        let offset = choice(size).round() as Cost;
        Self {
            model,
            vocabularies: Vocabulary::all_for(model),
            places: places.to_vec(),
            size,
            random,
            offset,
        }
    }

    /// The keyword behind `key`, which has each symbol's plain letter, if that is likelier than a random key.
    /// Shifts have none, and nor have keys with too few letters to tell.
    ///
    /// Unless `thorough`, it tries only the K3 keys that look like one, and no K4.
    pub fn find(&self, key: &[u8], thorough: bool) -> Option<Found> {
        let plain = self.plain_row(key)?;
        let cipher = plain.inverse();
        let mut search = Search::new(self, if thorough { 300_000 } else { 8_000 });
        search.one_row(&plain, &cipher);
        if search.is_decided() {
            return search.finish();
        }
        if thorough {
            let both_keyed = odds(&plain, &cipher, self.model) >= BOTH_KEYED;
            if let Some(chains) = Chains::new(&plain) {
                let likely = both_keyed || chains.are_swaps();
                search.same_rows(&chains, if likely { 20_000 } else { 600 }, likely);
            }
            if both_keyed && !search.is_decided() {
                search.two_rows(&plain, &cipher);
            }
        } else if parallel_steps(&cipher) >= PARALLEL
            && let Some(chains) = Chains::new(&plain)
        {
            search.same_rows(&chains, 300, false);
        }
        search.finish()
    }

    /// The plain letter for each cipher letter, unless the key can have no keyword.
    fn plain_row(&self, key: &[u8]) -> Option<Row> {
        let mut plain = Row::blank(self.size);
        for (&place, &letter) in self.places.iter().zip(key) {
            *plain.get_mut(usize::from(place))? = (usize::from(letter) < self.size).then_some(letter)?;
        }
        let known = self.size - plain.free().count_ones() as usize;
        let shift = |(&place, &letter): (&u8, &u8)| {
            (self.size + usize::from(place) - usize::from(letter)) % self.size
        };
        let mut shifts = self.places.iter().zip(key).map(shift);
        let is_shift = shifts.next().is_none_or(|first| shifts.all(|other| other == first));
        (known == key.len() && known * 2 + 2 >= self.size && !is_shift).then_some(plain)
    }
}
