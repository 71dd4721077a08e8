//! The sentence that sets a puzzle.

use super::{KeyKind, Options};
use crate::ciphers::Cipher;
use crate::score::score;
use crate::{Model, languages};

/// In nats a letter over chance. A sentence gains about 2 in its own language, and seldom this much in another.
const LEAST_FIT: f64 = 1.0;
/// In nats. A word or two may read a little better in another language by luck.
const MARGIN: f64 = 2.0;

/// Whether a question may say that `plain` is in this language.
pub(super) fn reads_as(plain: &str, language: &Model) -> bool {
    let own = score(plain, language);
    own.odds >= LEAST_FIT * own.letters as f64
        && languages::ordinary(languages::all())
            .iter()
            .all(|other| score(plain, other).odds < own.odds + MARGIN)
}

/// With no `cipher`, the key comes from the scheme.
pub(super) fn word(cipher: Option<&Cipher>, author: Option<&str>, reads: bool, options: &Options) -> String {
    let source = author.map_or_else(|| "text".into(), |author| format!("quotation from {author}"));
    let language = if reads { format!("is in {} and ", options.language.info().name) } else { String::new() };
    let opening = format!("Decipher this {source}, which {language}uses");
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
