//! Words with digits or unenciphered letters in them, as in `5qu1rr3l5`.

use std::ops::Range;

use cryptkicker_model::tables::{Cost, Node, Tables};

use super::Plain;
use crate::Alphabet;
use crate::text::{Excerpt, UNREAD, letters_like};

/// What each character that is given saves: it is not paid for as chance, so it must not be as a word.
const GIVEN: Cost = 20;
const LEAST_COST: Cost = 15;
/// The cost of a letter in hexadecimal, where a third of the characters or more are digits.
const HEX_LETTER: Cost = 18;
const SHORTEST_HEX: usize = 5;
const LONGEST_WORD: usize = 30;

enum Part {
    Position(usize),
    /// The codes of the letters that it may be.
    Given(Vec<u8>),
}

pub(crate) struct Inlaid {
    parts: Vec<Part>,
    /// The codes of `a` to `f`, if it may be hexadecimal.
    hex: Vec<u8>,
}

impl Inlaid {
    /// The word with the letters of `span`, if anything else belongs to it.
    pub fn new(text: &Excerpt, span: &Range<usize>, alphabet: &Alphabet) -> Option<Self> {
        let codes =
            |letters: &str| letters.chars().filter_map(|letter| alphabet.index(letter)).collect::<Vec<u8>>();
        let (mut parts, mut digits) = (Vec::new(), 0);
        for at in span.start..=span.end {
            let is_outside = |mark: char| !mark.is_alphanumeric() && (mark != UNREAD || at == span.end);
            let mut pieces = text.inlay(at).split(is_outside);
            let given = if at == span.start { pieces.next_back() } else { pieces.next() }.unwrap_or_default();
            for character in alphabet.fold(given).chars() {
                digits += usize::from(character.is_numeric());
                let letters = match character {
                    UNREAD => alphabet.to_string(),
                    _ if character.is_numeric() => letters_like(character).into(),
                    _ => character.to_string(),
                };
                parts.push(Part::Given(codes(&letters)));
            }
            parts.extend((at < span.end).then_some(Part::Position(at)));
        }
        // Outside a flag it is a hash or a code, and no plaintext.
        let is_in_flag = || text.inlays.iter().any(|(_, inlay)| inlay.contains(['{', '_']));
        let may_be_hex = parts.len() >= SHORTEST_HEX && 3 * digits >= parts.len() && is_in_flag();
        (parts.len() > span.len()).then(|| Self { parts, hex: codes(if may_be_hex { "abcdef" } else { "" }) })
    }

    /// Its cost as a listed word or as hexadecimal noise, if it is either.
    pub fn cost(&self, tables: &Tables, plain: impl Plain, span: &Range<usize>) -> Option<Cost> {
        let is_hex = plain.letters(span.clone()).all(|letter| self.hex.contains(&letter));
        let word = (self.parts.len() <= LONGEST_WORD)
            .then(|| cheapest(tables, plain, &self.parts, tables.lexicon.root()));
        let word = word
            .flatten()
            .map(|cost| (cost - GIVEN * (self.parts.len() - span.len()) as Cost).max(LEAST_COST));
        word.into_iter().chain(is_hex.then_some(HEX_LETTER * span.len() as Cost)).min()
    }
}

fn cheapest(tables: &Tables, plain: impl Plain, parts: &[Part], node: Node) -> Option<Cost> {
    let Some((part, rest)) = parts.split_first() else { return node.is_word().then(|| node.cost()) };
    let after = |letter: u8| cheapest(tables, plain, rest, tables.lexicon.child(node, letter)?);
    match part {
        Part::Position(at) => after(plain.letter(*at)),
        Part::Given(letters) => letters.iter().copied().filter_map(after).min(),
    }
}
