//! The textbook backtracker: the oracle of the tests and the baseline of the benchmark.
//!
//! It takes the longest word first and tries each dictionary word of its pattern in turn.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::line::{Line, Word};
use super::words::Letter;
use super::{Count, Dictionary, Outcome};
use crate::Budget;

/// Answers as the [`Solver`](super::Solver) does, but slowly.
#[derive(Debug)]
pub struct Backtracker<'d> {
    dictionary: &'d Dictionary,
    guesses: u64,
}

impl<'d> Backtracker<'d> {
    /// A backtracker for one thread.
    pub fn new(dictionary: &'d Dictionary) -> Self {
        Self { dictionary, guesses: 0 }
    }

    /// Any one decoding of `line`.
    pub fn decode(&mut self, line: &str, budget: &Budget) -> Outcome {
        let mut found = None;
        let exhausted = self.search(line, budget, |line, key| {
            found = Some(line.decoded(key));
            ControlFlow::Break(())
        });
        found.map_or(if exhausted { Outcome::Impossible } else { Outcome::OutOfTime }, Outcome::Decoded)
    }

    /// The number of decodings of `line`.
    pub fn count(&mut self, line: &str, budget: &Budget) -> Count {
        let mut count = 0;
        let exhausted = self.search(line, budget, |_, _| {
            count += 1;
            ControlFlow::Continue(())
        });
        if exhausted { Count::Exactly(count) } else { Count::AtLeast(count) }
    }

    /// How many words this backtracker has guessed, over all lines so far.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// Visits each key, and returns whether it got through them all.
    fn search(
        &mut self,
        text: &str,
        budget: &Budget,
        mut visit: impl FnMut(&Line, &[Letter]) -> ControlFlow<()>,
    ) -> bool {
        let Ok(mut line) = Line::new(self.dictionary, text) else { return true };
        line.words.sort_by_key(|word| Reverse(word.text.chars().count()));
        let mut key = Key {
            plain: vec![UNSET; line.letter_count()],
            taken: vec![false; self.dictionary.letter_count()],
            trail: Vec::new(),
        };
        self.place(&line.words, &mut key, budget, &mut |key| visit(&line, key)).is_continue()
    }

    fn place(
        &mut self,
        words: &[Word],
        key: &mut Key,
        budget: &Budget,
        visit: &mut impl FnMut(&[Letter]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some((word, rest)) = words.split_first() else { return visit(&key.plain) };
        let mark = key.trail.len();
        for candidate in word.group.words() {
            if word.letters.iter().zip(candidate).all(|(&cipher, &plain)| key.set(cipher, plain)) {
                self.guesses += 1;
                if self.guesses.is_multiple_of(64) && budget.is_spent() {
                    return ControlFlow::Break(());
                }
                self.place(rest, key, budget, visit)?;
            }
            key.undo_to(mark);
        }
        ControlFlow::Continue(())
    }
}

const UNSET: Letter = Letter::MAX;

/// A partial key that can be undone.
struct Key {
    plain: Vec<Letter>,
    taken: Vec<bool>,
    trail: Vec<usize>,
}

impl Key {
    fn set(&mut self, cipher: Letter, plain: Letter) -> bool {
        let cipher = usize::from(cipher);
        if self.plain[cipher] == UNSET && !self.taken[usize::from(plain)] {
            self.plain[cipher] = plain;
            self.taken[usize::from(plain)] = true;
            self.trail.push(cipher);
        }
        self.plain[cipher] == plain
    }

    fn undo_to(&mut self, mark: usize) {
        for cipher in self.trail.drain(mark..) {
            self.taken[usize::from(self.plain[cipher])] = false;
            self.plain[cipher] = UNSET;
        }
    }
}
