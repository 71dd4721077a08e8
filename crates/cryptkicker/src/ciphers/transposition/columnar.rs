//! Columnar transposition, whole or in blocks, and the scytale.

use super::columns::{self, Grid};
use super::{Moved, Shuffle, Units, permutation, under};
use crate::Budget;
use crate::ciphers::attack::{Attack, Finding, best_of};
use crate::ciphers::job::common_factor;
use crate::ciphers::recipe::Ingredient::{CribGiven, Word};
use crate::ciphers::{Cipher, Family, Unit};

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
    key_form: "a word, the columns' ranks or a width, then any of padded, rows=N, and marks or spaces to move those too",
    example: "ZEBRAS",
    unit: Unit::Character,
    doubt: 2.0,
    recipe: Some(&[Word(5, 8), CribGiven]),
    apply: |job| {
        let (moved, is_padded, rows) = (Moved::of(job), job.key.option("padded"), job.key.setting("rows")?);
        let ranks = job.order()?;
        let (width, block) = (ranks.len(), rows.map(|rows| rows.saturating_mul(ranks.len())));
        let shuffle = Shuffle::new(ranks).in_blocks(block.unwrap_or(usize::MAX));
        Ok(super::apply(job, &shuffle, moved, if is_padded { width } else { 1 }))
    },
    attack: Attack::Search(|subject| {
        let mut leads = super::leads(subject, &[400.0, 8e3, 1e5, 6e5], search);
        let in_blocks = super::leads(subject, &[4e3], search_blocks);
        leads.extend(in_blocks.into_iter().map(|lead| lead.doubted(IN_BLOCKS)));
        let grids = |units: &Units, width| vec![grid(units.codes[..].into(), width)];
        leads.extend(under::leads(subject, grids, |width, period| period / common_factor(width, period)));
        leads
    }),
};

pub(super) fn grid(text: std::sync::Arc<[u8]>, width: usize) -> Grid {
    Grid::new(text, &(0..width).collect::<Vec<_>>())
}

fn search(units: &Units, stage: usize, budget: &Budget) -> Vec<Finding> {
    let text: std::sync::Arc<[u8]> = units.codes[..].into();
    let grids: Vec<Grid> = columns::widths(units, stage).map(|width| grid(text.clone(), width)).collect();
    let mut found = if stage == 0 { scytales(units) } else { Vec::new() };
    found.extend(columns::search(units, &grids, stage, budget));
    found
}

fn search_blocks(units: &Units, _: usize, budget: &Budget) -> Vec<Finding> {
    let shapes =
        (2..=WIDEST_IN_BLOCKS).flat_map(|width| (2..=MOST_ROWS_IN_BLOCK).map(move |rows| (width, rows)));
    let grid = |(width, rows): (usize, usize)| {
        let mut grid = permutation::grid(&units.codes, width, rows);
        (grid.frame.1, grid.doubt) = (format!("rows={rows}"), (MOST_ROWS_IN_BLOCK as f64).ln());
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
