//! ADFGX and ADFGVX: a Polybius square whose labels are then transposed.
//!
//! The right order of the columns makes the pairs of labels repeat most. What is left is a substitution.

use cryptkicker_model::tables::{Cost, NAT};

use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Annealing, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::Order;
use crate::ciphers::keys::Part;
use crate::ciphers::square::SQUARE;
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::transposition::{Ordered, Repeats, Shuffle, best_orders};
use crate::ciphers::{Cipher, Effect, Family};
use crate::rank::Rank;
use crate::score::chance;
use crate::text::name_of;

const FEWEST_LABELS: usize = 40;
/// Against other labels than the cipher's own.
const OTHER_LABELS: f64 = 3.0;
/// For each stage: the widest grid, and the steps for each pair of its columns.
const STAGES: [(usize, usize); 3] = [(8, 40), (12, 150), (16, 500)];
const ANNEALING: Annealing = Annealing { steps: 3_000, walks: 16, temperature: 30.0 };

pub(in crate::ciphers) static ADFGX: Cipher = Cipher {
    name: "adfgx",
    title: "ADFGX",
    family: Family::Squares,
    summary: "Each letter becomes the labels of its row and column in a square without J, and the labels go \
              through a columnar transposition, or with permutation one of blocks.",
    key: &[SQUARE, Part::new("order", Order).usually(5, 7), Part::variant(&["permutation"])],
    key_form: "the square's word and an order, then any of permutation and labels=12345",
    example: "GARDEN,CARGO",
    effect: Effect::Rewrites,
    frequency: 80,
    apply: |job| apply(job, false),
    method: Method::Search(|subject| plans(subject, false)),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static ADFGVX: Cipher = Cipher {
    name: "adfgvx",
    title: "ADFGVX",
    family: Family::Squares,
    summary: "ADFGX with a square of 36, which holds every letter and the digits.",
    key: &[SQUARE, Part::new("order", Order).usually(5, 7), Part::variant(&["permutation"])],
    key_form: "the square's word and an order, then any of permutation and labels=123456",
    example: "GARDEN,CARGO",
    effect: Effect::Rewrites,
    frequency: 80,
    apply: |job| apply(job, true),
    method: Method::Search(|subject| plans(subject, true)),
    ..Cipher::USUAL
};

fn cells(alphabet: &crate::Alphabet, has_digits: bool) -> Cells {
    let mut all = Cells::all(alphabet);
    all.swap_remove(if has_digits { all.len() - 1 } else { 0 })
}

fn usual_labels(side: usize) -> Vec<char> {
    (if side == 5 { "ADFGX" } else { "ADFGVXYZ" }).chars().take(side).collect()
}

fn apply(job: &mut Job, has_digits: bool) -> Result<String, Fault> {
    let (is_permutation, cells) = (job.key.option("permutation"), cells(job.alphabet, has_digits));
    let side = cells.side;
    let labels = job
        .key
        .named("labels")
        .map_or_else(|| usual_labels(side), |labels| name_of(labels).chars().collect());
    if labels.len() != side || (1..side).any(|at| labels[..at].contains(&labels[at])) {
        return Err(Fault::Key(format!("the labels are not {side} different characters")));
    }
    let (square, ranks) = (cells.keyed(job)?, job.order()?);
    let block = if is_permutation { ranks.len() } else { usize::MAX };
    let shuffle = Shuffle::new(ranks).in_blocks(block);
    cells.declare(job);
    job.merges.remedy = job.merges.remedy.and(Some("use adfgvx"));
    if job.way == Way::Encipher {
        job.fits(2 * cells.places(job.text).count())?;
        let lines = |place: u8| [square.cell(place) / side, square.cell(place) % side];
        let plain: Vec<char> = cells.places(job.text).flat_map(lines).map(|line| labels[line]).collect();
        return Ok(shuffle.encipher(plain).into_iter().collect());
    }
    let lines = lines(job.text, &labels);
    let lines: Vec<usize> = shuffle.sources(lines.len()).map(|source| lines[source].into()).collect();
    let letter = |&[row, column]: &[usize; 2]| cells.characters[usize::from(square.at(row * side + column))];
    Ok(lines.as_chunks().0.iter().map(letter).collect())
}

/// The number of each label in a text. A slip keeps its place, since the grid would shift without it.
fn lines(text: &str, labels: &[char]) -> Vec<u8> {
    let line =
        |mark: char| labels.iter().position(|&label| mark.to_uppercase().eq([label])).map(|line| line as u8);
    text.chars().filter_map(|mark| line(mark).or(mark.is_alphanumeric().then_some(0))).collect()
}

/// The letters or digits that a text is made of but for slips, if there are at most `side`.
fn labels_of(text: &str, side: usize) -> Option<Vec<char>> {
    const MOST_SLIPS: usize = 4;
    let mut counts: Vec<(char, usize)> = Vec::new();
    for mark in text.chars().filter(|mark| mark.is_alphanumeric()).flat_map(char::to_uppercase) {
        match counts.iter().position(|&(own, _)| own == mark) {
            Some(known) => counts[known].1 += 1,
            None if counts.len() == side + MOST_SLIPS => return None,
            None => counts.push((mark, 1)),
        }
    }
    counts.highest_first(|&(_, count)| count as f64);
    let slips: usize = counts.iter().skip(side).map(|&(_, count)| count).sum();
    (slips <= MOST_SLIPS.min(text.len() / 200))
        .then(|| counts.iter().take(side).map(|&(label, _)| label).collect())
}

/// The labels under one order of the columns, paired into cells.
struct Paired {
    cells: Vec<u8>,
    order: Ordered,
    options: String,
}

impl Scheme<1> for Paired {
    fn len(&self) -> usize {
        self.cells.len() & !1
    }

    fn reader<'k>(&'k self, [square]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        |at| self.cells.as_chunks::<2>().0[at].map(|cell| square.at(cell.into()))
    }

    fn write(&self, key: &[Square; 1], namer: &mut Namer) -> String {
        let word = namer.names(key);
        let kind = if self.order.is_permutation { ",permutation" } else { "" };
        format!("{word},{}{kind}{}", self.order.key, self.options)
    }

    fn penalty(&self) -> f64 {
        self.order.key_cost
    }
}

