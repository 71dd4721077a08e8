//! The `kicker` program: arguments, reading and printing around the libraries.

mod cipher_name;
mod clues;
mod commands;
mod input;
mod key_table;
mod keys;
mod language;
mod options;
mod output;
mod pipeline;
mod server;
mod status;
mod symbols;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use commands::Command;
use options::Globals;
use status::Status;

const EXIT_STATUSES: &str = "\
Exit status:
  0  Done
  1  No convincing answer, a search cut short, or an answer that failed --verify
  2  Bad input or usage";

/// Names and breaks classical ciphers
#[derive(Debug, Parser)]
#[command(name = "kicker", bin_name = "kicker", version, max_term_width = 100, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) => {
            output::usage(&usage);
            return if usage.use_stderr() { Status::BadInput } else { Status::Done }.into();
        }
    };
    match run(cli) {
        Ok(status) => status.into(),
        Err(_) if output::pipe_closed() => Status::Done.into(),
        Err(error) => {
            output::error(format_args!("{error:#}"));
            Status::BadInput.into()
        }
    }
}

fn run(cli: Cli) -> Result<Status> {
    cli.globals.start_trace();
    cli.globals.start_threads()?;
    cli.command.run(&cli.globals)
}
