//! Typing with the hands in the wrong place.

use super::look;
use crate::Alphabet;
use crate::ciphers::attack::Method;
use crate::ciphers::job::{Fault, Way};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::{Cipher, Data, Effect, Family};

const QWERTY: [&str; 8] = [
    "`1234567890-=",
    "qwertyuiop[]\\",
    "asdfghjkl;'",
    "zxcvbnm,./",
    "~!@#$%^&*()_+",
    "QWERTYUIOP{}|",
    "ASDFGHJKL:\"",
    "ZXCVBNM<>?",
];
const RUSSIAN: [&str; 6] =
    ["йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю.", "ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮ,"];
/// Rows of letters alone, round which some puzzles wrap.
const LETTERS: [&str; 6] = ["qwertyuiop", "asdfghjkl", "zxcvbnm", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];

pub(in crate::ciphers) static KEYBOARD: Cipher = Cipher {
    name: "keyboard",
    title: "keyboard shift",
    family: Family::Codes,
    summary: "Each key is typed some places to the right on QWERTY, or for Russian on ЙЦУКЕН. A row wraps round, \
              and with letters it has only its letters.",
    key: &[Part::new("number of places", Marks), Part::variant(&["letters"])],
    key_form: "the places to the right, then optionally letters",
    example: "1",
    takes: Data::Text,
    effect: Effect::Encodes,
    frequency: 50,
    recipe: None,
    apply: |job| {
        let rows = if job.key.option("letters") { &LETTERS } else { rows(job.alphabet) };
        let places = job.key.required()?;
        let places: i8 =
            places.parse().map_err(|_| Fault::Key(format!("\"{places}\" is not a small whole number")))?;
        let typed = typist(rows, if job.way == Way::Encipher { places.into() } else { -isize::from(places) });
        Ok(job.text.chars().map(typed).collect())
    },
    method: Method::Peel(|text, alphabet, model| {
        // Most keys beside a letter are letters.
        let visible = || super::sample(text).chars().filter(|mark| !mark.is_whitespace());
        if 2 * visible().filter(|mark| mark.is_alphabetic()).count() < visible().count() {
            return Vec::new();
        }
        let layouts = [(rows(alphabet), ""), (&LETTERS[..], ",letters")];
        let keys = layouts.into_iter().flat_map(|(rows, option)| {
            [1, -1, 2, -2].map(|places| (format!("{places}{option}"), typist(rows, -places)))
        });
        look::peels(text, model, keys, "1", "the keys beside its own are the language's commonest letters")
    }),
    ..Cipher::USUAL
};

fn rows(alphabet: &Alphabet) -> &'static [&'static str] {
    if alphabet.index('я').is_some() { &RUSSIAN } else { &QWERTY }
}

/// What comes out for each key.
fn typist(rows: &[&str], places: isize) -> impl Fn(char) -> char + use<> {
    let mut pairs: Vec<(char, char)> = Vec::new();
    for row in rows {
        let turn = places.rem_euclid(row.chars().count() as isize) as usize;
        pairs.extend(row.chars().zip(row.chars().cycle().skip(turn)));
    }
    pairs.sort_unstable();
    move |key| pairs.binary_search_by_key(&key, |pair| pair.0).map_or(key, |place| pairs[place].1)
}
