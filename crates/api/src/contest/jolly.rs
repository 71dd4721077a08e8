//! Jolly Jumpers (UVa 10038).

use std::io::BufRead;

use anyhow::anyhow;
use cryptkicker_jolly::{Error, Record, Records};

/// A file wrapped at a fixed width casts doubt on nearly every count, so only the first few are named.
const MOST_DOUBTS: usize = 10;

const MEND_LINE: &str = "correct the count or the numbers";

/// The warnings and remedies for one input.
pub struct Advice<'a> {
    name: &'a str,
    without_counts: &'a str,
    records: usize,
    /// They wait for the end, since one faulty line casts doubt on the sound ones after it.
    first_doubts: Vec<String>,
    doubts: usize,
}

impl<'a> Advice<'a> {
    /// `without_counts` says what to do about lines that have no counts.
    pub fn new(name: &'a str, without_counts: &'a str) -> Self {
        Self { name, without_counts, records: 0, first_doubts: Vec::new(), doubts: 0 }
    }

    /// Takes note of a record that was answered.
    #[inline]
    pub fn note(&mut self, record: &Record) {
        self.records += 1;
        self.doubts += usize::from(record.has_doubtful_count);
        if record.has_doubtful_count && self.doubts <= MOST_DOUBTS {
            let Self { name, without_counts, .. } = *self;
            let Record { line, last_line, length, .. } = record;
            self.first_doubts.push(format!(
                "{name}:{line}: the record wraps and ends in the middle of line {last_line}, so its count \
                 of {length} is probably wrong; check it, or {without_counts} if the lines have no counts"
            ));
        }
    }

    /// The warnings that are due once `records` have ended, well or in `error`.
    pub fn warnings<R: BufRead>(&self, records: &Records<R>, error: Option<&Error>) -> Vec<String> {
        let Self { name, without_counts, doubts, records: found, .. } = *self;
        let (odd_lines, odd_count) = records.odd_lines();
        let mut warnings = Vec::new();
        if odd_lines.is_empty() {
            warnings.clone_from(&self.first_doubts);
            if doubts > MOST_DOUBTS {
                warnings
                    .push(format!("{name}: {doubts} records in all wrap and end in the middle of a line"));
            }
        }
        for odd in odd_lines.iter().filter(|odd| error.and_then(Error::line) != Some(odd.line)) {
            warnings.push(format!(
                "{name}:{}: {odd}, so the answers from here on may be wrong; {MEND_LINE}",
                odd.line
            ));
        }
        if odd_count > odd_lines.len() {
            warnings.push(format!("{name}: {odd_count} lines in all do not match their counts"));
        }
        match records.ignored_line() {
            Some(line) if odd_lines.first().is_some_and(|odd| odd.line < line) => warnings.push(format!(
                "{name}: a 0 on line {line} was read as a count and ended the input, so what follows it is ignored"
            )),
            Some(line) => warnings.push(format!(
                "{name}:{line}: a count of 0 ends the input, so what follows it is ignored; \
                 remove it, or {without_counts} if the lines have no counts"
            )),
            None => {}
        }
        if let Some((line, count)) = records.case_count()
            && count != found
            && error.is_none()
            && warnings.is_empty()
        {
            warnings.push(format!(
                "{name}:{line}: took {count} as the count of cases, but the input has {found}; \
                 correct it, or add its numbers if it starts a record"
            ));
        }
        warnings
    }

    /// Adds the place and the remedy to an error of `records`.
    pub fn with_remedy<R: BufRead>(&self, error: Error, records: &Records<R>) -> anyhow::Error {
        let Some(line) = error.line() else { return error.into() };
        let (remedy, is_about_a_count) = match error {
            Error::NotANumber { .. } => ("write only integers, with spaces between them", false),
            Error::Overflow { .. } => ("use numbers from -9223372036854775808 to 9223372036854775807", false),
            Error::BadCount { .. } => ("correct the count", true),
            Error::CutShort { .. } => ("add the rest or correct the count", true),
            Error::OutOfStep(_) => (MEND_LINE, false),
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
