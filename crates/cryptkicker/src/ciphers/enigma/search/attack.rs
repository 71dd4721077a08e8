//! Takes the plan a round at a time, and keeps its place.

use std::ops::Range;

use cryptkicker_model::tables::NAT;
use foldhash::HashMap;
use tracing::debug;

use super::climb::Care;
use super::plan::{Pass, Plan};
use super::sieve::{Sieve, Unit};
use super::{Candidate, Task, stepping};
use crate::ciphers::attack::{Attack, Duty, Finding, Found, Gives, Lead, Round};
use crate::ciphers::enigma::machine::{Key, LETTERS, Stepping, Wheels};
use crate::ciphers::given::Given;
use crate::ciphers::long::{Extent, Kept, Part, Place};
use crate::rank::Rank;
use crate::{Budget, Note, parallel};

/// A round has this share of the work done so far, between these microseconds. The first are short, so that a key is
/// noticed soon, and none is so long that a kill loses much.
const ROUND: (f64, f64, f64) = (0.25, 150e3, 3e6);
/// One in so many settings is climbed, between these numbers in a round. The best few of those are mended.
const CLIMBED: (f64, usize, usize) = (4000.0, 8, 200);
const MENDED: usize = 2;
/// A candidate with less odds than this is finished only if it is the best so far.
const WORTH_FINISHING: f64 = -5.0;
/// No wrong key reaches these odds after paying for itself, so the search is over, however garbled the text is.
const DECISIVE: f64 = 15.0;
/// What speaks for Enigma when it is asked for.
const ASKED_FOR: f64 = 6.0;
/// So many even letters are unlike those of most ciphers that are done by hand.
const TELLING_LENGTH: usize = 60;

