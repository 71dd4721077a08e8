//! The notices of everything that is compiled into a package: the models and other people's crates.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::program;

const FILE_STEMS: [&str; 6] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE", "UNLICENSE"];

/// Each file, and its place among the archive's licences. `metadata` is what `cargo metadata` prints.
/// Without a `target`, the package is built for this machine.
pub fn of(package: &str, target: Option<&str>, metadata: &Value) -> Result<Vec<(PathBuf, PathBuf)>> {
    let mut args = vec!["tree", "--package", package, "--edges=normal,no-proc-macro", "--prefix=none"];
    args.extend(target.into_iter().flat_map(|target| ["--target", target]));
    let tree = program::cargo(&args)?;
    let linked: HashSet<_> = tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>()).collect();
    let mut files = Vec::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let [name, version, manifest] =
            ["name", "version", "manifest_path"].map(|field| package[field].as_str().unwrap_or_default());
        let folder = Path::new(manifest).parent().context("a manifest needs a folder")?;
        let is_own = package["source"].is_null();
        let is_model = is_own && folder.parent().is_some_and(|parent| parent.ends_with("models"));
        if is_own && !is_model || !linked.contains(&vec![name, &format!("v{version}")]) {
            continue;
        }
        let place =
            if is_model { Path::new("models").join(name) } else { format!("crates/{name}-{version}").into() };
        let earlier = files.len();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let file_name = entry.file_name().to_string_lossy().to_uppercase();
            if entry.path().is_file() && FILE_STEMS.iter().any(|stem| file_name.starts_with(stem)) {
                files.push((entry.path(), place.join(entry.file_name())));
            }
        }
        if files.len() == earlier {
            ensure!(!is_model, "{name} has no NOTICE");
            // The manifest at least names the authors and the licence.
            files.push((manifest.into(), place.join("Cargo.toml")));
        }
    }
    Ok(files)
}
