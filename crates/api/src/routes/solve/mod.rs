//! `solve`: a puzzle, or one on each line.

mod inside;
mod request;
mod stream;

use anyhow::{Result, ensure};
use cryptkicker::Budget;
use cryptkicker::solve::{Options, Progress, Solution, SolveError, solve, solve_with_progress};

use crate::job::{Format, Job, Report, json, json_line};
use crate::{Host, echo};
pub use request::SolveRequest;

const MOST_LINES: usize = 1000;

impl SolveRequest {
    pub(crate) fn job(self, host: Host) -> Result<Job> {
        ensure!(self.inside.is_empty(), "inside: only a stream takes it; use /api/solve/stream");
        let sureness = self.sureness()?;
        let format = if self.lines { Format::Lines } else { Format::Json };
        Ok(Job::search_as(format, self.time()?, move |budget, report| {
            let (text, options) = self.read(&host)?;
            match format {
                Format::Lines => solve_each(&text, &options, budget),
                _ => Ok(json(&doubted(solve_one(&text, &options, budget, report)?, sureness))),
            }
        }))
    }
}

fn doubted(solution: Solution, sureness: Option<f64>) -> Solution {
    match sureness {
        Some(sureness) => cryptkicker_picture::doubted(solution, sureness),
        None => solution,
    }
}

fn solve_one(text: &str, options: &Options, budget: &Budget, report: Report) -> Result<Solution> {
    let report = |progress: &Progress| report(&json_line(&serde_json::json!({"progress": progress})));
    Ok(solve_with_progress(text, options, budget, &report)?)
}

/// What `kicker solve --lines --json` prints, but with one budget for all the lines.
fn solve_each(text: &str, options: &Options, budget: &Budget) -> Result<String> {
    ensure!(!text.is_empty(), SolveError::NothingToDecipher);
    ensure!(
        text.lines().count() <= MOST_LINES,
        "there are over {MOST_LINES} lines; send fewer, or use kicker solve --lines"
    );
    let answer = |line| {
        if budget.is_spent() {
            let mut unsolved = echo::json(line, Some("time ran out before this line; send it again".into()));
            unsolved["complete"] = false.into();
            return json_line(&unsolved);
        }
        match solve(line, options, budget) {
            Ok(solution) => json_line(&solution),
            Err(SolveError::NothingToDecipher) => json_line(&echo::json(line, None)),
            Err(error) => json_line(&echo::json(line, Some(error.to_string()))),
        }
    };
    Ok(text.lines().map(answer).collect())
}
