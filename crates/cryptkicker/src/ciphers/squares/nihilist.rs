//! The Nihilist cipher.
//!
//! A sum leaves few choices for the number that was added, so each column of the period has only a few. Under a
//! keyword's square they are tried together; without one, the right choices make a substitution.

use std::sync::Arc;

use cryptkicker_model::tables::{Cost, NAT};

use crate::Budget;
use crate::ciphers::attack::at_stage;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Annealing, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::keys::joined;
use crate::ciphers::recipe::Ingredient::KeyGiven;
use crate::ciphers::square::{CELLS, SQUARE};
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::{NO_LETTER, Subject};
use crate::ciphers::{Cipher, Effect, Family};
use crate::keyword::{Keywords, Tried};
use crate::ngrams::Cursor;
use crate::optimize::beam::Effort;
use crate::optimize::stream::Stream;
use crate::parallel;
use crate::rank::Rank;
use crate::score::chance;
use crate::text::Tokens;

/// The numbers that are searched, and that a keyword is tried on.
const SAMPLE: usize = 600;
const WORD_SAMPLE: usize = 80;
const FEWEST_NUMBERS: usize = 12;
const LONGEST_PERIOD: usize = 25;
const PERIODS_TRIED: usize = 2;
/// One number in this many may be a slip.
const SLIPS: usize = 60;
/// What it says when a sum fits the number that is supposed to have been added.
const FITS: f64 = 0.6;
/// For each stage, the squares that are best by letter counts and so are read.
const SQUARES_READ: [usize; 2] = [300, 3000];
const FEWEST_FOR_FREE_KEY: usize = 50;
const ANNEALINGS: [Annealing; 2] = [
    Annealing { steps: 4_000, walks: 8, temperature: 30.0 },
    Annealing { steps: 10_000, walks: 64, temperature: 30.0 },
];

