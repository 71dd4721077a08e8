//! Bytes to integers, straight from the reader's buffer.

use std::io::{self, BufRead};
use std::num::IntErrorKind;

use crate::Error;
use crate::lines::{self, Census, Tally};
use crate::source::{Source, is_line_end};

/// No 64-bit integer needs this many bytes, so a longer word is refused without reading it all.
const MAX_WORD: usize = 64;
/// How much of the input after the last record is looked at, to see which line went wrong.
const MOST_SURVEYED: usize = 1 << 16;

#[derive(Debug)]
pub(crate) struct Scanner<R> {
    source: Source<R>,
    pub census: Census,
    line: usize,
    after_carriage_return: bool,
    word: Vec<u8>,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(reader: R) -> Self {
        Self {
            source: Source::new(reader),
            census: Census::default(),
            line: 1,
            after_carriage_return: false,
            word: Vec::new(),
        }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Moves to the next word of this line, if there is one.
    #[inline]
    pub fn find_word_in_line(&mut self) -> io::Result<bool> {
        while let Some(&byte) = self.source.buffer()?.first() {
            if is_line_end(byte) {
                break;
            }
            self.after_carriage_return = false;
            if !is_space(byte) {
                return Ok(true);
            }
            self.source.consume(1);
        }
        Ok(false)
    }

    /// Moves to the next word, if there is one.
    #[inline]
    pub fn find_word(&mut self) -> io::Result<bool> {
        while !self.find_word_in_line()? {
            let Some(&line_end) = self.source.buffer()?.first() else { return Ok(false) };
            self.census.close(self.line);
            self.line += usize::from(line_end == b'\r' || !self.after_carriage_return);
            self.after_carriage_return = line_end == b'\r';
            self.source.consume(1);
        }
        Ok(true)
    }

    /// Reads the word just found.
    #[inline]
    pub fn number(&mut self) -> Result<i64, Error> {
        let number = match plain_number(self.source.buffer()?) {
            Some((number, width)) => {
                self.source.consume(width);
                number
            }
            None => self.unusual_number()?,
        };
        self.census.open.add(number);
        Ok(number)
    }

    /// Reads the word just found and, up to `limit` in all, the numbers that plainly follow it on its line.
    #[inline]
    pub fn numbers(&mut self, limit: usize, mut take: impl FnMut(i64)) -> Result<(), Error> {
        take(self.number()?);
        let buffer = self.source.buffer()?;
        let mut rest = buffer;
        let mut taken = 1;
        while taken < limit {
            let [b' ', word @ ..] = rest else { break };
            let Some((number, width)) = plain_number(word) else { break };
            take(number);
            rest = &word[width..];
            taken += 1;
        }
        self.census.open.numbers += taken - 1;
        let used = buffer.len() - rest.len();
        self.source.consume(used);
        Ok(())
    }

    /// Reads a word that is long, malformed or near the end of the buffer.
    #[cold]
    fn unusual_number(&mut self) -> Result<i64, Error> {
        self.word.clear();
        while self.word.len() <= MAX_WORD
            && let Some(&byte) = self.source.buffer()?.first()
            && !is_space(byte)
        {
            self.word.push(byte);
            self.source.consume(1);
        }
        let (line, word) = (self.line, String::from_utf8_lossy(&self.word));
        // Text pasted from a typeset page has a true minus sign.
        let parsed =
            if word.starts_with('−') { word.replacen('−', "-", 1).parse() } else { word.parse() };
        let is_whole = self.word.len() <= MAX_WORD;
        let shown = || if is_whole { word.to_string() } else { format!("{word}…") };
        let is_digits = || word.chars().skip(1).all(|c| c.is_ascii_digit());
        match parsed.as_ref().map_err(std::num::ParseIntError::kind) {
            Ok(&number) if is_whole => Ok(number),
            Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) if is_digits() => {
                Err(Error::Overflow { line, word: shown() })
            }
            _ => Err(Error::NotANumber { line, word: shown() }),
        }
    }

    /// Whether `count`, just read and alone on its line, is the number of the records after it.
    #[cold]
    pub fn counts_cases(&mut self, count: usize) -> io::Result<bool> {
        let mut offset = 0;
        lines::counts_cases(count, || {
            let mut tally = Tally::default();
            while tally.numbers == 0 {
                let Some(line) = self.source.line_ahead(offset)? else { return Ok(None) };
                offset += line.len() + 1;
                tally.add_text(line);
            }
            Ok(Some(tally))
        })
    }

    /// Ends the census with the lines at hand, and says if they have a word. It never waits for more,
    /// because a program that has sent its last record may hold the pipe open.
    #[cold]
    pub fn survey_rest(&mut self) -> io::Result<bool> {
        let buffer = self.source.buffer()?;
        let rest = &buffer[..buffer.len().min(MOST_SURVEYED)];
        let (mut line, mut after_carriage_return) = (self.line, false);
        for text in rest.split_inclusive(|&byte| is_line_end(byte)) {
            self.census.open.add_text(text);
            // A last line with no end may be cut short, so only its being whole is evidence.
            if text.last().is_some_and(|&byte| is_line_end(byte)) || self.census.open.is_record() {
                self.census.close(line);
            }
            line += usize::from(!(after_carriage_return && text == b"\n"));
            after_carriage_return = text.ends_with(b"\r");
        }
        if rest.is_empty() {
            self.census.close(line);
        }
        self.census.finish();
        Ok(rest.iter().any(|&byte| !is_space(byte)))
    }
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The value and width of a number of up to 18 digits, which cannot overflow, if a space follows it.
#[inline(always)]
fn plain_number(bytes: &[u8]) -> Option<(i64, usize)> {
    let is_negative = *bytes.first()? == b'-';
    let digits = &bytes[usize::from(is_negative)..];
    let (mut value, mut width) = leading_digits(*digits.first_chunk()?)?;
    while !is_space(*digits.get(width)?) {
        if !digits[width].is_ascii_digit() || width == 18 {
            return None;
        }
        value = value * 10 + i64::from(digits[width] - b'0');
        width += 1;
    }
    Some((if is_negative { -value } else { value }, width + usize::from(is_negative)))
}

/// The value and width of the digits that start eight bytes, with no branch on how many there are.
#[inline(always)]
fn leading_digits(bytes: [u8; 8]) -> Option<(i64, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(bytes) ^ (EACH_BYTE * b'0' as u64);
    let above_nine = (digits.wrapping_add(EACH_BYTE * (0x7f - 9)) | digits) & (EACH_BYTE * 0x80);
    let width = above_nine.trailing_zeros() / 8;
    let digits = digits.checked_shl(64 - 8 * width)?;
    // Each product joins neighbouring groups of digits into groups twice as wide.
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    let value = fours.wrapping_mul((10_000 << 32) + 1) >> 32;
    Some((value as i64, width as usize))
}
