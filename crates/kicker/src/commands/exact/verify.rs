//! `--verify`: judges another program's output, line by line.

use std::io::Write;
use std::iter;

use anyhow::Result;
use cryptkicker::exact::layout::Line;
use cryptkicker::exact::{Dictionary, Verdict, verify};
use cryptkicker_api::contest::exact::{Case, Source};
use serde::Serialize;

use crate::options::{Globals, TimeLimit};
use crate::output::Output;
use crate::pipeline::{self, Sink};
use crate::status::Status;

pub fn run(case: Case, answer: Source, time: TimeLimit, globals: &Globals) -> Result<Status> {
    let Source { name, lines } = answer;
    let mut report = Report { output: Output::stdout(), name, json: globals.json, tally: [0; 4] };
    let new_worker = || |pair: Pair| pair.judge(&case.dictionary, time);
    let pairs = pairs(case.ciphertext, lines);
    pipeline::map_in_order(pairs, rayon::current_num_threads(), new_worker, &mut report)?;
    report.finish()
}

/// A line of ciphertext and its answer. One is missing when the files differ in length.
struct Pair {
    answer_line: usize,
    cipher: Option<Line>,
    answer: Option<String>,
}

/// Pairs the lines up, leaving out those that are blank or missing on both sides.
fn pairs(
    mut ciphertext: impl Iterator<Item = Result<Line>>,
    mut answers: impl Iterator<Item = Result<String>>,
) -> impl Iterator<Item = Result<Pair>> {
    let mut answer_line = 0;
    let mut next = move || loop {
        answer_line += 1;
        let (cipher, answer) = (ciphertext.next().transpose()?, answers.next().transpose()?);
        if cipher.is_none() && answer.is_none() {
            return Ok(None);
        }
        if cipher.iter().map(|line| &line.text).chain(&answer).any(|text| !text.trim().is_empty()) {
            return Ok(Some(Pair { answer_line, cipher, answer }));
        }
    };
    iter::from_fn(move || next().transpose())
}

impl Pair {
    fn judge(self, dictionary: &Dictionary, time: TimeLimit) -> Judgement {
        let wrong = |fault: String| (Grade::Wrong, Some(fault));
        let (verdict, fault) = match (&self.cipher, &self.answer) {
            (None, _) => wrong("the ciphertext ends before this line".into()),
            (_, None) => wrong("the answer ends before this line".into()),
            (Some(cipher), Some(answer)) => match verify(dictionary, &cipher.text, answer, &time.budget()) {
                Verdict::Decoded => (Grade::Decoded, None),
                Verdict::Impossible => (Grade::Impossible, None),
                Verdict::Invalid(fault) => wrong(fault.to_string()),
                Verdict::Missed(plain) => wrong(format!("asterisks, but the line decodes as \"{plain}\"")),
                Verdict::OutOfTime => (
                    Grade::Unchecked,
                    Some(format!("the asterisks were not proven in {time} s; raise --time")),
                ),
            },
        };
        Judgement { line: self.cipher.map(|line| line.number), answer_line: self.answer_line, verdict, fault }
    }
}

#[derive(Serialize)]
struct Judgement {
    line: Option<usize>,
    answer_line: usize,
    verdict: Grade,
    fault: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Grade {
    Decoded,
    Impossible,
    Wrong,
    Unchecked,
}

struct Report {
    output: Output,
    name: String,
    json: bool,
    /// How many lines got each grade.
    tally: [u64; 4],
}

impl Report {
    fn finish(mut self) -> Result<Status> {
        let [decoded, impossible, wrong, unchecked] = self.tally;
        if !self.json {
            let rest = if unchecked > 0 { format!(", {unchecked} unchecked") } else { String::new() };
            writeln!(self.output, "{decoded} decoded, {impossible} impossible, {wrong} wrong{rest}")?;
        }
        self.flush()?;
        Ok(if wrong + unchecked == 0 { Status::Done } else { Status::Unsolved })
    }
}

impl Sink for Report {
    type Item = Judgement;

    fn heap_bytes(judgement: &Judgement) -> usize {
        judgement.fault.as_ref().map_or(0, String::len)
    }

    fn write(&mut self, judgement: Judgement) -> Result<()> {
        self.tally[judgement.verdict as usize] += 1;
        if self.json {
            self.output.json(&judgement)?;
        } else if let Some(fault) = judgement.fault {
            writeln!(self.output, "{}:{}: {fault}", self.name, judgement.answer_line)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }
}
