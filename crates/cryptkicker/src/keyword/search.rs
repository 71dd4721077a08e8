//! Weighs the ways in which a keyword could have made a key.
//!
//! Each scheme turns the key into partly known rows. The order of a row's letters rules most of them out, and
//! the [`Speller`] finds the keywords for the rest.

use cryptkicker_model::tables::{Cost, NAT, probability};

use super::chains::Chains;
use super::other_words::other_words;
use super::row::{Row, Tail};
use super::setter::Setter;
use super::speller::{MARGIN, Speller, head};
use super::vocabulary::{continuation, row_of, text_of};
use super::{Keyword, Scheme};
use crate::text::name_of;

/// The known letters that must rise in a row for it to be worth spelling.
const RISE: usize = 6;
/// The same where a word has been guessed for the other row, which gives chance many more tries.
const K4_RISE: usize = 8;
/// The same for a turned row that may go round the end of the alphabet, which chance does more often.
const WRAPPED_RISE: usize = 11;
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

/// The keyword behind a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    /// The likeliest of those that fit.
    pub keyword: Keyword,
    /// The cost of a setter who uses a keyed alphabet ending up with this key, by any keyword.
    pub cost: Cost,
    /// The plain letter for every cipher letter of the alphabet.
    pub full: Vec<u8>,
}

/// Roughly what it costs to explain a row as a bare run of letters, after `spent` on other choices.
fn promise(spent: Cost, row: &Row, continues: bool) -> Cost {
    spent + 25 * head(row, continues) as Cost
}

/// A partly known row, and how it would make the key.
struct Candidate {
    scheme: Scheme,
    offset: usize,
    row: Row,
    continues: bool,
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
    setter: &'f Setter<'f>,
    steps_left: usize,
    /// Dearer explanations are of no interest.
    limit: Cost,
    probability: f64,
    best: Option<(Cost, Candidate, Vec<u8>)>,
}

impl<'f> Search<'f> {
    pub fn new(setter: &'f Setter<'f>, steps_left: usize) -> Self {
        Self { setter, steps_left, limit: setter.random, probability: 0.0, best: None }
    }

    pub fn is_decided(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.0 < (self.setter.random - DECISIVE).min(WORDY))
    }

    /// K1 and K2.
    pub fn one_row(&mut self, plain: &Row, cipher: &Row) {
        let cycles = [(Scheme::K1, plain), (Scheme::K2, cipher)];
        let candidate = |scheme, continues| {
            move |(turn, row): (usize, Row)| {
                let offset = offset_of(turn, &row, scheme == Scheme::K1);
                Candidate { scheme, offset, row, continues, guess: None }
            }
        };
        let mut usual = Vec::new();
        for (scheme, cycle) in cycles {
            usual.extend(cycle.turns(RISE).map(candidate(scheme, false)));
            usual.extend(
                (cycle.unwrapped().rise() >= RISE).then_some((0, *cycle)).map(candidate(scheme, true)),
            );
        }
        self.weigh(usual);
        if self.is_decided() {
            return;
        }
        let mut turned = Vec::new();
        for (scheme, cycle) in cycles {
            let turns = cycle.wrapped_turns(WRAPPED_RISE).filter(|&(turn, _)| turn != 0);
            turned.extend(turns.map(candidate(scheme, true)));
        }
        self.weigh(turned);
    }

    /// K3, with ever longer keywords. Short chains can be laid out in more ways than the steps allow, and then
    /// it can `guess` each word in turn.
    pub fn same_rows(&mut self, chains: &Chains, mut steps_left: usize, guess: bool) {
        let (size, mut shortest) = (self.setter.size, 1);
        for longest in [7, 9, 11, 13, 15].map(|of_26| of_26 * size / 26) {
            let mut rows = chains.rows(shortest..=longest, &mut steps_left);
            if steps_left == 0 && guess {
                self.setter.vocabularies[0].for_each(RAREST_GUESS, &mut |spelling, _| {
                    let fit = chains.fit(&row_of(spelling, size, Tail::Restarts));
                    rows.extend(fit.filter(|(_, row)| row.head(row.free()) >= shortest));
                });
                rows.sort_unstable();
                rows.dedup();
            }
            let candidate =
                |(offset, row)| Candidate { scheme: Scheme::K3, offset, row, continues: false, guess: None };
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
        let (vocabulary, mut least) = (&self.setter.vocabularies[0], Cost::MAX - LEEWAY);
        vocabulary.for_each(RAREST_GUESS, &mut |spelling, cost| {
            let guessed = row_of(spelling, size, Tail::Restarts);
            for (keys_plain, across) in [(true, cipher), (false, plain)] {
                let mut cycle = guessed;
                cycle.iter_mut().for_each(|letter| *letter = across[usize::from(*letter)]);
                for (turn, row) in cycle.turns(K4_RISE) {
                    let promise = promise(cost, &row, false);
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
                    let offset = offset_of(turn, &row, !keys_plain);
                    candidates.push(Candidate { scheme: Scheme::K4, offset, row, continues: false, guess });
                }
            }
        });
        self.weigh(candidates);
    }

    /// Spells the rows, those that leave the least to explain first.
    fn weigh(&mut self, mut candidates: Vec<Candidate>) {
        let guess_cost = |candidate: &Candidate| candidate.guess.as_ref().map_or(0, |guess| guess.cost);
        candidates.sort_by_cached_key(|one| promise(guess_cost(one), &one.row, one.continues));
        for (rank, candidate) in candidates.into_iter().take(MOST_ROWS).enumerate() {
            let Candidate { scheme, offset, row, continues, .. } = candidate;
            let choices = self.setter.layout(scheme, offset, continues) + guess_cost(&candidate);
            // No one row may take all the steps.
            let share = self.steps_left / if rank == 0 { 2 } else { 16 };
            let mut left = share;
            let speller =
                Speller::new(&self.setter.vocabularies, &row, continues, self.limit - choices, &mut left);
            let spellings = speller.run(&self.setter.model.tables().spelling);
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
        let (_, Candidate { scheme, offset, row, continues, guess }, spelling) = self.best?;
        let tail = if continues { continuation(&spelling, &row)? } else { Tail::Restarts };
        let alphabet = self.setter.model.alphabet();
        let text = |spelling: &[u8]| name_of(&text_of(spelling, alphabet.letters()));
        let (first, second) = match guess {
            Some(guess) if guess.keys_plain => (guess.spelling, Some(spelling)),
            Some(guess) => (spelling, Some(guess.spelling)),
            None => (spelling, None),
        };
        let (word, second_word) = (text(&first), second.as_deref().map(text));
        let others = other_words(&self.setter.vocabularies, &first, row.len(), tail);
        let other_words = others.iter().map(|other| text(other)).collect();
        let from_highest = tail == Tail::FromHighest;
        let keyword = Keyword { scheme, word, second_word, offset, continues, from_highest, other_words };
        let (mut plain, cipher) = keyword.unturned_rows(alphabet);
        plain.rotate_left(offset);
        let full = cipher.inverse().iter().map(|&place| plain[usize::from(place)]).collect();
        let cost = (-NAT * self.probability.ln()).round() as Cost;
        (cost < self.setter.random).then_some(Found { keyword, cost, full })
    }
}

/// The offset of a key whose `row` had to be turned to the left by `turn` to start with its keyword.
fn offset_of(turn: usize, row: &Row, is_plain: bool) -> usize {
    if is_plain { (row.len() - turn) % row.len() } else { turn }
}
