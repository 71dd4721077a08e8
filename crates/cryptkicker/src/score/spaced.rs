//! Scores text whose word breaks are known.

use std::hash::Hash;
use std::ops::Range;

use cryptkicker_model::tables::{APOSTROPHE, Cost, History, NAT, Node, Tables};
use foldhash::HashMap;

use super::inlaid::Inlaid;
use super::{CUT_SHORT, MID_SENTENCE_START, Plain, either, ending, follow};
use crate::ngrams::Cursor;
use crate::text::{Excerpt, Gap, usual_prefix};
use crate::{Alphabet, Model};

/// A word this dear may be cheaper as an unknown one.
const RARE: Cost = 140;
/// What an unknown word costs extra when nothing marks it as a name.
const NOT_A_NAME: Cost = 10;
/// The cost of saying some earlier word again.
const REPEAT: Cost = 35;
/// The cost of the words running on across a comma, and across a full stop, as if it were not there.
const ON_AFTER_PAUSE: Cost = 20;
const ON_AFTER_STOP: Cost = 50;
/// The cost of `'s` on a word that is not listed with it.
const POSSESSIVE: Cost = 50;
/// The cost of an apostrophe joining two words, as in French.
const ELISION: Cost = 20;
/// Chance pays about this for each place where digits break a run of letters, and so must a fragment.
const DIGITS_INSIDE: Cost = 30;
const SLIP: Cost = 90;
const OLD_SPELLING: Cost = 80;
/// Each letter that was once written for another.
const OLD_SPELLINGS: [(char, char); 3] = [('v', 'u'), ('u', 'v'), ('i', 'j')];
const MISSING_SPACE: Cost = 80;

/// A cipher word.
pub(crate) struct Token {
    pub span: Range<usize>,
    /// Its parts between apostrophes.
    pub pieces: Vec<Range<usize>>,
    /// Digits touch it, so it need not be a word at all.
    pub is_fragment: bool,
    /// The whole word, if it has more than these letters.
    inlaid: Option<Inlaid>,
    /// A flag's brace follows it.
    is_prefix: bool,
    /// It ends the text with no mark after it.
    pub may_be_cut: bool,
    /// The cost of it being a word that the model lacks, before its spelling.
    pub unknown: Cost,
    /// The cost of saying again a word that the text has already used, if this is one.
    pub repeat: Option<Cost>,
}

impl Token {
    /// Whether it is a word of prose and nothing else.
    pub fn is_ordinary(&self) -> bool {
        !self.is_fragment && !self.is_prefix
    }
}

pub(crate) struct SpacedJudge<'a> {
    pub tables: Tables<'a>,
    pub text: &'a Excerpt,
    pub tokens: Vec<Token>,
    alphabet: &'a Alphabet,
    possessive: Option<u8>,
    old_spellings: Vec<(u8, u8)>,
}

impl<'a> SpacedJudge<'a> {
    /// Two words are the same word where they are the same in `spelling`, which has an entry a position.
    pub fn new(model: &'a Model, text: &'a Excerpt, spelling: &[impl Hash + Eq]) -> Self {
        let tables = model.tables();
        let mut seen = HashMap::default();
        let token = |(number, span): (usize, Range<usize>)| {
            let uses: &mut usize = seen.entry(&spelling[span.clone()]).or_default();
            let repeat = (*uses > 0).then(|| REPEAT + (NAT * (number as f64 / *uses as f64).ln()) as Cost);
            *uses += 1;
            let by_digits = [span.start, span.end].iter().filter(|&&at| text.gaps[at] == Gap::Digit).count();
            let is_broken = text.gaps[span.start + 1..span.end].contains(&Gap::Digit);
            Token {
                inlaid: (!text.inlays.is_empty())
                    .then(|| Inlaid::new(text, &span, model.alphabet()))
                    .flatten(),
                is_prefix: text.inlay(span.end).starts_with('{'),
                pieces: text.runs(span.clone(), |gap| gap == Gap::Apostrophe),
                // A gap does not say which side its digits touch, and `the` in `the 4th` is a word.
                is_fragment: is_broken || by_digits == 2 || by_digits == 1 && span.len() <= 2,
                may_be_cut: span.end == text.len() && text.gaps[span.end] == Gap::Word,
                unknown: if text.proper[span.start] {
                    tables.unknown_word / 3
                } else {
                    tables.unknown_word + NOT_A_NAME
                },
                repeat,
                span,
            }
        };
        let tokens = text.words(0..text.len()).into_iter().enumerate().map(token).collect();
        let alphabet = model.alphabet();
        let old_spellings =
            OLD_SPELLINGS.iter().filter_map(|it| alphabet.index(it.0).zip(alphabet.index(it.1))).collect();
        Self { tables, text, tokens, alphabet, possessive: alphabet.index('s'), old_spellings }
    }

