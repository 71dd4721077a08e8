//! Rebuilds the built-in models, byte for byte, from pinned packages.

mod context;
mod english;
mod latin;
mod listed;
mod prose;
mod signals;
mod sources;
mod sphinx;
mod wordfreq;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

use sources::Cache;

/// The bytes of a model's files, each with the folder of its package under `models/`.
type Files = Vec<(String, Vec<u8>)>;
type Recipe = fn(&Cache) -> Result<Files>;

const RECIPES: [(&str, Recipe); 11] = [
    ("en", english::build),
    ("en-context", context::build),
    ("es", |cache| listed::SPANISH.build(cache)),
    ("fr", |cache| listed::FRENCH.build(cache)),
    ("de", |cache| listed::GERMAN.build(cache)),
    ("it", |cache| listed::ITALIAN.build(cache)),
    ("pt", |cache| listed::PORTUGUESE.build(cache)),
    ("nl", |cache| listed::DUTCH.build(cache)),
    ("ru", |cache| listed::RUSSIAN.build(cache)),
    ("la", latin::build),
    ("de-signals", signals::build),
];

#[derive(clap::Args)]
pub struct Args {
    /// Models to rebuild [default: all]
    #[arg(value_name = "CODE", value_parser = PossibleValuesParser::new(RECIPES.map(|(code, _)| code)))]
    codes: Vec<String>,

    /// Where downloaded packages are kept [default: target/sources]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is outside its workspace")?;
    let cache = Cache::new(&args.cache.clone().unwrap_or_else(|| root.join("target/sources")))?;
    for (code, recipe) in RECIPES {
        if !args.codes.is_empty() && !args.codes.iter().any(|wanted| wanted == code) {
            continue;
        }
        for (package, bytes) in timed(&format!("all of {code}"), || recipe(&cache))? {
            let path = root.join("models").join(&package).join("data.ckm");
            // Touching an unchanged file would make Cargo rebuild everything that embeds it.
            let changed = !fs::read(&path).is_ok_and(|old| old == bytes);
            if changed {
                fs::write(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))?;
            }
            let state = if changed { "written" } else { "unchanged" };
            println!("models/{package}/data.ckm: {} bytes, {state}", bytes.len());
        }
    }
    Ok(())
}

/// Runs a stage of a recipe, and reports how long it took.
fn timed<T>(stage: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    eprintln!("{:6.1} s  {stage}", start.elapsed().as_secs_f64());
    result
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads UTF-8, or else Latin-1, which a few of the older texts use.
fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8(read(path)?)
        .unwrap_or_else(|error| error.as_bytes().iter().map(|&byte| char::from(byte)).collect()))
}
