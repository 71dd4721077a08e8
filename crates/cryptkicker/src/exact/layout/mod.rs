//! Takes the dictionary off the front of a Crypt Kicker input, leaving the ciphertext to stream.
//!
//! The first lines tell the layouts apart:
//!
//! | Start | The dictionary is |
//! |---|---|
//! | A number, perhaps under a title | that many words |
//! | Several words | that line |
//! | One word | every line up to the first blank one |

mod leftover;
mod lines;
mod problems;
#[cfg(test)]
mod tests;

pub use lines::{Line, Lines};
pub use problems::{LayoutError, Warning};

use crate::count::is_meant_as_count;

/// The most words that a dictionary may list.
pub const MAX_WORDS: usize = 10_000_000;

/// An input, split after its dictionary.
#[derive(Debug)]
#[non_exhaustive]
pub struct Case<I> {
    /// The dictionary as it was written.
    pub words: WordList,
    /// What looked wrong, but could be read.
    pub warnings: Vec<Warning>,
    /// The rest of the input.
    pub ciphertext: Lines<I>,
}

/// Words in the order they were listed, packed into one allocation.
#[derive(Clone, Debug, Default)]
pub struct WordList {
    text: String,
    len: usize,
    /// The first line that has a digit.
    digit_line: Option<usize>,
}

impl WordList {
    /// The words, with any repeats.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.text.split_terminator('\n')
    }

    /// What looked wrong in the words themselves.
    pub fn warning(&self) -> Option<Warning> {
        self.digit_line.map(|line| Warning::DigitInWord { line })
    }

    fn add(&mut self, line: &Line) -> Result<(), LayoutError> {
        if self.digit_line.is_none() && line.text.contains(char::is_numeric) {
            self.digit_line = Some(line.number);
        }
        for word in line.text.split_whitespace() {
            if self.len == MAX_WORDS {
                return Err(LayoutError::TooManyWords { line: line.number });
            }
            self.text.push_str(word);
            self.text.push('\n');
            self.len += 1;
        }
        Ok(())
    }
}

/// Reads the dictionary at the start of `lines`, in any layout, and no further than the first
/// ciphertext.
///
/// ```
/// use cryptkicker::exact::layout::{self, LayoutError};
///
/// let lines = "2\nsee\nspot\nxyy xabc".lines().map(|line| Ok::<_, LayoutError>(line.to_owned()));
/// let mut case = layout::split(lines)?;
/// assert!(case.words.iter().eq(["see", "spot"]));
/// assert_eq!(case.ciphertext.next().unwrap()?.text, "xyy xabc");
/// # Ok::<(), LayoutError>(())
/// ```
///
/// # Errors
/// The first error among `lines`, or a [`LayoutError`] if the dictionary has no clear end.
pub fn split<I, E>(lines: I) -> Result<Case<I>, E>
where
    I: Iterator<Item = Result<String, E>>,
    E: From<LayoutError>,
{
    let mut case = Case { words: WordList::default(), warnings: Vec::new(), ciphertext: Lines::new(lines) };
    case.read_dictionary()?;
    if !matches!(case.warnings[..], [Warning::CountNotAlone { .. }]) {
        case.warnings.extend(case.words.warning());
    }
    if case.ciphertext.peek_text()?.is_none() {
        case.warnings.push(Warning::NoCiphertext);
    }
    Ok(case)
}

/// Reads a file that holds only words, any number to a line.
///
/// ```
/// use cryptkicker::exact::layout::{self, LayoutError};
///
/// let lines = "see spot\n\nrun".lines().map(|line| Ok::<_, LayoutError>(line.to_owned()));
/// assert!(layout::word_list(lines)?.iter().eq(["see", "spot", "run"]));
/// # Ok::<(), LayoutError>(())
/// ```
///
/// # Errors
/// The first error among `lines`, or [`LayoutError::TooManyWords`].
pub fn word_list<E: From<LayoutError>>(
    lines: impl Iterator<Item = Result<String, E>>,
) -> Result<WordList, E> {
    let mut words = WordList::default();
    for line in Lines::new(lines) {
        let line = line?;
        let is_count = words.len == 0 && line.is_number();
        if !is_count {
            words.add(&line)?;
        }
    }
    Ok(words)
}

impl<I, E> Case<I>
where
    I: Iterator<Item = Result<String, E>>,
    E: From<LayoutError>,
{
    fn read_dictionary(&mut self) -> Result<(), E> {
        let Some(first) = self.ciphertext.next_text()? else { return Ok(()) };
        if first.is_number() {
            return self.read_counted(&first);
        }
        if let Some(count) = self.ciphertext.next_text_if(Line::is_number)? {
            self.warnings.push(Warning::TitleSkipped { line: first.number });
            return self.read_counted(&count);
        }
        self.words.add(&first)?;
        if self.words.len == 1 {
            return self.read_to_blank_line(&first);
        }
        if first.text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            self.warnings.push(Warning::CountNotAlone { line: first.number });
        }
        self.ciphertext.skip_one_blank()
    }

    fn read_counted(&mut self, header: &Line) -> Result<(), E> {
        let count = parse_count(header)?;
        let mut one_a_line = true;
        let mut previous = header.number;
        let mut gap = None;
        while self.words.len < count {
            let found = self.words.len;
            let Some(line) = self.ciphertext.next_text()? else {
                return Err(LayoutError::EndsEarly { line: header.number, count, found }.into());
            };
            self.words.add(&line)?;
            let several = self.words.len > found + 1;
            if found == 0 {
                one_a_line = !several;
            } else if line.number > previous + 1 {
                gap.get_or_insert(Warning::BlankAmongWords { line: previous + 1, found });
            }
            if (one_a_line && several) || self.words.len > count {
                return Err(LayoutError::CiphertextAmongWords { line: line.number, count, found }.into());
            }
            previous = line.number;
        }
        self.warnings.extend(gap);
        if let Some(next) = self.ciphertext.peek_text()?
            && next.number == previous + 1
            && leftover::is_left_over(&next.text, &self.words)
        {
            self.warnings.push(Warning::WordAfterCount { line: next.number, count });
        }
        Ok(())
    }

    fn read_to_blank_line(&mut self, first: &Line) -> Result<(), E> {
        // A dictionary may well begin with `one`, so that is blamed only if no blank line ends the words.
        let bad_count =
            is_meant_as_count(&first.text).then_some(LayoutError::CountNotInDigits { line: first.number });
        while let Some(line) = self.ciphertext.next().transpose()? {
            if line.is_blank() {
                return Ok(());
            }
            if line.text.split_whitespace().nth(1).is_some() {
                return Err(bad_count.unwrap_or(LayoutError::NoSeparator { line: line.number }).into());
            }
            self.words.add(&line)?;
        }
        bad_count.map_or(Ok(()), |error| Err(error.into()))
    }
}

fn parse_count(header: &Line) -> Result<usize, LayoutError> {
    let line = header.number;
    let digits = header.bare().replace(',', "");
    if digits.starts_with('-') {
        return Err(LayoutError::NegativeCount { line });
    }
    digits.parse().ok().filter(|&count| count <= MAX_WORDS).ok_or(LayoutError::TooManyWords { line })
}
