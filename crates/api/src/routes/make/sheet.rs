//! A worksheet as it grows, with what became of each row.

mod link;

use cryptkicker::make::{Options, Puzzle, worksheet};
use cryptkicker::{Budget, languages};
use serde::Serialize;

use self::link::Link;
use crate::paper::{self, Row};

const OUT_OF_TIME: &str = "time ran out before this one; allow more time, or give fewer";

pub struct Sheet {
    options: Options,
    answer: Answer,
}

#[derive(Clone, Default, Serialize)]
pub struct Answer {
    puzzles: Vec<Puzzle>,
    html: String,
    errors: Vec<BadRow>,
    warnings: Vec<String>,
    rows: Vec<Outcome>,
    seed: u64,
}

#[derive(Clone, Serialize)]
struct BadRow {
    row: usize,
    message: String,
}

#[derive(Clone, Serialize)]
struct Outcome {
    row: usize,
    /// That of its puzzle, if it has no error.
    number: usize,
    error: Option<String>,
    warnings: Vec<String>,
    link: Option<Link>,
}

impl Sheet {
    pub fn new(options: Options, warnings: Vec<String>) -> Self {
        Self { answer: Answer { warnings, seed: options.seed, ..Answer::default() }, options }
    }

    pub fn add_out_of_time(&mut self, row: &Row) {
        self.record(row, Some(OUT_OF_TIME.into()), Vec::new(), None);
    }

    /// Makes the row's puzzle, or else returns what is wrong with the row.
    pub fn add(&mut self, row: &Row, budget: &Budget) -> Option<String> {
        match row.make(&self.options, languages::all(), budget) {
            Ok(puzzle) => {
                let cut = paper::cost_of_cut_check(&puzzle)
                    .map(|cost| format!("time ran out during the check, so {cost}; allow more time"));
                self.record(row, None, paper::doubts(&puzzle).chain(cut).collect(), Link::to(&puzzle));
                self.answer.puzzles.push(puzzle);
                None
            }
            Err(error) => {
                let error = Some(format!("{error:#}"));
                self.record(row, error.clone(), Vec::new(), None);
                error
            }
        }
    }

    /// The answer for the rows so far.
    pub fn written(&self) -> Answer {
        Answer { html: worksheet(&self.answer.puzzles, &self.options), ..self.answer.clone() }
    }

    fn record(&mut self, row: &Row, error: Option<String>, warnings: Vec<String>, link: Option<Link>) {
        self.answer.errors.extend(error.clone().map(|message| BadRow { row: row.row, message }));
        self.answer.warnings.extend(warnings.iter().map(|warning| format!("{}: {warning}", row.place())));
        self.answer.rows.push(Outcome { row: row.row, number: row.number, error, warnings, link });
    }
}
