//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow};

/// Puts `bytes` in the file at `path`. A failure or an interruption leaves an existing file as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|error| unwritable(path, &error))
}

/// Fails now where `write_file` would fail later, and changes nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    let probe = || {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        match fs::metadata(&path) {
            Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(existing) if existing.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            Ok(existing) if !existing.is_file() => Ok(()),
            _ => tempfile::tempfile_in(path.parent().unwrap_or(&path)).map(drop),
        }
    };
    probe().map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> anyhow::Error {
    // The error's own text would name the draft.
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "no such folder".into(),
        kind => kind.to_string(),
    };
    let name = path.display();
    anyhow!("{name}: cannot write the file ({cause}); name a file in a folder that you can write to")
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed and not replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&path).ok();
    match &existing {
        // A pipe or a device has no contents to protect.
        Some(existing) if !existing.is_file() => return fs::write(path, bytes),
        Some(existing) if existing.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    // Opened this way, the draft has the usual permissions instead of private ones.
    let mut draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |draft| fs::File::create_new(draft))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
