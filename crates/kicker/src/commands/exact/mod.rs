//! `kicker exact`: Crypt Kicker (UVa 843).

mod printer;
mod verify;

use std::path::PathBuf;

use anyhow::Result;
use cryptkicker::exact::Solver;
use cryptkicker_api::contest::Problem;
use cryptkicker_api::contest::exact::{Answer, Case, Question, Source};

use crate::input::{Input, InputArgs};
use crate::options::{Globals, TimeLimit};
use crate::status::Status;
use crate::{output, pipeline};
use printer::Printer;

const DEFAULT_LIMIT: usize = 100;
/// Room for a million words of the contest's length on one line.
const MAX_LINE_CHARS: usize = 20_000_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Take the dictionary from FILE; all of the input is then ciphertext
    #[arg(long, value_name = "FILE")]
    dict: Option<PathBuf>,

    /// List each line's decodings, with a blank line between lists
    #[arg(long)]
    all: bool,

    /// List at most N decodings of a line; implies --all [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    limit: Option<u32>,

    /// Print how many decodings each line has
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    count: bool,

    /// Say why a line has no decoding
    #[arg(long)]
    explain: bool,

    /// Check another program's output for this input
    #[arg(long, value_name = "ANSWER", conflicts_with_all = ["all", "limit", "count", "explain"])]
    verify: Option<PathBuf>,

    /// Time allowed for each line; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true)]
    time: TimeLimit,
}

impl Args {
    fn question(&self) -> Question {
        match self.limit {
            Some(limit) => Question::All { limit: limit as usize },
            None if self.all => Question::All { limit: DEFAULT_LIMIT },
            None if self.count => Question::Count,
            None => Question::Any,
        }
    }
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    output::check_not_fed_back(args.input.path())?;
    let word_list = args.dict.as_deref().map(Input::open).transpose()?;
    let answer = args.verify.as_deref().map(Input::open).transpose()?;
    let mut input = args.input.open()?;
    if word_list.is_none() {
        input.check_is_for(Problem::Exact)?;
    }
    let case = Case::read(source(input), word_list.map(source))?;
    case.warnings.iter().for_each(output::warn);
    match answer {
        Some(answer) => verify::run(case, source(answer), args.time, globals),
        None => solve(case, &args, globals),
    }
}

fn source(input: Input) -> Source {
    let name = input.name().to_owned();
    Source { name, lines: Box::new(input.numbered_lines(MAX_LINE_CHARS).map(|line| Ok(line?.text))) }
}

fn solve(case: Case, args: &Args, globals: &Globals) -> Result<Status> {
    let mut printer = Printer::new(&case.name, args, globals);
    let new_worker = || {
        let mut solver = Solver::new(&case.dictionary);
        move |line| Answer::find(&mut solver, line, args.question(), args.explain, || args.time.budget())
    };
    pipeline::map_in_order(case.ciphertext, rayon::current_num_threads(), new_worker, &mut printer)?;
    Ok(printer.status())
}
