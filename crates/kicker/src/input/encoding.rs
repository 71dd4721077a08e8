//! What `--encoding` and `--lang` say about every file of a run that is not UTF-8.

use std::sync::OnceLock;

use cryptkicker::Model;
use cryptkicker_api::decode::code_page;
use encoding_rs::{Encoding, WINDOWS_1252};

static EXPECTED: OnceLock<Expected> = OnceLock::new();

#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub encoding: &'static Encoding,
    /// Whether `--encoding` gave it, so that its use needs no warning.
    pub is_named: bool,
}

impl Expected {
    pub fn of_run() -> Self {
        EXPECTED.get().copied().unwrap_or(Self { encoding: WINDOWS_1252, is_named: false })
    }

    /// For typed text and saved keys, which are never UTF-16 without a mark.
    pub fn without_utf16(self) -> Self {
        Self { encoding: self.encoding.output_encoding(), ..self }
    }
}

/// Call this once, before any input is opened.
pub fn expect(named: Option<&'static Encoding>, language: Option<Model>) {
    if let Some(encoding) = named.or_else(|| language.as_ref().map(code_page)) {
        EXPECTED.get_or_init(|| Expected { encoding, is_named: named.is_some() });
    }
}
