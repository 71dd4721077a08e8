//! Base64 and Base32.

use std::sync::LazyLock;

use data_encoding::{DecodeError, Encoding};

use super::{peel_of, sample, text_of};
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::{Cipher, Data, Effect, Family};

pub(in crate::ciphers) static BASE64: Cipher = Cipher {
    name: "base64",
    title: "Base64",
    family: Family::Codes,
    summary: "Three bytes of UTF-8 become four characters. Lost padding and the form for URLs are read too.",
    key: &[],
    key_form: "empty",
    example: "",
    takes: Data::Bytes,
    effect: Effect::Encodes,
    frequency: 135,
    recipe: None,
    apply: |job| apply(job, &data_encoding::BASE64, &LENIENT_64),
    method: Method::Peel(|text, _, _| peel(text, &LENIENT_64, "all Base64")),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static BASE32: Cipher = Cipher {
    name: "base32",
    title: "Base32",
    family: Family::Codes,
    summary: "Five bytes of UTF-8 become eight characters.",
    key: &[],
    key_form: "empty",
    example: "",
    takes: Data::Bytes,
    effect: Effect::Encodes,
    frequency: 30,
    recipe: None,
    apply: |job| apply(job, &data_encoding::BASE32, &LENIENT_32),
    method: Method::Peel(|text, _, _| peel(text, &LENIENT_32, "all Base32")),
    ..Cipher::USUAL
};

static LENIENT_64: LazyLock<Encoding> = LazyLock::new(|| lenient(&data_encoding::BASE64_NOPAD, "-_", "+/"));
static LENIENT_32: LazyLock<Encoding> = LazyLock::new(|| {
    lenient(&data_encoding::BASE32_NOPAD, "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
});

/// An encoding that passes over white space, and reads the characters `from` as those of `to`.
fn lenient(strict: &Encoding, from: &str, to: &str) -> Encoding {
    let mut rules = strict.specification();
    rules.ignore.push_str(" \t\r\n");
    (rules.translate.from, rules.translate.to, rules.check_trailing_bits) = (from.into(), to.into(), false);
    rules.encoding().expect("the round-trip tests use both")
}

/// Padding ends a piece, and several pieces may follow each other, as when each line was encoded alone.
fn decode(text: &[u8], lenient: &Encoding) -> Result<Vec<u8>, DecodeError> {
    let (mut bytes, mut start) = (Vec::new(), 0);
    for piece in text.split(|&byte| byte == b'=') {
        let in_text = |error: DecodeError| DecodeError { position: start + error.position, ..error };
        bytes.extend(lenient.decode(piece).map_err(in_text)?);
        start += piece.len() + 1;
    }
    Ok(bytes)
}

fn apply(job: &Job, strict: &Encoding, lenient: &Encoding) -> Result<String, Fault> {
    if job.way == Way::Encipher {
        job.fits(strict.encode_len(job.text.len()))?;
        return Ok(strict.encode(job.text.as_bytes()));
    }
    text_of(decode(job.text.as_bytes(), lenient).map_err(|error| {
        let place = error.position + 1;
        Fault::Text(match error.kind {
            data_encoding::DecodeKind::Length => "the text has a character too many or too few".into(),
            _ => format!("the character at byte {place} is not one of the code's"),
        })
    })?)
}

fn peel(text: &str, encoding: &Encoding, what: &str) -> Vec<Peel> {
    // Whole groups of eight, so that a sample's end is no fault.
    let mut symbols: Vec<u8> = sample(text).bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    if sample(text).len() < text.len() {
        symbols.truncate(symbols.len() / 8 * 8);
    }
    peel_of("", decode(&symbols, encoding).ok(), what).into_iter().collect()
}
