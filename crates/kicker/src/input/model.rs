//! Reads the file of a user's language model.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use cryptkicker::{Model, ModelError};

/// Well above the largest file that training can write.
const MOST_BYTES: u64 = 500_000_000;
/// Enough to tell a model from any other file.
const HEADER_BYTES: u64 = 16;

/// The errors leave it to the caller to name the file.
pub fn read_model(path: &Path) -> Result<Model> {
    ensure!(!path.is_dir(), "this is a directory; name a model's file in it");
    let check_size = |size: u64| {
        let limit = MOST_BYTES / 1_000_000;
        ensure!(size <= MOST_BYTES, "the file is over a model's limit of {limit} MB; check the name");
        Ok(())
    };
    let mut file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_or(0, |metadata| metadata.len()))?;

    let mut bytes = Vec::new();
    (&mut file).take(HEADER_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    if let Err(error @ (ModelError::NotAModel | ModelError::LaterVersion(_))) = Model::open(bytes.clone()) {
        return Err(error.into());
    }
    // A pipe does not tell its size beforehand.
    file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64)?;
    Ok(Model::open(bytes)?)
}

fn unreadable(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotFound => anyhow!("no such file; check the name, or make it with `kicker model train`"),
        ErrorKind::PermissionDenied => anyhow!("permission denied; make the file readable"),
        _ => anyhow!("cannot read the file: {error}"),
    }
}
