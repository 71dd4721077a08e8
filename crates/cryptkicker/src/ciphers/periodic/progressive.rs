//! Vigenère with a key that moves along the alphabet after each pass, as Trithemius's does.

use super::KEYWORD;
use super::search::{self, Layout, Tableau};
use super::table::{TABLE, Table};
use super::vigenere;
use crate::ciphers::attack::{Method, Plan};
use crate::ciphers::job::Way;
use crate::ciphers::keys::Kind::Shift;
use crate::ciphers::keys::{Part, joined};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};

/// Every step is tried with every period, so there are fewer periods and fewer letters.
const LONGEST_PERIOD: usize = 15;
const SAMPLE: usize = 300;
const CLUB_STEPS: usize = 4;
/// From this length, a text with a language's uneven counts is in no such cipher.
const COUNTS_SHOW: usize = 80;

pub(in crate::ciphers) static PROGRESSIVE: Cipher = Cipher {
    name: "progressive",
    title: "progressive Vigenère",
    family: Family::Periodic,
    summary: "Vigenère, with a number added to the key after each pass. A,1 is Trithemius.",
    key: &[KEYWORD, Part::new("number to add after each pass", Shift).usually(1, 3), TABLE],
    key_form: "a word and the number, then optionally variant or beaufort",
    example: "LEMON,1",
    frequency: 18,
    apply: |job| {
        let (table, key, size, way) = (Table::of(job), vigenere::keyword(job)?, job.size(), job.way);
        let (step, mut count) = (job.key.shift(size)?, 0..);
        job.sketch.size = Some(("period", key.len()));
        // The progression is a second encipherment on the same table.
        Ok(job.each_letter(|letter| {
            let at: usize = count.next().unwrap_or(0);
            let mut keys = [key[at % key.len()].into(), at / key.len() % size * step % size];
            if way == Way::Decipher {
                keys.reverse();
            }
            keys.into_iter().fold(letter, |letter, key| table.apply(way, letter, key, size))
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
    // Each table's keys are also Vigenère's, under other letters, so they must all run together.
    let plans = Table::ALL.into_iter().filter_map(|table| Some((plan(subject, table)?, table.penalty())));
    Vec::from_iter(plans.reduce(|(all, _), (plan, penalty)| (all.with(plan, penalty), 0.0)).map(|it| it.0))
}

fn plan<'a>(subject: &'a Subject<'a>, table: Table) -> Option<Plan<'a>> {
    let (size, cipher) = (subject.size(), subject.places(SAMPLE));
    let ticks: Vec<usize> = (0..cipher.len()).collect();
    let rows: Vec<Vec<usize>> =
        (0..size).map(|key| (0..size).map(|it| table.rule()(it, key, size)).collect()).collect();
    let layout = |(period, step): (usize, usize)| {
        let mut lines = cipher.clone();
        for (pass, lines) in lines.chunks_mut(period).enumerate() {
            let undone = &rows[pass * step % size];
            lines.iter_mut().for_each(|line| *line = undone[*line]);
        }
        let mut layout = Layout::new(period, &ticks, &lines, &joined(&[&step.to_string(), table.option()]));
        // Half of all setters add 1.
        layout.penalty = if step == 1 { 0.7 } else { (2.0 * size as f64).ln() };
        layout
    };
    // The other tables are the club's, whose steps are small.
    let last_step = if table == Table::Vigenere { size - 1 } else { CLUB_STEPS.min(size - 1) };
    let periods = 1..=LONGEST_PERIOD.min(*search::periods(subject).end());
    let layouts = periods.flat_map(|period| (1..=last_step).map(move |step| (period, step))).map(layout);
    search::plan(subject, Tableau::new(subject, size, |cipher, key| rows[key][cipher]), layouts)
}
