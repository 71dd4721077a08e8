//! From bytes in any encoding to UTF-8.
//!
//! The encoding is judged line by line, since files that were joined or appended to can mix several.

mod utf16;

use chardetng::EncodingDetector;
use encoding_rs::Encoding;
use memchr::{memchr, memchr2, memrchr2};

use utf16::ByteOrder;

/// A line longer than this is decoded in pieces, to keep memory constant.
const LONGEST_WAIT: usize = 64 * 1024;

/// The bytes are not text in any encoding that is known here.
#[derive(Debug, thiserror::Error)]
#[error("this is binary data, not text; save it as plain text in UTF-8")]
pub struct NotText;

/// The encoding taken for the lines that are not UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub encoding: &'static Encoding,
    /// Where the first such line starts in the text of the call that made the guess.
    pub offset: usize,
}

#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    utf16: Option<ByteOrder>,
    guess: Option<Guess>,
}

impl Decoder {
    pub fn guess(&self) -> Option<Guess> {
        self.guess
    }

    /// Appends to `text` all that `bytes` complete. On an error, `text` has what came before the fault.
    pub fn decode(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Result<(), NotText> {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend_from_slice(bytes);
        let mut used = 0;
        loop {
            let mode = self.utf16;
            used += match mode {
                Some(order) => {
                    let (length, ended) = utf16::decode(order, &pending[used..], last, text)?;
                    self.utf16 = mode.filter(|_| !ended);
                    length
                }
                None => self.decode_lines(&pending[used..], last, text)?,
            };
            if self.utf16 == mode {
                break;
            }
        }
        pending.drain(..used);
        self.pending = pending;
        Ok(())
    }

    /// Decodes whole lines, up to any that starts UTF-16, and returns the number of bytes used.
    fn decode_lines(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Result<usize, NotText> {
        let ready = if last { bytes.len() } else { ready_length(bytes) };
        if let (None, Ok(lines)) = (memchr(0, bytes), str::from_utf8(&bytes[..ready])) {
            text.push_str(lines);
            return Ok(ready);
        }
        let mut start = 0;
        while start < ready {
            let rest = &bytes[start..ready];
            let line = memchr2(b'\n', b'\r', rest).map_or(rest, |end| &rest[..=end]);
            // In little-endian UTF-16, the line end has one more byte.
            self.utf16 = utf16::detect(&bytes[start..bytes.len().min(start + line.len() + 1)]);
            if self.utf16.is_some() {
                break;
            }
            match str::from_utf8(line) {
                Ok(line) if !line.contains('\0') => text.push_str(line),
                _ if line.iter().any(|&byte| is_never_in_text(byte)) => return Err(NotText),
                _ => {
                    let offset = text.len();
                    let guess =
                        self.guess.get_or_insert_with(|| Guess { encoding: guess_encoding(rest), offset });
                    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
                    text.push_str(&guess.encoding.decode_without_bom_handling(line).0);
                }
            }
            start += line.len();
        }
        Ok(start)
    }
}

/// How many of `bytes` can be decoded without seeing what follows.
fn ready_length(bytes: &[u8]) -> usize {
    let whole_lines = memrchr2(b'\n', b'\r', bytes).map_or(0, |end| end + 1);
    if bytes.len() - whole_lines < LONGEST_WAIT {
        return whole_lines;
    }
    // A space is a character of its own in every encoding. Failing that, keep UTF-8 whole.
    let cut_before = |found: fn(&u8) -> bool| bytes.iter().rev().take(256).position(found);
    let from_end =
        cut_before(|&byte| byte == b' ').or_else(|| cut_before(|byte| !(0x80..0xc0).contains(byte)));
    bytes.len() - from_end.map_or(0, |from_end| from_end + 1)
}

/// Control bytes, but for those that editors and terminals leave in text.
fn is_never_in_text(byte: u8) -> bool {
    matches!(byte, 0..=0x06 | 0x0e..=0x19 | 0x1c..=0x1f)
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new();
    // Lines of UTF-8 among the others would mislead it.
    for line in bytes.split_inclusive(|&byte| matches!(byte, b'\n' | b'\r')) {
        if str::from_utf8(line).is_err() {
            detector.feed(line, false);
        }
    }
    detector.feed(b"\n", true);
    detector.guess(None, false)
}
