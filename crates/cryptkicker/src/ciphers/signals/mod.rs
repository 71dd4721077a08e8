//! Ciphers that spell letters in a few kinds of mark, and then disguise the marks.
//!
//! Most keys break the code's own rules within a few symbols, so a beam that reads from the start soon drops them.

pub(super) mod baconian;
mod cover;
pub(super) mod fractionated;
pub(super) mod morbit;
mod morse;
pub(super) mod pollux;

use cryptkicker_model::tables::NAT;

use super::attack::{Evidence, Finding, Plan};
use crate::Budget;
use crate::score::chance;

/// A text as the numbers of its different symbols.
struct Symbols<T> {
    /// Each symbol, in order of first appearance.
    kinds: Vec<T>,
    text: Vec<u8>,
}

impl<T: PartialEq> Symbols<T> {
    /// `None` as soon as there are more than `most` kinds.
    fn new(symbols: impl Iterator<Item = T>, most: usize) -> Option<Self> {
        let (mut kinds, mut text) = (Vec::new(), Vec::new());
        for symbol in symbols {
            let number = kinds.iter().position(|kind| *kind == symbol).unwrap_or_else(|| {
                kinds.push(symbol);
                kinds.len() - 1
            });
            if number == most {
                return None;
            }
            text.push(number as u8);
        }
        Some(Self { kinds, text })
    }

    /// The start of the text.
    fn first(&self, most: usize) -> &[u8] {
        &self.text[..self.text.len().min(most)]
    }

    /// The symbols to which a key gives `value`.
    fn with(&self, key: &[u8], value: u8) -> impl Iterator<Item = &T> {
        self.kinds.iter().zip(key).filter(move |(_, own)| **own == value).map(|(kind, _)| kind)
    }

    /// The nats that each symbol costs as chance, where only its value under a key counts.
    fn chance(&self, key: &[u8], values: usize) -> f64 {
        const SAMPLE: usize = 2000;
        let (mut counts, sample) = (vec![0; values], self.first(SAMPLE));
        sample.iter().for_each(|&symbol| counts[usize::from(key[usize::from(symbol)]) % values] += 1);
        f64::from(chance::of_tally(&counts, values)) / NAT / sample.len().max(1) as f64
    }
}

/// Each value's symbols, which take turns.
fn in_turn<'s, T: Clone>(
    values: impl Iterator<Item = u8> + 's,
    symbols: &'s [Vec<T>],
) -> impl Iterator<Item = T> + 's {
    let mut turns: Vec<_> = symbols.iter().map(|symbols| symbols.iter().cycle()).collect();
    values.filter_map(move |value| turns[usize::from(value)].next().cloned())
}

/// A plan for a search whose stages are beams of these widths. A very narrow one gives its evidence, if that says
/// more than the text's form does.
fn plan<'a>(
    mut evidence: Evidence,
    widths: &'static [usize],
    work_a_key: f64,
    search: impl Fn(usize, &Budget) -> Vec<Finding> + Send + Sync + 'a,
) -> Plan<'a> {
    const GLANCE: usize = 80;
    evidence.weight =
        search(GLANCE, &Budget::unlimited()).iter().map(|found| found.odds).fold(evidence.weight, f64::max);
    let work: Vec<f64> = widths.iter().map(|&width| width as f64 * work_a_key).collect();
    Plan::new(evidence, work, move |stage, budget| search(widths[stage], budget))
}
