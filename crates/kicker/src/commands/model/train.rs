//! `kicker model train`: a language model from the user's own text.

use std::fs;
use std::io::{BufRead, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use cryptkicker::train::{Corpus, Stage};
use cryptkicker::{Alphabet, Model, ModelError};
use indicatif::DecimalBytes;

use crate::input::Input;
use crate::options::Globals;
use crate::output::{self, Output, Spinner};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker model train novels.txt news.txt --output sv.ckm
  kicker solve puzzle.txt --model sv.ckm";

/// Memory grows with the text.
const MOST_TEXT_BYTES: u64 = 1_000_000_000;
/// Longer lines are read in parts, since some corpora are a single line.
const PART_BYTES: u64 = 1 << 16;
/// With fewer different words than this, most of a puzzle's words will be unknown.
const FEW_WORDS: usize = 2_000;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Text in the language; without a file, or with -, standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,

    /// Where to write the model
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The language's 2 to 64 letters, in order [default: those of the text, but for the rarest]
    #[arg(long, value_name = "LETTERS")]
    alphabet: Option<Alphabet>,

    /// What --lang and the results call the language [default: the output's name]
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    code: Option<String>,

    /// The terms on which the model may be shared
    #[arg(long, alias = "license", value_name = "TEXT")]
    licence: Option<String>,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    check_destination(&args)?;
    let sizes = args.files.iter().filter_map(|path| Some(fs::metadata(path).ok()?.len()));
    check_size(sizes.sum())?;

    let mut corpus = read(&args.files)?;
    if let Some(licence) = &args.licence {
        corpus.license(licence);
    }
    let code = args.code.unwrap_or_else(|| args.output.file_stem().unwrap_or_default().display().to_string());
    let spinner = Spinner::start("training");
    let bytes = corpus.train(&code, args.alphabet, |stage| {
        spinner.say(match stage {
            Stage::Words => "step 1 of 3: counting words",
            Stage::Pruning => "step 2 of 3: choosing the runs of words to keep",
            Stage::Letters => "step 3 of 3: counting runs of letters",
            _ => "training",
        });
    })?;
    drop(spinner);
    let model = Model::open(bytes.clone())?;
    output::write_file(&args.output, &bytes)?;

    let mut output = Output::stdout();
    super::info::describe(&model, globals, &mut output)?;
    output.flush()?;
    let words = model.info().sizes.words;
    if words < FEW_WORDS {
        output::warn(format_args!(
            "the model knows only {words} words, so it will misread most puzzles; train it on more text"
        ));
    }
    Ok(Status::Done)
}

/// Finds out before the long work whether its result can be kept, and without loss.
fn check_destination(args: &Args) -> Result<()> {
    let name = args.output.display();
    ensure!(args.output != Path::new("-"), "a model cannot go to standard output; give --output a file");
    if args.files.iter().any(|file| output::is_input(&args.output, file)) {
        bail!("{name}: this is one of the texts to train on; give --output another name");
    }
    // `--output *.txt` would slip past the check above.
    if args.output.is_file() && holds_something_else(&args.output) {
        bail!("{name}: the file exists and is not a model; give --output another name, or remove it");
    }
    output::check_writable(&args.output)
}

fn holds_something_else(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(PART_BYTES).read_to_end(&mut start));
    read.is_ok_and(|length| length > 0) && Model::open(start).err() == Some(ModelError::NotAModel)
}

fn check_size(bytes: u64) -> Result<()> {
    let limit = MOST_TEXT_BYTES / 1_000_000;
    ensure!(bytes <= MOST_TEXT_BYTES, "the text is over the limit of {limit} MB; train on a part of it");
    Ok(())
}

fn read(files: &[PathBuf]) -> Result<Corpus> {
    let (mut corpus, mut total, mut part) = (Corpus::default(), 0, Vec::new());
    let spinner = if files.contains(&"-".into()) { Spinner::hidden() } else { Spinner::start("reading") };
    for path in files {
        let mut input = Input::open(path)?;
        // Folders are left out, because a model may be passed on.
        let name = path.file_name().filter(|_| !input.is_stdin());
        let name = name.map_or("standard input".into(), |name| name.to_string_lossy());
        corpus.credit(&name);
        let mut reported = 0;
        while (&mut input).take(PART_BYTES).read_until(b'\n', &mut part)? > 0 {
            if !part.ends_with(b"\n") {
                (&mut input).take(PART_BYTES).read_until(b' ', &mut part)?;
            }
            total += part.len() as u64;
            check_size(total)?;
            if total - reported > PART_BYTES {
                reported = total;
                spinner.say(&format!("reading {name}, {} so far", DecimalBytes(total)));
            }
            corpus.add(&String::from_utf8_lossy(&part));
            part.clear();
        }
        // No sentence runs on into the next file.
        corpus.add("");
    }
    Ok(corpus)
}
