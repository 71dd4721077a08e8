//! How wide each search for a table is, and how long it takes. Each is several times as hard as the last.

use cryptkicker_model::tables::Cost;

use super::search::{Effort, Schedule};
use super::theory::Theory;

/// The first beam, which solves most puzzles, with word breaks and without.
const SPACED_BEAM: Effort = Effort { width: 64, margin: 150 };
const UNSPACED_BEAM: Effort = Effort { width: 384, margin: 130 };
/// How many times as wide each later beam is, so that the earlier ones cost little beside it.
const BEAM_GROWTH: usize = 8;
/// How much further behind each later beam lets a key fall.
const MARGIN_GROWTH: Cost = 25;
/// The margins suit a text of this length. The right partial key trails the best by so much a letter, so in a
/// longer text without word breaks they grow in proportion.
const LETTERS_A_MARGIN: usize = 150;
/// A long text leaves few doubts and makes each partial key dear, so beams narrow with each this many letters.
const LETTERS_A_NARROWING: usize = 400;
/// No beam is narrower, however many places for a crib share it.
const LEAST_WIDTH: usize = 8;
/// The first annealing. Each later one has twice the runs, each twice as long.
const FIRST_RESTARTS: usize = 4;
const FIRST_SWEEPS: usize = 300;
/// A fifth beam would take gigabytes. Annealing can go on at the fourth's length, with other seeds.
pub(super) const MOST_SEARCHES: usize = 4;

/// The microseconds of a first beam: to begin with, and for each letter.
const SPACED_WORK: (f64, f64) = (1000.0, 15.0);
const UNSPACED_WORK: (f64, f64) = (6000.0, 10.0);
/// How many times as long each later beam takes.
const WORK_GROWTH: f64 = 5.0;
/// The microseconds for each letter of one sweep of annealing, and of the named keys alone.
const SWEEP_WORK: f64 = 0.12;
const NAMED_WORK: f64 = 2.0;

/// The search that follows `depth` others.
impl Theory<'_> {
    fn first_beam(&self) -> Effort {
        if self.spaced { SPACED_BEAM } else { UNSPACED_BEAM }
    }

    fn narrowing(&self) -> usize {
        1 + self.excerpt.len() / LETTERS_A_NARROWING
    }

    /// How far behind the best a whole key may be, and still be worth judging.
    pub(super) fn margin(&self, depth: usize) -> Cost {
        self.first_beam().margin + MARGIN_GROWTH * depth as Cost
    }

    /// The beam, when its effort is divided among `share` searches.
    pub(super) fn beam(&self, depth: usize, share: usize) -> Effort {
        let width = self.first_beam().width * BEAM_GROWTH.pow(depth as u32) / share / self.narrowing();
        let letters = if self.spaced { LETTERS_A_MARGIN } else { self.excerpt.len().max(LETTERS_A_MARGIN) };
        let margin = (self.margin(depth) as usize * letters / LETTERS_A_MARGIN) as Cost;
        Effort { width: width.max(LEAST_WIDTH), margin }
    }

    /// The annealing of a homophonic key, when its effort is divided among `share` searches.
    pub(super) fn annealing(&self, depth: usize, share: usize, seed: u64) -> Schedule {
        let growth = depth.min(MOST_SEARCHES - 1);
        Schedule {
            restarts: (FIRST_RESTARTS << growth).div_ceil(share),
            sweeps: (FIRST_SWEEPS << growth) / self.narrowing().isqrt(),
            seed: seed.wrapping_add((depth - growth) as u64),
        }
    }

    /// The annealing that follows a beam which has not read a long text.
    pub(super) fn fallback(depth: usize, seed: u64) -> Schedule {
        Schedule { restarts: 1 << depth, sweeps: FIRST_SWEEPS, seed }
    }

    /// Roughly its microseconds on one core.
    pub(super) fn work(&self, depth: usize) -> f64 {
        let letters = self.excerpt.len() as f64;
        if self.named_only {
            return NAMED_WORK * letters;
        }
        if self.homophonic {
            let Schedule { restarts, sweeps, .. } = self.annealing(depth, 1, 0);
            return SWEEP_WORK * letters * (restarts * sweeps) as f64;
        }
        let (start, each) = if self.spaced { SPACED_WORK } else { UNSPACED_WORK };
        (start + each * letters) * WORK_GROWTH.powi(depth as i32)
    }
}
