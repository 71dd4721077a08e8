//! How much a text reads like a language: how likely it is as words in context.
//!
//! ```
//! use cryptkicker::languages::english;
//! use cryptkicker::score::score;
//!
//! assert!(score("The ferry leaves at dawn.", english()).odds > 20.0);
//! assert!(score("Wkh ihuub ohdyhv dw gdzq.", english()).odds < 0.0);
//! ```

pub(crate) mod chance;
mod cribs;
mod deep;
pub(crate) mod fit;
mod inlaid;
mod pairs;
mod plain;
mod reread;
mod restore;
mod spaced;
mod text;
mod unspaced;

use cryptkicker_model::tables::{Cost, History, Node, Tables};

pub(crate) use self::cribs::{Cribs, has_cribs, with_cribs};
pub(crate) use self::deep::{Draft, gains_by_rereading, reread_deeply};
pub use self::deep::{Passage, Rereader};
pub(crate) use self::pairs::{PairTable, Progress};
pub(crate) use self::plain::{Plain, Substituted};
pub(crate) use self::reread::reread;
pub(crate) use self::restore::{Ambiguity, FILLERS, restore};
pub(crate) use self::spaced::{SpacedJudge, Token};
pub(crate) use self::text::codes_of;
pub use self::text::{Score, score};
pub(crate) use self::unspaced::{Lattice, word_starts};
use crate::Model;
use crate::text::{Excerpt, Gap};

/// The cost of the text being cut off at a given place, in a word or after one.
pub(crate) const CUT_SHORT: Cost = 35;
/// The cost of the text starting in the middle of a sentence.
const MID_SENTENCE_START: Cost = 30;

/// The cost of `letters` as words, one letter for each position of `text`, whose symbols play no part.
pub(crate) fn words_cost(model: &Model, text: &Excerpt, spaced: bool, letters: &[u8]) -> Cost {
    if spaced {
        return SpacedJudge::new(model, text, letters).cost(letters, Cost::MAX).unwrap_or(Cost::MAX);
    }
    let (tables, mut lattice) = (model.tables(), Lattice::default());
    lattice.split(&tables, letters, &text.gaps);
    lattice.read_in_context(&tables, &text.gaps)
}

/// The cost of some running letters as words.
pub(crate) fn cost_as_words(model: &Model, letters: &[u8]) -> Cost {
    let (tables, mut lattice, gaps) =
        (model.tables(), Lattice::default(), vec![Gap::None; letters.len() + 1]);
    lattice.split(&tables, letters, &gaps);
    lattice.read_in_context(&tables, &gaps)
}

/// The cost of "this or that", given the cost of each.
pub(crate) fn either(a: Cost, b: Cost) -> Cost {
    const SAVING: [Cost; 30] =
        [7, 6, 6, 6, 5, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1];
    a.min(b) - SAVING.get(a.abs_diff(b) as usize).unwrap_or(&0)
}

/// The cost of a listed word, and the history after it.
#[inline]
fn follow(tables: &Tables, history: History, word: Node) -> (Cost, History) {
    let (cost, next) = tables.follow(history, word);
    (if history == History::NONE { word.cost() } else { cost }, next)
}

/// The cost of the text stopping here. Without a full stop it may have been cut off anywhere.
fn ending(tables: &Tables, history: History, full_stop: bool) -> Cost {
    let (ends, _) = follow(tables, history, tables.lexicon.root());
    either(ends, if full_stop { 70 } else { CUT_SHORT })
}

/// The cost after `history` of some word that begins as `start` does. The commonest few are tried in context.
fn completion(tables: &Tables, history: History, start: Node) -> Cost {
    /// Words this much dearer than all of them together are left to the back-off.
    const WORTH_TRYING: Cost = 35;
    fn cheapest(tables: &Tables, history: History, node: Node, limit: Cost) -> Cost {
        let own = (node.is_word() && node.cost() <= limit).then(|| follow(tables, history, node).0);
        let children = (0..tables.letters as u8).filter_map(|letter| tables.lexicon.child(node, letter));
        let longer = children
            .filter(|child| child.prefix_cost() <= limit)
            .map(|child| cheapest(tables, history, child, limit));
        longer.chain(own).fold(Cost::MAX / 2, either)
    }
    let unpredicted = history.backoff() + start.prefix_cost();
    either(unpredicted, cheapest(tables, history, start, start.prefix_cost() + WORTH_TRYING))
}
