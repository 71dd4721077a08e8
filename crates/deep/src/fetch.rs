//! Gets the model from the Hugging Face hub, into the layout that the hub's own clients use.

use std::env;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use data_encoding::HEXLOWER;
use ring::digest::{Context, SHA256};
use ureq::http::StatusCode;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use crate::DeepError;
use crate::cache::{Cache, MODEL, Pinned, REVISION};

const DEFAULT_ENDPOINT: &str = "https://huggingface.co";
/// How long the hub may stay silent, unless `HF_HUB_DOWNLOAD_TIMEOUT` gives other seconds.
const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);
const BUFFER_BYTES: usize = 1 << 16;

type Progress<'a> = &'a mut dyn FnMut(&str, u64, u64);

/// Downloads whichever of the model's files are missing or damaged, and gives their folder.
///
/// `progress` is told a file's name, the bytes done and its size, only for files that are downloaded. A download
/// that was cut goes on where it stopped. `HF_HUB_CACHE`, `HF_HOME`, `HF_ENDPOINT`, `HF_HUB_OFFLINE`,
/// `HF_HUB_DOWNLOAD_TIMEOUT`, proxies and the system's certificates are honoured.
pub fn fetch(mut progress: impl FnMut(&str, u64, u64)) -> Result<PathBuf, DeepError> {
    Hub::new(Cache::from_env()?, Proxy::try_from_env(), |name| env::var(name).ok()).fetch(&mut progress)
}

struct Hub {
    endpoint: String,
    cache: Cache,
    proxy: Option<Proxy>,
    patience: Duration,
    is_offline: bool,
}

