//! What a cipher brings to the engine. All weights are in nats, against the text being mere chance.

use super::Family;
use super::given::{Given, Objection};
use super::job::Fault;
use super::long::{Extent, Place};
use super::subject::Subject;
use super::substitution::Table;
use crate::rank::Rank;
use crate::text::{Ciphertext, Excerpt};
use crate::{Budget, Note};

/// What each round that failed says against the next. A search that relies on luck may just have had none.
const MISS: f64 = 2.5;
const UNLUCKY_MISS: f64 = 0.8;

/// How a cipher is broken.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Method {
    /// By trying the keys that its parts allow, the likeliest first.
    EveryKey,
    /// By the search for a table of symbols, which such ciphers share. The function weighs the letter counts.
    Table(fn(&Subject) -> Option<Evidence>),
    /// The look of a text gives the few keys worth trying. Each uncovers a layer, which may be anything.
    Peel(fn(&Subject) -> Vec<Peel>),
    /// By amending the leading table, among those of some cuts of the text.
    Amendment(Amend),
    /// Cheap statistics propose searches.
    Search(Survey),
    /// The same for a cipher that can hide in ordinary words, and so is sought even if the text reads.
    Hidden(Survey),
    /// By a search of its own through a machine's settings, which are too many to list as keys.
    Machine(Machine),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine {
    /// Whether a key that is known in part is sound. The attacks find no key that goes against it.
    pub check: fn(&str) -> Result<(), Fault>,
    pub weigh: fn(&Subject) -> Option<Evidence>,
    pub attacks: for<'a> fn(&'a Subject<'a>, &Given<'a>) -> Vec<Box<dyn Attack<'a> + 'a>>,
}

type Amend = for<'a> fn(&'a [(Ciphertext<'a>, Excerpt)], &'a Given<'a>) -> Box<dyn Attack<'a> + 'a>;
type Survey = for<'a> fn(&'a Subject<'a>) -> Vec<Plan<'a>>;

/// Tells in microseconds how much some letters look like a cipher's, for a search that tries them in many orders.
pub(crate) type Probe<'a> = Box<dyn Fn(&[u8]) -> f64 + Send + Sync + 'a>;

/// A search that goes a round at a time, so that the engine can try others in between.
pub(crate) trait Attack<'a>: Send {
    /// The next round, or `None` if there is nothing more to try.
    fn next_round(&self, lead: &Lead) -> Option<Round>;

    /// Runs that round. If the budget is spent, it is cut short.
    fn advance(&mut self, lead: &Lead, budget: &Budget) -> Vec<Found<'a>>;

    /// The runners-up that it has held back. One that `may_win` is worth some last work.
    fn conclude(&mut self, _may_win: bool, _budget: &Budget) -> Vec<Found<'a>> {
        Vec::new()
    }

    /// What it is trying, where the cipher and the language do not say.
    fn theory(&self) -> Option<String> {
        None
    }

    /// How far it has come and where it stands, if it is a long search.
    fn extent(&self) -> Option<(Extent, &Place)> {
        None
    }

    /// What to tell the user of the answer's key, if it found that. With no key, nothing convinces.
    fn remark(&self, _key: Option<&str>) -> Option<Note> {
        None
    }

    /// What to tell the user of a key that it found and that leads, even if it does not convince.
    fn caveat(&self, _key: &str) -> Option<Note> {
        None
    }
}

/// The best reading so far, as one attack sees it.
#[derive(Clone, Copy)]
pub(crate) struct Lead<'l> {
    /// What a reading of the attack's own must reach to draw level.
    pub odds: f64,
    pub reads_well: bool,
    /// The attack found it.
    pub is_own: bool,
    pub is_hidden: bool,
    pub table: Option<&'l Table<'l>>,
    /// Nothing convinces, and the user has asked for all the time to be spent.
    pub is_thorough: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    /// What statistics say for it.
    pub evidence: f64,
    /// The nats against its being the round that finds the answer, if the cipher is right.
    pub penalty: f64,
    /// Roughly its microseconds on one core. No clock is read, so every run makes the same choices.
    pub work: f64,
    pub duty: Duty,
}

