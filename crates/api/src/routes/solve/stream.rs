//! `solve/stream`: progress, and then the solution as the page shows it.

use anyhow::{Result, ensure};
use cryptkicker::layout::{self, Piece};
use cryptkicker::solve::Solution;
use cryptkicker::{Budget, languages};
use serde::Serialize;
use serde_json::{Value, json};

use super::{SolveRequest, solve_one};
use crate::Host;
use crate::job::{Format, Job, Report, json_line};

#[derive(Serialize)]
struct Solved<'a> {
    solution: &'a Solution,
    pieces: Vec<Piece>,
    /// The keyword's two alphabets.
    rows: Option<Value>,
    /// The answer is in doubt, and `deep` could settle it.
    offers_deep: bool,
}

impl SolveRequest {
    pub(crate) fn stream(self, host: Host) -> Result<Job> {
        ensure!(!self.lines, "lines: a stream is for one puzzle; use /api/solve");
        Ok(Job::search_as(Format::Stream, self.time()?, move |budget, report| {
            last_line(self, &host, budget, report)
        }))
    }
}

fn last_line(request: SolveRequest, host: &Host, budget: &Budget, report: Report) -> Result<String> {
    let (text, mut options) = request.read(host)?;
    options.places = true;
    let solution = solve_one(&text, &options, budget, report)?;
    let keyed = solution.keyword.as_ref().zip(languages::by_code(&solution.language));
    let rows = keyed.map(|(keyword, model)| {
        let (plain, cipher) = keyword.rows(model.alphabet());
        json!({"plain": plain, "cipher": cipher})
    });
    let offers_deep = options.deep.is_none() && solution.could_be_reread() && host.deep().is_ok();
    Ok(json_line(&Solved { solution: &solution, pieces: layout::plaintext(&solution), rows, offers_deep }))
}
