//! The sentence that sets a puzzle.

use super::{KeyKind, Options};
use crate::ciphers::Cipher;

/// With no `cipher`, the key comes from the scheme.
pub(super) fn word(cipher: Option<&Cipher>, author: Option<&str>, options: &Options) -> String {
    let source = author.map_or_else(|| "text".into(), |author| format!("quotation from {author}"));
    let opening = format!("Decipher this {source}, which is in {} and uses", options.language.info().name);
    if let Some(cipher) = cipher {
        return format!("{opening} the {} cipher.", cipher.title.trim_end_matches(" cipher"));
    }
    let kind = match options.scheme {
        KeyKind::Random => "a simple substitution".into(),
        KeyKind::Caesar => "a Caesar shift".into(),
        KeyKind::Keyed(scheme) => format!("a simple substitution with a {scheme} keyed alphabet"),
    };
    let breaks = if options.spaces { "" } else { " The groups of five are not words." };
    format!("{opening} {kind}. No letter stands for itself.{breaks}")
}
