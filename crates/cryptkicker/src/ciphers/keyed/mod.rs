//! The attack on every cipher whose key is a few keyed alphabets, be they squares, cubes or rows.
//!
//! A cipher only says how its alphabets decipher a text, in a [`Scheme`]. Listed words are tried as keys, then
//! phrases are annealed, and then free alphabets.

mod free;
mod naming;
mod phrases;
mod scheme;
mod words;
mod writing;

use std::sync::{Arc, OnceLock};

use cryptkicker_model::tables::{Cost, NAT};

pub(super) use self::naming::Namer;
use self::scheme::Reads;
pub(super) use self::scheme::{Scheme, plain};
pub(super) use self::writing::Mixing;
use self::writing::Writing;
use super::attack::{Evidence, Finding, Gives, Plan, at_stage};
use super::keys::joined;
use super::square::{Cells, Square};
use super::subject::{NO_LETTER, Subject};
use crate::score::{PairTable, Progress};

/// The pairs that annealing reads.
const SAMPLE: usize = 300;
/// The temperature at which a key sets grows as this power of the text's length.
const WARMING: f32 = 0.6;
/// With these odds for each letter, a key is right or nearly so.
const GOOD_ENOUGH: f64 = 0.45;
/// What each letter of a crib gains a key at the crib's best place. A shorter crib fits anywhere.
const CRIB_LETTER: Cost = 25;
const SHORTEST_CRIB: usize = 6;
/// Against a key that no listed word makes, and a little more against one that no phrase does.
const NO_WORD: (f64, f64) = (0.5, 0.8);

/// How hard one tournament is.
#[derive(Clone, Copy)]
pub(super) struct Annealing {
    /// The steps of each walk in the first round, and the number of walks.
    pub steps: usize,
    pub walks: usize,
    /// The temperature for a text of 100 letters, at which a key is just about to set.
    pub temperature: f32,
}

impl Annealing {
    /// The microseconds of a whole tournament on a text of this length.
    pub fn work(self, length: usize) -> f64 {
        let rounds = self.walks.max(2).ilog2() as usize;
        (self.steps * self.walks * rounds) as f64 * (0.02 + 0.00025 * length.min(2 * SAMPLE) as f64)
    }

    fn temperature_for(self, pairs: usize) -> f32 {
        self.temperature * (pairs as f32 / 50.0).powf(WARMING)
    }
}

/// How hard a cipher's keys are to find.
#[derive(Clone, Copy)]
pub(super) struct Difficulty {
    /// The time that a key takes to try, against Playfair's.
    pub slowness: f64,
    /// The fewest letters that settle keys that are phrases, and free keys. In fewer, some wrong key reads better.
    pub fewest: (usize, usize),
    /// The first tournament for each of those. Later ones are longer.
    pub phrases: Annealing,
    pub free: Annealing,
}

impl Difficulty {
    /// That of one square, which most ciphers differ from in little.
    pub const USUAL: Self = Self {
        slowness: 1.0,
        fewest: (60, 100),
        phrases: Annealing { steps: 1500, walks: 64, temperature: 38.0 },
        free: Annealing { steps: 6000, walks: 16, temperature: 30.0 },
    };
}

/// A tournament, and two that are each about five times the last.
fn growing(first: Annealing) -> [Annealing; 3] {
    [(1, 1), (2, 2), (6, 3)].map(|(longer, more)| Annealing {
        steps: first.steps * longer,
        walks: first.walks * more,
        ..first
    })
}

/// Some ways to decipher one text, such as with each period.
pub(super) struct KeyedSearch<'a, const N: usize> {
    subject: Subject<'a>,
    cells: Cells,
    /// Each with what statistics say for it, the likeliest first.
    schemes: Vec<(f64, Box<dyn Reads<N> + 'a>)>,
    /// The model's code for each place, and the place of each code.
    codes: Vec<u8>,
    places: Vec<Option<u8>>,
    cribs: Vec<Vec<u8>>,
    /// The place that parts double letters.
    pub filler: Option<u8>,
    pub gives: Gives,
    /// How a word orders the alphabet, if it does not merely go first.
    pub mixing: Option<Mixing>,
    table: OnceLock<PairTable>,
    writings: OnceLock<Vec<Writing>>,
}

impl<'a, const N: usize> KeyedSearch<'a, N> {
    /// For schemes that are all as likely.
    pub fn new(subject: &'a Subject<'a>, cells: Cells, schemes: Vec<impl Scheme<N> + 'a>) -> Self {
        Self::weighed(subject, cells, schemes.into_iter().map(|scheme| (0.0, scheme)))
    }

