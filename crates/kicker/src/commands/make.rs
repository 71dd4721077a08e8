//! `kicker make`: puzzles and worksheets from one plaintext a line.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, bail};
use cryptkicker::make::{self, KeyKind, LONGEST_PLAINTEXT, MakeError, Options, Puzzle};

use crate::input::{InputArgs, Line};
use crate::language::LanguageArgs;
use crate::options::{Globals, TimeLimit};
use crate::output::{self, Output, Spinner, style};
use crate::pipeline::{self, Sink};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker make -t 'Well begun is half done.' --seed 7
  kicker make quotations.txt --scheme K2 --keyword lighthouse --json
  kicker make quotations.txt --format html --title 'Friday puzzles' > worksheet.html";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The kind of key
    #[arg(long, value_name = "random|caesar|K1..K4", default_value = "random")]
    scheme: KeyKind,

    /// The word or phrase for K1 to K3, or twice for K4 [default: a new word for each puzzle]
    #[arg(long, value_name = "WORD")]
    keyword: Vec<String>,

    /// Hide the word breaks and punctuation, and write groups of five
    #[arg(long)]
    no_spaces: bool,

    /// A puzzle to a line, or a worksheet to print with the answers on their own page
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// The heading of the worksheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Time to check each puzzle for a second reading; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true)]
    time: TimeLimit,

    #[command(flatten)]
    language: LanguageArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Html,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    if globals.json && args.format == Format::Html {
        bail!("--json and --format html are two kinds of output; choose one");
    }
    if args.title.is_some() && args.format == Format::Text {
        output::warn("only a worksheet has a --title; add --format html");
    }
    let mut options = Options::default();
    options.scheme = args.scheme;
    options.keywords = args.keyword;
    options.spaces = !args.no_spaces;
    options.language = args.language.model().clone();
    options.seed = globals.seed;
    options.title = args.title;
    options.check().context("--keyword")?;

    let input = args.input.open()?;
    let name = input.name().to_owned();
    // A spinner would write over what is being typed.
    let typed = input.is_stdin() && io::stdin().is_terminal();
    let spinner = if typed { Spinner::hidden() } else { Spinner::start("checking the puzzles") };
    let mut printer = Printer {
        output: Output::stdout(),
        spinner: &spinner,
        name: &name,
        json: globals.json,
        sheet: (args.format == Format::Html).then(Vec::new),
        status: None,
    };
    let is_blank = |line: &Result<Line>| line.as_ref().is_ok_and(|line| line.text.trim().is_empty());
    let lines = input.numbered_lines(LONGEST_PLAINTEXT).filter(|line| !is_blank(line));
    let numbered = lines.zip(1..).map(|(line, number)| Ok((line?, number)));
    let make = |(line, number): (Line, usize)| Made {
        line: line.number,
        puzzle: make::make(&line.text, number, &options, &args.time.budget()),
    };
    pipeline::map_in_order(numbered, rayon::current_num_threads(), || make, &mut printer)?;

    let Printer { mut output, sheet, status, .. } = printer;
    drop(spinner);
    if let Some(puzzles) = sheet.filter(|puzzles| !puzzles.is_empty()) {
        write!(output, "{}", make::worksheet(&puzzles, &options))?;
    }
    output.flush()?;
    status.ok_or(MakeError::NoLetters).context(name)
}

struct Made {
    line: usize,
    puzzle: Result<Puzzle, MakeError>,
}

struct Printer<'a> {
    output: Output,
    spinner: &'a Spinner,
    name: &'a str,
    json: bool,
    /// The puzzles so far, if they are to be printed at the end as a worksheet.
    sheet: Option<Vec<Puzzle>>,
    /// The worst so far, or `None` before the first line.
    status: Option<Status>,
}

impl Printer<'_> {
    fn print(&mut self, Made { line, puzzle }: Made) -> io::Result<Status> {
        let place = format!("{}:{line}", self.name);
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => {
                output::error(format_args!("{place}: {error}"));
                return Ok(Status::BadInput);
            }
        };
        if puzzle.cipher.chars().all(|letter| !letter.is_alphabetic() || puzzle.clues.contains(letter)) {
            output::warn(format_args!(
                "{place}: the clues give every letter away; use a longer text, or check --lang"
            ));
        }
        let complete = puzzle.complete;
        match &mut self.sheet {
            Some(sheet) => sheet.push(puzzle),
            None if self.json => self.output.json(&puzzle)?,
            None => self.print_text(&puzzle)?,
        }
        if complete {
            return Ok(Status::Done);
        }
        output::warn(format_args!(
            "{place}: --time cut the check short, so the puzzle may have a second reading; allow more time"
        ));
        Ok(Status::Unsolved)
    }

    /// Piped, this is one line that `solve --lines` reads, clues and all.
    fn print_text(&mut self, puzzle: &Puzzle) -> io::Result<()> {
        let Puzzle { number, cipher, clues, difficulty, .. } = puzzle;
        if self.output.is_terminal() {
            self.output
                .styled(style::FAINT, format_args!("Puzzle {number}, difficulty {difficulty} of 5"))?;
            writeln!(self.output)?;
        }
        if clues.is_empty() {
            writeln!(self.output, "{cipher}")
        } else {
            writeln!(self.output, "{cipher}  (Clue: {})", clues.replace(' ', ", "))
        }
    }
}

impl Sink for Printer<'_> {
    type Item = Made;

    fn heap_bytes(made: &Made) -> usize {
        const KEY_BYTES: usize = 2048;
        made.puzzle.as_ref().map_or(0, |puzzle| puzzle.cipher.len() + puzzle.plain.len() + KEY_BYTES)
    }

    fn write(&mut self, made: Made) -> Result<()> {
        let status = self.spinner.suspend(|| self.print(made))?;
        self.status = self.status.max(Some(status));
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }
}
