//! `contest`: the three contest problems, with a reason for each answer.

use std::collections::BTreeMap;

use anyhow::Result;
use cryptkicker::Budget;
use cryptkicker::exact::Solver;
use cryptkicker::pangram::{PANGRAM, Phrase, Splitter};
use cryptkicker_jolly::{Layout, Records};
use serde::{Deserialize, Serialize};

use crate::contest::exact::{Answer, Case, Found, Question, Source};
use crate::contest::{Problem, jolly, pangram};
use crate::fields::{NAME, Text, without_name};
use crate::job::{Job, USUAL_TIME};

/// The most characters of a sequence that its row repeats.
const EXCERPT: usize = 200;

/// The fields of `contest`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContestRequest {
    problem: Problem,
    text: Text,
}

#[derive(Serialize)]
struct Report {
    /// What the judge wants.
    output: String,
    rows: Vec<Row>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Row {
    input: String,
    answer: String,
    explanation: Option<String>,
    /// Cipher letter, in upper case, to plain letter. Empty unless the row was decoded.
    key: BTreeMap<char, char>,
}

impl Report {
    /// `gap` goes between the lines of one answer and those of the next.
    fn new(rows: Vec<Row>, gap: &str, warnings: &[String]) -> Self {
        let answers: Vec<_> = rows.iter().map(|row| format!("{}\n", row.answer)).collect();
        let warnings = warnings.iter().map(|warning| without_name(warning)).collect();
        Self { output: answers.join(gap), rows, warnings }
    }
}

impl ContestRequest {
    pub(crate) fn job(self) -> Job {
        let Self { problem, text } = self;
        let read = move || text.read().and_then(|text| problem.check(NAME, &text).map(|()| text));
        match problem {
            Problem::Exact => Job::search(USUAL_TIME, |budget| exact(&read()?, budget)),
            Problem::Pangram => Job::lookup(|| pangram(&read()?)),
            Problem::Jolly => Job::lookup(|| jolly(&read()?)),
        }
    }
}

fn exact(text: &str, budget: &Budget) -> Result<Report> {
    let lines: Vec<_> = text.lines().map(|line| Ok(line.to_owned())).collect();
    let input = Source { name: NAME.into(), lines: Box::new(lines.into_iter()) };
    let Case { dictionary, ciphertext, mut warnings, .. } = Case::read(input, None)?;
    let mut solver = Solver::new(&dictionary);
    let mut rows = Vec::new();
    for line in ciphertext {
        let mut answer = Answer::find(&mut solver, line?, Question::Any, true, || budget.clone());
        let explanation = answer.reason.take();
        let key = match &answer.found {
            Found::Plaintext(Some(plain)) => key_between(&answer.ciphertext, plain),
            _ => BTreeMap::new(),
        };
        rows.push(Row { answer: answer.to_string(), input: answer.ciphertext, explanation, key });
        if !answer.complete || budget.is_spent() {
            warnings.push(format!(
                "line {}: time ran out, so the answers stop here; run kicker exact --time 0 for all of them",
                answer.line
            ));
            break;
        }
    }
    Ok(Report::new(rows, "", &warnings))
}

fn key_between(cipher: &str, plain: &str) -> BTreeMap<char, char> {
    // `ß` has no capital of one letter, and so stays as it is.
    let capital = |letter: char| letter.to_uppercase().collect::<String>().parse().unwrap_or(letter);
    let small = |letter: char| letter.to_lowercase().next().unwrap_or(letter);
    let pairs = cipher.chars().zip(plain.chars()).filter(|(symbol, _)| symbol.is_alphabetic());
    pairs.map(|(symbol, letter)| (capital(symbol), small(letter))).collect()
}

fn pangram(text: &str) -> Result<Report> {
    let phrase = Phrase::default();
    let mut splitter = Splitter::new(&phrase);
    let mut cases = Vec::new();
    for line in text.lines() {
        cases.extend(splitter.push(line)?);
    }
    cases.extend(splitter.finish());
    let warnings = pangram::warnings(NAME, &splitter, cases.len());
    let rows = cases.into_iter().map(|case| {
        let (answer, explanation, key) = match phrase.decode(&case.text) {
            Some(decoding) => {
                let line = case.line + decoding.phrase_index;
                (
                    decoding.plaintext,
                    format!("line {line} is \"{PANGRAM}\", which gives the key"),
                    decoding.key,
                )
            }
            None => (
                pangram::NO_SOLUTION.into(),
                format!("no line has the pattern of \"{PANGRAM}\""),
                BTreeMap::new(),
            ),
        };
        Row { input: case.text, answer, explanation: Some(explanation), key }
    });
    Ok(Report::new(rows.collect(), "\n", &warnings))
}

fn jolly(text: &str) -> Result<Report> {
    let lines: Vec<_> = text.lines().collect();
    let mut records = Records::new(text.as_bytes(), Layout::Counted).explained();
    let mut advice = jolly::Advice::new(NAME, "start each with how many numbers it has");
    let mut rows = Vec::new();
    while let Some(record) = records.next() {
        let record = record.map_err(|error| advice.with_remedy(error, &records))?;
        advice.note(&record);
        let explanation = match (&record.explanation, record.length) {
            (Some(faults), _) if !record.is_jolly => format!("differences: {faults}"),
            (_, ..=1) => "a single number has no differences, so none is missing".into(),
            (_, length) => format!("every difference from 1 to {} occurs", length - 1),
        };
        let input = excerpt(lines.get(record.line - 1..record.last_line).unwrap_or_default());
        rows.push(Row {
            input,
            answer: record.verdict().into(),
            explanation: Some(explanation),
            key: BTreeMap::new(),
        });
    }
    let mut warnings = advice.warnings(&records, None);
    if text.trim().is_empty() {
        warnings.push("the input is empty".into());
    }
    Ok(Report::new(rows, "", &warnings))
}

fn excerpt(lines: &[&str]) -> String {
    let mut characters = lines.iter().flat_map(|line| " ".chars().chain(line.chars())).skip(1);
    let mut excerpt: String = characters.by_ref().take(EXCERPT).collect();
    excerpt.extend(characters.next().map(|_| '…'));
    excerpt
}
