//! Benchmarks, on one thread, printed as Markdown tables.

mod exact;
mod families;
mod jolly;
mod measure;
mod workload;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use workload::Workload;

#[derive(clap::Args)]
pub struct Args {
    /// Crypt Kicker inputs to run instead of the generated ones
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Lines in each generated input
    #[arg(long, value_name = "N", default_value_t = 100)]
    lines: usize,

    /// Seed of the generated inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Time that the baseline gets for each input
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    cap: Duration,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub fn run(args: &Args) -> Result<()> {
    if args.files.is_empty() {
        exact::run(&families::generate(args.seed, args.lines), args.cap)?;
        jolly::run(args.seed)
    } else {
        let workloads = args.files.iter().map(|path| Workload::read(path)).collect::<Result<Vec<_>>>()?;
        exact::run(&workloads, args.cap)
    }
}
