//! Condi: each letter moves along a keyed alphabet by the place of the plain letter before it.

use super::slides::{LANES, MOST_ROWS, Slides, small_costs};
use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan};
use crate::ciphers::job::Way;
use crate::ciphers::keys::Kind::{Shift, Word};
use crate::ciphers::keys::Part;
use crate::ciphers::square::Cells;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::keyword::{Keywords, Tried};

const SAMPLE: usize = 200;
/// The cipher flattens letter counts nearly altogether.
const EVENNESS: f64 = 20.0;
/// Against a text without its word breaks, and against an alphabet that has been moved along.
const NO_WORDS: f64 = 1.5;
const SHIFTED: f64 = 4.0;

pub(in crate::ciphers) static CONDI: Cipher = Cipher {
    name: "condi",
    title: "Condi",
    family: Family::Periodic,
    summary: "The first letter moves along a keyed alphabet by the offset, and each later one by the place of the plain \
              letter before it. shift=N first moves the alphabet N places to the right.",
    key: &[Part::new("word", Word).usually(6, 10), Part::new("offset", Shift).usually(1, 25)],
    key_form: "a word and the offset, then optionally shift=N",
    example: "STRANGE,25",
    frequency: 5,
    apply: |job| {
        let (shift, size, way) = (job.key.setting("shift")?.unwrap_or(0), job.size(), job.way);
        let (row, mut step) = (Cells::row(job.alphabet).keyed(job)?, job.key.shift(size)?);
        Ok(job.each_letter(|letter| {
            let cell = row.cell(letter as u8);
            let other = (cell + if way == Way::Encipher { step } else { size - step }) % size;
            step = (if way == Way::Encipher { cell } else { other } + 1 + shift) % size;
            row.at(other).into()
        }))
    },
    method: Method::Search(|subject| {
        let weight =
            subject.as_even_as(EVENNESS, subject.size()) - if subject.has_words() { 0.0 } else { NO_WORDS };
        let search = |stage, budget: &Budget| words(subject, stage > 0, budget);
        let plan = Plan::new(Evidence::new(weight, "its letter counts are even"), [6e3, 5e4], search);
        Vec::from_iter((subject.is_varied() && subject.size() <= LANES).then_some(plan))
    }),
    ..Cipher::USUAL
};

/// With no offset and no shift, every other letter comes out slid along by the offset, and the rest by the shift less
/// that. So the counts give both.
fn words(subject: &Subject, is_long: bool, budget: &Budget) -> Vec<Finding> {
    let (size, places, costs) = (subject.size(), subject.places(SAMPLE), small_costs(subject));
    let keyed = Cells::row(subject.alphabet).squares(subject.model);
    let read = |word: &[u8]| {
        let (row, mut cells, mut step) = (keyed(word), [0u8; SAMPLE], 0);
        let less = |cell: usize, step: usize| if cell < step { cell + size - step } else { cell - step };
        for (cell, &place) in cells.iter_mut().zip(&places) {
            step = less(row.cell(place as u8), step) + 1;
            *cell = step as u8 - 1;
        }
        let (cells, slides) = (&cells[..places.len()], Slides::new(&row, size, &costs));
        let slides = [0, 1]
            .map(|side| slides.best(cells[side..].iter().step_by(2).take(MOST_ROWS).map(|&it| it.into())));
        let letter =
            |(at, &cell): (usize, &u8)| subject.codes[usize::from(row.at(less(cell.into(), slides[at % 2])))];
        let (odds, shift) =
            (subject.glance(cells.iter().enumerate().map(letter))?, (slides[0] + slides[1]) % size);
        let cost = (size as f64).ln() + if shift == 0 { 0.0 } else { SHIFTED };
        Some((odds - cost, row.digest(), slides[0], shift, cost))
    };
    let finding = |Tried { word, cost, odds }| {
        let (_, _, offset, shift, own) = read(word)?;
        let shift = if shift == 0 { String::new() } else { format!(",shift={shift}") };
        Some(Finding {
            key: format!("{},{offset}{shift}", subject.spell(word)),
            cost: cost + own,
            odds,
            gives: Gives::Letters,
        })
    };
    let keywords = Keywords::of(subject.model, is_long);
    keywords
        .best(6, budget, |word| read(word).map(|it| (it.0, it.1)))
        .into_iter()
        .filter_map(finding)
        .collect()
}
