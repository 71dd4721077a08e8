//! Finds out which cipher a text is in by breaking it: every cipher, layer and language under one schedule.
//!
//! Statistics only decide what is tried first and how hard. What is named is what reads best, on one scale:
//! its odds against chance, after paying for its key.

mod appraisal;
mod chore;
mod claim;
mod clues;
mod doubt;
mod guess;
mod layer;
mod options;
mod peel;
mod policy;
mod present;
mod puzzle;
mod reading;
mod reread;
mod resume;
mod rivals;
mod schedule;
mod solution;
mod stack;
mod tips;
mod told;
mod verdict;

pub use self::guess::Suspect;
pub(crate) use self::guess::{guess, symbols};
pub use self::options::Options;
use self::puzzle::Puzzle;
use self::schedule::{Schedule, Store};
pub use self::solution::{Alternative, Progress, Solution, SolveError};
use crate::Budget;
use crate::text::{Frame, without_colours, without_last_newline};

pub(crate) fn solve(
    text: &str,
    options: &Options,
    budget: &Budget,
    report: &(dyn Fn(&Progress) + Sync),
) -> Result<Solution, SolveError> {
    resume::check(text, options)?;
    let clean = without_colours(without_last_newline(text));
    let frame = frame(&clean, options)?;
    let (puzzle, store) = (Puzzle::new(text, &frame, options)?, Store::default());
    let mut schedule = Schedule::new(&puzzle, &store);
    schedule.run(budget, report);
    if let Some(refusal) = schedule.refusal.take() {
        return Err(refusal.into());
    }
    let mut solution = verdict::answer(&mut schedule, budget)?;
    tips::heed(&puzzle, &mut solution, budget);
    clues::check(&schedule, &mut solution, budget);
    if !solution.convincing && solution.complete && solution.file.is_none() {
        solution.notes.extend(guess::what_was_tried(&schedule));
        solution.notes.extend(schedule.searches.iter().find_map(|search| search.attack.remark(None)));
    }
    if !solution.complete {
        solution.resume = resume::standing(&schedule).map(|(_, checkpoint)| checkpoint);
    }
    Ok(solution)
}

/// Some codes use every mark, so that a part of one may look like a title or a clue.
fn frame<'t>(text: &'t str, options: &Options) -> Result<Frame<'t>, SolveError> {
    let (frame, whole) = (Frame::of(text), Frame::whole(text));
    if frame.body == text {
        return Ok(frame);
    }
    let puzzle = Puzzle::new(text, &whole, options)?;
    let shows_code = |text: &str| peel::weight_of_code(&puzzle, text) > policy::POLICY.plain_code;
    let is_one_code = shows_code(text) && !shows_code(&frame.body);
    drop(puzzle);
    Ok(if is_one_code { whole } else { frame })
}
