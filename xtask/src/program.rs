//! Cargo, and the release `kicker` that it builds.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Runs Cargo in the workspace, and returns what it prints.
pub fn cargo(args: &[&str]) -> Result<String> {
    let run = Command::new(env!("CARGO")).args(args).current_dir(root()).stderr(Stdio::inherit()).output()?;
    ensure!(run.status.success(), "cargo {} failed", args.join(" "));
    Ok(String::from_utf8(run.stdout)?)
}

/// What `cargo metadata` says of the workspace. Without a `target`, it downloads every platform's crates.
pub fn metadata(target: Option<&str>) -> Result<serde_json::Value> {
    let mut args = vec!["metadata", "--format-version=1", "--locked"];
    args.extend(target.into_iter().flat_map(|target| ["--filter-platform", target]));
    Ok(serde_json::from_str(&cargo(&args)?)?)
}

/// Builds the program, and says where it is.
pub fn build() -> Result<PathBuf> {
    let json = "--message-format=json-render-diagnostics";
    let built = cargo(&["build", "--release", "--quiet", "--bin", "kicker", json])?;
    let messages = serde_json::Deserializer::from_str(&built).into_iter::<serde_json::Value>();
    let path = messages.flatten().find_map(|message| message["executable"].as_str().map(PathBuf::from));
    path.context("cargo did not say where kicker is")
}
