//! Every setting that fits what is known, as one list of passes. The list depends on nothing but the puzzle, so a
//! search can be cut into parts, stopped and resumed.

use std::ops::Range;

use super::sieve::Sieve;
use super::{Task, stepping};
use crate::ciphers::enigma::machine::{LETTERS, Wheels};
use crate::rank::Rank;

/// The share of the time that the army's wheels, the other machines of three rotors and the M4 get, among those of
/// them that fit.
const FLEET_SHARES: [f64; 3] = [1.0, 0.05, 0.02];
/// A unit of work has at most about this many settings, so that all threads can be kept busy.
const LARGEST_UNIT: usize = 8 * LETTERS * LETTERS;
/// So many steppings, spread out, leave none far from the truth.
const ENOUGH_STEPPINGS: usize = 12;
/// A crib is most often at one of its first places, which are the message's ends.
const LIKELY_PLACES: usize = 2;
/// More settings than this are not annealed one by one.
const MOST_ANNEALED: f64 = 20_000.0;
/// The microseconds that annealing gets at the least, and the most runs that it makes for each setting.
const ANNEALING: (f64, usize) = (3e6, 64);
/// Beside a share of one for letter counts, that of the known plugs alone where there may be more.
const SHARE_WITHOUT_MORE_PLUGS: f64 = 0.1;
/// The same for the second look, in a long message and in a short one, whose keys the first look often misses.
const SHARE_OF_SECOND_LOOK: (f64, f64) = (0.3, 1.0);
/// Beside a share of one for a crib, letter counts get none in this many letters, and as much in this many.
const COUNTS_SHOW: (f64, f64) = (60.0, 260.0);

/// Wheels that are about as likely as each other.
pub(super) struct Fleet {
    pub wheels: Vec<Wheels>,
    /// The nats that it costs to choose one of its settings.
    pub cost: f64,
    share: f64,
}

/// One sieve, for some steppings of every order of a fleet's wheels at every offset.
pub(super) struct Pass {
    pub sieve: Sieve,
    pub fleet: usize,
    /// In the order of [`stepping::in_order`].
    pub ranks: Range<usize>,
    /// A unit is one order of the wheels, with one offset of the Greek wheel and the left rotor.
    pub units: u64,
    /// Roughly each unit's settings and microseconds.
    pub settings: f64,
    pub work: f64,
    /// Most keys are found by the end of the last such pass.
    pub is_likely: bool,
    /// The work that its sieve has had by its end, over that sieve's share. Passes run in this order.
    due: f64,
}

pub(super) struct Plan {
    pub fleets: Vec<Fleet>,
    pub passes: Vec<Pass>,
}

impl Plan {
    pub fn new(task: &Task) -> Self {
        let fleets = task.known.fleets().into_iter().filter(|wheels| !wheels.is_empty()).zip(FLEET_SHARES);
        let fleets = fleets.map(|(wheels, share)| {
            let Size { units, steppings, offsets } = Size::of(task, &wheels, &(0..task.cipher.len()));
            Fleet { cost: (units as f64 * (steppings * offsets) as f64 / share).ln(), wheels, share }
        });
        let mut plan = Self { fleets: fleets.collect(), passes: Vec::new() };
        (0..plan.fleets.len()).for_each(|fleet| plan.add_fleet(task, fleet));
        // The quickest pass goes first, and is all that is tried on a text that may be any cipher.
        plan.passes.iter_mut().take(1).for_each(|first| first.due = 0.0);
        plan.passes.lowest_first(|pass| pass.due);
        plan
    }

    fn add_fleet(&mut self, task: &Task, fleet: usize) {
        if !task.known.may_have_more_plugs {
            return self.add(task, fleet, 1.0, &[Sieve::KnownPlugs]);
        }
        self.add(task, fleet, SHARE_WITHOUT_MORE_PLUGS, &[Sieve::KnownPlugs]);
        self.add(task, fleet, 1.0, &(0..task.menus.len()).map(Sieve::Bombe).collect::<Vec<_>>());
        let shown = (task.cipher.len() as f64 - COUNTS_SHOW.0) / (COUNTS_SHOW.1 - COUNTS_SHOW.0);
        let share = if task.menus.is_empty() { 1.0 } else { shown.clamp(0.02, 1.0) };
        self.add(task, fleet, share, &[Sieve::Counts]);
        let again = if shown < 1.0 { SHARE_OF_SECOND_LOOK.1 } else { SHARE_OF_SECOND_LOOK.0 };
        self.add(task, fleet, share * again, &[Sieve::CountsAgain]);
        let settings = (self.fleets[fleet].cost + self.fleets[fleet].share.ln()).exp();
        if settings <= MOST_ANNEALED {
            let runs = (ANNEALING.0 / (settings * Sieve::Annealing(0).work(task))).ceil() as usize;
            self.add(
                task,
                fleet,
                share,
                &(0..runs.min(ANNEALING.1)).map(Sieve::Annealing).collect::<Vec<_>>(),
            );
        }
    }

    /// Passes for each of some sieves in turn, which have a share of the time between them.
    fn add(&mut self, task: &Task, fleet: usize, share: f64, sieves: &[Sieve]) {
        let Some(first) = sieves.first() else { return };
        let Size { units, steppings, offsets } =
            Size::of(task, &self.fleets[fleet].wheels, &first.span(task));
        let (share, mut spent) = (share * self.fleets[fleet].share, 0.0);
        let (is_bombe, largest) = (matches!(first, Sieve::Bombe(_)), (LARGEST_UNIT / offsets).max(1));
        // With the rings known, a stepping that is nearly right has the wrong offsets.
        let is_rough = offsets > LETTERS && !is_bombe;
        let mut start = 0;
        while start < steppings {
            // The bombe needs the very stepping, so at each place it takes all in which the left rotor stays.
            let size = if is_bombe {
                largest.max(LETTERS)
            } else if is_rough {
                start.clamp(1, largest)
            } else {
                largest
            };
            let size = size.min(steppings - start);
            // Other wheels may have more steppings than those that were counted.
            let ranks = start..if start + size < steppings { start + size } else { usize::MAX };
            for (number, &sieve) in sieves.iter().enumerate() {
                let settings = (size * offsets) as f64;
                let work = Sieve::SETTING_UP + settings * sieve.work(task);
                let is_early = match sieve {
                    Sieve::KnownPlugs | Sieve::Counts => !is_rough || start < ENOUGH_STEPPINGS,
                    Sieve::Bombe(_) => start == 0 && number < LIKELY_PLACES,
                    Sieve::CountsAgain => false,
                    Sieve::Annealing(_) => {
                        (units as usize * steppings * offsets) as f64 * sieve.work(task) < ANNEALING.0
                    }
                };
                let is_likely = is_early && share == 1.0;
                spent += units as f64 * work;
                let (ranks, due) = (ranks.clone(), spent / share);
                self.passes.push(Pass { sieve, fleet, ranks, units, settings, work, is_likely, due });
            }
            start += size;
        }
    }
}

struct Size {
    units: u64,
    steppings: usize,
    /// Of the middle and the right rotor, for each stepping.
    offsets: usize,
}

impl Size {
    fn of(Task { known, .. }: &Task, fleet: &[Wheels], span: &Range<usize>) -> Self {
        Self {
            units: (fleet.len() * known.offsets(0, &fleet[0]).len() * known.offsets(1, &fleet[0]).len())
                as u64,
            steppings: stepping::in_order(known, &fleet[0], span, false).len(),
            offsets: known.offsets_showing(2, 0).len() * known.offsets_showing(3, 0).len(),
        }
    }
}
