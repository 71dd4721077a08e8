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
use clap::{CommandFactory, FromArgMatches, Parser};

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
    let cli = match parse() {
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

/// Reads the arguments, and tells the reader what they say of the input.
fn parse() -> Result<Cli, clap::Error> {
    let matches = Cli::command().try_get_matches()?;
    let cli = Cli::from_arg_matches(&matches).map_err(|error| error.format(&mut Cli::command()))?;
    input::expect(cli.globals.encoding, language::named_in(&matches));
    Ok(cli)
}

fn run(cli: Cli) -> Result<Status> {
    cli.globals.start_trace();
    cli.globals.start_threads()?;
    cli.command.run(&cli.globals)
}
