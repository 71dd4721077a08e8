//! Caesar, Atbash and the affine cipher, which turn plain letter number x into ax + b.

use crate::ciphers::attack::{Evidence, Method, any_of};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Shift;
use crate::ciphers::keys::Part;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family, Step};
use crate::{Alphabet, Key};

pub(in crate::ciphers) static CAESAR: Cipher = Cipher {
    name: "caesar",
    title: "Caesar shift",
    family: Family::Substitution,
    summary: "Each letter moves the same number of places along the alphabet. A shift of 13 is ROT13. With digits \
              those move too, round the ten, and with alphanumeric they follow the letters in one ring.",
    key: &[Part::new("shift", Shift).usually(1, 25), Part::variant(&["digits", "alphanumeric"])],
    key_form: "the shift, then optionally digits or alphanumeric",
    example: "3",
    frequency: 220,
    apply: caesar,
    method: Method::Table(|subject| {
        evidence(
            subject,
            |times, plus| times == 1 && plus > 0,
            "the language's letter counts, moved along the alphabet",
        )
    }),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static ATBASH: Cipher = Cipher {
    name: "atbash",
    title: "Atbash",
    family: Family::Substitution,
    summary: "The alphabet is reversed.",
    key: &[],
    key_form: "empty",
    example: "",
    frequency: 30,
    apply: |job| apply(job, job.size() - 1, job.size() - 1),
    method: Method::Table(|subject| {
        let last = subject.size() - 1;
        evidence(
            subject,
            |times, plus| (times, plus) == (last, last),
            "the language's letter counts, in reverse",
        )
    }),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static AFFINE: Cipher = Cipher {
    name: "affine",
    title: "affine cipher",
    family: Family::Substitution,
    summary: "Letter number x, counted from 0, becomes ax + b.",
    key: &[Part::new("multiplier", Shift).usually(3, 23), Part::new("number to add", Shift).usually(1, 25)],
    key_form: "a and b",
    example: "5,8",
    frequency: 80,
    apply: |job| {
        let times = job.key.shift(job.size())?;
        let plus = job.key.shift(job.size())?;
        apply(job, times, plus)
    },
    method: Method::Table(|subject| {
        evidence(subject, |times, _| times > 1, "the language's letter counts, spread at even steps")
    }),
    ..Cipher::USUAL
};

fn caesar(job: &mut Job) -> Result<String, Fault> {
    let (moves_digits, is_one_ring) = (job.key.option("digits"), job.key.option("alphanumeric"));
    let digits = if moves_digits || is_one_ring { "0123456789" } else { "" };
    let ring: Vec<char> = job.alphabet.letters().iter().copied().chain(digits.chars()).collect();
    let (size, way) = (job.size(), job.way);
    let shift = job.key.shift(if is_one_ring { ring.len() } else { size })?;
    if digits.is_empty() {
        return apply(job, 1, shift);
    }
    // A letter that becomes a digit loses its case.
    job.merges.case = is_one_ring;
    let turn = |place: usize, size: usize| {
        (place + if way == Way::Encipher { shift } else { size - shift % size }) % size
    };
    let place = |it: char| job.alphabet.index(it).map(usize::from).or_else(|| Some(size + digits.find(it)?));
    let moved = job.text.chars().filter_map(place).map(|place| match place.checked_sub(size) {
        _ if is_one_ring => ring[turn(place, ring.len())],
        Some(digit) => ring[size + turn(digit, digits.len())],
        None => ring[turn(place, size)],
    });
    Ok(job.refilled(|it| place(it).is_some(), moved))
}

fn apply(job: &Job, times: usize, plus: usize) -> Result<String, Fault> {
    let size = job.size();
    let inverse = inverse(times, size).ok_or_else(|| {
        Fault::Key(format!("the multiplier shares a factor with {size}, so two letters would become one"))
    })?;
    Ok(match job.way {
        Way::Encipher => job.each_letter(|plain| times * plain + plus),
        Way::Decipher => job.each_letter(|cipher| inverse * (cipher + size - plus)),
    })
}

/// What undoes a multiplication round a circle of `size` places.
pub(in crate::ciphers) fn inverse(times: usize, size: usize) -> Option<usize> {
    (1..size).find(|other| other * times % size == 1)
}

/// Every a and b, the shifts first.
fn keys(size: usize) -> impl Iterator<Item = (usize, usize)> {
    let multipliers = (1..size).filter(move |&times| inverse(times, size).is_some());
    multipliers.flat_map(move |times| (0..size).map(move |plus| (times, plus)))
}

fn evidence(subject: &Subject, is_own: impl Fn(usize, usize) -> bool, reason: &str) -> Option<Evidence> {
    let (size, places) = (subject.size(), subject.places(usize::MAX));
    let odds = |(times, plus): (usize, usize)| {
        let undo = inverse(times, size).unwrap_or(1);
        subject.odds_in_any_order(
            places.iter().map(|cipher| subject.codes[undo * (cipher + size - plus) % size]),
        )
    };
    let odds: Vec<f64> = keys(size).filter(|&(times, plus)| is_own(times, plus)).map(odds).collect();
    let weight = any_of(odds.iter().copied()) - (odds.len() as f64).ln();
    (subject.is_lettered && !odds.is_empty()).then(|| Evidence::new(weight, format!("it has {reason}")))
}

/// The steps that make `key`, if it is affine: none at all where each letter stands for itself.
pub(super) fn steps_for(key: &Key, alphabet: &Alphabet) -> Option<Vec<Step>> {
    /// Some a and b fit any fewer letters too easily.
    const FEWEST_LETTERS: usize = 5;
    let size = alphabet.letters().len();
    let pair = |(symbol, letter): (&str, char)| {
        Some((usize::from(alphabet.index(letter)?), usize::from(alphabet.index(symbol.parse().ok()?)?)))
    };
    let pairs: Vec<(usize, usize)> = key.iter().map(pair).collect::<Option<_>>()?;
    let fits = |&(times, plus): &(usize, usize)| {
        pairs.iter().all(|&(plain, cipher)| (times * plain + plus) % size == cipher)
    };
    let step = match keys(size).find(fits)? {
        (1, 0) => return Some(Vec::new()),
        (1, plus) => Step::new(CAESAR.name, plus.to_string()),
        _ if fits(&(size - 1, size - 1)) => Step::new(ATBASH.name, ""),
        _ if pairs.len() < FEWEST_LETTERS => return None,
        (times, plus) => Step::new(AFFINE.name, format!("{times},{plus}")),
    };
    Some(vec![step])
}
