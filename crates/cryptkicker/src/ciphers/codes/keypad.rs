//! The letters on a telephone's keys: tapped out, given as key and place, or with one digit each.

use super::predict::predict;
use super::spelling::{self, Gaps};
use super::{CODE, sample};
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Part;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::{Cipher, Data};
use crate::text::Tokens;

const KEYS: [&str; 8] = ["abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"];
const DASHED: Gaps = Gaps { letters: "-", words: " " };
const JOINED: Gaps = Gaps { letters: "", words: " " };
/// What each code says that is a letter's, and each digit of a text that has no 1.
const CODE_OF_LETTER: f64 = 1.4;
const KEY_OF_LETTERS: f64 = 0.5;
/// The nats by which a letter is chosen freely, where only its key is known.
const FREE_CHOICE: f64 = 0.9;
/// Guessing the words takes some microseconds a digit, and cannot be stopped.
const LONGEST_GUESSED: usize = 20_000;

pub(in crate::ciphers) static MULTI_TAP: Cipher = Cipher {
    name: "multi-tap",
    title: "telephone multi-tap",
    summary: "Each letter is its key, pressed once for each place along it, so C is 222. 0 is the space. \
              With joined nothing parts the letters.",
    key: &[Part::variant(&["joined"])],
    key_form: "empty, or joined",
    takes: Data::Letters,
    frequency: 30,
    apply: |job| if job.key.lone_option("joined") { guessed(job, taps) } else { exact(job, taps) },
    method: Method::Peel(|it| {
        let parted = peel(it.text, taps, "its numbers are one key of a telephone, pressed again and again");
        let digits = keys_only(it.text).unwrap_or_default();
        // Two letters in five take more than one press.
        let repeats = digits.windows(2).filter(|pair| pair[0] == pair[1]).count();
        let joined = Peel::new("joined", KEY_OF_LETTERS * digits.len() as f64, "its digits come in runs");
        Vec::from_iter(parted.or((3 * repeats > digits.len()).then_some(joined)))
    }),
    ..CODE
};

pub(in crate::ciphers) static KEYPAD: Cipher = Cipher {
    name: "keypad",
    title: "telephone key and place",
    summary: "Each letter is its key and its place on that key, so C is 23.",
    takes: Data::Letters,
    apply: |job| exact(job, key_and_place),
    method: Method::Peel(|it| {
        Vec::from_iter(peel(it.text, key_and_place, "its numbers are keys and places on them"))
    }),
    ..CODE
};

pub(in crate::ciphers) static T9: Cipher = Cipher {
    name: "t9",
    title: "telephone keys",
    summary: "Each letter is just its key, so A, B and C are all 2. Deciphering gives the likeliest words.",
    takes: Data::Letters,
    frequency: 30,
    apply: |job| guessed(job, |key, _| key.into()),
    method: Method::Peel(|it| {
        let peel = |digits: Vec<u8>| {
            let count = digits.len() as f64;
            Peel {
                extra: -FREE_CHOICE * count,
                ..Peel::new("", KEY_OF_LETTERS * count, "its digits are 2 to 9")
            }
        };
        Vec::from_iter(keys_only(it.text).map(peel))
    }),
    ..CODE
};

/// Writes a letter, given its key and its place there from 1.
type Form = fn(char, usize) -> String;

fn taps(key: char, place: usize) -> String {
    key.to_string().repeat(place)
}

fn key_and_place(key: char, place: usize) -> String {
    format!("{key}{place}")
}

fn table(form: Form) -> Vec<(char, String)> {
    let codes = |(key, letters): (char, &'static str)| {
        letters.chars().zip(1..).map(move |(it, at)| (it, form(key, at)))
    };
    ('2'..).zip(KEYS).flat_map(codes).collect()
}

fn write(job: &mut Job, table: &[(char, String)], gaps: Gaps) -> Result<String, Fault> {
    job.merges = Merges::only('a'..='z', &[], Spaces::Words);
    let code = |letter| table.iter().find(|pair| pair.0 == letter).map(|pair| pair.1.clone());
    gaps.write(job, &spelling::lines(job.text, &job.merges), code)
}

fn sign(table: &[(char, String)], code: &str) -> Option<char> {
    table
        .iter()
        .find(|pair| pair.1 == code)
        .map(|pair| pair.0)
        .or(code.trim_matches('0').is_empty().then_some(' '))
}

fn exact(job: &mut Job, form: Form) -> Result<String, Fault> {
    let table = table(form);
    if job.way == Way::Encipher {
        return write(job, &table, DASHED);
    }
    let letter = |code: &str| sign(&table, code).map(String::from);
    let as_found =
        || Tokens::new(job.text, |it| it.is_ascii_digit()).rewrite(|it| letter(it).unwrap_or(it.into()));
    Ok(DASHED.read(job.text, letter).unwrap_or_else(as_found))
}

fn guessed(job: &mut Job, form: Form) -> Result<String, Fault> {
    let table = table(form);
    if job.text.len() > LONGEST_GUESSED {
        return Err(Fault::Limit(format!(
            "the text has over {LONGEST_GUESSED} characters; give it in parts"
        )));
    }
    if job.way == Way::Encipher {
        let written = write(job, &table, JOINED);
        (job.merges.spellings, job.merges.spaces) = (table, Spaces::Dropped);
        return written;
    }
    let (plain, doubt) = predict(&job.text.replace('0', " "), &table, job.model);
    job.ambiguity.doubt = doubt;
    Ok(plain)
}

fn peel(text: &str, form: Form, reason: &str) -> Option<Peel> {
    const FEWEST: usize = 3;
    let text = Some(sample(text)).filter(|text| !text.contains(char::is_alphabetic))?;
    let (table, tokens) = (table(form), Tokens::new(text, |digit| digit.is_ascii_digit()));
    let (all, known) =
        (tokens.iter().count(), tokens.iter().filter(|code| sign(&table, code).is_some()).count());
    let is_it = known >= FEWEST && 20 * known >= 19 * all && super::is_varied(tokens.iter());
    is_it.then(|| Peel::new("", CODE_OF_LETTER * known as f64, reason))
}

/// The digits of a short text that has only the keys of letters, with spaces or noughts between words.
fn keys_only(text: &str) -> Option<Vec<u8>> {
    /// Some word fits nearly any fewer.
    const FEWEST: usize = 7;
    const LONGEST_NUMBER: usize = 3;
    let is_it = text.len() <= LONGEST_GUESSED && text.bytes().all(|it| b"023456789 \n.,?!'-".contains(&it));
    let digits = || text.bytes().filter(|digit| (b'2'..=b'9').contains(digit)).collect::<Vec<u8>>();
    // The numbers of a cipher are short and all alike, as words are not.
    let is_it = is_it && text.split([' ', '0', '\n', '-', ',', '.']).any(|run| run.len() > LONGEST_NUMBER);
    is_it.then(digits).filter(|digits| digits.len() >= FEWEST)
}
