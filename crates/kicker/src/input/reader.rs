//! An open input, read as a stream of clean text.

use std::io::{self, BufRead, ErrorKind, Read};

use anyhow::{Result, bail, ensure};
use cryptkicker::Cleaner;
use cryptkicker_api::contest::Problem;
use cryptkicker_api::decode::{Decoder, NotText, is_binary};
use memchr::memchr_iter;

use super::encoding::Expected;
use crate::output;

pub(super) const STDIN: &str = "<stdin>";
/// Each byte takes three in memory, and a puzzle may have 64 MB.
const MOST_BINARY_MEGABYTES: usize = 20;
const BLOCK_BYTES: usize = 64 * 1024;

/// An open input. As a [`BufRead`] it gives UTF-8 with LF line ends, in constant memory.
///
/// Its errors already name the input and the line.
pub struct Input {
    name: String,
    source: Box<dyn Read + Send>,
    /// The size of the file, or 0 where it is not known.
    size: u64,
    block: Vec<u8>,
    decoder: Decoder,
    /// Whether the user knows what an input that is not UTF-8 is read as.
    knows_encoding: bool,
    /// Text between the decoder and the cleaner.
    decoded: String,
    cleaner: Cleaner,
    text: String,
    consumed: usize,
    /// The line that the end of `text` is in.
    line: usize,
    state: State,
    pub(super) warn: Box<dyn Fn(String) + Send>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    Reading,
    Ended,
    NotText(NotText),
}

impl Input {
    pub(super) fn new(name: impl Into<String>, source: impl Read + Send + 'static) -> Self {
        let expected = Expected::of_run();
        Self {
            name: name.into(),
            source: Box::new(source),
            size: 0,
            block: vec![0; BLOCK_BYTES],
            decoder: Decoder::new(expected.encoding),
            knows_encoding: expected.is_named,
            decoded: String::new(),
            cleaner: Cleaner::default(),
            text: String::new(),
            consumed: 0,
            line: 1,
            state: State::Start,
            warn: Box::new(output::warn),
        }
    }

    pub(super) fn with_size(self, size: u64) -> Self {
        Self { size, ..self }
    }

    pub(super) fn expecting(self, Expected { encoding, is_named }: Expected) -> Self {
        Self { decoder: Decoder::new(encoding), knows_encoding: is_named, ..self }
    }

