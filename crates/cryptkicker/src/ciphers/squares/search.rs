//! The attack on every cipher whose key is one or two squares: words first, and then annealing on free squares.

use std::sync::OnceLock;

use cryptkicker_model::tables::{Cost, NAT};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::Budget;
use crate::ciphers::attack::{Finding, Gives, cost_of_order};
use crate::ciphers::keys::joined;
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::{NO_LETTER, Subject};
use crate::keyword::Keywords;
use crate::optimize::anneal::{self, Random, Schedule};
use crate::score::PairTable;

/// The pairs that annealing reads, that a keyword is tried on, and that two keywords are.
const SAMPLE: usize = 300;
const WORD_SAMPLE: usize = 100;
const TWO_WORD_SAMPLE: usize = 60;
/// The keys that go on to be judged.
const KEPT: usize = 12;
/// The nats that it costs for a setter to choose a word, and to choose otherwise.
const WORD: f64 = 0.4;
const NO_WORD: f64 = 1.5;
/// The temperature at which a key sets grows as this power of the text's length.
const WARMING: f32 = 0.6;
/// How many moves in 256 shift a row or a column.
const LARGE_MOVES: usize = 12;
/// With these odds for each letter, a key is right or nearly so.
const GOOD_ENOUGH: f64 = 0.45;

/// A ciphertext, and how `N` squares decipher it.
pub(super) trait Scheme<const N: usize>: Sync {
    /// The number of plain letters.
    fn len(&self) -> usize;

    /// The plaintext under a key, a pair of places at a time.
    fn reader<'k>(&'k self, key: &'k [Square; N]) -> impl Fn(usize) -> [u8; 2] + 'k;

    /// The whole key, given its squares and a word for each.
    fn write(&self, words: &[String; N], key: &[Square; N], cells: &Cells) -> String;

    /// The nats that the rest of the key costs.
    fn penalty(&self) -> f64 {
        0.0
    }

    /// Changes a key into another that gives the same plaintext, if there are such.
    fn turn(&self, _key: &mut [Square; N], _side: usize, _random: &mut Random) {}
}

/// The plaintext, as places among the cells.
pub(super) fn plain<'k, const N: usize>(
    scheme: &'k impl Scheme<N>,
    key: &'k [Square; N],
) -> impl Iterator<Item = u8> {
    (0..scheme.len().div_ceil(2)).flat_map(scheme.reader(key)).take(scheme.len())
}

/// How hard a cipher's free keys are to find.
#[derive(Clone, Copy)]
pub(super) struct Annealing {
    /// The steps of each walk in the first round, and the number of walks.
    pub steps: usize,
    pub walks: usize,
    /// The temperature for a text of 100 letters, at which a key is just about to set.
    pub temperature: f32,
}

impl Annealing {
    /// The microseconds of a whole tournament on a text of this length.
    pub fn work(self, length: usize) -> f64 {
        let rounds = self.walks.max(2).ilog2() as usize;
        (self.steps * self.walks * rounds) as f64 * (0.02 + 0.00025 * length.min(2 * SAMPLE) as f64)
    }
}

/// Some ways to decipher one text, such as with each period.
pub(super) struct SquareSearch<'a, S, const N: usize> {
    subject: &'a Subject<'a>,
    pub cells: Cells,
    pub schemes: Vec<S>,
    /// The model's code for each place.
    codes: Vec<u8>,
    /// The place that parts double letters.
    pub filler: Option<u8>,
    pub gives: Gives,
    table: OnceLock<PairTable>,
}

impl<'a, S: Scheme<N>, const N: usize> SquareSearch<'a, S, N> {
    pub fn new(subject: &'a Subject<'a>, cells: Cells, schemes: Vec<S>) -> Self {
        let codes = cells.codes(subject);
        Self { subject, cells, schemes, codes, filler: None, gives: Gives::Letters, table: OnceLock::new() }
    }

