//! Puts right what a cipher blurs: two letters that share a cell, and fillers between doubles.

use std::ops::Range;

use cryptkicker_model::tables::{Cost, NAT, Node, Tables, probability};

use super::{Lattice, codes_of};
use crate::Model;
use crate::ngrams::ngram_cost;
use crate::text::{Ciphertext, Gap, push_letter_like};

/// What parts a double letter, or fills the last block of a text.
pub(crate) const FILLERS: &str = "XxZzQqХх";
const USUAL_FILLERS: &str = "xх";
/// The letters on either side that the 5-grams read, and that the words do.
const NEAR: usize = 4;
const AROUND: usize = 16;
/// Words seldom want a change that costs the 5-grams more than this.
const WORTH_TRYING: Cost = 40;
/// Past this many letters the 5-grams alone decide, which is far quicker.
const MOST_READ_AS_WORDS: usize = 20_000;
/// What it costs for the letters between two spaces to be no listed word.
const NO_WORD: Cost = 80;

/// What deciphering cannot tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ambiguity {
    /// Each letter that the cipher lacks, and the one that is written for it.
    pub merged: Vec<(char, char)>,
    /// A filler goes between two like letters.
    pub parts_doubles: bool,
    /// A filler may stand between any two.
    pub fills_anywhere: bool,
    /// What it costs for the words that deciphering has guessed to be the right ones.
    pub doubt: Cost,
}

/// The likeliest plaintext that deciphers as `text`, and what it costs for all of its choices to be right.
pub(crate) fn restore(text: String, ambiguity: &Ambiguity, model: &Model) -> (String, Cost) {
    let alphabet = model.alphabet();
    let codes = |&(lacking, stand_in): &(char, char)| alphabet.index(lacking).zip(alphabet.index(stand_in));
    let merged: Vec<(u8, u8)> = ambiguity.merged.iter().filter_map(codes).collect();
    let is_ambiguous = ambiguity.parts_doubles || ambiguity.fills_anywhere || !merged.is_empty();
    let Some(cut) = is_ambiguous.then(|| Ciphertext::of_letters(&text).ok()).flatten() else {
        return (text, 0);
    };
    let codes = codes_of(&cut, model);
    let written: Vec<u8> = cut.symbols.iter().map(|&symbol| codes[usize::from(symbol)]).collect();
    let is_filler = |at: usize| {
        // Some encipherers part every double, even one that would not make a pair.
        let is_between_doubles = at > 0 && written.get(at + 1) == Some(&written[at - 1]);
        let letter = alphabet.letters()[usize::from(written[at])];
        ambiguity.parts_doubles && is_between_doubles && FILLERS.contains(letter)
            || ambiguity.fills_anywhere && USUAL_FILLERS.contains(letter)
    };
    // Nearly every such letter is a filler, so its neighbours are read without it.
    let letters = (0..written.len()).map(|at| (!is_filler(at)).then_some(written[at])).collect();
    let mut draft =
        Draft { tables: model.tables(), cut: &cut, letters, lattice: Lattice::default(), doubt: 0.0 };
    if cut.has_word_breaks && !ambiguity.parts_doubles && !merged.is_empty() {
        draft.spell_words(&merged);
    }
    // One letter put right may show the next.
    for _pass in 0..2 {
        draft.doubt = 0.0;
        for (at, &letter) in written.iter().enumerate() {
            if is_filler(at) {
                draft.choose(at, [None, Some(letter)]);
            }
            for &(lacking, _) in merged.iter().filter(|&&(_, stand_in)| stand_in == letter) {
                draft.choose(at, [Some(letter), Some(lacking)]);
            }
        }
    }
    let (mut restored, mut end) = (String::with_capacity(text.len()), 0);
    for ((span, letter), &was) in cut.written().1.into_iter().zip(draft.letters).zip(&written) {
        if letter != Some(was) {
            restored.push_str(&text[end..span.start]);
            if let Some((old, new)) = text[span.clone()].chars().next().zip(letter) {
                push_letter_like(old, alphabet.letters()[usize::from(new)], &mut restored);
            }
            end = span.end;
        }
    }
    (restored + &text[end..], (NAT * draft.doubt) as Cost)
}

