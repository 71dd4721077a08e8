//! A key as a square, a matrix or a table.

use std::io::{self, Write};

use cryptkicker::ciphers::Figure;

use super::{Output, style};

/// A wider figure would wrap and lose its shape.
const WIDTH: usize = 80;

/// Prints a figure from the column `start`, with its title at `margin`. One that does not fit there goes
/// under its title, and one that fits nowhere is left out.
pub fn figure(output: &mut Output, figure: &Figure, margin: usize, start: usize) -> io::Result<()> {
    let rows = figure.to_string();
    let width = rows.lines().map(|row| row.chars().count()).max().unwrap_or(0);
    let Some(room) = WIDTH.checked_sub(width) else { return Ok(()) };
    let (title, indent) = (format!("{:margin$}{}", "", figure.title), start.min(room));
    output.styled(style::HEADING, &title)?;
    let mut column = title.chars().count();
    if column >= indent {
        writeln!(output)?;
        column = 0;
    }
    for row in rows.lines() {
        write!(output, "{:1$}", "", indent - std::mem::take(&mut column))?;
        output.styled(style::CIPHER, row)?;
        writeln!(output)?;
    }
    Ok(())
}
