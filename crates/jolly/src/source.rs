//! The reader, with a look ahead.

use std::io::{self, BufRead};

/// The most that is looked ahead: a dozen of the contest's longest lines, several times over.
const MOST_HELD: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Source<R> {
    reader: R,
    /// A terminal reports the end only once, and would wait if asked again.
    ended: bool,
    /// Bytes that were looked at. Those from `next` on are yet to be read.
    held: Vec<u8>,
    next: usize,
}

impl<R: BufRead> Source<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, ended: false, held: Vec::new(), next: 0 }
    }

    /// The unread bytes at hand, which are none only at the end of the input.
    #[inline]
    pub fn buffer(&mut self) -> io::Result<&[u8]> {
        if self.next < self.held.len() {
            return Ok(&self.held[self.next..]);
        }
        fill(&mut self.reader, &mut self.ended)
    }

    #[inline]
    pub fn consume(&mut self, amount: usize) {
        if self.next < self.held.len() {
            self.next += amount;
        } else {
            self.reader.consume(amount);
        }
    }

    /// The line that starts `offset` bytes ahead, left unread. `None` past the end, or too far ahead.
    pub fn line_ahead(&mut self, offset: usize) -> io::Result<Option<&[u8]>> {
        let start = self.next + offset;
        for end in start..MOST_HELD {
            if end >= self.held.len() {
                let fresh = fill(&mut self.reader, &mut self.ended)?;
                let length = fresh.len().min(MOST_HELD - self.held.len());
                self.held.extend(&fresh[..length]);
                self.reader.consume(length);
            }
            if self.held.get(end).is_none_or(|&byte| is_line_end(byte)) {
                return Ok(self.held.get(start..end));
            }
        }
        Ok(None)
    }
}

#[inline]
pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[inline]
fn fill<'r>(reader: &'r mut impl BufRead, ended: &mut bool) -> io::Result<&'r [u8]> {
    while !*ended {
        match reader.fill_buf() {
            Ok([]) => *ended = true,
            Ok(_) => return reader.fill_buf(),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(&[])
}
