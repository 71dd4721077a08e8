//! Ciphers that look letters up in a square, or multiply them by a matrix.

pub(super) mod adfgx;
pub(super) mod bifid;
mod evidence;
pub(super) mod hill;
mod matrix;
pub(super) mod nihilist;
pub(super) mod playfair;
pub(super) mod rectangles;
mod search;

use self::search::Scheme;
use super::job::Job;
use super::square::{Cells, Square};
use super::subject::Subject;

/// Against a square that leaves out another letter than J, or has digits.
const ODD_CELLS: f64 = 2.0;
/// No pencil-and-paper cipher is longer, and a key for the whole text needs all of it at hand.
const LONGEST: usize = 100_000;

/// A ciphertext as places among some cells.
struct Celled {
    cells: Cells,
    places: Vec<u8>,
    /// The nats that speak for the text being in these cells.
    weight: f64,
    penalty: f64,
}

impl Celled {
    /// The ways to take a text so, the likeliest first, for a cipher whose counts have some `evenness`.
    /// A square of 25 never writes the letter that it lacks.
    fn all(subject: &Subject, evenness: f64) -> Vec<Self> {
        /// With a digit in this many characters, the digits are part of the cipher.
        const DIGITS_SHOW: usize = 25;
        /// A letter that is missing from a longer text is missing for a reason.
        const SURELY_LACKING: usize = 60;
        let (letters, sample) = (subject.letters.len(), || subject.text.chars().take(subject.letters.len()));
        let has_digits = sample().filter(char::is_ascii_digit).count() * DIGITS_SHOW >= letters;
        let fits = |cells: &Cells| match cells.lacking() {
            Some(lacking) => !has_digits && subject.counts[usize::from(subject.code(lacking))] == 0,
            None => has_digits || cells.option.is_empty(),
        };
        let celled = |cells: Cells| {
            let weight = subject.as_even_as(evenness, cells.len().min(subject.size()));
            let penalty = if cells.option.is_empty() { 0.0 } else { ODD_CELLS };
            Self { places: cells.places(subject.text).take(LONGEST).collect(), weight, penalty, cells }
        };
        let is_cipher = subject.is_varied();
        let most = if letters < SURELY_LACKING { 3 } else { 2 };
        Cells::all(subject.alphabet)
            .into_iter()
            .filter(|it| is_cipher && fits(it))
            .take(most)
            .map(celled)
            .collect()
    }
}

/// The text with its letters deciphered where they stand.
fn decipher<const N: usize>(job: &Job, cells: &Cells, scheme: &impl Scheme<N>, key: &[Square; N]) -> String {
    let plain = search::plain(scheme, key).map(|place| cells.characters[usize::from(place)]);
    job.refilled(|character| cells.place(character).is_some(), plain.chain(['?']))
}

/// The pairs of a text. A last letter on its own gets a filler.
fn in_pairs(places: &[u8], cells: &Cells) -> Vec<[u8; 2]> {
    places.chunks(2).map(|pair| [pair[0], pair.get(1).copied().unwrap_or(cells.fillers()[0])]).collect()
}
