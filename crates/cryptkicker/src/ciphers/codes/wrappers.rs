//! The shifts that setters put around a code, which nothing shows until the code is found under them.

use super::ascii_shift::ASCII_SHIFT;
use super::sample;
use crate::ciphers::Cipher;
use crate::ciphers::substitution::affine::{ATBASH, CAESAR};

/// Against ROT13, ROT47 and Atbash, and against each other shift.
const CUSTOMARY: f64 = 2.0;
const OTHER: f64 = 5.0;

/// The steps to try, each with its penalty, if the text is one run of mixed characters as a code's is.
pub(crate) fn wrappers(text: &str) -> impl Iterator<Item = (&'static Cipher, String, f64)> + use<> {
    /// No shorter run can be told from a word.
    const SHORTEST_RUN: usize = 12;
    let run = sample(text).split_whitespace().next().unwrap_or_default();
    let is_one_case = run.chars().all(char::is_uppercase) || run.chars().all(char::is_lowercase);
    let shifts =
        (1..26).map(|shift| (&CAESAR, shift.to_string(), if shift == 13 { CUSTOMARY } else { OTHER }));
    let is_run = run.len() >= SHORTEST_RUN && run.is_ascii() && !is_one_case;
    let letters = is_run.then(|| shifts.chain([(&ATBASH, String::new(), CUSTOMARY)]));
    // ROT47 makes these of the digits.
    let hides_digits = sample(text).bytes().all(|byte| matches!(byte, b'_'..=b'h' | b' ' | b'\n'));
    letters
        .into_iter()
        .flatten()
        .chain((is_run || hides_digits).then(|| (&ASCII_SHIFT, "47".into(), CUSTOMARY)))
}
