//! Public tables and encodings. Each shows in the look of a text, and may have any cipher inside.

pub(super) mod a1z26;
pub(super) mod ascii_shift;
pub(super) mod base;
pub(super) mod keyboard;
mod look;
pub(super) mod morse;
pub(super) mod numerals;
pub(super) mod polybius;
mod spelling;
pub(super) mod url;
pub(super) mod wrappers;

use super::attack::Peel;
use super::job::Fault;

/// The bytes that show whether a text is in some code.
const SAMPLE: usize = 2000;
/// Few encodings of a byte are printable, so each that is says this much.
const PRINTABLE_BYTE: f64 = 0.95;

fn sample(text: &str) -> &str {
    &text[..(0..=SAMPLE.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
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

/// Decoded bytes as text.
fn text_of(bytes: Vec<u8>) -> Result<String, Fault> {
    String::from_utf8(bytes).map_err(|error| {
        let place = error.utf8_error().valid_up_to() + 1;
        Fault::Text(format!("byte {place} of what it decodes to is not text in UTF-8"))
    })
}

/// The peel for a code under which a sample decodes to `bytes`, if they are the start of some text.
fn peel_of(key: &str, bytes: Option<Vec<u8>>, what: &str) -> Option<Peel> {
    /// Fewer are printable too often by chance.
    const FEWEST_BYTES: usize = 3;
    let bytes = bytes.filter(|bytes| bytes.len() >= FEWEST_BYTES)?;
    let text = match str::from_utf8(&bytes) {
        Err(cut) if cut.error_len().is_none() => str::from_utf8(&bytes[..cut.valid_up_to()]).ok()?,
        text => text.ok()?,
    };
    let is_printable =
        text.chars().all(|character| !character.is_control() || character.is_ascii_whitespace());
    is_printable.then(|| {
        Peel::new(key, PRINTABLE_BYTE * bytes.len() as f64, format!("it is {what}, and decodes to text"))
    })
}
