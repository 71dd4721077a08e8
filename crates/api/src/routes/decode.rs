//! `decode`: a file's bytes as text.

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::json;

use crate::Job;
use crate::decode::{Decoder, code_page, encoding_named};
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
        let mut decoder = Decoder::new(match &self.encoding {
            Some(name) => encoding_named(name).map_err(|error| anyhow!("encoding: {error}"))?,
            None => code_page(self.lang.model()?),
        });
        Ok(Job::lookup(move || {
            let bytes = BASE64_STANDARD.decode(self.base64).ok();
            let bytes =
                bytes.context("base64: it is not Base64; give the file's bytes, padded and on one line")?;
            let text = fields::read(&bytes, &mut decoder)?;
            let guess = decoder.older_encoding().filter(|_| self.encoding.is_none());
            Ok(json!({"text": text, "guess": guess}))
        }))
    }
}
