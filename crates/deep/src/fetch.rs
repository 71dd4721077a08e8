//! Gets the model from the Hugging Face hub.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, iter, thread};

use hf_hub::progress::{DownloadEvent, ProgressEvent, ProgressHandler};
use hf_hub::{HFClient, HFError};
use sha2::{Digest, Sha256};

use crate::DeepError;
use crate::cache::{Cache, MODEL, Pinned, REVISION};

const DEFAULT_ENDPOINT: &str = "https://huggingface.co";
/// How long the hub may stay silent, unless `HF_HUB_DOWNLOAD_TIMEOUT` gives other seconds.
const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);
/// Enough for a hiccup, and few enough that having no network is reported at once.
const RETRIES: usize = 2;

/// Downloads whichever of the model's files are missing or damaged, and gives their folder.
///
/// `progress` is told a file's name, the bytes done and its size, only for files that are downloaded.
/// `HF_HUB_CACHE`, `HF_HOME`, `HF_ENDPOINT`, `HF_HUB_DOWNLOAD_TIMEOUT`, proxies and the system's
/// certificates are honoured.
pub fn fetch(mut progress: impl FnMut(&str, u64, u64)) -> Result<PathBuf, DeepError> {
    let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let seconds = setting("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse().ok());
    let hub = Hub {
        endpoint: setting("HF_ENDPOINT").unwrap_or(DEFAULT_ENDPOINT.into()),
        cache: Cache::from_env()?,
        patience: seconds.map_or(DEFAULT_PATIENCE, Duration::from_secs),
    };
    hub.fetch(&mut progress)
}

struct Hub {
    endpoint: String,
    cache: Cache,
    patience: Duration,
}

impl Hub {
    fn fetch(&self, progress: &mut dyn FnMut(&str, u64, u64)) -> Result<PathBuf, DeepError> {
        for file in self.cache.files {
            let path = self.cache.snapshot().join(file.name);
            if is_sound(file, &path) {
                continue;
            }
            self.discard(&path)?;
            self.download(file, progress)?;
            if !is_sound(file, &path) {
                self.discard(&path)?;
                return Err(DeepError::damaged(&path, "what was downloaded has the wrong SHA-256"));
            }
        }
        Ok(self.cache.snapshot())
    }

    /// Removes a snapshot's entry. The next download replaces the blob that it links to.
    fn discard(&self, path: &Path) -> Result<(), DeepError> {
        match fs::remove_file(path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(self.unwritable(cause)),
            _ => Ok(()),
        }
    }

    /// The client has no time limit, so it runs on a thread that can be left behind.
    fn download(&self, file: &Pinned, progress: &mut dyn FnMut(&str, u64, u64)) -> Result<(), DeepError> {
        let client = HFClient::builder()
            .endpoint(&self.endpoint)
            .cache_dir(&self.cache.root)
            .retry_max_attempts(RETRIES);
        let (sender, receiver) = mpsc::channel();
        let reporter = Reporter(sender.clone());
        let (name, (owner, model)) = (file.name, hf_hub::split_id(MODEL));
        thread::spawn(move || {
            let outcome = client.build_sync().and_then(|client| {
                let repo = client.model(owner, model);
                repo.download_file()
                    .filename(name)
                    .revision(REVISION)
                    .force_download(true)
                    .progress(reporter)
                    .send()
            });
            sender.send(Report::Ended(outcome.map(drop))).ok();
        });
        let mut started = false;
        let cause = loop {
            match receiver.recv_timeout(self.patience) {
                Ok(Report::Done(bytes)) => {
                    started = true;
                    progress(name, bytes, file.size);
                }
                Ok(Report::Ended(Ok(()))) => return Ok(()),
                Ok(Report::Ended(Err(cause @ (HFError::Io(_) | HFError::CacheLockTimeout { .. })))) => {
                    return Err(self.unwritable(cause));
                }
                Ok(Report::Ended(Err(cause))) => break root_cause(&cause),
                Err(RecvTimeoutError::Timeout) => break format!("it was silent for {:?}", self.patience),
                Err(RecvTimeoutError::Disconnected) => break "the client failed".into(),
            }
        };
        let cause = format!("{}: {cause}", self.endpoint);
        Err(if started {
            DeepError::CutDownload { file: name.into(), cause }
        } else {
            DeepError::Unreachable { cause }
        })
    }

    fn unwritable(&self, cause: impl ToString) -> DeepError {
        DeepError::Unwritable { cache: self.cache.root.clone(), cause: cause.to_string() }
    }
}

fn is_sound(file: &Pinned, path: &Path) -> bool {
    let mut hasher = Sha256::new();
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher)).is_ok()
        && format!("{:x}", hasher.finalize()) == file.sha256
}

/// The outer errors say only that a request failed.
fn root_cause(error: &dyn Error) -> String {
    iter::successors(error.source(), |&error| error.source())
        .last()
        .map_or(error.to_string(), ToString::to_string)
}

enum Report {
    Done(u64),
    Ended(Result<(), HFError>),
}

struct Reporter(Sender<Report>);

impl ProgressHandler for Reporter {
    fn on_progress(&self, event: &ProgressEvent) {
        let done = match event {
            ProgressEvent::Download(DownloadEvent::Progress { files }) => {
                files.first().map(|file| file.bytes_completed)
            }
            ProgressEvent::Download(DownloadEvent::AggregateProgress { bytes_completed, .. }) => {
                Some(*bytes_completed)
            }
            _ => None,
        };
        if let Some(bytes) = done {
            // Nobody listens once the download has been given up.
            self.0.send(Report::Done(bytes)).ok();
        }
    }
}

#[cfg(test)]
mod tests;
