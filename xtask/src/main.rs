//! Tasks for developers, run as `cargo xtask TASK`.

mod bench;
mod models;

use anyhow::Result;
use clap::Parser;

/// Tasks for the developers of Crypt Kicker
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time the solvers against their baselines, checking every answer
    Bench(bench::Args),
    /// Rebuild the built-in language models from pinned packages
    Models(models::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::Models(args) => models::run(&args),
    }
}
