//! Why a sequence is not jolly.

use std::fmt;

/// How many differences of each kind the text form names.
const SHOWN: usize = 20;

/// What is wrong with a sequence's differences. Each list is ascending, and empty if it is jolly.
///
/// The text form names the first 20 of each list and counts the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Differences from 1 to n−1 that do not occur.
    pub missing: Vec<u64>,
    /// Differences that occur more than once.
    pub repeated: Vec<u64>,
    /// Differences that are 0, or more than n−1.
    pub out_of_range: Vec<u64>,
}

/// Names the differences that keep a sequence from being jolly.
///
/// ```
/// let why = cryptkicker_jolly::explain(&[1, 4, 2, -1, 6]);
/// assert_eq!(why.missing, [1, 4]);
/// assert_eq!(why.to_string(), "missing 1, 4; repeated 3; out of range 7");
/// ```
pub fn explain(sequence: &[i64]) -> Explanation {
    let mut differences: Vec<u64> = sequence.windows(2).map(|pair| pair[0].abs_diff(pair[1])).collect();
    Explanation::of_differences(&mut differences)
}

impl Explanation {
    pub(crate) fn of_differences(differences: &mut [u64]) -> Self {
        differences.sort_unstable();
        let largest = differences.len() as u64;
        let mut explanation = Self::default();
        let mut expected = 1;
        for run in differences.chunk_by(|a, b| a == b) {
            let difference = run[0];
            if run.len() > 1 {
                explanation.repeated.push(difference);
            }
            if (1..=largest).contains(&difference) {
                explanation.missing.extend(expected..difference);
                expected = difference + 1;
            } else {
                explanation.out_of_range.push(difference);
            }
        }
        explanation.missing.extend(expected..=largest);
        explanation
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists =
            [("missing", &self.missing), ("repeated", &self.repeated), ("out of range", &self.out_of_range)];
        let mut separator = "";
        for (name, list) in lists {
            let Some(first) = list.first() else { continue };
            write!(f, "{separator}{name} {first}")?;
            for difference in list.iter().take(SHOWN).skip(1) {
                write!(f, ", {difference}")?;
            }
            if list.len() > SHOWN {
                write!(f, " and {} more", list.len() - SHOWN)?;
            }
            separator = "; ";
        }
        Ok(())
    }
}
