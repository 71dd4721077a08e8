//! Depth-first search over cipher letters, with propagation after every guess.

mod domains;
mod matching;
mod set;
mod table;

use std::ops::ControlFlow::{self, Break, Continue};

use self::domains::{Conflict, Domains};
use self::set::Set;
use super::dictionary::MOST_LETTERS;
use super::line::Line;
use super::words::Letter;
use crate::Budget;

const GUESSES_BEFORE_FIRST_RESTART: u64 = 2000;
const WORK_BETWEEN_CLOCK_READS: usize = 1 << 14;

type Visitor<'v> = &'v mut dyn FnMut(&[Letter]) -> ControlFlow<()>;

/// What to do with the keys that are found.
pub(super) enum Goal<'v> {
    /// Visit one. The search is free to restart.
    Any(Visitor<'v>),
    /// Visit each once.
    Each(Visitor<'v>),
    Count(&'v mut u128),
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Exhausted,
    Satisfied,
    OutOfTime,
}

/// Why a descent stopped early.
enum Stop {
    Restart,
    End(End),
}

/// Searches with the narrowest sets that hold the alphabet. Returns the number of guesses too.
pub(super) fn run(line: &Line, goal: Goal, budget: &Budget) -> (End, u64) {
    match line.dictionary.letter_count() {
        0..=32 => Search::<1>::new(line, goal, budget).run(),
        33..=64 => Search::<2>::new(line, goal, budget).run(),
        _ => Search::<{ MOST_LETTERS / 32 }>::new(line, goal, budget).run(),
    }
}

struct Search<'a, 'v, const N: usize> {
    domains: Domains<'a, N>,
    goal: Goal<'v>,
    budget: &'a Budget,
    /// For each cipher letter, its words and the conflicts that they have caused.
    weights: Vec<f32>,
    /// For each cipher letter and plain letter, the log of how many candidates the pair keeps.
    promise: Vec<f32>,
    plain_letters: usize,
    guesses: u64,
    restart_at: u64,
}

impl<'a, 'v, const N: usize> Search<'a, 'v, N> {
    fn new(line: &'a Line, goal: Goal<'v>, budget: &'a Budget) -> Self {
        let (domains, plain_letters) = (Domains::<N>::new(line), line.dictionary.letter_count());
        let mut weights = vec![0.0; line.letter_count()];
        let mut promise = vec![0.0; line.letter_count() * plain_letters];
        for word in &domains.words {
            for (place, letter) in word.letters.iter().map(|&letter| usize::from(letter)).enumerate() {
                weights[letter] += 1.0;
                for plain in domains.of[letter].iter() {
                    promise[letter * plain_letters + plain] +=
                        (word.index.with(place, plain).len() as f32).ln();
                }
            }
        }
        Self { domains, goal, budget, weights, promise, plain_letters, guesses: 0, restart_at: u64::MAX }
    }

    fn run(mut self) -> (End, u64) {
        let mut allowance = GUESSES_BEFORE_FIRST_RESTART;
        loop {
            if matches!(self.goal, Goal::Any(_)) {
                self.restart_at = self.guesses.saturating_add(allowance);
                allowance = allowance.saturating_mul(2);
            }
            match self.descend() {
                Continue(()) => return (End::Exhausted, self.guesses),
                Break(Stop::End(end)) => return (end, self.guesses),
                Break(Stop::Restart) => {}
            }
        }
    }

    /// Tries a reading of one letter, then goes on without that reading. What is refuted at the top
    /// level therefore stays refuted across restarts.
    fn descend(&mut self) -> ControlFlow<Stop> {
        loop {
            if let Err(conflict) = self.domains.propagate() {
                self.blame(conflict);
                return Continue(());
            }
            if self.domains.work >= WORK_BETWEEN_CLOCK_READS {
                self.domains.work = 0;
                if self.budget.is_spent() {
                    return Break(Stop::End(End::OutOfTime));
                }
            }
            let Some(letter) = self.most_constrained_letter() else { return self.found() };
            if self.guesses >= self.restart_at {
                return Break(Stop::Restart);
            }
            let domain = self.domains.of[letter];
            let reading = Set::only(self.most_promising_reading(letter));
            self.guesses += 1;
            let mark = self.domains.save();
            self.domains.narrow(letter, reading);
            let below = self.descend();
            self.domains.restore(mark);
            below?;
            self.domains.narrow(letter, domain - reading);
        }
    }

    /// The open letter with the smallest domain for its weight (dom/wdeg).
    fn most_constrained_letter(&self) -> Option<usize> {
        // Positive floats order as their bits do, and integers compare without branches.
        let rank = |letter: usize| (self.domains.of[letter].len() as f32 / self.weights[letter]).to_bits();
        let best =
            self.domains.open.iter().map(|letter| u64::from(rank(letter)) << 32 | letter as u64).min()?;
        Some(best as u32 as usize)
    }

    fn most_promising_reading(&self, letter: usize) -> usize {
        let promise = &self.promise[letter * self.plain_letters..];
        self.domains.of[letter].iter().max_by_key(|&plain| promise[plain].to_bits()).unwrap_or(0)
    }

    fn blame(&mut self, conflict: Conflict) {
        match conflict {
            Conflict::Word(word) => {
                self.domains.words[word].scope.iter().for_each(|letter| self.weights[letter] += 1.0)
            }
            Conflict::Letter(letter) => self.weights[letter] += 1.0,
            Conflict::Matching => {}
        }
    }

    fn found(&mut self) -> ControlFlow<Stop> {
        match &mut self.goal {
            Goal::Count(count) => {
                **count += 1;
                Continue(())
            }
            Goal::Any(visit) | Goal::Each(visit) => {
                let key: Vec<Letter> =
                    self.domains.of.iter().map(|domain| domain.first() as Letter).collect();
                visit(&key).map_break(|()| Stop::End(End::Satisfied))
            }
        }
    }
}
