//! Finds a symbol that stands for the space, by the lengths of the words that it would leave.

use super::RIVAL;
use crate::rank::Rank;
use crate::text::aside::Asides;
use crate::text::cut::Transcript;
use crate::text::symbols::Naming;
use crate::text::{Ciphertext, Gap, Note, Symbol};

/// Roughly the share of words of each length in European prose, from none to twelve letters.
const WORD_LENGTHS: [f64; 13] =
    [0.002, 0.04, 0.18, 0.21, 0.16, 0.11, 0.085, 0.075, 0.05, 0.035, 0.022, 0.012, 0.008];
/// Each further letter makes a word this much rarer.
const LONGER: f64 = 0.6;
const SAMPLE: usize = 4000;
/// Evidence, in nats, that makes a symbol worth a search as the space, and that makes it the favourite.
const PLAUSIBLE: f64 = 1.5;
const CONVINCING: f64 = 8.0;

/// The readings of a text without word breaks in which one of its symbols is the space.
pub(super) fn variants(text: &Ciphertext) -> Vec<Ciphertext<'static>> {
    if text.has_word_breaks {
        return Vec::new();
    }
    let mut candidates = candidates(text);
    candidates.truncate(2);
    let best = candidates.first().map_or(0.0, |&(_, evidence)| evidence);
    let variant = |(symbol, evidence): (Symbol, f64)| {
        let penalty = text.penalty + if evidence > CONVINCING { -RIVAL } else { RIVAL };
        Some(Ciphertext { penalty, ..text.with_space(symbol)? })
    };
    candidates.into_iter().filter(|&(_, evidence)| evidence > best - 1.0).filter_map(variant).collect()
}

/// Whether the text has spaces, and they fall more like a letter than like word breaks.
pub(super) fn has_odd_words(text: &Ciphertext) -> bool {
    let sample = &text.gaps[1..text.symbols.len().min(SAMPLE)];
    let lengths = sample.split(|&gap| gap >= Gap::Word).map(|word| word.len() + 1);
    evidence(lengths.clone()) < -0.2 * lengths.count() as f64 && text.shape.text.contains(' ')
}

/// The reading in which the blank stands for a letter, and a letter for the space.
pub(super) fn swapped(with_blank: &Ciphertext, penalty: f64) -> Option<Ciphertext<'static>> {
    let &(symbol, evidence) = candidates(with_blank).first()?;
    let plausible = with_blank.names[usize::from(symbol)] != " " && evidence > 2.0 * PLAUSIBLE;
    let penalty = penalty + if evidence > CONVINCING { -RIVAL } else { RIVAL };
    Some(Ciphertext { penalty, ..plausible.then(|| with_blank.with_space(symbol))?? })
}

/// The symbols that could be the space, each with its evidence, best first.
fn candidates(text: &Ciphertext) -> Vec<(Symbol, f64)> {
    let sample = &text.symbols[..text.symbols.len().min(SAMPLE)];
    let mut counts = vec![0; text.names.len()];
    sample.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    let weigh = |symbol: Symbol| {
        let words = sample.strip_suffix(&[symbol]).unwrap_or(sample).split(|&other| other == symbol);
        let habit = if is_past_the_alphabet(&text.names, symbol) { 5.0 } else { 0.0 };
        (symbol, evidence(words.map(<[_]>::len)) + habit)
    };
    let frequent = (0..).zip(counts).filter(|&(_, count)| count * 14 >= sample.len() && count < sample.len());
    let mut candidates: Vec<_> = frequent.map(|(symbol, _)| weigh(symbol)).collect();
    candidates.retain(|&(_, evidence)| evidence > PLAUSIBLE);
    candidates.highest_first(|it| it.1);
    candidates
}

/// Where letters are numbered from 1 to 26, the space is usually 0 or 27.
fn is_past_the_alphabet(names: &[String], symbol: Symbol) -> bool {
    (0..).zip(names).all(|(other, name)| match name.parse::<u8>() {
        Ok(0 | 27) => other == symbol,
        Ok(1..=26) => other != symbol,
        _ => false,
    })
}

/// The log odds that runs of these lengths are words, and not what a letter leaves by falling at random.
fn evidence(lengths: impl Iterator<Item = usize>) -> f64 {
    let (mut as_words, mut words, mut letters) = (0.0, 0.0, 0.0);
    for length in lengths {
        let listed = length.min(WORD_LENGTHS.len() - 1);
        as_words += WORD_LENGTHS[listed].ln() + (length - listed) as f64 * LONGER.ln();
        words += 1.0;
        letters += length as f64;
    }
    let rate: f64 = words / (words + letters + 1.0);
    as_words - words * rate.ln() - letters * (1.0 - rate).ln()
}

impl Ciphertext<'_> {
    /// This text with `space` as its only word break.
    pub(crate) fn with_space(&self, space: Symbol) -> Option<Ciphertext<'static>> {
        let shape = &self.shape;
        let mut transcript = Transcript::new(Naming::Cased);
        let mut end = 0;
        for (span, &symbol) in shape.spans().zip(&self.symbols) {
            match end..span.start {
                between if end > 0 && shape.asides_in(&between).is_empty() => {
                    transcript.keep_closed_up(&shape.text[between]);
                }
                between => transcript.copy(shape, between),
            }
            end = span.end;
            if symbol == space {
                transcript.keep(" ");
            } else {
                let capital = shape.text[span].starts_with(char::is_uppercase);
                transcript.put(&self.names[usize::from(symbol)], capital);
            }
        }
        transcript.copy(shape, end..shape.text.len());
        let name = self.names[usize::from(space)].clone();
        let notes = self.notes.iter().cloned().chain([Note::Space(name.clone())]).collect();
        let asides =
            Asides { keys: Vec::new(), ranges: Vec::new(), clues: self.clues.clone(), key_row: None, notes };
        let text = transcript.finish(asides).ok().filter(|text| !text.symbols.is_empty())?;
        Some(Ciphertext { space: Some(name), has_word_breaks: true, ..text })
    }
}
