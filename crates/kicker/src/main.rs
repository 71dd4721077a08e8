//! The `kicker` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    cryptkicker_cli::main(&std::env::args_os().collect::<Vec<_>>()).into()
}
