//! The quick tests that every setting gets. Each gives a setting some plugs, and the best few go on.

use std::ops::Range;

use cryptkicker_model::tables::Cost;
use pulp::{Arch, Simd, WithSimd};

use super::kernel::{self, Kernel, Pressure, Ring};
use super::scramblers::{Path, Scramblers, Walk};
use super::{Candidate, Task, climb};
use crate::Budget;
use crate::ciphers::enigma::machine::{LETTERS, Plugs, Stepping, Wheels};

/// With the plugs known, three rounds of the right rotor show a setting, and the left one seldom turns within them.
const GLANCE: usize = 3 * LETTERS;
/// Its first round seldom costs this much if even half of it is right, and nearly always does if none is.
const HOPELESS: Cost = 200;
/// A stop is scored on this many letters.
const AROUND_CRIB: usize = 120;
/// The kernel's rounds in a first look, those after which most settings are given up, and those of a second look.
const ROUNDS: (usize, usize, usize) = (9, 3, 26);
/// A setting goes on if its promise is this many deviations over the mean, as a quarter are. That loses a tenth of the
/// right ones, and halves the time.
const PROMISING: f32 = 0.65;
/// The mean is not known from fewer settings.
const FEWEST_COMPARED: f32 = 16.0;
/// The candidates that a unit keeps.
const KEPT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sieve {
    /// Reads the start of the message with no plugs but those that are known.
    KnownPlugs,
    /// Runs the menu with this number.
    Bombe(usize),
    /// The [`kernel`].
    Counts,
    /// The same for longer, and without giving up.
    CountsAgain,
    /// The run with this number of a search for the plugs by trigrams, for messages too short for their counts to show.
    Annealing(usize),
}

impl Sieve {
    /// The microseconds that a unit takes before its first setting.
    pub const SETTING_UP: f64 = 25.0;

    /// The letters whose stepping matters to it.
    pub fn span(self, task: &Task) -> Range<usize> {
        match self {
            Self::KnownPlugs => 0..task.cipher.len().min(GLANCE),
            Self::Bombe(menu) => task.menus[menu].span.clone(),
            _ => 0..task.cipher.len().min(kernel::MOST_LETTERS),
        }
    }

    /// Roughly its microseconds for each setting.
    pub fn work(self, task: &Task) -> f64 {
        /// For each letter that is read, for each that is counted, and for each round of the kernel.
        const WORK: (f64, f64, f64) = (0.0011, 0.014, 1.15);
        let (letters, languages) = (self.span(task).len() as f64, task.sought().len() as f64);
        let counting = |rounds: f64| WORK.1 * letters + WORK.2 * (ROUNDS.1 as f64 + languages * rounds);
        match self {
            Self::KnownPlugs => WORK.0 * letters * languages,
            Self::Bombe(menu) => task.menus[menu].work,
            Self::Counts => counting((ROUNDS.0 - ROUNDS.1) as f64 / 4.0),
            Self::CountsAgain => counting((ROUNDS.2 - ROUNDS.1) as f64),
            Self::Annealing(_) => 2.0 * WORK.0 * letters * languages * climb::ANNEALING.steps as f64,
        }
    }

    pub fn describe(self, task: &Task) -> String {
        match self {
            Self::KnownPlugs if task.known.plugs == Plugs::NONE => "no plugs".into(),
            Self::KnownPlugs => "the known plugs".into(),
            Self::Bombe(menu) => format!("the crib at letter {}", task.menus[menu].span.start + 1),
            Self::Counts => "plugs by letter counts".into(),
            Self::CountsAgain => "plugs by a second look".into(),
            Self::Annealing(_) => "plugs by annealing".into(),
        }
    }
}

/// The settings that share their wheels and the offsets of the Greek wheel and the left rotor.
#[derive(Clone, Copy)]
pub(super) struct Unit<'a> {
    pub task: &'a Task<'a>,
    pub sieve: Sieve,
    pub wheels: Wheels,
    pub offsets: [u8; 2],
    pub steppings: &'a [Stepping],
    pub budget: &'a Budget,
}

/// A stepping, and the offsets of the middle and the right rotor.
type Setting = (Stepping, [u8; 2]);

impl Unit<'_> {
    /// Its best candidates, with the widest vectors that this processor has.
    pub fn sift(&self) -> Vec<Candidate> {
        Arch::new().dispatch(self)
    }
}

