//! The Quagmires: Vigenère with keyed alphabets.
//!
//! Given both alphabets, letter counts give each column's slide. So only the alphabets are sought.

use cryptkicker_model::tables::NAT;
use rand::Rng;

use super::alphabets;
use super::slides::{LANES, MOST_ROWS, Slides, small_costs};
use crate::ciphers::attack::{Evidence, Method, Plan, any_of};
use crate::ciphers::job::{Fault, Job, common_factor};
use crate::ciphers::keyed::{Annealing, Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::{Marks, Word};
use crate::ciphers::keys::Part;
use crate::ciphers::square::{Cells, Square as Row};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;
use crate::rank::Rank;
use crate::score::chance;

const LONGEST_PERIOD: usize = 20;
/// With fewer letters in a column, its counts say too little.
const SHORTEST_COLUMN: usize = 9;
/// In a shorter text, some three words read better than the right ones.
const FEWEST_LETTERS: usize = 80;
/// The rows of the text that rank the periods, and the letters that are read.
const ROWS_COUNTED: usize = 150;
const SAMPLE: usize = 400;
/// The periods that are tried, if their evidence is this close to the best.
const PERIODS: (usize, f64) = (3, 6.0);
/// The nats that choosing one of the four forms costs.
const FORM: f64 = 1.4;
/// About what each column's slide costs, which keeps a walk from preferring twice the period.
const SLIDE: f64 = 2.5;
/// So many letters with no J are likelier a square's, whose columns differ too. The second is then the most evidence.
const OF_A_SQUARE: (usize, f64) = (170, 3.5);
const ONE_WORD: Difficulty = Difficulty {
    slowness: 3.0,
    fewest: (FEWEST_LETTERS, 150),
    phrases: Annealing { steps: 1500, walks: 24, temperature: 42.0 },
    free: Annealing { steps: 6000, walks: 12, temperature: 25.0 },
};
const TWO_WORDS: Difficulty = Difficulty {
    slowness: 3.0,
    fewest: (100, 300),
    phrases: Annealing { steps: 5000, walks: 16, temperature: 37.0 },
    free: Annealing { steps: 20_000, walks: 8, temperature: 20.0 },
};

pub(in crate::ciphers) static QUAGMIRE: Cipher = Cipher {
    name: "quagmire",
    title: "Quagmire",
    family: Family::Periodic,
    summary: "Vigenère with keyed alphabets: the cipher alphabet slides until the indicator's next letter stands \
              under plain A, or under the letter that is named. Or each place in the period has an alphabet of its own.",
    key: &[
        Part::new("plain word", Word).usually(6, 10).optional(),
        Part::new("cipher word", Word).usually(6, 10).optional(),
        Part::new("indicator", Word).usually(4, 6),
        Part::new("plain letter over the indicator", Marks).optional(),
    ],
    key_form: "the plain word, the cipher word and the indicator, of which the first two may be empty, then \
               optionally the plain letter over the indicator; or alphabets with / between them",
    example: "GARDEN,,FLOWER",
    frequency: 18,
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn apply(job: &mut Job) -> Result<String, Fault> {
    let size = job.size();
    let row =
        |job: &Job, word: &str| Ok(Row::keyed(job.key.letters(word)?.into_iter().map(usize::from), size));
    let first = job.key.next().unwrap_or_default();
    let alphabets: Vec<Vec<u8>> = if first.contains('/') {
        first
            .split('/')
            .map(|word| Ok(row(job, word)?.holds[..size].to_vec()))
            .collect::<Result<_, Fault>>()?
    } else {
        let second = job.key.next().unwrap_or_default();
        let (plain, cipher) = (row(job, first)?, row(job, second)?);
        let indicator = job.key.word()?;
        let over = match job.key.next().filter(|part| !part.is_empty()) {
            Some(part) => job.key.letter(part, "plain letter over the indicator")?,
            None => 0,
        };
        let alphabet = |indicator: u8| {
            let slide = cipher.cell(indicator) + size - plain.cell(over);
            (0..size as u8).map(|letter| cipher.at((plain.cell(letter) + slide) % size)).collect()
        };
        indicator.into_iter().map(alphabet).collect()
    };
    Ok(alphabets::apply(job, &alphabets))
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let (size, places) = (subject.size(), subject.places(ROWS_COUNTED * LONGEST_PERIOD));
    let evidence = |period: usize| {
        let (mut counts, counted) =
            (vec![vec![0; size]; period], &places[..places.len().min(ROWS_COUNTED * period)]);
        counted.iter().enumerate().for_each(|(at, &place)| counts[at % period][place] += 1);
        let cost: f64 =
            counts.iter().map(|column| chance::of_counts(column.iter().copied(), size, 1.0)).sum();
        (subject.chance - cost / NAT / counted.len() as f64) * places.len() as f64
            - subject.period_cost(period, 0.0)
    };
    let is_fit = subject.is_varied() && places.len() >= FEWEST_LETTERS;
    let periods = (2..=LONGEST_PERIOD.min(places.len() / SHORTEST_COLUMN)).filter(|_| is_fit);
    let mut periods: Vec<(f64, usize)> = periods.map(|period| (evidence(period), period)).collect();
    periods.highest_first(|it| it.0);
    if subject.letters.len() >= OF_A_SQUARE.0 && subject.counts[usize::from(subject.code('j'))] == 0 {
        let excess = periods.first().map_or(0.0, |best| (best.0 - OF_A_SQUARE.1).max(0.0));
        periods.iter_mut().for_each(|period| period.0 -= excess);
    }
    let reason = |period: usize| format!("in {period} columns, each has a language's counts under some key");
    let free = |(rank, &(weight, period)): (usize, &(f64, usize))| {
        alphabets::plan(subject, period, Evidence::new(weight, reason(period))).penalised(4.0 * rank as f64)
    };
    let mut plans: Vec<Plan> = periods.iter().enumerate().take(2).map(free).collect();
    let Some(&(best, likeliest)) = periods.first().filter(|_| size <= LANES) else { return plans };
    let evidence = Evidence::new(any_of(periods.iter().map(|it| it.0)), reason(likeliest));
    let likely = || periods.iter().take(PERIODS.0).filter(|it| it.0 > best - PERIODS.1);
    let form =
        |&(weight, period): &(f64, usize), is_keyed| (weight, Quagmire::new(subject, period, is_keyed));
    let of_one =
        likely().flat_map(|it| [[true; 2], [true, false], [false, true]].map(|is_keyed| form(it, is_keyed)));
    plans.extend(
        KeyedSearch::<1>::weighed(subject, Cells::row(subject.alphabet), of_one)
            .plans(evidence.clone(), ONE_WORD),
    );
    let of_two = KeyedSearch::<2>::weighed(
        subject,
        Cells::row(subject.alphabet),
        likely().map(|it| form(it, [true; 2])),
    );
    plans.extend(of_two.plans(evidence, TWO_WORDS));
    plans
}

/// The text under one period. The plain row is the key's first alphabet and the cipher row its last, or straight.
struct Quagmire<'a> {
    subject: &'a Subject<'a>,
    is_keyed: [bool; 2],
    straight: Row,
    /// Each letter with its column, and the first letters of each column.
    letters: Vec<[u8; 2]>,
    columns: Vec<Vec<u8>>,
    costs: [u8; LANES],
}

type Slid = [u8; LANES];

impl<'a> Quagmire<'a> {
    fn new(subject: &'a Subject<'a>, period: usize, is_keyed: [bool; 2]) -> Self {
        let places: Vec<u8> = subject.places(SAMPLE).into_iter().map(|place| place as u8).collect();
        let column =
            |column: usize| places[column..].iter().step_by(period).take(MOST_ROWS).copied().collect();
        Self {
            subject,
            is_keyed,
            straight: Row::keyed(0..0, subject.size()),
            letters: places.iter().enumerate().map(|(at, &place)| [place, (at % period) as u8]).collect(),
            columns: (0..period).map(column).collect(),
            costs: small_costs(subject),
        }
    }

    fn rows<'k, const N: usize>(&'k self, key: &'k [Row; N]) -> [&'k Row; 2] {
        [(0, 0), (1, N - 1)].map(|(side, own)| if self.is_keyed[side] { &key[own] } else { &self.straight })
    }

    /// For each column, how far the plain row must move on to undo the slide that its counts suggest.
    #[inline]
    fn by_counts(&self, [plain, cipher]: [&Row; 2]) -> Slid {
        let (size, mut slid) = (self.subject.size(), [0; LANES]);
        let slides = Slides::new(plain, size, &self.costs);
        for (own, column) in slid.iter_mut().zip(&self.columns) {
            *own = (size - slides.best(column.iter().map(|&place| cipher.cell(place)))) as u8;
        }
        slid
    }

    #[inline]
    fn letter(&self, [plain, cipher]: [&Row; 2], slid: &Slid, [place, column]: [u8; 2]) -> u8 {
        plain.round(cipher.cell(place) + usize::from(slid[usize::from(column) % LANES]), self.subject.size())
    }

    /// The same, once each has been checked against the 5-grams.
    fn by_reading(&self, rows: [&Row; 2]) -> Slid {
        /// The letters for each column that this takes.
        const ROWS: usize = 25;
        let (mut slid, mut plain) = (self.by_counts(rows), Vec::new());
        for column in 0..self.columns.len() {
            let cost = |&own: &u8| {
                slid[column] = own;
                let letters = self.letters.iter().take(ROWS * self.columns.len());
                plain.clear();
                plain
                    .extend(letters.map(|&it| self.subject.codes[usize::from(self.letter(rows, &slid, it))]));
                self.subject.cost(&plain)
            };
            slid[column] = (1..=self.subject.size() as u8).min_by_key(cost).unwrap_or(0);
        }
        slid
    }

    /// The cheapest way to write the slides: its cost, the indicator, and the plain letter that it stands under.
    fn indicator(&self, [plain, cipher]: [&Row; 2], slides: &[usize]) -> (f64, Vec<u8>, u8) {
        /// Against the plain row's first letter, as in Kryptos, and against any other but A.
        const FIRST: f64 = 1.0;
        const OTHER: f64 = 4.5;
        let (subject, size) = (self.subject, self.subject.size());
        let free = 2.0 + slides.len() as f64 * (size as f64).ln();
        let under = |over: u8| {
            let letter =
                |slide: &usize| subject.codes[usize::from(cipher.at((plain.cell(over) + slide) % size))];
            let indicator: Vec<u8> = slides.iter().map(letter).collect();
            let penalty = match over {
                0 => 0.0,
                _ if plain.cell(over) == 0 => FIRST,
                _ => OTHER,
            };
            (penalty + subject.word_cost(&indicator).map_or(free, |word| word.min(free)), indicator, over)
        };
        (1..size as u8).map(under).fold(under(0), |best, other| if other.0 < best.0 { other } else { best })
    }
}

