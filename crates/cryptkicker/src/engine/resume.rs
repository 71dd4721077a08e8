//! Ties a checkpoint to its puzzle, and gathers one from the searches.

use super::schedule::Schedule;
use super::{Options, SolveError};
use crate::ciphers::long::{Checkpoint, Extent, checksum};

/// Of all that decides what a long search does. How the text is laid out makes no difference.
fn puzzle(text: &str, options: &Options) -> u32 {
    let text: String = text.split_whitespace().collect::<String>().to_lowercase();
    let keys = options.known_keys.iter().map(|step| step.key.trim());
    let told: Vec<&str> = keys.chain(options.cribs.iter().map(String::as_str)).collect();
    let language = options.languages.first().map_or("", |model| &model.info().code);
    checksum(&[&*text, &told.join("\n"), language, &options.part.to_string()].join("\n"))
}

pub(super) fn check(text: &str, options: &Options) -> Result<(), SolveError> {
    match &options.resume {
        Some(saved) if saved.version > Checkpoint::VERSION => Err(SolveError::LaterCheckpoint),
        Some(saved) if saved.puzzle != puzzle(text, options) => Err(SolveError::OtherCheckpoint),
        _ => Ok(()),
    }
}

/// How far the longest search has come, and where they all stand, if there are any.
pub(super) fn standing(schedule: &Schedule) -> Option<(Extent, Checkpoint)> {
    let long = || schedule.searches.iter().filter_map(|search| search.attack.extent());
    let extent = long().map(|(extent, _)| extent).max_by(|a, b| a.likeliest.total_cmp(&b.likeliest))?;
    let (text, options) = (schedule.puzzle.text, schedule.puzzle.options);
    // One that has not been reached yet keeps the place that it had.
    let earlier = options.resume.iter().flat_map(|saved| &saved.searches);
    let waiting = earlier.filter(|saved| !long().any(|(_, place)| place.is_of_same_search(saved)));
    let searches = long().map(|(_, place)| place).chain(waiting).cloned().collect();
    Some((extent, Checkpoint { version: Checkpoint::VERSION, puzzle: puzzle(text, options), searches }))
}