struct Draft<'a> {
    tables: Tables<'a>,
    cut: &'a Ciphertext<'a>,
    /// `None` for a letter that is dropped.
    letters: Vec<Option<u8>>,
    lattice: Lattice,
    /// In nats.
    doubt: f64,
}

/// The likeliest word that goes on from `node` as some letters are written, with those of its own in reverse.
fn spelling(
    tables: &Tables,
    node: Node,
    written: &[Option<u8>],
    merged: &[(u8, u8)],
) -> Option<(Cost, Vec<u8>)> {
    let Some((&first, rest)) = written.split_first() else {
        return node.is_word().then(|| (node.cost(), Vec::new()));
    };
    let letters =
        first.into_iter().chain(merged.iter().filter(|pair| Some(pair.1) == first).map(|pair| pair.0));
    let with = |letter: u8| {
        let (cost, mut letters) = spelling(tables, tables.lexicon.child(node, letter)?, rest, merged)?;
        letters.push(letter);
        Some((cost, letters))
    };
    letters.filter_map(with).min()
}

impl Draft<'_> {
    /// Takes the likeliest spelling of each whole word, which one letter at a time may never come to.
    fn spell_words(&mut self, merged: &[(u8, u8)]) {
        let ends = (1..=self.letters.len()).filter(|&at| self.cut.gaps[at] >= Gap::Word);
        let mut start = 0;
        for end in ends.take_while(|&end| end <= MOST_READ_AS_WORDS) {
            let word = &mut self.letters[std::mem::replace(&mut start, end)..end];
            let (_, best) =
                spelling(&self.tables, self.tables.lexicon.root(), word, merged).unwrap_or_default();
            word.iter_mut().zip(best.into_iter().rev()).for_each(|(letter, own)| *letter = Some(own));
        }
    }

    /// Takes the second choice only if it reads better.
    fn choose(&mut self, at: usize, choices: [Option<u8>; 2]) {
        let mut costs = |cost: fn(&mut Self, usize) -> Cost| {
            choices.map(|choice| {
                self.letters[at] = choice;
                cost(self, at)
            })
        };
        let mut weighed = costs(Self::as_letters);
        if weighed[1] < weighed[0] + WORTH_TRYING {
            weighed = costs(Self::as_words);
            self.doubt += probability((weighed[1] - weighed[0]).abs()).ln_1p();
        }
        self.letters[at] = choices[usize::from(weighed[1] < weighed[0])];
    }

    fn around(&self, at: usize, reach: usize) -> Range<usize> {
        at.saturating_sub(reach)..self.letters.len().min(at + reach + 1)
    }

    fn as_letters(&mut self, at: usize) -> Cost {
        ngram_cost(&self.tables, self.letters[self.around(at, NEAR)].iter().flatten().copied())
    }

    fn as_words(&mut self, at: usize) -> Cost {
        if self.letters.len() > MOST_READ_AS_WORDS {
            return self.as_letters(at);
        }
        let mut span = self.around(at, AROUND);
        if self.cut.has_word_breaks {
            let is_break = |&at: &usize| self.cut.gaps[at] >= Gap::Word;
            let start = (span.start..=at).rfind(is_break).unwrap_or(span.start);
            span = start..(at + 1..span.end).find(is_break).unwrap_or(span.end);
        }
        let letters: Vec<u8> = self.letters[span].iter().flatten().copied().collect();
        let word = self.tables.lexicon.walk(letters.iter().copied()).filter(|node| node.is_word());
        match word.filter(|_| self.cut.has_word_breaks || letters.is_empty()) {
            Some(word) => word.cost(),
            None => {
                let gaps = vec![Gap::None; letters.len() + 1];
                self.lattice.split(&self.tables, &letters[..], &gaps);
                NO_WORD + self.lattice.read_in_context(&self.tables, &gaps)
            }
        }
    }
}
