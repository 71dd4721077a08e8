//! Lets the solver choose among the ways to read a picture.

use cryptkicker::Budget;
use cryptkicker::score::score;
use cryptkicker::solve::{self, Options, Progress, Solution};

use crate::realign::realigned;
use crate::{PictureError, Script, Transcription};

/// The nats a letter by which a plaintext that has no wrong symbol beats chance, after its key.
const CLEAN_FIT: f64 = 1.3;
/// About what each symbol of a key costs.
const SYMBOL: f64 = 2.6;
/// Print is taken for what it seems from this clarity, unless some symbols read.
const CLEAR_PRINT: f64 = 0.8;
/// A trial of a wrong rival can take half a second, so only this many get one when nothing reads at all.
const HOPELESS_TRIALS: usize = 6;

/// A picture's solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// That of the transcription, with the doubt about the transcription in its confidence.
    pub solution: Solution,
    /// The picture as it was read.
    pub transcription: Transcription,
}

/// How a rival reads as a substitution.
struct Trial {
    fit: f64,
    is_convincing: bool,
}

fn trial(rival: &Transcription, options: &Options, budget: &Budget) -> Option<Trial> {
    let solution = solve::solve(&rival.to_string(), options, budget).ok()?;
    let model = options.languages.iter().find(|model| model.info().code == solution.language)?;
    let score = score(&solution.plaintext, model);
    let fit = (score.odds - SYMBOL * solution.key.iter().count() as f64) / score.letters.max(1) as f64;
    tracing::debug!(fit, glyphs = rival.glyphs.len(), kinds = solution.key.iter().count(), "tried a rival");
    Some(Trial { fit, is_convincing: solution.convincing })
}

/// The rival that reads best, or else the likeliest. Only the languages of `options` count.
pub fn choose(
    mut rivals: Vec<Transcription>,
    options: &Options,
    budget: &Budget,
) -> Result<Transcription, PictureError> {
    let mut tables = Options::default();
    (tables.ciphers, tables.top) = (vec!["substitution".into(), "homophonic".into()], 1);
    let mut best: Option<(Trial, usize)> = None;
    // The first language alone is far quicker, and half reads its neighbours.
    for languages in [&options.languages[..options.languages.len().min(1)], &options.languages] {
        tables.languages = languages.into();
        let symbols =
            rivals.iter().enumerate().filter(|(_, it)| it.script == Script::Symbols && rivals.len() > 1);
        for (number, rival) in symbols.take(if languages.len() > 1 { 2 } else { usize::MAX }) {
            let leader = best.as_ref().map(|best| &best.0).filter(|it| it.is_convincing);
            if leader.map_or(number >= HOPELESS_TRIALS && languages.len() == 1, |it| it.fit > CLEAN_FIT)
                || budget.is_spent()
            {
                break;
            }
            let is_better = |own: &Trial| best.as_ref().is_none_or(|best| own.fit > best.0.fit);
            best = trial(rival, &tables, budget).filter(is_better).map(|own| (own, number)).or(best);
        }
    }
    let print = rivals.iter().position(|it| it.script == Script::Print && it.clarity > CLEAR_PRINT);
    let chosen = best.filter(|best| best.0.is_convincing).map(|best| best.1).or(print).unwrap_or(0);
    let chosen =
        (chosen < rivals.len()).then(|| rivals.swap_remove(chosen)).ok_or(PictureError::NoWriting)?;
    Ok(if chosen.script == Script::Print { realigned(chosen, options, budget) } else { chosen })
}

/// Solves the rival that [`choose`] picks. See [`solve_with_progress`](solve::solve_with_progress).
pub fn solve(
    rivals: Vec<Transcription>,
    options: &Options,
    budget: &Budget,
    report: &(dyn Fn(&Progress) + Sync),
) -> Result<Answer, PictureError> {
    let transcription = choose(rivals, options, budget)?;
    let solution = solve::solve_with_progress(&transcription.to_string(), options, budget, report)?;
    Ok(Answer { solution: doubted(solution, transcription.sureness), transcription })
}

/// The solution of a text that was copied rightly only with the probability `sureness`.
pub fn doubted(mut solution: Solution, sureness: f64) -> Solution {
    let doubt = |confidence: &mut f64| *confidence = (*confidence * sureness * 1e4).floor() / 1e4;
    doubt(&mut solution.confidence);
    solution.alternatives.iter_mut().for_each(|other| doubt(&mut other.confidence));
    solution
}
