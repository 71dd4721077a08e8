//! Vigenère's autokey, in which the plaintext follows the primer as the key.

use std::collections::VecDeque;

use super::search::{self, Layout, Tableau};
use super::table::{TABLE, Table};
use crate::ciphers::attack::{Method, Plan};
use crate::ciphers::job::Way;
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};

pub(in crate::ciphers) static AUTOKEY: Cipher = Cipher {
    name: "autokey",
    title: "autokey",
    family: Family::Periodic,
    summary: "Vigenère, with the primer and then the plaintext itself as the key.",
    key: &[Part::new("primer", Word).usually(4, 6), TABLE],
    key_form: "the primer, then optionally variant or beaufort",
    example: "QUEENLY",
    frequency: 30,
    apply: |job| {
        let (table, way, size) = (Table::of(job), job.way, job.size());
        let mut key: VecDeque<usize> = job.key.word()?.into_iter().map(usize::from).collect();
        job.sketch.size = Some(("length of the primer", key.len()));
        Ok(job.each_letter(|letter| {
            let other = table.apply(way, letter, key.pop_front().unwrap_or(0), size);
            key.push_back(if way == Way::Encipher { letter } else { other });
            other
        }))
    },
    method: Method::Search(|subject| {
        Table::ALL
            .into_iter()
            .filter_map(|table| Some(plan(subject, table)?.penalised(table.penalty())))
            .collect()
    }),
    ..Cipher::USUAL
};

/// Down a column, each plain letter is what a primer of A would give, plus the primer's letter. On Vigenère's table
/// that is taken away from every other one.
fn plan<'a>(subject: &'a Subject<'a>, table: Table) -> Option<Plan<'a>> {
    let (size, cipher) = (subject.size(), subject.places(search::SAMPLE));
    let ticks: Vec<usize> = (0..cipher.len()).collect();
    let layout = |period: usize| {
        let mut lines = cipher.clone();
        for at in 0..lines.len() {
            let above = at.checked_sub(period).map_or(size, |above| lines[above]);
            let is_added = table != Table::Vigenere || above < size;
            lines[at] = table.rule()(cipher[at], above % size, size) + if is_added { size } else { 0 };
        }
        Layout::new(period, &ticks, &lines, table.option())
    };
    let rule = |line: usize, key: usize| if line < size { line + size - key } else { line + key } % size;
    search::plan(
        subject,
        Tableau::new(subject, 2 * size, rule),
        (1..=*search::periods(subject).end()).map(layout),
    )
}
