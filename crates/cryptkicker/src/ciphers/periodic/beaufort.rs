//! Beaufort, which undoes itself.

use super::{Pace, Rule, vigenere};
use crate::ciphers::attack::Attack;
use crate::ciphers::recipe::Ingredient::Word;
use crate::ciphers::{Cipher, Family, Unit};

const RULE: Rule = |cipher, key, size| (key + size - cipher) % size;

pub(in crate::ciphers) static BEAUFORT: Cipher = Cipher {
    name: "beaufort",
    title: "Beaufort",
    family: Family::Periodic,
    summary: "Each letter is subtracted from the key's next letter.",
    key_form: "a word or digits, then optionally spaces or all",
    example: "LEMON",
    unit: Unit::Letter,
    doubt: 3.5,
    recipe: Some(&[Word(4, 6)]),
    apply: |job| {
        let pace = Pace::of(job);
        let key = vigenere::keyword(job)?;
        Ok(super::apply(job, &key, pace, RULE))
    },
    attack: Attack::Search(|subject| super::leads(subject, RULE, "")),
};
