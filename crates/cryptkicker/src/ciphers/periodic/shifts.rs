//! The quickest attack on a periodic cipher, for a search that must try it under many orders: each column gets the
//! key letter that its counts suggest.

use cryptkicker_model::tables::{Cost, NAT};

use super::Rule;
use crate::Alphabet;
use crate::ciphers::attack::Probe;
use crate::ciphers::subject::Subject;

/// The letters that are read.
const SAMPLE: usize = 400;
/// A probe tries the periods up to this, as long as a column has so many letters.
const LONGEST_PERIOD: usize = 10;
const SHORTEST_COLUMN: usize = 10;
/// No letter costs more, so that a column's sum fits its lane.
const DEAREST: Cost = 100;

type Costs = [i16; Alphabet::MOST_LETTERS / 2];

pub(in crate::ciphers) struct Shifts<'a> {
    subject: &'a Subject<'a>,
    /// For each code, its plain letter under each key letter, and what that costs.
    lines: Vec<(Vec<u8>, Costs)>,
}

impl<'a> Shifts<'a> {
    pub fn new(subject: &'a Subject<'a>, rule: Rule) -> Self {
        let (size, places) = (subject.size(), subject.place_of_codes());
        let line = |code: usize| {
            let place = places[code % Alphabet::MOST_LETTERS];
            let plain: Vec<u8> = (0..size).map(|key| subject.codes[rule(place, key, size)]).collect();
            let cost = |key: usize| plain.get(key).map_or(DEAREST, |&code| subject.alone[usize::from(code)]);
            let costs = std::array::from_fn(|key| cost(key).min(DEAREST) as i16);
            (plain, costs)
        };
        Self { subject, lines: (0..=subject.ngrams.gap().into()).map(line).collect() }
    }

    /// What a text costs under the key of one period that its counts suggest.
    pub fn cost(&self, text: &[u8], period: usize) -> Cost {
        let text = &text[..text.len().min(SAMPLE)];
        let mut plain = [0; SAMPLE];
        for column in 0..period.min(text.len()) {
            let lines = || text[column..].iter().step_by(period).map(|&code| &self.lines[usize::from(code)]);
            let mut sums = Costs::default();
            lines().for_each(|line| sums.iter_mut().zip(&line.1).for_each(|(sum, cost)| *sum += cost));
            let least = sums.iter().copied().fold(i16::MAX, i16::min);
            let key = sums.iter().position(|&sum| sum == least).unwrap_or(0).min(self.subject.size() - 1);
            plain[column..]
                .iter_mut()
                .step_by(period)
                .zip(lines())
                .for_each(|(plain, line)| *plain = line.0[key]);
        }
        self.subject.cost(&plain[..text.len()])
    }
}

pub(super) fn probe<'a>(subject: &'a Subject<'a>, rule: Rule) -> Probe<'a> {
    let (shifts, key_letter) = (Shifts::new(subject, rule), (subject.size() as f64).ln());
    Box::new(move |text| {
        let odds = |period: usize| -f64::from(shifts.cost(text, period)) / NAT - key_letter * period as f64;
        (2..=LONGEST_PERIOD.min(text.len() / SHORTEST_COLUMN).max(2)).map(odds).fold(f64::MIN, f64::max)
    })
}