fn plans<'a>(subject: &'a Subject<'a>, has_digits: bool) -> Vec<Plan<'a>> {
    let cells = Cells { option: "", ..cells(subject.alphabet, has_digits) };
    let side = cells.side;
    let Some(mut labels) = labels_of(subject.text, side) else { return Vec::new() };
    // An alphabet too large for five labels has only one of these ciphers.
    let is_twin = has_digits && side == self::cells(subject.alphabet, false).side;
    let is_usual = labels.iter().all(|label| usual_labels(side).contains(label));
    let is_smaller = side > self::cells(subject.alphabet, false).side
        && labels.iter().all(|label| usual_labels(5).contains(label));
    if is_twin || is_smaller || !is_usual && labels.len() < side || subject.text.len() > super::LONGEST {
        return Vec::new();
    }
    labels.sort_unstable();
    let (labels, options) = if is_usual {
        (usual_labels(side), String::new())
    } else {
        (labels.clone(), format!(",labels={}", String::from_iter(labels)))
    };
    let lines = lines(subject.text, &labels);
    if lines.len() < FEWEST_LABELS {
        return Vec::new();
    }
    let reason = format!("it has only the labels {}", String::from_iter(&labels));
    let evidence = Evidence::new(lines.len() as f64 * if is_usual { 1.4 } else { 0.05 }, reason);
    let length = lines.len().min(1200) as f64;
    let work = STAGES.map(|(widest, steps)| 2e4 + (widest.pow(3) * steps) as f64 * length * 0.001);
    let search =
        move |stage: usize, budget: &Budget| search(subject, &cells, &lines, &options, stage, budget);
    vec![Plan::new(evidence, work, search).penalised(if is_usual { 0.0 } else { OTHER_LABELS })]
}

fn search(
    subject: &Subject,
    cells: &Cells,
    lines: &[u8],
    options: &str,
    stage: usize,
    budget: &Budget,
) -> Vec<Finding> {
    let (subject, side) = (&subject.of_symbols(), cells.side as u8);
    let paired = |lines: &[u8]| {
        lines.as_chunks().0.iter().map(|[row, column]| row * side + column).collect::<Vec<u8>>()
    };
    let cost = || {
        let mut repeats = Repeats::new(lines.len());
        move |lines: &[u8]| -> Cost {
            let cells = paired(lines);
            repeats.of_pairs(&cells) + repeats.of_singles(&cells)
        }
    };
    let orders = best_orders(subject, lines, STAGES[stage], cost, ANNEALING.walks / 2, budget);
    let scheme = |order: Ordered| Paired { cells: paired(&order.text), order, options: options.into() };
    let mut counts = [0; 8];
    lines.iter().for_each(|&line| counts[usize::from(line)] += 1);
    let mut search = KeyedSearch::new(subject, cells.clone(), orders.into_iter().map(scheme).collect());
    search.gives = Gives::Decoded(f64::from(chance::of_tally(&counts, cells.side)) / NAT);
    let mut found = search.free(ANNEALING, stage, budget);
    // A keyword settles the cells that the text never uses, and reads a shorter text.
    found.extend(search.words(stage.min(1), budget));
    found
}
