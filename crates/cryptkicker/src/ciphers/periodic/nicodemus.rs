//! Nicodemus: a Vigenère whose columns are then read off in the keyword's order, five letters at a time.

use cryptkicker_model::tables::NAT;
use rand::Rng;

use super::KEYWORD;
use super::table::{TABLE, Table};
use crate::ciphers::attack::{Evidence, Method, Plan, any_of, cost_of_order};
use crate::ciphers::job::Way;
use crate::ciphers::keys::{joined, ranks_of};
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::square::Cells;
use crate::ciphers::subject::Subject;
use crate::ciphers::transposition::Shuffle;
use crate::ciphers::walk::{self, SAMPLE, Shape};
use crate::ciphers::{Cipher, Effect, Family};
use crate::optimize::anneal::{self, Random};
use crate::rank::Rank;

const ROWS: usize = 5;
const WIDEST: usize = 14;
/// The nats that choosing a width costs.
const WIDTH: f64 = 2.3;
/// The widths and tables that are walked, if their evidence is this close to the best.
const WALKED: (usize, f64) = (5, 8.0);

pub(in crate::ciphers) static NICODEMUS: Cipher = Cipher {
    name: "nicodemus",
    title: "Nicodemus",
    family: Family::Periodic,
    summary: "A Vigenère whose columns are then read off in the keyword's order, five rows at a time.",
    key: &[KEYWORD, TABLE],
    key_form: "a word, then optionally variant or beaufort",
    example: "GARDEN",
    effect: Effect::Rewrites,
    frequency: 5,
    apply: |job| {
        let (table, word, cells) = (Table::of(job), job.key.word()?, Cells::row(job.alphabet));
        job.sketch.size = Some(("width", word.len()));
        job.merges = Merges::only(cells.characters.iter().copied(), &[], Spaces::Dropped);
        let (places, way) = (Vec::from_iter(cells.places(job.text)), job.way);
        let under = |(place, &key): (u8, &u8)| table.apply(way, place.into(), key.into(), cells.len()) as u8;
        let changed = match way {
            Way::Encipher => {
                shuffle(&word).encipher(places.into_iter().zip(word.iter().cycle()).map(under).collect())
            }
            Way::Decipher => shuffle(&word)
                .sources(places.len())
                .map(|at| places[at])
                .zip(word.iter().cycle())
                .map(under)
                .collect(),
        };
        Ok(cells.written(job, changed))
    },
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn shuffle(word: &[u8]) -> Shuffle {
    Shuffle::new(ranks_of(word)).in_blocks(ROWS * word.len())
}

/// A key is the word's places in the alphabet.
struct Grid<'a> {
    subject: &'a Subject<'a>,
    places: Vec<usize>,
    table: Table,
    /// The letters that the columns' counts suggest, in order.
    letters: Vec<u8>,
}

impl<'a> Grid<'a> {
    /// With its evidence. The columns come in the order of their key letters, which says much about those.
    fn new(subject: &'a Subject<'a>, table: Table, width: usize) -> (f64, Self) {
        let (size, places) = (subject.size(), subject.places(usize::MAX));
        let mut odds = vec![vec![0.0; size]; width];
        for block in places.chunks_exact(ROWS * width).take(SAMPLE / ROWS / width + 1) {
            for (odds, column) in odds.iter_mut().zip(block.chunks(ROWS)) {
                for (key, odds) in odds.iter_mut().enumerate() {
                    let cost = |&place: &usize| {
                        subject.alone[usize::from(subject.codes[table.rule()(place, key, size)])]
                    };
                    *odds +=
                        subject.chance * ROWS as f64 - f64::from(column.iter().map(cost).sum::<i32>()) / NAT;
                }
            }
        }
        // For each letter, the best start of a word that has no later one.
        let mut best = vec![(0.0, Vec::new()); size];
        for odds in &odds {
            for key in 0..size {
                best[key].0 += odds[key];
                best[key].1.push(key as u8);
                if key > 0 && best[key - 1].0 > best[key].0 {
                    best[key] = best[key - 1].clone();
                }
            }
        }
        let (odds, letters) = best.swap_remove(size - 1);
        let cost = WIDTH + table.penalty() + width as f64 * (size as f64).ln() - cost_of_order(width);
        (odds - cost, Self { subject, places, table, letters })
    }
}

impl Shape for Grid<'_> {
    fn start(&self) -> Vec<u8> {
        self.letters.clone()
    }

    fn change(&self, word: &mut [u8], random: &mut Random) {
        match random.random_bool(0.6) {
            true => anneal::reorder(word, random),
            false => {
                word[random.random_range(0..word.len())] = random.random_range(0..self.subject.size() as u8)
            }
        }
    }

    fn read(&self, word: &[u8], plain: &mut Vec<u8>) {
        let (subject, rule, shuffle) = (self.subject, self.table.rule(), shuffle(word));
        let letter =
            |(at, &key): (usize, &u8)| subject.codes[rule(self.places[at], key.into(), subject.size())];
        plain.extend(shuffle.sources(self.places.len()).take(SAMPLE).zip(word.iter().cycle()).map(letter));
    }

    fn steps(&self) -> usize {
        40 * self.letters.len().pow(2)
    }

    fn keys(&self, word: &[u8]) -> Vec<(String, f64)> {
        let key = joined(&[&self.subject.spell_places(word), self.table.option()]);
        vec![(key, self.subject.keyword_cost(word) + self.table.penalty())]
    }
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let widths = (3..=WIDEST.min(subject.letters.len() / ROWS / 2)).filter(|_| subject.is_lettered);
    let mut grids: Vec<(f64, Grid)> =
        widths.flat_map(|width| Table::ALL.map(|table| Grid::new(subject, table, width))).collect();
    // One alphabet for every column is a substitution's doing, or a transposition's.
    grids.retain(|(_, grid)| grid.letters.iter().any(|&letter| letter != grid.letters[0]));
    grids.highest_first(|it| it.0);
    let Some((best, width)) = grids.first().map(|(weight, grid)| (*weight, grid.letters.len())) else {
        return Vec::new();
    };
    let weight = any_of(grids.iter().map(|it| it.0));
    let evidence =
        Evidence::new(weight, format!("in {width} runs of five, each has the letter counts of one alphabet"));
    let grids: Vec<Grid> =
        grids.into_iter().take(WALKED.0).filter(|it| it.0 > best - WALKED.1).map(|it| it.1).collect();
    vec![walk::plan(&NICODEMUS, subject, evidence, grids)]
}
