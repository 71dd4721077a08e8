//! Finds the order of a grid's columns, which the ciphertext holds one after another.
//!
//! A beam fills the grid from left to right. Each column is some stretch of the ciphertext, and the stretches
//! must tile it, which settles where the long columns of a ragged grid lie.

use cryptkicker_model::tables::Cost;
use foldhash::HashMap;

use super::{SAMPLE, Units};
use crate::Budget;
use crate::ciphers::attack::{Finding, best_of, cost_of_order};
use crate::ciphers::keys::{joined, ranks_of, written_order};
use crate::ciphers::subject::Subject;
use crate::optimize::anneal::{self, Schedule};
use crate::optimize::beam::{Effort, Move, Shortlist};
use crate::parallel;
use crate::rank::Rank;

/// For each stage: the beam, and the widest grid.
pub(super) const STAGES: [(Effort, usize); 4] = [
    (Effort { width: 80, margin: 200 }, 10),
    (Effort { width: 200, margin: 250 }, 22),
    (Effort { width: 1500, margin: 300 }, 26),
    (Effort { width: 8000, margin: 350 }, 26),
];
/// More rows than this add time and no certainty.
const MOST_ROWS: usize = 48;
/// With fewer rows, any text has an order that reads.
const FEWEST_ROWS: usize = 3;
/// The nats that choosing a width costs.
const WIDTH: f64 = 2.3;
/// The best grids get a short walk, which mends a column in the wrong place.
const GRIDS_POLISHED: usize = 2;

/// The widths that a stage tries.
pub(super) fn widths(units: &Units, stage: usize) -> std::ops::RangeInclusive<usize> {
    2..=STAGES[stage].1.min(units.codes.len() / FEWEST_ROWS)
}

/// The letters that one row has in one column.
#[derive(Clone, Copy)]
struct Cell {
    row: usize,
    /// From the top of the column.
    offset: usize,
    size: usize,
}

/// A grid whose shape is known.
pub(super) struct Grid {
    /// The ciphertext, column after column.
    text: std::sync::Arc<[u8]>,
    lengths: Vec<usize>,
    cells: Vec<Vec<Cell>>,
    /// The column and the offset of each of the first plain letters.
    sequence: Vec<(usize, usize)>,
    /// What comes before the order in the key, and after it.
    pub frame: (String, String),
    /// The nats that this shape costs, beside the usual one.
    pub penalty: f64,
}

impl Grid {
    /// `pattern` has the column of each position, over and over.
    pub fn new(text: std::sync::Arc<[u8]>, pattern: &[usize]) -> Self {
        let width = pattern.iter().max().map_or(0, |last| last + 1);
        let (rounds, rest) = (text.len() / pattern.len(), text.len() % pattern.len());
        let mut lengths = vec![0; width];
        pattern
            .iter()
            .enumerate()
            .for_each(|(at, &column)| lengths[column] += rounds + usize::from(at < rest));
        let (mut cells, mut sequence) = (vec![Vec::<Cell>::new(); width], Vec::new());
        let (mut filled, mut row, mut last) = (vec![0; width], 0, 0);
        for &column in pattern.iter().cycle().take(text.len().min(SAMPLE)) {
            row += usize::from(column < std::mem::replace(&mut last, column));
            match cells[column].last_mut() {
                Some(cell) if cell.row == row => cell.size += 1,
                _ if row < MOST_ROWS => cells[column].push(Cell { row, offset: filled[column], size: 1 }),
                _ => {}
            }
            sequence.push((column, filled[column]));
            filled[column] += 1;
        }
        Self { text, lengths, cells, sequence, frame: Default::default(), penalty: 0.0 }
    }

    pub fn width(&self) -> usize {
        self.lengths.len()
    }

    /// How many letters [`read`](Self::read) gives.
    pub fn sample_length(&self) -> usize {
        self.sequence.len()
    }

    /// The start of the plaintext, if the columns have these ranks.
    pub fn read(&self, ranks: &[usize], plain: &mut Vec<u8>) {
        let mut starts = [0; 64];
        ranks.iter().zip(&self.lengths).for_each(|(&rank, &length)| starts[rank + 1] = length);
        (1..ranks.len()).for_each(|rank| starts[rank] += starts[rank - 1]);
        let starts: [usize; 64] =
            std::array::from_fn(|column| ranks.get(column).map_or(0, |&rank| starts[rank]));
        plain.clear();
        plain.extend(self.sequence.iter().map(|&(column, offset)| self.text[starts[column % 64] + offset]));
    }

    pub fn key_cost(&self) -> f64 {
        WIDTH + cost_of_order(self.width()) + self.penalty
    }

