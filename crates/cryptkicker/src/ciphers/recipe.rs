//! How a setter draws a key for a cipher.

use super::Cipher;
use super::keys::Kind;
use crate::optimize::anneal::Random;

/// What a cipher's key parts cannot say: how to draw a key that is more than their usual words and numbers, and
/// any customs of setters. `None` is for an encoding, which makes no puzzle. A key that is refused is drawn again.
pub(crate) type Recipe = Option<&'static [Ingredient]>;

/// How to draw a key of a cipher's usual form.
pub(crate) fn ingredients(cipher: &Cipher) -> Vec<Ingredient> {
    let usual = cipher.key.iter().filter_map(|part| {
        let (least, most) = part.usual?;
        let is_word = matches!(part.kind, Kind::Word | Kind::Order);
        Some(if is_word { Ingredient::Word(least, most) } else { Ingredient::Number(least, most) })
    });
    usual.chain(cipher.recipe.unwrap_or_default().iter().copied()).collect()
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ingredient {
    /// An everyday word, with a number of letters from the first to the second.
    Word(usize, usize),
    /// The same, with some letter in it twice.
    WordWithRepeat(usize, usize),
    /// A number from the first to the second.
    Number(usize, usize),
    /// These characters, shuffled and dealt into parts of these sizes.
    Dealt(&'static str, &'static [usize]),
    /// One of these, as it stands.
    OneOf(&'static [&'static str]),
    /// Two parts that share out the alphabet, in runs of equal length.
    SplitAlphabet,
    /// A table of numbers, with several for each common letter.
    Homophones,
    /// A few more numbers for that table, which stand for nothing.
    Nulls,
    /// Everyday words with as many letters as the alphabet.
    Phrase,
    /// Everyday words with as many letters as the plaintext.
    Text,
    /// A custom: the plaintext keeps its word breaks, which the cipher needs.
    WordBreaks,
    /// Whatever this draws.
    Drawn(fn(&mut Random) -> String),
    /// A custom: the solver is handed the key.
    KeyGiven,
    /// A custom: the solver is handed a crib, even where the puzzle can be read without.
    CribGiven,
    /// A custom: this name, given in place of a key, asks for a key of these parts.
    Variant(&'static str, &'static [Ingredient]),
}
