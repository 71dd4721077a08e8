//! The options of `kicker solve` as JSON fields.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use cryptkicker::ciphers::Step;
use cryptkicker::solve::{Checkpoint, LONGEST_PUZZLE, Options, Spaces};
use cryptkicker::{Clue, Symbols};
use serde::Deserialize;

use crate::Host;
use crate::fields::{Language, Names, SymbolsField, Text};
use crate::job::{LONGEST_TIME, USUAL_TIME};

const MOST_READINGS: usize = 1000;
/// Cribs are placed in the text before the search starts to watch its budget.
const MOST_CRIBS: usize = 20;
const LONGEST_CRIB: usize = 500;
const WIDEST_SYMBOL: usize = 64;

/// The fields of `solve` and `solve/stream`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    text: Text,
    #[serde(default)]
    pub(super) lines: bool,
    cipher: Option<Names>,
    /// What is known of the first cipher's key.
    key: Option<String>,
    #[serde(default)]
    keys: Vec<String>,
    thorough: Option<bool>,
    part: Option<String>,
    /// As an answer that was cut short gave it.
    resume: Option<Checkpoint>,
    #[serde(default)]
    clue: Vec<String>,
    #[serde(default)]
    crib: Vec<String>,
    #[serde(alias = "flag-format")]
    flag_format: Option<String>,
    #[serde(default, alias = "no-self")]
    no_self: bool,
    #[serde(default, with = "SpacesField")]
    spaces: Spaces,
    top: Option<usize>,
    time: Option<f64>,
    #[serde(default)]
    lang: Language,
    #[serde(default)]
    homophonic: bool,
    #[serde(default, with = "SymbolsField")]
    symbols: Symbols,
    #[serde(alias = "symbol-width")]
    symbol_width: Option<usize>,
    #[serde(default)]
    deep: bool,
    seed: Option<u64>,
    /// The probability that the text was copied rightly, as `transcribe` gives it.
    sureness: Option<f64>,
    /// Steps that are known to be around the puzzle. The other fields speak of what they hold.
    #[serde(default)]
    pub(super) inside: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(remote = "Spaces", rename_all = "lowercase")]
enum SpacesField {
    Auto,
    Trust,
    Ignore,
}

impl SolveRequest {
    /// The command line's 0 for no limit gets the longest time there is.
    pub(super) fn time(&self) -> Result<Duration> {
        match self.time {
            None => Ok(USUAL_TIME),
            Some(..0.0) => bail!("time: give a number of seconds, such as 10 or 0.5"),
            Some(0.0) => Ok(LONGEST_TIME),
            Some(seconds) => Ok(Duration::from_secs_f64(seconds.min(LONGEST_TIME.as_secs_f64()))),
        }
    }

    pub(super) fn sureness(&self) -> Result<Option<f64>> {
        let is_sound = self.sureness.is_none_or(|it| (0.0..=1.0).contains(&it) && !self.lines);
        anyhow::ensure!(is_sound, "sureness: give a probability from 0 to 1, and only for one puzzle");
        Ok(self.sureness)
    }

    /// The text and the options.
    pub(super) fn read(self, host: &Host) -> Result<(String, Options)> {
        let text = self.text.read()?;
        let mut options = Options::default();
        options.ciphers = self.cipher.map(Names::checked).transpose()?.unwrap_or_default();
        options.thorough = self.thorough.unwrap_or(!options.ciphers.is_empty());
        options.keywords = self.keys;
        options.part = self.part.map_or(Ok(options.part), |part| part.parse()).context("part")?;
        options.resume = self.resume;
        if let Some(key) = self.key {
            let cipher = options.ciphers.first().cloned();
            crate::known::add_key(&mut options, cipher, key).context("key")?;
        }
        for clues in &self.clue {
            options.clues.extend(Clue::parse_all(clues)?);
        }
        if self.crib.len() > MOST_CRIBS || self.crib.iter().any(|crib| crib.chars().count() > LONGEST_CRIB) {
            bail!("crib: give at most {MOST_CRIBS}, of up to {LONGEST_CRIB} characters each");
        }
        options.cribs = self.crib;
        options.flag_format = self.flag_format;
        options.no_self = self.no_self;
        options.spaces = self.spaces;
        options.symbols = self.symbols;
        options.symbol_width = self.symbol_width;
        options.homophonic = self.homophonic;
        options.languages = self.lang.candidates()?.to_vec();
        options.seed = self.seed.unwrap_or(host.seed);
        options.deep =
            self.deep.then(|| host.deep()).transpose().map_err(|cause| anyhow!("deep: {cause}"))?;
        options.top = self.top.unwrap_or(options.top);
        // Each reading is as long as the text.
        let most = MOST_READINGS.min(LONGEST_PUZZLE / text.len().max(1));
        if !(1..=most).contains(&options.top) {
            bail!("top: ask for 1 to {most} readings");
        }
        if options.symbol_width.is_some_and(|width| !(1..=WIDEST_SYMBOL).contains(&width)) {
            bail!("symbol_width: give a number from 1 to {WIDEST_SYMBOL}");
        }
        Ok((text, options))
    }
}
