//! Runs chores and the rounds of attacks in order of merit, until none is worth its work.

use foldhash::HashSet;
use tracing::debug;
use typed_arena::Arena;

use super::appraisal::Sense;
use super::chore::{Chore, Job, Search, Uncovered, Yield};
use super::layer::{Layer, View};
use super::peel::weight_of_code;
use super::policy::POLICY;
use super::puzzle::Puzzle;
use super::reading::{self, Reading};
use super::rivals::{Mirror, NearMiss};
use super::{Progress, resume};
use crate::ciphers::attack::{Duty, Lead};
use crate::ciphers::given::Objection;
use crate::ciphers::{self, CipherError, REVERSE, Step};
use crate::score::Ambiguity;
use crate::score::fit::RELEVANT;
use crate::{Budget, Note, parallel};

/// Keeps the layers for as long as anything refers to them.
#[derive(Default)]
pub(super) struct Store<'a> {
    texts: Arena<String>,
    layers: Arena<Layer<'a>>,
}

pub(super) struct Schedule<'a> {
    pub puzzle: &'a Puzzle<'a>,
    store: &'a Store<'a>,
    /// The paste comes first.
    pub layers: Vec<&'a Layer<'a>>,
    seen: HashSet<(&'a str, Ambiguity)>,
    chores: Vec<Chore<'a>>,
    pub searches: Vec<Search<'a>>,
    pub readings: Vec<Reading<'a>>,
    /// The number of the best reading.
    leader: Option<usize>,
    /// The merit down to which tasks run whatever the leader's odds.
    run_off: Option<f64>,
    /// The microseconds of search that are left, for a caller who wants only a quick opinion.
    pub work_left: f64,
    /// The microseconds that have gone into stacks.
    work_on_stacks: f64,
    /// Why the paste cannot be the substitution that it most looks like.
    pub objection: Option<Objection>,
    /// That a code was left as it is, and why.
    pub stopped: Option<Note>,
    /// The text is a bomb, or otherwise past the limit of its code. That ends the search.
    pub refusal: Option<CipherError>,
}

/// The tasks that run together.
#[derive(Default)]
struct Batch<'a> {
    chores: Vec<Chore<'a>>,
    /// By their numbers, in order.
    searches: Vec<usize>,
    merit: f64,
    /// Only a thorough search goes this far.
    is_thorough: bool,
}

