//! The kinds of puzzle that are made, and how their keys are drawn.

use anyhow::{Context, Result};
use cryptkicker::ciphers::{self, Cipher, Step};
use cryptkicker::languages::english;
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Puzzle;

/// A kind is its number of letters, `spaced` if it keeps its word breaks, and then its steps in the order of
/// enciphering. In a key, `w5-9` is a word of so many letters, `r5-9` one that repeats a letter, `l5-9` letters at
/// random, `o5-9` an order of so many columns, `n5-9` a number, `x5-9` bytes, and `sABC` those characters shuffled.
const KINDS: [&str; 36] = [
    "1000 substitution:sABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "30 affine:n3-23,n1-25",
    "40 spaced vigenere:w4-7",
    "60 vigenere:w4-8",
    "150 vigenere:l8-15",
    "80 beaufort:w5-9",
    "80 porta:w5-9",
    "80 autokey:w5-9",
    "150 progressive:w5-9,n1-5",
    "60 railfence:n3-7,n0-3",
    "100 columnar:o5-10",
    "300 columnar:o11-20",
    "100 permutation:o4-9",
    "150 myszkowski:r5-9",
    "150 amsco:n1-2,o4-8",
    "25 spaced morse:",
    "40 spaced caesar:n1-25 morse:",
    "80 spaced vigenere:w5-9 base64:",
    "40 spaced caesar:n1-25 hex: base64: reverse:",
    "100 substitution:sABCDEFGHIJKLMNOPQRSTUVWXYZ reverse:",
    "150 vigenere:w5-9 reverse:",
    "600 substitution:sABCDEFGHIJKLMNOPQRSTUVWXYZ permutation:o4-7",
    "600 substitution:sABCDEFGHIJKLMNOPQRSTUVWXYZ columnar:o4-7",
    "400 quagmire:w5-9,w5-9,w5-8",
    "80 playfair:w5-9",
    "300 playfair:sABCDEFGHIKLMNOPQRSTUVWXYZ",
    "500 four-square:sABCDEFGHIKLMNOPQRSTUVWXYZ,sABCDEFGHIKLMNOPQRSTUVWXYZ",
    "100 bifid:w5-9,n4-9",
    "400 bifid:sABCDEFGHIKLMNOPQRSTUVWXYZ,n4-9",
    "40 hill:l4-4",
    "200 hill:l9-9",
    "100 nihilist:w5-9,w4-7",
    "400 adfgx:sABCDEFGHIKLMNOPQRSTUVWXYZ,o5-8",
    "60 fractionated-morse:w5-9",
    "40 morbit:s123456789",
    "150 columnar:w5-7 columnar:w5-7",
];
/// Any other cipher gets its example key, and this many letters.
const EXAMPLE_LETTERS: usize = 400;
const STACK_LETTERS: usize = 120;
/// Hill refuses most matrices, but not this many in a row.
const DRAWS: usize = 100;

pub struct Kind {
    letters: usize,
    is_spaced: bool,
    steps: Vec<(String, String)>,
    /// It also has a message of another length under the same steps.
    has_second: bool,
}

impl Kind {
    fn new(written: &str) -> Self {
        let steps = written.split(' ').filter_map(|step| step.split_once(':'));
        Self {
            letters: written.split(' ').next().and_then(|letters| letters.parse().ok()).unwrap_or_default(),
            is_spaced: written.contains(" spaced "),
            steps: steps.map(|(name, key)| (name.into(), key.into())).collect(),
            has_second: false,
        }
    }
}

/// The others change only digits, or give bytes, and are in the set of exact answers.
fn in_prose() -> impl Iterator<Item = &'static Cipher> {
    let is_for_digits = |name: &str| ["rot5", "rot18", "shift-key"].contains(&name);
    ciphers::all().filter(move |it| !is_for_digits(it.name) && !Step::new(it.name, "").gives_bytes())
}

pub fn every_cipher() -> Vec<Kind> {
    let mut kinds: Vec<Kind> = KINDS.map(Kind::new).into();
    for cipher in in_prose() {
        if !kinds.iter().any(|kind| kind.steps.len() == 1 && kind.steps[0].0 == cipher.name) {
            let steps = vec![(cipher.name.into(), cipher.example.into())];
            kinds.push(Kind { letters: EXAMPLE_LETTERS, is_spaced: true, steps, has_second: false });
        }
    }
    kinds
}

/// A cipher that replaces letters and one that moves them, in either order, and two that move; bare and in Base64.
pub fn stacks() -> Vec<Kind> {
    let movers = ["reverse:", "railfence:n2-5", "columnar:w4-6"];
    let under = ["caesar:n1-25", "atbash:", "vigenere:w4-6"].map(|inner| movers.map(|outer| (inner, outer)));
    let over = movers.map(|inner| ["vigenere:w4-6", "railfence:n2-5"].map(|outer| (inner, outer)));
    let pairs = under.as_flattened().iter().chain(over.as_flattened()).chain([&("atbash:", "vigenere:w4-6")]);
    let written = pairs.flat_map(|(inner, outer)| {
        [
            format!("{STACK_LETTERS} {inner} {outer}"),
            format!("{STACK_LETTERS} spaced {inner} {outer} base64:"),
        ]
    });
    written.map(|written| Kind { has_second: true, ..Kind::new(&written) }).collect()
}