    /// The cost of the whole text, unless it passes `limit`.
    pub fn cost(&self, plain: impl Plain, limit: Cost) -> Option<Cost> {
        let start = (0, self.history_at(0));
        let read = self.tokens.iter().try_fold(start, |(total, history), token| {
            let (cost, history) = self.step(plain, token, history);
            (total + cost <= limit).then_some((total + cost, history))
        });
        read.map(|(total, _)| total)
    }

    /// The history before the token at `number`, when the one before it is not known.
    pub fn history_at(&self, number: usize) -> History {
        let starts_sentence = self.text.gaps[self.tokens[number].span.start] == Gap::Sentence;
        if starts_sentence { self.tables.sentence_start() } else { History::NONE }
    }

    /// The cost of a token with the marks around it, and the history after it.
    pub fn step(&self, plain: impl Plain, token: &Token, history: History) -> (Cost, History) {
        let as_prose = self.as_prose(plain, token, history);
        self.as_flag(plain, token)
            .filter(|&cost| cost < as_prose.0)
            .map_or(as_prose, |cost| (cost, History::NONE))
    }

    /// The cost of a token as the name before a flag, or as a word with inlays, where it can be one.
    fn as_flag(&self, plain: impl Plain, token: &Token) -> Option<Cost> {
        if token.is_prefix {
            let name =
                plain.letters(token.span.clone()).map(|code| self.alphabet.letters()[usize::from(code)]);
            return usual_prefix(&name.collect::<String>());
        }
        token.inlaid.as_ref()?.cost(&self.tables, plain, &token.span)
    }

    fn as_prose(&self, plain: impl Plain, token: &Token, history: History) -> (Cost, History) {
        if token.is_fragment {
            let frequencies = self.tables.ngrams.row(self.tables.ngrams.blank());
            let letters =
                plain.letters(token.span.clone()).map(|it| 22 + Cost::from(frequencies[usize::from(it)]) / 3);
            let breaks =
                self.text.gaps[token.span.start + 1..token.span.end].iter().filter(|&&gap| gap == Gap::Digit);
            return (letters.chain(breaks.map(|_| DIGITS_INSIDE)).sum(), History::NONE);
        }
        let word = self.word(plain, token);
        let start = self.tables.sentence_start();
        let (mut cost, next) = match self.text.gaps[token.span.start] {
            _ if history == start => self.either_way(&word, (0, start), (MID_SENTENCE_START, History::NONE)),
            gap @ (Gap::Pause | Gap::Sentence) => {
                let (ends, _) = follow(&self.tables, history, self.tables.lexicon.root());
                let runs_on = if gap == Gap::Pause { ON_AFTER_PAUSE } else { ON_AFTER_STOP };
                self.either_way(&word, (ends, start), (runs_on, history))
            }
            _ => self.read(&word, history),
        };
        if let Some(repeat) = token.repeat {
            cost = either(cost, repeat);
        }
        if token.span.end == self.text.len() {
            cost += ending(&self.tables, next, !token.may_be_cut);
            if token.may_be_cut {
                cost = cost.min(self.cut_cost(plain, token, history));
            }
        }
        (cost, next)
    }

    /// The cost of a token's word, with no regard to the text around it.
    pub fn alone(&self, plain: impl Plain, token: &Token) -> Cost {
        if !token.is_ordinary() {
            return self.step(plain, token, History::NONE).0;
        }
        self.read(&self.word(plain, token), History::NONE).0
    }

