//! Puzzles in any cipher, given to the program with nothing else: how many it reads, names and misleads on.

mod answers;
mod kinds;
mod score;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use cryptkicker::ciphers::{self, Step};
use serde::Deserialize;

use self::score::Outcome;
use super::calibration::Calibration;
use super::{Args, numbered_lines, read};
use crate::program;

/// The sets that are made here, and those that are files of published puzzles.
pub const NAMES: [&str; 5] = ["ciphers", "stacks", "answers", "challenges", "codebusters-more"];
/// The puzzles that are made of each kind, unless `--count` says otherwise.
const COUNT: usize = 10;

#[derive(Deserialize)]
pub struct Puzzle {
    id: Option<String>,
    kind: String,
    cipher: String,
    plain: String,
    #[serde(default)]
    steps: Vec<Step>,
    /// It is read only if every character is right, case aside.
    #[serde(default)]
    exact: bool,
    /// Another message under the same steps, with its plaintext.
    #[serde(skip)]
    second: Option<(String, String)>,
}

impl Puzzle {
    /// That of its innermost cipher. A published puzzle may have only its kind to go by.
    fn family(&self) -> &'static str {
        let name = self.steps.first().map_or(&self.kind, |step| &step.name);
        ciphers::by_name(name).map_or("others", |cipher| cipher.family.name())
    }
}

pub fn run(names: &[&str], args: &Args) -> Result<()> {
    let program = args.program.clone().map_or_else(program::build, Ok)?;
    let mut calibration = Calibration::default();
    println!(
        "\n| Set | Puzzles | Read | Named rightly | Misled | Confident | Of those, wrong | Second message opened | Median time (s) |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for &name in names {
        let puzzles = puzzles(name, args).with_context(|| format!("cannot make the set {name}"))?;
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        // In turns, so that a busy moment slows both.
        for puzzle in &puzzles {
            ours.push(score::attempt(puzzle, &program)?);
            theirs.extend(args.against.as_deref().map(|other| score::attempt(puzzle, other)).transpose()?);
        }
        for (puzzle, outcome) in puzzles.iter().zip(&ours) {
            calibration.add(puzzle.family(), outcome.confidence, outcome.is_exact);
        }
        print_row(name, &ours);
        if let Some(other) = &args.against {
            print_row(&comparison(other, &ours, &theirs), &theirs);
        }
        if args.misses {
            print_misses(&puzzles, &ours);
        }
    }
    calibration.print("Family");
    Ok(())
}

fn puzzles(name: &str, args: &Args) -> Result<Vec<Puzzle>> {
    let source = || {
        let [text, words] =
            ["text/en-quotes.txt", "common-words.txt"].map(|file| read(&args.folder.join(file)));
        let text = text?;
        let lines: Vec<&str> = numbered_lines(&text, args.half).map(|(_, line)| line).collect();
        anyhow::Ok(kinds::Source::new(&lines, &words?))
    };
    let count = args.count.unwrap_or(COUNT);
    match name {
        "ciphers" => kinds::make(kinds::every_cipher(), &source()?, count, args.seed),
        "stacks" => kinds::make(kinds::stacks(), &source()?, count, args.seed),
        "answers" => answers::make(&source()?, count, args.seed),
        _ => {
            let text = read(&args.folder.join(format!("{name}.jsonl")))?;
            let row = |(number, line)| serde_json::from_str(line).with_context(|| format!("line {number}"));
            numbered_lines(&text, args.half).map(row).collect()
        }
    }
}

fn print_row(name: &str, outcomes: &[Outcome]) {
    let count = |is_it: fn(&Outcome) -> bool| outcomes.iter().filter(|outcome| is_it(outcome)).count();
    let mut seconds: Vec<f64> = outcomes.iter().map(|outcome| outcome.seconds).collect();
    seconds.sort_by(f64::total_cmp);
    let Some(median) = seconds.get(seconds.len() / 2) else { return };
    let second = match count(|it| it.opens_second.is_some()) {
        0 => String::new(),
        _ => count(|it| it.opens_second == Some(true)).to_string(),
    };
    let [read, named, misled] = [count(|it| it.is_read), count(|it| it.is_named), count(|it| it.is_misled)];
    let [sure, wrong] = [count(Outcome::is_confident), count(|it| it.is_confident() && !it.is_exact)];
    println!(
        "| {name} | {} | {read} | {named} | {misled} | {sure} | {wrong} | {second} | {median:.3} |",
        outcomes.len()
    );
}

/// The other program, with our time as a ratio to its: in all, and on the median puzzle.
fn comparison(other: &Path, ours: &[Outcome], theirs: &[Outcome]) -> String {
    let total = |outcomes: &[Outcome]| outcomes.iter().map(|outcome| outcome.seconds).sum::<f64>();
    let mut ratios: Vec<f64> = ours.iter().zip(theirs).map(|(own, its)| own.seconds / its.seconds).collect();
    ratios.sort_by(f64::total_cmp);
    let (in_all, median) = (total(ours) / total(theirs), ratios.get(ratios.len() / 2).unwrap_or(&1.0));
    format!(
        "{} (ours takes {in_all:.2} times as long in all, and {median:.2} at the median)",
        other.display()
    )
}

fn print_misses(puzzles: &[Puzzle], outcomes: &[Outcome]) {
    let mut misses = BTreeMap::<&str, Vec<String>>::new();
    for (puzzle, outcome) in
        puzzles.iter().zip(outcomes).filter(|(_, it)| !it.is_read || it.opens_second == Some(false))
    {
        let name = puzzle.id.clone().unwrap_or_else(|| ciphers::describe(&puzzle.steps));
        misses.entry(&puzzle.kind).or_default().push(format!("{name}: {}", outcome.answer));
    }
    for (kind, misses) in misses {
        misses.iter().for_each(|miss| eprintln!("missed {kind}, {miss}"));
    }
}
