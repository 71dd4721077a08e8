//! `kicker solve`: finds out which cipher a text is in, and reads it.

mod interrupt;
mod known;
mod lines;
mod long;
mod report;

use std::io::{IsTerminal, Write, stderr};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use anyhow::{Context, Result, bail, ensure};
use cryptkicker::solve::{self, LONGEST_PUZZLE, Options, Progress, Solution, SolveError, Spaces};
use cryptkicker::{Budget, Note, Symbols, ciphers};
use cryptkicker_deep::DeepReader;

use crate::clues::ClueArgs;
use crate::input::{Input, InputArgs, PictureArgs};
use crate::language::LanguageArgs;
use crate::options::{Globals, TimeLimit};
use crate::output::style::percent;
use crate::output::{self, Output};
use crate::status::Status;
use crate::symbols::SymbolArgs;
use interrupt::Interrupt;
use known::Known;
use long::{LongArgs, Watcher};

/// A reading under this confidence is more likely wrong than right, which a pipe must be told.
const UNLIKELY: f64 = 0.5;

const EXAMPLES: &str = "\
Examples:
  kicker solve puzzle.txt
  kicker solve pigpen.png
  kicker solve -t 'Jrrg_PruQlqJ'
  kicker solve puzzle.txt --clue 'G=R QVW=THE' --crib 'attack at dawn'
  kicker solve puzzle.txt --cipher vigenere --cipher transposition
  kicker solve puzzle.txt --cipher playfair --key 'MON????Y'
  kicker solve message.txt --cipher enigma --key 'B,II IV V,?,?,?'
  kicker solve flag.enc --flag-format picoCTF
  kicker solve puzzle.txt --thorough --time 120
  kicker solve --lines --json puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    known: Known,

    #[command(flatten)]
    long: LongArgs,

    /// Take each line as a puzzle with its own key, and print one line for each
    #[arg(long, conflicts_with = "crop")]
    lines: bool,

    #[command(flatten)]
    clues: ClueArgs,

    /// Plaintext that occurs somewhere; can be repeated
    #[arg(long, value_name = "TEXT")]
    crib: Vec<String>,

    /// The answer has NAME{…} in it
    #[arg(long, value_name = "NAME")]
    flag_format: Option<String>,

    /// Also write the answer to FILE, which must be new; an answer that is a file is kept only so
    #[arg(long, value_name = "FILE", conflicts_with = "lines")]
    save: Option<PathBuf>,

    /// No letter stands for itself, as in newspapers and contests
    #[arg(long)]
    no_self: bool,

    /// Whether the spaces are the plaintext's word breaks
    #[arg(long, value_name = "HOW", value_enum, default_value_t = SpacesArg::Auto)]
    spaces: SpacesArg,

    #[command(flatten)]
    symbols: SymbolArgs,

    /// Several symbols may stand for one letter, even if there are no more symbols than letters
    #[arg(long)]
    homophonic: bool,

    /// Rank doubtful readings again with a transformer, which `kicker model fetch` downloads
    #[arg(long)]
    deep: bool,

    /// Take that transformer from this folder; implies --deep
    #[arg(long, value_name = "DIR")]
    deep_model: Option<PathBuf>,

    /// Readings to give, the best included
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=1000))]
    top: u16,

    /// Time for each puzzle, after which the best so far is printed; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true)]
    time: TimeLimit,

    #[command(flatten)]
    language: LanguageArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum SpacesArg {
    Auto,
    Trust,
    Ignore,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let mut options = Options::default();
    args.known.tell(&mut options)?;
    args.long.tell(&mut options)?;
    options.clues = args.clues.all();
    options.cribs = args.crib;
    options.flag_format = args.flag_format;
    options.no_self = args.no_self;
    options.spaces = match args.spaces {
        SpacesArg::Auto => Spaces::Auto,
        SpacesArg::Trust => Spaces::Trust,
        SpacesArg::Ignore => Spaces::Ignore,
    };
    options.symbols = args.symbols.kind();
    options.symbol_width = args.symbols.width();
    options.homophonic = args.homophonic;
    options.top = args.top.into();
    options.languages = args.language.candidates();
    options.seed = globals.seed.unwrap_or_default();
    let is_deep = args.deep || args.deep_model.is_some();
    let deep = is_deep.then(|| DeepReader::find(args.deep_model.as_deref()).map(Arc::new)).transpose()?;
    options.deep = deep.clone().map(|reader| reader as _);

    let input = args.input.open()?;
    let shows_confidence = globals.json || !args.lines && Output::stdout().is_terminal();
    let job =
        Job { options, time: args.time, json: globals.json, shows_confidence, interrupt: Interrupt::catch() };
    let status = if args.lines {
        lines::solve_each(input, &job)
    } else {
        solve_whole(input, &args.picture, &job, &args.long, args.save.as_deref())
    }?;
    match deep.as_ref().and_then(|reader| reader.failure()) {
        Some(failure) => bail!("some readings were ranked without --deep, since {failure}"),
        None => Ok(status),
    }
}

/// What `--json` prints.
#[derive(serde::Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcription: Option<&'a str>,
}

/// What all the puzzles of a run share.
struct Job {
    options: Options,
    time: TimeLimit,
    json: bool,
    /// Whether the output itself says how sure the answer is.
    shows_confidence: bool,
    interrupt: Interrupt,
}

impl Job {
    fn solve(&self, text: &str, report: &(dyn Fn(&Progress) + Sync)) -> Result<Solution, SolveError> {
        solve::solve_with_progress(text, &self.options, &self.budget(), report)
    }

    fn budget(&self) -> Budget {
        self.interrupt.cancels(self.time.budget())
    }

