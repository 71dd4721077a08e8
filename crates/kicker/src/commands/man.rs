//! `kicker man`: the manual pages, for the release archive and for packagers.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::Cli;
use crate::options::Globals;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where to write the pages
    folder: PathBuf,
}

pub fn run(Args { folder }: Args, _: &Globals) -> Result<Status> {
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
        .with_context(|| format!("{}: cannot write the pages; name a writable folder", folder.display()))?;
    Ok(Status::Done)
}
