//! The tips that a club prints in a header: some words of the plaintext, which may be Caesar-shifted.

use super::puzzle::Puzzle;
use super::{Options, Solution};
use crate::ngrams::ngram_cost;
use crate::score::has_cribs;
use crate::text::Frame;
use crate::{Budget, Model, Note};

/// A shorter tip fits anywhere, and a longer text in brackets is a remark.
const LETTERS: std::ops::RangeInclusive<usize> = 3..=40;
/// What it costs for a tip to be shifted as the club shifts it, and by any other number.
const CLUB_SHIFT: (usize, i32) = (6, 5);
const OTHER_SHIFT: i32 = 45;

/// Each tip as it reads, and as it is printed if that differs.
pub(super) fn of(frame: &Frame, model: &Model) -> Vec<(String, Option<String>)> {
    let bracketed =
        frame.asides().flat_map(|aside| aside.split('(').skip(1)).filter_map(|rest| rest.split_once(')'));
    let labelled = frame.asides().flat_map(str::lines).filter_map(|line| line.split_once(':'));
    let labelled = labelled
        .filter(|(label, _)| label.to_lowercase().ends_with("crib"))
        .map(|(_, tip)| tip.trim_end_matches(')'));
    let is_words = |tip: &&str| {
        tip.chars().all(|it| it.is_alphabetic() || " '’-".contains(it))
            && LETTERS.contains(&tip.matches(char::is_alphabetic).count())
    };
    let tips = bracketed.map(|it| it.0).chain(labelled).map(str::trim).filter(is_words);
    // The name of a cipher is no tip, and a paste with clues to its letters needs none.
    tips.filter(|tip| !frame.has_clues && crate::ciphers::by_name(tip).is_err())
        .map(|tip| unshifted(tip, model))
        .collect()
}

/// Clubs print a plain tip in lower case, and a shifted one in capitals.
fn unshifted(tip: &str, model: &Model) -> (String, Option<String>) {
    let (alphabet, tables) = (model.alphabet(), model.tables());
    let (folded, size) = (alphabet.fold(tip).to_lowercase(), alphabet.letters().len());
    let shifted = |shift: usize| {
        let letter = |it: char| {
            alphabet.index(it).map_or(it, |place| alphabet.letters()[(usize::from(place) + shift) % size])
        };
        folded.chars().map(letter).collect::<String>()
    };
    let cost = |&shift: &usize| {
        let codes: Vec<u8> = shifted(shift).chars().filter_map(|it| alphabet.index(it)).collect();
        let as_word =
            tables.lexicon.walk(codes.iter().copied()).filter(|node| node.is_word()).map(|node| node.cost());
        let own = [(0, 0), CLUB_SHIFT].into_iter().find(|it| it.0 == shift).map_or(OTHER_SHIFT, |it| it.1);
        own + ngram_cost(&tables, codes.into_iter()).min(as_word.unwrap_or(i32::MAX))
    };
    let shift = (0..if tip.contains(char::is_lowercase) { 1 } else { size }).min_by_key(cost).unwrap_or(0);
    (shifted(shift), (shift > 0).then(|| tip.into()))
}

/// A tip only guides the searches, since it may be a title's afterthought. The search for a table takes no guidance,
/// so where its answer lacks the tip it is run again with that as a crib.
pub(super) fn heed(puzzle: &Puzzle, solution: &mut Solution, budget: &Budget) {
    let (model, tips) =
        (puzzle.languages[0].model, Vec::from_iter(puzzle.tips.iter().map(|tip| tip.0.clone())));
    let is_doubtful_table = solution.key.iter().next().is_some() && solution.confidence < Solution::DOUBTFUL;
    if is_doubtful_table
        && puzzle.options.cribs.is_empty()
        && !has_cribs(puzzle.frame.within(&solution.plaintext).as_str(), &tips, model)
    {
        let tables =
            puzzle.given.ciphers.iter().filter(|it| it.has_table()).map(|it| it.name.into()).collect();
        let options = Options { cribs: tips, ciphers: tables, thorough: false, ..puzzle.options.clone() };
        let better = super::solve(puzzle.text, &options, budget, &|_| {});
        if let Some(better) = better.ok().filter(|it| it.convincing) {
            return *solution = better;
        }
    }
    let note = |(plain, printed): &(String, Option<String>)| {
        Some(Note::Tip { printed: printed.clone()?, plain: plain.clone() })
    };
    solution.notes.extend(puzzle.tips.iter().filter_map(note));
}
