//! Prints the answers, with their warnings.

use std::io::Write;

use anyhow::Result;
use cryptkicker_api::contest::exact::{Answer, Found};

use super::{Args, DEFAULT_LIMIT};
use crate::options::{Globals, TimeLimit};
use crate::output::{self, Output};
use crate::pipeline::Sink;
use crate::status::Status;

pub struct Printer<'a> {
    output: Output,
    name: &'a str,
    time: TimeLimit,
    json: bool,
    started: bool,
    /// Whether the user has chosen a limit on decodings, or been told of the default.
    knows_limit: bool,
    status: Status,
}

impl<'a> Printer<'a> {
    pub fn new(name: &'a str, args: &Args, globals: &Globals) -> Self {
        Self {
            output: Output::stdout(),
            name,
            time: args.time,
            json: globals.json,
            started: false,
            knows_limit: args.limit.is_some(),
            status: Status::Done,
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }
}

impl Sink for Printer<'_> {
    type Item = Answer;

    fn heap_bytes(answer: &Answer) -> usize {
        answer.heap_bytes()
    }

    fn write(&mut self, answer: Answer) -> Result<()> {
        let listed = if let Found::Decodings(lines) = &answer.found { Some(lines.len()) } else { None };
        if self.json {
            self.output.json(&answer)?;
        } else {
            let separator = if self.started && listed.is_some() { "\n" } else { "" };
            writeln!(self.output, "{separator}{answer}")?;
        }
        self.started = true;

        let (name, line, time) = (self.name, answer.line, self.time);
        if !answer.complete {
            self.status = Status::Unsolved;
            self.flush()?;
            output::warn(format_args!(
                "{name}:{line}: the search was cut short after {time} s; raise --time, or give 0 for no limit"
            ));
        } else if listed == Some(DEFAULT_LIMIT) && !self.knows_limit {
            self.knows_limit = true;
            self.flush()?;
            output::note(format_args!(
                "{name}:{line}: lists stop at {DEFAULT_LIMIT}; raise --limit for more"
            ));
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }
}
