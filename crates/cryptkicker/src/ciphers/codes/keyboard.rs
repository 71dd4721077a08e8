//! Typing with the hands in the wrong place.

use super::look;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Way};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Data, Effect, Family};
use crate::{Alphabet, Model};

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

const STOPS: [char; 2] = ['.', ','];
/// Against those having been typed rightly.
const RIGHT_STOPS: f64 = 0.5;

pub(in crate::ciphers) static KEYBOARD: Cipher = Cipher {
    name: "keyboard",
    title: "keyboard shift",
    family: Family::Codes,
    summary: "Each key is typed some places to the right on QWERTY, or for Russian on ЙЦУКЕН. A row wraps round, \
              and with letters it has only its letters. With stops, commas and full stops were typed rightly.",
    key: &[Part::new("number of places", Marks), Part::variant(&["letters"]), Part::variant(&["stops"])],
    key_form: "the places to the right, then any of letters and stops",
    example: "1",
    takes: Data::Text,
    effect: Effect::Encodes,
    frequency: 50,
    recipe: None,
    apply: |job| {
        let rows = if job.key.option("letters") { &LETTERS } else { rows(job.alphabet) };
        let (keeps_stops, places) = (job.key.option("stops"), job.key.required()?);
        let places: i8 =
            places.parse().map_err(|_| Fault::Key(format!("\"{places}\" is not a small whole number")))?;
        let retype = |text: &str, places: isize, model: Option<&Model>| match typist(rows, places) {
            typed if keeps_stops => {
                text.split_inclusive(char::is_whitespace).map(|it| word(it, &typed, model)).collect()
            }
            typed => text.chars().map(typed).collect::<String>(),
        };
        let read = |text: &str| retype(text, -isize::from(places), Some(job.model));
        if job.way == Way::Decipher {
            return Ok(read(job.text));
        }
        let unclear =
            || Fault::Limit("a word's last letter would be taken for a stop; leave out stops".into());
        Some(retype(job.text, places.into(), None))
            .filter(|it| !keeps_stops || read(it) == job.text)
            .ok_or_else(unclear)
    },
    method: Method::Peel(|subject| {
        let Subject { text, alphabet, .. } = *subject;
        // Most keys beside a letter are letters.
        let visible = || super::sample(text).chars().filter(|mark| !mark.is_whitespace());
        if 2 * visible().filter(|mark| mark.is_alphabetic()).count() < visible().count() {
            return Vec::new();
        }
        let layouts = [(rows(alphabet), ""), (&LETTERS[..], ",letters")];
        let keys = layouts.into_iter().flat_map(|(rows, option)| {
            [1, -1, 2, -2].map(|places| (format!("{places}{option}"), typist(rows, -places)))
        });
        let mut peels =
            look::peels(subject, keys, "1", "the keys beside its own are the language's commonest letters");
        let has_stops = super::sample(text).split_whitespace().any(|word| word.ends_with(STOPS));
        let rightly = |best: &Peel| Peel {
            key: format!("{},stops", best.key),
            extra: best.extra - RIGHT_STOPS,
            ..best.clone()
        };
        peels.extend(peels.first().filter(|best| has_stops && !best.key.contains(',')).map(rightly));
        peels
    }),
    ..Cipher::USUAL
};

/// A word with the space after it, and any stop at its end as it is. A model can tell that the stop is a letter.
fn word(written: &str, typed: impl Fn(char) -> char, model: Option<&Model>) -> String {
    let retyped = |text: &str| text.chars().map(&typed).collect::<String>();
    let cost = |text: &str| {
        let codes: Option<Vec<u8>> = retyped(text).chars().map(|it| model?.alphabet().index(it)).collect();
        model?.tables().lexicon.walk(codes?).filter(|node| node.is_word()).map(|node| node.cost())
    };
    let whole = written.trim_end();
    let is_letter = |stem: &str| cost(whole).is_some_and(|own| cost(stem).is_none_or(|other| own < other));
    let stem = whole.strip_suffix(STOPS).filter(|stem| !is_letter(stem)).unwrap_or(whole);
    retyped(stem) + &written[stem.len()..]
}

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
