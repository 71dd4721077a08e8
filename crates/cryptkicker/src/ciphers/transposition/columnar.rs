//! Columnar transposition, whole or in blocks, and the scytale.

use super::MOVED;
use super::columns::{self, Grid};
use super::{Moved, Shuffle, Units, double, permutation, under};
use crate::Budget;
use crate::ciphers::attack::{Finding, Method, best_of};
use crate::ciphers::job::common_factor;
use crate::ciphers::keys::Kind::Order;
use crate::ciphers::keys::Part;
use crate::ciphers::recipe::Ingredient::CribGiven;
use crate::ciphers::{Cipher, Data, Effect, Family};

/// Against a grid that starts afresh every few rows.
const IN_BLOCKS: f64 = 3.0;
const MOST_ROWS_IN_BLOCK: usize = 12;
const WIDEST_IN_BLOCKS: usize = 10;
const WIDEST_SCYTALE: usize = 2000;

pub(in crate::ciphers) static COLUMNAR: Cipher = Cipher {
    name: "columnar",
    title: "columnar transposition",
    family: Family::Transposition,
    summary: "The text is written in rows and read off by columns, in the key's order. A bare width keeps the \
              columns in order (scytale). padded fills the last row with X, and rows=N starts afresh every N rows.",
    key: &[Part::new("order", Order).usually(5, 8), Part::variant(&["padded"]), MOVED],
    key_form: "a word, the columns' ranks or a width, then any of padded, rows=N, and marks or spaces to move those too",
    example: "ZEBRAS",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 135,
    recipe: Some(&[CribGiven]),
    apply: |job| {
        let (moved, is_padded, rows) = (Moved::of(job), job.key.option("padded"), job.key.setting("rows")?);
        let ranks = job.order()?;
        let (width, block) = (ranks.len(), rows.map(|rows| rows.saturating_mul(ranks.len())));
        let shuffle = Shuffle::new(ranks).in_blocks(block.unwrap_or(usize::MAX));
        Ok(super::apply(job, &shuffle, moved, if is_padded { width } else { 1 }))
    },
    method: Method::Search(|subject| {
        let mut plans = super::plans(subject, &[400.0, 8e3, 1e5, 6e5], search);
        let in_blocks = super::plans(subject, &[4e3], search_blocks);
        plans.extend(in_blocks.into_iter().map(|plan| plan.penalised(IN_BLOCKS)));
        let grids = |units: &Units, width| vec![grid(units.codes.clone(), width)];
        plans.extend(under::plans(subject, grids, |width, period| period / common_factor(width, period)));
        plans.extend(double::plans(subject));
        plans
    }),
    ..Cipher::USUAL
};

pub(super) fn grid(text: std::sync::Arc<[u8]>, width: usize) -> Grid {
    Grid::new(text, &(0..width).collect::<Vec<_>>())
}

fn search(units: &Units, stage: usize, budget: &Budget) -> Vec<Finding> {
    let grids: Vec<Grid> =
        columns::widths(units, stage).map(|width| grid(units.codes.clone(), width)).collect();
    let mut found = if stage == 0 { scytales(units) } else { Vec::new() };
    found.extend(columns::search(units, &grids, stage, budget));
    found
}

fn search_blocks(units: &Units, _: usize, budget: &Budget) -> Vec<Finding> {
    let shapes =
        (2..=WIDEST_IN_BLOCKS).flat_map(|width| (2..=MOST_ROWS_IN_BLOCK).map(move |rows| (width, rows)));
    let grid = |(width, rows): (usize, usize)| {
        let mut grid = permutation::grid(&units.codes, width, rows);
        (grid.frame.1, grid.penalty) = (format!("rows={rows}"), (MOST_ROWS_IN_BLOCK as f64).ln());
        grid
    };
    let grids: Vec<Grid> =
        shapes.filter(|(width, rows)| 2 * width * rows <= units.codes.len()).map(grid).collect();
    columns::search(units, &grids, 0, budget)
}

/// Grids whose columns are read off in order.
fn scytales(units: &Units) -> Vec<Finding> {
    /// A wrong width shows in this many letters.
    const GLANCE: usize = 100;
    let shuffle = |width: usize| Shuffle::new((0..width).collect());
    let widths = 2..=WIDEST_SCYTALE.min(units.codes.len() / 2);
    let glanced = widths.map(|width| (units.odds(&shuffle(width), GLANCE), width)).collect();
    best_of(glanced, |(_, width)| {
        let key = if width < 100 { width.to_string() } else { format!("width={width}") };
        let cost = 1.5 * (width as f64).ln() + 1.0;
        units.finding(&key, cost, units.odds(&shuffle(width), super::SAMPLE) - cost)
    })
}