    /// For schemes that each come with their evidence, the likeliest first.
    pub fn weighed(
        subject: &'a Subject<'a>,
        cells: Cells,
        schemes: impl IntoIterator<Item = (f64, impl Scheme<N> + 'a)>,
    ) -> Self {
        let boxed = |(weight, scheme)| (weight, Box::new(scheme) as Box<dyn Reads<N>>);
        let letters = subject.model.alphabet().letters();
        let places: Vec<Option<u8>> = letters.iter().map(|&it| cells.place(it).map(|it| it as u8)).collect();
        let cribs =
            subject.cribs.iter().filter(|crib| crib.len() >= SHORTEST_CRIB && !subject.is_backwards());
        Self {
            subject: if subject.is_varied() { subject.clone() } else { subject.of_symbols() },
            schemes: schemes.into_iter().map(boxed).collect(),
            codes: cells.codes(subject),
            cribs: cribs
                .map(|crib| crib.iter().filter_map(|&it| places[usize::from(it)]).collect())
                .collect(),
            places,
            cells,
            filler: None,
            gives: Gives::Letters,
            mixing: None,
            table: OnceLock::new(),
            writings: OnceLock::new(),
        }
    }

    /// Its searches by words, by phrases and among free alphabets.
    pub fn plans(self, evidence: Evidence, difficulty: Difficulty) -> Vec<Plan<'a>> {
        let (length, search) = (2 * self.pairs(usize::MAX), Arc::new(self));
        let Difficulty { slowness, fewest, phrases, free } = difficulty;
        let (own, work) = (search.clone(), search.work_of_words(slowness));
        let mut plans =
            vec![Plan::new(evidence.clone(), work, move |stage, budget| own.words(stage, budget))];
        let can_anneal = search.subject.order != super::subject::Order::Shuffled;
        if can_anneal && length >= fewest.0 && search.mixing.is_none() {
            let (own, stages) = (search.clone(), growing(phrases));
            let work = stages.map(|it| (slowness + 1.5) * it.work(length));
            let anneal = move |stage, budget: &_| own.phrases(at_stage(&stages, stage), stage, budget);
            plans.push(Plan::new(evidence.clone(), work, anneal).by_luck().endless().penalised(NO_WORD.0));
        }
        if can_anneal && length >= fewest.1 {
            let stages = growing(free);
            let work = stages.map(|it| slowness * it.work(length));
            let anneal = move |stage, budget: &_| search.free(at_stage(&stages, stage), stage, budget);
            plans.push(Plan::new(evidence, work, anneal).by_luck().endless().penalised(NO_WORD.1));
        }
        plans
    }

    fn table(&self) -> &PairTable {
        let subject = &self.subject;
        self.table
            .get_or_init(|| PairTable::new(&subject.ngrams, &self.codes, subject.is_backwards(), self.filler))
    }

    fn writings(&self) -> &[Writing] {
        self.writings.get_or_init(|| Writing::all(&self.cells, self.mixing))
    }

    /// How many pairs every scheme has, up to `most`.
    fn pairs(&self, most: usize) -> usize {
        self.schemes.iter().map(|(_, scheme)| scheme.len() / 2).min().unwrap_or(0).min(most)
    }

    /// The scheme for each of some walks. Each gets its share, by evidence that is taken to be overstated.
    fn shared_out(&self, walks: usize) -> Vec<&dyn Reads<N>> {
        const TRUST: f64 = 0.6;
        let shares: Vec<f64> =
            self.schemes.iter().map(|it| (TRUST * (it.0 - self.schemes[0].0)).exp()).collect();
        let (total, mut before, mut all) = (shares.iter().sum::<f64>(), 0.0, Vec::new());
        for (share, (_, scheme)) in shares.iter().zip(&self.schemes) {
            before += share;
            all.resize((before / total * walks as f64).round() as usize, &**scheme);
        }
        all
    }

    /// What the first pairs cost a walk, or more than `limit` as soon as that seems likely.
    fn cost(
        &self,
        scheme: &dyn Reads<N>,
        key: &[Square; N],
        pairs: usize,
        limit: Cost,
        present: &mut Progress,
    ) -> Cost {
        if self.cribs.is_empty() {
            return scheme.cost_within(self.table(), pairs, key, limit, present);
        }
        let plain = scheme.rough_plain(key, pairs);
        let agreement = |crib: &Vec<u8>| {
            let mut hits = [0u8; 2 * SAMPLE];
            for (letter, rest) in crib.iter().zip((0..plain.len()).map(|from| &plain[from..])) {
                hits.iter_mut()
                    .zip(rest)
                    .for_each(|(hit, own)| *hit = hit.saturating_add(u8::from(own == letter)));
            }
            Cost::from(hits[..plain.len().min(2 * SAMPLE)].iter().copied().max().unwrap_or(0))
        };
        self.table().cost(pairs, |at| plain.as_chunks().0[at])
            - CRIB_LETTER * self.cribs.iter().map(agreement).sum::<Cost>()
    }

    /// The odds of a plaintext as running letters, without the fillers between doubles.
    fn odds(&self, scheme: &dyn Reads<N>, key: &[Square; N]) -> f64 {
        let plain = scheme.plain(key, SAMPLE.min(scheme.len() / 2));
        let is_filler = |at: usize| {
            Some(plain[at]) == self.filler
                && at % 2 == 1
                && plain.get(at + 1).is_none_or(|&it| it == plain[at - 1])
        };
        let letters: Vec<u8> = (0..plain.len())
            .filter(|&at| !is_filler(at))
            .map(|at| self.codes[usize::from(plain[at])])
            .collect();
        let others = letters.iter().filter(|&&code| code == self.subject.ngrams.gap()).count();
        self.subject.odds(&letters) + others as f64 * (self.subject.chance - f64::from(NO_LETTER) / NAT)
    }

    /// Whether a key of this cost is right or nearly so.
    fn is_good(&self, scheme: &dyn Reads<N>, key: &[Square; N], cost: f64) -> bool {
        self.odds(scheme, key) - cost > GOOD_ENOUGH * 2.0 * self.pairs(SAMPLE) as f64
    }

    /// The key in writing. One that does not read at all is not worth naming.
    fn finding(&self, scheme: &dyn Reads<N>, key: &[Square; N]) -> Option<Finding> {
        let odds = Some(self.odds(scheme, key)).filter(|&odds| odds > 0.0)?;
        let mut namer = Namer::new(&self.subject, &self.cells, self.writings());
        let written = scheme.write(key, &mut namer);
        let key = if self.cells.option.is_empty() { written } else { joined(&[&written, self.cells.option]) };
        let cost = namer.cost + scheme.penalty();
        Some(Finding { key, cost, odds: odds - cost, gives: self.gives })
    }
}
