//! From all the readings of all the ciphers to one answer, with honest confidence.

use std::ops::Range;

use super::clues;
use super::present::Presenter;
use super::race::{Race, Source};
use super::reading::Claim;
use super::settle::settle;
use crate::ciphers::substitution::plausibility;
use crate::rank::Rank;
use crate::solve::{Alternative, Solution, SolveError};
use crate::text::{Frame, MOST_SYMBOLS, flags};
use crate::{Budget, Note};

/// The model is a little surer of itself than it deserves to be.
const TEMPERATURE: f64 = 1.05;
/// A plaintext further behind than this, in nats, changes no confidence.
pub(super) const RELEVANT: f64 = 12.0;
/// A short substitution convinces even under odds of 1, since most pastes are one. A search through the other
/// ciphers has had far more tries, and must do this many nats better.
const SOUGHT: f64 = 11.0;
/// A long text beats chance by far under a key that is half right. Such a reading has about this fit, give or
/// take the second number.
const HALF_RIGHT_FIT: (f64, f64) = (0.4, 0.1);
/// Another cipher's reading is given among the alternatives only with this share.
const LEAST_SHARE: f64 = 0.005;

/// In bytes.
const LONG_TEXT: usize = 30_000;

/// A plaintext, its likeliest source, and its share of all that were found.
pub(super) struct Contender {
    pub source: Source,
    pub letters: String,
    pub share: f64,
}

pub(super) fn answer(race: &mut Race, frame: &Frame, budget: &Budget) -> Result<Solution, SolveError> {
    let complete = !budget.is_spent();
    let objection = objection(race);
    if race.leader().is_none() && objection.is_none() {
        let claim = Claim::as_it_stands(race.paste);
        let has_letters = race.paste.text.contains(char::is_alphabetic);
        race.readings.extend(has_letters.then(|| claim.judge(0, race.field.options)).flatten());
    }
    settle(race, budget);
    let contenders = contenders(race);
    let solution = contenders.first().and_then(|best| {
        let trust = trust(race, best.source);
        let presenter = Presenter { race, frame, contenders: &contenders, trust, budget };
        let mut solution = presenter.solution(best)?;
        let is_own = |other: &&Contender| {
            matches!((best.source, other.source), (Source::Reading(_), Source::Reading(_)))
        };
        let rivals = contenders[1..]
            .iter()
            .filter(|other| other.share > LEAST_SHARE || is_own(other) && race.paste.text.len() < 10_000);
        let rivals = rivals
            .take(race.field.options.top.saturating_sub(1))
            .filter_map(|other| presenter.solution(other));
        solution.alternatives.extend(rivals.map(|Solution { plaintext, confidence, key, steps, .. }| {
            Alternative { plaintext, confidence, key, steps }
        }));
        solution.alternatives.highest_first(|it| it.confidence);
        solution.alternatives.truncate(race.field.options.top.saturating_sub(1));
        Some(solution)
    });
    match (solution, objection) {
        // A clue or crib that rules out the likeliest theory is more likely a slip than a sign of another.
        (Some(solution), Some(objection))
            if !solution.convincing && race.layer(contenders[0].source).weight <= 0.0 =>
        {
            Err(objection)
        }
        (Some(mut solution), _) => {
            // A long text is split into words only while there is time.
            solution.complete = complete && (solution.plaintext.len() < LONG_TEXT || !budget.is_spent());
            clues::check(race, contenders[0].source, &mut solution, budget);
            solution.notes.extend(doubtful_flags(&solution));
            solution.notes.extend(remark(race, &solution));
            Ok(solution)
        }
        (None, objection) => Err(objection.unwrap_or(match race.field.options.cribs.first() {
            _ if race.paste.cuts(race.field.options).as_ref().is_ok_and(Vec::is_empty) => {
                SolveError::NothingToDecipher
            }
            Some(crib) if race.solvers.is_empty() => SolveError::Crib(crib.clone()),
            _ if race.solvers.is_empty() => SolveError::NothingToDecipher,
            _ => SolveError::NoKey,
        })),
    }
}