    fn table(&self) -> &PairTable {
        let subject = self.subject;
        self.table
            .get_or_init(|| PairTable::new(&subject.ngrams, &self.codes, subject.is_backwards(), self.filler))
    }

    /// The codes of the first pairs of a plaintext, without the fillers between doubles.
    #[inline]
    fn letters<'k>(
        &'k self,
        scheme: &'k S,
        key: &'k [Square; N],
        most: usize,
    ) -> impl DoubleEndedIterator<Item = u8> {
        let (read, pairs) = (scheme.reader(key), most.min(scheme.len() / 2));
        let pair = move |at: usize| {
            let [first, second] = read(at);
            let is_filler = Some(second) == self.filler && (at + 1 == pairs || read(at + 1)[0] == first);
            [first, second].into_iter().take(if is_filler { 1 } else { 2 })
        };
        (0..pairs).flat_map(pair).map(|place| self.codes[usize::from(place)])
    }

    fn odds(&self, scheme: &S, key: &[Square; N]) -> f64 {
        let letters: Vec<u8> = self.letters(scheme, key, SAMPLE).collect();
        let others = letters.iter().filter(|&&code| code == self.subject.ngrams.gap()).count();
        self.subject.odds(&letters) + others as f64 * (self.subject.chance - f64::from(NO_LETTER) / NAT)
    }

    fn finding(&self, scheme: &S, words: &[String; N], key: &[Square; N], cost: f64) -> Finding {
        let cost = cost + scheme.penalty();
        let written = scheme.write(words, key, &self.cells);
        let written =
            if self.cells.option.is_empty() { written } else { joined(&[&written, self.cells.option]) };
        Finding { key: written, cost, odds: self.odds(scheme, key) - cost, gives: self.gives }
    }

    /// Anneals free squares. Each scheme gets its share of the walks, and at least one.
    pub fn anneal(&self, annealing: Annealing, stage: usize, budget: &Budget) -> Vec<Finding> {
        let Some(length) = self.schemes.iter().map(S::len).min() else { return Vec::new() };
        let (table, size, side) = (self.table(), self.cells.len(), self.cells.side);
        let pairs = SAMPLE.min(length / 2);
        let temperature = annealing.temperature * (pairs as f32 / 50.0).powf(WARMING);
        let seed = self.subject.seed(stage);
        let mut random = anneal::random(seed);
        let start = |number: usize| {
            let mut places: Vec<usize> = (0..size).collect();
            let key = [(); N].map(|()| {
                places.shuffle(&mut random);
                Square::keyed(places.iter().copied(), size)
            });
            (&self.schemes[number % self.schemes.len()], key)
        };
        let starts = (0..annealing.walks.max(self.schemes.len())).map(start).collect();
        let walk = |(scheme, key): (_, [Square; N]), steps: usize, random: &mut Random| {
            let mut present = Default::default();
            let cost = |key: &[Square; N], limit| {
                table.cost_within(pairs, S::reader(scheme, key), limit, &mut present)
            };
            let change = |key: &mut [Square; N], random: &mut Random| change(key, side, random);
            let schedule = Schedule { steps, hottest: 1.1 * temperature, coolest: 0.9 * temperature };
            let (cost, key) = anneal::anneal(key, schedule, random, change, cost, budget);
            (cost, (scheme, key))
        };
        let is_good = |(scheme, key): &(&S, [Square; N])| {
            self.odds(scheme, key) - N as f64 * cost_of_order(size) > GOOD_ENOUGH * 2.0 * pairs as f64
        };
        let best =
            anneal::tournament(starts, annealing.steps, seed, walk, |it| budget.is_spent() || is_good(it));
        best.into_iter().take(2).map(|(scheme, key)| self.finish(scheme, key, budget)).collect()
    }

    /// Puts rare letters right on the 5-grams, and chooses the most orderly of the keys that read the same.
    fn finish(&self, scheme: &S, key: [Square; N], budget: &Budget) -> Finding {
        const TURNS: Schedule = Schedule { steps: 2000, hottest: 40.0, coolest: 5.0 };
        let (size, side) = (self.cells.len(), self.cells.side);
        let key_cost = |key: &[Square; N]| key.iter().map(|square| square.cost(size)).sum::<f64>();
        let turn = |key: &mut [Square; N], random: &mut Random| scheme.turn(key, side, random);
        let tidy = |key| {
            anneal::anneal(
                key,
                TURNS,
                &mut anneal::random(0),
                turn,
                |key, _| (NAT * key_cost(key)) as Cost,
                budget,
            )
            .1
        };
        let key = self.mend(scheme, tidy(self.mend(scheme, key, |_| 0.0, budget)), key_cost, budget);
        let words = key.map(|square| self.word_for(&square));
        let cost = |(square, word): (&Square, &Option<(String, f64)>)| match word {
            Some((_, cost)) => WORD + cost,
            None => NO_WORD + square.cost(size).min(cost_of_order(size)),
        };
        let cost = key.iter().zip(&words).map(cost).sum();
        let word = |at: usize| match &words[at] {
            Some((word, _)) => word.clone(),
            None if key[at].cost(size) > cost_of_order(size) => self.cells.spell(&key[at].holds[..size]),
            None => self.cells.spell(key[at].word(size)),
        };
        self.finding(scheme, &std::array::from_fn(word), &key, cost)
    }

    /// Swaps cells while that helps.
    fn mend(
        &self,
        scheme: &S,
        mut key: [Square; N],
        key_cost: impl Fn(&[Square; N]) -> f64,
        budget: &Budget,
    ) -> [Square; N] {
        const PASSES: usize = 3;
        /// A swap that costs the quick table more than this is not worth the 5-grams.
        const WORTH_READING: Cost = 60;
        let pairs = SAMPLE.min(scheme.len() / 2);
        let quick = |key: &[Square; N]| self.table().cost(pairs, scheme.reader(key));
        let (mut best, size) = ((self.odds(scheme, &key) - key_cost(&key), quick(&key)), self.cells.len());
        for _ in (0..PASSES).take_while(|_| !budget.is_spent()) {
            let before = best.0;
            for (square, a, b) in
                (0..N).flat_map(|square| (0..size).flat_map(move |a| (0..a).map(move |b| (square, a, b))))
            {
                let mut trial = key;
                trial[square].swap(a, b);
                let cost = quick(&trial);
                let odds =
                    (cost < best.1 + WORTH_READING).then(|| self.odds(scheme, &trial) - key_cost(&trial));
                if let Some(odds) = odds.filter(|&odds| odds > best.0) {
                    (key, best) = (trial, (odds, cost));
                }
            }
            if best.0 == before {
                break;
            }
        }
        key
    }

    /// The likeliest word that makes a square, with its cost.
    fn word_for(&self, square: &Square) -> Option<(String, f64)> {
        /// No word has more different letters.
        const LONGEST: usize = 15;
        let head = square.word(self.cells.len());
        let keywords = (1..=LONGEST).contains(&head.len()).then(|| Keywords::of(self.subject.model, true))?;
        let (keyed, first) = (self.cells.squares(self.subject.model), self.codes[usize::from(head[0])]);
        let (word, cost) =
            keywords.iter().find(|(word, _)| word[0] == first && keyed(word).holds == square.holds)?;
        Some((self.subject.spell(word), cost))
    }
}

