//! Whether the first line of ciphertext is really a word that the count left out of the dictionary.

use cryptkicker_model::tables::NAT;

use super::WordList;
use crate::exact::words::{Letter, Shape, fold, words};

/// Fewer words than this are too often in order by chance.
const FEWEST_IN_ORDER: usize = 3;
/// How much likelier a word must be as English than as ciphertext, in nats. Most counts are right.
const MARGIN: f64 = 2.0;

/// A line of one word may well be ciphertext, so it takes a sign that the word is plain.
pub(super) fn is_left_over(line: &str, listed: &WordList) -> bool {
    let word = line.trim();
    words(word).next() == Some(word) && (is_english(word) || extends(listed, word))
}

fn is_english(word: &str) -> bool {
    let model = crate::languages::english();
    let codes: Option<Vec<u8>> = word.chars().map(|letter| model.alphabet().index(letter)).collect();
    let by_chance = word.len() as f64 * (model.alphabet().letters().len() as f64).ln();
    let node = codes.and_then(|codes| model.tables().lexicon.walk(codes));
    node.is_some_and(|node| node.is_word() && f64::from(node.cost()) / NAT + MARGIN < by_chance)
}

/// Whether `word` comes next in alphabetical order, and could not be decoded as any listed word.
fn extends(listed: &WordList, word: &str) -> bool {
    let pattern = |word: &str| {
        let mut shape = Shape::default();
        shape.read(word, |letter| Some(letter as Letter));
        shape.pattern
    };
    let wanted = pattern(word);
    listed.len >= FEWEST_IN_ORDER
        && listed.iter().chain([word]).is_sorted_by(|a, b| a.chars().map(fold).le(b.chars().map(fold)))
        && listed.iter().all(|other| other.chars().count() != wanted.len() || pattern(other) != wanted)
}
