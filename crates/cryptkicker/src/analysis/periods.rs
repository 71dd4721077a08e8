//! The evidence for each length of a repeating key.

use serde::Serialize;

use super::Coincidence;
use crate::Model;
use crate::ciphers::subject::Subject;

const LONGEST_PERIOD: usize = 30;
/// Columns of fewer letters have no counts to speak of.
const SHORTEST_COLUMN: usize = 5;
/// A period is likely if its index is this far from that of random letters toward the language's.
const LIKELY: f64 = 0.6;
/// It must also stand this many standard errors above the index of the whole text.
const CLEAR: f64 = 3.0;

/// How much the letters repeat within the columns, when the text is written in rows of one length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// The length of a row.
    pub period: usize,
    /// The index of coincidence within the columns.
    pub coincidence: f64,
    /// Whether the columns look like single alphabets, and no shorter period explains that.
    pub likely: bool,
}

pub(super) fn of(text: &str, model: &Model, usual: Coincidence) -> Vec<Period> {
    let letters = Subject::new(text, model, model.alphabet()).letters;
    let mut periods: Vec<Period> = Vec::new();
    for period in 1..=LONGEST_PERIOD.min(letters.len() / SHORTEST_COLUMN) {
        let (mut counts, mut same) = (vec![[0usize; 64]; period], 0);
        for (at, &letter) in letters.iter().enumerate() {
            same += counts[at % period][usize::from(letter)];
            counts[at % period][usize::from(letter)] += 1;
        }
        let pairs: usize = (0..letters.len()).map(|at| at / period).sum();
        let coincidence = same as f64 / pairs as f64;
        let beats = |other: &Period| {
            coincidence > other.coincidence + CLEAR * (other.coincidence / pairs as f64).sqrt()
        };
        let divides = |shorter: &Period| shorter.likely && period % shorter.period == 0;
        // Half of a key's length leaves two alphabets in a column, which can pass for one until the whole is seen.
        let is_explained = periods.iter().any(|it| divides(it) && (it.period == 1 || !beats(it)));
        let likely = periods.first().is_none_or(beats)
            && !is_explained
            && coincidence > usual.random + LIKELY * (usual.language - usual.random);
        periods.push(Period { period, coincidence, likely });
    }
    let likely: Vec<usize> = periods.iter().filter(|it| it.likely).map(|it| it.period).collect();
    for part in &mut periods {
        part.likely &= !likely.iter().any(|&whole| whole > part.period && whole % part.period == 0);
    }
    periods
}
