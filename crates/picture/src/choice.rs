//! Lets the solver choose among the ways to read a picture.

use cryptkicker::Budget;
use cryptkicker::score::score;
use cryptkicker::solve::{self, Kind, Options, Progress, Solution, Spaces};

use crate::proofread::proofread;
use crate::realign::realigned;
use crate::{PictureError, Script, Transcription};

/// Once a rival reads, another is still tried if its promise is within the first number of that one's. If some word
/// is strange, so is any with about as many glyphs, by the second number's share.
const NEAR: (f32, f32) = (1.0, 0.1);
const LETTERS: usize = 26;
/// What a fit gains with the log of the letters, so that no rival wins by leaving out the lines that are hard.
const WHOLENESS: f64 = 0.7;
/// About what each symbol of a key costs.
const SYMBOL: f64 = 2.6;
/// A word that costs more, in tenths of a nat, is as likely a misreading.
const RARE_WORD: i32 = 135;
/// With this fit, no other language reads better.
const OWN_LANGUAGE: f64 = 1.2;
/// The chance that a reading with such a word has every glyph right.
const STRANGE_BUT_RIGHT: f64 = 0.75;
/// Print is taken for what it seems from this clarity, unless some symbols read.
const CLEAR_PRINT: f64 = 0.8;
/// Fewer symbols may read by chance.
const TELLING_GLYPHS: usize = 30;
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
    /// Each of its words is listed.
    is_clean: bool,
}

fn trial(rival: &Transcription, options: &Options, budget: &Budget) -> Option<Trial> {
    let (text, mut options) = (rival.to_string(), options.clone());
    options.spaces = if text.contains(' ') { Spaces::Trust } else { Spaces::Ignore };
    let solution = solve::solve(&text, &options, budget).ok()?;
    let model = options.languages.iter().find(|model| model.info().code == solution.language)?;
    let score = score(&solution.plaintext, model);
    let letters = score.letters.max(1) as f64;
    let fit = (score.odds - SYMBOL * solution.key.iter().count() as f64) / letters
        + WHOLENESS * (letters / 100.0).ln();
    tracing::debug!(fit, glyphs = rival.glyphs.len(), kinds = solution.key.iter().count(), "tried a rival");
    let is_listed = |word: &str| {
        let node = model.tables().lexicon.walk(word.chars().filter_map(|it| model.alphabet().index(it)));
        word.contains('\'') || node.is_some_and(|node| node.is_word() && node.cost() < RARE_WORD)
    };
    let is_clean = solution.plaintext.split_whitespace().all(is_listed);
    Some(Trial { fit, is_convincing: solution.convincing, is_clean })
}

/// Whether it reads with no cipher inside.
fn is_morse(rival: &Transcription, options: &Options, budget: &Budget) -> bool {
    let mut morse = Options::default();
    morse.ciphers = vec!["morse".into()];
    morse.languages.clone_from(&options.languages);
    solve::solve(&rival.to_string(), &morse, budget).is_ok_and(|it| it.convincing && it.kind != Kind::Text)
}

/// The rival that reads best, or else the likeliest. Only the languages of `options` count.
pub fn choose(
    mut rivals: Vec<Transcription>,
    options: &Options,
    budget: &Budget,
) -> Result<Transcription, PictureError> {
    if let Some(own) =
        rivals.iter().position(|it| it.script == Script::Morse && is_morse(it, options, budget))
    {
        return Ok(rivals.swap_remove(own));
    }
    let mut tables = Options::default();
    (tables.ciphers, tables.top) = (vec!["aristocrat".into(), "homophonic".into()], 1);
    let mut best: Option<(Trial, usize)> = None;
    // The first language alone is far quicker, and half reads its neighbours.
    for languages in [&options.languages[..options.languages.len().min(1)], &options.languages] {
        tables.languages = languages.into();
        let symbols =
            rivals.iter().enumerate().filter(|(_, it)| it.script == Script::Symbols && rivals.len() > 1);
        let is_first = languages.len() == 1;
        if !is_first && best.as_ref().is_some_and(|best| best.0.is_convincing && best.0.fit > OWN_LANGUAGE) {
            break;
        }
        for (number, rival) in symbols.take(if is_first { usize::MAX } else { 2 }) {
            let is_worth_trying = match best.as_ref().filter(|best| best.0.is_convincing) {
                None => number < HOPELESS_TRIALS || !is_first,
                Some((trial, own)) => {
                    let (leader, glyphs) = (&rivals[*own], rivals[*own].glyphs.len() as f32);
                    let is_alike = (rival.glyphs.len() as f32 - glyphs).abs() <= NEAR.1 * glyphs;
                    // Only a slow search reads more symbols than there are letters.
                    let is_quick = rival.kinds() <= leader.kinds().max(LETTERS);
                    is_quick && (rival.promise > leader.promise - NEAR.0 || !trial.is_clean && is_alike)
                }
            };
            if !is_worth_trying || budget.is_spent() {
                continue;
            }
            let is_better = |own: &Trial| best.as_ref().is_none_or(|best| own.fit > best.0.fit);
            best = trial(rival, &tables, budget).filter(is_better).map(|own| (own, number)).or(best);
        }
    }
    let is_clear =
        |it: &Transcription| it.script != Script::Symbols && it.clarity > CLEAR_PRINT && it.kinds() > 1;
    let print = rivals.iter().position(is_clear);
    let is_long = |own: usize| print.is_none() || rivals[own].glyphs.len() >= TELLING_GLYPHS;
    let best = best.filter(|best| best.0.is_convincing && is_long(best.1));
    if let Some((_, own)) = best.as_ref().filter(|best| !best.0.is_clean) {
        rivals[*own].sureness *= STRANGE_BUT_RIGHT;
    }
    let chosen = best.map(|best| best.1).or(print).unwrap_or(0);
    let chosen =
        (chosen < rivals.len()).then(|| rivals.swap_remove(chosen)).ok_or(PictureError::NoWriting)?;
    Ok(if chosen.script == Script::Print {
        realigned(proofread(chosen, options, budget), options, budget)
    } else {
        chosen
    })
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
    // Nothing in a text of no language would show that it was misread.
    solution.convincing &= solution.kind != Kind::Text;
    solution.alternatives.iter_mut().for_each(|other| doubt(&mut other.confidence));
    solution
}
