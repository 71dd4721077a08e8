//! `kicker make`: puzzles and worksheets from one plaintext a line, or from a spreadsheet.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use cryptkicker::languages;
use cryptkicker::make::{self, KeyKind, LONGEST_PLAINTEXT, MakeError, Options, Puzzle};
use cryptkicker_api::paper::{self, Row, Table};
use cryptkicker_api::seed;

use crate::cipher_name::CipherName;
use crate::input::{Input, InputArgs, Line};
use crate::language::LanguageArgs;
use crate::options::{Globals, TimeLimit};
use crate::output::{self, Output, Spinner, style};
use crate::pipeline::{self, Sink};
use crate::status::Status;

/// Some thousands of questions.
const LONGEST_TABLE: usize = 4 << 20;

const EXAMPLES: &str = "\
Examples:
  kicker make -t 'Well begun is half done.' --seed 7
  kicker make quotations.txt --scheme K2 --keyword lighthouse --json
  kicker make quotations.txt --format html --title 'Friday puzzles' > worksheet.html
  kicker make quotations.txt --cipher baconian --key words
  kicker make --table paper.csv --format html --no-answers > paper.html";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Set a paper from a spreadsheet's CSV, with a text column and any of author, cipher, key, lang and points
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "text"])]
    table: Option<PathBuf>,

    /// Any cipher that has a secret key, or atbash; `kicker ciphers` lists them [default: substitution]
    #[arg(long, value_name = "NAME", value_parser = CipherName::Alone, hide_possible_values = true)]
    cipher: Option<String>,

    /// The cipher's key; or words for a Baconian hidden in words, 3x3 for a larger Hill [default: a new key for each puzzle]
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    key: Option<String>,

    /// The kind of key of a substitution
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

    /// Leave the answers out of the worksheet
    #[arg(long)]
    no_answers: bool,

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
    if args.no_answers && args.format == Format::Text {
        output::warn("--no-answers is for a worksheet; add --format html");
    }
    let mut options = Options::default();
    options.cipher = args.cipher;
    options.key = args.key;
    options.scheme = args.scheme;
    options.keywords = args.keyword;
    options.spaces = !args.no_spaces;
    options.language = args.language.model().clone();
    options.seed = globals.seed.unwrap_or_else(seed::fresh);
    options.title = args.title;
    options.answers = !args.no_answers;
    if let Err(error) = options.check() {
        let flag = match error {
            MakeError::Encoding(_) | MakeError::NoKey(_) => "--cipher",
            MakeError::NeedlessScheme if options.keywords.is_empty() => "--scheme",
            _ if options.keywords.is_empty() && options.key.is_some() => "--key",
            _ => "--keyword",
        };
        return Err(error).context(flag);
    }

    let mut input = args.table.as_deref().map_or_else(|| args.input.open(), Input::open)?;
    let name = input.name().to_owned();
    let is_table = args.table.is_some() || Table::is_one(input.peek()?);
    let rows = is_table.then(|| read_rows(&mut input)).transpose()?;
    // A spinner would write over what is being typed.
    let typed = rows.is_none() && input.is_stdin() && io::stdin().is_terminal();
    let spinner = if typed { Spinner::hidden() } else { Spinner::start("checking the puzzles") };
    let mut printer = Printer {
        output: Output::stdout(),
        spinner: &spinner,
        json: globals.json,
        sheet: (args.format == Format::Html).then(Vec::new),
        status: None,
        fresh_seed: globals.seed.is_none().then_some(options.seed),
    };
    let threads = rayon::current_num_threads();
    if let Some(rows) = rows {
        let mut models = args.language.candidates();
        // --lang only fills the empty cells.
        if models.len() == 1 {
            models.extend(
                languages::all().iter().filter(|it| it.info().code != options.language.info().code).cloned(),
            );
        }
        let make = |row: Row| Made {
            place: format!("{name}: row {}", row.row),
            puzzle: row.make(&options, &models, &args.time.budget()),
        };
        pipeline::map_in_order(rows.into_iter().map(Ok), threads, || make, &mut printer)?;
    } else {
        let is_blank = |line: &Result<Line>| line.as_ref().is_ok_and(|line| line.text.trim().is_empty());
        let lines = input.numbered_lines(LONGEST_PLAINTEXT).filter(|line| !is_blank(line));
        let numbered = lines.zip(1..).map(|(line, number)| Ok((line?, number)));
        let make = |(line, number): (Line, usize)| Made {
            place: format!("{name}:{}", line.number),
            puzzle: make::make(&line.text, number, &options, &args.time.budget()).map_err(Into::into),
        };
        pipeline::map_in_order(numbered, threads, || make, &mut printer)?;
    }

    let Printer { mut output, sheet, status, .. } = printer;
    drop(spinner);
    if let Some(puzzles) = sheet.filter(|puzzles| !puzzles.is_empty()) {
        write!(output, "{}", make::worksheet(&puzzles, &options))?;
    }
    output.flush()?;
    status.ok_or(MakeError::NoLetters).context(name)
}