/// Why the paste cannot be the substitution that it most looks like.
fn objection(race: &Race) -> Option<SolveError> {
    let solver = race.solvers.iter().find(|solver| solver.layer.is_paste())?;
    match race.paste.cuts(race.field.options) {
        Ok(_) => solver.race.objection(),
        Err(many) => Some(SolveError::TooManySymbols { found: many.found, most: MOST_SYMBOLS }),
    }
}

/// The different plaintexts, likeliest first.
fn contenders(race: &Race) -> Vec<Contender> {
    let mut sources: Vec<Source> = race.sources().collect();
    sources.highest_first(|&it| race.odds(it));
    let Some(&leader) = sources.first() else { return Vec::new() };
    let mut contenders: Vec<Contender> = Vec::new();
    for source in sources {
        let behind = race.odds(leader) - race.odds(source);
        let Some(standing) = race.standing(source).filter(|_| behind < RELEVANT) else { break };
        let share = (-behind / TEMPERATURE).exp();
        let is_same = |known: &&mut Contender| match (known.source, source) {
            (Source::Reading(a), Source::Reading(b)) => {
                known.letters == standing.letters && race.readings[a].letters == race.readings[b].letters
            }
            _ => known.letters == standing.letters,
        };
        match contenders.iter_mut().find(is_same) {
            Some(known) => known.share += share,
            None => contenders.push(Contender { source, letters: standing.letters, share }),
        }
    }
    let total: f64 = contenders.iter().map(|contender| contender.share).sum();
    contenders.iter_mut().for_each(|contender| contender.share /= total);
    contenders.highest_first(|it| it.share);
    contenders
}

/// The chance that the right plaintext is among those found. That a code fits says nothing of what it holds.
fn trust(race: &Race, best: Source) -> f64 {
    let layer = race.layer(best);
    let doubt = -layer.weight.min(0.0);
    match best {
        Source::Solver(_) => {
            plausibility(race.odds(best) - layer.weight - doubt - if doubt > 0.0 { SOUGHT } else { 0.0 })
        }
        Source::Reading(number) => {
            let reading = &race.readings[number];
            let is_decoded = reading.steps.is_empty() && layer.weight > 0.0;
            let whole = if is_decoded {
                1.0
            } else {
                1.0 / (1.0 + ((HALF_RIGHT_FIT.0 - reading.fit) / HALF_RIGHT_FIT.1).exp())
            };
            whole * plausibility(reading.net - doubt - if is_decoded { 0.0 } else { SOUGHT })
        }
    }
}

/// A flag is handed in as it stands, so one doubtful letter in it must be told.
fn doubtful_flags(Solution { plaintext, doubtful, convincing, .. }: &Solution) -> Vec<Note> {
    const MOST_FLAGS: usize = 4;
    let note = |flag: Range<usize>| {
        let (mut marked, mut end) = (String::new(), flag.start);
        let inside = &doubtful[doubtful.partition_point(|letter| letter.start < flag.start)..];
        for letter in inside.iter().take_while(|letter| letter.end <= flag.end) {
            marked.extend([&plaintext[end..letter.start], "[", &plaintext[letter.clone()], "]"]);
            end = letter.end;
        }
        (end > flag.start)
            .then(|| Note::DoubtfulFlag { marked: marked.replace("][", "") + &plaintext[end..flag.end] })
    };
    flags(plaintext).take(if *convincing { MOST_FLAGS } else { 0 }).filter_map(note).collect()
}

/// That the text was plain already, or what was tried in vain.
fn remark(race: &Race, solution: &Solution) -> Option<Note> {
    let model = race.field.options.languages.iter().find(|model| model.info().code == solution.language)?;
    if solution.convincing {
        return solution.steps.is_empty().then(|| Note::Plain(model.info().name.clone()));
    }
    let is_tried = |cipher: &&&crate::ciphers::Cipher| {
        cipher.attack.survey().is_none() || race.tried.iter().any(|tried| tried.name == cipher.name)
    };
    let tried = race.field.ciphers.iter().filter(is_tried).map(|cipher| cipher.name.to_owned()).collect();
    let looks = || super::suspects(race.paste.whole, &race.field.options.languages[0]).into_iter().next();
    (solution.complete && race.field.substitutions().count() < race.field.ciphers.len())
        .then(|| Note::Unread { tried, looks: looks().map(|suspect| suspect.to_string()) })
}
