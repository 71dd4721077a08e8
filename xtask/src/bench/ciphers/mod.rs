//! Each family of ciphers beside its textbook attack. A new family is a file, and an entry in [`KINDS`].

mod club;
mod codes;
mod enigma;
mod periodic;
mod squares;
mod transposition;

use std::time::Instant;

use anyhow::{Result, ensure};
use cryptkicker::ciphers::{self, Step};
use cryptkicker::languages::english;
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rayon::prelude::*;

use super::process::{Finished, Kicker};
use super::sentences;
use crate::climber::Climber;
use crate::puzzle::{self, Spacing};

const KINDS: &[Kind] = &[
    periodic::VIGENERE,
    transposition::COLUMNAR,
    squares::PLAYFAIR,
    club::SLIDEFAIR,
    club::DOUBLE_COLUMNAR,
    club::TRIFID,
    codes::BASE64,
    codes::HEX,
];
/// Those that are also timed on one long text.
const LONG_KINDS: &[Kind] = &[periodic::VIGENERE, codes::BASE64];
/// Between the keys of a cipher that is used twice.
const THEN: &str = " then ";
const LONG_BYTES: usize = 1_000_000;

/// A kind of puzzle, and the attack that a textbook gives for it.
struct Kind {
    cipher: &'static str,
    /// Its keys in words, if it has any.
    keys: &'static str,
    key: fn(&mut Random) -> String,
    /// The length of a plaintext.
    characters: usize,
    spacing: Spacing,
    /// Is told the cipher and the language, but not the key or its length.
    textbook: fn(&str, &Statistics, &mut Random) -> String,
}

/// What the textbook attacks know of English. It comes from the solver's model, so only the methods differ.
struct Statistics {
    frequencies: Vec<f64>,
    four_grams: Climber,
}

struct Bench<'t> {
    kicker: Kicker,
    sentences: Vec<&'t str>,
    statistics: Statistics,
    random: Random,
}

pub fn run_enigma(seed: u64) -> Result<()> {
    enigma::settings_a_second(&mut Bench::new("", seed)?)
}

