//! Finds a text's common groups of symbols, and guesses what they stand for.

mod words;

use std::cmp::Reverse;
use std::ops::Range;

use cryptkicker_model::tables::{LONGEST_WORD, probability};
use foldhash::HashMap;

use self::words::Accents;
use super::Group;
use super::expected::Rates;
use crate::Model;
use crate::text::{Ciphertext, Gap, Symbol};
use crate::words::{Slot, fitting, repeats_alike, spell};

const MOST_GROUPS: usize = 8;
const MOST_SINGLE_LETTERS: usize = 3;
const MOST_GUESSES: usize = 4;
const LONGEST_SHORT_WORD: usize = 3;
/// A guess is shown if it is within this many nats of the best.
const GUESS_MARGIN: f64 = 4.0;
/// Texts differ far less in how often they use a letter than in how often they use a word.
const LETTER_STEADINESS: f64 = 25.0;
const GROUP_STEADINESS: f64 = 3.0;

/// Symbols, a bit for each that has an apostrophe before it, and the plain letters among them.
type Piece<'t> = (&'t [Symbol], u64, Accents);

/// How often a piece occurs, and where it first does.
#[derive(Clone, Copy)]
struct Tally {
    count: usize,
    first: usize,
}

pub(super) struct Counter<'a> {
    pub text: &'a Ciphertext<'a>,
    /// By symbol.
    pub counts: &'a [usize],
    pub model: &'a Model,
    /// By letter.
    pub frequencies: &'a [f64],
}

impl<'a> Counter<'a> {
    /// The pairs, the triples and the doubles.
    pub fn runs(&self) -> [Vec<Group>; 3] {
        let spaced = self.text.has_word_breaks;
        let [pairs, triples] = [2, 3].map(|length| {
            let places = (0..(self.text.symbols.len() + 1).saturating_sub(length)).map(|at| at..at + length);
            let unbroken =
                places.filter(|place| !spaced || self.inner_gaps(place).iter().all(|&gap| gap == Gap::None));
            let rates = if spaced { Rates::within_words } else { Rates::across_words };
            (self.tally(unbroken.map(|place| (place, Accents::new()))), rates(self.model, length))
        });
        let groups = |(tallies, rates): &(_, Rates), wanted: fn(&Piece, usize) -> bool| {
            self.commonest(tallies, wanted, self.text.symbols.len(), |slots| {
                rates.iter().filter(|(run, _)| repeats_alike(slots, run)).collect()
            })
        };
        [
            groups(&pairs, |(pair, ..), count| pair[0] != pair[1] && count > 1),
            groups(&triples, |_, count| count > 1),
            groups(&pairs, |(pair, ..), _| pair[0] == pair[1]),
        ]
    }

    /// The number of words, the short ones and the repeated longer ones.
    pub fn words(&self) -> (usize, [Vec<Group>; 2]) {
        if !self.text.has_word_breaks {
            return Default::default();
        }
        let mut words = 0;
        let listed = words::words(self.text)
            .inspect(|_| words += 1)
            .filter(|word| !word.has_digits && word.place.len() + word.accents.len() <= LONGEST_WORD);
        let tallies = self.tally(listed.map(|word| (word.place, word.accents)));
        let groups = |wanted| {
            self.commonest(&tallies, wanted, words, |slots| {
                fitting(slots, self.model).into_iter().map(|(word, cost)| (word, probability(cost))).collect()
            })
        };
        // A word of one letter gives so much away that commoner words must not crowd it out.
        let mut short = groups(|word, _| length(word) == 1);
        short.truncate(MOST_SINGLE_LETTERS);
        short.extend(groups(|word, _| (2..=LONGEST_SHORT_WORD).contains(&length(word))));
        short.sort_by_key(|group| Reverse(group.count));
        (words, [short, groups(|word, count| length(word) > LONGEST_SHORT_WORD && count > 1)])
    }

    fn inner_gaps(&self, place: &Range<usize>) -> &[Gap] {
        &self.text.gaps[place.start + 1..place.end]
    }

