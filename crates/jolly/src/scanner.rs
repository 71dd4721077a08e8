//! Bytes to integers, straight from the reader's buffer.

use std::io::{self, BufRead};
use std::num::IntErrorKind;

use crate::Error;

/// No 64-bit integer needs this many bytes, so a longer word is refused without reading it all.
const MAX_WORD: usize = 64;

#[derive(Debug)]
pub(crate) struct Scanner<R> {
    reader: R,
    line: usize,
    after_carriage_return: bool,
    /// A terminal reports the end only once, and would wait if asked again.
    ended: bool,
    word: Vec<u8>,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, line: 1, after_carriage_return: false, ended: false, word: Vec::new() }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Moves to the next word of this line, if there is one.
    #[inline]
    pub fn find_word_in_line(&mut self) -> io::Result<bool> {
        while let Some(&byte) = self.buffer()?.first() {
            if matches!(byte, b'\n' | b'\r') {
                break;
            }
            self.after_carriage_return = false;
            if !is_space(byte) {
                return Ok(true);
            }
            self.reader.consume(1);
        }
        Ok(false)
    }

    /// Moves to the next word, if there is one.
    #[inline]
    pub fn find_word(&mut self) -> io::Result<bool> {
        while !self.find_word_in_line()? {
            let Some(&line_end) = self.buffer()?.first() else { return Ok(false) };
            self.line += usize::from(line_end == b'\r' || !self.after_carriage_return);
            self.after_carriage_return = line_end == b'\r';
            self.reader.consume(1);
        }
        Ok(true)
    }

    /// Reads the word just found.
    #[inline]
    pub fn number(&mut self) -> Result<i64, Error> {
        let Some((number, width)) = plain_number(self.buffer()?) else { return self.unusual_number() };
        self.reader.consume(width);
        Ok(number)
    }

    /// Reads the word just found and, up to `limit` in all, the numbers that plainly follow it on its line.
    #[inline]
    pub fn numbers(&mut self, limit: usize, mut take: impl FnMut(i64)) -> Result<(), Error> {
        take(self.number()?);
        let buffer = self.buffer()?;
        let mut rest = buffer;
        for _ in 1..limit {
            let [b' ', word @ ..] = rest else { break };
            let Some((number, width)) = plain_number(word) else { break };
            take(number);
            rest = &word[width..];
        }
        let used = buffer.len() - rest.len();
        self.reader.consume(used);
        Ok(())
    }

    /// Reads a word that is long, malformed or near the end of the buffer.
    #[cold]
    fn unusual_number(&mut self) -> Result<i64, Error> {
        self.word.clear();
        while self.word.len() <= MAX_WORD
            && let Some(&byte) = self.buffer()?.first()
            && !is_space(byte)
        {
            self.word.push(byte);
            self.reader.consume(1);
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

    /// The unread bytes at hand, which are none only at the end of the input.
    #[inline]
    fn buffer(&mut self) -> io::Result<&[u8]> {
        while !self.ended {
            match self.reader.fill_buf() {
                Ok([]) => self.ended = true,
                Ok(_) => return self.reader.fill_buf(),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&[])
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
