//! Which model is meant, and where the hub's clients keep it.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{CONFIG_FILE, DeepError, TOKENIZER_FILE, WEIGHTS_FILE};

/// The model that is fetched, by its name on the Hugging Face hub.
pub const MODEL: &str = "HuggingFaceTB/SmolLM2-135M";
pub const REVISION: &str = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2";
const FILES: &[Pinned] = &[
    Pinned {
        name: CONFIG_FILE,
        blob: "ccf3dac2f33905d152adbdf3886b5e38a4eb7579",
        size: 704,
        sha256: "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
    },
    Pinned {
        name: TOKENIZER_FILE,
        blob: "f922b1797f0c88e71addc8393787831f2477a4bd",
        size: 2_104_556,
        sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    },
    Pinned { name: WEIGHTS_FILE, blob: WEIGHTS_SHA256, size: 269_060_552, sha256: WEIGHTS_SHA256 },
];
const WEIGHTS_SHA256: &str = "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1";
/// The wrapping sum of the tensors' 32-bit words. Unlike a hash, it costs nothing to check at every load.
const WEIGHTS_SUM: u32 = 0xd76b_8e7c;

/// The folder that `fetch` filled. It never touches the network.
pub fn cached() -> Result<PathBuf, DeepError> {
    Cache::from_env()?.find()
}

/// What the folder's weights must sum to, if it is a snapshot of the pinned revision.
pub fn weights_sum(folder: &Path) -> Option<u32> {
    folder.ends_with(REVISION).then_some(WEIGHTS_SUM)
}

#[cfg_attr(not(feature = "fetch"), expect(dead_code))]
pub struct Pinned {
    pub name: &'static str,
    /// The hub's name for its contents: Git's hash, or a large file's SHA-256.
    pub blob: &'static str,
    pub size: u64,
    pub sha256: &'static str,
}

pub struct Cache {
    pub root: PathBuf,
    pub files: &'static [Pinned],
}

impl Cache {
    pub fn from_env() -> Result<Self, DeepError> {
        Self::locate(|name| env::var_os(name), env::home_dir())
    }

    fn locate(setting: impl Fn(&str) -> Option<OsString>, home: Option<PathBuf>) -> Result<Self, DeepError> {
        // No shell has expanded a `~` that was quoted, or came from a file of settings.
        let folder = |name| {
            let path = PathBuf::from(setting(name).filter(|value| !value.is_empty())?);
            match path.strip_prefix("~") {
                Ok(rest) => Some(home.as_ref()?.join(rest)),
                Err(_) => Some(path),
            }
        };
        let root = folder("HF_HUB_CACHE")
            .or_else(|| Some(folder("HF_HOME")?.join("hub")))
            .or_else(|| Some(folder("XDG_CACHE_HOME")?.join("huggingface/hub")))
            .or_else(|| Some(home.as_ref()?.join(".cache/huggingface/hub")))
            .ok_or(DeepError::NoCache)?;
        Ok(Self { root, files: FILES })
    }

    /// The name of the model's folder.
    pub fn repository() -> String {
        format!("models--{}", MODEL.replace('/', "--"))
    }

    pub fn snapshot(&self) -> PathBuf {
        self.root.join(Self::repository()).join("snapshots").join(REVISION)
    }

    pub fn find(&self) -> Result<PathBuf, DeepError> {
        for file in self.files {
            let path = self.snapshot().join(file.name);
            let size = match fs::metadata(&path) {
                Ok(metadata) => metadata.len(),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {
                    return Err(DeepError::NotFetched { cache: self.root.clone() });
                }
                Err(cause) => return Err(DeepError::unreadable(&path, cause)),
            };
            if size != file.size {
                return Err(DeepError::damaged(&path, format!("it has {size} bytes, not {}", file.size)));
            }
        }
        Ok(self.snapshot())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilde_is_the_home_folder() {
        for (name, value, root) in [
            ("HF_HOME", "~/models", "/home/me/models/hub"),
            ("HF_HUB_CACHE", "~", "/home/me"),
            ("HF_HOME", "/srv/~/models", "/srv/~/models/hub"),
            ("HF_HOME", "", "/home/me/.cache/huggingface/hub"),
        ] {
            let cache = Cache::locate(|asked| (asked == name).then(|| value.into()), Some("/home/me".into()));
            assert_eq!(cache.unwrap().root, Path::new(root));
        }
    }
}
