//! The attack on every periodic cipher.
//!
//! One key letter settles one column of the text. Letter counts rank the periods, and then a beam settles
//! the key from left to right on the gapped 5-grams. It walks the lexicon as it goes, so that a key that
//! spells a word pays a word's cost.

use std::sync::LazyLock;

use cryptkicker_model::tables::{Cost, LetterTable, NAT, Node, probability};

use crate::ciphers::attack::{Evidence, Finding, Gives, Plan, any_of, best_of};
use crate::ciphers::keys::joined;
use crate::ciphers::subject::Subject;
use crate::keyword::Vocabulary;
use crate::optimize::beam::{Effort, Keys, Move, Shortlist};
use crate::parallel;
use crate::rank::Rank;
use crate::{Alphabet, Budget};

/// The letters that are searched: 25 for each place of the longest key.
pub(super) const SAMPLE: usize = 1000;
const LONGEST_PERIOD: usize = 40;
/// With fewer letters in a column, every text has some key that reads.
const SHORTEST_COLUMN: usize = 3;
/// For each stage: the beam, how many periods it tries, and how many nats they may trail the likeliest.
const STAGES: [(Effort, usize, f64); 3] = [
    (Effort { width: 24, margin: 160 }, 8, 12.0),
    (Effort { width: 150, margin: 220 }, 12, 16.0),
    (Effort { width: 800, margin: 280 }, 16, 20.0),
];
/// Of a beam's whole keys, those further down seldom gain enough where one row meets the next.
const MOST_WEIGHED: usize = 100;
/// The cost of a setter choosing a word, a phrase, digits, and letters at random.
const WORD: Cost = 4;
const PHRASE: Cost = 25;
const DIGITS: Cost = 35;
const RANDOM: Cost = 16;
/// Against a period at which every column seems to have the same key letter.
const ONE_ALPHABET: Cost = 120;

static PROBABILITIES: LazyLock<[f32; 128]> =
    LazyLock::new(|| std::array::from_fn(|cost| probability(cost as Cost) as f32));

/// For each line, the plain letter under each key letter. A line is all that a cipher needs to know of a
/// position: usually just its cipher letter.
pub(super) struct Tableau {
    plain: Vec<[u8; Alphabet::MOST_LETTERS]>,
    /// What each of those costs with no context.
    alone: Vec<Vec<i16>>,
    /// The key letters that do not merely repeat an earlier one, as Porta's B does its A.
    distinct: Vec<bool>,
}

impl Tableau {
    /// `rule` takes a line and a key letter, and like them gives a place in the alphabet.
    pub fn new(subject: &Subject, lines: usize, rule: impl Fn(usize, usize) -> usize) -> Self {
        let size = subject.size();
        let line =
            |line| std::array::from_fn(|key| if key < size { subject.codes[rule(line, key)] } else { 0 });
        let plain: Vec<[u8; Alphabet::MOST_LETTERS]> = (0..lines).map(line).collect();
        let costs = |line: &[u8; 64]| {
            line[..size].iter().map(|&code| subject.alone[usize::from(code)] as i16).collect()
        };
        let is_new = |key: usize| key == 0 || plain.iter().any(|line| line[key] != line[key - 1]);
        Self { alone: plain.iter().map(costs).collect(), distinct: (0..size).map(is_new).collect(), plain }
    }

    fn choices(&self) -> f64 {
        self.distinct.iter().filter(|&&is_new| is_new).count() as f64
    }
}

/// The text as it lies under a key of one length.
pub(super) struct Layout {
    period: usize,
    /// For each letter, its place in the key and its line of the tableau.
    places: Vec<(u8, u16)>,
    /// What follows the keyword in the key.
    options: String,
    /// The nats that the options cost.
    pub penalty: f64,
}

impl Layout {
    pub fn new(period: usize, ticks: &[usize], lines: &[usize], options: &str) -> Self {
        let place = |(&tick, &line): (&usize, &usize)| ((tick as u32 % period as u32) as u8, line as u16);
        Self {
            period,
            places: ticks.iter().zip(lines).map(place).collect(),
            options: options.into(),
            penalty: 0.0,
        }
    }

    /// Whether the key's letters alone pick the alphabets, and nothing feeds on the text or the count.
    fn has_plain_key(&self, subject: &Subject, tableau: &Tableau) -> bool {
        tableau.plain.len() == subject.size() && self.penalty == 0.0
    }

