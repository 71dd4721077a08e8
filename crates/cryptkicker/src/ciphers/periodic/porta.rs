//! Porta, which swaps the two halves of the alphabet. The last letter of an odd alphabet stays as it is.

use super::{KEYWORD, PACE};
use super::{Pace, Rule};
use crate::ciphers::attack::Method;
use crate::ciphers::recipe::Ingredient::KeyGiven;
use crate::ciphers::{Cipher, Family};

const RULE: Rule = |cipher, key, size| {
    let (half, slide) = (size / 2, key / 2 % (size / 2));
    match cipher / half {
        0 => half + (cipher + slide) % half,
        1 => (cipher - slide) % half,
        _ => cipher,
    }
};

pub(in crate::ciphers) static PORTA: Cipher = Cipher {
    name: "porta",
    title: "Porta",
    family: Family::Periodic,
    summary: "The halves of the alphabet change places, slid along by the key's next letter. A and B slide alike.",
    key: &[KEYWORD, PACE],
    key_form: "a word, then optionally spaces or all",
    example: "LEMON",
    frequency: 50,
    recipe: Some(&[KeyGiven]),
    apply: |job| {
        let pace = Pace::of(job);
        let key = job.key.word()?;
        Ok(super::apply(job, &key, pace, RULE))
    },
    method: Method::Search(|subject| super::plans(subject, RULE, "")),
    probe: Some(|subject| super::shifts::probe(subject, RULE)),
    ..Cipher::USUAL
};
