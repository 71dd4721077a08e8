//! Gets the model from the Hugging Face hub, into the cache that the hub's other clients use.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, thread};

use hf_hub::api::sync::{ApiBuilder, ApiError};
use hf_hub::{Repo, RepoType};
use sha2::{Digest, Sha256};

use crate::{CONFIG_FILE, DeepError, TOKENIZER_FILE, WEIGHTS_FILE};

/// The model that [`fetch`] downloads, by its name on the hub.
pub const MODEL: &str = "HuggingFaceTB/SmolLM2-135M";
const REVISION: &str = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2";
const FILES: &[Pinned] = &[
    Pinned {
        name: CONFIG_FILE,
        size: 704,
        sha256: "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
    },
    Pinned {
        name: TOKENIZER_FILE,
        size: 2_104_556,
        sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    },
    Pinned {
        name: WEIGHTS_FILE,
        size: 269_060_552,
        sha256: "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    },
];
const DEFAULT_ENDPOINT: &str = "https://huggingface.co";
/// How long the hub may stay silent, unless `HF_HUB_DOWNLOAD_TIMEOUT` gives other seconds.
const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);

/// Downloads whichever of the model's files are missing or damaged, and gives their folder.
///
/// `progress` is told a file's name, the bytes done and its size, only for files that are downloaded.
/// A cut download is resumed. `HF_HUB_CACHE`, `HF_HOME`, `HF_ENDPOINT`, `HF_HUB_DOWNLOAD_TIMEOUT`,
/// `HTTPS_PROXY` and the system's certificates are honoured.
pub fn fetch(mut progress: impl FnMut(&str, u64, u64)) -> Result<PathBuf, DeepError> {
    Hub::from_env()?.fetch(&mut progress)
}

/// The folder that [`fetch`] filled. It never touches the network.
pub fn cached() -> Result<PathBuf, DeepError> {
    Hub::from_env()?.cached()
}

struct Pinned {
    name: &'static str,
    size: u64,
    sha256: &'static str,
}

impl Pinned {
    fn matches(&self, path: &Path) -> bool {
        let mut hasher = Sha256::new();
        File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher)).is_ok()
            && format!("{:x}", hasher.finalize()) == self.sha256
    }
}

struct Hub {
    endpoint: String,
    cache: PathBuf,
    patience: Duration,
    files: &'static [Pinned],
}

impl Hub {
    fn from_env() -> Result<Self, DeepError> {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        let folder = |name| setting(name).map(PathBuf::from);
        let cache = folder("HF_HUB_CACHE")
            .or_else(|| Some(folder("HF_HOME")?.join("hub")))
            .or_else(|| Some(folder("XDG_CACHE_HOME")?.join("huggingface/hub")))
            .or_else(|| Some(env::home_dir()?.join(".cache/huggingface/hub")))
            .ok_or(DeepError::NoCache)?;
        let endpoint = setting("HF_ENDPOINT").unwrap_or(DEFAULT_ENDPOINT.into());
        let seconds = setting("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.to_str()?.parse().ok());
        Ok(Self {
            endpoint: endpoint.to_string_lossy().trim_end_matches('/').into(),
            cache,
            patience: seconds.map_or(DEFAULT_PATIENCE, Duration::from_secs),
            files: FILES,
        })
    }

    fn repo() -> Repo {
        Repo::with_revision(MODEL.into(), RepoType::Model, REVISION.into())
    }

    fn snapshot(&self) -> PathBuf {
        self.cache.join(Self::repo().folder_name()).join("snapshots").join(REVISION)
    }

    fn cached(&self) -> Result<PathBuf, DeepError> {
        for file in self.files {
            let path = self.snapshot().join(file.name);
            let size = match fs::metadata(&path) {
                Ok(metadata) => metadata.len(),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {
                    return Err(DeepError::NotFetched { cache: self.cache.clone() });
                }
                Err(cause) => return Err(DeepError::unreadable(&path, cause)),
            };
            if size != file.size {
                return Err(DeepError::damaged(&path, format!("it has {size} bytes, not {}", file.size)));
            }
        }
        Ok(self.snapshot())
    }

    fn fetch(&self, progress: &mut dyn FnMut(&str, u64, u64)) -> Result<PathBuf, DeepError> {
        for file in self.files {
            let path = self.snapshot().join(file.name);
            if file.matches(&path) {
                continue;
            }
            self.discard(&path)?;
            self.download(file, progress)?;
            if !file.matches(&path) {
                self.discard(&path)?;
                return Err(DeepError::damaged(&path, "what was downloaded has the wrong SHA-256"));
            }
        }
        Ok(self.snapshot())
    }

    /// Removes a snapshot's entry. The next download replaces the blob that it links to.
    fn discard(&self, path: &Path) -> Result<(), DeepError> {
        match fs::remove_file(path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(self.unwritable(cause)),
            _ => Ok(()),
        }
    }

    /// The client has no time limit and panics at some odd answers, so it runs on a thread of its own.
    fn download(&self, file: &Pinned, progress: &mut dyn FnMut(&str, u64, u64)) -> Result<(), DeepError> {
        let (sender, receiver) = mpsc::channel();
        let client = ApiBuilder::from_cache(hf_hub::Cache::new(self.cache.clone()))
            .with_endpoint(self.endpoint.clone())
            // The model is public, and a token that has expired would be refused.
            .with_token(None);
        let name = file.name;
        let worker = thread::spawn(move || {
            client.build()?.repo(Self::repo()).download_with_progress(name, Reporter { sender, done: 0 })
        });
        let cut = |cause: String| DeepError::CutDownload { file: name.into(), cause };
        let unreachable = |cause: String| DeepError::Unreachable { cause };
        let mut started = false;
        loop {
            match receiver.recv_timeout(self.patience) {
                Ok(done) => progress(name, done, file.size),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    let cause = format!("{} was silent for {:?}", self.endpoint, self.patience);
                    return Err(if started { cut(cause) } else { unreachable(cause) });
                }
            }
            started = true;
        }
        match worker.join() {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(ApiError::IoError(cause))) if !started || is_of_the_disk(&cause) => {
                Err(self.unwritable(cause))
            }
            Ok(Err(ApiError::IoError(cause))) => Err(cut(cause.to_string())),
            Ok(Err(ApiError::LockAcquisition(_))) => Err(self.unwritable("another download is under way")),
            Ok(Err(ApiError::RequestError(cause))) => Err(unreachable(cause.to_string())),
            Ok(Err(cause)) => {
                Err(unreachable(format!("{} does not answer as a hub ({cause})", self.endpoint)))
            }
            Err(_) => Err(unreachable(format!("{} does not answer as a hub", self.endpoint))),
        }
    }

    fn unwritable(&self, cause: impl ToString) -> DeepError {
        DeepError::Unwritable { cache: self.cache.clone(), cause: cause.to_string() }
    }
}

fn is_of_the_disk(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    matches!(error.kind(), PermissionDenied | QuotaExceeded | ReadOnlyFilesystem | StorageFull)
}

/// Sends the bytes done so far.
struct Reporter {
    sender: Sender<u64>,
    done: u64,
}

impl hf_hub::api::Progress for Reporter {
    fn init(&mut self, _size: usize, _name: &str) {
        self.done = 0;
    }

    fn update(&mut self, bytes: usize) {
        self.done += bytes as u64;
        // Nobody listens once the download has been given up.
        self.sender.send(self.done).ok();
    }

    fn finish(&mut self) {}
}

#[cfg(test)]
mod tests;
