//! A search that takes long enough to be shared out, watched, stopped and resumed.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of some equal parts of a long search. Each has its share of the likeliest keys.
///
/// ```
/// use cryptkicker::solve::Part;
///
/// assert_eq!("2/8".parse(), Part::new(2, 8));
/// assert!(Part::new(0, 8).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    number: u32,
    of: u32,
}

/// A part is not written `K/N`, or K is not from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give K/N for the Kth of N parts, with K from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct PartError;

impl Part {
    /// The whole search.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The part with this number, from 1.
    pub fn new(number: u32, of: u32) -> Result<Self, PartError> {
        if (1..=of).contains(&number) { Ok(Self { number, of }) } else { Err(PartError) }
    }

    pub(crate) fn of(self) -> u64 {
        self.of.into()
    }

    /// The units of work are dealt out in turn.
    pub(crate) fn has(self, unit: u64) -> bool {
        unit % self.of() + 1 == u64::from(self.number)
    }
}

impl FromStr for Part {
    type Err = PartError;

    fn from_str(written: &str) -> Result<Self, PartError> {
        let (number, of) = written.split_once('/').ok_or(PartError)?;
        let [number, of] = [number, of].map(|it| it.trim().parse().map_err(|_| PartError));
        Self::new(number?, of?)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// How far a long search has come. Its times are seconds on all threads, worked out from those of a usual processor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extent {
    /// The settings that have been tried.
    pub settings: u64,
    /// The time that they stand for.
    pub done: f64,
    /// The time from the start by which most keys are found.
    pub likeliest: f64,
    /// The time from the start until nothing is left to try.
    pub all: f64,
}

/// Where the long searches for one puzzle stand. Keep it in any form that serde writes, and hand it back in
/// [`Options::resume`](crate::solve::Options::resume).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(crate) version: u32,
    /// A checksum of the text and the options.
    pub(crate) puzzle: u32,
    pub(crate) searches: Vec<Place>,
}

impl Checkpoint {
    pub(crate) const VERSION: u32 = 1;
}

/// Where one search stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    /// Checksums of what it seeks, and of the order of its work.
    search: u32,
    plan: u32,
    /// How many units of work are behind it, with those of the other parts.
    pub units: u64,
    /// The best key so far, and then its rivals.
    pub best: Vec<Kept>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kept {
    pub key: String,
    /// As a [`Finding`](super::attack::Finding) has them.
    pub cost: f64,
    pub odds: f64,
    /// Its place among the options' languages.
    pub language: usize,
}

impl Place {
    /// Where a search stood, or else its start. If another release ordered the work otherwise, only the keys are kept.
    pub fn resumed(checkpoint: Option<&Checkpoint>, search: &str, plan: &str) -> Self {
        let (search, plan) = (checksum(search), checksum(plan));
        let saved = checkpoint.and_then(|it| it.searches.iter().find(|place| place.search == search));
        let units = saved.filter(|saved| saved.plan == plan).map_or(0, |saved| saved.units);
        Self { search, plan, units, best: saved.map(|saved| saved.best.clone()).unwrap_or_default() }
    }

    pub fn is_of_same_search(&self, other: &Self) -> bool {
        self.search == other.search
    }
}

pub(crate) fn checksum(text: &str) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(text.as_bytes());
    sum.sum()
}
