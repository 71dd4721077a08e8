//! Shares the effort among the theories: a quick search for each, and harder ones while they might pay.

use super::attempt::Attempt;
use super::theory::Theory;
use crate::Budget;
use crate::solve::{Options, Progress, SolveError};

/// How many searches one attempt may have, and how many attempts may have each.
const PLACES_IN_ROUND: [usize; 4] = [usize::MAX, 8, 3, 1];
/// Odds above this are not reached by fitting a key to gibberish.
const SIGNIFICANT: f64 = 12.0;
/// Odds above this are not reached by reading one language as another.
const OVERWHELMING: f64 = 50.0;
/// An attempt this far behind significant odds will not catch up.
const OUT_OF_REACH: f64 = 15.0;

pub(super) struct Race<'a> {
    options: &'a Options,
    budget: &'a Budget,
    report: &'a (dyn Fn(&Progress) + Sync),
    pub attempts: Vec<Attempt<'a>>,
    /// Why the likeliest theory could not be tried, if it could not.
    pub objection: Option<SolveError>,
}

impl<'a> Race<'a> {
    pub fn run(
        families: &[Vec<Theory<'a>>],
        options: &'a Options,
        budget: &'a Budget,
        report: &'a (dyn Fn(&Progress) + Sync),
    ) -> Self {
        let mut race = Self { options, budget, report, attempts: Vec::new(), objection: None };
        for family in families {
            if race.enter(family) {
                break;
            }
        }
        for (round, places) in PLACES_IN_ROUND.into_iter().enumerate().skip(1) {
            for number in race.order().into_iter().take(places) {
                if race.attempts[number].depth <= round && race.deserves_more(number) {
                    race.deepen(number);
                }
            }
            race.share_best_key();
        }
        race
    }

    /// Gives each theory its first search. Returns whether that makes later families needless.
    fn enter(&mut self, family: &[Theory<'a>]) -> bool {
        for (rank, &theory) in family.iter().enumerate() {
            if self.budget.is_spent() && self.leader().is_some() {
                return true;
            }
            let is_favourite = self.attempts.is_empty() && self.objection.is_none();
            match Attempt::new(theory, self.options) {
                Ok(attempt) => self.attempts.push(attempt),
                Err(error) => {
                    self.objection = self.objection.take().or(is_favourite.then_some(error));
                    continue;
                }
            }
            let number = self.attempts.len() - 1;
            self.deepen(number);
            // A second search of the favourite is often cheaper than a first of all the others.
            if is_favourite && self.attempts[number].is_promising() && self.deserves_more(number) {
                self.deepen(number);
            }
            if rank == 0 && self.attempts[number].reads_well() {
                return true;
            }
        }
        self.share_best_key();
        self.leader().is_some_and(Attempt::reads_well)
    }

    /// Related languages half read each other, so the leader's key may be nearly right for one whose own
    /// search has missed.
    fn share_best_key(&mut self) {
        let Some(leader) = self.leader().filter(|leader| leader.odds() > 0.0 && self.attempts.len() > 1)
        else {
            return;
        };
        let Theory { text, model, spaced, homophonic, .. } = leader.theory;
        let letters = model.alphabet().letters();
        let plain: Vec<char> = leader
            .best()
            .iter()
            .flat_map(|best| &best.key)
            .map(|&letter| letters[usize::from(letter)])
            .collect();
        for attempt in &mut self.attempts {
            let theory = attempt.theory;
            let key: Option<Vec<u8>> =
                plain.iter().map(|&letter| theory.model.alphabet().index(letter)).collect();
            if let Some(key) = key.filter(|_| {
                std::ptr::eq(theory.text, text) && (theory.spaced, theory.homophonic) == (spaced, homophonic)
            }) {
                attempt.consider(&key, self.budget);
            }
        }
    }

    fn leader(&self) -> Option<&Attempt<'a>> {
        self.attempts
            .iter()
            .filter(|attempt| attempt.best().is_some())
            .max_by(|a, b| a.odds().total_cmp(&b.odds()))
    }

    /// The attempts, most deserving first. Until one stands out, the favourite goes first.
    fn order(&self) -> Vec<usize> {
        let undecided =
            self.leader().is_none_or(|leader| !leader.reads_well() || leader.odds() < OVERWHELMING);
        let merit = |attempt: &Attempt| {
            if undecided && attempt.theory.doubt == 0.0 { f64::INFINITY } else { attempt.odds() }
        };
        let mut order: Vec<usize> = (0..self.attempts.len()).collect();
        order.sort_by(|&a, &b| merit(&self.attempts[b]).total_cmp(&merit(&self.attempts[a])));
        order
    }

    fn deserves_more(&self, number: usize) -> bool {
        let attempt = &self.attempts[number];
        // Without word breaks a narrow search can miss altogether, and leave the lead to a lucky language.
        let is_owed = attempt.theory.doubt == 0.0 && !attempt.theory.spaced && attempt.depth < 3;
        let least_lead = if is_owed { OVERWHELMING } else { SIGNIFICANT };
        let outrun = |leader: &Attempt| {
            leader.reads_well() && leader.odds() > least_lead.max(attempt.odds() + OUT_OF_REACH)
        };
        !self.budget.is_spent() && !self.leader().is_some_and(outrun) && attempt.might_improve()
    }

    fn deepen(&mut self, number: usize) {
        let best = self.leader().map(Attempt::preview).unwrap_or_default();
        (self.report)(&Progress { trying: self.attempts[number].theory.describe(), best });
        self.attempts[number].deepen(self.budget);
    }
}