/// What puzzles are made from, in capitals.
pub struct Source {
    lines: Vec<String>,
    pub words: Vec<String>,
}

impl Source {
    pub fn new(lines: &[&str], words: &str) -> Self {
        let is_usable = |line: &&&str| {
            line.is_ascii() && !line.contains(|it: char| it.is_ascii_digit() || "&%$+".contains(it))
        };
        let words = words.split_whitespace().filter(|word| word.chars().all(char::is_alphabetic));
        let lines = lines.iter().filter(is_usable).map(|line| line.to_uppercase()).collect();
        Self { lines, words: words.map(str::to_uppercase).collect() }
    }

    /// Whole lines with so many letters between them, give or take a sixth.
    pub fn passage(&self, letters: usize, random: &mut Random) -> Option<String> {
        let count = |text: &str| text.matches(char::is_alphabetic).count();
        (0..100 * DRAWS).find_map(|_| {
            let mut text = self.lines.choose(random)?.clone();
            while 6 * count(&text) < 5 * letters {
                text = format!("{text} {}", self.lines.choose(random)?);
            }
            (6 * count(&text) <= 7 * letters).then_some(text)
        })
    }
}

pub fn make(kinds: Vec<Kind>, source: &Source, count: usize, seed: u64) -> Result<Vec<Puzzle>> {
    let (random, mut puzzles) = (&mut Random::seed_from_u64(seed), Vec::new());
    for kind in kinds.iter().flat_map(|kind| std::iter::repeat_n(kind, count)) {
        let steps = (0..DRAWS).find_map(|_| {
            let step = |(name, key): &(String, String)| {
                let parts: Vec<_> =
                    key.split(',').map(|part| draw(part, &source.words, random)).collect::<Option<_>>()?;
                Step::new(name, parts.join(",")).checked(english()).ok()
            };
            kind.steps.iter().map(step).collect::<Option<Vec<Step>>>()
        });
        let steps = steps.context("no key can be drawn; check common-words.txt")?;
        let mut message = |letters: usize| {
            let plain =
                source.passage(letters, random).context("no passage fits; check text/en-quotes.txt")?;
            anyhow::Ok((encipher(&plain, &steps, kind.is_spaced)?, plain))
        };
        let (cipher, plain) = message(kind.letters)?;
        let second = kind.has_second.then(|| message(kind.letters * 3 / 2)).transpose()?;
        let names: Vec<&str> = steps.iter().map(|step| &*step.name).collect();
        puzzles.push(Puzzle {
            id: None,
            kind: format!("{}/{}", names.join("+"), kind.letters),
            cipher,
            plain,
            steps,
            exact: false,
            second,
        });
    }
    Ok(puzzles)
}

pub fn draw(part: &str, words: &[String], random: &mut Random) -> Option<String> {
    let range = part.get(1..).and_then(|range| range.split_once('-'));
    let range = range.and_then(|(least, most)| Some(least.parse::<usize>().ok()?..=most.parse().ok()?));
    let Some(range) = range else {
        let Some(mut pack) = part
            .strip_prefix('s')
            .filter(|pack| !pack.contains(char::is_lowercase))
            .map(|pack| Vec::from_iter(pack.chars()))
        else {
            return Some(part.into());
        };
        pack.shuffle(random);
        return Some(String::from_iter(pack));
    };
    let has_repeat = |word: &str| word.chars().any(|letter| word.matches(letter).count() > 1);
    let size = random.random_range(range);
    Some(match part.chars().next()? {
        'n' => size.to_string(),
        'x' => (0..size).fold("0x".into(), |key, _| format!("{key}{:02x}", random.random_range(1..=u8::MAX))),
        'l' => (0..size).map(|_| random.random_range('A'..='Z')).collect(),
        'o' => {
            let mut ranks: Vec<String> = (1..=size).map(|rank| rank.to_string()).collect();
            ranks.shuffle(random);
            ranks.join(",")
        }
        kind => words
            .iter()
            .filter(|it| it.len() == size && (kind == 'w' || has_repeat(it)))
            .choose(random)?
            .clone(),
    })
}

/// Unless it is spaced, a ciphertext of letters comes in groups of five.
fn encipher(plain: &str, steps: &[Step], is_spaced: bool) -> Result<String> {
    let text = ciphers::encipher(plain, steps, english())?.text;
    if is_spaced || !text.contains(char::is_alphabetic) {
        return Ok(text);
    }
    let letters: Vec<char> = text.chars().filter(|it| it.is_alphanumeric()).collect();
    Ok(letters.chunks(5).map(String::from_iter).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cipher_has_a_puzzle() {
        let lines = ["The ferry was late again today", "We walked along the harbour wall in the rain"];
        let words = "boat lemon harbor harbour lanterns telescope apple letter balloon";
        let puzzles = make(every_cipher(), &Source::new(&lines, words), 1, 1).unwrap();
        for cipher in in_prose() {
            assert!(puzzles.iter().any(|puzzle| puzzle.steps[0].name == cipher.name), "{}", cipher.name);
        }
    }
}
