//! Shares the effort among the theories: a quick search for each, and harder ones while they might pay.
//!
//! The race goes a stage at a time, so that its caller can try other ciphers in between.

use std::collections::VecDeque;

use tracing::debug;

use super::attempt::{Attempt, leader};
use super::policy::POLICY;
use super::scope::Scope;
use super::theory::{self, Theory};
use super::verdict;
use crate::Budget;
use crate::rank::Rank;
use crate::solve::{Options, Solution, SolveError};
use crate::text::{Ciphertext, Excerpt};

/// How much of the best reading a [`Standing`] has.
const LETTERS_SHOWN: usize = 200;

/// What [`Race::advance`] would do next.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub trying: String,
    /// Roughly how many microseconds of one core it takes.
    pub work: f64,
    /// The nats against its being the stage that finds the answer.
    pub doubt: f64,
}

/// The best reading so far.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// The log of how much likelier it is than mere chance, with its key and its theory paid for.
    pub odds: f64,
    /// Whether it is too good for any other theory to be worth trying.
    pub reads_well: bool,
    /// Its first letters, in lower case.
    pub letters: String,
    /// Its start, roughly laid out.
    pub preview: String,
}

/// Theories that have their first searches in one stage.
struct Heat<'a> {
    theories: VecDeque<Theory<'a>>,
    /// Whether the first of them is the likeliest of its family, and ends the heats if it reads well.
    is_seeded: bool,
}

pub(crate) struct Race<'a> {
    options: &'a Options,
    scope: Scope,
    /// The heats still to run. The first is the likeliest theory alone.
    heats: VecDeque<Heat<'a>>,
    attempts: Vec<Attempt<'a>>,
    /// Whether the likeliest theory has a second search due before the other heats.
    has_encore: bool,
    /// How many rounds of harder searches have begun, and the attempts that still have a place in the last.
    round: usize,
    places: VecDeque<usize>,
    /// The last key that was shared, and among how many attempts.
    shared: (Vec<char>, usize),
    objection: Option<SolveError>,
}

