//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use same_file::Handle;

/// Puts `bytes` in the file at `path`. A failure or an interruption leaves an existing file as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    check_not_stdout(path)?;
    // Replacing the file of standard error would lose the messages, earlier and later.
    let written =
        if is_file_of(Handle::stderr(), path) { io::stderr().write_all(bytes) } else { replace(path, bytes) };
    written.map_err(|error| unwritable(path, &error))
}

/// Whether `path` is, by any name, the file that `input` names. `-` is standard input.
pub fn is_input(path: &Path, input: &Path) -> bool {
    if input == Path::new("-") {
        return is_file_of(Handle::stdin(), path);
    }
    input.is_file() && is_file_of(Handle::from_path(input), path)
}

/// Fails if standard output goes to the file of `input`, where a command that streams would read its own answers.
pub fn check_not_fed_back(input: Option<&Path>) -> Result<()> {
    let is_fed_back = match input {
        Some(input) if input != Path::new("-") => is_file_of(Handle::stdout(), input),
        Some(_) => Handle::stdin().is_ok_and(|stdin| {
            stdin.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
                && Handle::stdout().is_ok_and(|stdout| stdout == stdin)
        }),
        None => false,
    };
    ensure!(!is_fed_back, "standard output goes to the file that is being read; send it to another file");
    Ok(())
}

fn check_not_stdout(path: &Path) -> Result<()> {
    ensure!(
        !is_file_of(Handle::stdout(), path),
        "{}: standard output goes to this file too, and one would replace the other; name another file",
        path.display()
    );
    Ok(())
}

/// Only a regular file counts: a pipe or a terminal can be shared, and opening one may wait.
fn is_file_of(stream: io::Result<Handle>, path: &Path) -> bool {
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

/// Fails now where `write_file` would fail later, and changes nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    check_not_stdout(path)?;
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
