//! Results on standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use serde::Serialize;

use super::escape::escape;

const BUFFER_BYTES: usize = 64 * 1024;

static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether a write has failed because nobody reads the output any more, as after `| head`.
pub fn pipe_closed() -> bool {
    PIPE_CLOSED.load(Ordering::Relaxed)
}

/// Buffered standard output. A terminal gets each line at once, with control characters escaped.
///
/// End with `flush`, because dropping it cannot report a failed write.
pub struct Output<W: Write = Stdout> {
    writer: BufWriter<W>,
    terminal: bool,
    colour: bool,
}

impl Output {
    pub fn stdout() -> Self {
        let stdout = io::stdout();
        let terminal = stdout.is_terminal();
        let colour = terminal && AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Self { writer: BufWriter::with_capacity(BUFFER_BYTES, stdout), terminal, colour }
    }
}

impl<W: Write> Output<W> {
    pub fn is_terminal(&self) -> bool {
        self.terminal
    }

    /// Writes `value` as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        self.write_all(b"\n")
    }

    /// Writes `text`, in `style` where colour is wanted.
    pub fn styled(&mut self, style: Style, text: impl Display) -> io::Result<()> {
        let style = if self.colour { style } else { Style::new() };
        write!(self.writer, "{style}").map_err(explain)?;
        write!(self, "{text}")?;
        write!(self.writer, "{style:#}").map_err(explain)
    }

    fn write_to_terminal(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(escape(&String::from_utf8_lossy(bytes)).as_bytes())?;
        if bytes.contains(&b'\n') { self.writer.flush() } else { Ok(()) }
    }
}

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.terminal { self.write_to_terminal(bytes) } else { self.writer.write_all(bytes) }
            .map_err(explain)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(explain)
    }
}

#[cold]
fn explain(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::BrokenPipe {
        PIPE_CLOSED.store(true, Ordering::Relaxed);
    }
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "a\x1b[2J\u{9b}\u{202e}\x7f\té\n";

    fn written(terminal: bool, write: impl Fn(&mut Output<Vec<u8>>) -> io::Result<()>) -> String {
        let mut output = Output { writer: BufWriter::new(Vec::new()), terminal, colour: terminal };
        write(&mut output).unwrap();
        String::from_utf8(output.writer.into_inner().unwrap()).unwrap()
    }

    #[test]
    fn only_a_terminal_gets_escapes() {
        assert_eq!(written(false, |out| write!(out, "{HOSTILE}")), HOSTILE);
        assert_eq!(written(true, |out| write!(out, "{HOSTILE}")), "a\\u001b[2J\\u009b\\u202e\\u007f\té\n");
    }

    #[test]
    fn escaped_json_means_the_same() {
        let line = written(true, |out| out.json(&HOSTILE));
        assert!(!line.contains(['\x1b', '\u{9b}', '\u{202e}']));
        assert_eq!(serde_json::from_str::<String>(&line).unwrap(), HOSTILE);
    }

    #[test]
    fn only_a_terminal_gets_colour() {
        let bold = Style::new().bold();
        assert_eq!(written(false, |out| out.styled(bold, "a")), "a");
        assert_eq!(written(true, |out| out.styled(bold, "a\x07")), "\x1b[1ma\\u0007\x1b[0m");
    }
}
