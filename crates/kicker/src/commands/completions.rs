//! `kicker completions`: shell completions.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::options::Globals;
use crate::output::Output;
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  source <(kicker completions bash)")]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
}

pub fn run(args: Args, _: &Globals) -> Result<Status> {
    // `generate` panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "kicker", &mut script);

    let mut output = Output::stdout();
    output.write_all(&script)?;
    output.flush()?;
    Ok(Status::Done)
}
