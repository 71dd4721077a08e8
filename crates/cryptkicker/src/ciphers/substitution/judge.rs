//! The judges of plaintext, applied to keys.

use cryptkicker_model::tables::{Cost, Tables};

use super::theory::Theory;
use crate::score::{Lattice, SpacedJudge, Substituted};
use crate::text::Excerpt;

/// Scores keys for one text in one language.
pub(super) enum Judge<'a> {
    Spaced(SpacedJudge<'a>),
    Unspaced(Tables<'a>, &'a Excerpt),
}

impl<'a> Judge<'a> {
    pub fn new(&Theory { model, excerpt, spaced, .. }: &Theory<'a>) -> Self {
        if spaced {
            Self::Spaced(SpacedJudge::new(model, excerpt, &excerpt.symbols))
        } else {
            Self::Unspaced(model.tables(), excerpt)
        }
    }

    /// The cost of each key, or `None` for one that is plainly further behind `rival` than its own margin.
    pub fn costs(&self, keys: &[(&[u8], Cost)], rival: Option<&[u8]>) -> Vec<Option<Cost>> {
        const UNRIVALLED: Cost = Cost::MAX / 2;
        match self {
            Self::Spaced(judge) => {
                let cost =
                    |key: &[u8], limit| judge.cost(Substituted { key, symbols: &judge.text.symbols }, limit);
                let rival = rival.and_then(|rival| cost(rival, Cost::MAX)).unwrap_or(UNRIVALLED);
                keys.iter().map(|&(key, margin)| cost(key, rival + margin)).collect()
            }
            Self::Unspaced(tables, Excerpt { symbols, gaps, .. }) => {
                let mut lattice = Lattice::default();
                let rival =
                    rival.map_or(UNRIVALLED, |key| lattice.split(tables, Substituted { key, symbols }, gaps));
                let cost = |&(key, margin): &(&[u8], Cost)| {
                    let is_close =
                        lattice.split(tables, Substituted { key, symbols }, gaps) <= rival + margin;
                    is_close.then(|| lattice.read_in_context(tables, gaps))
                };
                keys.iter().map(cost).collect()
            }
        }
    }
}
