//! Vigenère's autokey, in which the plaintext follows the primer as the key.

use std::collections::VecDeque;

use super::search::{self, Layout, Tableau};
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
    key: &[Part::new("primer", Word).usually(4, 6)],
    key_form: "the primer",
    example: "QUEENLY",
    frequency: 30,
    apply: |job| {
        let mut key: VecDeque<usize> = job.key.word()?.into_iter().map(usize::from).collect();
        job.sketch.size = Some(("length of the primer", key.len()));
        let (way, size) = (job.way, job.size());
        Ok(job.each_letter(|letter| {
            let added = key.pop_front().unwrap_or(0);
            let plain = if way == Way::Encipher { letter } else { (letter + size - added) % size };
            key.push_back(plain);
            if way == Way::Encipher { letter + added } else { plain }
        }))
    },
    method: Method::Search(plans),
    ..Cipher::USUAL
};

/// Down a column, each plain letter is what a primer of A would give, less or plus the primer's letter in turn.
fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let (size, cipher) = (subject.size(), subject.places(search::SAMPLE));
    let ticks: Vec<usize> = (0..cipher.len()).collect();
    let layout = |period: usize| {
        let mut lines = cipher.clone();
        for at in period..lines.len() {
            let above = lines[at - period];
            lines[at] = (cipher[at] + 2 * size - above) % size + if above < size { size } else { 0 };
        }
        Layout::new(period, &ticks, &lines, "")
    };
    let rule = |line: usize, key: usize| if line < size { line + size - key } else { line + key } % size;
    let layouts = (1..=*search::periods(subject).end()).map(layout);
    search::plan(subject, Tableau::new(subject, 2 * size, rule), layouts).into_iter().collect()
}
