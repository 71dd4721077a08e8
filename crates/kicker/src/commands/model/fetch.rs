//! `kicker model fetch`: the one command that uses the network.

use std::io::Write;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::options::Globals;
use crate::output::Output;
use crate::status::Status;

pub fn run(globals: &Globals) -> Result<Status> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes} {eta}")?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    let folder = cryptkicker_deep::fetch(|file, done, total| {
        bar.set_message(file.to_owned());
        bar.set_length(total);
        bar.set_position(done);
    })?;
    drop(bar);
    let mut output = Output::stdout();
    match globals.json {
        true => output.json(
            &serde_json::json!({"model": cryptkicker_deep::MODEL, "folder": folder.to_string_lossy()}),
        )?,
        false => writeln!(output, "{}", folder.display())?,
    }
    output.flush()?;
    Ok(Status::Done)
}
