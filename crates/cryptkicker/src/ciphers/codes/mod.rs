//! Public tables and encodings. Each shows in the look of a text, and may have any cipher inside.

pub(super) mod a1z26;
pub(super) mod ascii_shift;
pub(super) mod baudot;
pub(super) mod braille;
pub(super) mod bytes;
pub(super) mod digits;
pub(super) mod keyboard;
pub(super) mod keypad;
mod look;
pub(super) mod morse;
pub(super) mod polybius;
pub(super) mod predict;
pub(super) mod spelled;
mod spelling;
pub(super) mod wrappers;

use super::{Cipher, Data, Effect, Family};

/// What a code has unless it says otherwise.
const CODE: Cipher = Cipher {
    family: Family::Codes,
    takes: Data::Text,
    effect: Effect::Encodes,
    frequency: 20,
    recipe: None,
    ..Cipher::USUAL
};

/// The bytes that show whether a text is in some code.
const SAMPLE: usize = 2000;

fn sample(text: &str) -> &str {
    &text[..(0..=SAMPLE.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

/// Whether the sample is only the start of a text, and so may end within a code.
fn is_sampled(text: &str) -> bool {
    sample(text).len() < text.len()
}

/// Whether some codes repeat no more than a language's letters do.
fn is_varied<'c>(codes: impl Iterator<Item = &'c str>) -> bool {
    /// Twice the chance that two letters of prose are the same. A few codes may be anything.
    const MOST_COINCIDENCE: f64 = 0.14;
    const FEW: f64 = 20.0;
    let (mut counts, mut same, mut count) = (foldhash::HashMap::<&str, f64>::default(), 0.0, 0.0);
    for code in codes {
        let earlier = counts.entry(code).or_default();
        (same, *earlier, count) = (same + *earlier, *earlier + 1.0, count + 1.0);
    }
    same < MOST_COINCIDENCE * (count + FEW) * count / 2.0
}
