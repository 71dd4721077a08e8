//! Judges another program's answer to a line.

use super::{Dictionary, Fault, Outcome, Solver, check, masked};
use crate::Budget;

/// What one line of an answer is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is a valid decoding.
    Decoded,
    /// It is asterisks, and the line has no decoding.
    Impossible,
    /// It is neither a decoding nor asterisks.
    Invalid(Fault),
    /// It is asterisks, but the line has this decoding.
    Missed(String),
    /// It is asterisks, and the budget ran out before they were proven right or wrong.
    OutOfTime,
}

/// Judges `answer` as the output for `cipher`. Trailing spaces on either are ignored.
///
/// ```
/// use cryptkicker::Budget;
/// use cryptkicker::exact::{Dictionary, Verdict, verify};
///
/// let dictionary = Dictionary::new(["see"]).unwrap();
/// let judge = |cipher, answer| verify(&dictionary, cipher, answer, &Budget::unlimited());
/// assert_eq!(judge("xyy", "see "), Verdict::Decoded);
/// assert_eq!(judge("xyz ", "***"), Verdict::Impossible);
/// assert_eq!(judge("xyy", "***"), Verdict::Missed("see".into()));
/// assert!(matches!(judge("xyz", "**"), Verdict::Invalid(_)));
/// ```
pub fn verify(dictionary: &Dictionary, cipher: &str, answer: &str, budget: &Budget) -> Verdict {
    let (cipher, answer) = (cipher.trim_end(), answer.trim_end());
    match check(dictionary, cipher, answer) {
        Ok(()) => Verdict::Decoded,
        Err(fault) if answer != masked(cipher, '*') => Verdict::Invalid(fault),
        Err(_) => match Solver::new(dictionary).decode(cipher, budget) {
            Outcome::Decoded(plain) => Verdict::Missed(plain),
            Outcome::Impossible => Verdict::Impossible,
            Outcome::OutOfTime => Verdict::OutOfTime,
        },
    }
}
