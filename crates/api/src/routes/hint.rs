//! `hint`: the next step, without the solution.

mod verdict;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use cryptkicker::hint::{Level, hint_after};
use cryptkicker::solve::Options;
use cryptkicker::{Budget, Clue, Symbols};
use serde::Deserialize;
use serde_json::json;

use crate::fields::{Language, Names, SymbolsField, Text};
use crate::job::{Job, USUAL_TIME};

/// A crib is placed in the text before the search starts to watch its budget.
const LONGEST_CRIB: usize = 500;

/// The fields of `hint`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HintRequest {
    text: Text,
    #[serde(default)]
    guesses: BTreeMap<String, char>,
    level: Option<u8>,
    #[serde(default)]
    after: usize,
    cipher: Option<Names>,
    crib: Option<String>,
    #[serde(default)]
    lang: Language,
    #[serde(default)]
    homophonic: bool,
    #[serde(default, with = "SymbolsField")]
    symbols: Symbols,
    /// A finished plaintext, to be judged in place of a hint.
    reading: Option<Text>,
}

impl HintRequest {
    pub(crate) fn job(self, seed: u64) -> Result<Job> {
        let level = self.level.map(Level::try_from).transpose()?.unwrap_or_default();
        let mut options = Options::default();
        options.languages = self.lang.candidates()?.to_vec();
        options.ciphers = self.cipher.map(Names::checked).transpose()?.unwrap_or_default();
        ensure!(
            self.crib.iter().all(|crib| crib.chars().count() <= LONGEST_CRIB),
            "crib: give at most {LONGEST_CRIB} characters"
        );
        options.cribs.extend(self.crib);
        options.homophonic = self.homophonic;
        options.symbols = self.symbols;
        options.seed = seed;
        if let Some(reading) = self.reading {
            let model = self.lang.model()?;
            options.languages = vec![model.clone()];
            return Ok(Job::search(verdict::TIME, move |budget| {
                let verdict = verdict::judge(&self.text.read()?, &reading.read()?, model, &options, budget)?;
                Ok(json!({"verdict": verdict}))
            }));
        }
        let search = move |budget: &Budget| {
            let mut guesses = Vec::new();
            for (symbol, letter) in &self.guesses {
                guesses.extend(Clue::parse_all(&format!("{symbol}={letter}"))?);
            }
            Ok(hint_after(&self.text.read()?, &guesses, self.after, level, &options, budget)?)
        };
        Ok(Job::search(USUAL_TIME, search))
    }
}
