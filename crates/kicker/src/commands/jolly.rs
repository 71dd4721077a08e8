//! `kicker jolly`: Jolly Jumpers (UVa 10038).

use std::cell::RefCell;
use std::io::{self, BufRead, Read, Write};

use anyhow::Result;
use cryptkicker_api::contest::Problem;
use cryptkicker_api::contest::jolly::Advice;
use cryptkicker_jolly::{Layout, Record, Records};
use serde::Serialize;

use crate::input::{Input, InputArgs};
use crate::options::Globals;
use crate::output::{self, Output};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker jolly -t '4 1 4 2 3'
  kicker jolly --no-count --explain -t '1 4 2 -1 6'";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Read one bare sequence a line, with no count before it
    #[arg(long)]
    no_count: bool,

    /// Name the differences that are missing, repeated or out of range
    #[arg(long)]
    explain: bool,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    output::check_not_fed_back(args.input.path())?;
    let mut input = args.input.open()?;
    let name = input.name().to_owned();
    if input.fill_buf()?.is_empty() {
        output::warn(format_args!("{name}: the input is empty"));
    }
    input.check_is_for(Problem::Jolly)?;
    let answers = RefCell::new(Output::stdout());
    let layout = if args.no_count { Layout::Bare } else { Layout::Counted };
    let mut records = Records::new(FlushBeforeWaiting { input, answers: &answers }, layout);
    if args.explain {
        records = records.explained();
    }

    let mut advice = Advice::new(&name, "use --no-count");
    while let Some(record) = records.next() {
        let mut answers = answers.borrow_mut();
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                answers.flush()?;
                advice.warnings(&records, Some(&error)).iter().for_each(output::warn);
                return Err(advice.with_remedy(error, &records));
            }
        };
        if globals.json {
            answers.json(&Answer::of(&record))?;
        } else {
            print(&record, &mut answers)?;
        }
        advice.note(&record);
    }
    answers.borrow_mut().flush()?;
    advice.warnings(&records, None).iter().for_each(output::warn);
    Ok(Status::Done)
}

fn print(record: &Record, answers: &mut Output) -> io::Result<()> {
    answers.write_all(record.verdict().as_bytes())?;
    match &record.explanation {
        Some(explanation) if !record.is_jolly => writeln!(answers, ": {explanation}"),
        _ => answers.write_all(b"\n"),
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    line: usize,
    length: usize,
    jolly: bool,
    #[serde(flatten)]
    faults: Option<Faults<'a>>,
}

#[derive(Serialize)]
struct Faults<'a> {
    missing: &'a [u64],
    repeated: &'a [u64],
    out_of_range: &'a [u64],
}

impl<'a> Answer<'a> {
    fn of(record: &'a Record) -> Self {
        let faults = record.explanation.as_ref().map(|why| Faults {
            missing: &why.missing,
            repeated: &why.repeated,
            out_of_range: &why.out_of_range,
        });
        Self { line: record.line, length: record.length, jolly: record.is_jolly, faults }
    }
}

/// Sends the answers so far before any read that may wait, even one in the middle of a record.
struct FlushBeforeWaiting<'a> {
    input: Input,
    answers: &'a RefCell<Output>,
}

impl BufRead for FlushBeforeWaiting<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if !self.input.has_buffered() {
            self.answers.borrow_mut().flush()?;
        }
        self.input.fill_buf()
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.input.consume(amount);
    }
}

impl Read for FlushBeforeWaiting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