pub(in crate::ciphers) static NIHILIST: Cipher = Cipher {
    name: "nihilist",
    title: "Nihilist",
    family: Family::Squares,
    summary: "Each letter's row and column in the square make a number, and those of a word are added in turn. \
              With mod100, a sum loses its hundred.",
    key: &[SQUARE, Part::new("added word", Word).usually(4, 6), Part::variant(&["mod100"]), CELLS],
    key_form: "the square's word and the added word, then any of mod100, and no-k, no-q, no-w, no-z or 6x6",
    example: "ZEBRAS,RUSSIAN",
    effect: Effect::Rewrites,
    frequency: 50,
    recipe: Some(&[KeyGiven]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn number(cell: usize, side: usize) -> usize {
    10 * (cell / side + 1) + cell % side + 1
}

/// The cell whose number makes `sum` with that of the cell `added`, with or without the sum's hundred.
fn cell(sum: usize, added: usize, side: usize) -> Option<u8> {
    let own = (sum % 100 + 100 - number(added, side)) % 100;
    let (row, column) = ((own / 10).checked_sub(1)?, (own % 10).checked_sub(1)?);
    (row < side && column < side && sum < 200).then_some((row * side + column) as u8)
}

/// The numbers in a run of digits. Without their hundreds they may be run together.
fn sums(digits: &str) -> impl Iterator<Item = usize> {
    let groups = digits.as_bytes().chunks(if digits.len() > 3 { 2 } else { 3 });
    groups.map(|group| group.iter().fold(0, |sum, digit| 10 * sum + usize::from(digit - b'0')))
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (drops_hundred, cells) = (job.key.option("mod100"), Cells::of(job));
    let (square, side) = (cells.keyed(job)?, cells.side);
    let word = job.alphabet.fold(job.key.required()?);
    let added: Vec<usize> = cells.places(&word).map(|place| square.cell(place)).collect();
    if added.is_empty() {
        return Err(Fault::Key("the added word has no letters".into()));
    }
    job.sketch.size = Some(("period", added.len()));
    let mut added = added.into_iter().cycle();
    if job.way == Way::Encipher {
        let sums = cells
            .places(job.text)
            .zip(added)
            .map(|(place, added)| number(square.cell(place), side) + number(added, side));
        let written = sums.map(|sum| format!("{:02}", if drops_hundred { sum % 100 } else { sum }));
        return job.join(written, " ");
    }
    let letter = |(sum, added)| {
        cell(sum, added, side).map_or('?', |cell| cells.characters[usize::from(square.at(cell.into()))])
    };
    let letters = |digits: &str| sums(digits).zip(&mut added).map(letter).collect();
    Ok(Tokens::new(job.text, |mark| mark.is_ascii_digit()).rewrite(letters))
}

/// What the sums allow under one period.
#[derive(Clone)]
struct Period {
    /// For each column, the cells that may have been added, as bits.
    allowed: Vec<u64>,
    /// The log of how much likelier that makes them.
    weight: f64,
}

fn members(bits: u64) -> impl Iterator<Item = usize> + Clone {
    (0..64).filter(move |bit| bits >> bit & 1 == 1)
}

struct Sums<'a> {
    subject: Subject<'a>,
    cells: Cells,
    sums: Vec<usize>,
    /// What the whole text costs as chance.
    chance: f64,
}

impl Sums<'_> {
    fn period(&self, period: usize) -> Option<Period> {
        let (mut allowed, mut slips, mut weight) = (Vec::new(), 0, FITS * self.sums.len() as f64);
        for column in 0..period {
            let sums = || self.sums[column..].iter().step_by(period);
            let misses =
                |added: usize| sums().filter(|&&sum| cell(sum, added, self.cells.side).is_none()).count();
            let misses: Vec<usize> = (0..self.cells.len()).map(misses).collect();
            let fewest = misses.iter().copied().min()?;
            slips += fewest;
            if slips > self.sums.len() / SLIPS {
                return None;
            }
            allowed.push(
                (0..misses.len())
                    .filter(|&added| misses[added] == fewest)
                    .fold(0u64, |bits, added| bits | 1 << added),
            );
            weight += (f64::from(allowed[column].count_ones()) / self.cells.len() as f64).ln() - 1.0;
        }
        Some(Period { allowed, weight })
    }

    /// The plain cell at a position. A slip reads as the last.
    fn plain(&self, at: usize, added: usize) -> u8 {
        cell(self.sums[at], added, self.cells.side).unwrap_or(self.cells.len() as u8 - 1)
    }

    fn options(&self) -> String {
        let drops_hundred = self.sums.iter().any(|&sum| sum < number(0, self.cells.side) * 2);
        if drops_hundred { "mod100".into() } else { String::new() }
    }

    /// The nats of the added word's cost that the sums' ranges settle.
    fn settled(&self, period: &Period) -> f64 {
        period.allowed.iter().map(|bits| (self.cells.len() as f64 / f64::from(bits.count_ones())).ln()).sum()
    }

    fn words(&self, period: &Period, stage: usize, budget: &Budget) -> Vec<Finding> {
        let (subject, length) = (&self.subject, self.sums.len().min(WORD_SAMPLE));
        let column = |(column, &bits): (usize, &u64)| -> Vec<Vec<u8>> {
            let ats = (column..length).step_by(period.allowed.len());
            members(bits).map(|added| ats.clone().map(|at| self.plain(at, added)).collect()).collect()
        };
        let columns: Vec<_> = period.allowed.iter().enumerate().map(column).collect();
        let (keyed, codes) = (self.cells.squares(subject.model), self.cells.codes(subject));
        let by_counts = |word: &[u8]| {
            let square = keyed(word);
            let costs = square.holds.map(|place| subject.alone[usize::from(codes[usize::from(place)])]);
            let cost =
                |cells: &Vec<u8>| cells.iter().map(|&cell| costs[usize::from(cell) % 64]).sum::<Cost>();
            let total: Cost = columns.iter().filter_map(|choices| choices.iter().map(cost).min()).sum();
            Some((-f64::from(total) / NAT, square.digest()))
        };
        let keywords = Keywords::of(subject.model, stage > 0);
        let mut tried = keywords.best(SQUARES_READ[stage], budget, by_counts);
        tried.push(Tried { word: &[], cost: 2.0, odds: 0.0 });
        let read = |tried: &Tried| self.under(&keyed(tried.word), &codes, tried, period, budget);
        let mut found: Vec<Finding> = parallel::map(&tried, read).concat();
        found.highest_first(|it| it.odds);
        found.truncate(24);
        found
    }

    /// The added words that read under one square.
    fn under(
        &self,
        square: &Square,
        codes: &[u8],
        word: &Tried,
        period: &Period,
        budget: &Budget,
    ) -> Vec<Finding> {
        let (subject, ngrams) = (&self.subject, &self.subject.ngrams);
        let mut ats: Vec<usize> = (0..self.sums.len().min(WORD_SAMPLE)).collect();
        if subject.is_backwards() {
            ats.reverse();
        }
        let parts: Vec<u8> = ats.iter().map(|at| (at % period.allowed.len()) as u8).collect();
        let code = |cell: u8| codes[usize::from(square.at(cell.into()))];
        let read = |cursor: &mut Cursor, at: usize, added: u8| match code(self.plain(ats[at], added.into())) {
            letter if letter < ngrams.gap() => cursor.read(ngrams, letter),
            _ => NO_LETTER,
        };
        let stream = Stream { parts: &parts, allowed: &period.allowed, is_one_to_one: false };
        let keys =
            stream.search(Cursor::new(ngrams, ngrams.gap()), read, Effort { width: 16, margin: 130 }, budget);
        let finding = |number: usize| {
            let odds = subject.chance * ats.len() as f64 - f64::from(keys.costs[number]) / NAT;
            let added = (odds > 0.0).then(|| keys.key(number))?;
            let (settled, free) =
                (self.settled(period), 1.5 + added.len() as f64 * (self.cells.len() as f64).ln());
            let letters: Vec<u8> = added.iter().map(|&cell| code(cell)).collect();
            let whole = subject.word_cost(&letters).map_or(free, |cost| cost.min(free));
            let (cost, paid) = (word.cost + (whole - settled).max(0.0), whole.min(settled));
            let added =
                self.cells.spell(&added.iter().map(|&cell| square.at(cell.into())).collect::<Vec<_>>());
            let words = format!("{},{added}", subject.spell(word.word));
            let key = joined(&[&words, &self.options(), self.cells.option]);
            Some(Finding { key, cost, odds: odds - cost, gives: Gives::Decoded(self.chance - paid) })
        };
        (0..keys.len().min(4)).filter_map(finding).collect()
    }

    /// The likeliest ways to take the added numbers off: those that leave the counts most uneven.
    fn subtractions(&self, period: &Period, most: usize) -> Vec<Subtracted> {
        const KEPT_AT_EACH_COLUMN: usize = 200;
        let mut keys: Vec<(Vec<u8>, [usize; 64])> = vec![(Vec::new(), [0; 64])];
        for (column, &bits) in period.allowed.iter().enumerate() {
            let extend = |(key, counts): &(Vec<u8>, [usize; 64]), added: usize| {
                let (mut counts, ats) = (*counts, (column..self.sums.len()).step_by(period.allowed.len()));
                ats.for_each(|at| counts[usize::from(self.plain(at, added))] += 1);
                ([key, &[added as u8][..]].concat(), counts)
            };
            keys = keys.iter().flat_map(|key| members(bits).map(move |added| extend(key, added))).collect();
            keys.sort_by_cached_key(|(_, counts)| {
                std::cmp::Reverse(counts.iter().map(|&count| (count as u64).pow(2)).sum::<u64>())
            });
            keys.truncate(KEPT_AT_EACH_COLUMN);
        }
        let penalty = period.allowed.iter().map(|bits| f64::from(bits.count_ones()).ln()).sum();
        let subtracted = |(added, _): (Vec<u8>, _)| {
            let cells =
                (0..self.sums.len()).map(|at| self.plain(at, added[at % added.len()].into())).collect();
            Subtracted { cells, added, options: self.options(), penalty }
        };
        keys.into_iter().take(most).map(subtracted).collect()
    }
}