    /// How much likelier than chance the columns' letter counts are, under all keys together.
    fn evidence(&self, subject: &Subject, tableau: &Tableau) -> f64 {
        /// More rows would overflow a sum, and settle nothing that these leave open.
        const MOST_ROWS: usize = 200;
        let size = subject.size();
        let places = &self.places[..self.places.len().min(MOST_ROWS * self.period)];
        let mut sums = vec![0i16; self.period * size];
        for &(column, line) in places {
            let sums = &mut sums[usize::from(column) * size..][..size];
            sums.iter_mut()
                .zip(&tableau.alone[usize::from(line)])
                .for_each(|(sum, &cost)| *sum = sum.saturating_add(cost));
        }
        let column = |sums: &[i16]| {
            let least = sums.iter().copied().min().unwrap_or(0);
            let all: f32 = sums.iter().filter_map(|&sum| PROBABILITIES.get((sum - least) as usize)).sum();
            f64::from((all / size as f32).ln()) - f64::from(least) / NAT
        };
        // One alphabet for every column is a substitution's doing, or a transposition's.
        let mut likeliest = sums.chunks(size).map(|sums| (0..size).min_by_key(|&key| sums[key]));
        let first = likeliest.next();
        if self.has_plain_key(subject, tableau) && likeliest.all(|key| Some(key) == first) {
            return -f64::from(ONE_ALPHABET) / NAT;
        }
        let odds = subject.chance * places.len() as f64 + sums.chunks(size).map(column).sum::<f64>();
        odds * self.places.len() as f64 / places.len() as f64
            - f64::from(period_cost(self.period)) / NAT
            - self.penalty
    }
}

/// The lengths that a key may have, but for 1.
pub(super) fn periods(subject: &Subject) -> std::ops::RangeInclusive<usize> {
    2..=LONGEST_PERIOD.min(subject.letters.len() / SHORTEST_COLUMN)
}

/// Most keys have up to ten letters.
fn period_cost(period: usize) -> Cost {
    (NAT * (period * period / 8).max(10).ilog2() as f64 * std::f64::consts::LN_2) as Cost + 3
}

pub(super) fn plan<'a>(
    subject: &'a Subject<'a>,
    tableau: Tableau,
    layouts: impl Iterator<Item = Layout>,
) -> Option<Plan<'a>> {
    if !subject.is_lettered {
        return None;
    }
    let mut layouts: Vec<(f64, Layout)> =
        layouts.map(|layout| (layout.evidence(subject, &tableau), layout)).collect();
    layouts.highest_first(|it| it.0);
    let (best, period) = layouts.first().map(|(evidence, layout)| (*evidence, layout.period))?;
    let weight = any_of(layouts.iter().map(|(evidence, _)| *evidence));
    let counts = STAGES.map(|(_, most, within)| {
        layouts.iter().take(most).take_while(|(own, _)| *own > best - within).count()
    });
    layouts.truncate(counts[STAGES.len() - 1]);
    // A long text needs no wide beam, and the margin then narrows it.
    let letters = subject.letters.len().min(300) as f64;
    let work: Vec<f64> = STAGES
        .iter()
        .zip(counts)
        .map(|(stage, count)| (stage.0.width * count) as f64 * letters * 0.08)
        .collect();
    let evidence =
        Evidence::new(weight, format!("in {period} columns, each has the letter counts of one alphabet"));
    Some(Plan::new(evidence, work, move |stage, budget| {
        let vocabulary = &Vocabulary::all_for(subject.model)[0];
        let search = |(_, layout): &(f64, Layout)| {
            KeySearch { subject, tableau: &tableau, layout, vocabulary }.run(STAGES[stage].0, budget)
        };
        parallel::map(&layouts[..counts[stage]], search).concat()
    }))
}

struct KeySearch<'a> {
    subject: &'a Subject<'a>,
    tableau: &'a Tableau,
    layout: &'a Layout,
    vocabulary: &'a Vocabulary<'a>,
}