impl<'a> Race<'a> {
    /// Lines up the theories about each way of cutting a text into symbols. Nothing is searched yet.
    pub fn new(texts: &'a [(Ciphertext<'a>, Excerpt)], options: &'a Options, scope: Scope) -> Self {
        let families = theory::families(texts, options, scope).into_iter();
        let mut heats: VecDeque<Heat> =
            families.map(|family| Heat { theories: family.into(), is_seeded: true }).collect();
        if let Some(first) = heats.front_mut().filter(|first| first.theories.len() > 1) {
            let theories = first.theories.split_off(1);
            heats.insert(1, Heat { theories, is_seeded: false });
        }
        // Without homophones, a text can have too many symbols for every language.
        let found = texts.iter().map(|(text, _)| text.names.len()).min();
        let most = options.languages.iter().map(|model| model.alphabet().letters().len()).max();
        let objection = found.zip(most).filter(|_| heats.is_empty());
        Self {
            options,
            scope,
            heats,
            attempts: Vec::new(),
            has_encore: false,
            round: 0,
            places: VecDeque::new(),
            shared: Default::default(),
            objection: objection.map(|(found, most)| SolveError::TooManySymbols { found, most }),
        }
    }

    /// The next stage, or `None` when nothing more is worth doing.
    pub fn next_stage(&self) -> Option<Stage> {
        let (first, evidence) = match self.heats.front().filter(|_| !self.has_encore) {
            Some(Heat { theories, .. }) => {
                (theories.front()?, theories.iter().map(|theory| theory.evidence(self.scope)).collect())
            }
            None => {
                let attempt = &self.attempts[if self.has_encore { 0 } else { *self.places.front()? }];
                (&attempt.theory, vec![attempt.evidence()])
            }
        };
        Some(Stage {
            trying: first.describe(),
            work: evidence.iter().map(|it| POLICY.work(it)).sum(),
            doubt: evidence.iter().map(|it| POLICY.doubt(it)).fold(f64::INFINITY, f64::min),
        })
    }

    /// Runs the next stage. If the budget is spent it is cut short, though never before there is a reading.
    pub fn advance(&mut self, budget: &Budget) {
        debug!(stage = ?self.next_stage(), "advancing");
        if std::mem::take(&mut self.has_encore) {
            let lead = self.lead();
            self.attempts[0].deepen(lead, budget);
            if self.attempts[0].reads_well() {
                self.heats.clear();
            }
        } else if let Some(heat) = self.heats.pop_front() {
            self.run(heat, budget);
        } else if let Some(number) = self.places.pop_front() {
            let lead = self.lead();
            self.attempts[number].deepen(lead, budget);
        }
        if self.heats.is_empty() {
            self.line_up(budget);
        }
    }

    /// Runs stages until one reads well or they have taken about `work` microseconds.
    pub fn run_for(&mut self, mut work: f64, budget: &Budget) -> Option<Standing> {
        while let Some(stage) = self.next_stage().filter(|_| work > 0.0 && !budget.is_spent()) {
            self.advance(budget);
            work -= stage.work;
            if self.leader().is_some_and(Attempt::reads_well) {
                break;
            }
        }
        self.standing()
    }

    /// The symbols of the best reading.
    pub fn text(&self) -> Option<&'a Ciphertext<'a>> {
        Some(self.leader()?.theory.text)
    }

    /// The best reading, with the spaces of the ciphertext.
    pub fn best_text(&self) -> Option<String> {
        let key: Vec<_> = self.leader()?.plain_key().into_iter().map(Some).collect();
        Some(self.text()?.render(&key, None, &[]).0)
    }

    pub fn standing(&self) -> Option<Standing> {
        let leader = self.leader()?;
        Some(Standing {
            odds: leader.odds(),
            reads_well: leader.reads_well(),
            letters: leader.letters().take(LETTERS_SHOWN).collect(),
            preview: leader.preview(),
        })
    }

    /// The name of the best reading's key, if it has one.
    #[cfg(test)]
    pub(super) fn name(&self) -> Option<super::named::Name> {
        let leader = self.leader()?;
        leader.pool.prior.name(&leader.best()?.key).cloned()
    }

    /// Why the likeliest theory could not be tried, if it could not.
    pub fn objection(&self) -> Option<SolveError> {
        self.objection.clone()
    }

    /// Gives the leader the care that only an answer is worth: runners-up, keywords and a second opinion.
    pub fn settle(&mut self, budget: &Budget) {
        if let Some(number) = leader(&self.attempts) {
            self.attempts[number].settle(self.options.top, budget);
        }
    }

    /// Has a larger model rank the leader's readings again.
    pub fn reread_deeply(&mut self, rereader: &dyn crate::score::Rereader, budget: &Budget) {
        if let Some(number) = leader(&self.attempts) {
            self.attempts[number].pool.reread_deeply(rereader, budget);
        }
    }

    /// The answer, if there is any reading. `trust` is the chance that the right one is among those found.
    pub fn answer(&self, trust: f64, budget: &Budget) -> Option<Solution> {
        verdict::solution(&self.attempts, self.options, trust, budget)
    }

    fn leader(&self) -> Option<&Attempt<'a>> {
        leader(&self.attempts).map(|number| &self.attempts[number])
    }

    fn lead(&self) -> f64 {
        self.leader().map_or(f64::NEG_INFINITY, Attempt::odds)
    }

    /// Gives each theory its first search, and calls off the later heats if one reads well.
    fn run(&mut self, mut heat: Heat<'a>, budget: &Budget) {
        while let Some(theory) = heat.theories.pop_front() {
            let is_seed = std::mem::take(&mut heat.is_seeded);
            if self.enter(theory, budget).is_some_and(Attempt::reads_well) && is_seed {
                return self.heats.clear();
            }
            if budget.is_spent() && self.leader().is_some() && !heat.theories.is_empty() {
                return self.heats.push_front(heat);
            }
        }
        self.share_best_key(budget);
        if self.leader().is_some_and(Attempt::reads_well) {
            self.heats.clear();
        }
    }

    fn enter(&mut self, theory: Theory<'a>, budget: &Budget) -> Option<&Attempt<'a>> {
        let is_opening = self.attempts.is_empty() && self.objection.is_none();
        let mut attempt = match Attempt::new(theory, self.options, self.scope) {
            Ok(attempt) => attempt,
            Err(error) => {
                debug!(theory = theory.describe(), %error, "ruled out");
                self.objection = self.objection.take().or(is_opening.then_some(error));
                return None;
            }
        };
        attempt.deepen(self.lead(), budget);
        // A second search of the likeliest theory is often cheaper than a first of all the others.
        let it = attempt.evidence();
        self.has_encore = is_opening
            && !self.heats.is_empty()
            && POLICY.is_promising(&it)
            && POLICY.stop(&it, None).is_none();
        self.attempts.push(attempt);
        self.attempts.last()
    }

    /// Moves on to the next attempt that deserves a harder search, in this round or a later one.
    fn line_up(&mut self, budget: &Budget) {
        loop {
            while let Some(&number) = self.places.front() {
                if self.deserves_more(&self.attempts[number]) {
                    return;
                }
                self.places.pop_front();
            }
            if self.round > 0 {
                self.share_best_key(budget);
            }
            let Some(&places) = POLICY.places_in_round.get(self.round) else { return };
            self.round += 1;
            self.places = self.order().into_iter().take(places).collect();
        }
    }

    /// The attempts, most deserving first. Until one stands out, the favourite goes first.
    fn order(&self) -> Vec<usize> {
        let is_open = !self.leader().is_some_and(|leader| POLICY.stands_out(&leader.evidence()));
        let merit = |attempt: &Attempt| {
            if is_open && attempt.theory.is_favourite() { f64::INFINITY } else { attempt.odds() }
        };
        let mut order: Vec<usize> = (0..self.attempts.len()).collect();
        order.highest_first(|&it| merit(&self.attempts[it]));
        order
    }

    fn deserves_more(&self, attempt: &Attempt) -> bool {
        let it = attempt.evidence();
        let stop = POLICY.stop(&it, self.leader().map(Attempt::evidence).as_ref());
        if let Some(why) = stop {
            debug!(theory = attempt.theory.describe(), round = self.round, ?why, "stopped");
        }
        stop.is_none() && it.depth <= self.round
    }

    /// Related languages half read each other, so the leader's key may be nearly right for one whose own
    /// search has missed.
    fn share_best_key(&mut self, budget: &Budget) {
        let Some(leader) = self.leader().filter(|leader| leader.odds() > 0.0) else { return };
        let (source, sharing) = (leader.theory, (leader.plain_key(), self.attempts.len()));
        if sharing == self.shared {
            return;
        }
        for attempt in self.attempts.iter_mut().filter(|attempt| attempt.theory.is_sibling_of(&source)) {
            let alphabet = attempt.theory.model.alphabet();
            let key: Option<Vec<u8>> = sharing.0.iter().map(|&letter| alphabet.index(letter)).collect();
            if let Some(key) = key {
                attempt.consider(&key, budget);
            }
        }
        self.shared = sharing;
    }
}