    /// What messages call this input: its path, `<stdin>` or `<text>`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_stdin(&self) -> bool {
        self.name == STDIN
    }

    /// Whether more text is at hand. If not, the next read may wait for a typist, so flush answers first.
    pub fn has_buffered(&self) -> bool {
        !self.buffered().is_empty()
    }

    /// The first block of text, which stays to be read. It shows what kind of input this is.
    pub fn peek(&mut self) -> io::Result<&str> {
        self.fill()
    }

    /// Refuses an input that is plainly another contest problem's.
    pub fn check_is_for(&mut self, problem: Problem) -> Result<()> {
        problem.check(&self.name.clone(), self.peek()?)
    }

    /// Reads all of the text, unless there are more than `max_bytes`.
    pub fn read_whole(&mut self, max_bytes: usize) -> Result<String> {
        let mut whole = String::new();
        while self.size <= max_bytes as u64 {
            let text = self.fill()?;
            let length = text.len();
            if length == 0 {
                return Ok(whole);
            }
            if whole.len() + length > max_bytes {
                break;
            }
            whole.push_str(text);
            self.consume(length);
        }
        bail!("{}: the input is over the limit of {max_bytes} bytes; split it into smaller parts", self.name)
    }

    /// The same, but a file that is no text, or any file if it `is_bytes`, is read as the library's stand-in.
    pub fn read_text_or_bytes(&mut self, max_bytes: usize, is_bytes: bool) -> Result<String> {
        let raw = self.read_bytes(if self.size > max_bytes as u64 { 0 } else { max_bytes + 1 })?;
        self.size = self.size.max(raw.len() as u64);
        if self.size > max_bytes as u64 || !(is_bytes || is_binary(&raw, self.decoder.otherwise())) {
            self.source = Box::new(io::Cursor::new(raw));
            let text = self.read_whole(max_bytes);
            self.source = Box::new(io::empty());
            return text;
        }
        ensure!(
            raw.len() <= MOST_BINARY_MEGABYTES << 20,
            "{}: binary input is over the limit of {MOST_BINARY_MEGABYTES} MB; split it into smaller parts",
            self.name
        );
        Ok(cryptkicker::bytes::as_text(raw))
    }

    /// Up to so many bytes as they are, before any have been read as text.
    pub(super) fn read_bytes(&mut self, most: usize) -> io::Result<Vec<u8>> {
        let mut raw = Vec::new();
        let read = self.source.by_ref().take(most as u64).read_to_end(&mut raw);
        read.map_err(|error| self.error(error.kind(), &format!("cannot read: {error}")))?;
        Ok(raw)
    }

    /// The same, but they stay to be read.
    pub(super) fn peek_bytes(&mut self, most: usize) -> io::Result<Vec<u8>> {
        let (raw, rest) =
            (self.read_bytes(most)?, std::mem::replace(&mut self.source, Box::new(io::empty())));
        // A terminal would wait for a second end of input.
        let left = if raw.len() < most { 0 } else { u64::MAX };
        self.source = Box::new(io::Cursor::new(raw.clone()).chain(rest.take(left)));
        Ok(raw)
    }

    pub(super) fn buffered(&self) -> &[u8] {
        &self.text.as_bytes()[self.consumed..]
    }

    /// Like `fill_buf`, for callers that consume whole characters.
    pub(super) fn fill(&mut self) -> io::Result<&str> {
        self.fill_buf()?;
        Ok(&self.text[self.consumed..])
    }

    /// Reads from the source only once, so that a typed line is handed over without waiting for another.
    fn read_block(&mut self) -> io::Result<()> {
        let length = match self.source.read(&mut self.block) {
            Ok(length) => length,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(self.error(error.kind(), &format!("cannot read: {error}"))),
        };
        let at_start = self.state == State::Start;
        self.state = match self.decoder.decode(&self.block[..length], length == 0, &mut self.decoded) {
            Ok(()) if length == 0 => State::Ended,
            Ok(()) => State::Reading,
            Err(fault) => State::NotText(fault),
        };
        self.text.clear();
        self.consumed = 0;

        // What precedes the first fault of a binary file is no more text than the rest.
        if at_start && matches!(self.state, State::NotText(_)) {
            self.clean(self.decoded.len());
            self.text.clear();
            return Ok(());
        }
        if let Some(encoding) = self.decoder.older_encoding().filter(|_| !self.knows_encoding) {
            self.knows_encoding = true;
            (self.warn)(format!(
                "{}: not UTF-8, so read as {encoding}; if letters look wrong, name the right one with --encoding",
                self.name
            ));
        }
        self.clean(if self.state == State::Reading {
            Cleaner::settled_length(&self.decoded)
        } else {
            self.decoded.len()
        });
        Ok(())
    }

    /// Moves the first `length` decoded bytes into `text`.
    fn clean(&mut self, length: usize) {
        let start = self.text.len();
        self.cleaner.clean(&self.decoded[..length], &mut self.text);
        self.decoded.drain(..length);
        self.line += memchr_iter(b'\n', &self.text.as_bytes()[start..]).count();
    }

    fn error(&self, kind: ErrorKind, cause: &str) -> io::Error {
        io::Error::new(kind, format!("{}:{}: {cause}", self.name, self.line))
    }
}

impl BufRead for Input {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while !self.has_buffered() {
            match self.state {
                State::Start | State::Reading => self.read_block()?,
                State::Ended => break,
                State::NotText(fault) => return Err(self.error(ErrorKind::InvalidData, &fault.to_string())),
            }
        }
        Ok(self.buffered())
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.consumed = self.text.len().min(self.consumed + amount);
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