/// The sums without the added numbers, which is a substitution.
struct Subtracted {
    cells: Vec<u8>,
    added: Vec<u8>,
    options: String,
    penalty: f64,
}

impl Scheme<1> for Subtracted {
    fn len(&self) -> usize {
        self.cells.len() & !1
    }

    fn reader<'k>(&'k self, [square]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        |at| self.cells.as_chunks::<2>().0[at].map(|cell| square.at(cell.into()))
    }

    fn write(&self, [square]: &[Square; 1], namer: &mut Namer) -> String {
        let (word, cells) = (namer.name(square), namer.cells);
        let added: Vec<u8> = self.added.iter().map(|&cell| square.at(cell.into())).collect();
        joined(&[&format!("{word},{}", cells.spell(&added)), &self.options])
    }

    fn penalty(&self) -> f64 {
        self.penalty
    }
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    if subject.is_lettered || subject.text.len() > super::LONGEST {
        return Vec::new();
    }
    let mut all: Vec<usize> =
        Tokens::new(subject.text, |mark| mark.is_ascii_digit()).iter().flat_map(sums).collect();
    let mut counts = [0; 100];
    all.iter().for_each(|sum| counts[sum % 100] += 1);
    let chance = f64::from(chance::of_tally(&counts, counts.len())) / NAT;
    if all.len() < FEWEST_NUMBERS.max(subject.letters.len()) {
        return Vec::new();
    }
    all.truncate(SAMPLE);
    let periods = |cells: Cells| {
        let sums = Sums { subject: subject.of_symbols(), cells, sums: all.clone(), chance };
        let mut periods: Vec<Period> =
            (1..=LONGEST_PERIOD.min(all.len() / 3)).filter_map(|it| sums.period(it)).collect();
        periods.highest_first(|it| it.weight);
        (!periods.is_empty()).then(|| (Arc::new(sums), periods))
    };
    let mut cells = Cells::all(subject.alphabet);
    let larger = cells.pop().filter(|_| !cells.is_empty());
    let usual = Cells::usual(subject.alphabet);
    let Some((sums, periods)) = periods(usual).or_else(|| periods(larger?)) else { return Vec::new() };
    let mut plans = Vec::new();
    for (rank, period) in periods.into_iter().take(PERIODS_TRIED).enumerate() {
        let reason =
            format!("its numbers are sums of two cells of a square, in {} columns", period.allowed.len());
        let (evidence, penalty) = (Evidence::new(period.weight, reason), 2.0 * rank as f64);
        let (own, its) = (sums.clone(), period.clone());
        plans.push(
            Plan::new(evidence.clone(), [1e4, 8e4], move |stage, budget| own.words(&its, stage, budget))
                .penalised(penalty),
        );
        let (sums, length) = (sums.clone(), all.len());
        let anneal = move |stage: usize, budget: &Budget| {
            let mut search = KeyedSearch::new(
                &sums.subject,
                sums.cells.clone(),
                sums.subtractions(&period, at_stage(&ANNEALINGS, stage).walks / 2),
            );
            search.gives = Gives::Decoded(chance - sums.settled(&period));
            search.free(at_stage(&ANNEALINGS, stage), stage, budget)
        };
        let free = Plan::new(evidence, ANNEALINGS.map(|annealing| annealing.work(length)), anneal).endless();
        plans.extend((length >= FEWEST_FOR_FREE_KEY).then(|| free.penalised(penalty + 1.0)));
    }
    plans
}
