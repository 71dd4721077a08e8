//! `/api/make`: puzzles and their worksheet, from one plaintext a line.

use anyhow::{Context, Result, ensure};
use axum::extract::State;
use axum::response::Response;
use cryptkicker::Budget;
use cryptkicker::make::{Options, Puzzle, make, worksheet};
use serde::{Deserialize, Serialize};

use super::{LONGEST_TIME, Shared};
use crate::server::Refusal;
use crate::server::request::{Fields, Language, Text};

const MOST_PUZZLES: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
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

pub async fn answer(
    State(shared): State<Shared>,
    Fields(request): Fields<Request>,
) -> Result<Response, Refusal> {
    let mut options = Options::default();
    if let Some(scheme) = &request.scheme {
        options.scheme = scheme.parse()?;
    }
    options.keywords = request.keyword;
    options.spaces = !request.no_spaces;
    options.language = request.lang.model()?.clone();
    options.seed = request.seed.unwrap_or(shared.seed);
    options.title = request.title;
    shared
        .searches
        .answer(LONGEST_TIME, move |budget| Ok(sheet(&request.text.read()?, &options, budget)?))
        .await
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
