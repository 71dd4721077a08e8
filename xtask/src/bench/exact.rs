//! The exact solver beside the textbook backtracker. Both times include indexing the dictionary.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cryptkicker::Budget;
use cryptkicker::exact::textbook::Backtracker;
use cryptkicker::exact::{Dictionary, Outcome, Solver, check};

use super::measure::{Measured, measure};
use super::workload::Workload;

const SCALE: usize = 10;

/// The outcomes of the lines that were finished, and the guesses made.
struct Answers {
    outcomes: Vec<Outcome>,
    guesses: u64,
}

pub fn run(workloads: &[Workload], cap: Duration) -> Result<()> {
    println!(
        "| Input | Decoded | Time (s) | Baseline (s) | Ratio | Guesses | Baseline guesses | Peak heap (MB) |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for workload in workloads {
        compare(workload, cap).with_context(|| workload.name.clone())?;
    }
    println!("\n| Input | Time for {SCALE}× the lines | Peak heap for {SCALE}× the lines |");
    println!("|---|--:|--:|");
    for workload in workloads {
        let (once, scaled) = (stream(workload, 1)?, stream(workload, SCALE)?);
        let (time, heap) = (scaled.seconds / once.seconds, scaled.megabytes / once.megabytes);
        println!("| {} | {time:.1}× | {heap:.2}× |", workload.name);
    }
    Ok(())
}

fn compare(workload: &Workload, cap: Duration) -> Result<()> {
    let Measured { result: ours, seconds, megabytes } = measure(|| solve(workload));
    let Measured { result: theirs, seconds: baseline, .. } = measure(|| backtrack(workload, cap));
    let (ours, theirs) = (ours?, theirs?);
    check_answers(workload, &ours.outcomes, &theirs.outcomes)?;

    let lines = workload.puzzles.len();
    let decoded = ours.outcomes.iter().filter(|outcome| matches!(outcome, Outcome::Decoded(_))).count();
    let ratio = baseline / seconds;
    let ratio = format!("{ratio:.*}×", usize::from(ratio < 10.0));
    let against = match theirs.outcomes.len() {
        done if done == lines => format!("{baseline:.5} | {ratio}"),
        done => format!("over {} ({done} done) | over {ratio}", cap.as_secs_f64()),
    };
    println!(
        "| {} | {decoded} of {lines} | {seconds:.5} | {against} | {} | {} | {megabytes:.2} |",
        workload.name, ours.guesses, theirs.guesses
    );
    Ok(())
}

fn solve(workload: &Workload) -> Result<Answers> {
    let dictionary = Dictionary::new(&workload.words)?;
    let mut solver = Solver::new(&dictionary);
    let budget = Budget::unlimited();
    let outcomes = workload.puzzles.iter().map(|puzzle| solver.decode(&puzzle.cipher, &budget)).collect();
    Ok(Answers { outcomes, guesses: solver.guesses() })
}

fn backtrack(workload: &Workload, cap: Duration) -> Result<Answers> {
    let budget = Budget::within(cap);
    let dictionary = Dictionary::new(&workload.words)?;
    let mut backtracker = Backtracker::new(&dictionary);
    let outcomes = workload.puzzles.iter().map(|puzzle| backtracker.decode(&puzzle.cipher, &budget));
    let outcomes = outcomes.take_while(|outcome| *outcome != Outcome::OutOfTime).collect();
    Ok(Answers { outcomes, guesses: backtracker.guesses() })
}

/// Solves the lines `rounds` times over and keeps no answer, as the program does.
fn stream(workload: &Workload, rounds: usize) -> Result<Measured<()>> {
    let Measured { result, seconds, megabytes } = measure(|| {
        let dictionary = Dictionary::new(&workload.words)?;
        let mut solver = Solver::new(&dictionary);
        for puzzle in (0..rounds).flat_map(|_| &workload.puzzles) {
            black_box(solver.decode(&puzzle.cipher, &Budget::unlimited()));
        }
        anyhow::Ok(())
    });
    Ok(Measured { result: result?, seconds, megabytes })
}

/// Every decoding must be valid, and neither side may give up on a line that is known to have one.
fn check_answers(workload: &Workload, ours: &[Outcome], theirs: &[Outcome]) -> Result<()> {
    let dictionary = Dictionary::new(&workload.words)?;
    for (at, (puzzle, ours)) in workload.puzzles.iter().zip(ours).enumerate() {
        let cipher = &puzzle.cipher;
        let sides = [("solver", Some(ours)), ("baseline", theirs.get(at))];
        let decodes = puzzle.planted || sides.iter().any(|side| matches!(side.1, Some(Outcome::Decoded(_))));
        for (side, outcome) in sides {
            match outcome {
                Some(Outcome::Decoded(plain)) => check(&dictionary, cipher, plain)
                    .with_context(|| format!("the {side} reads {cipher:?} as {plain:?}"))?,
                Some(_) if decodes => bail!("the {side} misses the decoding of {cipher:?}"),
                _ => {}
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::families;
    use crate::bench::workload::Puzzle;

    #[test]
    fn wrong_answers_are_caught() {
        let puzzles = vec![Puzzle { cipher: "xyy".into(), planted: false }];
        let workload = Workload { name: "tiny".into(), words: vec!["see".into()], puzzles };
        let decoded = |plain: &str| [Outcome::Decoded(plain.into())];
        assert!(check_answers(&workload, &decoded("see"), &[]).is_ok());
        assert!(check_answers(&workload, &decoded("too"), &[]).is_err());
        assert!(check_answers(&workload, &[Outcome::Impossible], &decoded("see")).is_err());
    }

    #[test]
    fn the_solver_passes_every_family() {
        for workload in families::generate(1, 4) {
            check_answers(&workload, &solve(&workload).unwrap().outcomes, &[]).unwrap();
        }
    }
}