    fn word(&self, plain: impl Plain, token: &Token) -> Word {
        let lexicon = &self.tables.lexicon;
        let listed = |span: Range<usize>| lexicon.walk(plain.letters(span)).filter(|node| node.is_word());
        let spelled = |span: Range<usize>| token.unknown + self.spelling(plain.letters(span), true);
        let piece = |span: &Range<usize>| match listed(span.clone()) {
            // Only a rare word can be cheaper as an unknown one.
            Some(node) if node.cost() < RARE => {
                Word { listed: Some(node), unlisted: Cost::MAX / 2, extra: 0 }
            }
            node => Word { listed: node, unlisted: spelled(span.clone()), extra: 0 },
        };
        let [first, rest @ ..] = &token.pieces[..] else { return piece(&token.span) };
        if rest.is_empty() {
            let mut word = piece(first);
            if word.listed.is_none() {
                word.unlisted = word.unlisted.min(self.slip(plain, first.clone()));
            }
            return word;
        }
        let tails = rest.iter().flat_map(|span| [APOSTROPHE].into_iter().chain(plain.letters(span.clone())));
        if let Some(node) =
            lexicon.walk(plain.letters(first.clone()).chain(tails)).filter(|node| node.is_word())
        {
            return Word { listed: Some(node), unlisted: Cost::MAX / 2, extra: 0 };
        }
        let tail_cost = |span: &Range<usize>| match plain.letters(span.clone()).eq(self.possessive) {
            true => POSSESSIVE,
            false => ELISION + self.read(&piece(span), History::NONE).0,
        };
        Word { extra: rest.iter().map(tail_cost).sum(), ..piece(first) }
    }

    /// The cost of the letters as a slip of the pen: two listed words with no space between, or one with
    /// two letters swapped, a letter doubled or dropped, or an old spelling such as `vpon`.
    fn slip(&self, plain: impl Plain, span: Range<usize>) -> Cost {
        let lexicon = &self.tables.lexicon;
        let letter = |at: usize| plain.letter(at);
        let finish = |node: Option<Node>, from: usize| {
            plain
                .letters(from..span.end)
                .try_fold(node?, |node, letter| lexicon.child(node, letter))
                .filter(|node| node.is_word())
        };
        let (mut best, mut head) = (Cost::MAX / 2, lexicon.root());
        let mut consider =
            |slip: Cost, word: Option<Node>| best = word.map_or(best, |word| best.min(slip + word.cost()));
        for at in span.clone() {
            for &(_, meant) in self.old_spellings.iter().filter(|pair| pair.0 == letter(at)) {
                consider(OLD_SPELLING, finish(lexicon.child(head, meant), at + 1));
            }
            if at + 1 < span.end {
                let swapped =
                    lexicon.child(head, letter(at + 1)).and_then(|node| lexicon.child(node, letter(at)));
                consider(SLIP, finish(swapped, at + 2));
            }
            if at > span.start {
                if letter(at) == letter(at - 1) {
                    consider(SLIP, finish(Some(head), at + 1));
                }
                if head.is_word() {
                    consider(MISSING_SPACE + head.cost(), finish(Some(lexicon.root()), at));
                }
                // Short words are too often one letter from another, and slow to try.
                if span.len() >= 6 && at >= span.start + 2 {
                    (0..self.tables.letters as u8)
                        .for_each(|dropped| consider(SLIP, finish(lexicon.child(head, dropped), at)));
                }
            }
            let Some(longer) = lexicon.child(head, letter(at)) else { break };
            head = longer;
        }
        best
    }

    fn spelling(&self, letters: impl Iterator<Item = u8>, whole: bool) -> Cost {
        let (table, edge) = (&self.tables.spelling, self.tables.letters as u8);
        let mut cursor = Cursor::new(table, edge);
        letters.chain(whole.then_some(edge)).map(|symbol| cursor.read(table, symbol)).sum()
    }

    fn cut_cost(&self, plain: impl Plain, token: &Token, history: History) -> Cost {
        let letters = plain.letters(token.span.clone());
        let unlisted = token.unknown + self.spelling(letters.clone(), false);
        let listed = self
            .tables
            .lexicon
            .walk(letters)
            .map_or(unlisted, |start| super::completion(&self.tables, history, start));
        CUT_SHORT + listed.min(unlisted)
    }

    fn read(&self, word: &Word, history: History) -> (Cost, History) {
        let unlisted = (history.backoff() + word.unlisted, History::NONE);
        let (cost, next) = word
            .listed
            .map(|node| follow(&self.tables, history, node))
            .filter(|listed| listed.0 < unlisted.0)
            .unwrap_or(unlisted);
        if word.extra == 0 { (cost, next) } else { (cost + word.extra, History::NONE) }
    }

    /// Reads a word after either of two histories, each of which has its own cost.
    fn either_way(&self, word: &Word, a: (Cost, History), b: (Cost, History)) -> (Cost, History) {
        let [a, b] = [a, b].map(|(before, history)| {
            let (cost, next) = self.read(word, history);
            (before + cost, next)
        });
        (either(a.0, b.0), if a.0 <= b.0 { a.1 } else { b.1 })
    }
}

/// A token's letters, looked up.
struct Word {
    listed: Option<Node>,
    unlisted: Cost,
    /// The cost of what follows an apostrophe, when the whole is not listed.
    extra: Cost,
}
