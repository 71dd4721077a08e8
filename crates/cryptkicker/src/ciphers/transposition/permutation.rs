//! The same reordering in every block.

use super::MOVED;
use super::columns::{self, Grid};
use super::{Moved, SAMPLE, Shuffle, Units, columnar, under};
use crate::ciphers::attack::Method;
use crate::ciphers::job::common_factor;
use crate::ciphers::keys::Kind::Order;
use crate::ciphers::keys::Part;
use crate::ciphers::{Cipher, Data, Effect, Family};

pub(in crate::ciphers) static PERMUTATION: Cipher = Cipher {
    name: "permutation",
    title: "block permutation",
    family: Family::Transposition,
    summary: "Each block of letters is read off in the key's order. The last is filled with X, unless ragged.",
    key: &[Part::new("order", Order).usually(4, 7), Part::variant(&["ragged"]), MOVED],
    key_form: "a word or the places' ranks, then any of ragged, and marks or spaces to move those too",
    example: "3,1,4,2",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 80,
    apply: |job| {
        let (moved, is_ragged) = (Moved::of(job), job.key.option("ragged"));
        let ranks = job.order()?;
        let width = ranks.len();
        Ok(super::apply(job, &Shuffle::new(ranks).in_blocks(width), moved, if is_ragged { 1 } else { width }))
    },
    method: Method::Search(|subject| {
        let mut plans = super::plans(subject, &[400.0, 4e3, 4e4], |units, stage, budget| {
            let grids: Vec<Grid> =
                columns::widths(units, stage).flat_map(|width| grids(units, width)).collect();
            columns::search(units, &grids, stage, budget)
        });
        plans.extend(under::plans(subject, grids, |width, period| {
            width * period / common_factor(width, period)
        }));
        plans
    }),
    ..Cipher::USUAL
};

fn grids(units: &Units, width: usize) -> Vec<Grid> {
    /// Against a last block that was not filled.
    const RAGGED: f64 = 1.5;
    let mut grid = grid(&units.codes, width, 1);
    if !units.codes.len().is_multiple_of(width) {
        (grid.frame.1, grid.penalty) = ("ragged".into(), RAGGED);
    }
    vec![grid]
}

/// The first whole blocks of `rows` rows, laid out as the columns of one grid.
pub(super) fn grid(text: &[u8], width: usize, rows: usize) -> Grid {
    let blocks = || text.chunks_exact(width * rows).take(SAMPLE / (width * rows));
    let column = |column: usize| blocks().flat_map(move |block| &block[column * rows..][..rows]);
    columnar::grid((0..width).flat_map(column).copied().collect(), width)
}