/// When a round is run even though it is unlikely to repay its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    Never,
    UntilRead,
    Always,
}

/// What a round yields.
pub(crate) enum Found<'a> {
    Key(Finding),
    /// A reading that the attack has judged as words itself.
    Table(Table<'a>),
    Objection(Objection),
}

/// What the statistics of a text say about a cipher.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    /// The log of how much likelier the cipher makes them than chance does.
    pub weight: f64,
    /// What was seen, in words that give away nothing of the plaintext.
    pub reason: String,
}

impl Evidence {
    pub fn new(weight: f64, reason: impl Into<String>) -> Self {
        Self { weight, reason: reason.into() }
    }
}

/// A key that may uncover a layer.
#[derive(Clone, Debug)]
pub(crate) struct Peel {
    pub key: String,
    /// That of the text's form alone, after paying for the key.
    pub evidence: Evidence,
    /// Further signs that the layer is plaintext. They hurry it on, but its reading will count them itself.
    pub promise: f64,
    /// What every reading of the layer gains or loses in full, where the evidence levels off.
    pub extra: f64,
}

impl Peel {
    pub fn new(key: impl Into<String>, weight: f64, reason: impl Into<String>) -> Self {
        Self { key: key.into(), evidence: Evidence::new(weight, reason), promise: 0.0, extra: 0.0 }
    }
}

type Stage<'a> = dyn Fn(usize, &Budget) -> Vec<Finding> + Send + Sync + 'a;

type Caveat<'a> = dyn Fn(&str) -> Option<Note> + Send + Sync + 'a;

/// The usual attack: a function that runs a stage by its number, each harder than the last.
pub(crate) struct Plan<'a> {
    pub evidence: Evidence,
    /// Against this form of the cipher, beside its usual one.
    pub penalty: f64,
    /// It looks for a message hidden in a text that may read as it stands.
    pub looks_inside: bool,
    /// Of each stage.
    work: Vec<f64>,
    miss: f64,
    is_endless: bool,
    search: Box<Stage<'a>>,
    caveat: Option<Box<Caveat<'a>>>,
    done: usize,
}

impl<'a> Plan<'a> {
    pub fn new(
        evidence: Evidence,
        work: impl Into<Vec<f64>>,
        search: impl Fn(usize, &Budget) -> Vec<Finding> + Send + Sync + 'a,
    ) -> Self {
        let (work, search) = (work.into(), Box::new(search));
        Self {
            evidence,
            penalty: 0.0,
            looks_inside: false,
            work,
            miss: MISS,
            is_endless: false,
            search,
            caveat: None,
            done: 0,
        }
    }

    pub fn penalised(self, penalty: f64) -> Self {
        Self { penalty: self.penalty + penalty, ..self }
    }

    /// Its stages may miss a key by bad luck alone.
    pub fn by_luck(self) -> Self {
        Self { miss: UNLUCKY_MISS, ..self }
    }

    /// A thorough search runs its last stage again and again, under ever higher numbers. See [`at_stage`].
    pub fn endless(self) -> Self {
        Self { is_endless: true, ..self }
    }

    /// See [`Attack::caveat`].
    pub fn with_caveat(self, caveat: impl Fn(&str) -> Option<Note> + Send + Sync + 'a) -> Self {
        Self { caveat: Some(Box::new(caveat)), ..self }
    }

    pub fn looking_inside(self, looks_inside: bool) -> Self {
        Self { looks_inside, ..self }
    }