impl<const N: usize> Scheme<N> for Quagmire<'_> {
    const IS_ROUGH: bool = true;

    fn len(&self) -> usize {
        self.letters.len() & !1
    }

    #[inline]
    fn reader<'k>(&'k self, key: &'k [Row; N]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let rows = self.rows(key);
        let slid = self.by_counts(rows);
        move |at| self.letters.as_chunks::<2>().0[at].map(|letter| self.letter(rows, &slid, letter))
    }

    fn plain(&self, key: &[Row; N], pairs: usize) -> Vec<u8> {
        let rows = self.rows(key);
        let slid = self.by_reading(rows);
        self.letters[..2 * pairs].iter().map(|&letter| self.letter(rows, &slid, letter)).collect()
    }

    fn write(&self, key: &[Row; N], namer: &mut Namer) -> String {
        let (subject, rows, names) = (self.subject, self.rows(key), key.map(|row| namer.name(&row)));
        let slid = &self.by_reading(rows)[..self.columns.len()];
        let slides: Vec<usize> = slid.iter().map(|&own| subject.size() - usize::from(own)).collect();
        let period = (1..slides.len())
            .find(|&it| slides.len().is_multiple_of(it) && slides[it..] == slides[..slides.len() - it]);
        let (cost, indicator, over) = self.indicator(rows, &slides[..period.unwrap_or(slides.len())]);
        namer.cost += cost - SLIDE * slid.len() as f64;
        let [plain, cipher] =
            [(0, 0), (1, N - 1)].map(|(side, own)| if self.is_keyed[side] { &names[own] } else { "" });
        let over = if over > 0 { format!(",{}", subject.spell_places(&[over])) } else { String::new() };
        format!("{plain},{cipher},{}{over}", subject.spell(&indicator))
    }

    fn penalty(&self) -> f64 {
        FORM + SLIDE * self.columns.len() as f64
    }

    /// Each row goes round. So do all together in steps of more than one, if they meet every letter so.
    fn turn(&self, key: &mut [Row; N], size: usize, random: &mut Random) {
        let (times, turning) = (random.random_range(1..size), random.random_range(0..N));
        let times = if self.is_keyed == [true; 2] && common_factor(times, size) == 1 { times } else { 1 };
        for (number, row) in key.iter_mut().enumerate() {
            let right = if number == turning { random.random_range(0..size) } else { 0 };
            row.rearrange(size, |cell| (cell * times + right) % size);
        }
    }
}
