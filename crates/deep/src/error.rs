//! What can go wrong, each with its remedy.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::{MODEL, Transformer};

/// Why the model could not be fetched, opened or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum DeepError {
    #[error(
        "the model {MODEL} is not in {}; run `kicker model fetch`, or name its folder with `--deep-model DIR`",
        cache.display()
    )]
    NotFetched { cache: PathBuf },
    #[error("there is no home folder to keep the model in; set HF_HOME, or use `--deep-model DIR`")]
    NoCache,
    #[error(
        "cannot read {}: {cause}; `--deep-model DIR` takes a folder with config.json, tokenizer.json and \
         model.safetensors, and `kicker model fetch` downloads one",
        path.display()
    )]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(
        "{} is damaged: {cause}; run `kicker model fetch`, or name a sound copy with `--deep-model DIR`",
        path.display()
    )]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{} is of a model that cannot be run: {cause}; use {MODEL}, which `kicker model fetch` downloads",
        path.display()
    )]
    Unsupported { path: PathBuf, cause: String },
    #[error(
        "cannot download the model from {cause}; check the network and run `kicker model fetch` again, or copy \
         the model here and use `--deep-model DIR`"
    )]
    Unreachable { cause: String },
    #[error(
        "the download of {file} was cut short: {cause}; run `kicker model fetch` again to go on from there"
    )]
    CutDownload { file: String, cause: String },
    #[error(
        "{address} answered {status}; try again later, name a mirror in HF_ENDPOINT, or copy the model here \
         and use `--deep-model DIR`"
    )]
    Refused { address: String, status: String },
    #[error(
        "{file} must be downloaded, but HF_HUB_OFFLINE is set; unset it, or copy the model here and use \
         `--deep-model DIR`"
    )]
    Offline { file: String },
    #[error(
        "cannot write to {}: {cause}; put that right, or set HF_HOME to another folder, and run \
         `kicker model fetch` again",
        cache.display()
    )]
    Unwritable { cache: PathBuf, cause: String },
    #[error(
        "the texts come to more than {} tokens, shared beginnings counted once; score fewer or shorter ones",
        Transformer::MAX_TOKENS
    )]
    TooLong,
    #[error("the model failed: {cause}; run `kicker model fetch` to check its files")]
    Failed { cause: String },
}

impl DeepError {
    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self::Unreadable { path: path.into(), cause }
    }

    pub(crate) fn damaged(path: &Path, cause: impl Display) -> Self {
        Self::Damaged { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn unsupported(path: &Path, cause: impl Display) -> Self {
        Self::Unsupported { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::Failed { cause: cause.to_string() }
    }
}
