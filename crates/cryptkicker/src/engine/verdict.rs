//! From all the readings of all the ciphers to one answer, with honest confidence.

use std::ops::Range;

use cryptkicker_model::tables::probability;
use foldhash::HashMap;

use super::appraisal::Sense;
use super::claim::Claim;
use super::doubt::{is_mostly_same, sureness_of_lone_symbols};
use super::policy::POLICY;
use super::present::present;
use super::reading::Reading;
use super::reread::settle;
use super::schedule::Schedule;
use super::told::flag_name;
use super::{Alternative, Solution, SolveError};
use crate::answer::Kind;
use crate::ciphers::Step;
use crate::ciphers::given::Objection;
use crate::rank::Rank;
use crate::score::fit::RELEVANT;
use crate::score::has_cribs;
use crate::text::flags;
use crate::{Budget, Note};

/// Another kind of reading is given among the alternatives only with this share, and so is any of a long text.
const LEAST_SHARE: f64 = 0.005;
const LONG_FOR_ALTERNATIVES: usize = 100_000;
/// A reading that mends a slip is mentioned with this share.
const LEAST_SHARE_OF_SLIP: f64 = 0.1;
/// A text of this many bytes is split into words only while there is time.
const LONG_FOR_SPLITTING: usize = 30_000;
/// Readings with less than this share are not compared with the best.
const LEAST_COMPARED: f64 = 1e-4;
/// What is left of the confidence in a text that is still a code, or lacks the flag that the answer has.
const NOT_THE_ANSWER: f64 = 0.02;
/// No fit counts for less when the temperature is set.
const LEAST_FIT: f64 = 0.2;

/// A plaintext, its likeliest reading, and its share of all that were found.
struct Contender<'s, 'a> {
    reading: &'s Reading<'a>,
    letters: Vec<char>,
    share: f64,
}

pub(super) fn answer(schedule: &mut Schedule, budget: &Budget) -> Result<Solution, SolveError> {
    let (complete, paste) = (!budget.is_spent(), schedule.layers[0]);
    if schedule.leader().is_none() && schedule.objection.is_none() && paste.text.contains(char::is_alphabetic)
    {
        schedule.readings.extend(Claim::as_it_stands(paste).judge(0));
        schedule.rank();
    }
    settle(schedule, budget);
    let (contenders, puzzle) = (contenders(schedule), schedule.puzzle);
    let solution = solution(&contenders, puzzle.options.top, budget)
        .filter(|solution| has_cribs(&solution.plaintext, puzzle.given.cribs, contenders[0].reading.model));
    let Some(mut solution) = solution else { return nothing(schedule).map(|it| Solution { complete, ..it }) };
    // A clue that rules out the likeliest theory is more likely a slip than a sign of another. A crib says nothing
    // against the theories that it leaves.
    let objection = schedule.objection.clone().filter(|objection| !matches!(objection, Objection::Crib(_)));
    if let Some(objection) =
        objection.filter(|_| !solution.convincing && contenders[0].reading.layer.belief.promise <= 0.0)
    {
        return Err(objection.into());
    }
    solution.complete = complete && (solution.plaintext.len() < LONG_FOR_SPLITTING || !budget.is_spent());
    let best = contenders[0].reading;
    let lacks_flag = |format: &String| {
        !solution.plaintext.to_lowercase().contains(&format!("{}{{", flag_name(format).to_lowercase()))
    };
    let lacks_flag = puzzle.options.flag_format.as_ref().is_some_and(lacks_flag);
    let stopped = schedule.stopped.clone().filter(|_| !best.reads_well());
    if lacks_flag || stopped.is_some() {
        (solution.convincing, solution.confidence) = (false, rounded(solution.confidence * NOT_THE_ANSWER));
        solution.notes.extend(stopped.or(Some(Note::NoFlag)));
    } else if best.sense == Sense::None && best.trust() > 0.0 && solution.file.is_none() {
        solution.notes.push(Note::NoLanguage);
    }
    let found = best.search.zip(best.own_steps().last());
    solution.notes.extend(found.and_then(|(by, step)| schedule.searches[by].attack.caveat(&step.key)));
    if let Some(Note::TwoTexts([plain, _])) = solution.notes.last() {
        // Each stretch may be the key's, unless a crib says whose it is.
        let open = (plain.matches('|').count() + 1).saturating_sub(puzzle.given.cribs.len());
        solution.confidence = rounded(solution.confidence * 0.5f64.powi(open as i32));
        solution.convincing &= !puzzle.given.cribs.is_empty();
    }
    if solution.convincing {
        solution.notes.extend(doubtful_flags(&solution));
        solution
            .notes
            .extend(found.and_then(|(by, step)| schedule.searches[by].attack.remark(Some(&step.key))));
        let plain = if solution.kind == Kind::Prose { &best.model.info().name } else { "text" };
        solution.notes.extend(
            (solution.steps.is_empty() && solution.file.is_none()).then(|| Note::Plain(plain.into())),
        );
    }
    Ok(solution)
}

