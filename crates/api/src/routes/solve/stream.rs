//! `solve/stream`: progress, and then the solution as the page shows it.

use std::mem;

use anyhow::{Result, ensure};
use cryptkicker::ciphers::Step;
use cryptkicker::layout::{self, Piece};
use cryptkicker::solve::Solution;
use cryptkicker::{Budget, languages};
use serde::Serialize;
use serde_json::{Value, json};

use super::inside::{add_table, solve_inside};
use super::{SolveRequest, doubted, solve_one};
use crate::Host;
use crate::job::{Format, Job, Report, json_line};
use crate::routes::convert::chain::{self, Link};

#[derive(Serialize)]
struct Solved<'a> {
    solution: &'a Solution,
    pieces: Vec<Piece>,
    /// The steps to undo to reach the symbols of the key and the pieces.
    inside: Vec<Step>,
    /// The keyword's two alphabets.
    rows: Option<Value>,
    /// The answer is in doubt, and `deep` could settle it.
    offers_deep: bool,
    chain: Vec<Link>,
    /// The start and the end of each doubtful stretch of the plaintext, in characters.
    doubtful: Vec<[usize; 2]>,
}

impl SolveRequest {
    pub(crate) fn stream(self, host: Host) -> Result<Job> {
        ensure!(!self.lines, "lines: a stream is for one puzzle; use /api/solve");
        Ok(Job::search_as(Format::Stream, self.time()?, move |budget, report| {
            last_line(self, &host, budget, report)
        }))
    }
}

fn last_line(mut request: SolveRequest, host: &Host, budget: &Budget, report: Report) -> Result<String> {
    let given = mem::take(&mut request.inside);
    let sureness = request.sureness()?;
    let (text, mut options) = request.read(host)?;
    options.places = true;
    let (solution, inside) = if given.is_empty() {
        let mut solution = solve_one(&text, &options, budget, report)?;
        let found = add_table(&mut solution, &text, &options, budget);
        (solution, found.unwrap_or_default())
    } else {
        (solve_inside(&text, &given, &options, budget, report)?, given)
    };
    let solution = doubted(solution, sureness);
    let model = languages::by_code(&solution.language);
    let rows = solution.keyword.as_ref().zip(model).map(|(keyword, model)| {
        let (plain, cipher) = keyword.rows(model.alphabet());
        json!({"plain": plain, "cipher": cipher})
    });
    let offers_deep = options.deep.is_none() && solution.could_be_reread() && host.deep().is_ok();
    let chain = model
        .map(|model| chain::behind(text.trim_end_matches('\n'), &solution.steps, model))
        .unwrap_or_default();
    let (pieces, doubtful) = (layout::plaintext(&solution), doubtful(&solution));
    Ok(json_line(&Solved { solution: &solution, pieces, inside, rows, offers_deep, chain, doubtful }))
}

fn doubtful(solution: &Solution) -> Vec<[usize; 2]> {
    let (mut bytes, mut characters) = (0, 0);
    let mut count_to = |end: usize| {
        characters += solution.plaintext.get(bytes..end).map_or(0, |text| text.chars().count());
        bytes = end;
        characters
    };
    solution.doubtful.iter().map(|range| [count_to(range.start), count_to(range.end)]).collect()
}
