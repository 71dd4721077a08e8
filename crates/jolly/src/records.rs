//! A stream of records, judged one at a time.

use std::io::BufRead;

use crate::differences::Differences;
use crate::lines::Tally;
use crate::scanner::Scanner;
use crate::{Error, Explanation, MAX_LENGTH, OddLine};

/// How many numbers are read between chances to compact their differences.
const BATCH: usize = 4096;

/// How the input marks off its sequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A count n and then n integers, wherever the lines break. A count of 0 ends the input.
    ///
    /// A number alone on the first line is skipped as a count of cases if the next lines are whole records.
    Counted,
    /// One sequence a line, with no count. Blank lines are skipped.
    Bare,
}

/// One judged sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line it starts on, counted from 1.
    pub line: usize,
    /// The line it ends on.
    pub last_line: usize,
    /// How many numbers it has, not counting the count.
    pub length: usize,
    /// Whether it is jolly.
    pub is_jolly: bool,
    /// It wraps and then ends in the middle of a line, so its count is probably wrong.
    pub has_doubtful_count: bool,
    /// What is wrong with it, if [`Records::explained`] asked.
    pub explanation: Option<Explanation>,
}

impl Record {
    /// `Jolly` or `Not jolly`, as judges spell them.
    pub fn verdict(&self) -> &'static str {
        if self.is_jolly { "Jolly" } else { "Not jolly" }
    }
}

/// Judges each record of UTF-8 text as soon as it is complete, and stops after an error.
///
/// Memory grows with the longest sequence, and not with the input.
///
/// ```
/// use cryptkicker_jolly::{Layout, Records};
///
/// let mut records = Records::new("1 2 3\n4 five\n".as_bytes(), Layout::Bare).explained();
/// let why = records.next().unwrap()?.explanation.unwrap();
/// assert_eq!(why.to_string(), "missing 2; repeated 1");
/// assert_eq!(records.next().unwrap().unwrap_err().line(), Some(2));
/// # Ok::<(), cryptkicker_jolly::Error>(())
/// ```
#[derive(Debug)]
pub struct Records<R> {
    scanner: Scanner<R>,
    layout: Layout,
    explains: bool,
    differences: Differences,
    previous_line: Option<usize>,
    is_one_record_a_line: bool,
    /// The line of the latest record that began its line.
    line_in_step: usize,
    case_count: Option<(usize, usize)>,
    ignored_line: Option<usize>,
    is_done: bool,
}

impl<R: BufRead> Records<R> {
    /// Reads records in the given layout.
    pub fn new(reader: R, layout: Layout) -> Self {
        Self {
            scanner: Scanner::new(reader),
            layout,
            explains: false,
            differences: Differences::default(),
            previous_line: None,
            is_one_record_a_line: true,
            line_in_step: 0,
            case_count: None,
            ignored_line: None,
            is_done: false,
        }
    }

    /// Gives each record an [`Explanation`], at the cost of keeping and sorting its differences.
    #[must_use]
    pub fn explained(self) -> Self {
        Self { explains: true, ..self }
    }

    /// Whether the input so far could be [`Layout::Bare`] read as counted: a likely cause of an error.
    ///
    /// It could, unless there have been records and each one's count matched its line.
    pub fn may_lack_counts(&self) -> bool {
        self.layout == Layout::Counted && (self.previous_line.is_none() || !self.is_one_record_a_line)
    }

    /// The line of the count of 0 that ended the input, if more had already arrived after it.
    pub fn ignored_line(&self) -> Option<usize> {
        self.ignored_line
    }

    /// The line and the value of a count of cases that opened the input.
    pub fn case_count(&self) -> Option<(usize, usize)> {
        self.case_count
    }

    /// The first ten lines that are not one record each, and the number of all such lines. There are
    /// none unless at least half of the lines are whole records. Ask once the records have ended.
    pub fn odd_lines(&self) -> (&[OddLine], usize) {
        if self.layout == Layout::Counted { self.scanner.census.odd_lines() } else { (&[], 0) }
    }

    fn read_record(&mut self) -> Result<Option<Record>, Error> {
        if !self.scanner.find_word()? {
            self.scanner.survey_rest()?;
            return Ok(None);
        }
        let line = self.scanner.line();
        if self.previous_line == Some(line) {
            self.is_one_record_a_line = false;
        } else {
            self.line_in_step = line;
        }
        self.differences.clear();
        match self.layout {
            Layout::Counted => {
                let count = self.read_count(line)?;
                if self.previous_line.is_none() && self.skips_case_count(line, count)? {
                    return self.read_record();
                }
                self.read_counted(line, count)?;
            }
            Layout::Bare => self.read_bare(line)?,
        }
        let (length, last_line) = (self.differences.length(), self.scanner.line());
        if length == 0 {
            self.ignored_line = self.scanner.survey_rest()?.then_some(line);
            return Ok(None);
        }
        let wraps = last_line > line;
        self.is_one_record_a_line &= !wraps;
        self.previous_line = Some(last_line);
        let has_doubtful_count = wraps && self.scanner.find_word_in_line()?;
        let explanation = self.explains.then(|| self.differences.explain());
        let is_jolly = self.differences.are_jolly();
        Ok(Some(Record { line, last_line, length, is_jolly, has_doubtful_count, explanation }))
    }

    #[inline]
    fn read_count(&mut self, line: usize) -> Result<usize, Error> {
        let count = self.scanner.number()?;
        match usize::try_from(count) {
            Ok(count) if count <= MAX_LENGTH => Ok(count),
            _ => Err(self.traced(Error::BadCount { line, count })),
        }
    }

    #[cold]
    fn skips_case_count(&mut self, line: usize, count: usize) -> Result<bool, Error> {
        let may_be = self.case_count.is_none() && count > 0 && !self.scanner.find_word_in_line()?;
        let skips = may_be && self.scanner.counts_cases(count)?;
        if skips {
            self.case_count = Some((line, count));
            self.scanner.census.open = Tally::default();
        }
        Ok(skips)
    }

    /// A count in the middle of a line may be no count at all. Then the fault is where the step was lost.
    #[cold]
    fn traced(&mut self, error: Error) -> Error {
        let line = error.line().filter(|&line| self.previous_line == Some(line));
        let (Some(line), Ok(_)) = (line, self.scanner.survey_rest()) else { return error };
        let cause = self.odd_lines().0.iter().find(|odd| (self.line_in_step..=line).contains(&odd.line));
        cause.map_or(error, |&odd| Error::OutOfStep(odd))
    }

    #[inline]
    fn read_counted(&mut self, line: usize, count: usize) -> Result<(), Error> {
        while self.differences.length() < count {
            if !self.scanner.find_word()? {
                return Err(self.traced(Error::CutShort { line, count, found: self.differences.length() }));
            }
            self.read_batch(count)?;
        }
        Ok(())
    }

    fn read_bare(&mut self, line: usize) -> Result<(), Error> {
        while self.scanner.find_word_in_line()? {
            if self.differences.length() == MAX_LENGTH {
                return Err(Error::TooLong { line });
            }
            self.read_batch(MAX_LENGTH)?;
        }
        Ok(())
    }

    #[inline]
    fn read_batch(&mut self, max_length: usize) -> Result<(), Error> {
        if !self.explains {
            self.differences.compact(max_length);
        }
        let limit = BATCH.min(max_length - self.differences.length());
        self.scanner.numbers(limit, |number| self.differences.push(number))
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = Result<Record, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let record = self.read_record().transpose();
        self.is_done = !matches!(record, Some(Ok(_)));
        record
    }
}
