//! `kicker solve` as a process, on all cores: its first answer, many short puzzles, and long texts.

use std::time::Instant;

use anyhow::{Result, ensure};
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rayon::prelude::*;

use super::process::{Finished, Kicker};
use super::sentences;
use crate::climber::Climber;
use crate::puzzle::{self, Passage, Puzzle, Spacing};

const SPACINGS: [Spacing; 2] = [Spacing::Spaced, Spacing::Unspaced];

struct Bench<'t> {
    kicker: Kicker,
    sentences: Vec<&'t str>,
    alphabet: Vec<char>,
    random: Random,
}

pub fn run(seed: u64, lines: usize) -> Result<()> {
    let text = sentences::read()?;
    let mut bench = Bench {
        kicker: Kicker::build()?,
        sentences: text.lines().collect(),
        alphabet: ('a'..='z').collect(),
        random: Random::seed_from_u64(seed),
    };
    bench.first_answer()?;
    bench.many_lines(lines)?;
    bench.long_texts()
}

impl Bench<'_> {
    /// One process for each sentence of about 60 letters.
    fn first_answer(&mut self) -> Result<()> {
        let (mut ours, mut baseline, mut solved) = (Vec::new(), Vec::new(), 0);
        for plain in Passage::Line(55..=65).take_from(&self.sentences, Spacing::Spaced) {
            let puzzle = Puzzle::encipher(plain, &self.alphabet, &mut self.random);
            baseline.push(self.kicker.run(&["--version"])?.usage.seconds * 1e3);
            let Finished { output, usage } = self.kicker.run(&["solve", "-t", &puzzle.cipher])?;
            ours.push(usage.seconds * 1e3);
            solved += usize::from(puzzle.letter_error(&output) == 0.0);
        }
        ours.sort_by(f64::total_cmp);
        baseline.sort_by(f64::total_cmp);
        let count = ours.len();
        let (median, slowest, baseline) = (ours[count / 2], ours[count - 1], baseline[count / 2]);
        println!(
            "\n| First answer | Solved | Median (ms) | Slowest (ms) | `--version` (ms) | Times as long |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        println!(
            "| 55–65 letters, spaced | {solved} of {count} | {median:.1} | {slowest:.1} | {baseline:.1} | {:.1}× |",
            median / baseline
        );
        Ok(())
    }

    fn many_lines(&mut self, most: usize) -> Result<()> {
        // A sentence that came twice would count twice as solved.
        let count = most.min(self.sentences.len());
        let climber = Climber::for_language("en")?;
        println!(
            "\n| `--lines`, {count} different sentences | Solved | Mean (ms) | Hill climber solved | Hill climber (ms) | Times as long |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        for spacing in SPACINGS {
            let plains = self.sentences[..count].iter().map(|sentence| spacing.apply(sentence));
            let puzzles: Vec<_> =
                plains.map(|plain| Puzzle::encipher(plain, &self.alphabet, &mut self.random)).collect();
            let input: String = puzzles.iter().flat_map(|puzzle| [&puzzle.cipher, "\n"]).collect();
            let Finished { output, usage } = self.kicker.run_on(&input, &["solve", "--lines"])?;
            ensure!(output.lines().count() == count, "--lines did not give one answer a line");

            let (seed, start) = (self.random.random(), Instant::now());
            let climbed: Vec<_> =
                puzzles.par_iter().map(|puzzle| climber.solve(&puzzle.cipher, seed)).collect();
            let [ours, baseline] =
                [usage.seconds, start.elapsed().as_secs_f64()].map(|s| s * 1e3 / count as f64);
            println!(
                "| 30–150 letters, {} | {} of {count} | {ours:.1} | {} of {count} | {baseline:.1} | {:.2}× |",
                spacing.name(),
                count_solved(&puzzles, output.lines()),
                count_solved(&puzzles, climbed.iter().map(String::as_str)),
                ours / baseline
            );
        }
        Ok(())
    }

    fn long_texts(&mut self) -> Result<()> {
        println!(
            "\n| Long text | Time (s) | Peak memory (MB) | `decrypt` (s) | `decrypt` (MB) | Times as long |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        for spacing in SPACINGS {
            for megabytes in [1, 10] {
                let name = format!("{megabytes} MB, {}", spacing.name());
                let plain =
                    sentences::long_text(&self.sentences, megabytes * 1_000_000, spacing, &mut self.random);
                let mut key = self.alphabet.clone();
                key.shuffle(&mut self.random);
                let cipher = puzzle::substitute(&plain, &self.alphabet, &key);
                let checked = |args: &[&str]| {
                    let Finished { output, usage } = self.kicker.run_on(&cipher, args)?;
                    ensure!(
                        puzzle::letters(&output).eq(puzzle::letters(&plain)),
                        "{} misread {name}",
                        args[0]
                    );
                    Ok(usage)
                };
                let ours = checked(&["solve"])?;
                let baseline = checked(&["decrypt", "--key", &String::from_iter(key).to_uppercase()])?;
                println!(
                    "| {name} | {:.2} | {:.0} | {:.2} | {:.0} | {:.1}× |",
                    ours.seconds,
                    ours.megabytes,
                    baseline.seconds,
                    baseline.megabytes,
                    ours.seconds / baseline.seconds
                );
            }
        }
        Ok(())
    }
}

fn count_solved<'a>(puzzles: &[Puzzle], answers: impl Iterator<Item = &'a str>) -> usize {
    puzzles.iter().zip(answers).filter(|(puzzle, answer)| puzzle.letter_error(answer) == 0.0).count()
}