    /// Each stage also runs that of `other`, whose keys cost `penalty` more.
    pub fn with(self, other: Self, penalty: f64) -> Self {
        let Self { search, work, .. } = self;
        let work = work.iter().zip(&other.work).map(|(own, its)| own + its).collect();
        let both = move |stage: usize, budget: &Budget| {
            let dearer =
                |found: Finding| Finding { cost: found.cost + penalty, odds: found.odds - penalty, ..found };
            search(stage, budget)
                .into_iter()
                .chain((other.search)(stage, budget).into_iter().map(dearer))
                .collect()
        };
        Self { search: Box::new(both), work, ..self }
    }
}

impl<'a> Attack<'a> for Plan<'a> {
    fn next_round(&self, lead: &Lead) -> Option<Round> {
        let stage = self.done.min(self.work.len().checked_sub(1)?);
        let repeats = self.done - stage;
        let is_wanted = self.looks_inside && !(lead.is_hidden && lead.reads_well);
        (repeats == 0 || self.is_endless && lead.is_thorough).then(|| Round {
            evidence: self.evidence.weight,
            penalty: self.penalty + self.miss * stage as f64 + (repeats as f64).ln_1p(),
            work: self.work[stage],
            duty: if is_wanted { Duty::Always } else { Duty::Never },
        })
    }

    fn advance(&mut self, _: &Lead, budget: &Budget) -> Vec<Found<'a>> {
        let found = (self.search)(self.done, budget);
        self.done += 1;
        found.into_iter().map(|it| Found::Key(Finding { cost: it.cost + self.penalty, ..it })).collect()
    }

    fn caveat(&self, key: &str) -> Option<Note> {
        self.caveat.as_ref()?(key)
    }
}

/// What an endless plan uses at a stage, which may be past its last.
pub(crate) fn at_stage<T: Copy>(stages: &[T], stage: usize) -> T {
    stages[stage.min(stages.len() - 1)]
}

/// A key that a search has found. The engine deciphers the text with it, so no wrong key is ever reported.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub key: String,
    /// Of choosing this key among the cipher's.
    pub cost: f64,
    /// By letter statistics, after that cost.
    pub odds: f64,
    pub gives: Gives,
}

pub(crate) const THEN: &str = " then ";

/// What a key makes of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gives {
    /// A plaintext, from letters.
    Letters,
    /// The same, but only the likeliest of many, as where the key is a text too. It is given however poor its odds.
    Guess,
    /// The same, from the cipher twice over. The key is the two in the order of enciphering, with [`THEN`] between.
    Twice,
    /// The same as it came over the radio, in the language of this rank. Its odds allow for garbled letters.
    Message(usize),
    /// A plaintext, from other symbols. They cost this much as chance, less what the encipherer was free to choose.
    Decoded(f64),
    /// The same, from symbols that a table has nearly read in the language of this rank.
    Amended(f64, usize),
    /// The same, from a text that may read in its own right.
    Hidden(f64),
    /// What a code holds, which may be in any cipher. This much speaks for the code.
    Contents(f64),
    /// The ciphertext of a second cipher, which may be known to be of one family.
    Ciphertext(Option<Family>),
}

/// The best few of many keys, which are only then written out.
pub(crate) fn best_of<K>(mut keys: Vec<(f64, K)>, finding: impl FnMut((f64, K)) -> Finding) -> Vec<Finding> {
    /// The word model seldom prefers a key further down.
    const KEPT: usize = 16;
    keys.highest_first(|it| it.0);
    keys.into_iter().take(KEPT).map(finding).collect()
}

/// The log of the sum of some odds, each given as its log.
pub(crate) fn any_of(odds: impl Iterator<Item = f64> + Clone) -> f64 {
    let best = odds.clone().fold(f64::MIN, f64::max);
    best + odds.map(|odds| (odds - best).exp()).sum::<f64>().ln()
}

/// The cost of one order of `count` things.
pub(crate) fn cost_of_order(count: usize) -> f64 {
    (2..=count).map(|choices| (choices as f64).ln()).sum()
}
