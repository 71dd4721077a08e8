//! What the line breaks say. Records may ignore them, but most inputs have one record a line.

/// Only so many odd lines are kept, so that memory does not grow with the input.
const MOST_ODD_LINES: usize = 10;

/// The numbers of one line, as far as they matter to its being a record.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    first: i64,
    pub numbers: usize,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, number: i64) {
        if self.numbers == 0 {
            self.first = number;
        }
        self.numbers += 1;
    }

    /// Adds the words of `text` without judging them, which is left to whoever reads them in earnest.
    pub fn add_text(&mut self, text: &[u8]) {
        String::from_utf8_lossy(text)
            .split_whitespace()
            .for_each(|word| self.add(word.parse().unwrap_or(-1)));
    }

    /// Whether the line is a count and just that many numbers.
    #[inline]
    pub fn is_record(self) -> bool {
        self.first > 0 && self.first as u64 + 1 == self.numbers as u64
    }
}

/// A line that is not one record, in an input where most are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the count is {count}, but the line has {found} {} after it", if *found == 1 { "number" } else { "numbers" })]
#[non_exhaustive]
pub struct OddLine {
    /// Its place, counted from 1.
    pub line: usize,
    /// Its first number.
    pub count: i64,
    /// How many numbers follow that one.
    pub found: usize,
}

/// Sorts the lines into whole records and the rest, however the records are really read.
#[derive(Debug, Default)]
pub(crate) struct Census {
    /// The line being read.
    pub open: Tally,
    whole: usize,
    broken: usize,
    /// A short line, and how many numbers it still lacks. It is not odd if the next lines complete it.
    wrapping: Option<(OddLine, u64)>,
    odd: Vec<OddLine>,
    odd_count: usize,
}

impl Census {
    /// Ends the line being read, whose place is `line`.
    #[inline]
    pub fn close(&mut self, line: usize) {
        let tally = std::mem::take(&mut self.open);
        if tally.is_record() && self.wrapping.is_none() {
            self.whole += 1;
        } else if tally.numbers > 0 {
            self.close_unusual(line, tally);
        }
    }

    fn close_unusual(&mut self, line: usize, tally: Tally) {
        if let Some((start, lacking)) = self.wrapping
            && let Some(lacking) = lacking.checked_sub(tally.numbers as u64)
            && !tally.is_record()
        {
            self.broken += 1;
            self.wrapping = (lacking > 0).then_some((start, lacking));
            return;
        }
        self.finish();
        let odd = OddLine { line, count: tally.first, found: tally.numbers - 1 };
        if tally.is_record() {
            self.whole += 1;
        } else if (odd.count, odd.found) != (0, 0) {
            self.broken += 1;
            match u64::try_from(odd.count).ok().and_then(|count| count.checked_sub(odd.found as u64)) {
                Some(lacking) => self.wrapping = Some((odd, lacking)),
                None => self.keep(odd),
            }
        }
    }

    /// Gives up on a short line being completed.
    pub fn finish(&mut self) {
        if let Some((start, _)) = self.wrapping.take() {
            self.keep(start);
        }
    }

    fn keep(&mut self, odd: OddLine) {
        self.odd_count += 1;
        if self.odd.len() < MOST_ODD_LINES {
            self.odd.push(odd);
        }
    }

    /// The first odd lines and the number of all, if at least half of the lines are whole records.
    pub fn odd_lines(&self) -> (&[OddLine], usize) {
        if self.whole >= self.broken { (&self.odd, self.odd_count) } else { (&[], 0) }
    }
}

/// Whether a number that has the first line to itself counts the `lines` after it, and not the numbers
/// of a first record. It takes no more lines than it needs, since they may be waiting to be typed.
pub(crate) fn counts_cases<E>(
    count: usize,
    mut next_line: impl FnMut() -> Result<Option<Tally>, E>,
) -> Result<bool, E> {
    /// A line of a wrapped record may look whole by chance, but hardly this many more do than do not.
    const SURE_LEAD: isize = 3;
    let (mut lines, mut numbers, mut lead, mut fits_as_record) = (0, 0, 0isize, false);
    while lines < count && lead.abs() < SURE_LEAD {
        let Some(line) = next_line()? else { return Ok(lead > 0 && !fits_as_record) };
        lines += 1;
        numbers += line.numbers;
        lead += if line.is_record() { 1 } else { -1 };
        fits_as_record |= numbers == count;
        if fits_as_record && lead <= 0 {
            break;
        }
    }
    Ok(lead > 0 || lead == 0 && !fits_as_record)
}
