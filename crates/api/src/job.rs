//! The work that a request asks for, and what a scheduler needs to know of it.

use std::time::Duration;

use anyhow::Result;
use cryptkicker::Budget;
use serde::Serialize;

use crate::Error;

/// The time for a request that names none.
pub(crate) const USUAL_TIME: Duration = Duration::from_secs(30);
/// The most time that any request gets.
pub(crate) const LONGEST_TIME: Duration = Duration::from_secs(60);

/// Hears a line of JSON, `{"progress": …}`, as each stage of solving a puzzle, or each puzzle to make, begins.
pub type Report<'a> = &'a (dyn Fn(&str) + Sync);

/// How heavy a job is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// It takes a moment.
    Lookup,
    /// It may use every core until its budget is spent.
    Search,
}

/// The form of a job's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One JSON value.
    Json,
    /// A JSON value on each line.
    Lines,
    /// One line of JSON, which the client expects to follow the lines of progress.
    Stream,
}

type Work = Box<dyn FnOnce(&Budget, Report) -> Result<String> + Send>;

/// A request that has passed its quick checks, and is ready to run on any thread.
pub struct Job {
    effort: Effort,
    time: Duration,
    format: Format,
    work: Work,
}

impl Job {
    /// How heavy the job is.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// How much time its budget should have.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The form of what [`run`](Self::run) returns.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Does the work. When the budget runs out, a search answers with the best that it has.
    pub fn run(self, budget: &Budget, report: Report) -> Result<String, Error> {
        (self.work)(budget, report).map_err(Error::new)
    }

    pub(crate) fn lookup<T: Serialize>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self::search(USUAL_TIME, |_| work()).into_lookup()
    }

    /// For work that takes a moment as a rule, but still watches its budget.
    pub(crate) fn into_lookup(self) -> Self {
        Self { effort: Effort::Lookup, ..self }
    }

    pub(crate) fn search<T: Serialize>(
        time: Duration,
        work: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
    ) -> Self {
        Self::search_as(Format::Json, time, |budget, _| Ok(json(&work(budget)?)))
    }

    /// A search that writes its own answer.
    pub(crate) fn search_as(
        format: Format,
        time: Duration,
        work: impl FnOnce(&Budget, Report) -> Result<String> + Send + 'static,
    ) -> Self {
        Self { effort: Effort::Search, time, format, work: Box::new(work) }
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers have only strings for keys")
}

pub(crate) fn json_line(value: &impl Serialize) -> String {
    json(value) + "\n"
}
