//! Checks the clues against the text. A clue that is wrong, or the wrong way round, can force a fluent answer.

use super::race::{Race, Source};
use crate::ciphers::substitution::{self, Clues, Scope, rounded};
use crate::solve::{Options, Solution};
use crate::text::shortened;
use crate::{Budget, Clue, Note};

/// The nats against a clue being wrong, and against it being turned round, which is the commoner slip.
const DOUBTS: [(Clues, f64); 2] = [(Clues::Ignored, 4.0), (Clues::Turned, 3.0)];
/// A reading that does not beat chance is no reason to doubt anything.
const LEAST_ODDS: f64 = 0.0;
/// The microseconds that each check is worth.
const WORK: f64 = 300e3;

/// If the text reads better with the clues dropped or turned round, says so and lowers the confidence.
pub(super) fn check(race: &Race, source: Source, solution: &mut Solution, budget: &Budget) {
    let (options, layer) = (race.field.options, race.layer(source));
    let (Source::Solver(_), Ok(cuts)) = (source, layer.cuts(options)) else { return };
    let clues: Vec<&Clue> =
        cuts.iter().take(1).flat_map(|(text, _)| &text.clues).chain(&options.clues).collect();
    if clues.is_empty() || !options.checks_clues {
        return;
    }
    let (options, own) = (Options { top: 1, ..options.clone() }, race.odds(source) - layer.weight);
    let mut best: Option<(f64, Solution)> = None;
    for (use_of_clues, doubt) in DOUBTS {
        let mut rival =
            substitution::Race::new(cuts, &options, Scope { clues: use_of_clues, ..race.field.scope() });
        let Some(standing) = rival.run_for(WORK, budget) else { continue };
        let lead = standing.odds - doubt - own;
        if lead > best.as_ref().map_or(0.0, |best| best.0) && standing.odds > LEAST_ODDS {
            best = rival.answer(1.0, budget).map(|answer| (lead, answer));
        } else if standing.reads_well {
            break;
        }
    }
    let Some((lead, better)) = best else { return };
    let says = |clue: &Clue| better.key.get(clue.symbol()).map(|letter| letter == clue.letter());
    let wrong: Vec<Clue> = clues.into_iter().filter(|clue| says(clue) != Some(true)).cloned().collect();
    if wrong.is_empty() || better.plaintext == solution.plaintext {
        return;
    }
    let turned = wrong.iter().all(|clue| clue.turned().is_some_and(|turned| says(&turned) == Some(true)));
    solution.notes.push(Note::DoubtfulClues { clues: wrong, turned, reading: shortened(&better.plaintext) });
    let share = 1.0 / (1.0 + lead.exp());
    let others = solution.alternatives.iter_mut().map(|other| &mut other.confidence);
    for confidence in others.chain(solution.letters.values_mut()).chain([&mut solution.confidence]) {
        *confidence = rounded(*confidence * share);
    }
}
