//! Bytes that are no text, such as a picture or the result of XOR.
//!
//! Every function that takes a text takes bytes too, once [`as_text`] has written each as a private character.
//!
//! ```
//! use cryptkicker::bytes::as_text;
//! use cryptkicker::ciphers::{Step, decipher};
//!
//! let cipher = as_text(vec![0xe8, 0xe9]);
//! let plain = decipher(&cipher, &[Step::new("xor", "0x80")], cryptkicker::languages::english())?;
//! assert_eq!(plain.text, "hi");
//! # Ok::<(), cryptkicker::ciphers::CipherError>(())
//! ```

use std::borrow::Cow;

/// The character for the byte 0. The other 255 follow it.
const FIRST: u32 = 0xf700;
/// The bytes of UTF-8 in each.
const WIDTH: usize = 3;

/// The text that these bytes are in UTF-8. If they are none, or have control characters, a stand-in for them.
pub fn as_text(bytes: Vec<u8>) -> String {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if is_printable(&text) && !is_binary(&text) => return text,
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let mut text = String::with_capacity(WIDTH * bytes.len());
    text.extend(bytes.into_iter().filter_map(|byte| char::from_u32(FIRST + u32::from(byte))));
    text
}

pub(crate) fn is_printable(text: &str) -> bool {
    text.chars().all(|character| !character.is_control() || character.is_ascii_whitespace())
}

fn byte_of(character: char) -> Option<u8> {
    u8::try_from(u32::from(character).checked_sub(FIRST)?).ok()
}

/// Whether a text is such a stand-in.
pub(crate) fn is_binary(text: &str) -> bool {
    /// A text that starts with so many of those characters has no others.
    const GLANCE: usize = 1000;
    !text.is_empty() && text.chars().take(GLANCE).all(|character| byte_of(character).is_some())
}

/// The bytes of any text.
pub(crate) fn of(text: &str) -> Cow<'_, [u8]> {
    start_of(text, usize::MAX)
}

pub(crate) fn start_of(text: &str, most: usize) -> Cow<'_, [u8]> {
    match is_binary(text) {
        true => text.chars().filter_map(byte_of).take(most).collect(),
        false => text.as_bytes()[..most.min(text.len())].into(),
    }
}