/// What to say when there is no reading at all. A crib is refused only if it is sure to be wrong.
fn nothing(schedule: &Schedule) -> Result<Solution, SolveError> {
    let (puzzle, paste) = (schedule.puzzle, schedule.layers[0]);
    let is_too_long =
        |crib: &&String| crib.matches(char::is_alphanumeric).count() > paste.text.chars().count();
    match (schedule.objection.clone(), puzzle.given.cribs) {
        _ if paste.cuts().as_ref().is_ok_and(Vec::is_empty) => Err(SolveError::NothingToDecipher),
        (Some(objection), _) if puzzle.has_only_tables() || !matches!(objection, Objection::Crib(_)) => {
            Err(objection.into())
        }
        (_, []) if schedule.searches.iter().all(|search| !search.cipher.has_table()) => {
            Err(SolveError::NothingToDecipher)
        }
        (_, []) => Err(SolveError::NoKey),
        (_, cribs) => match cribs.iter().find(is_too_long) {
            Some(crib) => Err(SolveError::Crib(crib.clone())),
            None => {
                let language = puzzle.languages[0].model.info().code.clone();
                Ok(Solution { language, notes: vec![Note::NoReadingWithCribs], ..Solution::blank() })
            }
        },
    }
}

/// The different plaintexts, likeliest first.
fn contenders<'s, 'a>(schedule: &'s Schedule<'a>) -> Vec<Contender<'s, 'a>> {
    let Some(leader) = schedule.leader() else { return Vec::new() };
    let (lead, (least_temperature, good_fit)) = (schedule.lead(), POLICY.temperature);
    let temperature = least_temperature * (good_fit / leader.fit.max(LEAST_FIT)).max(1.0);
    let mut ranked: Vec<_> =
        schedule.readings.iter().map(|reading| (lead - schedule.odds(reading), reading)).collect();
    ranked.retain(|(behind, it)| *behind < RELEVANT || it.table().is_some() && it.search == leader.search);
    ranked.lowest_first(|(behind, _)| *behind);
    let (mut contenders, mut places) = (Vec::<Contender>::new(), HashMap::default());
    for (behind, reading) in ranked {
        let letters: Vec<char> = reading.spelled().collect();
        let place = *places.entry((letters.clone(), &reading.figures)).or_insert(contenders.len());
        if place == contenders.len() {
            contenders.push(Contender { reading, letters, share: 0.0 });
        }
        // Of two ways to the same steps, a table says more of its key.
        if is_table_of(reading, contenders[place].reading) {
            contenders[place].reading = reading;
        }
        contenders[place].share += (-behind / temperature).exp();
    }
    let total: f64 = contenders.iter().map(|contender| contender.share).sum();
    contenders.iter_mut().for_each(|contender| contender.share /= total);
    contenders.highest_first(|contender| contender.share);
    contenders
}

fn is_table_of<'a>(reading: &Reading<'a>, other: &Reading<'a>) -> bool {
    /// The two are judged a little differently.
    const LEEWAY: f64 = 0.02;
    let is_same =
        |steps: Vec<Step>| steps.iter().map(|it| &it.name).eq(other.own_steps().iter().map(|it| &it.name));
    let is_rival = other.table().is_none() && std::ptr::eq(reading.layer, other.layer);
    is_rival
        && reading.table().is_some_and(|table| is_same(table.steps()))
        && reading.trust() > other.trust() - LEEWAY
}

fn solution(contenders: &[Contender], top: usize, budget: &Budget) -> Option<Solution> {
    let (best, others) = contenders.split_first()?;
    let trust = best.reading.trust();
    // A letter is as sure as the readings that agree on it.
    let mut sureness = vec![0.0; best.letters.len()];
    for other in contenders {
        for ((sure, own), its) in sureness.iter_mut().zip(&best.letters).zip(&other.letters) {
            *sure += if own == its { trust * other.share } else { 0.0 };
        }
    }
    let lone = sureness_of_lone_symbols(best.reading);
    lone.iter().for_each(|&(at, factor)| sureness[at] *= factor);
    let is_like = |other: &&Contender| {
        other.share > LEAST_COMPARED
            && is_mostly_same(
                (&best.letters, &best.reading.figures),
                (&other.letters, &other.reading.figures),
            )
    };
    let in_the_main = trust * contenders.iter().filter(is_like).map(|other| other.share).sum::<f64>();
    let guessed = probability(best.reading.doubt) * lone.iter().map(|it| it.1).product::<f64>();
    let confidence = rounded(trust * best.share * guessed);
    let convincing = in_the_main > POLICY.convincing;
    let solution = present(best.reading, confidence, Some((&sureness, trust)), budget)?;
    let is_short = best.reading.layer.text.len() < LONG_FOR_ALTERNATIVES;
    let is_worth_giving = |other: &&Contender| {
        other.share > LEAST_SHARE
            || is_short && other.reading.table().is_some() == best.reading.table().is_some()
    };
    let alternative = |other: &Contender| {
        let Solution { plaintext, confidence, key, steps, .. } =
            present(other.reading, rounded(trust * other.share), None, budget)?;
        Some(Alternative { plaintext, confidence, key, steps })
    };
    let alternatives =
        others.iter().filter(is_worth_giving).take(top.saturating_sub(1)).filter_map(alternative);
    let slip = others
        .first()
        .and_then(|other| other.reading.table())
        .and_then(|it| Some(&it.theory.text.names[it.slip?]));
    let is_near = |_: &&String| others[0].share > LEAST_SHARE_OF_SLIP;
    let notes = solution.notes.into_iter().chain(slip.filter(is_near).cloned().map(Note::Slip)).collect();
    Some(Solution { convincing, notes, alternatives: alternatives.collect(), ..solution })
}

/// To four places, and never certain.
pub(super) fn rounded(probability: f64) -> f64 {
    ((probability * 1e4 + 1e-6).floor() / 1e4).min(0.9999)
}

/// A flag is handed in as it stands, so one doubtful letter in it must be told.
fn doubtful_flags(Solution { plaintext, doubtful, .. }: &Solution) -> Vec<Note> {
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
    flags(plaintext).take(MOST_FLAGS).filter_map(note).collect()
}
