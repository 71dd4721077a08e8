//! The blocks within which Delastelle's ciphers deal out their letters' digits.

use std::fmt;

use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Number;
use crate::ciphers::keys::{Part, WIDEST};
use crate::ciphers::subject::Subject;

pub(super) const PERIOD: Part = Part::new("period", Number(0, WIDEST)).usually(5, 7);
/// What two runs of groups say for twins, and what their periods then cost.
pub(super) const TWIN_GROUPS: (f64, f64) = (6.0, 1.0);

/// In units, which are letters or pairs of them.
#[derive(Clone, Copy)]
pub(super) struct Period {
    /// The length of a block, or 0 for the whole text.
    length: usize,
    /// The units before a second message under the same alphabets, and the length of its blocks.
    twin: Option<(usize, usize)>,
}

impl Period {
    pub fn new(length: usize) -> Self {
        Self { length, twin: None }
    }

    /// The rest of a key.
    pub fn of(job: &mut Job) -> Result<Self, Fault> {
        let twin = match (job.key.setting("after")?, job.key.setting("twin")?) {
            (Some(after), Some(length)) => Some((after, length)),
            (None, None) => None,
            _ => return Err(Fault::Key("twin= needs after=, the length of the first message".into())),
        };
        let length = job.key.number()?;
        job.sketch.size = (length > 0).then_some(("period", length));
        Ok(Self { length, twin })
    }

    /// The club prints twins one after the other, each in groups of its period.
    pub fn of_twins(text: &str) -> Option<Self> {
        /// The whole groups that each must have, and the most that are looked at.
        const GROUPS: (usize, usize) = (4, 400);
        let groups = Vec::from_iter(text.split_whitespace().take(GROUPS.1));
        let lengths = Vec::from_iter(groups.iter().map(|it| it.trim_end_matches('.').chars().count()));
        let is_message = |lengths: &[usize]| {
            lengths.split_last().is_some_and(|(last, whole)| {
                whole.len() >= GROUPS.0 && whole.iter().all(|it| *it == whole[0]) && *last <= whole[0]
            })
        };
        let odd = lengths.iter().position(|&it| it != lengths[0])?;
        // The first group of another length ends the first message, or starts the second.
        let starts = if groups[odd].ends_with('.') { [odd + 1, odd] } else { [odd, odd + 1] };
        let start =
            starts.into_iter().find(|&it| is_message(&lengths[..it]) && is_message(&lengths[it..]))?;
        Some(Self { length: lengths[0], twin: Some((lengths[..start].iter().sum(), lengths[start])) })
    }

    /// The nats against a block of this length, where each unit has so many letters.
    pub fn cost(subject: &Subject, length: usize, letters: usize) -> f64 {
        subject
            .period_cost(length * letters, if length == 0 || (4..=10).contains(&length) { 2.3 } else { 4.5 })
    }

    /// The start and the length of the block that holds a unit.
    fn block(self, unit: usize, units: usize) -> (usize, usize) {
        let (first, end, length) = match self.twin {
            Some((after, length)) if unit >= after => (after, units, length),
            Some((after, _)) => (0, after.min(units), self.length),
            None => (0, units, self.length),
        };
        let length = if length == 0 { end - first } else { length };
        let start = unit - (unit - first) % length;
        (start, length.min(end - start))
    }

    /// For each digit of a text whose units have `axes` digits, the unit and the axis that it comes from. A block's
    /// first digits are written out, then its second, and so on, and these are read off as units.
    pub fn deal(self, units: usize, axes: usize, way: Way) -> impl Iterator<Item = (usize, usize)> {
        (0..units * axes).map(move |digit| {
            let (start, length) = self.block(digit / axes, units);
            let digit = digit - start * axes;
            let written = digit % axes * length + digit / axes;
            match way {
                Way::Encipher => (start + digit % length, digit / length),
                Way::Decipher => (start + written / axes, written % axes),
            }
        })
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.length)?;
        self.twin.map_or(Ok(()), |(after, length)| write!(f, ",twin={length},after={after}"))
    }
}
