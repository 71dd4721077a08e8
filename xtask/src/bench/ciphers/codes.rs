//! Codes: direct decoding, since there is no key.

use data_encoding::{Encoding, HEXLOWER_PERMISSIVE};

use super::Kind;
use crate::puzzle::Spacing;

pub const BASE64: Kind = Kind {
    cipher: "base64",
    keys: "",
    key: |_| String::new(),
    characters: 100,
    spacing: Spacing::Spaced,
    textbook: |cipher, _, _| decode(cipher, &data_encoding::BASE64),
};

pub const HEX: Kind =
    Kind { cipher: "hex", textbook: |cipher, _, _| decode(cipher, &HEXLOWER_PERMISSIVE), ..BASE64 };

fn decode(cipher: &str, encoding: &Encoding) -> String {
    let digits: String = cipher.split_ascii_whitespace().collect();
    String::from_utf8_lossy(&encoding.decode(digits.as_bytes()).unwrap_or_default()).into_owned()
}
