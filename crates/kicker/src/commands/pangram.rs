//! `kicker pangram`: Crypt Kicker II (UVa 850).

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Result, anyhow};
use cryptkicker::pangram::{Case, PANGRAM, Phrase, Splitter};
use cryptkicker_api::contest::Problem;
use cryptkicker_api::contest::pangram::{NO_SOLUTION, warnings};
use serde::Serialize;

use crate::input::InputArgs;
use crate::options::Globals;
use crate::output::{self, Output};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker pangram cases.txt
  kicker pangram --phrase 'attack at dawn' messages.txt";

const MAX_LINE_CHARS: usize = 1_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The plaintext of one line of each case; letters that it lacks print as *
    #[arg(long, value_name = "TEXT", default_value = PANGRAM, value_parser = Phrase::new)]
    phrase: Phrase,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    output::check_not_fed_back(args.input.path())?;
    let mut input = args.input.open()?;
    if args.phrase == Phrase::default() {
        input.check_is_for(Problem::Pangram)?;
    }
    let mut lines = input.numbered_lines(MAX_LINE_CHARS);
    let name = lines.name().to_owned();
    let mut splitter = Splitter::new(&args.phrase);
    let mut printer =
        Printer { output: Output::stdout(), phrase: &args.phrase, json: globals.json, cases: 0 };
    while let Some(line) = lines.next() {
        let line = line?;
        let cases = splitter
            .push(&line.text)
            .map_err(|error| anyhow!("{name}:{}: {error}; put a blank line between cases", line.number))?;
        printer.print(&cases)?;
        if !lines.has_buffered() {
            printer.output.flush()?;
        }
    }
    printer.print(&splitter.finish())?;
    printer.output.flush()?;

    warnings(&name, &splitter, printer.cases).iter().for_each(output::warn);
    Ok(Status::Done)
}

struct Printer<'a> {
    output: Output,
    phrase: &'a Phrase,
    json: bool,
    cases: usize,
}

#[derive(Serialize)]
struct Answer<'a> {
    line: usize,
    plaintext: Option<&'a str>,
    key: Option<&'a BTreeMap<char, char>>,
    phrase_line: Option<usize>,
}

impl Printer<'_> {
    fn print(&mut self, cases: &[Case]) -> io::Result<()> {
        for case in cases {
            let decoding = self.phrase.decode(&case.text);
            let plaintext = decoding.as_ref().map(|decoding| decoding.plaintext.as_str());
            if self.json {
                self.output.json(&Answer {
                    line: case.line,
                    plaintext,
                    key: decoding.as_ref().map(|decoding| &decoding.key),
                    phrase_line: decoding.as_ref().map(|decoding| case.line + decoding.phrase_index),
                })?;
            } else {
                let gap = if self.cases > 0 { "\n" } else { "" };
                writeln!(self.output, "{gap}{}", plaintext.unwrap_or(NO_SOLUTION))?;
            }
            self.cases += 1;
        }
        Ok(())
    }
}
