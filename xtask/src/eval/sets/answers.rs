//! Puzzles whose answer must be right in every character: flags, coordinates, links and the codes of locks.

use anyhow::{Context, Result};
use cryptkicker::ciphers::{self, Step};
use cryptkicker::languages::english;
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Puzzle;
use super::kinds::{Source, draw};

/// The kinds of answer, and then the steps that are put over each, written as in [`super::kinds`].
const KINDS: [&str; 38] = [
    "flag place link | base64:",
    "flag place | base32:",
    "flag | base32hex:",
    "flag | base45:",
    "flag words | base58:",
    "flag | base62:",
    "flag words | base85:",
    "flag | z85:",
    "flag | base91:",
    "flag | uuencode:",
    "flag place link | hex:",
    "flag place | decimal:",
    "place lock | binary:",
    "flag words | octal:",
    "flag | integer:",
    "flag | escapes:",
    "link | html:",
    "flag | base64:braces",
    "flag | utf16: base64:",
    "flag prose | gzip: base64:",
    "flag words | xor:x1-1 hex:",
    "flag | xor:x2-4 hex:",
    "prose | xor:x5-20 base64:",
    "place lock | morse:",
    "flag link | caesar:13",
    "place | rot18:",
    "flag place | ascii-shift:47",
    "place | shift-key:",
    "flag | vigenere:w3-6",
    "flag | railfence:n2-5,marks",
    "words | decimal: ascii-shift:47",
    "words | binary: morse:",
    "words place | braille:",
    "words | baudot:",
    "words | nato:",
    "words | multi-tap:",
    "words | t9:",
    "flag | brainfuck:",
];

pub fn make(source: &Source, count: usize, seed: u64) -> Result<Vec<Puzzle>> {
    let (random, mut puzzles) = (&mut Random::seed_from_u64(seed), Vec::new());
    for (answers, written) in KINDS.iter().filter_map(|kind| kind.split_once(" | ")) {
        for kind in answers.split(' ').flat_map(|kind| std::iter::repeat_n(kind, count)) {
            let step = |step: &str| {
                let (name, key) = step.split_once(':')?;
                let parts: Option<Vec<_>> =
                    key.split(',').map(|part| draw(part, &source.words, random)).collect();
                Some(Step::new(name, parts?.join(",")))
            };
            let steps: Vec<Step> =
                written.split(' ').map(step).collect::<Option<_>>().context("no key can be drawn")?;
            let plain = answer(kind, source, random).context("the texts are too few for an answer")?;
            let cipher = ciphers::encipher(&plain, &steps, english())?.text;
            let kind = format!("{}/{kind}", written.replace(' ', "+"));
            puzzles.push(Puzzle { id: None, kind, cipher, plain, steps, exact: true, second: None });
        }
    }
    Ok(puzzles)
}

fn answer(kind: &str, source: &Source, random: &mut Random) -> Option<String> {
    let word = |random: &mut Random| Some(draw("w3-8", &source.words, random)?.to_lowercase());
    Some(match kind {
        "flag" => {
            let words: Vec<_> =
                (0..random.random_range(4..=6)).map(|_| word(random)).collect::<Option<_>>()?;
            let digits = if random.random_bool(0.6) { "43105" } else { "" };
            let body = "aeios"
                .chars()
                .zip(digits.chars())
                .fold(words.join("_"), |body, (letter, digit)| body.replace(letter, &digit.to_string()));
            format!("{}{{{body}}}", ["flag", "picoCTF", "CTF", "HTB"].choose(random)?)
        }
        "place" => {
            let [north, east] = [(); 2].map(|()| f64::from(random.random_range(0..60_000)) / 1e3);
            let (latitude, longitude) = (random.random_range(10..70), random.random_range(0..130));
            let [up, across] =
                [["N", "S"], ["E", "W"]].map(|sides| sides[usize::from(random.random_bool(0.3))]);
            format!("{up} {latitude} {north:06.3} {across} {longitude:03} {east:06.3}")
        }
        "lock" => (0..random.random_range(4..=6)).map(|_| random.random_range('0'..='9')).collect(),
        "link" => format!(
            "https://{}.example.org/{}?id={}",
            word(random)?,
            word(random)?,
            random.random_range(0..1_000_000)
        ),
        "prose" => source.passage(400, random)?.to_lowercase(),
        _ => {
            let bare = source
                .passage(45, random)?
                .replace('-', " ")
                .replace(|it: char| it.is_ascii_punctuation(), "");
            bare.split_whitespace().collect::<Vec<_>>().join(" ")
        }
    })
}