impl WithSimd for &Unit<'_> {
    type Output = Vec<Candidate>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Vec<Candidate> {
        let (Unit { task, sieve, wheels, .. }, mut best) = (*self, Best { unit: self, kept: Vec::new() });
        let span = sieve.span(task);
        let read = match sieve {
            Sieve::Bombe(_) => {
                span.end.saturating_sub(AROUND_CRIB)..span.end.max(AROUND_CRIB).min(task.cipher.len())
            }
            _ => span,
        };
        let walks: Vec<Walk> = self.steppings.iter().map(|&it| Walk::new(&wheels, it, read.end)).collect();
        let (scramblers, cipher) = (Scramblers::new(&wheels, self.offsets, &walks), &task.cipher[..read.end]);
        let mut counting =
            matches!(sieve, Sieve::Counts | Sieve::CountsAgain).then(|| Counting::new(task, sieve));
        for (&stepping, walk) in self.steppings.iter().zip(&walks) {
            for middle in task.known.offsets_showing(2, stepping.middle) {
                for right in task.known.offsets_showing(3, stepping.right) {
                    let (path, setting) = (scramblers.path(walk, middle, right), (stepping, [middle, right]));
                    let cost = |language: usize, plugs: &Plugs, letters: Range<usize>| {
                        let wirings = path.within(letters.clone()).wirings();
                        task.languages[language].by_trigrams(climb::deciphered(
                            &cipher[letters],
                            wirings,
                            plugs,
                        ))
                    };
                    let is_full = best.kept.len() == KEPT;
                    let mut offer = |language: usize, plugs: Plugs| {
                        best.offer(cost(language, &plugs, read.clone()), setting, language, plugs);
                    };
                    match (sieve, &mut counting) {
                        (_, Some(counting)) => counting.run(simd, path, offer),
                        (Sieve::Bombe(menu), _) => task.menus[menu].run(path, &task.known.plugs, |plugs| {
                            task.sought().for_each(|language| offer(language, plugs));
                        }),
                        (Sieve::Annealing(run), _) if !self.budget.is_spent() => {
                            for language in task.sought() {
                                offer(
                                    language,
                                    climb::annealed(task, language, cipher, path, run, self.budget),
                                );
                            }
                        }
                        _ => {
                            for language in task.sought() {
                                if !is_full
                                    || cost(language, &task.known.plugs, 0..read.end.min(LETTERS)) < HOPELESS
                                {
                                    offer(language, task.known.plugs);
                                }
                            }
                        }
                    }
                }
            }
        }
        best.kept
    }
}

struct Best<'a> {
    unit: &'a Unit<'a>,
    /// The cheapest first.
    kept: Vec<Candidate>,
}

impl Best<'_> {
    #[inline(always)]
    fn offer(&mut self, cost: Cost, setting: Setting, language: usize, plugs: Plugs) {
        if self.kept.get(KEPT - 1).is_none_or(|last| cost < last.cost) {
            self.keep(cost, setting, language, plugs);
        }
    }

    #[cold]
    fn keep(&mut self, cost: Cost, (stepping, [middle, right]): Setting, language: usize, plugs: Plugs) {
        let Unit { task, sieve, wheels, offsets: [greek, left], .. } = *self.unit;
        let key = task.known.key(wheels, [greek, left, middle, right], stepping, plugs);
        let crib_at = if let Sieve::Bombe(menu) = sieve { Some(task.menus[menu].span.start) } else { None };
        self.kept.insert(
            self.kept.partition_point(|it| it.cost <= cost),
            Candidate { cost, key, language, crib_at },
        );
        self.kept.truncate(KEPT);
    }
}

/// The kernel, as a sieve runs it. Its first rounds hardly depend on the language, so the languages share them.
struct Counting {
    kernel: Kernel,
    blend: Ring,
    weights: Vec<Ring>,
    prior: kernel::Beliefs,
    rounds: Vec<Pressure>,
    /// The number of settings so far, and the sums of their promises and of the squares of those, if any are given up.
    promises: Option<[f32; 3]>,
}

impl Counting {
    fn new(task: &Task, sieve: Sieve) -> Self {
        let kernel = Kernel::new(&task.known.plugs, &task.cipher[sieve.span(task)]);
        let weights: Vec<[f32; LETTERS]> = task.sought().map(|it| task.languages[it].weights()).collect();
        let mean = |letter: usize| weights.iter().map(|it| it[letter]).sum::<f32>() / weights.len() as f32;
        let blend = Ring::new(&std::array::from_fn::<_, LETTERS, _>(mean));
        Self {
            prior: kernel.prior(&blend),
            kernel,
            blend,
            weights: weights.iter().map(|it| Ring::new(it)).collect(),
            rounds: Pressure::rounds(if sieve == Sieve::Counts { ROUNDS.0 } else { ROUNDS.2 }).collect(),
            promises: (sieve == Sieve::Counts).then_some([0.0; 3]),
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, path: Path, mut offer: impl FnMut(usize, Plugs)) {
        self.kernel.set(|at| path.at(at));
        let (mut shared, mut promise) = (self.prior.clone(), 0.0);
        for round in 0..=ROUNDS.1 {
            promise = self.kernel.expect(simd, &mut shared);
            if round < ROUNDS.1 {
                self.kernel.improve(simd, &mut shared, &self.blend, self.rounds[round]);
            }
        }
        if let Some([count, sum, squares]) = &mut self.promises {
            (*count, *sum, *squares) = (*count + 1.0, *sum + promise, *squares + promise * promise);
            let mean = *sum / *count;
            if *count > FEWEST_COMPARED
                && promise < mean + PROMISING * (*squares / *count - mean * mean).sqrt()
            {
                return;
            }
        }
        for (language, weights) in self.weights.iter().enumerate() {
            let mut beliefs = shared.clone();
            for round in ROUNDS.1..self.rounds.len() {
                if round > ROUNDS.1 {
                    self.kernel.expect(simd, &mut beliefs);
                }
                self.kernel.improve(simd, &mut beliefs, weights, self.rounds[round]);
            }
            offer(language, beliefs.plugs());
        }
    }
}
