//! `solve/stream`: progress, and then the solution as the page shows it.

use anyhow::{Result, ensure};
use cryptkicker::layout::{self, Piece};
use cryptkicker::solve::Solution;
use cryptkicker::{Budget, languages};
use serde::Serialize;
use serde_json::{Value, json};

use super::{SolveRequest, solve_one};
use crate::job::{Format, Job, Report, json_line};

#[derive(Serialize)]
struct Solved<'a> {
    solution: &'a Solution,
    pieces: Vec<Piece>,
    /// The keyword's two alphabets.
    rows: Option<Value>,
}

impl SolveRequest {
    pub(crate) fn stream(self, seed: u64) -> Result<Job> {
        ensure!(!self.lines, "lines: a stream is for one puzzle; use /api/solve");
        Ok(Job::search_as(Format::Stream, self.time()?, move |budget, report| {
            last_line(self, seed, budget, report)
        }))
    }
}

fn last_line(request: SolveRequest, seed: u64, budget: &Budget, report: Report) -> Result<String> {
    let (text, mut options) = request.read(seed)?;
    options.places = true;
    let solution = solve_one(&text, &options, budget, report)?;
    let keyed = solution.keyword.as_ref().zip(languages::by_code(&solution.language));
    let rows = keyed.map(|(keyword, model)| {
        let (plain, cipher) = keyword.rows(model.alphabet());
        json!({"plain": plain, "cipher": cipher})
    });
    Ok(json_line(&Solved { solution: &solution, pieces: layout::plaintext(&solution), rows }))
}
