//! Weighs the ways in which a keyword could have made a key.
//!
//! Each scheme turns the key into partly known rows. The order of a row's letters rules most of them out, and
//! the [`Speller`] finds the keywords for the rest.

use cryptkicker_model::tables::{Cost, NAT, probability};

use super::chains::Chains;
use super::overlap::{odds, parallel_steps};
use super::row::Row;
use super::speller::{MARGIN, Speller};
use super::vocabulary::{Vocabulary, row_of, text_of};
use super::{Keyword, Scheme};
use crate::Model;
use crate::ciphertext::name_of;

/// The cost of a setter choosing K1, K2, K3 and K4.
const SCHEMES: [Cost; 4] = [9, 10, 19, 23];
/// The known letters that must rise in a row for it to be worth spelling.
const RISE: usize = 6;
/// The same where a word has been guessed for the other row, which gives chance many more tries.
const K4_RISE: usize = 8;
/// The cost in text of the rarest word that is guessed.
const K4_RAREST: Cost = 150;
/// How far a guess may fall behind the most promising one.
const LEEWAY: Cost = 110;
/// The most rows that are spelled at a time.
const MOST_ROWS: usize = 2000;
/// The [`parallel_steps`] that a key needs to be tried as K3 in a hurry.
const PARALLEL: u32 = 25;
/// The [`odds`] at which K3 is worth a long search, and K4 any.
const BOTH_KEYED: f64 = 1.0;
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

/// Finds the keywords behind the keys of one text.
pub(crate) struct Finder<'m> {
    model: &'m Model,
    vocabularies: Vec<Vocabulary<'m>>,
    places: Vec<u8>,
    size: usize,
    /// The cost of a key that was picked at random.
    random: Cost,
    /// The cost of one particular offset.
    offset: Cost,
}

impl<'m> Finder<'m> {
    /// `places` has each cipher symbol's place in the model's alphabet.
    pub fn new(model: &'m Model, places: &[u8]) -> Self {
        let size = model.alphabet().letters().len();
        let choice = |among: usize| NAT * (among as f64).ln();
        let random = (1..=size).rev().take(places.len()).map(choice).sum::<f64>() as Cost;
        let offset = choice(size).round() as Cost;
        Self {
            model,
            vocabularies: Vocabulary::all_for(model),
            places: places.to_vec(),
            size,
            random,
            offset,
        }
    }

    /// The keyword behind `key`, which has each symbol's plain letter, if that is likelier than a random key.
    /// Shifts have none, and nor have keys with too few letters to tell.
    ///
    /// Unless `thorough`, it tries only the K3 keys that look like one, and no K4.
    pub fn find(&self, key: &[u8], thorough: bool) -> Option<Found> {
        let plain = self.plain_row(key)?;
        let cipher = plain.inverse();
        let steps_left = if thorough { 300_000 } else { 8_000 };
        let mut search =
            Search { finder: self, steps_left, limit: self.random, probability: 0.0, best: None };
        search.one_row(&plain, &cipher);
        if search.is_decided() {
            return search.finish();
        }
        if thorough {
            let both_keyed = odds(&plain, &cipher, self.model) >= BOTH_KEYED;
            search.same_rows(&plain, if both_keyed { 30_000 } else { 600 });
            if both_keyed && !search.is_decided() {
                search.two_rows(&plain, &cipher);
            }
        } else if parallel_steps(&cipher) >= PARALLEL {
            search.same_rows(&plain, 300);
        }
        search.finish()
    }

    /// The plain letter for each cipher letter, unless the key can have no keyword.
    fn plain_row(&self, key: &[u8]) -> Option<Row> {
        let mut plain = Row::blank(self.size);
        for (&place, &letter) in self.places.iter().zip(key) {
            *plain.get_mut(usize::from(place))? = (usize::from(letter) < self.size).then_some(letter)?;
        }
        let known = self.size - plain.free().count_ones() as usize;
        let shift = |(&place, &letter): (&u8, &u8)| {
            (self.size + usize::from(place) - usize::from(letter)) % self.size
        };
        let mut shifts = self.places.iter().zip(key).map(shift);
        let is_shift = shifts.next().is_none_or(|first| shifts.all(|other| other == first));
        (known == key.len() && known * 2 + 2 >= self.size && !is_shift).then_some(plain)
    }
}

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

struct Search<'f> {
    finder: &'f Finder<'f>,
    steps_left: usize,
    /// Dearer explanations are of no interest.
    limit: Cost,
    probability: f64,
    best: Option<(Cost, Candidate, Vec<u8>)>,
}

impl Search<'_> {
    fn is_decided(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.0 < (self.finder.random - DECISIVE).min(WORDY))
    }

    /// K1 and K2.
    fn one_row(&mut self, plain: &Row, cipher: &Row) {
        let mut candidates = Vec::new();
        for (scheme, cycle) in [(Scheme::K1, plain), (Scheme::K2, cipher)] {
            let candidate = |(offset, row)| Candidate { scheme, offset, row, guess: None };
            candidates.extend(turns(cycle, scheme == Scheme::K1, RISE).map(candidate));
        }
        self.weigh(candidates);
    }

    /// K3, with ever longer keywords.
    fn same_rows(&mut self, plain: &Row, mut steps_left: usize) {
        let Some(chains) = Chains::new(plain) else { return };
        let mut shortest = 1;
        for longest in [7, 9, 11, 13, 15].map(|of_26| of_26 * plain.len() / 26) {
            let candidate = |(offset, row)| Candidate { scheme: Scheme::K3, offset, row, guess: None };
            self.weigh(chains.rows(shortest..=longest, &mut steps_left).into_iter().map(candidate).collect());
            if self.is_decided() || steps_left == 0 {
                return;
            }
            shortest = longest + 1;
        }
    }

    /// K4. Each word in turn is tried on one row, which gives the other.
    fn two_rows(&mut self, plain: &Row, cipher: &Row) {
        let size = plain.len();
        let mut candidates = Vec::new();
        let (vocabulary, mut least) = (&self.finder.vocabularies[0], Cost::MAX - LEEWAY);
        vocabulary.for_each(K4_RAREST, &mut |spelling, cost| {
            let guessed = row_of(spelling, size);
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

    fn finish(self) -> Option<Found> {
        let (_, Candidate { scheme, offset, guess, .. }, spelling) = self.best?;
        let alphabet = self.finder.model.alphabet();
        let text = |spelling: &[u8]| name_of(&text_of(spelling, alphabet.letters()));
        let (word, second_word) = match guess {
            Some(guess) if guess.keys_plain => (text(&guess.spelling), Some(text(&spelling))),
            Some(guess) => (text(&spelling), Some(text(&guess.spelling))),
            None => (text(&spelling), None),
        };
        let keyword = Keyword { scheme, word, second_word, offset };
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
