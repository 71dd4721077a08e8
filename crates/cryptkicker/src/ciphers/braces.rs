//! A code that covers only what is between a flag's braces, as in `flag{aGVsbG8=}`.
//!
//! Any code is applied so if its key ends in `braces`.

use std::ops::Range;

use super::job::Fault;
use super::step::Applied;
use super::{Cipher, CipherError, Effect};
use crate::bytes::is_binary;

pub(crate) const OPTION: &str = "braces";

/// The rest of a key that has the option.
pub(super) fn inner_key<'k>(cipher: &Cipher, key: &'k str) -> Option<&'k str> {
    let (rest, last) = key.rsplit_once(',').unwrap_or(("", key));
    (cipher.effect == Effect::Encodes && last.trim().eq_ignore_ascii_case(OPTION)).then_some(rest)
}

/// From the first opening brace to the last closing one.
pub(crate) fn inside(text: &str) -> Option<Range<usize>> {
    Some(text.find('{')? + 1..text.rfind('}')?).filter(|inside| inside.start <= inside.end)
}

pub(super) fn apply(
    cipher: &Cipher,
    text: &str,
    code: impl FnOnce(&str) -> Result<Applied, CipherError>,
) -> Result<Applied, CipherError> {
    let refuse = |cause: &str| Fault::Limit(format!("{cause}; leave {OPTION} out of the key")).of(cipher);
    let inside =
        inside(text).or(text.is_empty().then_some(0..0)).ok_or_else(|| refuse("the text has no braces"))?;
    let mut applied = code(&text[inside.clone()])?;
    if is_binary(&applied.text) && !text.is_empty() {
        return Err(refuse("bytes cannot stand between braces"));
    }
    applied.text = [&text[..inside.start], &applied.text, &text[inside.end..]].concat();
    Ok(applied)
}
