//! Steps that need no word: for text without word breaks, and for names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Step;
use super::board::Board;
use super::prose::{number, times};
use crate::text::{Gap, Symbol};

/// How many letters on each side of a blank are read with it, and how many of them all must be known.
const REACH: usize = 4;
const ENOUGH_AROUND: usize = 6;
/// Counting is good advice when it leaves no more letters than this to try.
const FEW_TO_TRY: usize = 3;
/// Two sightings of a group are often chance.
const LEAST_REPEATS: usize = 3;

pub(super) fn best(board: &Board) -> Option<Step> {
    let symbol = board.commonest(board.symbols().filter(|&symbol| board.is_open(symbol)))?;
    let counting_works = letters_to_try(board, symbol) <= FEW_TO_TRY;
    blank_in_a_stretch(board)
        .or_else(|| counting_works.then(|| frequency(board, symbol)))
        .or_else(|| repeated_group(board))
        .or_else(|| double(board))
        .or_else(|| Some(frequency(board, symbol)))
}

fn written(board: &Board, symbols: &[Symbol]) -> String {
    board.join(symbols.iter().map(|&symbol| board.name(symbol)))
}

fn shown(board: &Board, symbols: &[Symbol]) -> String {
    symbols.iter().map(|&symbol| board.shown(symbol)).collect()
}

/// How many free letters someone would try, commonest first, to reach this symbol's.
fn letters_to_try(board: &Board, symbol: Symbol) -> usize {
    let (frequencies, taken) = (board.model.letter_frequencies(), board.taken());
    let own = frequencies[usize::from(board.code(symbol))];
    frequencies
        .iter()
        .enumerate()
        .filter(|&(letter, &share)| taken >> letter & 1 == 0 && share >= own)
        .count()
}

fn frequency(board: &Board, symbol: Symbol) -> Step {
    let (name, count, language) = (board.name(symbol), board.count(symbol), &board.model.info().name);
    let leads =
        board.symbols().all(|other| other == symbol || !board.is_open(other) || board.count(other) < count);
    let remark = if leads && count > 1 { ", more than any other that you still need" } else { "" };
    let advice = match letters_to_try(board, symbol) {
        1 => format!("Try the commonest letter of {language} that is still free."),
        few @ ..=6 => format!(
            "Try the {} commonest letters of {language} that are still free.",
            number(few.max(FEW_TO_TRY))
        ),
        _ => "Counting misleads here, so try each free letter and read what stands beside it.".into(),
    };
    Step {
        symbol,
        focus: vec![symbol],
        place: format!("Look at {name}, which occurs {}{remark}.", times(count)),
        reason: format!("A symbol is about as common as the letter that it stands for. {advice}"),
    }
}

fn blank_in_a_stretch(board: &Board) -> Option<Step> {
    let symbols = &board.text.symbols;
    let stretch = |at: usize| at.saturating_sub(REACH)..symbols.len().min(at + REACH + 1);
    let known = |at: usize| symbols[stretch(at)].iter().filter(|&&symbol| board.is_known(symbol)).count();
    let at = (0..symbols.len())
        .filter(|&at| board.is_open(symbols[at]) && known(at) >= ENOUGH_AROUND)
        .max_by_key(|&at| (board.is_sure(symbols[at]), known(at), board.count(symbols[at]), Reverse(at)))?;
    let (mut cipher, mut plain) = (Vec::new(), Vec::new());
    let places: Vec<usize> = stretch(at).collect();
    for word in places.chunk_by(|_, &next| !board.spaced || board.text.gaps[next] < Gap::Word) {
        let word = &symbols[word[0]..word[0] + word.len()];
        cipher.push(written(board, word));
        plain.push(shown(board, word));
    }
    let symbol = symbols[at];
    Some(Step {
        symbol,
        focus: vec![symbol],
        place: format!(
            "Look at {} in the stretch {}, where you have most of the letters.",
            board.name(symbol),
            cipher.join(" ")
        ),
        reason: format!(
            "With your letters it reads \"{}\". Work out which words it runs through, and fill the gap.",
            plain.join(" ")
        ),
    })
}

/// The commonest run of `length` symbols that is `wanted` and has one that is open, with its count.
fn commonest_run<'b>(
    board: &'b Board,
    length: usize,
    wanted: fn(&[Symbol]) -> bool,
) -> Option<(&'b [Symbol], usize)> {
    let mut counts = BTreeMap::<_, usize>::new();
    for (at, run) in board.text.symbols.windows(length).enumerate() {
        let unbroken =
            !board.spaced || board.text.gaps[at + 1..at + length].iter().all(|&gap| gap == Gap::None);
        if unbroken && wanted(run) && run.iter().any(|&symbol| board.is_open(symbol) && board.is_sure(symbol))
        {
            *counts.entry(run).or_default() += 1;
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count)
}

fn repeated_group(board: &Board) -> Option<Step> {
    let (group, count) = commonest_run(board, 3, |_| true).filter(|&(_, count)| count >= LEAST_REPEATS)?;
    let focus: Vec<Symbol> = group.iter().copied().filter(|&symbol| board.is_open(symbol)).collect();
    let mut reason = "A group that keeps coming back is usually a short word or a common ending.".to_owned();
    if group.iter().any(|&symbol| board.is_known(symbol)) {
        reason += &format!(" With your letters it reads \"{}\".", shown(board, group));
    }
    let place = format!("Look at the group {}, which occurs {}.", written(board, group), times(count));
    Some(Step { symbol: board.commonest(focus.iter().copied())?, focus, place, reason })
}

fn double(board: &Board) -> Option<Step> {
    let (pair, count) = commonest_run(board, 2, |pair| pair[0] == pair[1]).filter(|&(_, count)| count > 1)?;
    Some(Step {
        symbol: pair[0],
        focus: vec![pair[0]],
        place: format!("Look at the double {}, which occurs {}.", written(board, pair), times(count)),
        reason: format!(
            "Only some letters are often doubled in {}. Try those that are still free, and read what stands on either side.",
            board.model.info().name
        ),
    })
}
