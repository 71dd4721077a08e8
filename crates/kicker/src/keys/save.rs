//! `--save-key`: writes a key for `--key` to read.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use same_file::Handle;

use super::Chosen;
use crate::output;

/// Saves the key at `path`, unless that would lose the text at `input` or anything else.
pub fn save(chosen: &Chosen, path: &Path, input: Option<&Path>) -> Result<()> {
    let (name, json) = (path.display(), serde_json::to_string(chosen)? + "\n");
    if input.is_some_and(|input| output::is_input(path, input)) {
        bail!("{name}: the key would replace the text; give --save-key another file");
    }
    output::check_writable(path)?;
    // Another key counts too, since it may be all that opens an earlier message.
    if holds_something_else(path, json.as_bytes()) && !is_standard_error(path) {
        bail!("{name}: the file exists and is not this key; give --save-key another name, or remove it");
    }
    output::write_file(path, json.as_bytes())
}

fn holds_something_else(path: &Path, bytes: &[u8]) -> bool {
    let length = fs::metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len());
    length > 0 && !(length == bytes.len() as u64 && fs::read(path).is_ok_and(|held| held == bytes))
}

/// That file is added to, and not replaced.
fn is_standard_error(path: &Path) -> bool {
    Handle::stderr().is_ok_and(|stderr| Handle::from_path(path).is_ok_and(|file| file == stderr))
}
