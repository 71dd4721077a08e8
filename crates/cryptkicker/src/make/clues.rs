//! The fewest clues that leave a puzzle one reading.
//!
//! A clue rules out each rival reading that gets its symbol wrong. So the clues are the smallest set that
//! meets every rival's mistakes. The solver then runs again with them, in case that brings out new rivals.

use std::cmp::Reverse;

use super::Options;
use crate::solve::{self, SolveError, Spaces};
use crate::{Budget, Clue, Key, Symbols};

/// A reading is a rival unless the right one is more than this many times as likely.
const CLEAR_LEAD: f64 = 4.0;
const READINGS: usize = 40;
/// Past this many rounds or clues, the clues are added one by one, and the needless ones dropped at the end.
const EXACT_ROUNDS: usize = 8;
const EXACT_CLUES: usize = 4;

/// A bit for each of a puzzle's symbols, the commonest lowest.
type Set = u64;

struct Checker<'a> {
    cipher: &'a str,
    /// The true clue for each symbol, in the order of a [`Set`].
    truths: Vec<Clue>,
    options: solve::Options,
    budget: &'a Budget,
}

/// The clues, and whether the budget allowed them to be checked.
pub(super) fn fewest(
    cipher: &str,
    key: &Key,
    options: &Options,
    budget: &Budget,
) -> Result<(Vec<Clue>, bool), SolveError> {
    let checker = Checker::new(cipher, key, options, budget)?;
    let (mut given, mut rivals, mut is_least) = (0, Vec::new(), true);
    for round in 0.. {
        let Some(found) = checker.rivals(given)? else { return Ok((checker.clues(given), false)) };
        if found.is_empty() {
            break;
        }
        rivals.extend(&found);
        let exact = is_least && round < EXACT_ROUNDS;
        let least = (1..=EXACT_CLUES).filter(|_| exact).find_map(|size| meeting_all(&rivals, 0, size));
        is_least = least.is_some();
        given = least.unwrap_or_else(|| given | meeting_most(&found));
    }
    if !is_least {
        for symbol in members(given) {
            let fewer = given & !symbol;
            if rivals.iter().all(|mistakes| mistakes & fewer != 0) {
                match checker.rivals(fewer)? {
                    Some(found) if found.is_empty() => given = fewer,
                    Some(found) => rivals.extend(found),
                    None => return Ok((checker.clues(given), false)),
                }
            }
        }
    }
    Ok((checker.clues(given), true))
}

impl<'a> Checker<'a> {
    fn new(cipher: &'a str, key: &Key, options: &Options, budget: &'a Budget) -> Result<Self, SolveError> {
        let mut pairs: Vec<_> = key.iter().filter(|(symbol, _)| cipher.contains(symbol)).collect();
        pairs.sort_by_cached_key(|(symbol, _)| Reverse(cipher.matches(symbol).count()));
        let truths: Vec<String> = pairs.iter().map(|(symbol, letter)| format!("{symbol}={letter}")).collect();
        // `no_self` stays off, so that the answer is plain even to someone who overlooks that rule.
        let options = solve::Options {
            spaces: if options.spaces { Spaces::Trust } else { Spaces::Ignore },
            symbols: Symbols::Letters,
            top: READINGS,
            languages: vec![options.language.clone()],
            checks_clues: false,
            ..solve::Options::default()
        };
        Ok(Self { cipher, truths: Clue::parse_all(&truths.join(" "))?, options, budget })
    }

    fn clues(&self, given: Set) -> Vec<Clue> {
        let mut clues: Vec<Clue> =
            members(given).map(|symbol| self.truths[symbol.ilog2() as usize].clone()).collect();
        clues.sort_by(|a, b| a.symbol().cmp(b.symbol()));
        clues
    }

    /// The mistakes of each rival that these clues leave, or `None` if the budget ran out.
    fn rivals(&self, given: Set) -> Result<Option<Vec<Set>>, SolveError> {
        let options = solve::Options { clues: self.clues(given), ..self.options.clone() };
        let best = solve::solve(self.cipher, &options, self.budget)?;
        let mistakes = |key: &Key| {
            let is_missed =
                |truth: &Clue| key.get(truth.symbol()).is_some_and(|letter| letter != truth.letter());
            let missed = self.truths.iter().enumerate().filter(|(_, truth)| is_missed(truth));
            missed.fold(0, |set: Set, (symbol, _)| set | 1 << symbol) & !given
        };
        let others = best.alternatives.iter().map(|other| (mistakes(&other.key), other.confidence));
        let readings: Vec<(Set, f64)> =
            [(mistakes(&best.key), best.confidence)].into_iter().chain(others).collect();
        let right =
            readings.iter().find(|(mistakes, _)| *mistakes == 0).map_or(0.0, |&(_, confidence)| confidence);
        let rivals = readings
            .iter()
            .filter(|&&(mistakes, confidence)| mistakes != 0 && confidence * CLEAR_LEAD >= right);
        Ok(best.complete.then(|| rivals.map(|&(mistakes, _)| mistakes).collect()))
    }
}

/// Each member, as a set of its own.
fn members(set: Set) -> impl Iterator<Item = Set> {
    (0..Set::BITS).map(|bit| 1 << bit).filter(move |member| set & member != 0)
}

/// `chosen` and at most `more` other members, if so few can meet all of `sets`.
fn meeting_all(sets: &[Set], chosen: Set, more: usize) -> Option<Set> {
    match sets.iter().filter(|&set| set & chosen == 0).min_by_key(|set| set.count_ones()) {
        None => Some(chosen),
        Some(_) if more == 0 => None,
        Some(&smallest) => members(smallest).find_map(|member| meeting_all(sets, chosen | member, more - 1)),
    }
}

/// The one member that most of `sets` have.
fn meeting_most(sets: &[Set]) -> Set {
    members(Set::MAX).min_by_key(|member| sets.iter().filter(|&set| set & member == 0).count()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_set_need_not_have_the_member_that_meets_most() {
        let sets = [0b0011, 0b0011, 0b0101, 0b0101, 0b0010, 0b0100];
        assert_eq!(meeting_most(&sets), 0b0001);
        assert_eq!(meeting_all(&sets, 0, 1), None);
        assert_eq!(meeting_all(&sets, 0, 2), Some(0b0110));
    }
}