    /// Gives the notes and warnings about the puzzle at `place`, and its status.
    fn comment(&self, place: &str, solution: &Solution) -> Status {
        for note in &solution.notes {
            output::note(format_args!("{place}: {note}"));
        }
        if !solution.complete && self.interrupt.happened() {
            output::warn(format_args!("{place}: interrupted; this is the best reading so far"));
        } else if !solution.complete {
            output::warn(format_args!(
                "{place}: --time {} cut the search short; this is the best reading so far, so allow more time",
                self.time
            ));
        } else if !solution.convincing && solution.file.is_some() {
            output::warn(format_args!(
                "{place}: no convincing reading; if a XOR hides it, give a --crib or --keys"
            ));
        } else if solution.notes.contains(&Note::MayBeEnigma) {
            output::warn(format_args!(
                "{place}: no convincing reading; {}; for Enigma, run kicker solve --cipher enigma --time 0",
                self.advice()
            ));
        } else if !solution.convincing {
            output::warn(format_args!("{place}: no convincing reading; {}", self.advice()));
        } else if solution.confidence < UNLIKELY && !self.shows_confidence {
            let confidence = percent(solution.confidence);
            output::warn(format_args!(
                "{place}: only {confidence} that every letter is right; --json lists other readings"
            ));
        }
        if self.options.deep.is_none() && !self.json && solution.could_be_reread() && stderr().is_terminal() {
            static MENTIONED: Once = Once::new();
            MENTIONED.call_once(|| output::note("--deep can often settle a doubtful word"));
        }
        if solution.complete && solution.convincing { Status::Done } else { Status::Unsolved }
    }

    fn advice(&self) -> &'static str {
        let Options { ciphers, clues, no_self, homophonic, symbols, symbol_width, .. } = &self.options;
        if !ciphers.is_empty() && !self.options.cribs.is_empty() {
            "the text may be too short, or in another cipher; give what you know of the --key, or drop --cipher"
        } else if !ciphers.is_empty() {
            "the text may be too short, or in another cipher; add a --crib, or drop --cipher to try them all"
        } else if !clues.is_empty()
            || *no_self
            || *homophonic
            || *symbols != Symbols::Auto
            || symbol_width.is_some()
        {
            "the text may be too short, or not a substitution; to try every cipher, give none of --clue, \
             --no-self, --homophonic, --symbols and --symbol-width"
        } else {
            "the text may be too short, or in a cipher or language that is not known here (see kicker analyze); \
             a --crib, a --clue or --thorough may help"
        }
    }
}

/// Names the cipher and its key on standard error, where the output is the plaintext alone.
fn name_cipher(place: &str, solution: &Solution) {
    if !solution.steps.is_empty() {
        let claim = if solution.convincing { "enciphered by" } else { "the best guess is" };
        output::note(format_args!("{place}: {claim} {}", ciphers::describe(&solution.steps)));
    }
    if let Some(readable) = solution.readable.as_ref().filter(|_| solution.convincing) {
        output::note(format_args!("{place}: it reads {readable}"));
    }
}

fn solve_whole(
    mut input: Input,
    picture: &PictureArgs,
    job: &Job,
    long: &LongArgs,
    save: Option<&Path>,
) -> Result<Status> {
    if let Some(path) = save {
        let is_new = !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(is_new, "{}: the file exists; give --save another name, or remove it", path.display());
        ensure!(long.resume.as_deref() != save, "--save and --resume name one file; give each its own");
        output::check_writable(path)?;
    }
    let rivals = picture.read(&mut input)?;
    let text =
        if rivals.is_none() { input.read_text_or_bytes(LONGEST_PUZZLE, false)? } else { String::new() };
    let _unprinted = job.interrupt.hold();
    let watcher = Watcher::start(long, job.time);
    let report = |progress: &Progress| watcher.see(progress);
    let solved = match rivals {
        None => job.solve(&text, &report).map(|solution| (solution, None)).map_err(anyhow::Error::from),
        Some(rivals) => cryptkicker_picture::solve(rivals, &job.options, &job.budget(), &report)
            .map(|answer| (answer.solution, Some(answer.transcription.to_string())))
            .map_err(anyhow::Error::from),
    };
    drop(watcher);
    let (solution, transcription) = solved.with_context(|| input.name().to_owned())?;

    let mut output = Output::stdout();
    if job.json {
        output.json(&Answer { solution: &solution, transcription: transcription.as_deref() })?;
    } else {
        report::plaintext(&mut output, &solution)?;
        let model = job.options.languages.iter().find(|model| model.info().code == solution.language);
        if let Some(model) = model.filter(|_| output.is_terminal()) {
            report::details(&mut output, &solution, model)?;
            if let Some(transcription) = &transcription {
                writeln!(output, "\nThe picture was read as\n{transcription}")?;
            }
        }
    }
    output.flush()?;
    if !job.json && !output.is_terminal() {
        name_cipher(input.name(), &solution);
    }
    let status = job.comment(input.name(), &solution);
    if solution.resume.is_some() && long.resume.is_none() && !job.json {
        output::note("with --resume FILE, a search like this one can be stopped and taken up again");
    }
    long.save(solution.resume.as_ref())?;
    match (save, &solution.file) {
        (Some(path), Some(file)) => output::write_file(path, &file.bytes)?,
        (Some(path), None) => output::write_file(path, solution.plaintext.as_bytes())?,
        (None, Some(file)) if file.format.is_some() && !job.json => {
            output::note(format_args!("to keep it, add --save answer.{}", file.extension));
        }
        (None, _) => {}
    }
    Ok(status)
}
