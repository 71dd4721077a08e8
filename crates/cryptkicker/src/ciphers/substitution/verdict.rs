//! From judged keys to an answer with honest confidence.

use cryptkicker_model::tables::NAT;
use foldhash::HashMap;

use super::attempt::{Attempt, leader};
use super::named::Name;
use super::pool::Reading;
use super::theory::Theory;
use crate::rank::Rank;
use crate::score::{Substituted, word_starts};
use crate::solve::{Alternative, Options, Solution};
use crate::{Budget, Key, Note, clue};

/// Past this many letters, alternatives keep the best reading's word breaks, and only likely ones are given.
const LONG_TEXT: usize = 100_000;
/// An answer convinces only if at least this share of its letters is expected to be right.
const LEAST_SHARE_RIGHT: f64 = 0.35;
const MOST_CONTENDERS: usize = 1000;

/// A plaintext, with its probability among all that were found.
struct Contender<'a> {
    attempt: &'a Attempt<'a>,
    reading: &'a Reading,
    plain: Vec<char>,
    share: f64,
}

impl Contender<'_> {
    fn word_starts(&self, budget: &Budget) -> Option<Vec<bool>> {
        let Theory { text, model, spaced, .. } = self.attempt.theory;
        let plain = Substituted { key: &self.reading.key, symbols: &text.symbols };
        (!spaced).then(|| word_starts(&model.tables(), plain, &text.gaps, budget))
    }

    fn render(&self, starts: Option<&[bool]>, mark: &[bool]) -> (String, Vec<std::ops::Range<usize>>) {
        self.attempt.theory.text.render(
            &self.plain.iter().copied().map(Some).collect::<Vec<_>>(),
            starts,
            mark,
        )
    }

    fn key(&self) -> Key {
        let text = self.attempt.theory.text;
        let space = text.space.iter().map(|symbol| (symbol.clone(), ' '));
        text.names.iter().cloned().zip(self.plain.iter().copied()).chain(space).collect()
    }

    fn has_symbols_of(&self, other: &Self) -> bool {
        std::ptr::eq(self.attempt.theory.text, other.attempt.theory.text)
    }
}

/// The different plaintexts, likeliest first.
fn contenders<'a>(attempts: &'a [Attempt<'a>], leader: &Attempt) -> Vec<Contender<'a>> {
    // The model is surer of itself than it deserves to be, the more so on text that it reads badly.
    let temperature = 1.05 * (0.9 / leader.fit().max(0.2)).max(1.0);
    let readings = |attempt: &'a Attempt| {
        attempt.pool.readings.iter().map(move |reading| (attempt.odds_of(reading), attempt, reading))
    };
    let mut ranked: Vec<(f64, &Attempt, &Reading)> = attempts.iter().flat_map(readings).collect();
    ranked.highest_first(|it| it.0);
    let (mut contenders, mut places) = (Vec::<Contender>::new(), HashMap::default());
    for (odds, attempt, reading) in ranked.into_iter().take(MOST_CONTENDERS) {
        let letters = attempt.theory.model.alphabet().letters();
        let plain: Vec<char> = reading.key.iter().map(|&letter| letters[usize::from(letter)]).collect();
        let place = *places.entry(plain.clone()).or_insert(contenders.len());
        if place == contenders.len() {
            contenders.push(Contender { attempt, reading, plain, share: 0.0 });
        }
        contenders[place].share += ((odds - leader.odds()) / temperature).exp();
    }
    let total: f64 = contenders.iter().map(|contender| contender.share).sum();
    contenders.iter_mut().for_each(|contender| contender.share /= total);
    contenders.highest_first(|it| it.share);
    contenders
}

/// The chance that the text is a substitution at all, and that the right key is among those found.
pub(crate) fn plausibility(odds: f64) -> f64 {
    // Short puzzles rarely beat chance by much, and what people paste is rarely chance.
    const EVEN_AT: f64 = -10.0;
    const SPREAD: f64 = 4.0;
    1.0 / (1.0 + ((EVEN_AT - odds) / SPREAD).exp())
}