pub(super) struct Search<'a> {
    task: Task<'a>,
    plan: Plan,
    /// What speaks for Enigma, unless it is asked for.
    evidence: Option<f64>,
    is_thorough: bool,
    part: Part,
    place: Place,
    /// The place of each pass's first unit among them all.
    starts: Vec<u64>,
    /// For the first letter that a sieve looks at, and the middle and the right rotor.
    steppings: HashMap<(usize, [&'static str; 2]), Vec<Stepping>>,
    /// It was resumed, and has yet to give the keys that it had found.
    owes_keys: bool,
}

impl<'a> Search<'a> {
    pub fn new(task: Task<'a>, written: &str, given: &Given, evidence: Option<f64>) -> Self {
        let plan = Plan::new(&task);
        let ends = plan.passes.iter().scan(0, |end, pass| Some(std::mem::replace(end, *end + pass.units)));
        let starts = ends.chain([plan.passes.iter().map(|pass| pass.units).sum()]).collect();
        let layout: Vec<_> = plan.passes.iter().map(|pass| (pass.sieve, &pass.ranks, pass.units)).collect();
        let place =
            Place::resumed(given.resume, &format!("{:?} {written}", task.cipher), &format!("{layout:?}"));
        let owes_keys = !place.best.is_empty();
        Self {
            task,
            plan,
            evidence,
            is_thorough: given.is_thorough,
            part: given.part,
            place,
            starts,
            steppings: HashMap::default(),
            owes_keys,
        }
    }

    /// The number of the pass that is under way.
    fn pass(&self) -> usize {
        self.starts.partition_point(|&start| start <= self.place.units) - 1
    }

    /// A sum over this part's units, from the first of all up to `end`.
    fn sum_to(&self, end: u64, each: impl Fn(&Pass) -> f64) -> f64 {
        let of_pass =
            |(pass, &start): (&Pass, &u64)| end.saturating_sub(start).min(pass.units) as f64 * each(pass);
        self.plan.passes.iter().zip(&self.starts).map(of_pass).sum::<f64>() / self.part.of() as f64
    }

    fn end_of_likely(&self) -> u64 {
        self.starts[self.plan.passes.iter().rposition(|pass| pass.is_likely).map_or(1, |last| last + 1)]
    }

    /// The units of the next round, with those of the other parts.
    fn next_units(&self) -> Range<u64> {
        let (number, start) = (self.pass(), self.place.units);
        let work = (ROUND.0 * self.sum_to(start, |pass| pass.work)).clamp(ROUND.1, ROUND.2);
        let count = (work / self.plan.passes[number].work).ceil() as u64;
        start..self.starts[number + 1].min(start + count.max(2).saturating_mul(self.part.of()))
    }

    fn is_solved(&self) -> bool {
        self.place.best.first().is_some_and(|best| best.odds > DECISIVE)
    }

    /// The wheels of a unit, and the offsets of the Greek wheel and the left rotor.
    fn unit(&self, number: u64) -> (Wheels, [u8; 2]) {
        let (fleet, known) =
            (&self.plan.fleets[self.plan.passes[self.pass()].fleet].wheels, &self.task.known);
        let [greeks, lefts] = [0, 1].map(|place| known.offsets(place, &fleet[0]));
        let (rest, left) = (number as usize / lefts.len(), number as usize % lefts.len());
        (fleet[rest / greeks.len()], [greeks.start + (rest % greeks.len()) as u8, lefts.start + left as u8])
    }

    /// The best candidates of some units, the best first.
    fn sift(&mut self, units: Range<u64>, budget: &Budget) -> Vec<Candidate> {
        let (first, pass) = (self.starts[self.pass()], &self.plan.passes[self.pass()]);
        let units: Vec<_> =
            units.filter(|&unit| self.part.has(unit)).map(|unit| self.unit(unit - first)).collect();
        let (task, sieve, span) = (&self.task, pass.sieve, pass.sieve.span(&self.task));
        let is_bombe = matches!(sieve, Sieve::Bombe(_));
        let name =
            |wheels: &Wheels| (2 * span.end + usize::from(is_bombe), [1, 2].map(|it| wheels.rotors[it].name));
        for (wheels, _) in &units {
            let in_order = || stepping::in_order(&task.known, wheels, &span, is_bombe);
            self.steppings.entry(name(wheels)).or_insert_with(in_order);
        }
        let sift = |&(wheels, offsets): &(Wheels, [u8; 2])| {
            let all = &self.steppings[&name(&wheels)];
            let steppings = &all[pass.ranks.start.min(all.len())..pass.ranks.end.min(all.len())];
            let unit = Unit { task, sieve, wheels, offsets, steppings, budget };
            if steppings.is_empty() || budget.is_spent() { Vec::new() } else { unit.sift() }
        };
        let mut candidates = parallel::map(&units, sift).concat();
        candidates.lowest_first(|candidate| candidate.cost);
        candidates.truncate(
            ((units.len() as f64 * pass.settings / CLIMBED.0) as usize).clamp(CLIMBED.1, CLIMBED.2),
        );
        candidates
    }

    fn kept(&self, candidate: &Candidate) -> Kept {
        let (task, fleet) = (&self.task, &self.plan.fleets[self.plan.passes[self.pass()].fleet]);
        let cost = fleet.cost + f64::from(task.costs_of_plugs[candidate.key.plugs.count()]) / NAT;
        let plainest =
            task.known.twins(&candidate.key, task.cipher.len()).into_iter().min_by_key(|key| key.rings);
        let (key, language) =
            (plainest.unwrap_or(candidate.key).to_string(), task.languages[candidate.language].rank);
        Kept { key, cost, odds: candidate.gain(task) - cost, language }
    }

    /// The keys that the best of some candidates come to, the best first, if they are worth judging as words.
    fn refine(&self, mut candidates: Vec<Candidate>) -> Vec<Kept> {
        let task = &self.task;
        if self.plan.passes[self.pass()].sieve != Sieve::KnownPlugs {
            candidates = parallel::map(candidates, |candidate| candidate.climbed(task, Care::Rough));
            candidates.lowest_first(|candidate| candidate.cost);
        }
        let settled = parallel::map(candidates.into_iter().take(MENDED), |candidate| candidate.settled(task));
        let least = self.place.best.first().map_or(f64::MIN, |best| best.odds.min(WORTH_FINISHING));
        let best = settled.into_iter().min_by_key(|it| it.cost).filter(|best| self.kept(best).odds > least);
        let mut keys: Vec<Kept> =
            best.iter().flat_map(|best| best.finished(task)).map(|it| self.kept(&it)).collect();
        keys.highest_first(|key| key.odds);
        keys
    }
}

impl<'a> Attack<'a> for Search<'a> {
    fn next_round(&self, lead: &Lead) -> Option<Round> {
        let end = match self.evidence {
            _ if lead.is_thorough => self.starts[self.plan.passes.len()],
            None => self.end_of_likely(),
            Some(_) => self.starts[1],
        };
        let evidence = self.evidence.unwrap_or(ASKED_FOR);
        if self.owes_keys {
            return Some(Round { evidence, penalty: 0.0, work: 0.0, duty: Duty::Always });
        }
        (self.place.units < end && !self.is_solved()).then(|| Round {
            evidence,
            penalty: (self.sum_to(self.place.units, |pass| pass.work) / ROUND.2).ln_1p(),
            work: self.next_units().count() as f64 * self.plan.passes[self.pass()].work
                / self.part.of() as f64,
            duty: Duty::Never,
        })
    }

    fn advance(&mut self, _: &Lead, budget: &Budget) -> Vec<Found<'a>> {
        let mut keys = self.place.best.clone();
        if !std::mem::take(&mut self.owes_keys) {
            let units = self.next_units();
            debug!("sifting");
            let candidates = self.sift(units.clone(), budget);
            let is_whole = !budget.is_spent();
            keys = self.refine(candidates);
            if keys.first().map(|best| best.odds) > self.place.best.first().map(|best| best.odds) {
                self.place.best = keys.clone();
            }
            if is_whole {
                let pass = &self.plan.passes[self.pass()];
                debug!(sieve = ?pass.sieve, settings = units.clone().count() as f64 * pass.settings, "sifted");
                self.place.units = units.end;
            }
        }
        let finding =
            |Kept { key, cost, odds, language }| Finding { key, cost, odds, gives: Gives::Message(language) };
        // A search that was asked for shows its best so far, however poor.
        keys.retain(|key| self.evidence.is_none() || key.odds > WORTH_FINISHING);
        keys.into_iter().map(finding).map(Found::Key).collect()
    }

    fn theory(&self) -> Option<String> {
        let pass = self.plan.passes.get(self.pass())?;
        let (wheels, _) = self.unit(self.place.units - self.starts[self.pass()]);
        Some(format!(
            "Enigma, {} {}, {}",
            wheels.reflector.name,
            wheels.names().join(" "),
            pass.sieve.describe(&self.task)
        ))
    }

    fn extent(&self) -> Option<(Extent, &Place)> {
        let (done, all) = (self.place.units, self.starts[self.plan.passes.len()]);
        let seconds = |end: u64| self.sum_to(end, |pass| pass.work) / 1e6 / parallel::threads() as f64;
        let extent = Extent {
            settings: self.sum_to(done, |pass| pass.settings) as u64,
            done: seconds(done),
            likeliest: seconds(self.end_of_likely()),
            all: seconds(all),
        };
        (self.evidence.is_none() || self.is_thorough && done >= self.starts[1])
            .then_some((extent, &self.place))
    }

    fn remark(&self, key: Option<&str>) -> Option<Note> {
        let (Task { known, cipher, .. }, is_glance) = (&self.task, self.place.units <= self.starts[1]);
        let Some(key) = key else {
            return (self.evidence.is_some() && is_glance && cipher.len() >= TELLING_LENGTH)
                .then_some(Note::MayBeEnigma);
        };
        let key = Key::read(key).ok()?;
        let twins = known.twins(&key, cipher.len()).len() * LETTERS.pow(known.free_rings(&key.wheels) as u32);
        (twins > 1).then(|| Note::OtherRings(twins - 1))
    }
}
