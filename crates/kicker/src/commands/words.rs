//! `kicker words`: the words that fit a cipher word.

use std::io::Write;

use anyhow::Result;
use cryptkicker::words::{self, Word};
use serde::Serialize;

use crate::clues::ClueArgs;
use crate::language::LanguageArgs;
use crate::options::Globals;
use crate::output::{self, Output, style};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker words XQQF
  kicker words \"QVW'Z\" --clue Z=t
  kicker words 'AB??BA' --limit 0";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A cipher word; ? or . stands for any letter
    pattern: String,

    #[command(flatten)]
    clues: ClueArgs,

    /// The most words to list, or 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,

    #[command(flatten)]
    language: LanguageArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    pattern: &'a str,
    count: usize,
    words: &'a [Word],
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let (model, clues) = (args.language.model(), args.clues.all());
    let all = words::find(&args.pattern, &clues, model)?;
    let words = if args.limit == 0 { &all } else { &all[..args.limit.min(all.len())] };

    let mut output = Output::stdout();
    if globals.json {
        output.json(&Answer { pattern: &args.pattern, count: all.len(), words })?;
    } else {
        for word in words {
            write!(output, "{}", word.word)?;
            if output.is_terminal() {
                output.styled(style::FAINT, format_args!("  {:>4}", style::percent(word.probability)))?;
            }
            writeln!(output)?;
        }
    }
    output.flush()?;

    if all.is_empty() {
        let check = if clues.is_empty() { "its letters" } else { "the clues" };
        let (language, pattern) = (&model.info().name, &args.pattern);
        output::warn(format_args!(
            "no {language} word fits {pattern}; check {check}, or put ? for a doubtful letter"
        ));
        return Ok(Status::Unsolved);
    }
    if words.len() < all.len() && output.is_terminal() {
        output::note(format_args!("{} words fit; --limit 0 lists them all", all.len()));
    }
    Ok(Status::Done)
}