    /// The key with these ranks, as a word if one is likelier than the bare order.
    pub fn key(&self, ranks: &[usize], subject: Option<&Subject>) -> String {
        joined(&[&self.frame.0, &written_order(ranks, subject), &self.frame.1])
    }

    /// The best orders, as ranks.
    fn beam(&self, subject: &Subject, mut effort: Effort, budget: &Budget) -> Vec<Vec<usize>> {
        let (ngrams, width) = (&subject.ngrams, self.width());
        let (radix, contexts) = (usize::from(ngrams.gap()) + 1, ngrams.blank() + 1);
        let mut columns: Vec<usize> = (0..width).collect();
        if subject.is_backwards() {
            columns.reverse();
        }
        let letter_of = |cell: &Cell, start: usize, number: usize| {
            self.text
                [start + cell.offset + if subject.is_backwards() { cell.size - 1 - number } else { number }]
        };
        // States have used different letters, so each letter counts only by what its context does for it.
        let gain = |row: &[u8], letter: u8| {
            row.get(usize::from(letter))
                .map_or(0, |&cost| Cost::from(cost) - subject.alone[usize::from(letter)])
        };
        let after = |context: usize, letter: u8| {
            if letter < ngrams.gap() { (context * radix + usize::from(letter)) % contexts } else { context }
        };
        let rows = self.cells[0].len();
        let mut states =
            vec![State { cost: 0, starts: Vec::new(), contexts: vec![ngrams.blank() as u32; rows] }];
        for (done, &column) in columns.iter().enumerate() {
            if budget.is_spent() {
                effort.width = 1;
            }
            let later = columns[done + 1..].iter().map(|&column| self.lengths[column]);
            let mut tiler = Tiler::new(self.lengths[column], later);
            let cells = &self.cells[column];
            // The first column says nothing alone, so every place for it is kept.
            let mut shortlist =
                Shortlist::new(if done == 0 { Effort { width: 4096, margin: 9999 } } else { effort });
            let (mut offers, mut table_rows, mut starts) = (Vec::new(), Vec::new(), Vec::new());
            for (parent, state) in states.iter().enumerate() {
                let used =
                    columns.iter().zip(&state.starts).map(|(&column, &start)| (start, self.lengths[column]));
                tiler.places(used, self.text.len(), &mut starts);
                table_rows.clear();
                table_rows.extend(cells.iter().map(|cell| ngrams.row(state.contexts[cell.row] as usize)));
                for &start in &starts {
                    let mut cost = state.cost;
                    for (cell, row) in cells.iter().zip(&table_rows) {
                        let first = letter_of(cell, start, 0);
                        cost += gain(row, first);
                        if cell.size > 1 {
                            cost += gain(
                                ngrams.row(after(state.contexts[cell.row] as usize, first)),
                                letter_of(cell, start, 1),
                            );
                        }
                    }
                    if cost <= shortlist.limit {
                        shortlist.offer(Move::new(cost, offers.len(), 0));
                        offers.push((parent, start));
                    }
                }
            }
            let extended = |step: &Move| {
                let (parent, start) = offers[step.parent()];
                let mut state = State { cost: step.cost(), ..states[parent].clone() };
                state.starts.push(start);
                for cell in cells {
                    let letters = (0..cell.size).map(|number| letter_of(cell, start, number));
                    state.contexts[cell.row] = letters.fold(state.contexts[cell.row] as usize, after) as u32;
                }
                state
            };
            states = shortlist.finish().iter().map(extended).collect();
        }
        let ranks = |mut state: State| {
            if subject.is_backwards() {
                state.starts.reverse();
            }
            ranks_of(&state.starts)
        };
        states.into_iter().map(ranks).collect()
    }

    /// The best orders by the whole text, each with its odds.
    pub fn search(&self, subject: &Subject, effort: Effort, budget: &Budget) -> Vec<(f64, Vec<usize>)> {
        /// The beam cannot see the seam between one row and the next, so its best may have begun at any column.
        const TURNED: usize = 8;
        const WEIGHED: usize = 300;
        let mut orders = self.beam(subject, effort, budget);
        orders.truncate(WEIGHED * 100 / self.sequence.len().max(100));
        for number in 0..orders.len().min(TURNED) {
            for turn in 1..self.width() {
                let mut turned = orders[number].clone();
                turned.rotate_left(turn);
                orders.push(turned);
            }
        }
        orders.sort_unstable();
        orders.dedup();
        let mut plain = Vec::new();
        let weigh = |ranks: Vec<usize>| {
            self.read(&ranks, &mut plain);
            (subject.odds(&plain) - self.key_cost(), ranks)
        };
        orders.into_iter().map(weigh).collect()
    }

