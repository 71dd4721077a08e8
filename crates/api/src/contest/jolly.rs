//! Jolly Jumpers (UVa 10038).

use std::io::BufRead;

use anyhow::anyhow;
use cryptkicker_jolly::{Error, Record, Records};

/// A file wrapped at a fixed width casts doubt on nearly every count, so only the first few are named.
const MOST_DOUBTS: usize = 10;

/// The warnings and remedies for one input.
pub struct Advice<'a> {
    name: &'a str,
    without_counts: &'a str,
    doubts: usize,
}

impl<'a> Advice<'a> {
    /// `without_counts` says what to do about lines that have no counts.
    pub fn new(name: &'a str, without_counts: &'a str) -> Self {
        Self { name, without_counts, doubts: 0 }
    }

    /// The warning that `record` calls for.
    pub fn after(&mut self, record: &Record) -> Option<String> {
        self.doubts += usize::from(record.has_doubtful_count);
        let Self { name, without_counts, doubts } = *self;
        let Record { line, last_line, length, .. } = record;
        (record.has_doubtful_count && doubts <= MOST_DOUBTS).then(|| {
            format!(
                "{name}:{line}: the record wraps and ends in the middle of line {last_line}, so its count \
                 of {length} is probably wrong; check it, or {without_counts} if the lines have no counts"
            )
        })
    }

    /// The warnings that are due once all of `records` have been read.
    pub fn at_end<R: BufRead>(&self, records: &Records<R>) -> impl Iterator<Item = String> {
        let Self { name, without_counts, doubts } = *self;
        let doubts = (doubts > MOST_DOUBTS)
            .then(|| format!("{name}: {doubts} records in all wrap and end in the middle of a line"));
        let ignored = records.ignored_line().map(|line| {
            format!(
                "{name}:{line}: a count of 0 ends the input, so what follows it is ignored; \
                 {without_counts} if the lines have no counts"
            )
        });
        doubts.into_iter().chain(ignored)
    }

    /// Adds the place and the remedy to an error of `records`.
    pub fn with_remedy<R: BufRead>(&self, error: Error, records: &Records<R>) -> anyhow::Error {
        let Some(line) = error.line() else { return error.into() };
        let (remedy, is_about_a_count) = match error {
            Error::NotANumber { .. } => ("write only integers, with spaces between them", false),
            Error::Overflow { .. } => ("use numbers from -9223372036854775808 to 9223372036854775807", false),
            Error::BadCount { .. } => ("correct the count", true),
            Error::CutShort { .. } => ("add the rest or correct the count", true),
            _ => ("shorten it", false),
        };
        let hint = if is_about_a_count && records.may_lack_counts() {
            format!(", or {} if the lines have no counts", self.without_counts)
        } else {
            String::new()
        };
        anyhow!("{}:{line}: {error}; {remedy}{hint}", self.name)
    }
}