pub fn run(seed: u64, lines: usize) -> Result<()> {
    ensure!(lines > 0, "there is nothing to time; give --lines 1 or more");
    let text = sentences::read()?;
    let mut bench = Bench::new(&text, seed)?;
    println!(
        "\n| Family | Puzzles | Read | Mean (ms) | Read when told | Mean when told (ms) | Textbook read | Textbook (ms) | Times as long | When told |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    KINDS.iter().try_for_each(|kind| bench.many_lines(kind, lines))?;
    squares::keys_a_second(&mut bench)?;
    println!("\n| Long text | Time (s) | Peak memory (MB) | Textbook (s) | Times as long |");
    println!("|---|--:|--:|--:|--:|");
    LONG_KINDS.iter().try_for_each(|kind| bench.long_text(kind))
}

impl<'t> Bench<'t> {
    fn new(sentences: &'t str, seed: u64) -> Result<Self> {
        let (sentences, random) = (sentences.lines().collect(), Random::seed_from_u64(seed));
        Ok(Self { kicker: Kicker::build()?, sentences, statistics: Statistics::new()?, random })
    }

    /// Both sides share the puzzles among all cores.
    fn many_lines(&mut self, kind: &Kind, count: usize) -> Result<()> {
        let puzzles = (0..count).map(|_| kind.puzzle(&self.sentences, kind.characters, &mut self.random));
        let (plains, puzzles): (Vec<_>, Vec<_>) = puzzles.collect::<Result<_>>()?;
        let score = |answers: Vec<String>, seconds: f64| {
            let read = plains.iter().zip(&answers).filter(|(plain, answer)| reads(answer, plain)).count();
            (read, seconds * 1e3 / count as f64)
        };
        let solve = |flags: &[&str]| {
            let args = [&["solve", "--lines"], flags].concat();
            let Finished { output, usage } = self.kicker.run_on(&puzzles.join("\n"), &args)?;
            ensure!(output.lines().count() == count, "--lines did not give one answer a line");
            Ok(score(output.lines().map(String::from).collect(), usage.seconds))
        };
        let (read, ours) = solve(&[])?;
        let (read_when_told, told) = solve(&["--cipher", kind.cipher, "--lang", "en"])?;

        let (seed, start) = (self.random.random(), Instant::now());
        let attack =
            |cipher: &String| (kind.textbook)(cipher, &self.statistics, &mut Random::seed_from_u64(seed));
        let answers = puzzles.par_iter().map(attack).collect();
        let (textbook_read, baseline) = score(answers, start.elapsed().as_secs_f64());
        println!(
            "| {} | {} | {read} of {count} | {ours:.1} | {read_when_told} of {count} | {told:.1} | {textbook_read} of {count} | {baseline:.3} | {:.2}× | {:.2}× |",
            ciphers::by_name(kind.cipher)?.family.name(),
            kind.describe(&format!("{} characters", kind.characters))?,
            ours / baseline,
            told / baseline
        );
        Ok(())
    }

    fn long_text(&mut self, kind: &Kind) -> Result<()> {
        let name = kind.describe(&format!("{} MB", LONG_BYTES / 1_000_000))?;
        let (plain, cipher) = kind.puzzle(&self.sentences, LONG_BYTES, &mut self.random)?;
        let Finished { output, usage } = self.kicker.run_on(&cipher, &["solve"])?;
        ensure!(reads(&output, &plain), "solve misread {name}");
        let start = Instant::now();
        // Some keys fool it, which takes it no less time.
        std::hint::black_box((kind.textbook)(&cipher, &self.statistics, &mut self.random));
        let baseline = start.elapsed().as_secs_f64();
        println!(
            "| {name} | {:.2} | {:.0} | {baseline:.4} | {:.1}× |",
            usage.seconds,
            usage.megabytes,
            usage.seconds / baseline
        );
        Ok(())
    }
}

impl Kind {
    /// A plaintext on one line, and its ciphertext under a new key.
    fn puzzle(&self, sentences: &[&str], characters: usize, random: &mut Random) -> Result<(String, String)> {
        let text = sentences::long_text(sentences, characters, self.spacing, random).replace('\n', " ");
        let plain: String = text.chars().take(characters).collect();
        let steps = Vec::from_iter((self.key)(random).split(THEN).map(|key| Step::new(self.cipher, key)));
        let cipher = ciphers::encipher(&plain, &steps, english())?;
        Ok((plain, cipher.text))
    }

    fn describe(&self, size: &str) -> Result<String> {
        let parts = [ciphers::by_name(self.cipher)?.title, self.keys, size, self.spacing.name()];
        Ok(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", "))
    }
}

impl Statistics {
    fn new() -> Result<Self> {
        Ok(Self { frequencies: english().letter_frequencies(), four_grams: Climber::for_language("en")? })
    }
}

/// Whether every letter is right, but for those that a square loses or adds.
fn reads(answer: &str, plain: &str) -> bool {
    let blurred = |text| puzzle::letters(text).collect::<String>().replace('j', "i").replace('x', "");
    blurred(answer) == blurred(plain)
}

/// A text's letters, with 0 for A.
fn places(text: &str) -> Vec<u8> {
    text.bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase() - b'a').collect()
}

fn spell(places: impl IntoIterator<Item = u8>) -> String {
    places.into_iter().map(|place| char::from(b'a' + place)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_textbook_attack_reads_an_ample_text() {
        let (text, statistics) = (sentences::read().unwrap(), Statistics::new().unwrap());
        let (sentences, random) = (text.lines().collect::<Vec<_>>(), &mut Random::seed_from_u64(1));
        // Annealing is too slow without optimisation, and the benchmark shows what it reads.
        let slow = [squares::PLAYFAIR.keys, club::DOUBLE_COLUMNAR.keys, club::TRIFID.keys];
        for kind in KINDS.iter().filter(|kind| !slow.contains(&kind.keys)) {
            let (plain, cipher) = kind.puzzle(&sentences, 3 * kind.characters, random).unwrap();
            let answer = (kind.textbook)(&cipher, &statistics, random);
            assert!(!reads(&cipher, &plain) && reads(&answer, &plain), "{}: {answer}", kind.cipher);
        }
    }
}