impl Hub {
    fn new(cache: Cache, proxy: Option<Proxy>, setting: impl Fn(&str) -> Option<String>) -> Self {
        let setting = |name| setting(name).filter(|value| !value.is_empty());
        let seconds = setting("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse::<u32>().ok());
        let offline = setting("HF_HUB_OFFLINE").unwrap_or_default().to_lowercase();
        Self {
            endpoint: setting("HF_ENDPOINT")
                .as_deref()
                .unwrap_or(DEFAULT_ENDPOINT)
                .trim_end_matches('/')
                .into(),
            cache,
            proxy,
            patience: seconds.map_or(DEFAULT_PATIENCE, |seconds| Duration::from_secs(seconds.into())),
            is_offline: ["1", "on", "yes", "true"].contains(&&*offline),
        }
    }

    fn fetch(&self, progress: Progress) -> Result<PathBuf, DeepError> {
        let (snapshot, repository) = (self.cache.snapshot(), Cache::repository());
        let blobs = self.cache.root.join(&repository).join("blobs");
        let locks = self.cache.root.join(".locks").join(&repository);
        let unwritable = |cause| self.unwritable(cause);
        for file in self.cache.files {
            let (entry, blob) = (snapshot.join(file.name), blobs.join(file.blob));
            if is_sound(file, &entry) {
                continue;
            }
            [&snapshot, &blobs, &locks].into_iter().try_for_each(fs::create_dir_all).map_err(unwritable)?;
            // Another download of the same file would write into this one.
            let lock = File::create(locks.join(format!("{}.lock", file.blob))).map_err(unwritable)?;
            lock.lock().map_err(unwritable)?;
            remove(&entry).map_err(unwritable)?;
            if !is_sound(file, &blob) {
                let part = blob.with_extension("incomplete");
                self.download(file, &part, progress)?;
                if !is_sound(file, &part) {
                    remove(&part).map_err(unwritable)?;
                    return Err(DeepError::damaged(&entry, "what was downloaded has the wrong SHA-256"));
                }
                fs::rename(&part, &blob).map_err(unwritable)?;
            }
            link(file, &blob, &entry).map_err(unwritable)?;
        }
        Ok(snapshot)
    }

    /// Fills `part`, and asks again for the rest for as long as each try gets further.
    fn download(&self, file: &Pinned, part: &Path, progress: Progress) -> Result<(), DeepError> {
        if self.is_offline {
            return Err(DeepError::Offline { file: file.name.into() });
        }
        let size = || fs::metadata(part).map_or(0, |metadata| metadata.len());
        while size() < file.size {
            let before = size();
            match self.append(file, part, before, progress) {
                Err(DeepError::CutDownload { .. }) if size() > before => {}
                outcome => return outcome,
            }
        }
        Ok(())
    }

    /// Asks once for all that follows the first `done` bytes.
    fn append(&self, file: &Pinned, part: &Path, done: u64, progress: Progress) -> Result<(), DeepError> {
        let address = format!("{}/{MODEL}/resolve/{REVISION}/{}", self.endpoint, file.name);
        let mut request = self.agent().get(&address);
        if done > 0 {
            request = request.header("Range", format!("bytes={done}-"));
        }
        let failure = |cause: &dyn Display, done| {
            let cause = format!("{}: {cause}", self.endpoint);
            match done {
                0 => DeepError::Unreachable { cause },
                _ => DeepError::CutDownload { file: file.name.into(), cause },
            }
        };
        let response = request.call().map_err(|cause| failure(&self.explain(cause), done))?;
        let mut done = match response.status() {
            StatusCode::PARTIAL_CONTENT => done,
            StatusCode::OK => 0,
            status => return Err(DeepError::Refused { address, status: status.to_string() }),
        };
        let unwritable = |cause| self.unwritable(cause);
        let mut part =
            File::options().create(true).write(true).truncate(false).open(part).map_err(unwritable)?;
        part.seek(SeekFrom::Start(done)).map_err(unwritable)?;
        let (mut body, mut buffer) =
            (response.into_body().into_reader().take(file.size - done), vec![0; BUFFER_BYTES]);
        loop {
            let count = body.read(&mut buffer).map_err(|cause| failure(&self.explain(cause.into()), done))?;
            if count == 0 {
                return Ok(());
            }
            part.write_all(&buffer[..count]).map_err(unwritable)?;
            done += count as u64;
            progress(file.name, done, file.size);
        }
    }

    #[expect(
        deprecated,
        reason = "ring has no post-quantum exchange, but these files are public and checked"
    )]
    fn agent(&self) -> Agent {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let patience = Some(self.patience);
        let config = Agent::config_builder().tls_config(tls.build()).proxy(self.proxy.clone());
        let config = config.timeout_resolve(patience).timeout_connect(patience).timeout_per_read(patience);
        config.http_status_as_error(false).build().into()
    }

    fn explain(&self, error: ureq::Error) -> String {
        match error {
            ureq::Error::Timeout(_) => format!("it was silent for {:?}", self.patience),
            ureq::Error::Io(cause) => cause.to_string(),
            other => other.to_string(),
        }
    }

    fn unwritable(&self, cause: io::Error) -> DeepError {
        DeepError::Unwritable { cache: self.cache.root.clone(), cause: cause.to_string() }
    }
}

fn is_sound(file: &Pinned, path: &Path) -> bool {
    let Ok(mut bytes) = File::open(path) else { return false };
    let (mut hasher, mut buffer) = (Context::new(&SHA256), vec![0; BUFFER_BYTES]);
    while let Ok(count @ 1..) = bytes.read(&mut buffer) {
        hasher.update(&buffer[..count]);
    }
    HEXLOWER.encode(hasher.finish().as_ref()) == file.sha256
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}

/// A snapshot links to its blobs. Where there are no links it holds the files themselves.
#[cfg_attr(not(unix), expect(unused_variables))]
fn link(file: &Pinned, blob: &Path, entry: &Path) -> io::Result<()> {
    #[cfg(unix)]
    if std::os::unix::fs::symlink(Path::new("../../blobs").join(file.blob), entry).is_ok() {
        return Ok(());
    }
    fs::rename(blob, entry)
}

#[cfg(test)]
mod tests;
