//! A way through a grid, by which a text or a keyed alphabet is written into it.

use std::fmt;

use super::job::Fault;
use crate::rank::Rank;

const SHAPES: [&str; 5] = ["rows", "snake", "diagonals", "zigzag", "spiral"];
/// Columns for rows, from the right, from below, and backwards.
const TURNS: [&str; 4] = ["t", "h", "v", "r"];
/// What rows become under the first of those.
const COLUMNS: &str = "columns";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Route {
    shape: usize,
    /// A bit for each of the turns.
    turns: u8,
}

impl Route {
    pub const ROWS: Self = Self { shape: 0, turns: 0 };
    /// How many of the likeliest routes are those that most setters choose.
    pub const COMMON: usize = 4;

    /// Reads a shape with any turns, such as `spiral/h/r`.
    pub fn parse(written: &str) -> Result<Self, Fault> {
        let fault = || {
            let shapes = SHAPES.join(", ");
            Fault::Key(format!(
                "\"{written}\" is no route, which is {COLUMNS}, {shapes}, then any of /t, /h, /v and /r"
            ))
        };
        let place =
            |names: &[&str], own: &str| names.iter().position(|it| it.eq_ignore_ascii_case(own.trim()));
        let mut parts = written.split('/');
        let mut route = match parts.next().unwrap_or_default() {
            shape if place(&[COLUMNS], shape).is_some() => Self { shape: 0, turns: 1 },
            shape => Self { shape: place(&SHAPES, shape).ok_or_else(fault)?, turns: 0 },
        };
        for turn in parts {
            route.turns |= 1 << place(&TURNS, turn).ok_or_else(fault)?;
        }
        Ok(route)
    }

    /// The different routes through a grid, the likeliest first, each with its cells.
    pub fn all(rows: usize, columns: usize) -> Vec<(Self, Vec<usize>)> {
        let every =
            (0..SHAPES.len()).flat_map(|shape| (0..1 << TURNS.len()).map(move |turns| Self { shape, turns }));
        let mut routes: Vec<Self> = every.collect();
        routes.lowest_first(|route| route.cost());
        let mut all: Vec<(Self, Vec<usize>)> = Vec::new();
        for route in routes {
            let cells = route.cells(rows, columns);
            if all.iter().all(|known| known.1 != cells) {
                all.push((route, cells));
            }
        }
        all
    }

    /// The nats that it costs for a setter to choose. Most start in the first corner, and go by rows, columns or a spiral.
    pub fn cost(self) -> f64 {
        match (self.shape, self.turns) {
            (0, 0) => 0.6,
            (0, 1) => 2.0,
            (shape, 0 | 1) if SHAPES[shape] == "spiral" => 3.0,
            (_, 0 | 1) => 3.8,
            _ => 6.0,
        }
    }

    /// The cells in its order, numbered row by row.
    pub fn cells(self, rows: usize, columns: usize) -> Vec<usize> {
        let [is_transposed, from_right, from_below, is_backwards] =
            [0, 1, 2, 3].map(|bit| self.turns >> bit & 1 == 1);
        let (height, width) = if is_transposed { (columns, rows) } else { (rows, columns) };
        // The line of the route that a cell is on, and how far along it.
        let rank = |row: usize, column: usize| match SHAPES[self.shape] {
            "rows" => (row, column),
            "snake" => (row, if row.is_multiple_of(2) { column } else { width - column }),
            "diagonals" => (row + column, row),
            "zigzag" => (row + column, if (row + column).is_multiple_of(2) { row } else { height - row }),
            _ => {
                let ring = row.min(column).min(height - 1 - row).min(width - 1 - column);
                let is_outward = row == ring || column == width - 1 - ring;
                (ring, if is_outward { row + column } else { 2 * (height + width) - row - column })
            }
        };
        let mut cells: Vec<usize> = (0..rows * columns).collect();
        cells.lowest_first(|cell| {
            let (line, along) = rank(cell / width, cell % width);
            (line as f64 * 2.0 * (height + width) as f64 + along as f64)
                * if is_backwards { -1.0 } else { 1.0 }
        });
        for cell in &mut cells {
            let (row, column) =
                if is_transposed { (*cell % width, *cell / width) } else { (*cell / width, *cell % width) };
            *cell = if from_below { rows - 1 - row } else { row } * columns
                + if from_right { columns - 1 - column } else { column };
        }
        cells
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_columns = self.shape == 0 && self.turns & 1 == 1;
        f.write_str(if is_columns { COLUMNS } else { SHAPES[self.shape] })?;
        let mut turns = (usize::from(is_columns)..TURNS.len()).filter(|bit| self.turns >> bit & 1 == 1);
        turns.try_for_each(|bit| write!(f, "/{}", TURNS[bit]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_has_48_routes_which_read_back_from_their_names() {
        let all = Route::all(5, 5);
        assert_eq!(all.len(), 48);
        assert!(all.iter().all(|(route, _)| Route::parse(&route.to_string()).ok() == Some(*route)));
        assert_eq!(Route::parse("Spiral/h").unwrap().cells(3, 3), [2, 1, 0, 3, 6, 7, 8, 5, 4]);
    }
}
