//! Digits as the labels of a board's lines.

use cryptkicker_model::tables::NAT;

use crate::ciphers::job::{Fault, Job};
use crate::ciphers::keys::ranks_of;
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::keyword::Keywords;
use crate::rank::Rank;
use crate::score::chance;

pub(super) const DIGITS: usize = 10;
/// The digits that are searched.
pub(super) const SAMPLE: usize = 900;

/// The key's next part as `count` different digits. A word stands for its letters' ranks, from 1 round to 0.
pub(super) fn digits(job: &mut Job, count: usize) -> Result<Vec<u8>, Fault> {
    let part = job.key.required()?;
    let digits = match part.chars().all(|it| it.is_ascii_digit() || it == ' ') {
        true => digits_in(part),
        false => {
            ranks_of(&job.key.letters(part)?).into_iter().map(|rank| ((rank + 1) % DIGITS) as u8).collect()
        }
    };
    match digits.len() == count && (0..count).all(|at| !digits[..at].contains(&digits[at])) {
        true => Ok(digits),
        false => Err(Fault::Key(format!("\"{part}\" is not {count} different digits"))),
    }
}

pub(super) fn digits_in(text: &str) -> Vec<u8> {
    text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect()
}

/// The digits of a text that has at least `fewest` of them, and little else.
pub(super) fn digits_of(subject: &Subject, fewest: usize) -> Option<Vec<u8>> {
    let is_fit = !subject.is_lettered && subject.text.len() <= super::LONGEST;
    is_fit.then(|| digits_in(subject.text)).filter(|digits| digits.len() >= fewest.max(4 * subject.length))
}

pub(super) fn spell(digits: impl Iterator<Item = u8>) -> String {
    digits.map(|digit| char::from(b'0' + digit)).collect()
}

/// The nats that some digits cost as mere chance.
pub(super) fn chance(digits: &[u8]) -> f64 {
    let mut counts = [0; DIGITS];
    digits.iter().for_each(|&digit| counts[usize::from(digit)] += 1);
    f64::from(chance::of_tally(&counts, DIGITS)) / NAT
}

/// A keyed board whose columns have some labels.
pub(super) struct Labelled {
    pub word: String,
    pub cost: f64,
    pub board: Square,
    pub labels: Vec<u8>,
}

/// The likeliest word under which nearly all letters that were `seen` with one of the `labels` share a column.
pub(super) fn word_for_columns(
    subject: &Subject,
    cells: &Cells,
    seen: impl Iterator<Item = (u8, u8)>,
    labels: &[u8],
) -> Option<Labelled> {
    /// A search may have misread so many letters, and each costs a word this many nats.
    const MISREAD: (usize, f64) = (2, 3.0);
    /// With fewer different letters, some word fits any labels.
    const FEWEST: usize = 18;
    let mut counts = foldhash::HashMap::<(u8, u8), usize>::default();
    seen.for_each(|letter| *counts.entry(letter).or_default() += 1);
    let mut seen = Vec::from_iter(counts);
    seen.lowest_first(|((place, _), count)| f64::from(*place) - 64.0 * *count as f64);
    let (keywords, keyed) = (Keywords::of(subject.model, true), cells.squares(subject.model));
    let fit = |(word, cost): (&[u8], f64)| {
        let (board, mut own, mut misread) = (keyed(word), [None; DIGITS], 0);
        for &((place, label), count) in &seen {
            let column = board.cell(place) % cells.side;
            if own[column].is_none() && !own.contains(&Some(label)) {
                own[column] = Some(label);
            }
            misread += if own[column] == Some(label) { 0 } else { count };
            if misread > MISREAD.0 {
                return None;
            }
        }
        let mut spare = labels.iter().copied().filter(|label| !own.contains(&Some(*label)));
        let labels = own[..cells.side].iter().filter_map(|label| label.or_else(|| spare.next())).collect();
        Some(Labelled { word: subject.spell(word), cost: cost + MISREAD.1 * misread as f64, board, labels })
    };
    let fitting = keywords.iter().take_while(|_| seen.len() >= FEWEST).filter_map(fit);
    fitting.min_by(|a, b| a.cost.total_cmp(&b.cost))
}
