//! Hints for a puzzle in which each symbol stands for one letter.

use super::board::{Board, Mark};
use super::{Hint, Level, Step, letter_step, prose, word_step};

/// The step that a good solver of a free substitution would take next.
pub(super) fn best_step(board: &Board) -> Option<Step> {
    word_step::best(board).or_else(|| letter_step::best(board)).or_else(|| second_look(board))
}

/// The step for a key that follows a rule, where any letter leads to the rest.
pub(super) fn step_by_rule(board: &Board, place: String, reason: String) -> Option<Step> {
    let symbol = board.commonest(board.symbols().filter(|&symbol| board.is_open(symbol)));
    symbol.map(|symbol| Step { symbol, focus: vec![symbol], place, reason }).or_else(|| second_look(board))
}

/// Adds the verdict on the guesses, and as much of `step` as the level allows.
pub(super) fn tell(hint: &mut Hint, board: &Board, step: Option<Step>, level: Level) {
    hint.say(check(board));
    let mut unsure = board.guessed(|symbol| !board.is_sure(symbol));
    match &step {
        Some(step) => {
            hint.say(advise(board, step, level));
            hint.focus = board.names(&step.focus);
            if level == Level::Letter {
                hint.reveals.insert(board.name(step.symbol).to_owned(), board.letter(step.symbol));
            }
            unsure.extend((!board.is_sure(step.symbol)).then_some(step.symbol));
        }
        None if unsure.is_empty() => hint.say(["The puzzle is solved."]),
        None => hint.say(["Every letter is filled in, and the solver has no better reading."]),
    }
    hint.wrong = board.names(&board.guessed(|symbol| board.mark(symbol) == Mark::Wrong));
    hint.unsure = board.names(&unsure);
    hint.done = step.is_none();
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
