//! The routes that need no search.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use cryptkicker::{Model, analysis, languages, layout, words};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Shared, USUAL_TIME};
use crate::server::Refusal;
use crate::server::request::{Fields, Language, Text};

const MOST_WORDS: usize = 60;

pub async fn languages() -> Json<Value> {
    let describe = |model: &Model| json!({"code": model.info().code, "name": model.info().name, "alphabet": model.alphabet().to_string()});
    Json(languages::all().iter().map(describe).collect())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayoutRequest {
    text: Text,
}

pub async fn layout(
    State(shared): State<Shared>,
    Fields(request): Fields<LayoutRequest>,
) -> Result<Response, Refusal> {
    shared.lookups.answer(USUAL_TIME, |_| Ok(layout::read(&request.text.read()?)?)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordsRequest {
    symbols: Vec<String>,
    #[serde(default)]
    guesses: BTreeMap<String, char>,
    #[serde(default)]
    lang: Language,
}

pub async fn words(
    State(shared): State<Shared>,
    Fields(request): Fields<WordsRequest>,
) -> Result<Response, Refusal> {
    let model = request.lang.model()?;
    let find = move |_: &_| {
        let found = words::for_symbols(&request.symbols, &request.guesses.into_iter().collect(), model);
        let words: Vec<_> = found.iter().take(MOST_WORDS).map(|found| &found.word).collect();
        Ok(json!({"words": words, "total": found.len()}))
    };
    shared.lookups.answer(USUAL_TIME, find).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnalyzeRequest {
    text: Text,
    #[serde(default)]
    lang: Language,
}

pub async fn analyze(
    State(shared): State<Shared>,
    Fields(request): Fields<AnalyzeRequest>,
) -> Result<Response, Refusal> {
    let model = request.lang.model()?;
    shared.lookups.answer(USUAL_TIME, |_| Ok(analysis::analyze(&request.text.read()?, model)?)).await
}
