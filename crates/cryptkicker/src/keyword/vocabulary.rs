//! How likely a setter is to choose each word.

use cryptkicker_model::tables::{APOSTROPHE, Cost, Lexicon, NAT, Node};

use super::row::{BLANK, Letters, Row, Tail};
use crate::{Alphabet, Model, languages};

/// Setters prefer words whose letters all count.
pub(super) const REPEATED_LETTER: Cost = 2;

/// A model's words, weighed as keywords.
pub(crate) struct Vocabulary<'m> {
    lexicon: Lexicon<'m>,
    /// For each letter of the puzzle's alphabet, its code in the lexicon, or [`BLANK`].
    codes: Row,
    /// The same the other way round.
    letters: Vec<u8>,
    /// The cost of the keyword being in this language.
    pub language: Cost,
    /// What makes the square roots of the words' frequencies add up to no more than one.
    scale: Cost,
}

impl<'m> Vocabulary<'m> {
    /// The model's own words, and then English ones if it can spell them: English speakers set puzzles in
    /// other languages too.
    pub fn all_for(model: &'m Model) -> Vec<Self> {
        let (alphabet, english) = (model.alphabet(), languages::english());
        let can_spell = english.alphabet().letters().iter().all(|&letter| alphabet.index(letter).is_some());
        if can_spell && model.info().code != english.info().code {
            vec![Self::new(model, alphabet, 4), Self::new(english, alphabet, 11)]
        } else {
            vec![Self::new(model, alphabet, 0)]
        }
    }

    pub fn root(&self) -> Node {
        self.lexicon.root()
    }

    /// The node one letter or apostrophe on, if any word goes that way.
    pub fn child(&self, node: Node, code: u8) -> Option<Node> {
        match self.codes.get(usize::from(code)) {
            Some(&BLANK) => None,
            letter => self.lexicon.child(node, letter.copied().unwrap_or(code)),
        }
    }

    fn new(model: &'m Model, alphabet: &Alphabet, language: Cost) -> Self {
        let mut codes = Row::blank(alphabet.letters().len());
        for (code, &letter) in codes.iter_mut().zip(alphabet.letters()) {
            *code = model.alphabet().index(letter).unwrap_or(BLANK);
        }
        let letters =
            model.alphabet().letters().iter().map(|&it| alphabet.index(it).unwrap_or(BLANK)).collect();
        // By Zipf's law the word of rank r has a frequency of 0.1/r, so n roots add up to √(0.4 n).
        let scale = NAT * (0.4 * model.info().sizes.words.max(3) as f64).sqrt().ln();
        Self { lexicon: model.tables().lexicon, codes, letters, language, scale: scale as Cost }
    }

    /// The cost as a keyword of a word that costs `in_text`. Setters like rare words.
    pub fn alone(&self, in_text: Cost) -> Cost {
        in_text / 2 + self.scale
    }

    /// The same within a phrase, where half the words are everyday ones.
    pub fn in_phrase(&self, in_text: Cost) -> Cost {
        self.alone(in_text).min(in_text) + 7
    }

    /// Calls `visit` with the spelling and the cost as a keyword of each word that costs at most `rarest`
    /// in text.
    pub fn for_each(&self, rarest: Cost, visit: &mut impl FnMut(&[u8], Cost)) {
        self.descend(self.lexicon.root(), &mut Vec::new(), rarest, visit);
    }

    fn descend(&self, node: Node, word: &mut Vec<u8>, rarest: Cost, visit: &mut impl FnMut(&[u8], Cost)) {
        if node.is_word() && node.cost() <= rarest && !word.is_empty() {
            let different = word.iter().fold(0, |used: Letters, letter| used | 1 << letter).count_ones();
            visit(word, self.alone(node.cost()) + REPEATED_LETTER * (word.len() as Cost - different as Cost));
        }
        if word.len() == LONGEST_SPELLING {
            return;
        }
        let mut ways = self.lexicon.ways_on(node, self.letters.len(), rarest);
        while ways != 0 {
            let code = ways.trailing_zeros() as u8;
            ways &= ways - 1;
            let letter = self.letters[usize::from(code)];
            if let Some(child) = self.lexicon.child(node, code).filter(|_| letter != BLANK) {
                word.push(letter);
                self.descend(child, word, rarest, visit);
                word.pop();
            }
        }
    }
}

/// No keyword is longer, spaces included.
pub(super) const LONGEST_SPELLING: usize = 48;

/// The code of a space in a spelling.
pub(super) const SPACE: u8 = APOSTROPHE + 1;

/// The row that a spelling keys.
pub(super) fn row_of(spelling: &[u8], size: usize, tail: Tail) -> Row {
    Row::keyed(spelling.iter().copied().filter(|&code| code < APOSTROPHE), size, tail)
}

/// The way of going on from a spelling that makes `row`, unless starting again would make the same.
pub(super) fn continuation(spelling: &[u8], row: &Row) -> Option<Tail> {
    let keyed = |tail| row_of(spelling, row.len(), tail);
    let tail = [Tail::FromLast, Tail::FromHighest].into_iter().find(|&tail| row.is_part_of(&keyed(tail)))?;
    (keyed(tail) != keyed(Tail::Restarts)).then_some(tail)
}

/// A spelling as text.
pub(super) fn text_of(spelling: &[u8], letters: &[char]) -> String {
    let character = |&code| match code {
        APOSTROPHE => '\'',
        SPACE => ' ',
        letter => letters[usize::from(letter)],
    };
    spelling.iter().map(character).collect()
}
