//! Judges from its statistics what kind of text this is.

use cryptkicker_model::tables::NAT;
use serde::Serialize;

use super::expected::flow_cost;
use crate::Model;
use crate::rank::Rank;
use crate::text::Ciphertext;

/// Below this length the index of coincidence is noise.
const SHORTEST: usize = 25;
/// From this length, more text would not settle a close call.
const AMPLE: usize = 300;
/// The log odds that a verdict needs: ten to one.
const CLEAR: f64 = 2.3;
/// How much the index differs between long texts of one language, as a share of it.
const LANGUAGE_SPREAD: f64 = 0.05;
/// Where ciphers with several alphabets fall, and how widely, on a scale from random text (0) to the language (1).
const FLAT_PLACE: f64 = 0.12;
const FLAT_SPREAD: f64 = 0.13;
/// Enough letters to see whether a text reads as it is.
const SAMPLE: usize = 10_000;

/// The index of coincidence: the chance that two symbols picked from a text are the same.
///
/// A simple substitution leaves it as it was, and ciphers with several alphabets lower it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Coincidence {
    /// That of the text, or 0 if it has only one symbol.
    pub index: f64,
    /// That of the language.
    pub language: f64,
    /// That of letters drawn at random from the language's alphabet.
    pub random: f64,
}

impl Coincidence {
    pub(super) fn new(counts: &[usize], frequencies: &[f64]) -> Self {
        let pairs = |count: usize| count as f64 * (count as f64 - 1.0);
        Self {
            index: counts.iter().map(|&count| pairs(count)).sum::<f64>()
                / pairs(counts.iter().sum()).max(1.0),
            language: frequencies.iter().map(|share| share * share).sum(),
            random: 1.0 / frequencies.len() as f64,
        }
    }
}

/// What kind of text the statistics point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It reads as the language already.
    Plain,
    /// Its letters are as common as in the language but in another order: a transposition, or a related language.
    Transposition,
    /// Its frequencies are as uneven as the language's, but belong to other symbols.
    Substitution,
    /// Its frequencies are too even for a simple substitution: several alphabets, homophones or random text.
    Flatter,
    /// Its frequencies are too uneven: several symbols to a letter, or a text that repeats itself.
    Steeper,
    /// It is too short to tell.
    TooShort,
}

pub(super) fn judge(text: &Ciphertext, counts: &[usize], coincidence: Coincidence, model: &Model) -> Verdict {
    let frequencies = model.letter_frequencies();
    let length = text.symbols.len();
    if let Some(verdict) = unsubstituted(text, counts, &frequencies, model) {
        return verdict;
    }
    if length < SHORTEST {
        return Verdict::TooShort;
    }
    let Coincidence { index, language, random } = coincidence;
    let cubes = frequencies.iter().map(|share| share.powi(3)).sum();
    let usual = Normal::of_index(language, cubes, length, LANGUAGE_SPREAD * language);
    let flat = random + FLAT_PLACE * (language - random);
    let flat = Normal::of_index(flat, flat * flat, length, FLAT_SPREAD * (language - random));
    let odds =
        usual.log_density(index.min(language)) - flat.log_density(index.clamp(random, language.max(random)));
    if index > 1.5 * language + 4.0 * usual.variance.sqrt() {
        Verdict::Steeper
    } else if odds.abs() < CLEAR && length < AMPLE {
        Verdict::TooShort
    } else if odds > 0.0 {
        Verdict::Substitution
    } else {
        Verdict::Flatter
    }
}

/// The verdict, if the symbols are letters that stand for themselves.
fn unsubstituted(text: &Ciphertext, counts: &[usize], frequencies: &[f64], model: &Model) -> Option<Verdict> {
    let letter = |name: &String| {
        let folded = model.alphabet().fold(name);
        folded.chars().next().and_then(|letter| model.alphabet().index(letter))
    };
    let letters: Vec<Option<u8>> = text.names.iter().map(letter).collect();
    let mut falling = frequencies.to_vec();
    falling.highest_first(|&share| share);
    let rarest = falling[falling.len() - 1];
    let log_share =
        |letter: Option<u8>| letter.map_or(rarest, |letter| frequencies[usize::from(letter)]).ln();

    // Log likelihoods of the counts: as they are, under the key that suits them best, and as random letters.
    let as_they_are: f64 =
        counts.iter().zip(&letters).map(|(&count, &letter)| count as f64 * log_share(letter)).sum();
    let mut ranked = counts.to_vec();
    ranked.sort_unstable_by(|a, b| b.cmp(a));
    let shares = falling.iter().chain(std::iter::repeat(&rarest));
    let best_key: f64 = ranked.iter().zip(shares).map(|(&count, share)| count as f64 * share.ln()).sum();
    let (length, size) = (text.symbols.len() as f64, frequencies.len() as f64);
    let over_random = as_they_are + length * size.ln();

    let sample: Vec<u8> =
        text.symbols.iter().take(SAMPLE).filter_map(|&symbol| letters[usize::from(symbol)]).collect();
    let in_order = -f64::from(flow_cost(model.tables().flow, &sample)) / NAT;
    let in_any_order: f64 = sample.iter().map(|&letter| log_share(Some(letter))).sum();
    let at_random = -(sample.len() as f64) * size.ln();
    let mostly_letters = 2 * sample.len() > text.symbols.len().min(SAMPLE);
    if mostly_letters && in_order > in_any_order.max(at_random) + 2.0 * CLEAR {
        return Some(Verdict::Plain);
    }
    // The best key always gains a little by fitting chance and the text's subject.
    let no_key_is_better = best_key - as_they_are < size + 0.04 * length;
    (no_key_is_better && over_random > 3.0 * CLEAR).then_some(Verdict::Transposition)
}

struct Normal {
    mean: f64,
    variance: f64,
}

impl Normal {
    /// The index of `length` letters whose shares have these sums of squares and cubes, give or take `spread`.
    fn of_index(squares: f64, cubes: f64, length: usize, spread: f64) -> Self {
        let length = length as f64;
        let chance = 4.0 * (length - 2.0) * (cubes - squares * squares) + 2.0 * (squares - squares * squares);
        Self { mean: squares, variance: chance / (length * (length - 1.0)) + spread * spread }
    }

    fn log_density(&self, value: f64) -> f64 {
        -0.5 * ((value - self.mean).powi(2) / self.variance + self.variance.ln())
    }
}
