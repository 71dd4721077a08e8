//! What a key looks like on paper.

use std::fmt;

use serde::Serialize;

/// A key laid out as a square, a matrix or a table. It prints as aligned rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// What it is, such as `Square`.
    pub title: String,
    /// Its cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
        };
        let widths: Vec<usize> = (0..).map_while(width).collect();
        for row in &self.rows {
            let cells =
                row.iter().zip(&widths).map(|(cell, width)| " ".repeat(width - cell.chars().count()) + cell);
            writeln!(f, "{}", cells.collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

/// What a cipher notes of its key while it reads it.
#[derive(Debug, Default)]
pub(crate) struct Sketch {
    pub figures: Vec<Figure>,
    /// The one number that a solver would want first, with its name, such as `period`.
    pub size: Option<(&'static str, usize)>,
    /// Each letter's marks, in the public code that the key disguises. It is noted only when enciphering.
    pub code: Vec<(char, String)>,
}

impl Sketch {
    /// Adds a figure whose rows have `width` cells.
    pub fn draw(&mut self, title: &str, width: usize, cells: impl IntoIterator<Item = impl ToString>) {
        let cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
        let rows = cells.chunks(width.max(1)).map(<[String]>::to_vec).collect();
        self.figures.push(Figure { title: title.into(), rows });
    }
}
