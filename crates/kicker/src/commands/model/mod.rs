//! `kicker model`: making, describing and fetching language models.

mod fetch;
mod info;
mod train;

use anyhow::Result;

use crate::options::Globals;
use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Build a language model from text
    Train(train::Args),
    /// Describe a model, or list the built-in ones
    Info(info::Args),
    /// Download the transformer for `solve --deep` (270 MB), and print its folder
    Fetch,
}

pub fn run(command: Command, globals: &Globals) -> Result<Status> {
    match command {
        Command::Train(args) => train::run(args, globals),
        Command::Info(args) => info::run(args, globals),
        Command::Fetch => fetch::run(globals),
    }
}
