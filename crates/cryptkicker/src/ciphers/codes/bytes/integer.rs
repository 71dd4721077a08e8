//! All the bytes as one large number, written in base 10, 58 or 62.

use num_bigint::BigUint;

use super::{BYTE_CODE, NO_FORM, SHARED_FORM, convert, peel_of, stray};
use crate::ciphers::Cipher;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job};
use crate::ciphers::keys::Part;

const DECIMAL: &[u8] = b"0123456789";
const BITCOIN: &[u8] = b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
const CAPITALS_FIRST: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CAPITALS_LAST: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Changing a number's base takes time in the square of its length.
const MOST_DIGITS: usize = 100_000;

pub(in crate::ciphers) static INTEGER: Cipher = Cipher {
    name: "integer",
    title: "one large number",
    summary: "The bytes are the digits of a number in base 256, which is written in base 10.",
    apply: |job| apply(job, DECIMAL),
    method: Method::Peel(|it| peel(it.text, "", DECIMAL, "one number", NO_FORM)),
    ..BYTE_CODE
};

pub(in crate::ciphers) static BASE58: Cipher = Cipher {
    name: "base58",
    title: "Base58",
    summary: "The bytes are one number, written in the digits and letters but for 0, O, I and l.",
    frequency: 30,
    apply: |job| apply(job, BITCOIN),
    method: Method::Peel(|it| peel(it.text, "", BITCOIN, "all Base58", SHARED_FORM)),
    ..BYTE_CODE
};

pub(in crate::ciphers) static BASE62: Cipher = Cipher {
    name: "base62",
    title: "Base62",
    summary: "The bytes are one number, written in the digits, the capitals and the small letters. With inverted \
              the small letters come before the capitals.",
    key: &[Part::variant(&["inverted"])],
    key_form: "empty, or inverted",
    apply: |job| {
        let digits = if job.key.lone_option("inverted") { CAPITALS_LAST } else { CAPITALS_FIRST };
        apply(job, digits)
    },
    method: Method::Peel(|it| {
        let orders = [("", CAPITALS_FIRST), ("inverted", CAPITALS_LAST)];
        orders.map(|(key, digits)| peel(it.text, key, digits, "all Base62", NO_FORM)).concat()
    }),
    ..BYTE_CODE
};

fn apply(job: &Job, digits: &[u8]) -> Result<String, Fault> {
    let encode = |bytes: &[u8]| {
        let values = rebased(bytes, 256, digits.len() as u32)?;
        Ok(values.into_iter().map(|value| digits[usize::from(value)]).collect())
    };
    convert(job, encode, |text| decode(text, digits))
}

fn decode(text: &[u8], digits: &[u8]) -> Result<Vec<u8>, Fault> {
    let value = |&symbol: &u8| memchr::memchr(symbol, digits).map(|it| it as u8).ok_or_else(|| stray(symbol));
    let values = text.iter().filter(|byte| !byte.is_ascii_whitespace()).take(MOST_DIGITS + 1).map(value);
    rebased(&values.collect::<Result<Vec<u8>, _>>()?, digits.len() as u32, 256)
}

/// Each nought at the start stays one.
fn rebased(values: &[u8], from: u32, to: u32) -> Result<Vec<u8>, Fault> {
    let is_short = values.len() as f64 * f64::from(from).log(f64::from(to)).max(1.0) <= MOST_DIGITS as f64;
    let number = is_short.then(|| BigUint::from_radix_be(values, from)).flatten();
    let number = number
        .ok_or_else(|| Fault::Limit(format!("the number has over {MOST_DIGITS} digits; give it in parts")))?;
    let mut rebased = vec![0; values.iter().take_while(|&&value| value == 0).count()];
    if rebased.len() < values.len() {
        rebased.extend(number.to_radix_be(to));
    }
    Ok(rebased)
}

fn peel(text: &str, key: &str, digits: &[u8], what: &str, form: f64) -> Vec<Peel> {
    if text.len() > 2 * MOST_DIGITS || text.trim().contains(' ') {
        return Vec::new();
    }
    let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    let is_mixed = kinds.iter().all(|kind| text.as_bytes().iter().any(kind));
    peel_of(key, decode(text.as_bytes(), digits).ok(), what, if is_mixed { form } else { NO_FORM })
}
