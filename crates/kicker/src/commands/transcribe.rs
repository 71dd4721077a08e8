//! `kicker transcribe`: a picture as text.

use std::io::Write;

use anyhow::{Context, Result};
use cryptkicker::solve::Options;
use cryptkicker_api::picture::Written;
use cryptkicker_picture::{PictureError, choose};

use crate::input::{InputArgs, PictureArgs};
use crate::language::LanguageArgs;
use crate::options::{Globals, TimeLimit};
use crate::output::Output;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker transcribe pigpen.png > puzzle.txt
  kicker transcribe page.jpg --crop 0,50,100,50";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("text", |text| text.hide(true)))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    picture: PictureArgs,

    /// Time to choose among the ways to read it; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true)]
    time: TimeLimit,

    #[command(flatten)]
    language: LanguageArgs,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let (mut input, mut options) = (args.input.open()?, Options::default());
    options.languages = args.language.candidates();
    let rivals = args.picture.read(&mut input)?.ok_or(PictureError::Format);
    let chosen = rivals.and_then(|rivals| choose(rivals, &options, &args.time.budget()));
    let chosen = chosen.with_context(|| input.name().to_owned())?;

    let mut output = Output::stdout();
    if globals.json {
        output.json(&Written::from(chosen))?;
    } else {
        writeln!(output, "{chosen}")?;
    }
    output.flush()?;
    Ok(Status::Done)
}