impl<'a> Schedule<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>, store: &'a Store<'a>) -> Self {
        let paste = &*store.layers.alloc(Layer::paste(puzzle));
        let (seen, searches, readings, leader, run_off, objection, stopped, refusal) = Default::default();
        let (layers, chores, work_left) = (vec![paste], Chore::first(paste), f64::INFINITY);
        Self {
            puzzle,
            store,
            layers,
            seen,
            chores,
            searches,
            readings,
            leader,
            run_off,
            work_left,
            work_on_stacks: 0.0,
            objection,
            stopped,
            refusal,
        }
    }

    pub fn run(&mut self, budget: &Budget, report: &(dyn Fn(&Progress) + Sync)) {
        let (wants_whole, mut reported_odds) = (self.puzzle.options.places, None);
        while let Some(Batch { chores, searches, merit, is_thorough }) =
            self.next_batch(budget).filter(|_| self.refusal.is_none())
        {
            // Until there is a reading the clues may yet be refused, and that must be the first thing said.
            let mut trying = searches.first().map(|&number| self.searches[number].describe());
            let mut tell = |schedule: &Self| {
                let (leader, long) =
                    (schedule.leader(), trying.as_ref().and_then(|_| resume::standing(schedule)));
                if let Some(trying) = trying.take_if(|_| leader.is_some() || is_thorough || long.is_some()) {
                    let is_new = |best: &&Reading| reported_odds.replace(best.odds) != Some(best.odds);
                    let whole = leader.filter(is_new).filter(|_| wants_whole).and_then(Reading::plaintext);
                    let best = leader.map(Reading::preview).unwrap_or_default();
                    let (extent, checkpoint) = long.unzip();
                    report(&Progress { trying, best, whole, is_thorough, extent, checkpoint });
                }
            };
            tell(self);
            let lead = self.lead();
            for (search, done) in self.advance(&searches, merit, budget) {
                self.take(search, done);
            }
            let has_read = self.lead() > lead && self.leader().is_some_and(Reading::reads_well);
            for chore in chores {
                // A survey only raises searches, so it goes back to be weighed against the new reading.
                if has_read && matches!(chore.job, Job::Survey(..) | Job::Stack(..)) {
                    self.chores.push(chore);
                    continue;
                }
                debug!(merit = format_args!("{:.1}", chore.merit), "trying {}", chore.job);
                self.take(None, chore.run());
            }
            tell(self);
            if let Some(leader) = self.leader().filter(|leader| self.odds(leader) > lead) {
                self.run_off =
                    leader.may_be_disguise().then(|| self.run_off.unwrap_or(merit - POLICY.run_off));
            }
        }
        debug!(is_spent = budget.is_spent(), layers = self.layers.len(), "stopped");
    }

    fn advance(&mut self, numbers: &[usize], merit: f64, budget: &Budget) -> Vec<(Option<usize>, Yield<'a>)> {
        let standing = self.standing();
        let leader = self.leader.map(|number| &self.readings[number]);
        let due =
            self.searches.iter_mut().enumerate().filter(|(number, _)| numbers.binary_search(number).is_ok());
        parallel::map(due, |(number, search)| {
            debug!(merit = format_args!("{merit:.1}"), "trying {}", search.describe());
            let found = search.attack.advance(&standing.seen_by(number, search, leader), budget);
            (search.rounds, search.is_hurried) = (search.rounds + 1, false);
            (Some(number), reading::judge(found, search, budget))
        })
    }

    fn standing(&self) -> Standing {
        let is_convincing = self.leader().is_some_and(|leader| leader.trust() > 0.5);
        // What a code holds is given if nothing reads, but is no reason to search less.
        let is_last_resort = self.leader().is_some_and(|leader| leader.sense == Sense::None);
        Standing {
            odds: self.lead() - if is_last_resort { RELEVANT } else { 0.0 },
            is_thorough: self.puzzle.options.thorough && !is_convincing,
        }
    }

    /// The best task that is worth its work, and those nearly as good.
    fn next_batch(&mut self, budget: &Budget) -> Option<Batch<'a>> {
        let (standing, leader) = (self.standing(), self.leader.map(|number| &self.readings[number]));
        let (reads_well, is_spent) = (leader.is_some_and(Reading::reads_well), budget.is_spent());
        let likeliest = self.layers.iter().map(|layer| layer.belief.promise).fold(0.0, f64::max);
        let usual = POLICY
            .least_merit(standing.odds, reads_well, likeliest, self.layers[0].text.len())
            .min(self.run_off.unwrap_or(f64::MAX));
        let least = if standing.is_thorough { f64::NEG_INFINITY } else { usual };
        let is_due = |layer: &Layer, merit: f64, duty: Duty| {
            let is_likely =
                layer.belief.promise >= likeliest || layer.is_paste() && likeliest < POLICY.sure_layer;
            match duty {
                // Even with no time there is one reading.
                _ if is_spent => duty != Duty::Never && leader.is_none() && layer.belief.promise >= 0.0,
                Duty::UntilRead if is_likely && !reads_well => true,
                Duty::Always if layer.belief.promise >= 0.0 => true,
                _ => merit > least,
            }
        };
        let mirror = leader.and_then(Mirror::of);
        let is_rival =
            |layer, view, cipher| !is_spent && mirror.as_ref().is_some_and(|it| it.has(layer, view, cipher));
        let near_miss = leader.filter(|_| !is_spent).and_then(NearMiss::of);
        let is_near = |layer, view, cipher, round: Option<&_>| {
            near_miss.as_ref().is_some_and(|it| it.has(layer, view, cipher, round))
        };
        let may_reorder = |layer| !is_spent && leader.is_some_and(|leader| leader.may_be_reordered_in(layer));
        let chore_is_due = |chore: &Chore<'a>| match chore.job {
            Job::Cut(_) if may_reorder(chore.layer) => true,
            Job::Cut(_) => self.work_left > 0.0 && is_due(chore.layer, chore.merit, Duty::UntilRead),
            Job::Peel(_) if is_spent => leader.is_none() && chore.undoes_code(),
            Job::Count(view) if is_spent => leader.is_none() && view == View::USUAL,
            Job::Peel(ref it) if it.step.name == REVERSE.name && is_rival(chore.layer, None, None) => true,
            Job::Count(view) if is_rival(chore.layer, Some(view), None) => true,
            Job::Survey(cipher, view) if is_rival(chore.layer, Some(view), Some(cipher)) => true,
            Job::Survey(..) | Job::Stack(..) if is_spent || self.work_left <= 0.0 => false,
            Job::Survey(cipher, view) if is_near(chore.layer, view, cipher, None) => true,
            _ => {
                !is_spent
                    && is_due(
                        chore.layer,
                        chore.merit,
                        if chore.is_owed() { Duty::Always } else { Duty::Never },
                    )
            }
        };
        let mut rounds = Vec::new();
        let offered = self.searches.iter().enumerate().filter(|_| self.work_left > 0.0);
        let offered = Vec::from_iter(offered.filter_map(|(number, search)| {
            Some((number, search, search.attack.next_round(&standing.seen_by(number, search, leader))?))
        }));
        let of_paste = offered
            .iter()
            .filter(|(_, it, _)| it.layer.is_paste() && it.view == View::USUAL && !it.cipher.has_table());
        let strongest = of_paste.map(|(.., round)| round.evidence).fold(0.0, f64::max);
        for (number, search, round) in offered {
            let Search { layer, view, cipher, .. } = *search;
            let is_favoured =
                round.duty != Duty::Never && cipher.has_table() && layer.text.len() <= POLICY.hard_text;
            let own = POLICY.merit_of_round(&round, is_favoured && layer.belief.promise >= 0.0);
            let merit =
                if search.is_hurried { f64::MAX } else { layer.belief.promise - search.penalty + own };
            let spent = if search.is_of_stack() && !search.is_hurried {
                self.work_on_stacks + round.work
            } else {
                0.0
            };
            let merit = merit - POLICY.weariness(spent, layer.subject(View::USUAL).length);
            let merit =
                merit - if spent > 0.0 { POLICY.rarity_in_stack(self.puzzle.penalty(cipher)) } else { 0.0 };
            let is_owed = is_rival(layer, Some(view), Some(cipher))
                || !search.is_of_stack() && is_near(layer, view, cipher, Some(&round))
                || cipher.has_table() && round.penalty == 0.0 && may_reorder(layer);
            let is_unusual = view != View::USUAL || layer.belief.promise < 0.0;
            let may_be_chance =
                is_unusual && !reads_well && !cipher.has_table() && round.evidence < POLICY.most_evidence;
            let discount = if may_be_chance { POLICY.by_chance } else { 0.0 };
            if is_due(layer, merit - discount, round.duty) || search.rounds == 0 && is_owed {
                let is_exempt = search.is_hurried || cipher.has_table() || search.is_of_stack();
                let delay = if is_exempt { 0.0 } else { POLICY.delay(&round, strongest) };
                rounds.push((number, merit - delay, round.work));
            }
        }
        let due: Vec<bool> = self.chores.iter().map(chore_is_due).collect();
        let merits = self.chores.iter().zip(&due).filter(|(_, due)| **due).map(|(chore, _)| chore.merit);
        let merit = merits.chain(rounds.iter().map(|round| round.1)).reduce(f64::max)?;
        rounds.retain(|round| round.1 >= merit - POLICY.band);
        self.work_left -= rounds.iter().map(|round| round.2).sum::<f64>();
        let of_stacks = rounds.iter().filter(|round| self.searches[round.0].is_of_stack());
        self.work_on_stacks += of_stacks.map(|round| round.2).sum::<f64>();
        let mut due = due.into_iter();
        let chores =
            self.chores.extract_if(.., |it| due.next() == Some(true) && it.merit >= merit - POLICY.band);
        let searches = rounds.into_iter().map(|round| round.0).collect();
        Some(Batch {
            chores: chores.collect(),
            searches,
            merit,
            is_thorough: standing.is_thorough && merit <= usual,
        })
    }

    /// Takes in what a search, by its number, or a chore has yielded.
    pub fn take(
        &mut self,
        search: Option<usize>,
        Yield { readings, layers, chores, searches, objection, obstacle }: Yield<'a>,
    ) {
        // A search for a table ranks its own readings, and gives them anew.
        if readings.iter().any(|reading| reading.table().is_some()) {
            self.readings.retain(|known| known.search != search);
        }
        for reading in readings {
            debug!(
                odds = reading.odds.round(),
                fit = format_args!("{:.2}", reading.fit),
                "read {}",
                reading.preview()
            );
            if let Some(number) = search.filter(|_| reading.table().is_none()) {
                let takes_lead =
                    reading.odds + reading.layer.belief.weight > self.lead() && reading.net > 0.0;
                self.searches[number].is_hurried |=
                    takes_lead && POLICY.is_unfinished(reading.fit, reading.spaced);
            }
            if !self.readings.iter().any(|known| known.makes_needless(&reading)) {
                self.readings.push(Reading { search, ..reading });
            }
        }
        self.rank();
        self.chores.extend(chores);
        self.searches.extend(searches);
        self.objection = self.objection.take().or(objection);
        match obstacle {
            Some((_, error @ CipherError::Limit { .. })) => self.refusal = Some(error),
            Some((step, error)) => self.stop(&step, error.to_string()),
            None => {}
        }
        layers.into_iter().for_each(|layer| self.enter(layer));
    }

    fn stop(&mut self, step: &Step, cause: String) {
        self.stopped.get_or_insert(Note::StillCoded { code: step.to_string(), cause });
    }

    fn enter(
        &mut self,
        Uncovered { outer, step, text, ambiguity, belief, is_wrapped, family }: Uncovered<'a>,
    ) {
        let bytes = self.layers[1..].iter().map(|layer| layer.text.len()).sum::<usize>() + text.len();
        let is_full = self.layers.len() > POLICY.most_layers || bytes > POLICY.most_bytes;
        if is_full || outer.steps.len() == POLICY.deepest {
            if belief.promise > POLICY.plain_code {
                let (steps, megabytes) = (POLICY.deepest, POLICY.most_bytes >> 20);
                self.stop(
                    &step,
                    format!("the limit is {steps} codes and {megabytes} MB; solve the answer in turn"),
                );
            }
            return;
        }
        if text == self.layers[0].text || self.seen.contains(&(&*text, ambiguity.clone())) {
            return;
        }
        // Any mixed characters have the form of some code, so a wrapper must uncover more than that.
        if is_wrapped && weight_of_code(self.puzzle, &text) < POLICY.plain_code {
            return;
        }
        let layer =
            self.store.layers.alloc(outer.inner(step, self.store.texts.alloc(text), ambiguity, belief));
        layer.family = family;
        let layer = &*layer;
        debug!(
            promise = format_args!("{:.1}", layer.belief.promise),
            "uncovered {}",
            ciphers::describe(&layer.steps)
        );
        self.seen.insert((layer.text, layer.ambiguity.clone()));
        self.layers.push(layer);
        for mut chore in if is_wrapped { Chore::peels(layer, 0) } else { Chore::first(layer) } {
            // Whatever hurried this layer on is a sign that it is plain, so that is seen to at once.
            if matches!(chore.job, Job::Count(View::USUAL)) {
                chore.merit = layer.belief.promise.max(0.0);
            }
            self.chores.push(chore);
        }
    }

    /// Finds the best reading again. Of equals, it is the first.
    pub fn rank(&mut self) {
        let odds = self.readings.iter().map(|reading| self.odds(reading)).enumerate();
        self.leader =
            odds.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|best| best.0);
    }

    pub fn leader(&self) -> Option<&Reading<'a>> {
        self.readings.get(self.leader?)
    }

    pub fn lead(&self) -> f64 {
        self.leader().map_or(f64::NEG_INFINITY, |leader| self.odds(leader))
    }

    /// On the scale that all layers share. A hidden message also has the odds of the text that it is hidden in.
    pub fn odds(&self, reading: &Reading) -> f64 {
        let is_cover =
            |other: &&Reading| std::ptr::eq(other.layer.text, reading.layer.text) && !other.is_hidden;
        let cover = || self.readings.iter().filter(is_cover).map(|other| other.odds).fold(0.0, f64::max);
        reading.layer.belief.weight
            + reading.odds
            + if reading.is_hidden && reading.net >= 0.0 { cover() } else { 0.0 }
    }
}

struct Standing {
    odds: f64,
    is_thorough: bool,
}

impl Standing {
    fn seen_by<'l>(&self, number: usize, search: &Search, leader: Option<&'l Reading>) -> Lead<'l> {
        Lead {
            odds: self.odds - search.layer.belief.weight + search.penalty,
            reads_well: leader.is_some_and(Reading::reads_well),
            is_own: leader.is_some_and(|leader| leader.search == Some(number)),
            is_hidden: leader.is_some_and(|leader| leader.is_hidden),
            table: leader.and_then(Reading::table),
            is_thorough: self.is_thorough,
        }
    }
}
