//! One module for each command, with its `Args` and its `run`.

mod completions;

use anyhow::Result;

use crate::options::Globals;
use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, globals: &Globals) -> Result<Status> {
        match self {
            Self::Completions(args) => completions::run(args, globals),
        }
    }
}
