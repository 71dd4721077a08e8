//! `decode`: a file's bytes as text.

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::json;

use crate::Job;
use crate::decode::{Decoder, encoding_named};
use crate::fields::{self, Language};

/// The fields of `decode`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DecodeRequest {
    base64: String,
    encoding: Option<String>,
    #[serde(default)]
    lang: Language,
}

impl DecodeRequest {
    pub(crate) fn job(self) -> Result<Job> {
        let mut decoder = match &self.encoding {
            Some(name) => Decoder::named(encoding_named(name).map_err(|error| anyhow!("encoding: {error}"))?),
            None => Decoder::guessing(self.lang.code()?),
        };
        Ok(Job::lookup(move || {
            let bytes = BASE64_STANDARD.decode(self.base64).ok();
            let bytes =
                bytes.context("base64: it is not Base64; give the file's bytes, padded and on one line")?;
            let text = fields::read(&bytes, &mut decoder)?;
            Ok(json!({"text": text, "guess": decoder.guess().map(|guess| guess.encoding.name())}))
        }))
    }
}
