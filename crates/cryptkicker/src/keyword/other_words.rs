//! The words that key the same row as a keyword does.

use cryptkicker_model::tables::{Cost, Node};

use super::row::{Letters, Row, Tail, each};
use super::vocabulary::{LONGEST_SPELLING, REPEATED_LETTER, Vocabulary, row_of};

/// More would only be obscure.
const MOST_WORDS: usize = 4;

/// A few single words that key the same row of `size` letters as `spelling`, the likeliest first.
pub(super) fn other_words(
    vocabularies: &[Vocabulary],
    spelling: &[u8],
    size: usize,
    tail: Tail,
) -> Vec<Vec<u8>> {
    let mut walk = Walk { row: row_of(spelling, size, tail), tail, word: Vec::new(), found: Vec::new() };
    for vocabulary in vocabularies {
        walk.descend(vocabulary, vocabulary.root(), 0);
    }
    walk.found.sort();
    let mut others = Vec::new();
    for (_, word) in walk.found {
        // Two languages may share a word.
        if word != spelling && !others.contains(&word) && others.len() < MOST_WORDS {
            others.push(word);
        }
    }
    others
}

struct Walk {
    row: Row,
    tail: Tail,
    word: Vec<u8>,
    found: Vec<(Cost, Vec<u8>)>,
}

impl Walk {
    fn descend(&mut self, vocabulary: &Vocabulary, node: Node, used: Letters) {
        let different = used.count_ones() as usize;
        if node.is_word() && different > 0 && row_of(&self.word, self.row.len(), self.tail) == self.row {
            let repeats = REPEATED_LETTER * (self.word.len() - different) as Cost;
            self.found
                .push((vocabulary.language + vocabulary.alone(node.cost()) + repeats, self.word.clone()));
        }
        if self.word.len() == LONGEST_SPELLING {
            return;
        }
        for letter in each(used).chain(self.row.get(different).copied()) {
            if let Some(child) = vocabulary.child(node, letter) {
                self.word.push(letter);
                self.descend(vocabulary, child, used | 1 << letter);
                self.word.pop();
            }
        }
    }
}
