//! The routes that need no search.

use std::collections::BTreeMap;

use anyhow::Result;
use cryptkicker::{Key, Model, analysis, languages, layout, words};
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
    homophonic: bool,
    #[serde(default)]
    lang: Language,
}

impl WordsRequest {
    pub(crate) fn job(self) -> Result<Job> {
        let model = self.lang.model()?;
        let find = move || {
            let guesses = self.guesses.into_iter().collect();
            let found = match self.homophonic {
                true => sharing_letters(&self.symbols, &guesses, model),
                false => words::for_symbols(&self.symbols, &guesses, model),
            };
            let words: Vec<_> = found.iter().take(MOST_WORDS).map(|found| &found.word).collect();
            Ok(json!({"words": words, "total": found.len()}))
        };
        Ok(Job::lookup(find))
    }
}

/// The words that fit when several symbols may stand for one letter.
fn sharing_letters(symbols: &[String], guesses: &Key, model: &Model) -> Vec<words::Word> {
    let is_apostrophe = |symbol: &str| matches!(symbol, "'" | "’" | "‘" | "`" | "´");
    let pattern: String =
        symbols.iter().map(|symbol| if is_apostrophe(symbol) { '\'' } else { '?' }).collect();
    let mut found = words::find(&pattern, &[], model).unwrap_or_default();
    found.retain(|found| {
        let mut seen = BTreeMap::new();
        let fits = |(symbol, letter): (&String, char)| {
            *seen.entry(symbol.clone()).or_insert(guesses.get(symbol).unwrap_or(letter)) == letter
        };
        found.word.chars().count() == symbols.len() && symbols.iter().zip(found.word.chars()).all(fits)
    });
    found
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn homophones_share_letters_but_a_symbol_keeps_its_own() {
        let guesses = Key::from_iter([("1".to_owned(), 't'), ("9".to_owned(), 'e')]);
        let fitting = |symbols: &str| -> Vec<String> {
            let symbols: Vec<String> = symbols.split(' ').map(String::from).collect();
            sharing_letters(&symbols, &guesses, languages::english()).into_iter().map(|it| it.word).collect()
        };
        assert!(["that", "tree"].iter().all(|&word| fitting("1 2 3 4").contains(&word.into())));
        assert!(fitting("1 2 3 3").contains(&"tree".into()) && !fitting("1 2 3 3").contains(&"that".into()));
        assert!(fitting("2 3 4 ' 5").contains(&"don't".into()));
    }
}
