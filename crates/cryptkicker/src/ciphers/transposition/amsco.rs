//! AMSCO: a columnar transposition whose cells hold one letter and two in turn.

use super::MOVED;
use super::columns::{self, Grid};
use super::{Moved, Shuffle};
use crate::ciphers::attack::Method;
use crate::ciphers::keys::Kind::{Number, Order};
use crate::ciphers::keys::Part;
use crate::ciphers::{Cipher, Data, Effect, Family};

/// Setters keep these grids narrow.
const WIDEST: usize = 14;

pub(in crate::ciphers) static AMSCO: Cipher = Cipher {
    name: "amsco",
    title: "AMSCO",
    family: Family::Transposition,
    summary: "A columnar transposition whose cells hold one letter and two in turn, like a chessboard.",
    key: &[
        Part::new("size of the first cell", Number(1, 2)).usually(1, 2),
        Part::new("order", Order).usually(4, 6),
        MOVED,
    ],
    key_form: "the size of the first cell, then a word or the columns' ranks",
    example: "2,STALIN",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 11,
    apply: |job| {
        let (moved, first) = (Moved::of(job), job.key.number()?);
        let ranks = job.order()?;
        let piles = pattern(first, ranks.len()).into_iter().map(|column| ranks[column]).collect();
        Ok(super::apply(job, &Shuffle::new(piles), moved, 1))
    },
    method: Method::Search(|subject| {
        super::plans(subject, &[1200.0, 1e4, 8e4], |units, stage, budget| {
            let text = &units.codes;
            let grid = |(width, first): (usize, usize)| {
                let mut grid = Grid::new(text.clone(), &pattern(first, width));
                (grid.frame.0, grid.penalty) = (first.to_string(), std::f64::consts::LN_2);
                grid
            };
            let widths = columns::widths(units, stage).filter(|&width| width <= WIDEST.min(text.len() / 5));
            let grids: Vec<Grid> = widths.flat_map(|width| [(width, 1), (width, 2)]).map(grid).collect();
            columns::search(units, &grids, stage, budget)
        })
    }),
    ..Cipher::USUAL
};

/// The column of each letter of the first two rows.
fn pattern(first: usize, width: usize) -> Vec<usize> {
    let cells = (0..2).flat_map(|row| (0..width).map(move |column| (row, column)));
    cells.flat_map(|(row, column)| std::iter::repeat_n(column, 1 + (first - 1 + row + column) % 2)).collect()
}
