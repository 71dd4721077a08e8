//! `kicker hint`: the next step, without the solution.

use std::io::Write;

use anyhow::{Context, Result};
use clap::builder::TypedValueParser;
use cryptkicker::Clue;
use cryptkicker::hint::{self, Level};
use cryptkicker::solve::{LONGEST_PUZZLE, Options};

use crate::cipher_name::CipherName;
use crate::clues::ClueArgs;
use crate::input::InputArgs;
use crate::language::LanguageArgs;
use crate::options::{Globals, TimeLimit};
use crate::output::{self, Output, Spinner};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker hint puzzle.txt
  kicker hint puzzle.txt --guess 'X=e Q=t' --level 2
  kicker hint puzzle.txt --clue G=r --guess QVW=the --level 3
  kicker hint puzzle.txt --cipher vigenere --level 3 --after 2";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Your letters so far as cipher=plain, such as 'X=e Q=t'; they may be wrong; can be repeated
    #[arg(long, value_name = "GUESSES", value_parser = Clue::parse_all)]
    guess: Vec<Guesses>,

    /// 1 says where to look or names the cipher, 2 gives the reasoning and any period, 3 reveals a letter or a
    /// piece of the key
    #[arg(long, value_name = "1..3", default_value = "1")]
    #[arg(value_parser = clap::value_parser!(u8).try_map(Level::try_from))]
    level: Level,

    /// Go on after this many pieces of the key; layers come from the outside in
    #[arg(long, value_name = "PIECES", default_value = "0")]
    after: usize,

    /// Try only this cipher or family, of those that `kicker ciphers` lists; can be repeated
    #[arg(long, value_name = "NAME", value_parser = CipherName::OrFamily, hide_possible_values = true)]
    cipher: Vec<String>,

    #[command(flatten)]
    clues: ClueArgs,

    /// No letter stands for itself, as in newspapers and contests
    #[arg(long)]
    no_self: bool,

    /// Time for the solver, after which the hint is only a guess; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true)]
    time: TimeLimit,

    #[command(flatten)]
    language: LanguageArgs,
}

/// The alias keeps clap from taking one argument's guesses for several arguments.
type Guesses = Vec<Clue>;

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let mut options = Options::default();
    options.ciphers = args.cipher;
    options.clues = args.clues.all();
    options.no_self = args.no_self;
    options.languages = args.language.candidates();
    options.seed = globals.seed.unwrap_or_default();

    let mut input = args.input.open()?;
    let text = input.read_whole(LONGEST_PUZZLE)?;
    let spinner = Spinner::start("thinking");
    let hint =
        hint::hint_after(&text, &args.guess.concat(), args.after, args.level, &options, &args.time.budget());
    drop(spinner);
    let place = input.name();
    let hint = hint.with_context(|| place.to_owned())?;

    let mut output = Output::stdout();
    if globals.json {
        output.json(&hint)?;
    } else {
        writeln!(output, "{}", hint.text)?;
    }
    output.flush()?;

    if let Some(next) = hint.cipher.and_then(|cipher| cipher.next).filter(|_| !globals.json) {
        output::note(format_args!("for the next hint, give --after {next}"));
    }
    if !hint.complete {
        output::warn(format_args!("{place}: --time {} cut the search short; allow more time", args.time));
    } else if !hint.convincing {
        output::warn(format_args!(
            "{place}: no convincing reading; give the letters that you are certain of with --clue, or try another --cipher"
        ));
    }
    Ok(if hint.complete && hint.convincing { Status::Done } else { Status::Unsolved })
}
