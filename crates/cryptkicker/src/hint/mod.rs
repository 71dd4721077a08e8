//! The next step in a puzzle, without its solution.
//!
//! ```
//! use cryptkicker::hint::{Level, hint};
//! use cryptkicker::{Budget, Clue, solve};
//!
//! let puzzle = "Zit atn ol xfrtk zit ysgvtk hgz wn zit wqea rggk.";
//! let guesses = Clue::parse_all("Z=t T=a")?;
//! let hint = hint(puzzle, &guesses, Level::Where, &solve::Options::default(), &Budget::unlimited())?;
//! assert_eq!(hint.wrong, ["T"]);
//! assert!(hint.reveals.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod letter_step;
mod prose;
#[cfg(test)]
mod tests;
mod word_step;

use std::collections::BTreeMap;

use serde::Serialize;

use self::board::{Board, Mark};
use crate::solve::{self, SolveError};
use crate::text::Symbol;
use crate::{Budget, Clue, ClueError};

/// How many readings are searched for the one that the user is working towards.
const READINGS: usize = 20;

/// How much a hint gives away. All three levels are about the same step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Level 1: where to look.
    #[default]
    Where,
    /// Level 2: also the reasoning.
    Why,
    /// Level 3: also one letter.
    Letter,
}

impl TryFrom<u8> for Level {
    type Error = HintError;

    fn try_from(number: u8) -> Result<Self, HintError> {
        match number {
            1 => Ok(Self::Where),
            2 => Ok(Self::Why),
            3 => Ok(Self::Letter),
            _ => Err(HintError::Level(number)),
        }
    }
}

/// What a coach would say. It serialises as `kicker hint --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The guessed symbols that are wrong.
    pub wrong: Vec<String>,
    /// The whole hint in words.
    pub text: String,
    /// At level 3, one symbol with its letter, unless the puzzle is done.
    pub reveals: BTreeMap<String, char>,
    /// The symbols to look at.
    pub focus: Vec<String>,
    /// The symbols that the solver is unsure of, among those guessed and the one that the step leads to.
    pub unsure: Vec<String>,
    /// Whether nothing is left to find.
    pub done: bool,
    /// `false` when the solver has no reading that it believes.
    pub convincing: bool,
    /// `false` when the budget cut the search short.
    pub complete: bool,
}

/// Why there is no hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// The number is not that of a level.
    #[error("there is no level {0}; choose 1 (where to look), 2 (the reasoning) or 3 (one letter)")]
    Level(u8),
    /// A guess cannot be a letter of this puzzle.
    #[error(transparent)]
    Guess(#[from] ClueError),
    /// The puzzle cannot be attempted.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// What to do next. Its sentences name no plain letter but those that the user already has.
struct Step {
    /// The symbol that it leads to.
    symbol: Symbol,
    focus: Vec<Symbol>,
    place: String,
    reason: String,
}

/// Checks `guesses` and offers the next step.
///
/// The clues in `options` are trusted, but guesses may be wrong and may contradict each other. Of two guesses
/// for one symbol, the later counts.
pub fn hint(
    text: &str,
    guesses: &[Clue],
    level: Level,
    options: &solve::Options,
    budget: &Budget,
) -> Result<Hint, HintError> {
    let options = solve::Options {
        top: READINGS,
        ciphers: vec!["substitution".into()],
        checks_clues: false,
        ..options.clone()
    };
    let solution = solve::solve(text, &options, budget)?;
    let board = Board::new(text, &solution, guesses, &options)?;
    let step = word_step::best(&board).or_else(|| letter_step::best(&board)).or_else(|| second_look(&board));

    let mut sentences = Vec::new();
    if !solution.convincing {
        sentences.push("The solver has no convincing reading, so take all of this as a guess.".into());
    } else if !solution.complete {
        sentences.push("The solver ran out of time, so take all of this as a guess.".into());
    }
    sentences.extend(check(&board));
    let mut unsure = board.guessed(|symbol| !board.is_sure(symbol));
    let mut reveals = BTreeMap::new();
    match &step {
        Some(step) => {
            sentences.extend(advise(&board, step, level));
            if level == Level::Letter {
                reveals.insert(board.name(step.symbol).to_owned(), board.letter(step.symbol));
            }
            if !board.is_sure(step.symbol) && !unsure.contains(&step.symbol) {
                unsure.push(step.symbol);
            }
        }
        None if unsure.is_empty() => sentences.push("The puzzle is solved.".into()),
        None => sentences.push("Every letter is filled in, and the solver has no better reading.".into()),
    }
    Ok(Hint {
        wrong: board.names(&board.guessed(|symbol| board.mark(symbol) == Mark::Wrong)),
        text: sentences.join(" "),
        reveals,
        focus: step.as_ref().map_or_else(Vec::new, |step| board.names(&step.focus)),
        unsure: board.names(&unsure),
        done: step.is_none(),
        convincing: solution.convincing,
        complete: solution.complete,
    })
}

/// Once all is filled in: a guess that the solver would not have made, but cannot rule out.
fn second_look(board: &Board) -> Option<Step> {
    let symbol = board.commonest(board.guessed(|symbol| board.mark(symbol) == Mark::Disputed))?;
    Some(Step {
        symbol,
        focus: vec![symbol],
        place: format!("Take a second look at {}.", board.name(symbol)),
        reason: "Your letter may be right, but another seems to read better.".into(),
    })
}

/// What there is to say about the guesses.
fn check(board: &Board) -> Vec<String> {
    let wrong = board.names(&board.guessed(|symbol| board.mark(symbol) == Mark::Wrong));
    let unsure = board.names(&board.guessed(|symbol| !board.is_sure(symbol)));
    let any_right =
        !board.guessed(|symbol| board.mark(symbol) == Mark::Right && board.is_sure(symbol)).is_empty();
    let mut sentences = Vec::new();
    match wrong.len() {
        0 => {}
        1 => sentences.push(format!("Your guess for {} is wrong, so rub it out first.", wrong[0])),
        _ => sentences
            .push(format!("Your guesses for {} are wrong, so rub them out first.", prose::list(&wrong))),
    }
    if !unsure.is_empty() {
        let them = if unsure.len() == 1 { "that guess" } else { "those guesses" };
        sentences
            .push(format!("The solver is unsure of {}, so it cannot judge {them}.", prose::list(&unsure)));
    }
    if any_right {
        let others = if sentences.is_empty() { "so far" } else { "besides" };
        sentences.push(format!("What you have {others} is right."));
    }
    if !board.absent.is_empty() {
        let verb = if board.absent.len() == 1 { "does" } else { "do" };
        sentences.push(format!("{} {verb} not occur in the puzzle.", prose::list(&board.absent)));
    }
    sentences
}

/// As much of the step as the level allows.
fn advise(board: &Board, step: &Step, level: Level) -> Vec<String> {
    let (name, letter) = (board.name(step.symbol), board.letter(step.symbol));
    let mut sentences = vec![step.place.clone()];
    sentences.extend((level >= Level::Why).then(|| step.reason.clone()));
    sentences.extend(match (level, board.is_sure(step.symbol)) {
        (Level::Letter, true) => Some(format!("{name} stands for {letter}.")),
        (Level::Letter, false) => {
            Some(format!("The solver is unsure, but its best guess is that {name} stands for {letter}."))
        }
        (_, false) if board.mark(step.symbol) == Mark::Blank => {
            Some(format!("The solver is itself unsure of {name}."))
        }
        _ => None,
    });
    sentences
}
