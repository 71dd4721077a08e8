//! What `--encoding` and `--lang` say about every file of a run.

use std::sync::OnceLock;

use cryptkicker_api::decode::Decoder;
use encoding_rs::Encoding;

static EXPECTED: OnceLock<Expected> = OnceLock::new();

#[derive(Default)]
struct Expected {
    encoding: Option<&'static Encoding>,
    language: Option<String>,
}

/// Call this once, before any input is opened.
pub fn expect(encoding: Option<&'static Encoding>, language: Option<String>) {
    EXPECTED.get_or_init(|| Expected { encoding, language });
}

/// A decoder for a file: `named`'s if there is an `--encoding`, or else one that guesses.
pub(super) fn decoder(named: fn(&'static Encoding) -> Decoder) -> Decoder {
    let Expected { encoding, language } = EXPECTED.get_or_init(Expected::default);
    encoding.map_or_else(|| Decoder::guessing(language.as_deref()), named)
}
