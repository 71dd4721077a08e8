//! Orders of columns: all of them, and the word behind one.

use cryptkicker_model::tables::{Cost, NAT, Node};

use crate::ciphers::attack::cost_of_order;
use crate::ciphers::subject::Subject;
use crate::keyword::Vocabulary;

/// As ranks from 0.
pub(crate) fn every_order(width: usize) -> Vec<Vec<usize>> {
    (0..width).fold(vec![Vec::new()], |orders, rank| {
        let inserted = |order: &Vec<usize>, at: usize| [&order[..at], &[rank], &order[at..]].concat();
        orders.iter().flat_map(|order| (0..=order.len()).rev().map(move |at| inserted(order, at))).collect()
    })
}

/// As a word of the subject's language, if one is likelier than the bare order, and else as ranks from 1.
pub(crate) fn written_order(ranks: &[usize], subject: Option<&Subject>) -> String {
    let numbers = || ranks.iter().map(|rank| (rank + 1).to_string()).collect::<Vec<_>>().join(",");
    subject.and_then(|subject| word_for_order(ranks, subject)).unwrap_or_else(numbers)
}

/// The likeliest word whose letters have these ranks, unless chance would give as likely a one.
pub(crate) fn word_for_order(ranks: &[usize], subject: &Subject) -> Option<String> {
    /// A word may be this much dearer than a bare order, since setters prefer words.
    const ALLOWANCE: f64 = 3.5;
    fn descend(
        vocabulary: &Vocabulary,
        node: Node,
        ranks: &[usize],
        size: u8,
        word: &mut Vec<u8>,
        best: &mut (Cost, Option<Vec<u8>>),
    ) {
        let Some(&rank) = ranks.get(word.len()) else {
            if node.is_word() && vocabulary.alone(node.cost()) < best.0 {
                *best = (vocabulary.alone(node.cost()), Some(word.clone()));
            }
            return;
        };
        for letter in 0..size {
            let agrees = word.iter().zip(ranks).all(|(&earlier, &its)| (earlier <= letter) == (its < rank));
            let child = vocabulary
                .child(node, letter)
                .filter(|child| agrees && vocabulary.alone(child.prefix_cost()) < best.0);
            if let Some(child) = child {
                word.push(letter);
                descend(vocabulary, child, ranks, size, word, best);
                word.pop();
            }
        }
    }
    let vocabulary = &Vocabulary::all_for(subject.model)[0];
    let mut best = ((NAT * (cost_of_order(ranks.len()) + ALLOWANCE)) as Cost, None);
    descend(vocabulary, vocabulary.root(), ranks, subject.ngrams.gap(), &mut Vec::new(), &mut best);
    best.1
        .filter(|word| word.iter().all(|code| subject.codes.contains(code)))
        .map(|word| subject.spell(&word))
}