fn read_rows(input: &mut Input) -> Result<Vec<Row>> {
    let table = Table::parse(&input.read_whole(LONGEST_TABLE)?).with_context(|| input.name().to_owned())?;
    for warning in table.warnings {
        output::warn(format_args!("{}: {warning}", input.name()));
    }
    Ok(table.rows)
}

struct Made {
    place: String,
    puzzle: Result<Puzzle>,
}

struct Printer<'a> {
    output: Output,
    spinner: &'a Spinner,
    json: bool,
    /// The puzzles so far, if they are to be printed at the end as a worksheet.
    sheet: Option<Vec<Puzzle>>,
    /// The worst so far, or `None` before the first line.
    status: Option<Status>,
    /// Shown with the first puzzle, so that a run which is cut short has it too.
    fresh_seed: Option<u64>,
}

impl Printer<'_> {
    fn print(&mut self, Made { place, puzzle }: Made) -> io::Result<Status> {
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => {
                output::error(format_args!("{place}: {error}"));
                return Ok(Status::BadInput);
            }
        };
        if let Some(seed) = self.fresh_seed.take() {
            output::note(format_args!("--seed {seed} makes these puzzles again"));
        }
        paper::doubts(&puzzle).for_each(|doubt| output::warn(format_args!("{place}: {doubt}")));
        let cost = paper::cost_of_cut_check(&puzzle);
        match &mut self.sheet {
            Some(sheet) => sheet.push(puzzle),
            None if self.json => self.output.json(&puzzle)?,
            None => self.print_text(&puzzle)?,
        }
        let Some(cost) = cost else { return Ok(Status::Done) };
        output::warn(format_args!("{place}: --time cut the check short, so {cost}; allow more time"));
        Ok(Status::Unsolved)
    }

    /// Piped, a substitution is one line that `solve --lines` reads, clues and all. A paper has its questions too.
    fn print_text(&mut self, puzzle: &Puzzle) -> io::Result<()> {
        let Puzzle { number, cipher, clues, difficulty, question, .. } = puzzle;
        if let Some(points) = puzzle.points {
            writeln!(self.output, "{number}. [{points} points] {question}")?;
        } else if self.output.is_terminal() {
            self.output
                .styled(style::FAINT, format_args!("Puzzle {number}, difficulty {difficulty} of 5"))?;
            writeln!(self.output)?;
        }
        match &puzzle.given {
            Some(given) => writeln!(self.output, "{cipher}  ({given})"),
            None if clues.is_empty() => writeln!(self.output, "{cipher}"),
            None => writeln!(self.output, "{cipher}  (Clue: {})", clues.replace(' ', ", ")),
        }?;
        if puzzle.points.is_some() { writeln!(self.output) } else { Ok(()) }
    }
}

impl Sink for Printer<'_> {
    type Item = Made;

    fn heap_bytes(made: &Made) -> usize {
        const KEY_BYTES: usize = 2048;
        made.puzzle.as_ref().map_or(0, |puzzle| puzzle.cipher.len() + 2 * puzzle.plain.len() + KEY_BYTES)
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
