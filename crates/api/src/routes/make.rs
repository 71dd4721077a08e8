//! `make`: puzzles and their worksheet, from one plaintext a line.

use anyhow::{Context, Result, ensure};
use cryptkicker::Budget;
use cryptkicker::make::{Options, Puzzle, make, worksheet};
use serde::{Deserialize, Serialize};

use crate::fields::{Language, Text};
use crate::job::{Job, LONGEST_TIME};

const MOST_PUZZLES: usize = 100;

/// The fields of `make`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MakeRequest {
    text: Text,
    scheme: Option<String>,
    #[serde(default)]
    keyword: Vec<String>,
    #[serde(default, alias = "no-spaces")]
    no_spaces: bool,
    #[serde(default)]
    lang: Language,
    seed: Option<u64>,
    title: Option<String>,
}

#[derive(Serialize)]
struct Sheet {
    puzzles: Vec<Puzzle>,
    html: String,
}

impl MakeRequest {
    pub(crate) fn job(self, seed: u64) -> Result<Job> {
        let mut options = Options::default();
        if let Some(scheme) = &self.scheme {
            options.scheme = scheme.parse()?;
        }
        options.keywords = self.keyword;
        options.spaces = !self.no_spaces;
        options.language = self.lang.model()?.clone();
        options.seed = self.seed.unwrap_or(seed);
        options.title = self.title;
        Ok(Job::search(LONGEST_TIME, move |budget| sheet(&self.text.read()?, &options, budget)))
    }
}

fn sheet(text: &str, options: &Options, budget: &Budget) -> Result<Sheet> {
    options.check()?;
    let lines: Vec<_> = (1..).zip(text.lines()).filter(|(_, plain)| !plain.trim().is_empty()).collect();
    ensure!(!lines.is_empty(), "there is no plaintext; give one on each line");
    ensure!(
        lines.len() <= MOST_PUZZLES,
        "there are over {MOST_PUZZLES} plaintexts; give fewer, or use kicker make"
    );
    let mut puzzles = Vec::new();
    for (line, plain) in lines {
        ensure!(!budget.is_spent(), "line {line}: time ran out; give fewer plaintexts, or use kicker make");
        puzzles
            .push(make(plain, puzzles.len() + 1, options, budget).with_context(|| format!("line {line}"))?);
    }
    Ok(Sheet { html: worksheet(&puzzles, options), puzzles })
}
