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
mod layer;
mod letter_step;
mod pieces;
mod prose;
mod symbols;
#[cfg(test)]
mod tests;
mod word_step;

use std::collections::BTreeMap;

use serde::Serialize;

use self::board::Board;
use self::layer::Layer;
use crate::solve::{self, Solution, SolveError};
use crate::text::Symbol;
use crate::{Budget, Clue, ClueError, Model, ciphers};

/// How many readings are searched for the one that the user is working towards.
const READINGS: usize = 20;

/// How much a hint gives away. All three levels are about the same step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Level 1: where to look, or what kind of cipher it is.
    #[default]
    Where,
    /// Level 2: also the reasoning, and any period or width.
    Why,
    /// Level 3: also one letter, or one piece of the key.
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
    /// At level 3, one symbol with its letter, unless the puzzle is done or has no table of symbols.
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
    /// The cipher that the hint is about. A free substitution has none, since its hints are about symbols.
    pub cipher: Option<CipherHint>,
}

impl Hint {
    /// One that says only how far the solver is to be trusted.
    fn of(solution: &Solution) -> Self {
        let text = match (solution.convincing, solution.complete) {
            (false, _) => "The solver has no convincing reading, so take all of this as a guess.",
            (true, false) => "The solver ran out of time, so take all of this as a guess.",
            (true, true) => "",
        };
        Self {
            wrong: Vec::new(),
            text: text.into(),
            reveals: BTreeMap::new(),
            focus: Vec::new(),
            unsure: Vec::new(),
            done: false,
            convincing: solution.convincing,
            complete: solution.complete,
            cipher: None,
        }
    }

    fn say(&mut self, sentences: impl IntoIterator<Item = impl AsRef<str>>) {
        for sentence in sentences.into_iter().filter(|sentence| !sentence.as_ref().is_empty()) {
            self.text += if self.text.is_empty() { "" } else { " " };
            self.text += sentence.as_ref();
        }
    }
}

/// As much of one cipher as the level allows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CipherHint {
    /// Its [name](crate::ciphers::Cipher::name).
    pub name: &'static str,
    /// Its place among the layers, where 1 is the outermost.
    pub layer: usize,
    /// From level 2, its period or width, if it has one.
    pub size: Option<Size>,
    /// At level 3, its key with `_` for each piece still to find, unless [`Hint::reveals`] has a letter instead.
    pub key: Option<String>,
    /// At level 3, what to give [`hint_after`] for the next piece or layer, if there is one.
    pub next: Option<usize>,
}

/// The number that a solver would want first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// What it is, such as `period` or `width`.
    pub name: &'static str,
    /// The number.
    pub value: usize,
}

impl Size {
    /// That of a step's key, if it has one.
    pub fn of(step: &ciphers::Step, model: &Model) -> Option<Self> {
        step.sketch(model).size.map(|(name, value)| Self { name, value })
    }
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
    hint_after(text, guesses, 0, level, options, budget)
}

/// Like [`hint`], for a user who has had some `pieces` of the key already, as [`CipherHint::next`] counts them.
pub fn hint_after(
    text: &str,
    guesses: &[Clue],
    pieces: usize,
    level: Level,
    options: &solve::Options,
    budget: &Budget,
) -> Result<Hint, HintError> {
    let options = solve::Options { top: READINGS, checks_clues: false, ..options.clone() };
    let solution = solve::solve(text, &options, budget)?;
    let model = options.languages.iter().find(|model| model.info().code == solution.language);
    let model = model.ok_or(SolveError::NoLanguage)?;
    let layers = Layer::all(&solution.steps, model);
    let is_free = layers.iter().any(|layer| layer.cipher.is_free());

    let mut hint = Hint::of(&solution);
    match Board::new(text, &solution, model, guesses, &options)? {
        _ if layers.is_empty() && solution.convincing => {
            hint.say(["The text reads as it is, so there is nothing to solve."]);
            hint.done = true;
        }
        Some(board) if is_free || layers.is_empty() => {
            symbols::tell(&mut hint, &board, symbols::best_step(&board), level);
        }
        Some(board) => {
            let layer = &layers[pieces.min(layers.len() - 1)];
            let step = symbols::step_by_rule(&board, layer.kind(text), layer.method());
            symbols::tell(&mut hint, &board, step, level);
            let next = (level == Level::Letter && !layer.is_innermost()).then_some(layer.depth + 1);
            hint.cipher = Some(CipherHint { next, ..layer.report(level) });
        }
        None if layers.is_empty() => hint.say(["It has found no cipher to hint at."]),
        None => {
            if !guesses.is_empty() {
                hint.say([
                    "Here a symbol does not stand for one letter in its place, so guesses are not checked.",
                ]);
            }
            tell_key(&mut hint, text, &layers, pieces, level);
        }
    }
    Ok(hint)
}

/// Hints at the outermost layer that is left after `had` pieces. One without a key counts as a piece.
fn tell_key(hint: &mut Hint, text: &str, layers: &[Layer], had: usize, level: Level) {
    let mut before = 0;
    for layer in layers {
        let end = before + layer.pieces.count().max(1);
        if had >= end {
            before = end;
            continue;
        }
        let mut report = layer.report(level);
        hint.say([layer.kind(text)]);
        hint.say((level >= Level::Why).then(|| layer.method()));
        if level == Level::Letter {
            let (shown, ends_layer) = (had + 1 - before, had + 1 == end);
            hint.say([layer.key(shown)]);
            hint.say((ends_layer && !layer.is_innermost()).then_some("What comes out is in another cipher."));
            report.key = Some(layer.pieces.showing(shown));
            report.next = (!ends_layer || !layer.is_innermost()).then_some(had + 1);
        }
        hint.cipher = Some(report);
        return;
    }
    hint.say(["You have had every piece of the key, so all that is left is to decipher the text."]);
    hint.done = true;
}
