//! Tasks for developers, run as `cargo xtask TASK`.

mod bench;

use anyhow::Result;
use clap::Parser;

/// Tasks for the developers of Crypt Kicker
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time the solvers against their baselines, checking every answer
    Bench(bench::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(&args),
    }
}