impl KeySearch<'_> {
    fn run(&self, effort: Effort, budget: &Budget) -> Vec<Finding> {
        let keys = self.beam(effort, budget);
        let mut plain = Vec::new();
        let weigh = |number: usize| {
            let key = keys.key(number);
            plain.clear();
            plain.extend(
                self.layout.places.iter().map(|&(column, line)| self.plain(line, key[usize::from(column)])),
            );
            let (cost, is_digits) = self.key_cost(key);
            (self.subject.odds(&plain) - cost, (key, cost, is_digits))
        };
        let weighed = (0..keys.len().min(MOST_WEIGHED))
            .filter(|&number| !self.repeats(keys.key(number)))
            .map(weigh)
            .collect();
        best_of(weighed, |(odds, (key, cost, is_digits))| {
            let word = if is_digits {
                key.iter().map(u8::to_string).collect()
            } else {
                self.subject.spell(&self.codes(key))
            };
            Finding { key: joined(&[&word, &self.layout.options]), cost, odds, gives: Gives::Letters }
        })
    }

    fn plain(&self, line: u16, key: u8) -> u8 {
        self.tableau.plain[usize::from(line)][usize::from(key) % Alphabet::MOST_LETTERS]
    }

    fn codes(&self, key: &[u8]) -> Vec<u8> {
        key.iter().map(|&letter| self.subject.codes[usize::from(letter)]).collect()
    }

    /// Whether a shorter key does the same.
    fn repeats(&self, key: &[u8]) -> bool {
        self.layout.has_plain_key(self.subject, self.tableau)
            && (1..key.len()).any(|shorter| {
                key.len().is_multiple_of(shorter) && key[shorter..] == key[..key.len() - shorter]
            })
    }

    fn random_cost(&self, letters: usize) -> Cost {
        RANDOM
            + period_cost(self.layout.period)
            + (NAT * self.tableau.choices().ln() * letters as f64) as Cost
    }

    /// The nats that a key costs, and whether it is cheapest as Gronsfeld's digits.
    fn key_cost(&self, key: &[u8]) -> (f64, bool) {
        let (codes, tables) = (self.codes(key), self.subject.model.tables());
        let listed = tables.lexicon.walk(codes.iter().copied()).filter(|node| node.is_word());
        let word = listed.map_or(Cost::MAX, |node| WORD + self.vocabulary.alone(node.cost()));
        let phrase = PHRASE + period_cost(key.len()) + crate::ngrams::ngram_cost(&tables, codes.into_iter());
        let letters = word.min(phrase).min(self.random_cost(key.len()));
        let digits =
            DIGITS + period_cost(key.len()) + (NAT * std::f64::consts::LN_10 * key.len() as f64) as Cost;
        let is_digits = digits < letters && key.iter().all(|&letter| letter < 10) && self.tableau.distinct[1];
        (f64::from(if is_digits { digits } else { letters }) / NAT + self.layout.penalty, is_digits)
    }

    /// The best whole keys, as places in the alphabet.
    fn beam(&self, mut effort: Effort, budget: &Budget) -> Keys {
        let Self { subject, tableau, layout, vocabulary } = *self;
        let (ngrams, size, period) = (&subject.ngrams, subject.size(), layout.period);
        let mut places = layout.places.clone();
        let mut columns: Vec<usize> = (0..period).collect();
        // A text that runs backwards is read from its end, and then the key cannot be spelled as it is settled.
        if subject.is_backwards() {
            places.reverse();
            columns.reverse();
        }
        let mut keys = Keys::blank(period, 0);
        // For each key: its node in the lexicon, and what it has paid so far.
        let mut spelled: Vec<(Option<Node>, Cost)> =
            vec![((!subject.is_backwards()).then(|| vocabulary.root()), 0)];
        let mut settled = vec![false; period];
        for (done, column) in columns.into_iter().enumerate() {
            if budget.is_spent() {
                effort.width = 1;
            }
            let random = self.random_cost(done + 1);
            let spell = |parent: usize, letter: usize| {
                let node = spelled[parent].0.and_then(|node| vocabulary.child(node, subject.codes[letter]));
                let node = node.filter(|node| done + 1 < period || node.is_word());
                (node, node.map_or(random, |node| random.min(WORD + vocabulary.alone(node.prefix_cost()))))
            };
            let windows = Window::all(&places, column, &settled, ngrams);
            let mut shortlist = Shortlist::new(effort);
            for (parent, &(node, paid)) in spelled.iter().enumerate() {
                let (key, mut costs) =
                    (keys.key(parent), [keys.costs[parent] - paid; Alphabet::MOST_LETTERS]);
                for window in &windows {
                    let digit = |&(column, line, value): &(u8, u16, usize)| {
                        value * usize::from(self.plain(line, key[usize::from(column)]))
                    };
                    let row = ngrams.row(window.gaps + window.before.iter().map(digit).sum::<usize>());
                    let line = &tableau.plain[usize::from(window.line)];
                    costs[..size]
                        .iter_mut()
                        .zip(line)
                        .for_each(|(sum, &plain)| *sum += Cost::from(row[usize::from(plain)]));
                }
                // A key never gets cheaper as it grows, so most letters fall before the lexicon is asked.
                let least = if node.is_some() { paid } else { random };
                for (letter, &cost) in costs[..size].iter().enumerate() {
                    if cost + least <= shortlist.limit {
                        let (node, paid) = spell(parent, letter);
                        if node.is_some() || tableau.distinct[letter] {
                            shortlist.offer(Move::new(cost + paid, parent, letter as u8));
                        }
                    }
                }
            }
            let moves = shortlist.finish();
            spelled = moves.iter().map(|step| spell(step.parent(), step.letter().into())).collect();
            keys = keys.after(column, &moves);
            settled[column] = true;
        }
        keys
    }
}

/// A letter of the column being settled, and what is known of the letters before it.
struct Window {
    line: u16,
    /// The column and the line of each settled one, and what it is worth in the context.
    before: [(u8, u16, usize); 4],
    /// What the others are worth.
    gaps: usize,
}

impl Window {
    fn all(places: &[(u8, u16)], column: usize, settled: &[bool], ngrams: &LetterTable) -> Vec<Self> {
        let window = |at: usize| {
            let mut window = Self { line: places[at].1, before: Default::default(), gaps: 0 };
            for (distance, value) in ngrams.place_values().into_iter().enumerate() {
                match at.checked_sub(distance + 1).map(|earlier| places[earlier]) {
                    Some((column, line)) if settled[usize::from(column)] => {
                        window.before[distance] = (column, line, value)
                    }
                    _ => window.gaps += value * usize::from(ngrams.gap()),
                }
            }
            window
        };
        (0..places.len()).filter(|&at| usize::from(places[at].0) == column).map(window).collect()
    }
}
