//! The symbols that `solve` would take a text to have, for those who only count them or lay them out.

use crate::Budget;
use crate::ciphers::substitution::{Race, Scope};
use crate::solve::Options;
use crate::text::{Ciphertext, Excerpt, TooManySymbols};

/// The microseconds of search that a doubt about the symbols is worth.
const WORK: f64 = 200e3;

/// The cut that reads best, or the likeliest where there is no doubt or none reads. It may have no symbols.
pub(crate) fn symbols(text: &str) -> Result<Ciphertext<'_>, TooManySymbols> {
    let mut cuts = Ciphertext::interpretations(text, Default::default(), None)?;
    let best = match cuts.len() {
        0 => return Ciphertext::read(text),
        1 => 0,
        _ => best_read(text).unwrap_or(0),
    };
    Ok(cuts.swap_remove(best))
}

fn best_read(text: &str) -> Option<usize> {
    let cuts = Ciphertext::interpretations(text, Default::default(), None).ok()?.into_iter();
    let cuts: Vec<_> =
        cuts.map(|cut| (Excerpt::of(&cut), cut)).map(|(excerpt, cut)| (cut, excerpt)).collect();
    let options = Options::default();
    let mut race = Race::new(&cuts, &options, Scope::ALL);
    let read = race.run_for(WORK, &Budget::unlimited()).filter(|best| best.odds > 0.0).and(race.text())?;
    cuts.iter().position(|(cut, _)| std::ptr::eq(cut, read))
}
