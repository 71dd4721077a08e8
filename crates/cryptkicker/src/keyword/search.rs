//! Weighs the ways in which a keyword could have made a key.
//!
//! Each scheme turns the key into partly known rows. The order of a row's letters rules most of them out, and
//! the [`Speller`] finds the keywords for the rest.

use cryptkicker_model::tables::{Cost, NAT, probability};

use super::chains::Chains;
use super::finder::{Finder, Found};
use super::row::Row;
use super::speller::{MARGIN, Speller};
use super::vocabulary::{row_of, text_of};
use super::{Keyword, Scheme};
use crate::text::name_of;

/// The cost of a setter choosing K1, K2, K3 and K4.
const SCHEMES: [Cost; 4] = [9, 10, 19, 23];
/// The known letters that must rise in a row for it to be worth spelling.
const RISE: usize = 6;
/// The same where a word has been guessed for the other row, which gives chance many more tries.
const K4_RISE: usize = 8;
/// The cost in text of the rarest word that is guessed.
const RAREST_GUESS: Cost = 150;
/// How far a guess may fall behind the most promising one.
const LEEWAY: Cost = 110;
/// The most rows that are spelled at a time.
const MOST_ROWS: usize = 2000;
/// A keyword that is this much likelier than a random key ends the search for other schemes.
const DECISIVE: Cost = 120;
/// About the most that a phrase costs. A dearer keyword may be another scheme's in disguise.
const WORDY: Cost = 320;

/// Roughly what it costs to explain a row as a bare run of letters, after `spent` on the other row.
fn promise(spent: Cost, row: &Row) -> Cost {
    spent + 25 * row.head(row.free()) as Cost
}

/// A partly known row, and how it would make the key.
struct Candidate {
    scheme: Scheme,
    offset: usize,
    row: Row,
    /// In K4, the word for the other row.
    guess: Option<Guess>,
}

#[derive(Clone)]
struct Guess {
    spelling: Vec<u8>,
    cost: Cost,
    keys_plain: bool,
}

pub(super) struct Search<'f> {
    finder: &'f Finder<'f>,
    steps_left: usize,
    /// Dearer explanations are of no interest.
    limit: Cost,
    probability: f64,
    best: Option<(Cost, Candidate, Vec<u8>)>,
}

impl<'f> Search<'f> {
    pub fn new(finder: &'f Finder<'f>, steps_left: usize) -> Self {
        Self { finder, steps_left, limit: finder.random, probability: 0.0, best: None }
    }

