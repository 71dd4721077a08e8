//! Benchmarks, printed as Markdown tables.

mod ciphers;
mod exact;
mod families;
mod jolly;
mod measure;
mod process;
mod sentences;
mod solve;
mod workload;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

pub use process::Watch;
use workload::Workload;

#[derive(clap::Args)]
pub struct Args {
    /// Crypt Kicker inputs to run instead of the generated ones
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Run one benchmark instead of all
    #[arg(long, conflicts_with = "files")]
    only: Option<Section>,

    /// Lines in each generated input; `solve` stops at the number of sentences that there are
    #[arg(long, value_name = "N", default_value_t = 100)]
    lines: usize,

    /// Seed of the generated inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Time that the exact solver's baseline gets for each input
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    cap: Duration,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Section {
    Exact,
    Jolly,
    Solve,
    Ciphers,
    Enigma,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub fn run(args: &Args) -> Result<()> {
    if !args.files.is_empty() {
        let workloads = args.files.iter().map(|path| Workload::read(path)).collect::<Result<Vec<_>>>()?;
        return exact::run(&workloads, args.cap);
    }
    let wanted = |section| args.only.is_none_or(|only| only == section);
    if wanted(Section::Exact) {
        exact::run(&families::generate(args.seed, args.lines), args.cap)?;
    }
    if wanted(Section::Jolly) {
        jolly::run(args.seed)?;
    }
    if wanted(Section::Solve) {
        solve::run(args.seed, args.lines)?;
    }
    if wanted(Section::Ciphers) {
        ciphers::run(args.seed, args.lines)?;
    }
    if wanted(Section::Enigma) {
        ciphers::run_enigma(args.seed)?;
    }
    Ok(())
}
