//! Frequency analysis: what a text has many of, beside what its language has many of.
//!
//! ```
//! use cryptkicker::{analysis, languages};
//!
//! let analysis = analysis::analyze("WKH FDW DQG WKH GRJ VHH WKH WUHH", languages::english())?;
//! assert_eq!(analysis.symbols[0].symbol, "H");
//! assert_eq!(analysis.short_words[0].text, "WKH");
//! assert_eq!(analysis.short_words[0].probably[0], "the");
//! # Ok::<(), analysis::AnalysisError>(())
//! ```

mod expected;
mod groups;
mod periods;
mod verdict;

use serde::Serialize;

pub use crate::engine::Suspect;
use crate::rank::Rank;
use crate::score::score;
use crate::text::Ciphertext;
use crate::{Model, Note, engine};
use groups::Counter;
pub use periods::Period;
pub use verdict::{Coincidence, Verdict};

/// The nats a letter by which a plain text beats chance, at least.
const PLAIN_FIT: f64 = 0.7;

/// The statistics of a text. It serialises as `kicker analyze --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The code of the language that the text is compared with.
    pub language: String,
    /// How many cipher symbols the text has.
    pub length: usize,
    /// How many words it has, unless its spaces are plainly not word breaks.
    pub words: Option<usize>,
    /// Its symbols, commonest first.
    pub symbols: Vec<SymbolShare>,
    /// The language's letters, commonest first.
    pub expected: Vec<LetterShare>,
    /// The commonest repeated pairs of different symbols. Groups do not span word breaks.
    pub pairs: Vec<Group>,
    /// The commonest repeated runs of three symbols.
    pub triples: Vec<Group>,
    /// The commonest doubled symbols.
    pub doubles: Vec<Group>,
    /// The commonest words of up to three symbols.
    pub short_words: Vec<Group>,
    /// The commonest longer words that occur more than once.
    pub repeated_words: Vec<Group>,
    /// The index of coincidence.
    pub coincidence: Coincidence,
    /// What kind of text this seems to be.
    pub verdict: Verdict,
    /// The ciphers that it may be in, the likeliest first.
    pub ciphers: Vec<Suspect>,
    /// The evidence for each length of a repeating key, from 1, in what lies under any codes.
    pub periods: Vec<Period>,
    /// What was assumed about the input.
    pub notes: Vec<Note>,
}

/// How often a cipher symbol occurs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SymbolShare {
    /// The symbol; a letter is in upper case.
    pub symbol: String,
    /// How many times it occurs.
    pub count: usize,
    /// Its share of the text, from 0 to 1.
    pub share: f64,
}

/// How often a language uses a letter.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LetterShare {
    /// The letter, in lower case.
    pub letter: char,
    /// Its share of running text, from 0 to 1.
    pub share: f64,
}

/// Symbols that occur together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The symbols.
    pub text: String,
    /// How many times they occur.
    pub count: usize,
    /// What they may stand for, likeliest first, going by how common the group and each of its symbols are.
    pub probably: Vec<String>,
}

/// Why a text cannot be analysed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The text is empty, or has no cipher symbols.
    #[error("there is nothing to analyze; give a text with some letters in it")]
    NothingToAnalyze,
    /// The text has more different symbols than any cipher.
    #[error("the text has too many different symbols to be a cipher; check that it is the right text")]
    TooManySymbols,
}

/// Counts the symbols, groups and words of `text`, and compares them with the language of `model`.
///
/// Headers, printed clues and plain text beside a cipher are set aside, as they are when solving.
pub fn analyze(text: &str, model: &Model) -> Result<Analysis, AnalysisError> {
    let text = &*crate::text::without_colours(text);
    // A plain text's accents are the language's letters, where a ciphertext's were left out by its cipher.
    let is_plain = !text.is_ascii() && {
        let score = score(text, model);
        score.odds > PLAIN_FIT * score.letters as f64
    };
    let folded = is_plain.then(|| model.alphabet().fold(text));
    let paste = folded.as_deref().unwrap_or(text);
    let text = if is_plain { Ciphertext::of_letters(paste) } else { engine::symbols(paste) };
    let text = text.map_err(|_| AnalysisError::TooManySymbols)?;
    let length = text.symbols.len();
    if length == 0 {
        return Err(AnalysisError::NothingToAnalyze);
    }
    let mut counts = vec![0; text.names.len()];
    text.symbols.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    let frequencies = model.letter_frequencies();

    let mut symbols: Vec<_> = (text.names.iter().zip(&counts))
        .map(|(name, &count)| SymbolShare {
            symbol: name.clone(),
            count,
            share: count as f64 / length as f64,
        })
        .collect();
    symbols.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.symbol.cmp(&b.symbol)));
    let mut expected: Vec<_> = (model.alphabet().letters().iter().zip(&frequencies))
        .map(|(&letter, &share)| LetterShare { letter, share })
        .collect();
    expected.highest_first(|it| it.share);

    let counter = Counter { text: &text, counts: &counts, model, frequencies: &frequencies };
    let [pairs, triples, doubles] = counter.runs();
    let (words, [short_words, repeated_words]) = counter.words();
    let coincidence = Coincidence::new(&counts, &frequencies);
    let (ciphers, unwrapped) = engine::guess(paste, model);
    Ok(Analysis {
        language: model.info().code.clone(),
        length,
        words: text.has_word_breaks.then_some(words),
        symbols,
        expected,
        pairs,
        triples,
        doubles,
        short_words,
        repeated_words,
        coincidence,
        verdict: Verdict::of(&ciphers, length, coincidence),
        ciphers,
        periods: periods::of(&unwrapped, model, coincidence),
        notes: text.notes,
    })
}
