//! Time and memory of the release `kicker`, run as users run it.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use wait4::Wait4;

pub struct Kicker(PathBuf);

pub struct Finished {
    pub output: String,
    pub usage: Usage,
}

#[derive(Serialize, Deserialize)]
pub struct Usage {
    /// From the start of the process to its end.
    pub seconds: f64,
    /// Peak resident memory.
    pub megabytes: f64,
    status: Option<i32>,
}

impl Kicker {
    pub fn build() -> Result<Self> {
        crate::program::build().map(Self)
    }

    /// A child's peak memory starts at its parent's, so a small fresh process does the watching.
    pub fn run(&self, args: &[&str]) -> Result<Finished> {
        let watched = Command::new(env::current_exe()?).arg("watch").arg(&self.0).args(args).output()?;
        let messages = String::from_utf8_lossy(&watched.stderr);
        let usage = serde_json::from_str::<Usage>(messages.lines().last().unwrap_or_default()).ok();
        // Status 1 is an answer too: an unconvincing one.
        let usage = usage.filter(|usage| matches!(usage.status, Some(0 | 1)));
        let usage = usage.with_context(|| format!("kicker {} failed: {messages}", args.join(" ")))?;
        Ok(Finished { output: String::from_utf8(watched.stdout)?, usage })
    }

    /// What it says under `--verbose`.
    pub fn trace(&self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8(Command::new(&self.0).args(args).arg("--verbose").output()?.stderr)?)
    }

    /// Gives it `input` as a file, after `args`.
    pub fn run_on(&self, input: &str, args: &[&str]) -> Result<Finished> {
        let file = NamedTempFile::new()?;
        fs::write(&file, input)?;
        self.run(&[args, &[&file.path().to_string_lossy()]].concat())
    }
}

#[derive(clap::Args)]
pub struct Watch {
    program: PathBuf,
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

impl Watch {
    /// Runs the program, and adds its [`Usage`] to standard error as a last line.
    pub fn run(&self) -> Result<()> {
        let start = Instant::now();
        let ended = Command::new(&self.program).args(&self.args).spawn()?.wait4()?;
        let (seconds, megabytes) = (start.elapsed().as_secs_f64(), ended.rusage.maxrss as f64 / 1e6);
        eprintln!("\n{}", serde_json::to_string(&Usage { seconds, megabytes, status: ended.status.code() })?);
        Ok(())
    }
}
