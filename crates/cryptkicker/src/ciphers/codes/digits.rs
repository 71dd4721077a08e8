//! Ciphers that change digits: ROT5, ROT18, and digits typed with Shift held down.

use super::{CODE, sample};
use crate::answer::may_have_parts;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::keys::Part;
use crate::ciphers::subject::Subject;
use crate::ciphers::substitution::affine::CAESAR;
use crate::ciphers::{Cipher, Step};

/// The marks over the digits from 0, on an American keyboard, a British one and a German one.
const SHIFTED: [(&str, &str); 3] = [("", ")!@#$%^&*("), ("uk", ")!\"£$%^&*("), ("de", "=!\"§$%&/()")];
/// What each of those marks says in a text that has hardly anything else, and the most that they all do.
const SHIFTED_MARK: (f64, f64) = (2.0, 12.0);
/// Against ROT13 having moved the digits too, and against any shift having done so in either of its ways.
const MOVED_DIGITS: (f64, f64) = (2.8, 4.0);

pub(in crate::ciphers) static ROT5: Cipher = Cipher {
    name: "rot5",
    title: "ROT5",
    summary: "Each digit moves five places round the ten.",
    apply: |job| Ok(rotated(job.text, false, true)),
    method: Method::Peel(|it| peel(it, false)),
    ..CODE
};

pub(in crate::ciphers) static ROT18: Cipher = Cipher {
    name: "rot18",
    title: "ROT18",
    summary: "ROT13 for the letters, and ROT5 for the digits.",
    apply: |job| Ok(rotated(job.text, true, true)),
    method: Method::Peel(|it| peel(it, true)),
    ..CODE
};

pub(in crate::ciphers) static SHIFT_KEY: Cipher = Cipher {
    name: "shift-key",
    title: "digits typed with Shift",
    summary: "Each digit and the mark above it change places, on an American keyboard or a British or German one.",
    key: &[Part::variant(&["uk", "de"])],
    key_form: "empty, uk or de",
    apply: |job| {
        let layout = SHIFTED[1..].iter().find(|layout| job.key.lone_option(layout.0));
        Ok(shifted(job.text, layout.unwrap_or(&SHIFTED[0]).1))
    },
    method: Method::Peel(|it| {
        SHIFTED.iter().filter_map(|(key, marks)| peel_shifted(it, key, marks)).collect()
    }),
    ..CODE
};

fn rotated(text: &str, letters: bool, digits: bool) -> String {
    let turn = |it: char, first: u8, size: u8| char::from(first + (it as u8 - first + size / 2) % size);
    let change = |character: char| match character {
        'a'..='z' if letters => turn(character, b'a', 26),
        'A'..='Z' if letters => turn(character, b'A', 26),
        '0'..='9' if digits => turn(character, b'0', 10),
        _ => character,
    };
    text.chars().map(change).collect()
}

/// Only an answer whose digits mean something shows that they have moved.
fn peel(subject: &Subject, letters: bool) -> Vec<Peel> {
    if !may_have_parts(subject.text) {
        return Vec::new();
    }
    let odds = |digits| subject.parts(&rotated(subject.text, letters, digits)).odds();
    let promise = odds(true) - odds(false);
    Vec::from_iter(
        (promise > 1.0).then(|| Peel { promise, ..Peel::new("", 0.0, "its digits read when moved by five") }),
    )
}

fn shifted(text: &str, marks: &str) -> String {
    let partner = |character: char| match character.to_digit(10) {
        Some(digit) => marks.chars().nth(digit as usize),
        None => {
            marks.chars().position(|mark| mark == character).and_then(|it| char::from_digit(it as u32, 10))
        }
    };
    text.chars().map(|character| partner(character).unwrap_or(character)).collect()
}

fn peel_shifted(subject: &Subject, key: &str, marks: &str) -> Option<Peel> {
    let text = sample(subject.text);
    let count = text.chars().filter(|&mark| marks.contains(mark)).count();
    // A row of stars or of exclamation marks is no number.
    if marks.chars().filter(|&mark| text.contains(mark)).count() < 3
        || text.contains(|it: char| it.is_ascii_digit())
    {
        return None;
    }
    let is_alone = text.chars().all(|mark| marks.contains(mark) || " \n.,-".contains(mark));
    let weight = if is_alone { (SHIFTED_MARK.0 * count as f64).min(SHIFTED_MARK.1) } else { 0.0 };
    let promise = subject.parts(&shifted(text, marks)).odds() - subject.parts(text).odds();
    let weight = weight - if key.is_empty() { 0.0 } else { SHIFTED_MARK.0 };
    (is_alone || promise > 1.0)
        .then(|| Peel { promise, ..Peel::new(key, weight, "its marks are those above the digits") })
}

/// The steps that do to letters what `step` does, but move the digits too, each with the nats against it.
pub(crate) fn moving_digits(step: &Step) -> Vec<(Step, f64)> {
    let with = |variant: &str| Step { key: format!("{},{variant}", step.key), ..step.clone() };
    let mut steps = Vec::new();
    if step.name == CAESAR.name && step.key.parse::<u8>().is_ok() {
        steps.extend([(with("digits"), MOVED_DIGITS.1), (with("alphanumeric"), MOVED_DIGITS.1)]);
        steps.extend((step.key == "13").then(|| (Step::new(ROT18.name, ""), MOVED_DIGITS.0)));
    }
    steps
}
