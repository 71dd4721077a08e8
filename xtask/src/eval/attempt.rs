//! Runs a solver on a set of puzzles, on all cores.

use std::time::{Duration, Instant};

use cryptkicker::Budget;
use cryptkicker::solve::{Options, Solution, SolveError, solve};
use rayon::prelude::*;

use crate::climber::Climber;
use crate::puzzle::{KeyedAlphabet, Puzzle};

/// What `kicker solve` allows a puzzle by default.
const TIME: Duration = Duration::from_secs(30);
/// How far down the readings to look for the right one, when explaining a miss.
const DEEP_TOP: usize = 50;

/// What a solver made of one puzzle. A refusal is an attempt with every letter wrong.
#[derive(Default)]
pub struct Attempt {
    /// The plaintext, or the reason for refusing.
    pub answer: String,
    pub letter_error: f64,
    pub confidence: f64,
    pub convincing: bool,
    pub language_is_right: bool,
    pub keyed: Option<KeyedAlphabet>,
    pub keyed_is_right: bool,
}

impl Attempt {
    pub fn is_right(&self) -> bool {
        self.letter_error == 0.0
    }
}

pub struct Run {
    pub attempts: Vec<Attempt>,
    /// Wall time for the set, divided by its size.
    pub milliseconds: f64,
}

pub fn solve_all(puzzles: &[Puzzle], options: &Options) -> Run {
    attempt_all(puzzles, |puzzle| match solve_one(puzzle, options.clone()) {
        Ok(solution) => {
            let keyed = keyed_alphabet(&solution);
            Attempt {
                letter_error: puzzle.letter_error(&solution.plaintext),
                answer: solution.plaintext,
                confidence: solution.confidence,
                convincing: solution.convincing,
                language_is_right: solution.language == puzzle.language,
                keyed_is_right: keyed == puzzle.keyed,
                keyed,
            }
        }
        Err(error) => Attempt { answer: format!("error: {error}"), letter_error: 1.0, ..Attempt::default() },
    })
}

/// The keyword as a script would find it, in the solution's JSON.
fn keyed_alphabet(solution: &Solution) -> Option<KeyedAlphabet> {
    let keyword = &serde_json::to_value(solution).ok()?["keyword"];
    let (scheme, word) = (keyword["scheme"].as_str()?, keyword["word"].as_str()?);
    Some(match keyword["continues"] == true {
        true => KeyedAlphabet::continuing(scheme, word, keyword["from_highest"] == true),
        false => KeyedAlphabet::new(scheme, word),
    })
}

pub fn climb_all(puzzles: &[Puzzle], climber: &Climber, seed: u64) -> Run {
    attempt_all(puzzles, |puzzle| {
        let answer = climber.solve(&puzzle.cipher, seed);
        Attempt { letter_error: puzzle.letter_error(&answer), answer, ..Attempt::default() }
    })
}

/// Blames the model for a miss if the right reading was found and ranked low. Otherwise the search
/// may have lost it.
pub fn cause_of_miss(puzzle: &Puzzle) -> String {
    let mut options = Options::default();
    options.top = DEEP_TOP;
    let Ok(solution) = solve_one(puzzle, options) else { return "refused".into() };
    let others = solution.alternatives.iter().map(|other| (&other.plaintext, other.confidence));
    let readings = [(&solution.plaintext, solution.confidence)].into_iter().chain(others);
    match (1..).zip(readings).find(|(_, (plaintext, _))| puzzle.letter_error(plaintext) == 0.0) {
        Some((rank, (_, confidence))) => format!("model (rank {rank}, at {confidence:.3})"),
        None => "search?".into(),
    }
}

fn solve_one(puzzle: &Puzzle, mut options: Options) -> Result<Solution, SolveError> {
    options.clues.clone_from(&puzzle.clues);
    options.seed = options.seed.wrapping_add(puzzle.seed_offset);
    solve(&puzzle.cipher, &options, &Budget::within(TIME))
}

fn attempt_all(puzzles: &[Puzzle], attempt: impl Fn(&Puzzle) -> Attempt + Send + Sync) -> Run {
    let start = Instant::now();
    let attempts = puzzles.par_iter().with_max_len(1).map(attempt).collect();
    Run { attempts, milliseconds: start.elapsed().as_secs_f64() * 1e3 / puzzles.len() as f64 }
}
