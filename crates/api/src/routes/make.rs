//! `make`: puzzles and their worksheet, from one plaintext a line or from a spreadsheet.

use anyhow::{Context, Result, anyhow, bail, ensure};
use cryptkicker::make::{Options, Puzzle, make, worksheet};
use cryptkicker::{Budget, languages};
use serde::{Deserialize, Serialize};

use crate::fields::{Language, Text};
use crate::job::{Job, LONGEST_TIME};
use crate::paper::Table;

const MOST_PUZZLES: usize = 100;

/// The fields of `make`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MakeRequest {
    text: Option<Text>,
    table: Option<Text>,
    cipher: Option<String>,
    key: Option<String>,
    scheme: Option<String>,
    #[serde(default)]
    keyword: Vec<String>,
    #[serde(default, alias = "no-spaces")]
    no_spaces: bool,
    #[serde(default)]
    lang: Language,
    seed: Option<u64>,
    title: Option<String>,
    #[serde(default, alias = "no-answers")]
    no_answers: bool,
}

#[derive(Serialize)]
struct Sheet {
    puzzles: Vec<Puzzle>,
    html: String,
    errors: Vec<BadRow>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct BadRow {
    row: usize,
    message: String,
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
        options.cipher = self.cipher;
        options.key = self.key;
        options.answers = !self.no_answers;
        Ok(match (self.text, self.table) {
            (Some(text), None) => {
                Job::search(LONGEST_TIME, move |budget| sheet(&text.read()?, &options, budget))
            }
            (None, Some(table)) => {
                Job::search(LONGEST_TIME, move |budget| paper(&table.read()?, &options, budget))
            }
            (None, None) => {
                bail!("missing field `text`; give a plaintext a line, or a spreadsheet's CSV as `table`")
            }
            (Some(_), Some(_)) => bail!("`text` and `table` are two kinds of input; give one"),
        })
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
    Ok(Sheet { html: worksheet(&puzzles, options), puzzles, errors: Vec::new(), warnings: Vec::new() })
}

fn paper(table: &str, options: &Options, budget: &Budget) -> Result<Sheet> {
    options.check()?;
    let Table { rows, warnings } = Table::parse(table)?;
    ensure!(rows.len() <= MOST_PUZZLES, "there are over {MOST_PUZZLES} rows; give fewer, or use kicker make");
    let (mut puzzles, mut errors) = (Vec::new(), Vec::new());
    for row in rows {
        let made = match budget.is_spent() {
            true => Err(anyhow!("time ran out; give fewer rows, or use kicker make")),
            false => row.make(options, languages::all(), budget),
        };
        match made {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(error) => errors.push(BadRow { row: row.row, message: format!("{error:#}") }),
        }
    }
    Ok(Sheet { html: worksheet(&puzzles, options), puzzles, errors, warnings })
}
