//! Finds the words, phrases and bare runs of letters that key a partly known row.

use std::collections::BTreeMap;

use cryptkicker_model::tables::{APOSTROPHE, Cost, LetterTable, Node, probability};

use super::row::{BLANK, Letters, Row, each};
use super::vocabulary::{LONGEST_SPELLING, REPEATED_LETTER, SPACE, Vocabulary, continuation};
use crate::rank::Rank;

/// The cost of a keyword having one word, two or three.
const WORDS: [Cost; 3] = [3, 17, 30];
/// The cost of it being none of those.
const BARE: Cost = 35;
/// Hardly any word costs less.
const COMMONEST_WORD: Cost = 35;
/// What costs this much more than the best adds too little to the sum to be worth finding.
pub(super) const MARGIN: Cost = 30;

/// The fewest different letters that the keyword of a row can have.
pub(super) fn head(row: &Row, continues: bool) -> usize {
    let row = if continues { row.unwrapped() } else { *row };
    row.head(row.free())
}

/// Some keywords taken together.
#[derive(Clone, Default)]
pub(super) struct Spellings {
    /// The probability of them all.
    pub probability: f64,
    /// The likeliest, after its cost.
    pub best: Option<(Cost, Vec<u8>)>,
}

impl Spellings {
    fn add(&mut self, probability: f64, cost: Cost, spelling: &[u8]) {
        self.probability += probability;
        if self.best.as_ref().is_none_or(|best| cost < best.0) {
            self.best = Some((cost, spelling.to_vec()));
        }
    }
}

/// The search for one row's keywords.
pub(super) struct Speller<'a> {
    /// The one being walked.
    vocabulary: &'a Vocabulary<'a>,
    vocabularies: &'a [Vocabulary<'a>],
    row: &'a Row,
    /// Whether the alphabet goes on from the keyword.
    continues: bool,
    free: Letters,
    /// The fewest different letters that the keyword can have.
    head: usize,
    /// Dearer keywords are of no interest.
    limit: Cost,
    steps_left: &'a mut usize,
    spelling: Vec<u8>,
    fitting: Spellings,
    /// The beginnings of phrases, by the letters that they have used.
    begun: BTreeMap<Letters, Spellings>,
}

/// The words before the one being spelled.
#[derive(Clone, Copy)]
struct Before {
    words: usize,
    used: Letters,
    cost: Cost,
    probability: f64,
}