impl<S: Scheme<1>> SquareSearch<'_, S, 1> {
    /// Tries each word of a list with each scheme, and gives up on it after a few letters.
    pub fn words(&self, is_long: bool, budget: &Budget) -> Vec<Finding> {
        let (keywords, keyed) =
            (Keywords::of(self.subject.model, is_long), self.cells.squares(self.subject.model));
        let best_scheme = |key: &[Square; 1]| {
            let odds = |scheme| {
                Some((
                    self.subject.glance(self.letters(scheme, key, WORD_SAMPLE))? - S::penalty(scheme),
                    scheme,
                ))
            };
            self.schemes.iter().filter_map(odds).max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let odds = |word: &[u8]| {
            let key = [keyed(word)];
            best_scheme(&key).map(|(odds, _)| (odds, key[0].digest()))
        };
        let tried = keywords.best(KEPT, budget, odds);
        let words = tried.iter().map(|tried| (tried.word, tried.cost)).chain([(&[][..], NO_WORD)]);
        let finding = |(word, cost): (&[u8], f64)| {
            let key = [keyed(word)];
            let spelled = if word.is_empty() { self.cells.spell(&[0]) } else { self.subject.spell(word) };
            Some(self.finding(best_scheme(&key)?.1, &[spelled], &key, WORD + cost))
        };
        words.filter_map(finding).collect()
    }
}

