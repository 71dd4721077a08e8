//! The routes that need no search.

use std::collections::BTreeMap;

use anyhow::Result;
use cryptkicker::{Model, analysis, languages, layout, words};
use serde::Deserialize;
use serde_json::json;

use crate::Job;
use crate::fields::{Language, Text};

const MOST_WORDS: usize = 60;

pub(crate) fn languages() -> Job {
    let describe = |model: &Model| json!({"code": model.info().code, "name": model.info().name, "alphabet": model.alphabet().to_string()});
    Job::lookup(move || Ok(languages::all().iter().map(describe).collect::<Vec<_>>()))
}

pub(crate) fn ciphers() -> Job {
    Job::lookup(|| Ok(cryptkicker::ciphers::all().collect::<Vec<_>>()))
}

/// The fields of `layout`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayoutRequest {
    text: Text,
}

impl LayoutRequest {
    pub(crate) fn job(self) -> Job {
        Job::lookup(|| Ok(layout::read(&self.text.read()?)?))
    }
}

/// The fields of `words`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordsRequest {
    symbols: Vec<String>,
    #[serde(default)]
    guesses: BTreeMap<String, char>,
    #[serde(default)]
    lang: Language,
}

impl WordsRequest {
    pub(crate) fn job(self) -> Result<Job> {
        let model = self.lang.model()?;
        let find = move || {
            let found = words::for_symbols(&self.symbols, &self.guesses.into_iter().collect(), model);
            let words: Vec<_> = found.iter().take(MOST_WORDS).map(|found| &found.word).collect();
            Ok(json!({"words": words, "total": found.len()}))
        };
        Ok(Job::lookup(find))
    }
}

/// The fields of `analyze`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnalyzeRequest {
    text: Text,
    #[serde(default)]
    lang: Language,
}

impl AnalyzeRequest {
    pub(crate) fn job(self) -> Result<Job> {
        let model = self.lang.model()?;
        Ok(Job::lookup(|| Ok(analysis::analyze(&self.text.read()?, model)?)))
    }
}
