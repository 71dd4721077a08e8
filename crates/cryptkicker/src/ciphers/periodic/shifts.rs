//! The quickest attack on a Vigenère of known period, for a search that must try it under many orders.

use cryptkicker_model::tables::Cost;

use crate::Alphabet;
use crate::ciphers::subject::Subject;

/// The letters that are read.
const SAMPLE: usize = 400;

type Costs = [i16; Alphabet::MOST_LETTERS / 2];

pub(in crate::ciphers) struct Shifts<'a> {
    subject: &'a Subject<'a>,
    /// For each code, its plain letter under each shift, and what that costs.
    lines: Vec<(Vec<u8>, Costs)>,
    sums: Vec<Costs>,
    plain: Vec<u8>,
}

impl<'a> Shifts<'a> {
    pub fn new(subject: &'a Subject<'a>, period: usize) -> Self {
        let (size, places) = (subject.size(), subject.place_of_codes());
        let line = |code: usize| {
            let place = places[code % Alphabet::MOST_LETTERS];
            let plain: Vec<u8> =
                (0..size).map(|shift| subject.codes[(place + size - shift) % size]).collect();
            let cost = |shift: usize| {
                plain.get(shift).map_or(u8::MAX.into(), |&code| subject.alone[usize::from(code)])
            };
            let costs = std::array::from_fn(|shift| cost(shift).min(100) as i16);
            (plain, costs)
        };
        let lines = (0..=subject.flow.gap().into()).map(line).collect();
        Self { subject, lines, sums: vec![Costs::default(); period], plain: Vec::new() }
    }

    /// What a text costs when each column has the shift that its letter counts suggest.
    pub fn cost(&mut self, text: &[u8]) -> Cost {
        let (text, period) = (&text[..text.len().min(SAMPLE)], self.sums.len());
        self.sums.fill(Costs::default());
        for row in text.chunks(period) {
            for (sums, &code) in self.sums.iter_mut().zip(row) {
                sums.iter_mut().zip(&self.lines[usize::from(code)].1).for_each(|(sum, cost)| *sum += cost);
            }
        }
        let best = |sums: &Costs| {
            (0..self.subject.size().min(sums.len())).min_by_key(|&shift| sums[shift]).unwrap_or(0)
        };
        let shifts: Vec<usize> = self.sums.iter().map(best).collect();
        self.plain.clear();
        self.plain.extend(
            text.iter()
                .zip(shifts.iter().cycle())
                .map(|(&code, &shift)| self.lines[usize::from(code)].0[shift]),
        );
        self.subject.cost(&self.plain)
    }
}
