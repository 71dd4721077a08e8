//! Codes that write each few bits or bytes as characters: Base64, Base32, Base45 and Base91.

use std::sync::LazyLock;

use data_encoding::{DecodeError, Encoding};

use super::{BYTE_CODE, NO_FORM, PLAIN_FORM, convert, groups, is_sampled, peel_of, sample, stray};
use crate::ciphers::Cipher;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job};

pub(in crate::ciphers) static BASE64: Cipher = Cipher {
    name: "base64",
    title: "Base64",
    summary: "Three bytes of UTF-8 become four characters. Lost padding and the form for URLs are read too.",
    frequency: 135,
    apply: |job| apply(job, &data_encoding::BASE64, &LENIENT_64),
    method: Method::Peel(|it| peel(it.text, &LENIENT_64, "all Base64", u8::is_ascii_lowercase)),
    ..BYTE_CODE
};

pub(in crate::ciphers) static BASE32: Cipher = Cipher {
    name: "base32",
    title: "Base32",
    summary: "Five bytes of UTF-8 become eight characters.",
    frequency: 30,
    apply: |job| apply(job, &data_encoding::BASE32, &LENIENT_32),
    method: Method::Peel(|it| peel(it.text, &LENIENT_32, "all Base32", |byte| (b'W'..=b'Z').contains(byte))),
    ..BYTE_CODE
};

pub(in crate::ciphers) static BASE32HEX: Cipher = Cipher {
    name: "base32hex",
    title: "base32hex",
    summary: "Base32 in the digits and the letters A to V.",
    apply: |job| apply(job, &data_encoding::BASE32HEX, &LENIENT_32HEX),
    method: Method::Peel(|it| peel(it.text, &LENIENT_32HEX, "all base32hex", |byte| *byte == b'=')),
    ..BYTE_CODE
};

pub(in crate::ciphers) static BASE45: Cipher = Cipher {
    name: "base45",
    title: "Base45",
    summary: "Two bytes become three of the characters that a QR code holds best, of which the space is one.",
    apply: |job| convert(job, |bytes| Ok(base45::encode(bytes).into()), decode_45),
    method: Method::Peel(|it| {
        let mut symbols: Vec<u8> = sample(it.text).bytes().filter(|byte| *byte != b'\n').collect();
        if is_sampled(it.text) {
            symbols.truncate(symbols.len() / 3 * 3);
        }
        peel_of("", decode_45(&symbols).ok(), "all Base45", NO_FORM)
    }),
    ..BYTE_CODE
};

pub(in crate::ciphers) static BASE91: Cipher = Cipher {
    name: "base91",
    title: "Base91",
    summary: "Each 13 or 14 bits become two of 91 printable characters.",
    apply: |job| convert(job, |bytes| Ok(base91::slice_encode(bytes)), decode_91),
    method: Method::Peel(|it| peel_of("", decode_91(&groups(it.text, 2)).ok(), "all Base91", NO_FORM)),
    ..BYTE_CODE
};

const SMALL: &str = "abcdefghijklmnopqrstuvwxyz";
static LENIENT_64: LazyLock<Encoding> = LazyLock::new(|| lenient(&data_encoding::BASE64_NOPAD, "-_", "+/"));
static LENIENT_32: LazyLock<Encoding> =
    LazyLock::new(|| lenient(&data_encoding::BASE32_NOPAD, SMALL, &SMALL.to_uppercase()));
static LENIENT_32HEX: LazyLock<Encoding> =
    LazyLock::new(|| lenient(&data_encoding::BASE32HEX_NOPAD, &SMALL[..22], &SMALL[..22].to_uppercase()));

/// An encoding that passes over white space, and reads the characters `from` as those of `to`.
fn lenient(strict: &Encoding, from: &str, to: &str) -> Encoding {
    let mut rules = strict.specification();
    rules.ignore.push_str(" \t\r\n");
    (rules.translate.from, rules.translate.to, rules.check_trailing_bits) = (from.into(), to.into(), false);
    rules.encoding().expect("the round-trip tests use each")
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
    let explain = |error: DecodeError| {
        Fault::Text(match error.kind {
            data_encoding::DecodeKind::Length => "the text has a character too many or too few".into(),
            _ => format!("the character at byte {} is not one of the code's", error.position + 1),
        })
    };
    let encode =
        |bytes: &[u8]| job.fits(strict.encode_len(bytes.len())).map(|()| strict.encode(bytes).into());
    convert(job, encode, |text| decode(text, lenient).map_err(explain))
}

/// A cipher of letters decodes to some bytes too. The code has no spaces, and has capitals, other characters than
/// letters, and some that `is_own` picks.
fn peel(text: &str, encoding: &Encoding, what: &str, is_own: fn(&u8) -> bool) -> Vec<Peel> {
    let symbols = groups(text, 8);
    let kinds: [fn(&u8) -> bool; 3] = [is_own, u8::is_ascii_uppercase, |byte| !byte.is_ascii_alphabetic()];
    let is_plain = !sample(text).trim().contains(' ') && kinds.iter().all(|kind| symbols.iter().any(kind));
    peel_of("", decode(&symbols, encoding).ok(), what, if is_plain { PLAIN_FORM } else { NO_FORM })
}

fn decode_45(text: &[u8]) -> Result<Vec<u8>, Fault> {
    let symbols: Vec<u8> = text.iter().copied().filter(|byte| !b"\r\n".contains(byte)).collect();
    base45::decode(symbols)
        .map_err(|_| Fault::Text("a character, or a group of three, is not the code's".into()))
}

fn decode_91(text: &[u8]) -> Result<Vec<u8>, Fault> {
    match text.iter().find(|byte| !byte.is_ascii() || b"-'\\".contains(byte)) {
        Some(&other) => Err(stray(other)),
        None => Ok(base91::slice_decode(text)),
    }
}
