//! Proposes cuts in which a symbol is one character.

use super::census::Census;
use super::{Proposal, REMOTE, RIVAL, with_penalty};
use crate::text::cut::{Case, Cut};

/// Letters, all characters, or letters with a few marks. There are several where the text could be any.
pub(super) fn likely(census: &Census) -> Vec<Proposal> {
    /// Digits are as often a word's own, and commas a typist's haste.
    const WEAK_MARKS: u128 = 0x3ff << b'0' | 1 << b',';
    let mut proposals = letters_or_all(census);
    let (marks, sightings) = census.marks_as_letters();
    let has_room = marks.count_ones() <= 10 && census.kinds.len() <= 2 * 26 + 10 && !census.case_may_matter();
    if sightings >= 2 && has_room && census.has_spaces() && 2 * census.letters > census.visible {
        let is_clear = marks & !WEAK_MARKS != 0 && sightings >= 3;
        proposals.push((Cut::LettersAndMarks(marks), if is_clear { -1.0 } else { 2.0 * RIVAL }));
    }
    proposals
}

fn letters_or_all(census: &Census) -> Vec<Proposal> {
    let strange = census.strange as f64 / (census.strange + census.letters).max(1) as f64;
    let kinds = census.strange_kinds.len();
    // A date, a price or a row of stars is not a cipher.
    let enough = if census.ascii * 2 > census.visible { 8 } else { 4 };
    let too_little = census.strange < 3 || census.visible < enough || census.kinds.len() * 2 <= enough;
    let mark_for_space = kinds == 1 && !census.has_spaces() && strange > 0.1;
    if too_little || mark_for_space || strange < 0.02 {
        return letters(census);
    }
    let (letters_penalty, characters_penalty) = match (strange, kinds) {
        (0.7.., _) | (0.2.., 10..) => return all(census),
        (0.5.., _) | (0.2.., 6..) => (RIVAL, 0.0),
        (0.12.., 4..) => (0.0, RIVAL),
        _ => (0.0, REMOTE),
    };
    with_penalty(letters(census), letters_penalty)
        .chain(with_penalty(all(census), characters_penalty))
        .collect()
}

pub(super) fn letters(census: &Census) -> Vec<Proposal> {
    if census.case_may_matter() {
        // Fewer capitals than this may only mark the starts of words.
        let evenly_mixed = (census.letters..=census.letters * 2).contains(&(census.capitals * 3));
        return vec![(Cut::Letters, 0.0), (Cut::CasedLetters, if evenly_mixed { -RIVAL } else { RIVAL })];
    }
    let ascii = census.foreign_letters * 2 < census.letters;
    // Spanish enciphers `ñ` like any other letter.
    let others =
        if ascii { census.foreign_letters - census.enyes } else { census.letters - census.foreign_letters };
    if others > 0 && others * 8 <= census.letters {
        return vec![(Cut::MainLetters { ascii }, 0.0), (Cut::Letters, 1.0)];
    }
    vec![(Cut::Letters, 0.0)]
}

pub(super) fn all(census: &Census) -> Vec<Proposal> {
    let case = match census.capitals {
        _ if census.case_may_matter() => Case::Matters,
        capitals if capitals * 4 < census.letters => Case::Kept,
        _ => Case::Dropped,
    };
    let cut = |keep_punctuation| Cut::Characters { case, keep_punctuation };
    let sparse = census.punctuation * 8 <= census.visible;
    let placed_as_in_prose = census.has_spaces() && census.final_stops * 5 >= census.stops * 4;
    let unlike_the_rest = census.ascii <= census.punctuation;
    match census.punctuation {
        0 => vec![(cut(false), 0.0)],
        _ if sparse && unlike_the_rest => vec![(cut(true), 0.0)],
        _ if placed_as_in_prose => vec![(cut(true), 0.0), (cut(false), RIVAL)],
        _ if sparse && census.has_spaces() => vec![(cut(false), 0.0), (cut(true), RIVAL)],
        _ => vec![(cut(false), 0.0)],
    }
}
