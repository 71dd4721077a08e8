//! Accuracy of the statistical solver on sets of puzzles, printed as Markdown tables.

mod attempt;
mod calibration;
mod published;
mod report;
mod rows;
mod sets;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cryptkicker::solve::Options;
use cryptkicker_deep::DeepReader;
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::climber::Climber;
use crate::puzzle::{self, Passage, Puzzle, Spacing};
use calibration::Calibration;
use report::Table;
use rows::{Row, Source};

/// How many puzzles are made for a row, unless `--count` or `--all` says otherwise.
const COUNT: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with text/*.txt (a sentence a line), common-words.txt and the .jsonl files of published puzzles
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Measure only the rows whose names start with one of these, such as quotes/ or wiki/32, or the sets
    /// ciphers, stacks, answers, challenges and codebusters-more
    #[arg(value_name = "ROW")]
    filters: Vec<String>,

    /// The most puzzles in a row [default: 200 made ones, 10 of each kind in a set, and all published ones]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// Make a puzzle of every passage that fits a row, however many there are
    #[arg(long, conflicts_with = "count")]
    all: bool,

    /// Solve as `kicker solve --deep` does
    #[arg(long)]
    deep: bool,

    /// Seed of the choice of puzzles and of their keys
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Use half the lines of each file: tune on one half, and check on the other
    #[arg(long)]
    half: Option<Half>,

    /// List every miss, with its likely cause
    #[arg(long)]
    misses: bool,

    /// Also run a letter 4-gram hill climber
    #[arg(long)]
    baseline: bool,

    /// Give the sets to this program instead of building a release
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,

    /// Give them to this program too, such as an earlier release, and compare the answers and the times
    #[arg(long, value_name = "PATH")]
    against: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Half {
    Odd,
    Even,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.folder.is_dir(), "{} is not a folder", args.folder.display());
    let mut options = Options::default();
    if args.deep {
        let reader = DeepReader::find(None)?;
        reader.load().map_err(|error| anyhow::anyhow!("{error}"))?;
        options.deep = Some(std::sync::Arc::new(reader));
    }
    let mut table = None;
    let mut calibration = Calibration::default();
    for row in &chosen_rows(&args.filters)? {
        let puzzles = puzzles(row, args).with_context(|| format!("cannot make the row {}", row.name))?;
        if puzzles.is_empty() {
            eprintln!("note: {} has no puzzles, and is skipped", row.name);
            continue;
        }
        let kind = Table::of(row);
        if table.replace(kind) != Some(kind) {
            kind.print_header(args.baseline);
        }
        let ours = attempt::solve_all(&puzzles, &options);
        calibration.add_row(row, &puzzles, &ours);
        let baseline = match row.source.simple_language().filter(|_| args.baseline) {
            Some(language) => {
                Some(attempt::climb_all(&puzzles, &Climber::for_language(language)?, args.seed))
            }
            None => None,
        };
        kind.print_row(&row.name, &ours, baseline.as_ref());
        if args.misses && kind.print_misses(&puzzles, &ours) > 0 {
            table = None;
        }
    }
    calibration.print("Language");
    let is_chosen = |name: &&str| args.filters.is_empty() || args.filters.iter().any(|filter| filter == name);
    let sets: Vec<&str> = sets::NAMES.into_iter().filter(is_chosen).collect();
    if sets.is_empty() { Ok(()) } else { sets::run(&sets, args) }
}

fn chosen_rows(filters: &[String]) -> Result<Vec<Row>> {
    let rows = rows::all();
    let names: Vec<_> = rows.iter().map(|row| row.name.as_str()).chain(sets::NAMES).collect();
    for filter in filters {
        let known = names.iter().any(|name| name.starts_with(filter));
        ensure!(known, "no row starts with {filter:?}; the rows are {}", names.join(", "));
    }
    let chosen = |row: &Row| filters.is_empty() || filters.iter().any(|filter| row.name.starts_with(filter));
    Ok(rows.into_iter().filter(chosen).collect())
}

fn puzzles(row: &Row, args: &Args) -> Result<Vec<Puzzle>> {
    let random = &mut Random::seed_from_u64(args.seed);
    let count = args.count.unwrap_or(COUNT);
    let mut passages = |file: &str, passage: &Passage, spacing| -> Result<_> {
        let text = read(&args.folder.join(file))?.to_lowercase();
        let lines: Vec<_> = numbered_lines(&text, args.half).map(|(_, line)| line).collect();
        let mut plains = passage.take_from(&lines, spacing);
        plains.shuffle(random);
        Ok((plains.into_iter().take(if args.all { usize::MAX } else { count }), puzzle::alphabet(&text)))
    };
    let in_language = |language: &str, puzzle| Puzzle { language: language.into(), ..puzzle };
    match &row.source {
        Source::Text { file, language, .. } if *language != "en" && !args.folder.join(file).exists() => {
            Ok(Vec::new())
        }
        Source::Text { file, language, spacing, passage } => {
            let (plains, alphabet) = passages(file, passage, *spacing)?;
            Ok(plains
                .map(|plain| in_language(language, Puzzle::encipher(plain, &alphabet, random)))
                .collect())
        }
        Source::Homophonic { file, letters, symbols } => {
            let (plains, _) = passages(file, &Passage::Cut(*letters), Spacing::Unspaced)?;
            Ok(plains.map(|plain| in_language("en", Puzzle::homophonic(plain, *symbols, random))).collect())
        }
        Source::Published { file, choice } => {
            let path = args.folder.join(file);
            let mut puzzles = Vec::new();
            for (number, line) in numbered_lines(&read(&path)?, args.half) {
                puzzles
                    .extend(choice.take_from(line).with_context(|| format!("{}:{number}", path.display()))?);
            }
            puzzles.truncate(args.count.unwrap_or(usize::MAX));
            Ok(puzzles)
        }
        Source::Random { letters, spacing } => {
            Ok((0..count).map(|_| Puzzle::gibberish(letters.clone(), *spacing, random)).collect())
        }
    }
}

/// A missing file reads as empty, so that a folder need not have them all.
fn read(path: &Path) -> Result<String> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').into()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            eprintln!("note: {} is missing", path.display());
            Ok(String::new())
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn numbered_lines(text: &str, half: Option<Half>) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(move |(number, line)| {
        !line.trim().is_empty() && half.is_none_or(|half| (half == Half::Odd) == (number % 2 == 1))
    })
}
