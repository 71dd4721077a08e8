//! Doubts that comparing the readings does not raise.

use std::ops::Range;

use cryptkicker_model::tables::Cost;
use foldhash::HashSet;

use super::reading::Reading;
use crate::ciphers::substitution::Table;
use crate::text::{Excerpt, Gap};

/// A word that costs more than this is a name, or as good as one.
const RARE_WORD: Cost = 135;
/// The chance that a symbol which is seen only in such a word is read right, beyond what the readings say.
const SEEN_ONCE_IN_A_NAME: f64 = 0.88;
/// The same for a homophone that is seen once. It may be any letter, so no misprint or odd spelling shows there.
const LONE_HOMOPHONE: f64 = 0.99;
/// Two texts are the same in the main if one has this share of the other's runs of this length.
const SHARED_RUNS: (f64, usize) = (0.4, 4);

/// The place among the judged letters of each one whose symbol is seen once in a name or among homophones, with its chance of being right. The
/// models know few names, and so are too sure of those that they do know.
pub(super) fn sureness_of_lone_symbols(reading: &Reading) -> Vec<(usize, f64)> {
    if let Some(table) = reading.table().filter(|table| table.theory.homophonic) {
        let Excerpt { symbols, counts, .. } = table.theory.excerpt;
        let lone = (0..symbols.len()).filter(|&at| counts[usize::from(symbols[at])] == 1);
        return lone.map(|at| (at, LONE_HOMOPHONE)).collect();
    }
    let is_free = |table: &&Table| {
        table.name.is_none() && table.codes.len() < reading.model.alphabet().letters().len() && reading.spaced
    };
    let Some(table) = reading.table().filter(is_free) else { return Vec::new() };
    let (excerpt, lexicon) = (table.theory.excerpt, reading.model.tables().lexicon);
    let is_name = |word: &Range<usize>| {
        let listed =
            lexicon.walk(reading.letters[word.clone()].iter().copied()).filter(|node| node.is_word());
        let is_whole = excerpt.gaps[word.start + 1..word.end].iter().all(|&gap| gap == Gap::None);
        is_whole && excerpt.proper[word.start] && listed.is_none_or(|node| node.cost() > RARE_WORD)
    };
    let places = excerpt.words(0..excerpt.len()).into_iter().filter(is_name).flatten();
    places
        .filter(|&at| excerpt.counts[usize::from(excerpt.symbols[at])] == 1)
        .map(|at| (at, SEEN_ONCE_IN_A_NAME))
        .collect()
}

/// Each text is its letters and its figures.
pub(super) fn is_mostly_same(own: (&[char], &str), other: (&[char], &str)) -> bool {
    let [own, other] = [own, other].map(|(letters, figures)| {
        letters.iter().copied().chain(figures.chars().filter(|it| !it.is_alphabetic())).collect::<Vec<char>>()
    });
    let in_place = own.iter().zip(&other).filter(|(a, b)| a == b).count();
    if 3 * in_place >= 2 * own.len().max(other.len()) {
        return true;
    }
    let runs: HashSet<&[char]> = other.windows(SHARED_RUNS.1).collect();
    own.windows(SHARED_RUNS.1).filter(|run| runs.contains(run)).count() as f64
        > SHARED_RUNS.0 * own.len() as f64
}
