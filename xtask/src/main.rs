//! Tasks for developers, run as `cargo xtask TASK`.

mod bench;
mod climber;
mod dist;
mod eval;
mod models;
mod program;
mod puzzle;
mod site;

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
    /// Measure how accurately cryptograms are solved
    Eval(eval::Args),
    /// Pack the release archive, and run every command from it
    Dist(dist::Args),
    /// Write the workbench as static files, in target/site
    Site,
    /// Gather the licences of the crates in the Python package
    Notices,
    /// Run a program and report its time and memory, for the benchmark
    #[command(hide = true)]
    Watch(bench::Watch),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::Models(args) => models::run(&args),
        Task::Eval(args) => eval::run(&args),
        Task::Dist(args) => dist::run(&args),
        Task::Site => site::run(),
        Task::Notices => dist::notices::run(),
        Task::Watch(watch) => watch.run(),
    }
}
