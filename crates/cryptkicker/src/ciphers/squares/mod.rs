//! Ciphers that look letters up in a square, or multiply them by a matrix.

pub(super) mod adfgx;
pub(super) mod bazeries;
pub(super) mod bifid;
pub(super) mod boards;
pub(super) mod checkerboard;
pub(super) mod cubes;
mod evidence;
pub(super) mod hill;
mod labels;
mod matrix;
pub(super) mod nihilist;
mod period;
pub(super) mod phillips;
pub(super) mod playfair;
pub(super) mod rectangles;
pub(super) mod seriated;
pub(super) mod tri_square;
pub(super) mod tridigital;

use super::attack::Plan;
use super::job::{Job, Way};
use super::keyed::{self, Scheme};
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

/// The plans that `survey` makes of the likeliest way to take a text as cells.
fn plans<'a>(
    subject: &Subject,
    evenness: f64,
    survey: impl FnOnce(Celled) -> Vec<Plan<'a>>,
) -> Vec<Plan<'a>> {
    let Some(celled) = Celled::all(subject, evenness).into_iter().next() else { return Vec::new() };
    let penalty = celled.penalty;
    survey(celled).into_iter().map(|plan| plan.penalised(penalty)).collect()
}

/// What a scheme makes of the text.
fn apply<const N: usize>(job: &Job, cells: &Cells, scheme: &impl Scheme<N>, key: &[Square; N]) -> String {
    cells.written(job, keyed::plain(scheme, key))
}

/// The pairs of a text. A last letter on its own gets a filler, or cannot be deciphered.
fn in_pairs(places: &[u8], cells: &Cells, way: Way) -> Vec<[u8; 2]> {
    let places = if way == Way::Decipher { &places[..places.len() & !1] } else { places };
    places.chunks(2).map(|pair| [pair[0], pair.get(1).copied().unwrap_or(cells.fillers()[0])]).collect()
}
