//! `--lines`: a puzzle on each line, and exactly one line of output for each.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use cryptkicker::ciphers::{self, Family};
use cryptkicker::solve::{LONGEST_PUZZLE, Solution, SolveError};
use cryptkicker_api::echo;

use super::interrupt::Hold;
use super::{Job, name_cipher, report};
use crate::input::{Input, Line};
use crate::output::{self, Output, Spinner};
use crate::pipeline::{self, Sink};
use crate::status::Status;

pub fn solve_each(input: Input, job: &Job) -> Result<Status> {
    let name = input.name().to_owned();
    // A spinner would write over what is being typed.
    let typed = input.is_stdin() && io::stdin().is_terminal();
    let spinner = if typed { Spinner::hidden() } else { Spinner::start("solving line 1") };
    let mut printer = Printer {
        output: Output::stdout(),
        spinner: &spinner,
        job,
        name: &name,
        lines: 0,
        status: Status::Done,
    };
    let lines = input.numbered_lines(LONGEST_PUZZLE).take_while(|_| !job.interrupt.happened());
    let solve = |line: Line| {
        let _unprinted = job.interrupt.hold();
        Answer { solution: job.solve(&line.text, &|_| {}), line, _unprinted }
    };
    pipeline::map_in_order(lines, rayon::current_num_threads(), || solve, &mut printer)?;
    printer.flush()?;

    let Printer { lines, status, .. } = printer;
    drop(spinner);
    if job.interrupt.happened() {
        output::warn(format_args!("{name}: interrupted; the lines from {} on were not solved", lines + 1));
        return Ok(status.max(Status::Unsolved));
    }
    if lines == 0 {
        return Err(SolveError::NothingToDecipher).context(name);
    }
    Ok(status)
}

/// A file of cryptograms would otherwise get a note for every line.
fn is_lone_substitution(solution: &Solution) -> bool {
    let [step] = &solution.steps[..] else { return false };
    ciphers::by_name(&step.name).is_ok_and(|cipher| cipher.family == Family::Substitution)
}

struct Answer {
    line: Line,
    solution: Result<Solution, SolveError>,
    _unprinted: Hold,
}

struct Printer<'a> {
    output: Output,
    spinner: &'a Spinner,
    job: &'a Job,
    name: &'a str,
    lines: usize,
    status: Status,
}

impl Printer<'_> {
    fn print(&mut self, Answer { line, solution, .. }: &Answer) -> io::Result<Status> {
        let place = format!("{}:{}", self.name, line.number);
        match solution {
            Ok(solution) => {
                if self.job.json {
                    self.output.json(solution)?;
                } else {
                    report::plaintext(&mut self.output, solution)?;
                    if !is_lone_substitution(solution) {
                        name_cipher(&place, solution);
                    }
                }
                Ok(self.job.comment(&place, solution))
            }
            Err(SolveError::NothingToDecipher) => self.echo(line, None).map(|()| Status::Done),
            Err(error) => {
                self.echo(line, Some(error))?;
                output::error(format_args!("{place}: {error}"));
                Ok(Status::BadInput)
            }
        }
    }

    fn echo(&mut self, line: &Line, error: Option<&SolveError>) -> io::Result<()> {
        if !self.job.json {
            return writeln!(self.output, "{}", line.text);
        }
        self.output.json(&echo::json(&line.text, error.map(ToString::to_string)))
    }
}

impl Sink for Printer<'_> {
    type Item = Answer;

    fn heap_bytes(answer: &Answer) -> usize {
        const KEY_BYTES: usize = 2048;
        let readings = answer.solution.as_ref().map_or(0, |solution| 1 + solution.alternatives.len());
        answer.line.text.len() * (1 + readings) + KEY_BYTES * readings
    }

    fn write(&mut self, answer: Answer) -> Result<()> {
        let status = self.spinner.suspend(|| self.print(&answer))?;
        self.status = self.status.max(status);
        self.lines += 1;
        self.spinner.say(&format!("solving line {}", self.lines + 1));
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }
}
