//! Vigenère with a key that moves along the alphabet after each pass, as Trithemius's does.

use super::KEYWORD;
use super::search::{self, Layout, Tableau};
use super::vigenere::{self, ADDED};
use crate::ciphers::attack::{Method, Plan};
use crate::ciphers::job::Way;
use crate::ciphers::keys::Kind::Shift;
use crate::ciphers::keys::Part;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};

/// Every step is tried with every period, so there are fewer periods and fewer letters.
const LONGEST_PERIOD: usize = 15;
const SAMPLE: usize = 300;
/// From this length, a text with a language's uneven counts is in no such cipher.
const COUNTS_SHOW: usize = 80;

pub(in crate::ciphers) static PROGRESSIVE: Cipher = Cipher {
    name: "progressive",
    title: "progressive Vigenère",
    family: Family::Periodic,
    summary: "Vigenère, with a number added to the key after each pass. A,1 is Trithemius.",
    key: &[KEYWORD, Part::new("number to add after each pass", Shift).usually(1, 3)],
    key_form: "a word and the number",
    example: "LEMON,1",
    frequency: 18,
    apply: |job| {
        let (key, size, way) = (vigenere::keyword(job)?, job.size(), job.way);
        let step = job.key.shift(size)?;
        job.sketch.size = Some(("period", key.len()));
        let mut added =
            (0..).map(|at: usize| (usize::from(key[at % key.len()]) + at / key.len() % size * step) % size);
        Ok(job.each_letter(|letter| {
            let added = added.next().unwrap_or(0);
            letter + if way == Way::Encipher { added } else { size - added }
        }))
    },
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    // Any step flattens the counts, and trying every one is slow.
    if subject.letters.len() >= COUNTS_SHOW && subject.unevenness() > -1.0 {
        return Vec::new();
    }
    let (size, cipher) = (subject.size(), subject.places(SAMPLE));
    let ticks: Vec<usize> = (0..cipher.len()).collect();
    let layout = |(period, step): (usize, usize)| {
        let mut lines = cipher.clone();
        for (pass, lines) in lines.chunks_mut(period).enumerate() {
            let undone = size - pass * step % size;
            lines
                .iter_mut()
                .for_each(|line| *line = (*line + undone).checked_sub(size).unwrap_or(*line + undone));
        }
        let mut layout = Layout::new(period, &ticks, &lines, &step.to_string());
        // Half of all setters add 1.
        layout.penalty = if step == 1 { 0.7 } else { (2.0 * size as f64).ln() };
        layout
    };
    let periods = 1..=LONGEST_PERIOD.min(*search::periods(subject).end());
    let layouts = periods.flat_map(|period| (1..size).map(move |step| (period, step))).map(layout);
    let tableau = Tableau::new(subject, size, |cipher, key| ADDED(cipher, key, size));
    search::plan(subject, tableau, layouts).into_iter().collect()
}
