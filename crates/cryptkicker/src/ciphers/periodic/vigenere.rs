//! Vigenère, with the key added or subtracted, and Gronsfeld's digits.

use super::{KEYWORD, PACE};
use super::{Pace, Rule, Table};
use crate::ciphers::attack::Method;
use crate::ciphers::job::{Fault, Job};
use crate::ciphers::keys::Part;
use crate::ciphers::{Cipher, Family};

/// Against the variant. Any key of it is also a usual key, so it wins only with a word.
const VARIANT: f64 = 3.0;

pub(in crate::ciphers) const ADDED: Rule = Table::Vigenere.rule();
const SUBTRACTED: Rule = Table::Variant.rule();

pub(in crate::ciphers) static VIGENERE: Cipher = Cipher {
    name: "vigenere",
    title: "Vigenère",
    family: Family::Periodic,
    summary: "The key's letters are added in turn, A being 0. With variant they are subtracted. With spaces the key \
              also moves on at each space, and with all at every character.",
    key: &[KEYWORD, Part::variant(&["variant"]), PACE],
    key_form: "a word or digits, then any of variant, spaces and all",
    example: "LEMON",
    frequency: 220,
    apply: |job| {
        let (pace, rule) = (Pace::of(job), if job.key.option("variant") { SUBTRACTED } else { ADDED });
        let key = keyword(job)?;
        Ok(super::apply(job, &key, pace, rule))
    },
    method: Method::Search(|subject| {
        let plans = super::plans(subject, ADDED, "");
        // Its statistics are the same, so it must run with the usual form or be taken for it.
        let variants = super::plans(subject, SUBTRACTED, "variant");
        plans.into_iter().zip(variants).map(|(usual, variant)| usual.with(variant, VARIANT)).collect()
    }),
    probe: Some(|subject| super::shifts::probe(subject, ADDED)),
    ..Cipher::USUAL
};

/// A word, or digits that stand for the first ten letters.
pub(super) fn keyword(job: &mut Job) -> Result<Vec<u8>, Fault> {
    match job.key.peek().filter(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())) {
        Some(_) => Ok(job.key.required()?.bytes().map(|digit| (digit - b'0') % job.size() as u8).collect()),
        None => job.key.word(),
    }
}
