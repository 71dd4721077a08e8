//! The Quagmires: Vigenère with keyed alphabets.
//!
//! Given both alphabets, letter counts give each column's slide. So words are tried for one alphabet or for both,
//! and two different words are sought in turn.

use cryptkicker_model::tables::{Cost, NAT, cost as cost_of};

use super::alphabets;
use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan, best_of};
use crate::ciphers::job::{Fault, Job};
use crate::ciphers::keys::Kind::{Marks, Word};
use crate::ciphers::keys::Part;
use crate::ciphers::square::Square as Row;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::keyword::Keywords;
use crate::rank::Rank;
use crate::score::chance;

const LONGEST_PERIOD: usize = 20;
/// With fewer letters in a column, its counts say too little.
const SHORTEST_COLUMN: usize = 12;
/// In a shorter text, some three words read better than the right ones.
const FEWEST_LETTERS: usize = 80;
/// The rows of the text that are counted, and the letters that are read.
const MOST_ROWS: usize = 150;
const SAMPLE: usize = 400;
/// Of the words that are best by letter counts, this many are read.
const WORDS_READ: usize = 60;
/// The pairs of words from which two different words are sought.
const STARTS: usize = 4;
/// With these odds for each letter, no other words need be tried.
const READS: f64 = 0.85;
/// The most letters that an alphabet may have here, which is also what the hot loop works on at once.
const LANES: usize = 32;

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
    let (size, places) = (subject.size(), subject.places(MOST_ROWS * LONGEST_PERIOD));
    let counts = |period: usize| {
        let mut counts = vec![vec![0; size]; period];
        places
            .iter()
            .take(MOST_ROWS * period)
            .enumerate()
            .for_each(|(at, &place)| counts[at % period][place] += 1);
        counts
    };
    let evidence = |period: usize| {
        let counts = counts(period);
        let letters: usize = counts.iter().flatten().sum();
        let cost: f64 =
            counts.iter().map(|column| chance::of_counts(column.iter().copied(), size, 1.0)).sum();
        (subject.chance - cost / NAT / letters as f64) * places.len() as f64
    };
    let periods = 2..=LONGEST_PERIOD.min(places.len() / SHORTEST_COLUMN);
    let mut periods: Vec<(f64, usize)> = periods
        .filter(|_| subject.is_varied() && places.len() >= FEWEST_LETTERS)
        .map(|it| (evidence(it), it))
        .collect();
    periods.highest_first(|it| it.0);
    let mut plans = Vec::new();
    for (rank, &(weight, period)) in periods.iter().enumerate().take(2) {
        let evidence = Evidence::new(
            weight,
            format!("in {period} columns, each has a language's counts under some key"),
        );
        let search = KeywordSearch { subject, counts: counts(period), places: subject.places(SAMPLE) };
        let work = [1e4, 1e5].map(|work| work * (period + 4) as f64);
        let words = Plan::new(evidence.clone(), work, move |stage, budget| search.words(stage > 0, budget));
        let own =
            (size <= LANES).then_some(words).into_iter().chain([alphabets::plan(subject, period, evidence)]);
        plans.extend(own.map(|plan| plan.penalised(4.0 * rank as f64)));
    }
    plans
}

/// The words of the plain and the cipher alphabet.
type Words<'w> = [(&'w [u8], f64); 2];

const STRAIGHT: (&[u8], f64) = (&[], 0.0);

struct KeywordSearch<'a> {
    subject: &'a Subject<'a>,
    /// How often each letter is in each column.
    counts: Vec<Vec<usize>>,
    places: Vec<usize>,
}

