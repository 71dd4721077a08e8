//! `make`: puzzles and their worksheet, from one plaintext a line or from a spreadsheet.

mod editor;
mod sheet;

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use cryptkicker::make::Options;
use serde::Deserialize;
use serde_json::json;

pub use self::editor::QuestionsRequest;
pub(crate) use self::editor::puzzle_ciphers;
use self::sheet::Sheet;
use crate::fields::{Language, Text};
use crate::job::{Format, Job, LONGEST_TIME, json_line};
use crate::paper::{Row, Table};

const MOST_PUZZLES: usize = 100;
/// A stream shows how far it has come and can be left at any point, so a long paper may have this long.
const LONGEST_STREAM: Duration = Duration::from_secs(600);
/// Each line of progress repeats the sheet so far, so that a client can stop and keep it, until this much is sent.
const MOST_PROGRESS_BYTES: usize = 32 << 20;

/// The fields of `make` and `make/stream`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MakeRequest {
    text: Option<Text>,
    table: Option<Text>,
    cipher: Option<String>,
    key: Option<String>,
    scheme: Option<String>,
    #[serde(default)]
    keyword: Vec<String>,
    #[serde(default, alias = "no-spaces")]
    no_spaces: bool,
    #[serde(default)]
    lang: Language,
    seed: Option<u64>,
    title: Option<String>,
    #[serde(default, alias = "no-answers")]
    no_answers: bool,
    time: Option<f64>,
}

enum Source {
    Lines(Text),
    Table(Text),
}

impl MakeRequest {
    pub(crate) fn job(self, seed: u64) -> Result<Job> {
        let time = self.time(LONGEST_TIME)?;
        let (source, options) = self.read(seed)?;
        Ok(Job::search(time, move |budget| {
            let (mut sheet, rows) = source.open(&options)?;
            for row in &rows {
                if budget.is_spent() {
                    sheet.add_out_of_time(row);
                } else if let Some(error) = sheet.add(row, budget).filter(|_| row.is_line) {
                    bail!("{}: {error}", row.place());
                }
            }
            Ok(sheet.written())
        }))
    }

    pub(crate) fn stream(self, seed: u64) -> Result<Job> {
        let time = self.time(LONGEST_STREAM)?;
        let (source, options) = self.read(seed)?;
        Ok(Job::search_as(Format::Stream, time, move |budget, report| {
            let (mut sheet, rows) = source.open(&options)?;
            let mut sent = 0;
            for (done, row) in rows.iter().enumerate() {
                if budget.is_spent() {
                    sheet.add_out_of_time(row);
                    continue;
                }
                let so_far = (done > 0 && sent < MOST_PROGRESS_BYTES).then(|| sheet.written());
                let line =
                    json_line(&json!({"progress": {"done": done, "total": rows.len(), "sheet": so_far}}));
                sent += line.len();
                report(&line);
                sheet.add(row, budget);
            }
            Ok(json_line(&sheet.written()))
        }))
    }

    /// The command line's 0 for no limit gets the longest time there is.
    fn time(&self, longest: Duration) -> Result<Duration> {
        match self.time {
            None => Ok(LONGEST_TIME),
            Some(..0.0) => bail!("time: give a number of seconds, such as 10 or 0.5"),
            Some(0.0) => Ok(longest),
            Some(seconds) => Ok(Duration::from_secs_f64(seconds.min(longest.as_secs_f64()))),
        }
    }

    fn read(self, seed: u64) -> Result<(Source, Options)> {
        let mut options = Options::default();
        if let Some(scheme) = &self.scheme {
            options.scheme = scheme.parse()?;
        }
        options.keywords = self.keyword;
        options.spaces = !self.no_spaces;
        options.language = self.lang.model()?.clone();
        options.seed = self.seed.unwrap_or(seed);
        options.title = self.title;
        options.cipher = self.cipher;
        options.key = self.key;
        options.answers = !self.no_answers;
        let source = match (self.text, self.table) {
            (Some(text), None) => Source::Lines(text),
            (None, Some(table)) => Source::Table(table),
            (None, None) => {
                bail!("missing field `text`; give a plaintext a line, or a spreadsheet's CSV as `table`")
            }
            (Some(_), Some(_)) => bail!("`text` and `table` are two kinds of input; give one"),
        };
        Ok((source, options))
    }
}

impl Source {
    /// An empty sheet, and the rows to fill it with.
    fn open(self, options: &Options) -> Result<(Sheet, Vec<Row>)> {
        options.check()?;
        let Table { rows, warnings } = match self {
            Self::Lines(text) => Table::of_any(&text.read()?)?,
            Self::Table(table) => Table::parse(&table.read()?)?,
        };
        ensure!(!rows.is_empty(), "there is no plaintext; give one on each line");
        check_count(&rows)?;
        Ok((Sheet::new(options.clone(), warnings), rows))
    }
}

fn check_count(rows: &[Row]) -> Result<()> {
    ensure!(
        rows.len() <= MOST_PUZZLES,
        "there are over {MOST_PUZZLES} plaintexts; give fewer, or use kicker make"
    );
    Ok(())
}
