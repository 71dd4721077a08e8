//! Where the input comes from: a file, standard input or `-t`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow, bail};

use super::encoding::Expected;
use super::reader::{Input, STDIN};
use crate::output;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// The arguments that name a command's main input.
#[derive(Debug, clap::Args)]
pub struct InputArgs {
    /// The file to read; without one, or with -, standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    /// Take TEXT itself as the input
    #[arg(short, long, value_name = "TEXT", conflicts_with = "file", allow_hyphen_values = true)]
    text: Option<OsString>,
}

impl InputArgs {
    /// The file that is read, or `-` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.text.is_none().then(|| self.file.as_deref().unwrap_or(Path::new("-")))
    }

    pub fn open(&self) -> Result<Input> {
        match (&self.text, &self.file) {
            (Some(text), _) => {
                let bytes = Cursor::new(text.clone().into_encoded_bytes());
                Ok(Input::new("<text>", bytes).expecting(Expected::of_run().without_utf16()))
            }
            (None, Some(path)) => open(path, looks_like_text(path)),
            (None, None) => open_stdin(),
        }
    }
}

impl Input {
    /// Opens a further input, such as a dictionary. `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        open(path, false)
    }

    /// Opens a file that `kicker` may have written, and which is then UTF-8 whatever `--encoding` says.
    pub fn open_saved(path: &Path) -> Result<Self> {
        Ok(Self::open(path)?.expecting(Expected::of_run().without_utf16()))
    }
}

fn open(path: &Path, suggest_text: bool) -> Result<Input> {
    if path == Path::new("-") {
        return open_stdin();
    }
    let name = path.to_string_lossy().replace('\n', "\\n");
    if path.is_dir() {
        bail!("{name}: this is a directory; name a file in it");
    }
    let file = File::open(path).map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied => anyhow!("{name}: permission denied; make the file readable"),
        ErrorKind::NotFound | ErrorKind::InvalidFilename if suggest_text => {
            anyhow!("{name}: no such file; if this is the text itself, put -t before it")
        }
        ErrorKind::NotFound => anyhow!("{name}: no such file; check the name and the current directory"),
        _ => anyhow!("{name}: cannot open the file: {error}"),
    })?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    Ok(Input::new(name, file).with_size(size))
}

fn open_stdin() -> Result<Input> {
    static TAKEN: AtomicBool = AtomicBool::new(false);
    if TAKEN.swap(true, Ordering::Relaxed) {
        bail!("standard input can be read only once; put one of the inputs in a file");
    }
    if io::stdin().is_terminal() {
        output::note(format_args!("reading from the terminal; end with {END_OF_INPUT} on an empty line"));
    }
    Ok(Input::new(STDIN, io::stdin()))
}

/// Whether a name has neither the extension nor the folders of a path.
fn looks_like_text(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let has_extension = path.extension().and_then(|extension| extension.to_str()).is_some_and(|extension| {
        (1..=4).contains(&extension.len()) && extension.chars().all(char::is_alphanumeric)
    });
    let starts_with_folder = name.split_whitespace().next().is_some_and(|word| word.contains(['/', '\\']));
    !has_extension && !starts_with_folder
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ciphertext_is_told_from_paths() {
        for text in ["bjvg xsb hxsn", "XQQF. BPA UVW.", "Wkh dqg/ru", "QVWRT", "4 1 4 2 3"] {
            assert!(looks_like_text(Path::new(text)), "{text}");
        }
        for path in ["in.txt", "my puzzle.txt", "examples/sample", "/tmp/my puzzle", r"C:\puzzles\one"] {
            assert!(!looks_like_text(Path::new(path)), "{path}");
        }
    }
}