impl<'a> Speller<'a> {
    pub fn new(
        vocabularies: &'a [Vocabulary<'a>],
        row: &'a Row,
        continues: bool,
        limit: Cost,
        steps_left: &'a mut usize,
    ) -> Self {
        let free = row.free();
        let (spelling, fitting, begun) = Default::default();
        let (vocabulary, head) = (&vocabularies[0], head(row, continues));
        Self {
            vocabulary,
            vocabularies,
            row,
            continues,
            free,
            head,
            limit,
            steps_left,
            spelling,
            fitting,
            begun,
        }
    }

    /// The keywords that fit, as many as the steps allow. The likelier kinds are tried first.
    pub fn run(mut self, table: &LetterTable) -> Spellings {
        let mut begun = Vec::new();
        for vocabulary in self.vocabularies {
            let cost = vocabulary.language;
            self.vocabulary = vocabulary;
            self.spell(
                vocabulary.root(),
                0,
                0,
                Before { words: 0, used: 0, cost, probability: probability(cost) },
            );
            begun.push(std::mem::take(&mut self.begun));
        }
        let edge = usize::from(table.gap() - 1);
        self.spell_bare(table, table.place_values().iter().sum::<usize>() * edge, 0, BARE);
        for (vocabulary, begun) in self.vocabularies.iter().zip(begun) {
            (self.vocabulary, self.begun) = (vocabulary, begun);
            self.finish_phrases();
        }
        self.fitting
    }

    fn finish_phrases(&mut self) {
        for words in 1..WORDS.len() {
            let begun = std::mem::take(&mut self.begun).into_iter();
            let mut begun: Vec<_> =
                begun.filter_map(|(used, all)| Some((all.best?, used, all.probability))).collect();
            // A letter of the row explained is worth about two nats.
            begun.lowest_first(|((cost, _), used, _)| cost - 20 * used.count_ones() as Cost);
            for ((cost, spelling), used, probability) in begun {
                self.spelling = spelling;
                self.spelling.push(SPACE);
                self.spell(self.vocabulary.root(), used, 0, Before { words, used, cost, probability });
            }
        }
    }

    /// The letters that can be new after those `used`.
    fn next(&self, used: Letters) -> Letters {
        match self.row.get(used.count_ones() as usize) {
            Some(&BLANK) => self.free & !used,
            Some(&letter) => 1 << letter,
            None => 0,
        }
    }

    fn take_step(&mut self) -> bool {
        *self.steps_left = self.steps_left.saturating_sub(1);
        *self.steps_left > 0 && self.spelling.len() < LONGEST_SPELLING
    }

    fn fits(&self, used: Letters) -> bool {
        used.count_ones() as usize >= self.head
            && if self.continues {
                continuation(&self.spelling, self.row).is_some()
            } else {
                self.row.ends_after(used)
            }
    }

    fn keep(&mut self, probability: f64, cost: Cost) {
        self.fitting.add(probability, cost, &self.spelling);
        self.limit = self.limit.min(cost + MARGIN);
    }

    /// Walks the words that start at `node`. `repeats` is the cost of this word's repeated letters.
    fn spell(&mut self, node: Node, used: Letters, repeats: Cost, before: Before) {
        let least = self.vocabulary.in_phrase(node.prefix_cost()) + repeats;
        if before.cost + WORDS[before.words] + least > self.limit || !self.take_step() {
            return;
        }
        if node.is_word() && node.id() != self.vocabulary.root().id() {
            self.end_word(node, used, repeats, before);
        }
        let apostrophe = node.takes_apostrophe().then_some(APOSTROPHE);
        for code in each(self.next(used)).chain(each(used)).chain(apostrophe) {
            let Some(child) = self.vocabulary.child(node, code) else { continue };
            let now_used = used | 1u64.checked_shl(code.into()).unwrap_or(0);
            self.spelling.push(code);
            self.spell(child, now_used, repeats + if now_used == used { REPEATED_LETTER } else { 0 }, before);
            self.spelling.pop();
        }
    }

    fn end_word(&mut self, word: Node, used: Letters, repeats: Cost, before: Before) {
        // A word that adds no letter leaves no trace in the row.
        if used == before.used {
            return;
        }
        let in_phrase = self.vocabulary.in_phrase(word.cost()) + repeats;
        if self.fits(used) {
            let last =
                if before.words == 0 { self.vocabulary.alone(word.cost()) + repeats } else { in_phrase };
            let cost = WORDS[before.words] + last;
            self.keep(before.probability * probability(cost), before.cost + cost);
        } else if let Some(longer) = WORDS.get(before.words + 1)
            && before.cost + in_phrase + longer + COMMONEST_WORD <= self.limit
        {
            let together = before.probability * probability(in_phrase);
            self.begun.entry(used).or_default().add(together, before.cost + in_phrase, &self.spelling);
        }
    }

    /// Walks the runs of different letters, at the cost of their spelling.
    fn spell_bare(&mut self, table: &LetterTable, context: usize, used: Letters, cost: Cost) {
        // Dropping repeats makes odd spellings, so a share is kept for any letter at all.
        let cost_of = |symbol| (table.cost(context, symbol) + 4).min(45);
        let to_come = self.head.saturating_sub(used.count_ones() as usize) as Cost;
        if cost + 20 * to_come > self.limit || !self.take_step() {
            return;
        }
        if self.fits(used) {
            let cost = cost + cost_of(table.gap() - 1);
            return self.keep(probability(cost), cost);
        }
        for letter in each(self.next(used)) {
            let context =
                (context * (usize::from(table.gap()) + 1) + usize::from(letter)) % (table.blank() + 1);
            self.spelling.push(letter);
            self.spell_bare(table, context, used | 1 << letter, cost + cost_of(letter));
            self.spelling.pop();
        }
    }
}