    fn polish(&self, subject: &Subject, ranks: &[usize], stage: usize, budget: &Budget) -> (f64, Vec<usize>) {
        let schedule = Schedule {
            steps: self.width().pow(2) << (2 * stage + 2),
            hottest: 10.0 + 25.0 * stage as f32,
            coolest: 1.0,
        };
        let mut plain = Vec::new();
        let cost = |ranks: &Vec<usize>, _| {
            self.read(ranks, &mut plain);
            subject.cost(&plain)
        };
        let change = |ranks: &mut Vec<usize>, random: &mut _| anneal::reorder(ranks, random);
        let (_, ranks) = anneal::anneal(
            ranks.to_vec(),
            schedule,
            &mut anneal::random(subject.seed(0)),
            change,
            cost,
            budget,
        );
        self.read(&ranks, &mut plain);
        (subject.odds(&plain) - self.key_cost(), ranks)
    }
}

/// The best keys among some grids.
pub(super) fn search(units: &Units, grids: &[Grid], stage: usize, budget: &Budget) -> Vec<Finding> {
    let subject = units.subject;
    let search = |grid: &Grid| {
        // A grid with this few orders was searched to the end at an earlier stage.
        let is_exhausted = stage > 0 && cost_of_order(grid.width()) < (STAGES[stage - 1].0.width as f64).ln();
        if is_exhausted || budget.is_spent() {
            Vec::new()
        } else {
            grid.search(subject, STAGES[stage].0, budget)
        }
    };
    let found: Vec<Vec<(f64, Vec<usize>)>> = parallel::map(grids, search);
    let mut keys: Vec<(f64, (usize, Vec<usize>))> = Vec::new();
    for (number, orders) in found.into_iter().enumerate() {
        keys.extend(orders.into_iter().map(|(odds, ranks)| (odds, (number, ranks))));
    }
    keys.highest_first(|it| it.0);
    let mut polished: Vec<(f64, (usize, Vec<usize>))> = Vec::new();
    for (_, (number, ranks)) in keys.iter().filter(|(_, (_, ranks))| ranks.len() > 6) {
        if polished.len() < GRIDS_POLISHED && polished.iter().all(|(_, (own, _))| own != number) {
            let (odds, ranks) = grids[*number].polish(subject, ranks, stage, budget);
            polished.push((odds, (*number, ranks)));
        }
    }
    polished.retain(|new| keys.iter().all(|old| old.1 != new.1));
    keys.extend(polished);
    best_of(keys, |(odds, (number, ranks))| {
        let grid = &grids[number];
        units.finding(&grid.key(&ranks, (odds > 0.0).then_some(subject)), grid.key_cost(), odds)
    })
}

/// The grid up to some column.
#[derive(Clone)]
struct State {
    cost: Cost,
    /// Where each column so far starts in the ciphertext.
    starts: Vec<usize>,
    /// For each row, the context after its last letter.
    contexts: Vec<u32>,
}

/// Knows where a column can lie so that the later ones can still fill the rest.
struct Tiler {
    length: usize,
    /// What some of the later columns can add up to, in order.
    sums: Vec<usize>,
    /// By the length of a gap.
    offsets: HashMap<usize, Vec<usize>>,
    used: Vec<(usize, usize)>,
}

impl Tiler {
    fn new(length: usize, later: impl Iterator<Item = usize>) -> Self {
        let mut sums = vec![0];
        for length in later {
            sums.extend_from_within(..);
            let half = sums.len() / 2;
            sums[half..].iter_mut().for_each(|sum| *sum += length);
            sums.sort_unstable();
            sums.dedup();
        }
        Self { length, sums, offsets: HashMap::default(), used: Vec::new() }
    }

    /// Lists the starts, given the start and the length of each column so far.
    fn places(&mut self, used: impl Iterator<Item = (usize, usize)>, end: usize, starts: &mut Vec<usize>) {
        let Self { length, sums, offsets, used: sorted } = self;
        sorted.clear();
        sorted.extend(used.chain([(end, 0)]));
        sorted.sort_unstable();
        starts.clear();
        let can_fill = |gap: usize| sums.binary_search(&gap).is_ok();
        let (mut from, mut is_forced) = (0, false);
        for &(start, used) in &*sorted {
            let gap = start - from;
            // A gap that the later columns cannot fill must take this one.
            if !can_fill(gap) {
                starts.clear();
                if std::mem::replace(&mut is_forced, true) {
                    return;
                }
            }
            if !is_forced || !can_fill(gap) {
                let fits = |before: &usize| gap.checked_sub(before + *length).is_some_and(can_fill);
                let offsets =
                    offsets.entry(gap).or_insert_with(|| sums.iter().copied().filter(fits).collect());
                starts.extend(offsets.iter().map(|offset| from + offset));
            }
            from = start + used;
        }
    }
}
