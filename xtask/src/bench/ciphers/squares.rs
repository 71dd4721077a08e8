//! Playfair: annealing on 4-grams, with the whole text deciphered afresh under each key.

use std::time::Instant;

use anyhow::{Context, Result};
use rand::prelude::*;

use super::{Bench, Kind, Random, Statistics, places, spell};
use crate::puzzle::Spacing;

const NO_J: &str = "ABCDEFGHIKLMNOPQRSTUVWXYZ";
const RUNS: usize = 3;
const STEPS: usize = 100_000;
/// In the model's costs, for each letter of the text.
const TEMPERATURE: f64 = 0.27;

pub const PLAYFAIR: Kind = Kind {
    cipher: "playfair",
    keys: "a shuffled square",
    key: |random| {
        let mut letters: Vec<char> = NO_J.chars().collect();
        letters.shuffle(random);
        String::from_iter(letters)
    },
    characters: 300,
    spacing: Spacing::Unspaced,
    textbook,
};

fn textbook(cipher: &str, statistics: &Statistics, random: &mut Random) -> String {
    let text = places(cipher);
    let best = (0..RUNS).map(|_| anneal(&text, statistics, random)).min().unwrap_or_default();
    let plain = decipher(&text, &best.1);
    let is_filler = |at: usize| {
        at % 2 == 1 && plain[at] == b'x' - b'a' && plain.get(at + 1).is_none_or(|&next| next == plain[at - 1])
    };
    spell((0..plain.len()).filter(|&at| !is_filler(at)).map(|at| plain[at]))
}

fn anneal(text: &[u8], statistics: &Statistics, random: &mut Random) -> (u64, Vec<u8>) {
    let cost = |square: &[u8]| statistics.four_grams.plain_cost(&decipher(text, square));
    let mut present = (u64::MAX / 2, places(NO_J));
    present.1.shuffle(random);
    let mut best = present.clone();
    for _ in 0..STEPS {
        let mut square = present.1.clone();
        let [a, b] = [(); 2].map(|()| random.random_range(0..25));
        match random.random_range(0..50) {
            0 => (0..5).for_each(|column| square.swap(a / 5 * 5 + column, b / 5 * 5 + column)),
            1 => (0..5).for_each(|row| square.swap(5 * row + a % 5, 5 * row + b % 5)),
            2 => square.reverse(),
            3 => square = (0..25).map(|cell| square[cell % 5 * 5 + cell / 5]).collect(),
            _ => square.swap(a, b),
        }
        let own = cost(&square);
        if random.random::<f64>()
            < ((present.0 as f64 - own as f64) / (TEMPERATURE * text.len() as f64)).exp()
        {
            present = (own, square);
            best = best.min(present.clone());
        }
    }
    best
}

fn decipher(text: &[u8], square: &[u8]) -> Vec<u8> {
    let mut cells = [0; 26];
    square.iter().enumerate().for_each(|(cell, &letter)| cells[usize::from(letter)] = cell);
    let pair = |pair: &[u8; 2]| {
        let [(r, c), (s, d)] =
            pair.map(|letter| (cells[usize::from(letter)] / 5, cells[usize::from(letter)] % 5));
        let corners = match (r == s, c == d) {
            (true, _) => [(r, c + 4), (s, d + 4)],
            (_, true) => [(r + 4, c), (s + 4, d)],
            _ => [(r, d), (s, c)],
        };
        corners.map(|(row, column)| square[row % 5 * 5 + column % 5])
    };
    text.as_chunks().0.iter().flat_map(pair).collect()
}

/// Keys tried a second on one thread. The program's are counted from the trace of its annealing.
pub fn keys_a_second(bench: &mut Bench) -> Result<()> {
    const PUZZLES: usize = 10;
    let (mut keys, mut seconds, mut baseline) = (0.0, 0.0, 0.0);
    for _ in 0..PUZZLES {
        let (_, cipher) = PLAYFAIR.puzzle(&bench.sentences, PLAYFAIR.characters, &mut bench.random)?;
        let trace =
            bench.kicker.trace(&["solve", "--cipher", "playfair", "--threads", "1", "-t", &cipher])?;
        for (time, event) in trace.lines().filter_map(|line| line.trim().split_once("s anneal")) {
            match event.strip_prefix("ing keys=") {
                Some(count) => {
                    (keys, seconds) = (keys + count.parse::<f64>()?, seconds - time.parse::<f64>()?)
                }
                None => seconds += time.parse::<f64>()?,
            }
        }
        let start = Instant::now();
        std::hint::black_box(anneal(&places(&cipher), &bench.statistics, &mut bench.random));
        baseline += start.elapsed().as_secs_f64();
    }
    let ours = (keys > 0.0).then_some(keys / seconds).context("the trace shows no annealing")?;
    let baseline = (PUZZLES * STEPS) as f64 / baseline;
    println!("\n| Annealing, one thread | Million keys a second | Textbook | Ratio |\n|---|--:|--:|--:|");
    println!(
        "| Playfair, 300 letters | {:.2} | {:.2} | {:.1}× |",
        ours / 1e6,
        baseline / 1e6,
        ours / baseline
    );
    Ok(())
}
