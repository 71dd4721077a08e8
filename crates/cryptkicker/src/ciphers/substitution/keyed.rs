//! Keywords as evidence: a key that a keyword explains is far likelier than one that none does.

use cryptkicker_model::tables::Cost;

use super::attempt::Attempt;
use crate::Budget;
use crate::keyword::Finder;

/// How many of the best keys are checked for a keyword.
const KEYS_CHECKED: usize = 100;
/// Symbols on which a reading this close to the best disagrees are left for the keyword to settle.
const CLOSE: Cost = 60;

/// Looks for a keyword behind the attempt's best keys, and ranks them again.
pub(super) fn weigh(attempt: &mut Attempt, budget: &Budget) {
    let (Some(places), Some(best)) = (attempt.pool.prior.places.clone(), attempt.best()) else { return };
    if attempt.theory.homophonic || attempt.pool.prior.name(&best.key).is_some() {
        return;
    }
    let model = attempt.theory.model;
    let finder = Finder::new(model, &places);
    let rivals = || attempt.pool.readings.iter().take_while(|reading| reading.cost <= best.cost + CLOSE);
    let sure =
        (0..places.len()).filter(|&symbol| rivals().all(|rival| rival.key[symbol] == best.key[symbol]));
    let (sure_places, sure_letters): (Vec<u8>, Vec<u8>) =
        sure.map(|symbol| (places[symbol], best.key[symbol])).unzip();

    let pool = &mut attempt.pool;
    let keys = pool.readings.iter().take(KEYS_CHECKED).map(|reading| &reading.key);
    let keywords: Vec<_> = keys.filter_map(|key| Some((finder.find(key, false)?, key.clone()))).collect();
    pool.explain(keywords);
    let all_sure = sure_places.len() == places.len();
    if all_sure && pool.prior.name(&pool.readings[0].key).is_some() {
        return;
    }

    // The right key may not have been judged at all, but the sure letters can still give the keyword.
    let Some(found) = Finder::new(model, &sure_places).find(&sure_letters, true) else { return };
    let key: Vec<u8> = places.iter().map(|&place| found.full[usize::from(place)]).collect();
    let keyword = if all_sure { Some(found) } else { finder.find(&key, true) };
    pool.explain(keyword.map(|found| (found, key.as_slice().into())));
    attempt.consider(&key, budget);
}
