//! The `kicker` program: arguments, reading and printing around the libraries.
//!
//! It is a library only so that the Python package can hold it too, and promises no API.

mod cipher_name;
mod clues;
mod commands;
mod host;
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

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use commands::Command;
#[doc(hidden)]
pub use host::host;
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

/// Runs the program, once in a process, and gives its exit status. `arguments` begin with its name.
#[doc(hidden)]
pub fn main(arguments: &[OsString]) -> u8 {
    let status = parse_and_run(arguments);
    // Only a process that Rust started does this at its end.
    let _ = io::stdout().flush();
    status as u8
}

fn parse_and_run(arguments: &[OsString]) -> Status {
    let cli = match parse(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            output::usage(&usage, arguments);
            return if usage.use_stderr() { Status::BadInput } else { Status::Done };
        }
    };
    match run(cli) {
        Ok(status) => status,
        Err(_) if output::pipe_closed() => Status::Done,
        Err(error) => {
            output::error(format_args!("{error:#}"));
            Status::BadInput
        }
    }
}

/// Reads the arguments, and tells the reader what they say of the input.
fn parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    let matches = Cli::command().try_get_matches_from(arguments)?;
    let cli = Cli::from_arg_matches(&matches).map_err(|error| error.format(&mut Cli::command()))?;
    input::expect(cli.globals.encoding, language::named_in(&matches));
    Ok(cli)
}

fn run(cli: Cli) -> Result<Status> {
    cli.globals.start_trace();
    cli.globals.start_threads()?;
    cli.command.run(&cli.globals)
}
