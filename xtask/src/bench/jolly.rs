//! Jolly Jumpers beside a plain split-and-parse, on records of the contest's size.

use std::fmt::Write;
use std::io::{BufRead, BufReader};

use anyhow::{Result, ensure};
use cryptkicker_jolly::{Layout, Records};
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::measure::measure;

const INPUT_BYTES: usize = 100_000_000;
const BLOCK_BYTES: usize = 64 * 1024;
/// The two take turns, and each keeps its best time, so that a busy moment favours neither.
const ROUNDS: usize = 7;

type Judge = fn(BufReader<&[u8]>) -> Result<Vec<bool>>;

pub fn run(seed: u64) -> Result<()> {
    let (text, expected) = generate(&mut Random::seed_from_u64(seed));
    let time = |judge: Judge| {
        let measured = measure(|| judge(BufReader::with_capacity(BLOCK_BYTES, text.as_bytes())));
        ensure!(measured.result? == expected, "a Jolly Jumpers verdict is wrong");
        Ok((measured.seconds, measured.megabytes))
    };
    let (mut ours, mut baseline) = (time(stream)?, time(split_and_parse)?);
    for _ in 1..ROUNDS {
        ours.0 = ours.0.min(time(stream)?.0);
        baseline.0 = baseline.0.min(time(split_and_parse)?.0);
    }

    let size = text.len() as f64 / 1e6;
    println!("\n| Jolly Jumpers, {size:.0} MB | Best time (s) | MB/s | Ratio | Peak heap (MB) |");
    println!("|---|--:|--:|--:|--:|");
    for (name, (seconds, heap)) in [("Streaming reader", ours), ("Split and parse", baseline)] {
        println!(
            "| {name} | {seconds:.3} | {:.0} | {:.1}× | {heap:.2} |",
            size / seconds,
            baseline.0 / seconds
        );
    }
    Ok(())
}

/// One record a line, and whether each is jolly. About half are.
fn generate(random: &mut Random) -> (String, Vec<bool>) {
    let (mut text, mut verdicts) = (String::new(), Vec::new());
    while text.len() < INPUT_BYTES {
        let (count, jolly) = (random.random_range(3..=3000), random.random_bool(0.5));
        let mut steps: Vec<i64> = (1..count).collect();
        steps.shuffle(random);
        if !jolly {
            let at = random.random_range(1..steps.len());
            steps[at] = steps[at - 1];
        }
        let mut number: i64 = random.random_range(-1000..=1000);
        let _ = write!(text, "{count} {number}");
        for step in steps {
            number += if random.random() { step } else { -step };
            let _ = write!(text, " {number}");
        }
        text.push('\n');
        verdicts.push(jolly);
    }
    (text, verdicts)
}

fn stream(reader: BufReader<&[u8]>) -> Result<Vec<bool>> {
    Records::new(reader, Layout::Counted).map(|record| Ok(record?.verdict() == "Jolly")).collect()
}

fn split_and_parse(reader: BufReader<&[u8]>) -> Result<Vec<bool>> {
    let judge = |line: String| {
        let numbers =
            line.split_ascii_whitespace().skip(1).map(str::parse).collect::<Result<Vec<i64>, _>>()?;
        let mut seen = vec![false; numbers.len()];
        for pair in numbers.windows(2) {
            if let Some(slot) = seen.get_mut(pair[0].abs_diff(pair[1]) as usize) {
                *slot = true;
            }
        }
        Ok(seen.iter().skip(1).all(|&seen| seen))
    };
    reader.lines().map(|line| judge(line?)).collect()
}
