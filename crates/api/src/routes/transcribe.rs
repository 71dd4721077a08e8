//! `transcribe`: a picture as text.

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use cryptkicker::solve::Options;
use cryptkicker_picture::{Crop, Transcription, choose};
use serde::Deserialize;

use crate::Job;
use crate::fields::Language;
use crate::job::USUAL_TIME;
use crate::picture::Written;

/// The fields of `transcribe`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TranscribeRequest {
    base64: Option<String>,
    crop: Option<Crop>,
    /// The static site cuts a picture up in a module of its own, and leaves only the choice to this.
    #[serde(default)]
    rivals: Vec<Transcription>,
    #[serde(default)]
    lang: Language,
}

impl TranscribeRequest {
    pub(crate) fn job(self) -> Result<Job> {
        ensure!(
            self.base64.is_some() || !self.rivals.is_empty(),
            "base64: it is missing; give the picture's bytes"
        );
        let mut options = Options::default();
        options.languages = self.lang.candidates()?.to_vec();
        Ok(Job::search(USUAL_TIME, move |budget| {
            let rivals = match self.base64 {
                None => self.rivals,
                Some(_) if !cfg!(feature = "pictures") => bail!("base64: this build reads no pictures"),
                Some(base64) => {
                    let file = BASE64_STANDARD.decode(base64).ok();
                    let file = file
                        .context("base64: it is not Base64; give the file's bytes, padded and on one line")?;
                    cryptkicker_picture::transcribe(&file, self.crop)?
                }
            };
            Ok(Written::from(choose(rivals, &options, budget)?))
        }))
    }
}