impl KeywordSearch<'_> {
    fn words(&self, is_long: bool, budget: &Budget) -> Vec<Finding> {
        const MOST_TURNS: usize = 4;
        let keywords = Keywords::of(self.subject.model, is_long);
        let is_read = |best: &(f64, Words)| best.0 > READS * self.places.len() as f64;
        let mut found = Vec::new();
        for changing in [[true, true], [true, false], [false, true]] {
            if !found.iter().any(is_read) {
                found.extend(self.scan(&keywords, [STRAIGHT; 2], changing, budget));
            }
        }
        found.highest_first(|it| it.0);
        if !found.iter().any(is_read) {
            let rows = self.aligning(&keywords, budget).into_iter().map(|word| [STRAIGHT, word]);
            found.extend(rows.filter_map(|words| self.scan(&keywords, words, [true, false], budget)));
            found.highest_first(|it| it.0);
            found.truncate(STARTS);
        }
        // Keyed alphabets end alike, so the best single word is a step towards the right two.
        for start in 0..found.len() {
            let mut best = found[start];
            for turn in (0..MOST_TURNS).filter(|_| !found.iter().any(is_read)) {
                let side = (turn + usize::from(found[start].1[1].0.is_empty())) % 2;
                match self.scan(&keywords, best.1, [side == 0, side == 1], budget) {
                    Some(better) if better.0 > best.0 => best = better,
                    _ if turn > 0 => break,
                    _ => {}
                }
            }
            found[start] = best;
        }
        found.dedup_by(|a, b| a.0 == b.0);
        best_of(found, |(_, words)| self.finding(words))
    }

    /// The best words, with their odds, when each word of a list takes the places that are `changing`.
    fn scan<'w>(
        &self,
        keywords: &'w Keywords,
        words: Words<'w>,
        changing: [bool; 2],
        budget: &Budget,
    ) -> Option<(f64, Words<'w>)> {
        let (keyed, fixed) = (self.keyed(), words.map(|(word, _)| self.keyed()(word)));
        let by_counts = |word: &[u8]| {
            let row = keyed(word);
            let rows = [0, 1].map(|side| if changing[side] { &row } else { &fixed[side] });
            Some((-f64::from(self.slides(rows, |_| {})) / NAT, row.digest()))
        };
        let read = |tried: crate::keyword::Tried<'w>| {
            let words =
                [0, 1].map(|side| if changing[side] { (tried.word, tried.cost) } else { words[side] });
            let (rows, mut slides) = (words.map(|(word, _)| keyed(word)), Vec::new());
            self.slides([&rows[0], &rows[1]], |slide| slides.push(slide));
            (self.odds(&rows, &slides) - cost(words), words)
        };
        keywords.best(WORDS_READ, budget, by_counts).into_iter().map(read).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The cipher words under which the columns' counts are most nearly slides of the first's, whatever the plain row.
    fn aligning<'w>(&self, keywords: &'w Keywords, budget: &Budget) -> Vec<(&'w [u8], f64)> {
        let (keyed, first) = (self.keyed(), &self.counts[0]);
        let total = (first.iter().sum::<usize>() + first.len()) as f64;
        let costs: Vec<Cost> = first.iter().map(|&count| cost_of((count + 1) as f64 / total)).collect();
        let odds = |word: &[u8]| {
            let row = keyed(word);
            let cost = self.slides_against(|cell| costs[usize::from(row.at(cell))], &row, |_| {});
            Some((-f64::from(cost) / NAT, row.digest()))
        };
        keywords.best(STARTS, budget, odds).into_iter().map(|tried| (tried.word, tried.cost)).collect()
    }

    fn keyed(&self) -> impl Fn(&[u8]) -> Row + Sync {
        let (places, size) = (self.subject.place_of_codes(), self.subject.size());
        move |word| Row::keyed(word.iter().map(|&code| places[usize::from(code)]), size)
    }

    /// Tells `each` the slide that each column's counts suggest, and gives their cost.
    #[inline]
    fn slides(&self, [plain, cipher]: [&Row; 2], each: impl FnMut(usize)) -> Cost {
        let Subject { alone, codes, .. } = self.subject;
        self.slides_against(|cell| alone[usize::from(codes[usize::from(plain.at(cell))])], cipher, each)
    }

    /// The same against any costs for the cells of the plain row.
    #[inline]
    fn slides_against(
        &self,
        cost: impl Fn(usize) -> Cost,
        cipher: &Row,
        mut each: impl FnMut(usize),
    ) -> Cost {
        let size = self.subject.size();
        // The plain row backwards and twice over, so that one letter's costs under every slide lie side by side.
        let mut costs = [0i16; 3 * LANES];
        for cell in 0..size {
            costs[size - 1 - cell] = cost(cell) as i16;
            costs[2 * size - 1 - cell] = costs[size - 1 - cell];
        }
        let column = |counts: &Vec<usize>| {
            let mut sums = [0i16; LANES];
            for (&count, &cell) in counts.iter().zip(&cipher.cells) {
                let costs = &costs[(size - 1 - usize::from(cell)) % LANES..][..LANES];
                sums.iter_mut()
                    .zip(costs)
                    .for_each(|(sum, cost)| *sum = sum.wrapping_add(cost.wrapping_mul(count as i16)));
            }
            let least = sums[..size].iter().copied().min().unwrap_or(0);
            each(sums.iter().position(|&sum| sum == least).unwrap_or(0));
            Cost::from(least)
        };
        self.counts.iter().map(column).sum()
    }

    fn odds(&self, [plain, cipher]: &[Row; 2], slides: &[usize]) -> f64 {
        let size = self.subject.size();
        let letter = |(&place, slide): (&usize, &usize)| {
            self.subject.codes[usize::from(plain.at((cipher.cell(place as u8) + size - slide) % size))]
        };
        self.subject.odds(&self.places.iter().zip(slides.iter().cycle()).map(letter).collect::<Vec<_>>())
    }

    /// The key, once each slide has been checked against the 5-grams.
    fn finding(&self, words: Words) -> Finding {
        let (subject, size) = (self.subject, self.subject.size());
        let (rows, mut slides) = (words.map(|(word, _)| self.keyed()(word)), Vec::new());
        self.slides([&rows[0], &rows[1]], |slide| slides.push(slide));
        for column in 0..slides.len() {
            let mut odds = |slide: usize| {
                slides[column] = slide;
                (self.odds(&rows, &slides), slide)
            };
            slides[column] =
                (0..size).map(&mut odds).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1);
        }
        let (indicator_cost, indicator, over) = self.indicator(&rows, &slides);
        let cost = cost(words) + indicator_cost;
        let mut key = [words[0].0, words[1].0, &indicator].map(|word| subject.spell(word)).join(",");
        if over > 0 {
            key = format!("{key},{}", subject.spell(&[subject.codes[usize::from(over)]]));
        }
        Finding { key, cost, odds: self.odds(&rows, &slides) - cost, gives: Gives::Letters }
    }

    /// The cheapest way to write the slides: its cost, the indicator, and the plain letter that it stands under.
    fn indicator(&self, [plain, cipher]: &[Row; 2], slides: &[usize]) -> (f64, Vec<u8>, u8) {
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

/// The nats that the words cost, with the choice among the four forms.
fn cost([plain, cipher]: Words) -> f64 {
    1.4 + plain.1 + if plain.0 == cipher.0 { 0.0 } else { cipher.1 }
}
