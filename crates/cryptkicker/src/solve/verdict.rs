//! From judged keys to an answer with honest confidence.

use cryptkicker_model::tables::NAT;
use foldhash::HashMap;

use super::attempt::{Attempt, Reading};
use super::judge::word_starts;
use super::prior::Name;
use super::{Alternative, Solution, knob};
use crate::Note;

/// A plaintext, with its probability among all that were found.
struct Contender<'a> {
    attempt: &'a Attempt<'a>,
    reading: &'a Reading,
    plain: Vec<char>,
    share: f64,
}

impl Contender<'_> {
    fn render(&self, mark: &[bool]) -> (String, Vec<std::ops::Range<usize>>) {
        let Attempt { text, model, spaced, .. } = self.attempt;
        let starts =
            (!spaced).then(|| word_starts(&model.tables(), &self.reading.key, &text.symbols, &text.gaps));
        text.render(&self.plain.iter().copied().map(Some).collect::<Vec<_>>(), starts.as_deref(), mark)
    }

    fn key(&self) -> crate::Key {
        self.attempt.text.names.iter().cloned().zip(self.plain.iter().copied()).collect()
    }
}

/// The different plaintexts, likeliest first. `standing` is an attempt's log odds before its text is read.
fn contenders<'a>(attempts: &'a [(f64, Attempt<'a>)], leader: &Attempt) -> Vec<Contender<'a>> {
    // The model is surer of itself than it deserves to be, the more so on text that it reads badly.
    let temperature =
        f64::from(knob(50, 115)) / 100.0 * (f64::from(knob(51, 70)) / 100.0 / leader.fit().max(0.2)).max(1.0);
    let mut ranked: Vec<(f64, &Attempt, &Reading)> = Vec::new();
    for (standing, attempt) in attempts {
        ranked.extend(
            attempt
                .readings
                .iter()
                .map(|reading| (standing + f64::from(attempt.chance - reading.cost) / NAT, attempt, reading)),
        );
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = ranked.first().map_or(0.0, |&(odds, ..)| odds);
    let (mut contenders, mut places) = (Vec::<Contender>::new(), HashMap::default());
    for (odds, attempt, reading) in ranked.into_iter().take(2000) {
        let plain: Vec<char> = reading
            .key
            .iter()
            .map(|&letter| attempt.model.alphabet().letters()[usize::from(letter)])
            .collect();
        let place = *places.entry(plain.clone()).or_insert(contenders.len());
        if place == contenders.len() {
            contenders.push(Contender { attempt, reading, plain, share: 0.0 });
        }
        contenders[place].share += ((odds - best) / temperature).exp();
    }
    let total: f64 = contenders.iter().map(|contender| contender.share).sum();
    contenders.iter_mut().for_each(|contender| contender.share /= total);
    contenders.sort_by(|a, b| b.share.total_cmp(&a.share));
    contenders
}

fn rounded(probability: f64) -> f64 {
    (probability * 1e4).floor() / 1e4
}

/// The answer, or `None` if no attempt has a reading.
pub(super) fn solution(attempts: &[(f64, Attempt)], top: usize, complete: bool) -> Option<Solution> {
    let (standing, leader) =
        attempts.iter().max_by(|a, b| (a.0 + a.1.odds()).total_cmp(&(b.0 + b.1.odds())))?;
    let contenders = contenders(attempts, leader);
    let best = contenders.first()?;
    // The chance that the text is a substitution at all, and that the right key is among those found.
    let plausible = 1.0
        / (1.0
            + (-(standing + leader.odds() + f64::from(knob(52, 14))) / (f64::from(knob(53, 40)) / 10.0))
                .exp());
    let text = best.attempt.text;
    let agreement = |symbol: usize| {
        contenders
            .iter()
            .filter(|other| other.plain[symbol] == best.plain[symbol])
            .map(|other| other.share)
            .sum::<f64>()
    };
    let letters: Vec<f64> =
        (0..text.names.len()).map(|symbol| rounded(plausible * agreement(symbol) + 1e-9)).collect();
    let counts = &best.attempt.excerpt.counts;
    let share_right = letters.iter().zip(counts).map(|(sure, &count)| sure * count as f64).sum::<f64>()
        / best.attempt.excerpt.len() as f64;

    let (plaintext, doubtful) =
        best.render(&letters.iter().map(|&sure| sure < Solution::DOUBTFUL).collect::<Vec<_>>());
    let alternative = |other: &Contender| Alternative {
        plaintext: other.render(&vec![false; other.plain.len()]).0,
        confidence: rounded(plausible * other.share),
        key: other.key(),
    };
    let name = best.attempt.prior.name(&best.reading.key);
    let mut notes = text.notes.clone();
    notes.extend((text.has_word_breaks && !best.attempt.spaced).then_some(Note::FalseSpaces));
    Some(Solution {
        plaintext,
        language: best.attempt.model.info().code.clone(),
        confidence: rounded(plausible * best.share + 1e-9),
        key: best.key(),
        letters: text.names.iter().cloned().zip(letters).collect(),
        alternatives: contenders[1..].iter().take(top.saturating_sub(1)).map(alternative).collect(),
        shift: if let Some(Name::Shift(shift)) = name { Some(shift) } else { None },
        atbash: name == Some(Name::Atbash),
        complete,
        convincing: plausible > 0.5 && share_right > f64::from(knob(54, 40)) / 100.0,
        log_probability: -f64::from(best.reading.text_cost) / NAT,
        notes,
        doubtful,
        debug: format!(
            "odds {:.1} fit {:.2} depth {} sp {}",
            leader.odds(),
            leader.fit(),
            leader.depth,
            leader.spaced
        ),
    })
}
