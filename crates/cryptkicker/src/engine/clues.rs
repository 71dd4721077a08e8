//! Checks the clues against the text. A clue that is wrong, or the wrong way round, can force a fluent answer.

use super::doubt::is_mostly_same;
use super::policy::POLICY;
use super::puzzle::Puzzle;
use super::schedule::{Schedule, Store};
use super::verdict::{answer, rounded};
use super::{Options, Solution};
use crate::ciphers::given::ClueUse;
use crate::text::{Frame, shortened};
use crate::{Budget, Clue, Note};

/// The nats against a clue being wrong, and against it being turned round, which is the commoner slip.
const PENALTIES: [(ClueUse, f64); 2] = [(ClueUse::Ignored, 4.0), (ClueUse::Turned, 3.0)];
/// The microseconds that each check is worth.
const WORK: f64 = 300e3;

/// If the text reads better with the clues dropped or turned round, says so and lowers the confidence.
pub(super) fn check(schedule: &Schedule, solution: &mut Solution, budget: &Budget) -> Option<()> {
    let (puzzle, leader) = (schedule.puzzle, schedule.leader()?);
    let table = leader.table().filter(|_| puzzle.options.checks_clues)?;
    let clues: Vec<&Clue> = table.theory.text.clues.iter().chain(&puzzle.given.clues).collect();
    clues.first()?;
    let ciphers = puzzle.given.ciphers.iter().filter(|it| it.has_table()).map(|it| it.name.into()).collect();
    let options = Options { top: 1, ciphers, thorough: false, deep: None, ..puzzle.options.clone() };
    let (text, mut best) = (leader.layer.whole(), None::<(f64, Solution)>);
    let frame = Frame::whole(text);
    for (use_of_clues, penalty) in PENALTIES {
        let (mut puzzle, store) = (Puzzle::new(text, &frame, &options).ok()?, Store::default());
        puzzle.given.ciphers.retain(|cipher| cipher.has_table());
        puzzle.given.use_of_clues = use_of_clues;
        let mut rival = Schedule::new(&puzzle, &store);
        rival.work_left = WORK;
        rival.run(budget, &|_| {});
        let Some((odds, reads_well)) =
            rival.leader().and_then(|it| Some((it.table()?.odds, it.reads_well())))
        else {
            continue;
        };
        // A reading that does not beat chance is no reason to doubt anything.
        let lead = odds - penalty - table.odds;
        if lead > best.as_ref().map_or(0.0, |best| best.0) && odds > 0.0 {
            best = answer(&mut rival, budget).ok().map(|answer| (lead, answer));
        } else if reads_well {
            break;
        }
    }
    let (lead, better) = best?;
    let agrees = |clue: &Clue| better.key.get(clue.symbol()) == Some(clue.letter());
    let wrong: Vec<Clue> = clues.into_iter().filter(|clue| !agrees(clue)).cloned().collect();
    if wrong.is_empty() || better.plaintext == solution.plaintext {
        return None;
    }
    let turned = wrong.iter().all(|clue| clue.turned().is_some_and(|turned| agrees(&turned)));
    solution.notes.push(Note::DoubtfulClues { clues: wrong, turned, reading: shortened(&better.plaintext) });
    let share = 1.0 / (1.0 + lead.exp());
    let letters = |it: &Solution| it.plaintext.chars().filter(|it| it.is_alphabetic()).collect::<Vec<_>>();
    solution.convincing &=
        share > POLICY.convincing || is_mostly_same((&letters(solution), ""), (&letters(&better), ""));
    let others = solution.alternatives.iter_mut().map(|other| &mut other.confidence);
    for confidence in others.chain(solution.letters.values_mut()).chain([&mut solution.confidence]) {
        *confidence = rounded(*confidence * share);
    }
    Some(())
}
