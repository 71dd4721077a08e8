//! Scores a text as it stands.

use cryptkicker_model::tables::NAT;
use serde::Serialize;

use super::{chance, words_cost};
use crate::Model;
use crate::text::{Ciphertext, Excerpt};

/// How well a text reads in a language. A text over 3,000 letters is judged by passages of it, and what
/// merely repeats earlier text is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// How many letters were judged.
    pub letters: usize,
    /// The natural log of their probability as words.
    pub log_probability: f64,
    /// The natural log of how much likelier that is than the same letters by chance. Prose gains over 1 a
    /// letter, and gibberish loses.
    pub odds: f64,
}

/// Scores `text` in the language of `model`, with its word breaks if it has any. One without letters scores 0.
pub fn score(text: &str, model: &Model) -> Score {
    let text = model.alphabet().fold(text);
    let Some(text) = Ciphertext::of_letters(&text).ok().filter(|text| !text.symbols.is_empty()) else {
        return Score::default();
    };
    let (excerpt, codes, spaced) = (Excerpt::of(&text), codes_of(&text, model), text.has_word_breaks);
    let letters: Vec<u8> = excerpt.symbols.iter().map(|&symbol| codes[usize::from(symbol)]).collect();
    let cost = words_cost(model, &excerpt, spaced, &letters);
    let by_chance = chance::of_text(&excerpt, spaced);
    Score {
        letters: letters.len(),
        log_probability: -f64::from(cost) / NAT,
        odds: f64::from(by_chance - cost) / NAT,
    }
}

/// The model's code for each letter of a text. One that the language lacks counts as its rarest.
pub(crate) fn codes_of(text: &Ciphertext, model: &Model) -> Vec<u8> {
    let (alphabet, ngrams) = (model.alphabet(), model.tables().ngrams);
    let rarest = (0..ngrams.gap()).max_by_key(|&letter| ngrams.cost(ngrams.blank(), letter)).unwrap_or(0);
    let code = |name: &String| {
        let direct = name.chars().next().and_then(|letter| alphabet.index(letter));
        direct.or_else(|| alphabet.index(alphabet.fold(name).chars().next()?)).unwrap_or(rarest)
    };
    text.names.iter().map(code).collect()
}