impl<S: Scheme<2>> SquareSearch<'_, S, 2> {
    /// Keyed squares end alike, so a text half reads when only one word is right. The words are sought in turn.
    pub fn word_pairs(&self, is_long: bool, starts: std::ops::Range<usize>, budget: &Budget) -> Vec<Finding> {
        const MOST_TURNS: usize = 5;
        let (keywords, keyed) =
            (Keywords::of(self.subject.model, is_long), self.cells.squares(self.subject.model));
        let search = |scheme: &S, start: usize| {
            let pairs = TWO_WORD_SAMPLE.min(scheme.len() / 2);
            let mut words = [keywords.get(start * start % keywords.len()); 2];
            for turn in 0..MOST_TURNS {
                let (changing, key) = ((start + turn) % 2, words.map(|(word, _)| keyed(word)));
                let odds = |word: &[u8]| {
                    let mut key = key;
                    key[changing] = keyed(word);
                    Some((-f64::from(self.table().cost(pairs, scheme.reader(&key))) / NAT, 0))
                };
                let best = keywords.best(1, budget, odds).pop()?;
                if std::mem::replace(&mut words[changing], (best.word, best.cost)).0 == best.word && turn > 0
                {
                    break;
                }
            }
            let (spelled, key) =
                (words.map(|(word, _)| self.subject.spell(word)), words.map(|(word, _)| keyed(word)));
            Some(self.finding(scheme, &spelled, &key, WORD + words[0].1 + words[1].1))
        };
        let starts = starts.filter(|_| keywords.len() > 0);
        starts.flat_map(|start| self.schemes.iter().filter_map(move |scheme| search(scheme, start))).collect()
    }
}

/// Mostly swaps two cells. Now and then it moves whole rows or columns, which keeps most of what is right.
#[inline]
fn change<const N: usize>(key: &mut [Square; N], side: usize, random: &mut Random) {
    let (bits, size) = (random.random::<u64>(), side * side);
    let below = |shift: u32, count: usize| (usize::from((bits >> shift) as u16) * count) >> 16;
    let square = &mut key[below(48, 256) % N];
    let other = |count: usize| (below(0, count) + 1 + below(16, count - 1)) % count;
    if below(32, 256) >= LARGE_MOVES {
        return square.swap(below(0, size), other(size));
    }
    let (a, b) = (below(0, side), other(side));
    let swapped = |line: usize| {
        if line == a {
            b
        } else if line == b {
            a
        } else {
            line
        }
    };
    let moved = |line: usize| {
        if line == a {
            b
        } else {
            let closed = line - usize::from(line > a);
            closed + usize::from(closed >= b)
        }
    };
    let way = random.random_range(0..9);
    square.rearrange(size, |cell| {
        let (row, column) = (cell / side, cell % side);
        let (row, column) = match way {
            0 => (swapped(row), column),
            1 => (row, swapped(column)),
            2 => (moved(row), column),
            3 => (row, moved(column)),
            4 => (side - 1 - row, column),
            5 => (row, side - 1 - column),
            6 => (column, row),
            7 => (row, if row == a { (column + b + 1) % side } else { column }),
            _ => (if column == a { (row + b + 1) % side } else { row }, column),
        };
        row * side + column
    });
}
