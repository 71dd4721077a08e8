//! How hard a puzzle is for a person, by the points that `docs/make.md` lists.

use std::collections::BTreeSet;

use super::{Given, KeyKind, Options};
use crate::Clue;
use crate::ciphers::{Cipher, Family};

const HARDEST: u8 = 5;
/// How many of the language's commonest letters a solver tries first.
const FIRST_TRIES: usize = 6;
const SHORT_WORD: usize = 3;

pub(super) fn rate(plain: &str, clues: &[Clue], options: &Options) -> u8 {
    let alphabet = options.language.alphabet();
    let letters_of =
        |text: &str| -> Vec<u8> { text.chars().filter_map(|letter| alphabet.index(letter)).collect() };
    let letters = letters_of(plain);
    let to_find = letters.iter().collect::<BTreeSet<_>>().len().saturating_sub(clues.len());
    if to_find == 0 {
        return 1;
    }
    if options.scheme == KeyKind::Caesar {
        return if options.spaces { 1 } else { 2 };
    }

    let little_repetition = u8::from(letters.len() < 5 * to_find) + u8::from(letters.len() < 3 * to_find);

    let lengths: Vec<usize> =
        plain.split(' ').map(|word| letters_of(word).len()).filter(|&length| length > 0).collect();
    let short_words = lengths.iter().filter(|&&length| length <= SHORT_WORD).count();
    let few_footholds = if options.spaces { u8::from(3 * short_words < lengths.len()) } else { 2 };

    let mut usual: Vec<(u8, f64)> = (0..).zip(options.language.letter_frequencies()).collect();
    usual.sort_by(|a, b| b.1.total_cmp(&a.1));
    usual.truncate(FIRST_TRIES);
    let expected = usual.iter().map(|(_, share)| share).sum::<f64>() * letters.len() as f64;
    let found = letters.iter().filter(|&letter| usual.iter().any(|(common, _)| common == letter)).count();
    let odd_counts = u8::from((found as f64) < 0.85 * expected);

    (1 + little_repetition + few_footholds + odd_counts).min(HARDEST)
}

/// For a puzzle that is not a simple substitution with clues.
pub(super) fn rate_cipher(cipher: &Cipher, key: &str, given: Option<&Given>, options: &Options) -> u8 {
    let (is_told, has_words) = (matches!(given, Some(Given::Key(_))), key.contains(char::is_alphabetic));
    match cipher.family {
        Family::Substitution if is_told || !has_words => 1 + u8::from(!options.spaces),
        _ if is_told => 2,
        Family::Transposition => 2 + u8::from(has_words),
        Family::Signals | Family::Codes => 3,
        Family::Substitution | Family::Periodic => 3 + u8::from(!options.spaces),
        Family::Squares | Family::Machines => HARDEST,
    }
}
