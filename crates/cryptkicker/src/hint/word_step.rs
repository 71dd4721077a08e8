//! The word that a person could best guess next.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cryptkicker_model::tables::{self, APOSTROPHE, LONGEST_WORD};

use super::Step;
use super::board::Board;
use super::prose::{number, times};
use crate::text::{Gap, Symbol};
use crate::words::{self, Slot};

/// A long text has plenty of good steps among this many of its commonest words.
const MOST_WORDS: usize = 200;
/// People see short and nearly finished words first: each blank leaves this share of a word's appeal.
const EASE_OF_A_BLANK: f64 = 0.6;
/// A word that is less likely than this, among those that fit, is no place to start.
const LEAST_SHARE: f64 = 0.002;

/// A cipher word that is not yet finished, and how it stands among the words that fit it.
struct Opening {
    slots: Vec<Slot>,
    count: usize,
    /// Its different symbols that are still to be found.
    open: Vec<Symbol>,
    fits: usize,
    /// How many of those that fit are at least as common as the right one, itself included.
    rank: usize,
    /// The probability of the right one among them.
    share: f64,
}

pub(super) fn best(board: &Board) -> Option<Step> {
    if !board.spaced {
        return None;
    }
    let openings =
        unfinished_words(board).into_iter().filter_map(|(slots, count)| Opening::new(board, slots, count));
    let (symbol, word) = openings
        .filter(|word| word.share >= LEAST_SHARE)
        .filter_map(|word| Some((board.commonest(word.open.iter().copied())?, word)))
        .max_by(|(a, first), (b, second)| {
            board
                .is_sure(*a)
                .cmp(&board.is_sure(*b))
                .then(first.appeal(board).total_cmp(&second.appeal(board)))
        })?;
    Some(Step { symbol, place: word.place(board), reason: word.reason(board, symbol), focus: word.open })
}

/// The different words with something left to find, each with its count, commonest first.
fn unfinished_words(board: &Board) -> Vec<(Vec<Slot>, usize)> {
    let (mut counts, mut word, mut is_fragment) = (BTreeMap::<_, usize>::new(), Vec::new(), false);
    for (&symbol, gaps) in board.text.symbols.iter().zip(board.text.gaps.windows(2)) {
        is_fragment |= gaps.contains(&Gap::Digit);
        word.push(Slot::Symbol(symbol));
        if gaps[1] == Gap::Apostrophe {
            word.push(Slot::Apostrophe);
        } else if gaps[1] > Gap::Apostrophe {
            if !is_fragment
                && word.len() <= LONGEST_WORD
                && symbols(&word).any(|symbol| board.is_open(symbol))
            {
                *counts.entry(word.clone()).or_default() += 1;
            }
            word.clear();
            is_fragment = false;
        }
    }
    let mut words: Vec<_> = counts.into_iter().collect();
    words.sort_by_key(|(slots, count)| (Reverse(*count), slots.len()));
    words.truncate(MOST_WORDS);
    words
}

fn symbol_in(slot: &Slot) -> Option<Symbol> {
    if let Slot::Symbol(symbol) = *slot { Some(symbol) } else { None }
}

fn symbols(slots: &[Slot]) -> impl Iterator<Item = Symbol> {
    slots.iter().filter_map(symbol_in)
}

impl Opening {
    /// `None` if the language's model lacks the right word.
    fn new(board: &Board, slots: Vec<Slot>, count: usize) -> Option<Self> {
        // With homophones, different symbols need not be different letters.
        let loosened =
            |slot: &Slot| if board.homophonic && *slot != Slot::Apostrophe { Slot::Any } else { *slot };
        let mut fits = words::fitting(&slots.iter().map(loosened).collect::<Vec<_>>(), board.model);
        let taken = board.taken();
        fits.retain(|(spelling, _)| {
            slots.iter().zip(spelling).all(|(slot, &letter)| match symbol_in(slot) {
                Some(symbol) if board.is_known(symbol) => letter == board.code(symbol),
                Some(_) => {
                    let has_one_letter =
                        slots.iter().zip(spelling).all(|(twin, &its)| twin != slot || its == letter);
                    has_one_letter && taken >> letter & 1 == 0
                }
                None => true,
            })
        });
        let right: Vec<u8> = slots
            .iter()
            .map(|slot| symbol_in(slot).map_or(APOSTROPHE, |symbol| board.code(symbol)))
            .collect();
        let &(_, cost) = fits.iter().find(|(spelling, _)| *spelling == right)?;
        let total: f64 = fits.iter().map(|&(_, cost)| tables::probability(cost)).sum();
        let rank = fits.iter().filter(|(_, other)| *other <= cost).count();
        let mut open: Vec<Symbol> = symbols(&slots).filter(|&symbol| board.is_open(symbol)).collect();
        open.sort_unstable();
        open.dedup();
        Some(Self { slots, count, open, fits: fits.len(), rank, share: tables::probability(cost) / total })
    }

