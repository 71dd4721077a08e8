//! Beaufort, which undoes itself.

use super::{KEYWORD, PACE};
use super::{Pace, Rule, Table, vigenere};
use crate::ciphers::attack::Method;
use crate::ciphers::{Cipher, Family};

const RULE: Rule = Table::Beaufort.rule();

pub(in crate::ciphers) static BEAUFORT: Cipher = Cipher {
    name: "beaufort",
    title: "Beaufort",
    family: Family::Periodic,
    summary: "Each letter is subtracted from the key's next letter.",
    key: &[KEYWORD, PACE],
    key_form: "a word or digits, then optionally spaces or all",
    example: "LEMON",
    frequency: 30,
    apply: |job| {
        let pace = Pace::of(job);
        let key = vigenere::keyword(job)?;
        Ok(super::apply(job, &key, pace, RULE))
    },
    method: Method::Search(|subject| super::plans(subject, RULE, "")),
    probe: Some(|subject| super::shifts::probe(subject, RULE)),
    ..Cipher::USUAL
};