    pub fn is_decided(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.0 < (self.finder.random - DECISIVE).min(WORDY))
    }

    /// K1 and K2.
    pub fn one_row(&mut self, plain: &Row, cipher: &Row) {
        let mut candidates = Vec::new();
        for (scheme, cycle) in [(Scheme::K1, plain), (Scheme::K2, cipher)] {
            let candidate = |(offset, row)| Candidate { scheme, offset, row, guess: None };
            candidates.extend(turns(cycle, scheme == Scheme::K1, RISE).map(candidate));
        }
        self.weigh(candidates);
    }

    /// K3, with ever longer keywords. Short chains can be laid out in more ways than the steps allow, and then
    /// it can `guess` each word in turn.
    pub fn same_rows(&mut self, chains: &Chains, mut steps_left: usize, guess: bool) {
        let (size, mut shortest) = (self.finder.size, 1);
        for longest in [7, 9, 11, 13, 15].map(|of_26| of_26 * size / 26) {
            let mut rows = chains.rows(shortest..=longest, &mut steps_left);
            if steps_left == 0 && guess {
                self.finder.vocabularies[0].for_each(RAREST_GUESS, &mut |spelling, _| {
                    let fit = chains.fit(&row_of(spelling, size, false));
                    rows.extend(fit.filter(|(_, row)| row.head(row.free()) >= shortest));
                });
                rows.sort_unstable();
                rows.dedup();
            }
            let candidate = |(offset, row)| Candidate { scheme: Scheme::K3, offset, row, guess: None };
            self.weigh(rows.into_iter().map(candidate).collect());
            if self.is_decided() || steps_left == 0 {
                return;
            }
            shortest = longest + 1;
        }
    }

    /// K4. Each word in turn is tried on one row, which gives the other.
    pub fn two_rows(&mut self, plain: &Row, cipher: &Row) {
        let size = plain.len();
        let mut candidates = Vec::new();
        let (vocabulary, mut least) = (&self.finder.vocabularies[0], Cost::MAX - LEEWAY);
        vocabulary.for_each(RAREST_GUESS, &mut |spelling, cost| {
            let guessed = row_of(spelling, size, false);
            for (keys_plain, across) in [(true, cipher), (false, plain)] {
                let mut cycle = guessed;
                cycle.iter_mut().for_each(|letter| *letter = across[usize::from(*letter)]);
                for (offset, row) in turns(&cycle, !keys_plain, K4_RISE) {
                    let promise = promise(cost, &row);
                    least = least.min(promise);
                    if promise > least + LEEWAY {
                        continue;
                    }
                    // A pair of words is met from both sides, so each side has half its probability.
                    let guess = Some(Guess {
                        spelling: spelling.to_vec(),
                        cost: vocabulary.language + cost + 7,
                        keys_plain,
                    });
                    candidates.push(Candidate { scheme: Scheme::K4, offset, row, guess });
                }
            }
        });
        self.weigh(candidates);
    }

    /// Spells the rows, those that leave the least to explain first.
    fn weigh(&mut self, mut candidates: Vec<Candidate>) {
        let guess_cost = |candidate: &Candidate| candidate.guess.as_ref().map_or(0, |guess| guess.cost);
        candidates.sort_by_cached_key(|one| promise(guess_cost(one), &one.row));
        for (rank, candidate) in candidates.into_iter().take(MOST_ROWS).enumerate() {
            let choices = SCHEMES[candidate.scheme as usize] + self.finder.offset + guess_cost(&candidate);
            // No one row may take all the steps.
            let share = self.steps_left / if rank == 0 { 2 } else { 16 };
            let mut left = share;
            let speller =
                Speller::new(&self.finder.vocabularies, &candidate.row, self.limit - choices, &mut left);
            let spellings = speller.run(&self.finder.model.tables().spelling);
            self.steps_left -= share - left;
            self.probability += probability(choices) * spellings.probability;
            if let Some((cost, spelling)) = spellings.best
                && self.best.as_ref().is_none_or(|best| choices + cost < best.0)
            {
                self.limit = self.limit.min(choices + cost + MARGIN);
                self.best = Some((choices + cost, candidate, spelling));
            }
        }
    }

    pub fn finish(self) -> Option<Found> {
        let (_, Candidate { scheme, offset, guess, .. }, spelling) = self.best?;
        let alphabet = self.finder.model.alphabet();
        let text = |spelling: &[u8]| name_of(&text_of(spelling, alphabet.letters()));
        let (word, second_word) = match guess {
            Some(guess) if guess.keys_plain => (text(&guess.spelling), Some(text(&spelling))),
            Some(guess) => (text(&spelling), Some(text(&guess.spelling))),
            None => (text(&spelling), None),
        };
        let keyword =
            Keyword { scheme, word, second_word, offset, continues: false, other_words: Vec::new() };
        let (mut plain, cipher) = keyword.unturned_rows(alphabet);
        plain.rotate_left(offset);
        let full = cipher.inverse().iter().map(|&place| plain[usize::from(place)]).collect();
        let cost = (-NAT * self.probability.ln()).round() as Cost;
        (cost < self.finder.random).then_some(Found { keyword, cost, full })
    }
}

/// Each offset and row that `cycle` can be, given as it lies against the other row. See [`Row::turns`].
fn turns(cycle: &Row, is_plain: bool, rise: usize) -> impl Iterator<Item = (usize, Row)> {
    cycle
        .turns(rise)
        .map(move |(turn, row)| (if is_plain { (row.len() - turn) % row.len() } else { turn }, row))
}
