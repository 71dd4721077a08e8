//! `score`: how much a text reads like a language.

use anyhow::Result;
use cryptkicker::score::score;
use serde::Deserialize;

use crate::Job;
use crate::fields::{Language, Text};

/// The fields of `score`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreRequest {
    text: Text,
    #[serde(default)]
    lang: Language,
}

impl ScoreRequest {
    pub(crate) fn job(self) -> Result<Job> {
        let model = self.lang.model()?;
        Ok(Job::lookup(|| Ok(score(&self.text.read()?, model))))
    }
}
