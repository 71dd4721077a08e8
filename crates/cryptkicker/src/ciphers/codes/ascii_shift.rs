//! A shift over all of printable ASCII, as ROT47 is.

use std::collections::BTreeSet;

use super::{look, sample};
use crate::ciphers::attack::Method;
use crate::ciphers::job::Way;
use crate::ciphers::keys::Kind::Shift;
use crate::ciphers::keys::Part;
use crate::ciphers::{Cipher, Data, Effect, Family};

/// Fewer different characters, as in `... !`, are punctuation and no message.
const FEWEST_KINDS: usize = 3;

pub(in crate::ciphers) static ASCII_SHIFT: Cipher = Cipher {
    name: "ascii-shift",
    title: "ASCII shift",
    family: Family::Codes,
    summary: "Each character from ! to ~ moves along that range. 47 is ROT47. With space, the range starts at the space.",
    key: &[Part::new("shift", Shift), Part::variant(&["space"])],
    key_form: "the shift, then optionally space",
    example: "47",
    takes: Data::Text,
    effect: Effect::Encodes,
    frequency: 135,
    recipe: None,
    apply: |job| {
        let first = if job.key.option("space") { b' ' } else { b'!' };
        let shift = job.key.shift(size(first))?;
        let shift = if job.way == Way::Encipher { shift } else { size(first) - shift };
        Ok(job.text.chars().map(|character| moved(character, first, shift)).collect())
    },
    method: Method::Peel(|text, _, model| {
        // Prose has no mark before a letter but these, and a shift that kept it so would be Caesar's.
        let is_odd = |pair: &[u8]| {
            !pair[0].is_ascii_alphabetic() && !b" \n'-\"(".contains(&pair[0]) && pair[1].is_ascii_graphic()
        };
        let kinds: BTreeSet<u8> = sample(text).bytes().filter(u8::is_ascii_graphic).collect();
        if kinds.len() < FEWEST_KINDS
            || !sample(text).is_ascii()
            || !sample(text).as_bytes().windows(2).any(is_odd)
        {
            return Vec::new();
        }
        let keys = [(b'!', ""), (b' ', ",space")].into_iter().flat_map(|(first, option)| {
            (1..size(first)).map(move |shift| {
                (format!("{shift}{option}"), move |character| moved(character, first, size(first) - shift))
            })
        });
        look::peels(text, model, keys, "47", "moved along ASCII, its marks become letters")
    }),
    ..Cipher::USUAL
};

fn size(first: u8) -> usize {
    usize::from(b'~' - first) + 1
}

fn moved(character: char, first: u8, shift: usize) -> char {
    match u8::try_from(character) {
        Ok(code) if (first..=b'~').contains(&code) => {
            char::from(first + ((usize::from(code - first) + shift) % size(first)) as u8)
        }
        _ => character,
    }
}