    /// How easy the word is to guess, and how much of the puzzle it would open.
    fn appeal(&self, board: &Board) -> f64 {
        let opened: usize = self.open.iter().map(|&symbol| board.count(symbol)).sum();
        // A repeated word counts twice over: it catches the eye, and it is more surely a common one.
        let repeats = (self.count as f64).powi(2);
        self.share * EASE_OF_A_BLANK.powi(self.open.len() as i32) * repeats * (opened as f64).sqrt()
    }

    fn length(&self) -> usize {
        symbols(&self.slots).count()
    }

    fn is_begun(&self, board: &Board) -> bool {
        symbols(&self.slots).any(|symbol| board.is_known(symbol))
    }

    fn has_double(&self) -> bool {
        self.slots.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn place(&self, board: &Board) -> String {
        let word = board
            .join(self.slots.iter().map(|slot| symbol_in(slot).map_or("'", |symbol| board.name(symbol))));
        let missing = symbols(&self.slots).filter(|&symbol| !board.is_known(symbol)).count();
        let remarks = [
            (self.count > 1, format!("occurs {}", times(self.count))),
            (self.is_begun(board) && missing == 1, "lacks only one letter".into()),
            (self.slots.contains(&Slot::Apostrophe), "has an apostrophe".into()),
            (self.has_double(), "has a double letter".into()),
            (self.is_begun(board) && missing > 1, "you have already begun".into()),
            (self.open.len() < missing, "repeats a letter".into()),
        ];
        let remark =
            remarks.into_iter().find(|(holds, _)| *holds).map(|(_, remark)| format!(", which {remark}"));
        format!("Look at the {}-letter word {word}{}.", number(self.length()), remark.unwrap_or_default())
    }

    fn reason(&self, board: &Board, symbol: Symbol) -> String {
        let language = &board.model.info().name;
        let start = if self.is_begun(board) {
            let shown =
                self.slots.iter().map(|slot| symbol_in(slot).map_or('\'', |symbol| board.shown(symbol)));
            format!("With your letters it reads \"{}\".", shown.collect::<String>())
        } else if self.length() == 1 {
            format!("Few letters make a word of {language} on their own.")
        } else if self.slots.contains(&Slot::Apostrophe) {
            "Few letters can stand next to an apostrophe.".into()
        } else if self.has_double() {
            "Only some letters are often doubled.".into()
        } else if self.open.len() < self.length() {
            "That pattern rules out most words.".into()
        } else {
            format!("Think of the everyday words of {language} that have this length.")
        };
        let choice = match (self.fits, self.rank) {
            (1, _) => "The solver knows only one word that fits.".into(),
            (_, 1) if self.share > 0.8 => "One word that fits is far commoner than all the rest.".into(),
            (_, 1) => "Try the commonest word that fits.".into(),
            (fits @ ..=5, _) => {
                format!("Only {} known words fit, so try each in the sentence.", number(fits))
            }
            (_, ..=5) => {
                "Try the five commonest words that fit, and see what each does to the others.".into()
            }
            _ => "Several words fit, so let the rest of the sentence decide.".into(),
        };
        let reward = match board.count(symbol) {
            count if count == 1 || self.open.len() == 1 => String::new(),
            count => {
                format!(" Start with {}, which occurs {} in the puzzle.", board.name(symbol), times(count))
            }
        };
        format!("{start} {choice}{reward}")
    }
}