pub(crate) fn rounded(probability: f64) -> f64 {
    // No text makes a reading certain.
    ((probability * 1e4 + 1e-6).floor() / 1e4).min(0.9999)
}

/// The answer, or `None` if no attempt has a reading. `trust` is the chance that the right one was found at all.
pub(super) fn solution(
    attempts: &[Attempt],
    options: &Options,
    trust: f64,
    budget: &Budget,
) -> Option<Solution> {
    let contenders = contenders(attempts, &attempts[leader(attempts)?]);
    let (best, others) = contenders.split_first()?;
    let Theory { text, excerpt, model, spaced, homophonic, .. } = best.attempt.theory;

    let agreement = |symbol: usize| -> f64 {
        let agrees =
            |other: &&Contender| other.has_symbols_of(best) && other.plain[symbol] == best.plain[symbol];
        contenders.iter().filter(agrees).map(|other| other.share).sum()
    };
    let letters: Vec<f64> = (0..text.names.len()).map(|symbol| rounded(trust * agreement(symbol))).collect();
    let letters_right: f64 =
        letters.iter().zip(&excerpt.counts).map(|(sure, &count)| sure * count as f64).sum();
    let convincing = trust > 0.5 && letters_right > LEAST_SHARE_RIGHT * excerpt.len() as f64;

    let is_long = text.symbols.len() > LONG_TEXT;
    let marks: Vec<bool> =
        letters.iter().map(|&sure| sure < Solution::DOUBTFUL && (convincing || !is_long)).collect();
    let starts = best.word_starts(budget);
    let (plaintext, doubtful) = best.render(starts.as_deref(), &marks);
    let ranges =
        if options.places { best.render(starts.as_deref(), &vec![true; marks.len()]).1 } else { Vec::new() };
    let places = ranges
        .into_iter()
        .zip(&text.symbols)
        .map(|(range, &symbol)| (range, text.names[usize::from(symbol)].clone()))
        .collect();
    let alternative = |other: &Contender| {
        let own_starts =
            if is_long && other.has_symbols_of(best) { starts.clone() } else { other.word_starts(budget) };
        Alternative {
            plaintext: other.render(own_starts.as_deref(), &[]).0,
            confidence: rounded(trust * other.share),
            key: other.key(),
            steps: Vec::new(),
        }
    };
    let worth_giving = others.iter().filter(|other| !is_long || trust * other.share > 0.01);

    let name = best.attempt.pool.prior.name(&best.reading.key);
    let mut notes = text.notes.clone();
    notes.extend((text.has_word_breaks && !spaced).then_some(Note::FalseSpaces));
    let slip = best.attempt.pool.prior.slip(&best.reading.key);
    notes.extend(slip.map(|symbol| Note::Slip(text.names[symbol].clone())));
    notes.extend(clue::absent(&options.clues, &text.names).cloned().map(Note::AbsentClue));
    Some(Solution {
        plaintext,
        language: model.info().code.clone(),
        confidence: rounded(trust * best.share),
        steps: Vec::new(),
        key: best.key(),
        letters: text
            .names
            .iter()
            .cloned()
            .zip(letters)
            .chain(text.space.iter().map(|symbol| (symbol.clone(), rounded(trust))))
            .collect(),
        alternatives: worth_giving.take(options.top.saturating_sub(1)).map(alternative).collect(),
        keyword: if let Some(Name::Keyed(keyword)) = name { Some(keyword.clone()) } else { None },
        shift: if let Some(&Name::Shift(shift)) = name { Some(shift) } else { None },
        atbash: name == Some(&Name::Atbash),
        homophonic,
        complete: true,
        convincing,
        log_probability: -f64::from(best.reading.text_cost) / NAT,
        notes,
        doubtful,
        places,
    })
}
