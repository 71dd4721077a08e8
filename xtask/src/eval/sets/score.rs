//! Gives one puzzle to a `kicker`, and scores its answer.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use cryptkicker::ciphers::{self, Step};
use cryptkicker::languages::english;
use cryptkicker::solve::Solution;

use super::Puzzle;

/// A letter has come back if it lies in a run of this many that the answer has too.
const RUN: usize = 5;
/// The share of letters that makes a puzzle read, and that under which a convincing answer misleads.
const READ: f64 = 0.95;
const MISLED: f64 = 0.5;

#[derive(Default)]
pub struct Outcome {
    pub is_read: bool,
    /// Every letter is right.
    pub is_exact: bool,
    /// It is read, and in the right ciphers where the puzzle records them.
    pub is_named: bool,
    pub is_misled: bool,
    /// If it is read and there is a second message, whether its steps read that too.
    pub opens_second: Option<bool>,
    pub confidence: f64,
    /// Of the whole process.
    pub seconds: f64,
    /// Its steps and its start.
    pub answer: String,
}

impl Outcome {
    pub fn is_confident(&self) -> bool {
        self.confidence >= Solution::DOUBTFUL
    }
}

pub fn attempt(puzzle: &Puzzle, program: &Path) -> Result<Outcome> {
    let (start, mut command) = (Instant::now(), Command::new(program));
    command.args(["solve", "--json", "--time", "10"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child =
        command.stderr(Stdio::null()).spawn().with_context(|| format!("cannot run {}", program.display()))?;
    child.stdin.take().context("no standard input")?.write_all(puzzle.cipher.as_bytes())?;
    let (output, seconds) = (child.wait_with_output()?, start.elapsed().as_secs_f64());
    let Ok(answer) = serde_json::from_slice::<Solution>(&output.stdout) else {
        return Ok(Outcome { seconds, answer: "refused".into(), ..Outcome::default() });
    };
    let share = recovered(&answer.plaintext, &puzzle.plain);
    let opens = |(cipher, plain): &(String, String)| {
        ciphers::decipher(cipher, &answer.steps, english()).is_ok_and(|it| recovered(&it.text, plain) >= READ)
    };
    let words = |text: &str| text.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
    let is_exact = if puzzle.exact { words(&answer.plaintext) == words(&puzzle.plain) } else { share == 1.0 };
    let is_read = if puzzle.exact { is_exact } else { share >= READ };
    Ok(Outcome {
        is_read,
        is_exact,
        is_named: is_read && (puzzle.steps.is_empty() || names(&puzzle.steps) == names(&answer.steps)),
        is_misled: !is_read && share < MISLED && answer.convincing,
        opens_second: puzzle.second.as_ref().filter(|_| is_read).map(opens),
        confidence: answer.confidence,
        seconds,
        answer: format!(
            "{:.80}: {:.60}",
            ciphers::describe(&answer.steps),
            answer.plaintext.replace('\n', " ")
        ),
    })
}

fn names(steps: &[Step]) -> Vec<&str> {
    let mut names: Vec<&str> = steps.iter().map(|step| &*step.name).collect();
    names.sort_unstable();
    names
}

/// The share of a plaintext's letters that an answer has. I and J, U and V, and fillers X make no difference.
fn recovered(answer: &str, plain: &str) -> f64 {
    let [got, wanted] = [answer, plain].map(|text| {
        let mut letters = text.to_uppercase().replace('J', "I").replace('V', "U").into_bytes();
        letters.retain(|&letter| letter.is_ascii_uppercase() && letter != b'X');
        letters
    });
    let (runs, mut is_back): (HashSet<&[u8]>, _) = (got.windows(RUN).collect(), vec![false; wanted.len()]);
    for (start, _) in wanted.windows(RUN).enumerate().filter(|(_, run)| runs.contains(run)) {
        is_back[start..start + RUN].fill(true);
    }
    is_back.iter().filter(|&&is_back| is_back).count() as f64 / wanted.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_counts_in_a_run_of_five() {
        assert_eq!(recovered("IOLXLY GOOD FELXLOW", "Jolly good fellow"), 1.0);
        assert_eq!(recovered("abcde?ghiz", "abcdefghik"), 0.5);
    }
}
