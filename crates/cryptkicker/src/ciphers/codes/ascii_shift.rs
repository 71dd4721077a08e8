//! A shift over all of printable ASCII, as ROT47 is.

use std::collections::BTreeSet;

use super::{look, sample};
use crate::ciphers::attack::Method;
use crate::ciphers::job::Way;
use crate::ciphers::keys::Kind::Shift;
use crate::ciphers::keys::Part;
use crate::ciphers::{Cipher, Data, Effect, Family};

/// Fewer different characters, as in `... !`, are punctuation and no message.
const FEWEST_KINDS: usize = 3;

pub(in crate::ciphers) static ASCII_SHIFT: Cipher = Cipher {
    name: "ascii-shift",
    title: "ASCII shift",
    family: Family::Codes,
    summary: "Each character from ! to ~ moves along that range. 47 is ROT47. With space, the range starts at the \
              space. With letters, those go round the alphabet, and the others round what is left.",
    key: &[Part::new("shift", Shift), Part::variant(&["space"]), Part::variant(&["letters"])],
    key_form: "the shift, then any of space and letters",
    example: "47",
    takes: Data::Text,
    effect: Effect::Encodes,
    frequency: 135,
    recipe: None,
    apply: |job| {
        let first = if job.key.option("space") { b' ' } else { b'!' };
        let keeps_letters = job.key.option("letters");
        let shift = job.key.shift(size(first))? as isize;
        let moved = mover(first, keeps_letters, if job.way == Way::Encipher { shift } else { -shift });
        Ok(job.text.chars().map(moved).collect())
    },
    method: Method::Peel(|subject| {
        let text = subject.text;
        // Prose has no mark before a letter but these, and a shift that kept it so would be Caesar's.
        let is_odd = |pair: &[u8]| {
            !pair[0].is_ascii_alphabetic() && !b" \n'-\"(".contains(&pair[0]) && pair[1].is_ascii_graphic()
        };
        let kinds: BTreeSet<u8> = sample(text).bytes().filter(u8::is_ascii_graphic).collect();
        if kinds.len() < FEWEST_KINDS
            || kinds.iter().all(u8::is_ascii_digit)
            || !sample(text).is_ascii()
            || !sample(text).as_bytes().windows(2).any(is_odd)
        {
            return Vec::new();
        }
        // Letters that go round are a Caesar shift, unless the space has moved with them.
        let is_space = |shift: u8| !text.contains(' ') && sample(text).contains(char::from(b' ' + shift));
        let wrapping = (1..26).filter(|&shift| is_space(shift)).map(|shift| (b' ', ",space,letters", shift));
        let whole = [(b'!', ""), (b' ', ",space")]
            .map(|(first, options)| (1..size(first) as u8).map(move |it| (first, options, it)));
        let keys = whole.into_iter().flatten().chain(wrapping).map(|(first, options, shift)| {
            (format!("{shift}{options}"), mover(first, options.ends_with("letters"), -isize::from(shift)))
        });
        look::peels(subject, keys, "47", "moved along ASCII, its marks become letters")
    }),
    ..Cipher::USUAL
};

fn size(first: u8) -> usize {
    usize::from(b'~' - first) + 1
}

/// What each character becomes.
fn mover(first: u8, keeps_letters: bool, shift: isize) -> impl Fn(char) -> char {
    let mut table: [u8; 128] = std::array::from_fn(|code| code as u8);
    let kinds: &[fn(&u8) -> bool] = match keeps_letters {
        true => &[u8::is_ascii_lowercase, u8::is_ascii_uppercase, |code| !code.is_ascii_alphabetic()],
        false => &[|_| true],
    };
    for kind in kinds {
        let ring: Vec<u8> = (first..=b'~').filter(kind).collect();
        let (head, tail) = ring.split_at(shift.rem_euclid(ring.len() as isize) as usize);
        ring.iter().zip(tail.iter().chain(head)).for_each(|(&code, &moved)| table[usize::from(code)] = moved);
    }
    move |character| table.get(character as usize).map_or(character, |&code| code.into())
}
