//! The most general periodic cipher, in which each place in the period has an alphabet of its own.

use cryptkicker_model::tables::Cost;
use rand::Rng;

use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Plan, at_stage, cost_of_order};
use crate::ciphers::job::{Job, Way, common_factor};
use crate::ciphers::square::Square as Row;
use crate::ciphers::subject::Subject;
use crate::optimize::anneal::{self, Random, Schedule};
use crate::rank::Rank;
use crate::score::PairTable;

/// The letters of each column that are read, and the fewest that can give a free alphabet.
const MOST_ROWS: usize = 200;
const FEWEST_ROWS_FOR_FREE: usize = 45;
/// For each stage, the walks and their steps for each column. The first has none, and tries affine alphabets.
const STAGES: [(usize, usize); 3] = [(0, 0), (2, 6_000), (8, 15_000)];
/// Against this form.
const DOUBT: f64 = 1.5;

/// Applies the alphabets in turn. Each has the cipher letter for every plain one.
pub(super) fn apply(job: &mut Job, alphabets: &[Vec<u8>]) -> String {
    let letters = job.alphabet.letters();
    let straight = letters.iter().copied();
    let rows =
        alphabets.iter().flatten().flat_map(|&place| letters[usize::from(place)].to_uppercase().next());
    job.sketch.draw("Alphabets", letters.len(), straight.chain(rows));
    job.sketch.size = Some(("period", alphabets.len()));
    let rows: Vec<Row> =
        alphabets.iter().map(|row| Row::keyed(row.iter().map(|&it| it.into()), row.len())).collect();
    let (mut rows, way) = (rows.iter().cycle(), job.way);
    job.each_letter(|letter| {
        rows.next().map_or(letter, |row| {
            if way == Way::Encipher { row.at(letter).into() } else { row.cell(letter as u8) }
        })
    })
}

pub(super) fn plan<'a>(subject: &'a Subject<'a>, period: usize, evidence: Evidence) -> Plan<'a> {
    let places: Vec<u8> = subject.places(MOST_ROWS * period).into_iter().map(|place| place as u8).collect();
    let stages = if places.len() < FEWEST_ROWS_FOR_FREE * period { 1 } else { STAGES.len() };
    let work = |&(walks, steps): &(usize, usize)| {
        1e3 + (walks * steps) as f64 * (period * places.len()) as f64 * 0.0005
    };
    let work: Vec<f64> = STAGES[..stages].iter().map(work).collect();
    let search = AlphabetSearch { subject, period, places };
    let run = move |stage: usize, budget: &Budget| {
        let size = subject.size();
        vec![match stage {
            0 => search.finding(&search.affine(), (0.5 * (size * size) as f64).ln()),
            _ => search.finding(&search.free(stage, budget), cost_of_order(size) - cost_of_order(size / 4)),
        }]
    };
    let plan = Plan::new(evidence, work, run).penalised(DOUBT);
    if stages > 1 { plan.endless() } else { plan }
}

struct AlphabetSearch<'a> {
    subject: &'a Subject<'a>,
    period: usize,
    places: Vec<u8>,
}

impl AlphabetSearch<'_> {
    fn counts(&self, column: usize) -> Vec<Cost> {
        let mut counts = vec![0; self.subject.size()];
        self.places[column..].iter().step_by(self.period).for_each(|&place| counts[usize::from(place)] += 1);
        counts
    }

    fn alone(&self, plain: usize) -> Cost {
        self.subject.alone[usize::from(self.subject.codes[plain])]
    }

    fn odds(&self, key: &[Row]) -> f64 {
        let letter = |(&place, row): (&u8, &Row)| self.subject.codes[row.cell(place)];
        self.subject.odds(&self.places.iter().zip(key.iter().cycle()).map(letter).collect::<Vec<_>>())
    }

    /// For each column, the affine alphabet that its counts suggest, or one of the next few if that reads better.
    fn affine(&self) -> Vec<Row> {
        const RIVALS: usize = 6;
        let size = self.subject.size();
        let best = |column: usize| {
            let counts = self.counts(column);
            let keys = (1..size)
                .filter(|&times| common_factor(times, size) == 1)
                .flat_map(|times| (0..size).map(move |plus| (times, plus)));
            let mut keys: Vec<(usize, usize)> = keys.collect();
            keys.sort_by_cached_key(|(times, plus)| {
                (0..size).map(|plain| counts[(times * plain + plus) % size] * self.alone(plain)).sum::<Cost>()
            });
            let row = |&(times, plus): &(usize, usize)| {
                Row::keyed((0..size).map(|plain| (times * plain + plus) % size), size)
            };
            keys.iter().take(RIVALS).map(row).collect::<Vec<_>>()
        };
        let rivals: Vec<Vec<Row>> = (0..self.period).map(best).collect();
        let mut key: Vec<Row> = rivals.iter().map(|rows| rows[0]).collect();
        for (column, rows) in rivals.iter().enumerate() {
            let mut odds = |&row: &Row| {
                key[column] = row;
                (self.odds(&key), row)
            };
            key[column] =
                rows.iter().map(&mut odds).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(rows[0], |best| best.1);
        }
        key
    }

    /// Anneals from the alphabets that match each column's counts to the language's, rank for rank.
    fn free(&self, stage: usize, budget: &Budget) -> Vec<Row> {
        let (subject, size, (walks, steps)) = (self.subject, self.subject.size(), at_stage(&STAGES, stage));
        let by_rank = |column: usize| {
            let (counts, mut plain, mut cipher) =
                (self.counts(column), Vec::from_iter(0..size), Vec::from_iter(0..size));
            plain.lowest_first(|&plain| self.alone(plain));
            cipher.lowest_first(|&place| -counts[place]);
            let mut pairs: Vec<(usize, usize)> = plain.into_iter().zip(cipher).collect();
            pairs.sort_unstable();
            Row::keyed(pairs.into_iter().map(|pair| pair.1), size)
        };
        let start: Vec<Row> = (0..self.period).map(by_rank).collect();
        let table = PairTable::new(&subject.ngrams, &subject.codes, subject.is_backwards(), None);
        let text: Vec<(u8, u8)> =
            self.places.iter().enumerate().map(|(at, &place)| ((at % self.period) as u8, place)).collect();
        let pairs = text.as_chunks::<2>().0;
        let walk = |key: Vec<Row>, steps: usize, random: &mut Random| {
            let mut present = Default::default();
            let cost = |key: &Vec<Row>, limit| {
                let pair =
                    |at: usize| pairs[at].map(|(column, place)| key[usize::from(column)].cell(place) as u8);
                table.cost_within(pairs.len(), pair, limit, &mut present)
            };
            let change = |key: &mut Vec<Row>, random: &mut Random| {
                key[random.random_range(0..self.period)]
                    .swap(random.random_range(0..size), random.random_range(0..size));
            };
            anneal::anneal(
                key,
                Schedule { steps, hottest: 45.0, coolest: 10.0 },
                random,
                change,
                cost,
                budget,
            )
        };
        anneal::tournament(vec![start; walks], steps * self.period, subject.seed(stage), walk, |_| false)
            .swap_remove(0)
    }

    /// `each` is what one alphabet costs.
    fn finding(&self, key: &[Row], each: f64) -> Finding {
        let alphabets: Vec<String> =
            key.iter().map(|row| self.subject.spell_places(&row.holds[..self.subject.size()])).collect();
        let cost = each * self.period as f64;
        Finding { key: alphabets.join("/"), cost, odds: self.odds(key) - cost, gives: Gives::Letters }
    }
}
