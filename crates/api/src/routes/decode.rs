//! `decode`: a file's bytes as text.

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::json;

use crate::Job;
use crate::decode::{Decoder, code_page, encoding_named, is_binary};
use crate::fields::{self, Language};

/// The fields of `decode`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DecodeRequest {
    base64: String,
    encoding: Option<String>,
    #[serde(default)]
    lang: Language,
    binary: Option<Binary>,
}

/// What to make of a file that is no text, which is otherwise refused.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Binary {
    Hex,
    /// The library's stand-in, which the other routes take for the bytes themselves.
    Bytes,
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
            if matches!(self.binary, Some(Binary::Bytes)) && cryptkicker_picture::is_picture(&bytes) {
                return Ok(
                    json!({"text": cryptkicker::bytes::as_text(bytes), "guess": null, "picture": true}),
                );
            }
            if let Some(binary) = self.binary.filter(|_| is_binary(&bytes, decoder.otherwise())) {
                let text = match binary {
                    Binary::Hex => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
                    Binary::Bytes => cryptkicker::bytes::as_text(bytes),
                };
                return Ok(json!({"text": text, "guess": null}));
            }
            let text = fields::read(&bytes, &mut decoder)?;
            let guess = decoder.older_encoding().filter(|_| self.encoding.is_none());
            Ok(json!({"text": text, "guess": guess}))
        }))
    }
}
