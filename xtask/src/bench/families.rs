//! Hard inputs within the contest's limits. In each family every other line is made of dictionary
//! words, and the rest are built to have few decodings or none.

use std::collections::BTreeSet;
use std::iter;

use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::workload::{Puzzle, Workload};

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
const LINE_LENGTH: usize = 80;

type LineMaker = dyn Fn(&mut Random) -> Vec<String>;

/// A dictionary, and a maker of the lines that are not drawn from it.
struct Family {
    words: Vec<String>,
    hard_line: Box<LineMaker>,
}

pub fn generate(seed: u64, lines: usize) -> Vec<Workload> {
    let make = |name: &str, family: fn(&mut Random) -> Family| {
        let random = &mut Random::seed_from_u64(seed);
        let Family { words, hard_line } = family(random);
        let puzzle = |at| {
            let planted = at % 2 == 0;
            let plain = if planted { fill(draw(random, &words)) } else { hard_line(random) };
            Puzzle { cipher: encipher(random, plain), planted }
        };
        let puzzles = (0..lines).map(puzzle).collect();
        Workload { name: name.into(), words, puzzles }
    };
    vec![
        make("wordlike", wordlike),
        make("short", short),
        make("uniform3", |random| uniform(random, 3)),
        make("uniform5", |random| uniform(random, 5)),
        make("graph", graph),
        make("pigeonhole", pigeonhole),
        make("late-conflict", late_conflict),
    ]
}

/// Pronounceable words of many patterns. A hard line has one word from outside the dictionary.
fn wordlike(random: &mut Random) -> Family {
    let words = distinct(1000, || pronounceable(random));
    let known = words.clone();
    let hard_line =
        move |random: &mut Random| fill(iter::once(pronounceable(random)).chain(draw(random, &known)));
    Family { words, hard_line: Box::new(hard_line) }
}

/// Words of three or four letters, which their patterns barely tell apart.
fn short(random: &mut Random) -> Family {
    fn word(random: &mut Random) -> String {
        loop {
            let word = pronounceable(random);
            if (3..=4).contains(&word.len()) {
                return word;
            }
        }
    }
    let hard_line = |random: &mut Random| fill(iter::repeat_with(|| word(random)));
    Family { words: distinct(500, || word(random)), hard_line: Box::new(hard_line) }
}

/// Random words that all have the same pattern.
fn uniform(random: &mut Random, length: usize) -> Family {
    let hard_line = move |random: &mut Random| fill(iter::repeat_with(|| jumble(random, ALPHABET, length)));
    Family { words: distinct(1000, || jumble(random, ALPHABET, length)), hard_line: Box::new(hard_line) }
}

/// Two-letter words are the edges of a graph, so a line asks for a subgraph.
fn graph(random: &mut Random) -> Family {
    let hard_line = |random: &mut Random| distinct(27, || jumble(random, &ALPHABET[..20], 2));
    Family { words: distinct(90, || jumble(random, ALPHABET, 2)), hard_line: Box::new(hard_line) }
}

/// A hard line needs 26 letters in words of three, which use only 25. A longer word has the last
/// letter, so that counting the dictionary's letters does not settle it.
fn pigeonhole(random: &mut Random) -> Family {
    let mut words = distinct(999, || jumble(random, &ALPHABET[..25], 3));
    words.push("fizz".into());
    Family { words, hard_line: Box::new(|_| owned("abc def ghi jkl mno pqr stu vwx yza")) }
}

/// Two-letter words all join one half of the alphabet to the other, so no triangle of them fits.
/// A hard line hides one among longer words that fit almost anywhere.
fn late_conflict(random: &mut Random) -> Family {
    let (front, back) = ALPHABET.split_at(13);
    let pairs = front.iter().flat_map(|&a| back.iter().flat_map(move |&b| [[a, b], [b, a]]));
    let mut words: Vec<String> = pairs.map(|pair| pair.map(char::from).iter().collect()).collect();
    words.extend(distinct(1000 - words.len(), || jumble(random, ALPHABET, 3)));
    Family { words, hard_line: Box::new(|_| owned("abc def ghi jkl mno pq qr rp")) }
}

fn pronounceable(random: &mut Random) -> String {
    const SYLLABLE: [&str; 3] = [
        "- - b c d f g h j k l m n p r s s t t v w z br ch cl pr qu sh st th tr",
        "a a a e e e e i i i o o u y ea ee oo ou",
        "- - - - - d g l m n n p r r s t t x ck ll nd ng ss st",
    ];
    let syllables = random.random_range(1..=3);
    let sounds = SYLLABLE.iter().cycle().take(3 * syllables);
    sounds
        .filter_map(|choices| choices.split(' ').choose(random))
        .filter(|&sound| sound != "-")
        .take(8)
        .collect()
}

/// A word of `length` different letters.
fn jumble(random: &mut Random, letters: &[u8], length: usize) -> String {
    let mut letters = letters.to_vec();
    letters.partial_shuffle(random, length).0.iter().copied().map(char::from).collect()
}

fn distinct(count: usize, mut word: impl FnMut() -> String) -> Vec<String> {
    let mut words = BTreeSet::new();
    while words.len() < count {
        words.insert(word());
    }
    words.into_iter().collect()
}

fn draw(random: &mut Random, words: &[String]) -> impl Iterator<Item = String> {
    iter::from_fn(|| words.choose(random).cloned())
}

/// As many of `words` as fit on a line.
fn fill(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut length = 0;
    let fits = |word: &String| {
        length += word.len() + 1;
        length <= LINE_LENGTH + 1
    };
    words.take_while(fits).collect()
}

fn owned(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

/// The words in a random order, under a random key.
fn encipher(random: &mut Random, mut words: Vec<String>) -> String {
    words.shuffle(random);
    let key = jumble(random, ALPHABET, ALPHABET.len()).into_bytes();
    let substitute = |byte| if byte == b' ' { ' ' } else { char::from(key[usize::from(byte - b'a')]) };
    words.join(" ").bytes().map(substitute).collect()
}
