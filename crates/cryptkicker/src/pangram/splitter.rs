//! The layout of the input: a count, which may be missing, then cases between blank lines.

use super::{Error, MAX_CASE_BYTES, Phrase};
use crate::count::is_meant_as_count;

/// Lines that share a key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The line it starts on, counted from 1.
    pub line: usize,
    /// Its lines, joined by `\n`.
    pub text: String,
}

/// Cuts lines into cases as they arrive.
///
/// Blank lines alone decide where cases end, so a wrong count loses nothing. A single line above the
/// count is taken for a title, unless it fits the phrase. A count may have marks around it, as in `2.`,
/// and above a blank line it may have letters, as in `2x` or `two`.
///
/// ```
/// use cryptkicker::pangram::{Phrase, Splitter};
///
/// let phrase = Phrase::default();
/// let mut splitter = Splitter::new(&phrase);
/// let mut cases = Vec::new();
/// for line in "2\n\nabc\ndef\n\nghi".lines() {
///     cases.extend(splitter.push(line)?);
/// }
/// cases.extend(splitter.finish());
/// assert_eq!(splitter.count(), Some(2));
/// assert_eq!([&cases[0].text, &cases[1].text], ["abc\ndef", "ghi"]);
/// # Ok::<(), cryptkicker::pangram::Error>(())
/// ```
#[derive(Debug)]
pub struct Splitter<'a> {
    phrase: &'a Phrase,
    line: usize,
    open: Option<Case>,
    /// A first line that is a title if the count comes next, and otherwise a case.
    possible_title: Option<Case>,
    is_past_header: bool,
    count: Option<usize>,
    count_line: Option<usize>,
    is_count_plain: bool,
    numbered_case_line: Option<usize>,
    title_line: Option<usize>,
}

impl<'a> Splitter<'a> {
    /// Starts on an input whose cases are to be decoded with `phrase`.
    pub fn new(phrase: &'a Phrase) -> Self {
        Self {
            phrase,
            line: 0,
            open: None,
            possible_title: None,
            is_past_header: false,
            count: None,
            count_line: None,
            is_count_plain: true,
            numbered_case_line: None,
            title_line: None,
        }
    }

    /// Takes the next line, without its line end, and returns the cases that it completes.
    pub fn push(&mut self, line: &str) -> Result<Vec<Case>, Error> {
        self.line += 1;
        if line.trim().is_empty() {
            return Ok(self.close());
        }
        let case = self.open.get_or_insert(Case { line: self.line, text: String::new() });
        if case.text.len() + line.len() > MAX_CASE_BYTES {
            return Err(Error::CaseTooLarge { line: case.line });
        }
        if !case.text.is_empty() {
            case.text.push('\n');
        }
        case.text.push_str(line);
        Ok(Vec::new())
    }

    /// Ends the input, and returns the last cases.
    pub fn finish(&mut self) -> Vec<Case> {
        let mut cases = self.close();
        cases.extend(self.title_as_case());
        cases
    }

    /// The number of cases that the input says it has.
    pub fn count(&self) -> Option<usize> {
        self.count
    }

    /// The line that was taken as the count.
    pub fn count_line(&self) -> Option<usize> {
        self.count_line
    }

    /// Whether the count, if there is one, is written in digits alone.
    pub fn is_count_plain(&self) -> bool {
        self.is_count_plain
    }

    /// A first line that was taken as ciphertext, but has a number that may be meant as the count.
    pub fn numbered_case_line(&self) -> Option<usize> {
        self.numbered_case_line
    }

    /// The line that was skipped as a title.
    pub fn title_line(&self) -> Option<usize> {
        self.title_line
    }

    fn close(&mut self) -> Vec<Case> {
        let Some(block) = self.open.take() else { return Vec::new() };
        if self.is_past_header {
            return vec![block];
        }
        self.is_past_header = true;
        let (first, rest) = block.text.split_once('\n').unwrap_or((&block.text, ""));
        if is_count(first) && (rest.is_empty() || self.possible_title.is_none()) {
            self.take_count(first, block.line);
            self.title_line = self.possible_title.take().map(|title| title.line);
            let case = Case { line: block.line + 1, text: rest.to_owned() };
            return if rest.is_empty() { Vec::new() } else { vec![case] };
        }
        if self.possible_title.is_none() && self.phrase.key_from(first).is_none() {
            if is_count(rest) {
                self.take_count(rest, block.line + 1);
                self.title_line = Some(block.line);
                return Vec::new();
            }
            if rest.is_empty() {
                (self.possible_title, self.is_past_header) = (Some(block), false);
                return Vec::new();
            }
        }
        if let Some(count) = self.possible_title.take_if(|line| is_meant_as_count(&line.text)) {
            self.take_count(&count.text, count.line);
        } else if self.possible_title.is_none()
            && is_meant_as_count(first)
            && self.phrase.key_from(first).is_none()
        {
            self.numbered_case_line = Some(block.line);
        }
        self.title_as_case().into_iter().chain([block]).collect()
    }

    fn take_count(&mut self, text: &str, line: usize) {
        self.count_line = Some(line);
        self.is_count_plain = text.trim().parse::<usize>().is_ok();
        self.count = text.trim_matches(|c: char| !c.is_ascii_digit() && c != '-').parse().ok();
    }

    fn title_as_case(&mut self) -> Option<Case> {
        let case = self.possible_title.take()?;
        self.numbered_case_line = case.text.contains(|c: char| c.is_ascii_digit()).then_some(case.line);
        Some(case)
    }
}

/// Whether `text` is one line with one number and no letter, so that it has nothing to decode.
fn is_count(text: &str) -> bool {
    let number = text.trim_matches(|c: char| !c.is_alphanumeric() && c != '\n');
    !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
}