    fn tally(&self, places: impl Iterator<Item = (Range<usize>, Accents)>) -> HashMap<Piece<'a>, Tally> {
        let mut tallies = HashMap::default();
        for (place, accents) in places {
            let gaps = if self.text.has_word_breaks { self.inner_gaps(&place) } else { &[] };
            let apostrophes =
                gaps.iter().rev().fold(0, |bits, &gap| (bits | u64::from(gap == Gap::Apostrophe)) << 1);
            let first = place.start;
            tallies
                .entry((&self.text.symbols[place], apostrophes, accents))
                .or_insert(Tally { count: 0, first })
                .count += 1;
        }
        tallies
    }

    /// The commonest `wanted` pieces. `readings` gives what a piece could be, each with its rate in one of `chances`.
    fn commonest(
        &self,
        tallies: &HashMap<Piece, Tally>,
        wanted: fn(&Piece, usize) -> bool,
        chances: usize,
        readings: impl Fn(&[Slot]) -> Vec<(Vec<u8>, f64)>,
    ) -> Vec<Group> {
        let mut pieces: Vec<_> = tallies.iter().filter(|(piece, tally)| wanted(piece, tally.count)).collect();
        pieces.sort_unstable_by_key(|(_, tally)| (Reverse(tally.count), tally.first));
        let group = |(piece, &Tally { count, .. }): (&Piece, &Tally)| {
            let slots = slots(piece);
            let score = |(reading, rate): (Vec<u8>, f64)| {
                let own = likelihood(count, rate * chances as f64, GROUP_STEADINESS);
                (own + self.letters_likelihood(&slots, &reading), reading)
            };
            let fitting = readings(&slots)
                .into_iter()
                .filter(|(reading, _)| self.has_accents(reading, &slots, &piece.2));
            let probably = self.best(fitting.map(score).collect());
            Group { text: self.written(&slots, &piece.2), count, probably }
        };
        pieces.into_iter().take(MOST_GROUPS).map(group).collect()
    }

    /// Whether `reading` has the letters that were left in plain, in their places.
    fn has_accents(&self, reading: &[u8], slots: &[Slot], accents: &Accents) -> bool {
        let alphabet = self.model.alphabet();
        let code = |letter: char| alphabet.index(alphabet.fold(&letter.to_string()).chars().next()?);
        let found = slots.iter().zip(reading).filter(|(slot, _)| **slot == Slot::Any);
        found.map(|(_, &letter)| Some(letter)).eq(plain_letters(accents).map(code))
    }

    /// How well the counts of the symbols in `slots` suit the letters of `reading`.
    fn letters_likelihood(&self, slots: &[Slot], reading: &[u8]) -> f64 {
        let each = slots.iter().zip(reading).enumerate().map(|(place, (slot, &letter))| match *slot {
            Slot::Symbol(symbol) if !slots[..place].contains(slot) => {
                let mean = self.frequencies[usize::from(letter)] * self.text.symbols.len() as f64;
                likelihood(self.counts[usize::from(symbol)], mean, LETTER_STEADINESS)
            }
            _ => 0.0,
        });
        each.sum()
    }

    fn best(&self, mut scored: Vec<(f64, Vec<u8>)>) -> Vec<String> {
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let close = scored.iter().take(MOST_GUESSES).filter(|(score, _)| scored[0].0 - score < GUESS_MARGIN);
        close.map(|(_, reading)| spell(reading, self.model.alphabet())).collect()
    }

    /// The symbols of a group, with something between them if they would run into each other.
    fn written(&self, slots: &[Slot], accents: &Accents) -> String {
        let names = &self.text.names;
        let separator = match names.iter().any(|name| name.is_ascii() && name.len() > 1) {
            true if names.iter().any(|name| name.contains('-')) => " ",
            true => "-",
            false => "",
        };
        let mut letters = plain_letters(accents);
        let name = |slot: &Slot| match *slot {
            Slot::Symbol(symbol) => names[usize::from(symbol)].clone(),
            Slot::Apostrophe => "'".into(),
            Slot::Any => letters.next().into_iter().collect(),
        };
        slots.iter().map(name).collect::<Vec<_>>().join(separator)
    }
}

fn length((symbols, _, accents): &Piece) -> usize {
    symbols.len() + plain_letters(accents).count()
}

/// An apostrophe beside an accent is kept with it, and is no letter.
fn plain_letters(accents: &Accents) -> impl Iterator<Item = char> {
    accents.iter().map(|&(_, letter)| letter).filter(|letter| letter.is_alphabetic())
}

fn slots((symbols, apostrophes, accents): &Piece) -> Vec<Slot> {
    let each = (0..=symbols.len()).flat_map(|place| {
        let plain = accents.iter().filter(move |&&(at, _)| at == place);
        let plain =
            plain.map(|(_, letter)| if letter.is_alphabetic() { Slot::Any } else { Slot::Apostrophe });
        let apostrophe = (apostrophes >> place & 1 == 1).then_some(Slot::Apostrophe);
        plain.chain(apostrophe).chain(symbols.get(place).copied().map(Slot::Symbol))
    });
    each.collect()
}

/// The log likelihood, but for a constant, of `count` where `mean` is usual. It is negative binomial, since a text's
/// subject moves its counts by more than chance would.
fn likelihood(count: usize, mean: f64, steadiness: f64) -> f64 {
    count as f64 * (mean / (mean + steadiness)).ln() - steadiness * (mean + steadiness).ln()
}
