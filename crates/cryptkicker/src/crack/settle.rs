//! The second opinions that only an answer is worth.

use cryptkicker_model::tables::{Cost, NAT};

use super::race::{Race, Source};
use super::verdict::RELEVANT;
use crate::Budget;
use crate::rank::Rank;
use crate::score::{self, Draft, Rereader};
use crate::text::{Ciphertext, Excerpt};

/// A reading with worse odds than these is no tie between words, but gibberish.
const LEAST_FOR_DEEP: f64 = -20.0;

/// A keyword can lift a solver's reading, so one near the lead is settled as well as the leader.
pub(super) fn settle(race: &mut Race, budget: &Budget) {
    let Some(leader) = race.leader() else { return };
    let is_near = |source: &Source| {
        *source == leader
            || race.layer(*source).is_paste() && race.odds(*source) > race.odds(leader) - RELEVANT
    };
    for source in race.sources().filter(is_near).collect::<Vec<_>>() {
        match source {
            Source::Solver(number) => race.change_solver(number, |solver| solver.settle(budget)),
            Source::Reading(number) if source == leader => _ = reread(race, number),
            Source::Reading(_) => {}
        }
    }
    let leader = race.leader().filter(|&leader| race.odds(leader) > LEAST_FOR_DEEP);
    match (leader, race.field.options.deep.as_deref()) {
        (Some(Source::Solver(number)), Some(deep)) => {
            race.change_solver(number, |it| it.reread_deeply(deep, budget))
        }
        (Some(Source::Reading(number)), Some(deep)) => _ = reread_deeply(race, number, deep, budget),
        _ => {}
    }
}

/// The readings that differ from the best only in their letters, the best first, if any does.
fn like(race: &Race, best: usize) -> Option<Vec<usize>> {
    let best = &race.readings[best];
    let is_like = |&number: &usize| {
        let other = &race.readings[number];
        std::ptr::eq(other.layer, best.layer)
            && std::ptr::eq(other.model, best.model)
            && (other.spaced, other.padding, other.letters.len())
                == (best.spaced, best.padding, best.letters.len())
            && other.odds > best.odds - RELEVANT
    };
    let mut like: Vec<usize> = (0..race.readings.len()).filter(is_like).collect();
    like.highest_first(|&it| race.readings[it].odds);
    like.iter().any(|&number| race.readings[number].letters != best.letters).then_some(like)
}

/// How far each of some readings is behind the first.
fn costs(race: &Race, like: &[usize]) -> Vec<Cost> {
    let behind = |&number: &usize| race.readings[like[0]].odds - race.readings[number].odds;
    like.iter().map(|number| (NAT * behind(number)).round() as Cost).collect()
}

fn rank_again(race: &mut Race, like: &[usize], new: Vec<Cost>) {
    for ((&number, old), new) in like.iter().zip(costs(race, like)).zip(new) {
        race.readings[number].odds -= f64::from(new - old) / NAT;
    }
}

fn reread(race: &mut Race, best: usize) -> Option<()> {
    let (like, best) = (like(race, best)?, &race.readings[best]);
    let plain = best.plaintext()?;
    let text = Ciphertext::of_letters(&plain[..plain.len() - best.padding]).ok()?;
    let readings = like.iter().map(|&number| &race.readings[number]).zip(costs(race, &like));
    let readings: Vec<_> = readings.map(|(it, cost)| (&it.letters[..], it.text_cost, cost)).collect();
    let new = score::reread(best.model, &Excerpt::of(&text), best.spaced, &readings);
    rank_again(race, &like, new);
    Some(())
}

fn reread_deeply(race: &mut Race, best: usize, rereader: &dyn Rereader, budget: &Budget) -> Option<()> {
    let (like, best) = (like(race, best)?, &race.readings[best]);
    let draft = |(&number, cost): (&usize, Cost)| Draft { cost, key_cost: race.readings[number].key_cost };
    let drafts: Vec<Draft> = like.iter().zip(costs(race, &like)).map(draft).collect();
    let write = |place: usize| race.readings[like[place]].in_words(budget).unwrap_or_default();
    let new = score::reread_deeply(rereader, best.model, best.layer.text.len(), &drafts, write, budget)?;
    rank_again(race, &like, new);
    Some(())
}
