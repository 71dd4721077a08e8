//! Finds the keyword behind a key, spending effort only where the key shows signs of one.

use super::chains::Chains;
use super::overlap::{odds, parallel_steps};
use super::row::Row;
use super::search::{Found, Search};
use super::setter::Setter;
use crate::Model;

/// The [`parallel_steps`] that a key needs to be tried as K3 in a hurry.
const PARALLEL: u32 = 25;
/// The [`odds`] at which K3 is worth a long search, and K4 any.
const BOTH_KEYED: f64 = 1.0;

/// Finds the keywords behind the keys of one text.
pub(crate) struct Finder<'m> {
    setter: Setter<'m>,
    places: Vec<u8>,
}

impl<'m> Finder<'m> {
    /// `places` has each cipher symbol's place in the model's alphabet.
    pub fn new(model: &'m Model, places: &[u8]) -> Self {
        Self { setter: Setter::new(model, places.len()), places: places.to_vec() }
    }

    /// The keyword behind `key`, which has each symbol's plain letter, if that is likelier than a random key.
    /// Shifts have none, and nor have keys with too few letters to tell.
    ///
    /// Unless `thorough`, it tries only the K3 keys that look like one, and no K4.
    pub fn find(&self, key: &[u8], thorough: bool) -> Option<Found> {
        let plain = self.plain_row(key)?;
        let cipher = plain.inverse();
        let mut search = Search::new(&self.setter, if thorough { 300_000 } else { 8_000 });
        search.one_row(&plain, &cipher);
        if search.is_decided() {
            return search.finish();
        }
        if thorough {
            let both_keyed = odds(&plain, &cipher, self.setter.model) >= BOTH_KEYED;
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
        let size = self.setter.size;
        let mut plain = Row::blank(size);
        for (&place, &letter) in self.places.iter().zip(key) {
            *plain.get_mut(usize::from(place))? = (usize::from(letter) < size).then_some(letter)?;
        }
        let known = size - plain.free().count_ones() as usize;
        let shift = |(&place, &letter): (&u8, &u8)| (size + usize::from(place) - usize::from(letter)) % size;
        let mut shifts = self.places.iter().zip(key).map(shift);
        let is_shift = shifts.next().is_none_or(|first| shifts.all(|other| other == first));
        (known == key.len() && known * 2 + 2 >= size && !is_shift).then_some(plain)
    }
}
