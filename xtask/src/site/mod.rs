//! `cargo xtask site`: the workbench as a folder of static files.
//!
//! | In the folder | Holds |
//! |---|---|
//! | `index.html`, `service-worker.js` | The way in. Only these change under the same name. |
//! | `app-HASH/` | One version of the page's scripts, styles and views |
//! | `data/` | The engine, the reader of pictures and the models, gzipped, each named by its content |
//! | `licences/` | The notices of what is in `data/` |

mod data;
mod engine;
mod page;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use crate::dist::licences;
use crate::program;

/// Files by their paths, which have `/` between folders.
type Files = BTreeMap<String, Vec<u8>>;

/// The digits of a digest that go into a name.
const NAME_DIGITS: usize = 12;

fn digest(bytes: &[u8]) -> String {
    HEXLOWER.encode(&Sha256::digest(bytes))
}

pub fn run() -> Result<()> {
    println!("{}", build()?.display());
    Ok(())
}

/// Writes the site, and says where it is.
pub fn build() -> Result<PathBuf> {
    let metadata = program::metadata(Some(engine::TARGET))?;
    let target = Path::new(metadata["target_directory"].as_str().context("no target directory")?);
    let site = target.join("site");

    let [engine, cutter] = engine::build(&target.join("wasm"))?;
    let (catalogue, mut files) = data::pack(&engine.module, &cutter.module, &site)?;
    let data = files.keys().cloned().collect::<Vec<_>>();
    files.extend(page::assemble(engine.script, cutter.script, catalogue, &data)?);
    // The models are not linked into the engine, so theirs are the notices that the program has.
    let models = licences::of("cryptkicker-cli", None, &metadata)?
        .into_iter()
        .filter(|(_, place)| place.starts_with("models"));
    let own = ["LICENSE-APACHE", "LICENSE-MIT"].map(|name| (program::root().join(name), name.into()));
    let linked = engine::PACKAGES.map(|package| licences::of(package, Some(engine::TARGET), &metadata));
    let linked = linked.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten();
    for (file, place) in models.chain(own).chain(linked) {
        files.insert(format!("licences/{}", place.display()), fs::read(file)?);
    }

    if site.exists() {
        fs::remove_dir_all(&site).with_context(|| format!("cannot empty {}", site.display()))?;
    }
    for (path, bytes) in files {
        let path = site.join(path);
        fs::create_dir_all(path.parent().context("a file needs a folder")?)?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(site)
}
