//! Options that several commands share.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use cryptkicker::Budget;
use cryptkicker_api::decode::encoding_named;
use encoding_rs::Encoding;

/// The options of every command.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Globals {
    /// Print one JSON object for each puzzle, one to a line
    #[arg(long, global = true)]
    pub json: bool,

    /// The encoding of input that is not UTF-8, such as koi8-r [default: the language's code page]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,

    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Seed for random choices; the same seed gives the same output [default: fresh for new keys, 0 for searches]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,

    /// Say on standard error what a search tries, and why it stops
    #[arg(long, global = true)]
    verbose: bool,
}

impl Globals {
    pub fn start_trace(&self) {
        if self.verbose {
            let trace = tracing_subscriber::fmt().with_ansi(false).with_max_level(tracing::Level::DEBUG);
            trace
                .with_timer(tracing_subscriber::fmt::time::uptime())
                .with_level(false)
                .with_target(false)
                .with_writer(std::io::stderr)
                .init();
        }
    }

    /// Sizes rayon's global pool. Without `--threads` it starts only when a command first needs it.
    pub fn start_threads(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .with_context(|| format!("cannot start {threads} threads; ask for fewer with --threads"))
    }
}

/// The value of `--time SECONDS`, where 0 means no limit.
///
/// Declare it with `allow_negative_numbers = true`, so that `--time -1` gets this type's error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeLimit {
    seconds: f64,
}

impl TimeLimit {
    /// `None` for no limit.
    pub fn duration(self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.seconds).ok().filter(|_| self.seconds > 0.0)
    }

    /// A budget whose clock starts now.
    pub fn budget(self) -> Budget {
        self.duration().map_or_else(Budget::unlimited, Budget::within)
    }
}

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(seconds) if seconds >= 0.0 => Ok(Self { seconds }),
            _ => Err("give a number of seconds, such as 10 or 0.5, or 0 for no limit"),
        }
    }
}

impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seconds.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_and_huge_times_never_run_out() {
        for text in ["0", "0.0", "1e18", "1e300", "inf"] {
            assert!(!text.parse::<TimeLimit>().unwrap().budget().is_spent(), "{text}");
        }
    }

    #[test]
    fn a_tiny_time_is_still_a_limit() {
        assert!("1e-30".parse::<TimeLimit>().unwrap().budget().is_spent());
    }

    #[test]
    fn other_values_are_refused() {
        for text in ["-1", "NaN", "-inf", "", "10s"] {
            assert!(text.parse::<TimeLimit>().is_err(), "{text}");
        }
    }
}
