//! Views of a model's sections. Each module has the reader and the writer of one layout.

mod context;
mod letters;
mod lexicon;
mod ngrams;
mod patterns;

pub use context::{Context, Mark, Network, State, Token, gate, squash};
pub use letters::{EditedLetters, LetterTable};
pub(crate) use lexicon::Entry;
pub use lexicon::{APOSTROPHE, Lexicon, Node, WordId};
pub use ngrams::NgramTable;
pub(crate) use ngrams::{Gram, hash};
pub use patterns::{LONGEST_WORD, Patterns};

/// A negative log probability, in tenths of a nat. Costs add where probabilities multiply.
pub type Cost = i32;

/// The cost of a factor of *e*.
pub const NAT: f64 = 10.0;

/// The probability that a cost stands for.
pub fn probability(cost: Cost) -> f64 {
    (-f64::from(cost) / NAT).exp()
}

/// Uses `libm`, whose results are the same on every machine, so that models rebuild byte for byte.
pub fn cost(probability: f64) -> Cost {
    (-NAT * libm::log(probability)).round() as Cost
}

/// A cost as it is stored. 255 is kept to mean "none".
pub(crate) fn stored_cost(probability: f64) -> u8 {
    cost(probability).clamp(0, 254) as u8
}

/// The last two words, as far as they matter to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct History {
    /// `UNKNOWN` unless the two words are a listed pair.
    earlier: WordId,
    last: WordId,
    pair_backoff: i8,
    last_backoff: i8,
}

const UNKNOWN: WordId = WordId::MAX;

impl History {
    /// After an unknown word, or in the middle of nowhere.
    pub const NONE: Self = Self { earlier: UNKNOWN, last: UNKNOWN, pair_backoff: 0, last_backoff: 0 };

    /// What it costs to leave all the listed continuations aside.
    pub fn backoff(self) -> Cost {
        Cost::from(self.pair_backoff) + Cost::from(self.last_backoff)
    }
}

/// All of a model's tables.
#[derive(Clone, Copy)]
pub struct Tables<'m> {
    /// The size of the alphabet.
    pub letters: usize,
    /// The cost of meeting a word that the lexicon lacks, before its spelling.
    pub unknown_word: Cost,
    pub lexicon: Lexicon<'m>,
    pub patterns: Patterns<'m>,
    pub bigrams: NgramTable<'m>,
    pub trigrams: NgramTable<'m>,
    /// Letter n-grams of running text without its spaces.
    pub ngrams: LetterTable<'m>,
    /// Letter n-grams within words. The symbol after the last letter stands for a word's edge.
    pub spelling: LetterTable<'m>,
}

impl Tables<'_> {
    /// The history at the start of a sentence.
    pub fn sentence_start(&self) -> History {
        let root = self.lexicon.root();
        History { last: root.id(), last_backoff: root.backoff(), ..History::NONE }
    }

    /// The cost of `word` after `history`, and the history that follows. The root is a sentence's end.
    #[inline]
    pub fn follow(&self, history: History, word: Node) -> (Cost, History) {
        let alone = History { last: word.id(), last_backoff: word.backoff(), ..History::NONE };
        let pair = (history.last != UNKNOWN).then(|| self.bigrams.get(hash([0, history.last, word.id()])));
        let Some(pair) = pair.flatten() else { return (history.backoff() + word.novel_cost(), alone) };
        let triple = (history.earlier != UNKNOWN)
            .then(|| self.trigrams.get(hash([history.earlier, history.last, word.id()])));
        let cost = match triple.flatten() {
            Some(triple) => Cost::from(triple.cost),
            None => Cost::from(history.pair_backoff) + Cost::from(pair.cost),
        };
        (cost, History { earlier: history.last, pair_backoff: pair.backoff, ..alone })
    }
}
