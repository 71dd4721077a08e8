//! `/api/hint`: the next step, without the solution.

use std::collections::BTreeMap;

use axum::extract::State;
use axum::response::Response;
use cryptkicker::hint::{Level, hint};
use cryptkicker::solve::Options;
use cryptkicker::{Budget, Clue};
use serde::Deserialize;

use super::{Shared, USUAL_TIME};
use crate::server::Refusal;
use crate::server::request::{Fields, Language, Text};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    text: Text,
    #[serde(default)]
    guesses: BTreeMap<String, char>,
    level: Option<u8>,
    #[serde(default)]
    lang: Language,
}

pub async fn answer(
    State(shared): State<Shared>,
    Fields(request): Fields<Request>,
) -> Result<Response, Refusal> {
    let level = request.level.map(Level::try_from).transpose()?.unwrap_or_default();
    let mut options = Options::default();
    options.languages = request.lang.candidates()?.to_vec();
    options.seed = shared.seed;
    let search = move |budget: &Budget| {
        let mut guesses = Vec::new();
        for (symbol, letter) in &request.guesses {
            guesses.extend(Clue::parse_all(&format!("{symbol}={letter}"))?);
        }
        Ok(hint(&request.text.read()?, &guesses, level, &options, budget)?)
    };
    shared.searches.answer(USUAL_TIME, search).await
}
