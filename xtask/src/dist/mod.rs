//! `cargo xtask dist`: packs the release archive, and tries what comes out of it.

mod check;
pub mod licences;
pub mod notices;

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::program;

/// What the archive takes from the workspace as it is. The README links to the docs and the examples.
const COPIED: [&str; 5] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "docs", "examples"];

/// Each shell, with the name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "kicker.bash"),
    ("elvish", "kicker.elv"),
    ("fish", "kicker.fish"),
    ("powershell", "_kicker.ps1"),
    ("zsh", "_kicker"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Pack this program instead of building a release
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let binary = args.binary.clone().map_or_else(program::build, Ok)?;
    let name = format!("kicker-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let metadata = program::metadata(None)?;
    let dist = Path::new(metadata["target_directory"].as_str().context("no target directory")?).join("dist");
    fs::create_dir_all(&dist)?;

    // The archive gets its name only once it has passed.
    let scratch = TempDir::new_in(&dist)?;
    let (staged, packed) = (scratch.path().join(&name), scratch.path().join("archive"));
    stage(&binary, &metadata, &staged)?;
    pack(&staged, &name, &packed)?;

    let unpacked = TempDir::new()?;
    tar::Archive::new(GzDecoder::new(File::open(&packed)?)).unpack(unpacked.path())?;
    check::every_command(&program_in(&unpacked.path().join(&name)))?;

    let archive = dist.join(format!("{name}.tar.gz"));
    fs::rename(packed, &archive)?;
    println!("{} ({:.1} MB)", archive.display(), fs::metadata(&archive)?.len() as f64 / 1e6);
    Ok(())
}

fn program_in(folder: &Path) -> PathBuf {
    folder.join(format!("kicker{EXE_SUFFIX}"))
}

/// Gathers the archive's files in `folder`.
fn stage(binary: &Path, metadata: &Value, folder: &Path) -> Result<()> {
    let (root, kicker) = (program::root(), program_in(folder));
    copy(binary, &kicker)?;
    for entry in COPIED.iter().flat_map(|name| WalkDir::new(root.join(name))) {
        let path = entry?.into_path();
        if path.is_file() {
            copy(&path, &folder.join(path.strip_prefix(root)?))?;
        }
    }
    for (file, place) in licences::of("cryptkicker-cli", None, metadata)? {
        copy(&file, &folder.join("licences").join(place))?;
    }
    fs::create_dir(folder.join("completions"))?;
    for (shell, file) in COMPLETIONS {
        fs::write(folder.join("completions").join(file), output(&kicker, &["completions", shell], folder)?)?;
    }
    output(&kicker, &["man", "man"], folder).map(drop)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a file needs a folder")?)?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}

/// Files go in by name and without owners or times, so that the same files give the same archive.
fn pack(folder: &Path, name: &str, archive: &Path) -> Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(archive)?, Compression::default()));
    tar.mode(tar::HeaderMode::Deterministic);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        tar.append_path_with_name(&path, Path::new(name).join(path.strip_prefix(folder)?))?;
    }
    tar.into_inner()?.finish()?;
    Ok(())
}

/// What `kicker` prints when it is run in `folder`. It must succeed.
fn output(kicker: &Path, args: &[&str], folder: &Path) -> Result<String> {
    let run = Command::new(kicker).args(args).current_dir(folder).stdin(Stdio::null()).output()?;
    let messages = String::from_utf8_lossy(&run.stderr);
    ensure!(run.status.success(), "kicker {} failed with {}: {messages}", args.join(" "), run.status);
    Ok(String::from_utf8(run.stdout)?)
}
