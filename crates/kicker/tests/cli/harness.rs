//! Runs the binary in a scratch directory and records what the user would see.

use std::fmt;
use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_kicker");

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// Prepares a run: `kicker(&["exact", "in.txt"]).file("in.txt", "…").run()`.
pub fn kicker(args: &[&str]) -> Kicker {
    let directory = TempDir::new().unwrap();
    let mut command = Command::new(BINARY);
    command.args(args).current_dir(directory.path()).timeout(PATIENCE).write_stdin("");
    command.env_remove("CLICOLOR_FORCE").env("COLUMNS", "100");
    Kicker { command, directory }
}

pub struct Kicker {
    command: Command,
    directory: TempDir,
}

impl Kicker {
    pub fn stdin(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.command.write_stdin(bytes.as_ref());
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    /// Puts a file in the directory where the program runs.
    pub fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.directory.path().join(name), bytes).unwrap();
        self
    }

    pub fn run(mut self) -> Run {
        let output = self.command.output().unwrap();
        Run {
            status: output.status.code().expect("the program was killed"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// A finished run. It displays in the form that snapshots keep.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The output of a run that must have ended with status 0 and no message.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.status == 0 && self.stderr.is_empty(), "{self}");
        self.stdout
    }

    /// The output of a `solve` that must have ended with status 0 and no message but the name of the cipher.
    #[track_caller]
    pub fn solved(self) -> String {
        let names_cipher = self.stderr.starts_with("note: ") && self.stderr.contains(": enciphered by ");
        assert!(self.status == 0 && names_cipher && self.stderr.lines().count() == 1, "{self}");
        self.stdout
    }

    /// The output as JSON, one value a line.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "status: {}", self.status)?;
        for (name, text) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !text.is_empty() {
                write!(f, "--- {name}\n{text}")?;
            }
        }
        Ok(())
    }
}
