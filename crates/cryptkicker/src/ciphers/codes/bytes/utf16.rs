//! Text in UTF-16, as Windows programs write it.

use super::{BYTE_CODE, convert};
use crate::bytes;
use crate::ciphers::Cipher;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::Fault;
use crate::ciphers::keys::Part;

/// What each character says whose high byte is nought or its script's, and what a byte-order mark does.
const CHARACTER: f64 = 3.0;
const MARK: f64 = 10.0;
/// Without that mark, fewer characters turn up by chance.
const FEWEST: usize = 4;
/// The bytes that show which it is.
const SAMPLE: usize = 200;

pub(in crate::ciphers) static UTF16: Cipher = Cipher {
    name: "utf16",
    title: "UTF-16",
    summary: "Each character becomes two bytes, the low one first, or with be the high one.",
    key: &[Part::variant(&["be"])],
    key_form: "empty, or be",
    gives_bytes: true,
    frequency: 30,
    apply: |job| {
        let is_big = job.key.lone_option("be");
        let encode = |bytes: &[u8]| {
            let text = str::from_utf8(bytes).map_err(|_| Fault::Text("these bytes are no text".into()))?;
            Ok(text
                .encode_utf16()
                .flat_map(if is_big { u16::to_be_bytes } else { u16::to_le_bytes })
                .collect())
        };
        convert(job, encode, |bytes| {
            let text = String::from_utf16(&units(bytes, is_big)).ok().filter(|_| bytes.len() % 2 == 0);
            let text = text.ok_or_else(|| Fault::Text("some of its bytes are no character's".into()))?;
            Ok(text.strip_prefix('\u{feff}').unwrap_or(&text).into())
        })
    },
    method: Method::Peel(|it| {
        let start = bytes::start_of(it.text, SAMPLE);
        let peel =
            |(key, is_big)| Some(Peel::new(key, weigh(&start, is_big)?, "every other byte is the same"));
        [("", false), ("be", true)]
            .into_iter()
            .filter(|_| bytes::is_binary(it.text))
            .filter_map(peel)
            .collect()
    }),
    ..BYTE_CODE
};

fn units(bytes: &[u8], is_big: bool) -> Vec<u16> {
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(if is_big { u16::from_be_bytes } else { u16::from_le_bytes })
        .collect()
}

pub(super) fn evidence(bytes: &[u8]) -> Option<f64> {
    let start = &bytes[..bytes.len().min(SAMPLE)];
    weigh(start, false).or_else(|| weigh(start, true))
}

fn weigh(bytes: &[u8], is_big: bool) -> Option<f64> {
    /// The alphabets of Europe and the Middle East end here.
    const LAST_ALPHABET: u16 = 0x6ff;
    let units = units(bytes, is_big);
    let is_usual = |&&unit: &&u16| {
        unit <= LAST_ALPHABET
            && char::from_u32(unit.into()).is_some_and(|it| !it.is_control() || it.is_whitespace())
    };
    let usual = units.iter().filter(is_usual).count();
    match units.first() {
        Some(0xfeff) => Some(MARK + CHARACTER * usual as f64),
        _ => (usual >= FEWEST && 10 * usual >= 9 * units.len()).then_some(CHARACTER * usual as f64),
    }
}
