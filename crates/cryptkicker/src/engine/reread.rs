//! The second opinions that only an answer is worth.

use cryptkicker_model::tables::{Cost, NAT};

use super::appraisal::Sense;
use super::claim::Claim;
use super::reading::{self, Opener, Reading};
use super::schedule::Schedule;
use crate::Budget;
use crate::ciphers::{self, Step};
use crate::rank::Rank;
use crate::score::fit::RELEVANT;
use crate::score::{self, Draft};
use crate::text::Excerpt;

/// A reading with worse odds than these is no tie between words, but gibberish.
const LEAST_FOR_DEEP: f64 = -20.0;

/// Gathers the runners-up of the searches near the lead, and has the larger models rank the best readings again.
pub(super) fn settle(schedule: &mut Schedule, budget: &Budget) {
    let lead = schedule.lead();
    let near = schedule.readings.iter().filter(|reading| schedule.odds(reading) > lead - RELEVANT);
    let mut near: Vec<_> = near
        .filter_map(|it| Some((schedule.odds(it), it.search?, it.table()?, it.layer)))
        .map(|(odds, search, _, layer)| (odds, search, layer))
        .collect();
    near.highest_first(|near| near.0);
    for (rank, &(_, number, layer)) in near.iter().enumerate() {
        // A keyword can lift a table, so the best in the paste gets that chance even if another cipher leads.
        let is_first = near[..rank].iter().all(|other| !std::ptr::eq(other.2, layer));
        let search = &mut schedule.searches[number];
        let found = search.attack.conclude(is_first && (rank == 0 || layer.is_paste()), budget);
        let done = reading::judge(found, search, budget);
        schedule.take(Some(number), done);
    }
    rank_again(schedule, &|readings, costs| {
        let best = readings[0];
        let all: Vec<_> =
            readings.iter().zip(costs).map(|(it, &cost)| (&it.letters[..], it.text_cost, cost)).collect();
        match best.table() {
            Some(table) => Some(score::reread(best.model, table.theory.excerpt, best.spaced, &all)),
            None => {
                best.with_text(|text, _, _| score::reread(best.model, &Excerpt::of(text), best.spaced, &all))
            }
        }
    });
    keep_to_the_key(schedule);
    try_moved_digits(schedule);
    if let Some(deep) = schedule.puzzle.options.deep.as_deref().filter(|_| schedule.lead() > LEAST_FOR_DEEP) {
        rank_again(schedule, &|readings, costs| {
            let drafts: Vec<_> =
                readings.iter().zip(costs).map(|(it, &cost)| Draft { cost, key_cost: it.key_cost }).collect();
            let write = |place: usize| super::present::in_words(readings[place], budget).unwrap_or_default();
            score::reread_deeply(deep, readings[0].model, readings[0].letters.len(), &drafts, write, budget)
        });
        keep_to_the_key(schedule);
    }
}

/// The plaintext is what the key gives, so a reading that mends a slip is never more than a runner-up.
fn keep_to_the_key(schedule: &mut Schedule) {
    /// An old spelling or a misprint is likelier than the models think, so this far behind is as close as it comes.
    const BEHIND: f64 = 1.0;
    let mends = |reading: &Reading| reading.table().is_some_and(|table| table.slip.is_some());
    let searches: Vec<_> = schedule.readings.iter().filter(|it| mends(it)).map(|it| it.search).collect();
    for search in searches {
        let own = schedule.readings.iter().filter(|it| it.search == search);
        let best =
            |is_it: bool| own.clone().filter(|it| mends(it) == is_it).map(|it| it.odds).reduce(f64::max);
        let Some(lead) = best(true).zip(best(false)).map(|(mended, kept)| mended - kept + BEHIND) else {
            continue;
        };
        for reading in schedule.readings.iter_mut().filter(|it| it.search == search && mends(it)) {
            (reading.odds, reading.net) = (reading.odds - lead.max(0.0), reading.net - lead.max(0.0));
        }
    }
    schedule.rank();
}

/// A shift may have moved the digits too. Where they do not show which it did, that lowers the confidence.
fn try_moved_digits(schedule: &mut Schedule) -> Option<()> {
    let leader = schedule.leader().filter(|leader| leader.figures.contains(char::is_numeric))?;
    let steps = leader.table().map_or_else(|| leader.own_steps().into(), |table| table.steps());
    let [step] = &steps[..] else { return None };
    let (layer, odds) = (leader.layer, leader.odds);
    let rank = layer.puzzle.given.languages.iter().position(|model| std::ptr::eq(model, leader.model))?;
    let judge = |step: Step| Claim { steps: vec![step], ..Claim::as_it_stands(layer) }.judge(rank);
    let rivals = ciphers::moving_digits(step);
    rivals.first()?;
    let paid = judge(step.clone())?.odds - odds;
    for (step, penalty) in rivals {
        let is_same = |other: &Step| (&other.name, &other.key) == (&step.name, &step.key);
        if !schedule.readings.iter().any(|it| it.own_steps().iter().chain(&it.layer.steps).any(is_same)) {
            let Some(mut rival) = judge(step) else { continue };
            (rival.odds, rival.net) = (rival.odds - paid - penalty, rival.net - paid - penalty);
            schedule.readings.push(rival);
        }
    }
    schedule.rank();
    Some(())
}

/// Takes some readings, the best first, with how far each is behind it, and gives new costs for the first few.
type Opinion<'o> = &'o dyn Fn(&[&Reading], &[Cost]) -> Option<Vec<Cost>>;

/// Asks about the readings that differ from the leader only in their letters, if any does.
fn rank_again(schedule: &mut Schedule, opinion: Opinion) -> Option<()> {
    // The larger models know only prose.
    let best = schedule
        .leader()
        .filter(|best| best.sense == Sense::Known && !best.figures.contains(['{', '_', '/']))?;
    let shape = |reading: &Reading| {
        let (text, padding) = match &reading.opener {
            Opener::Table(table) => (Some(std::ptr::from_ref(table.theory.text).addr()), 0),
            Opener::Steps { padding, .. } => (None, *padding),
        };
        let sources = [std::ptr::from_ref(reading.layer).addr(), std::ptr::from_ref(reading.model).addr()];
        (sources, text, padding, reading.spaced, reading.letters.len())
    };
    let is_like =
        |(_, other): &(usize, &Reading)| shape(other) == shape(best) && other.odds > best.odds - RELEVANT;
    let mut like: Vec<_> = schedule.readings.iter().enumerate().filter(is_like).collect();
    like.highest_first(|(_, reading)| reading.odds);
    let (numbers, readings): (Vec<usize>, Vec<&Reading>) = like.into_iter().unzip();
    readings.iter().find(|other| other.letters != best.letters)?;
    let behind: Vec<Cost> =
        readings.iter().map(|it| (NAT * (readings[0].odds - it.odds)).round() as Cost).collect();
    let costs = opinion(&readings, &behind)?;
    for ((number, old), new) in numbers.into_iter().zip(behind).zip(costs) {
        let (reading, loss) = (&mut schedule.readings[number], f64::from(new - old) / NAT);
        (reading.odds, reading.net) = (reading.odds - loss, reading.net - loss);
    }
    schedule.rank();
    Some(())
}
