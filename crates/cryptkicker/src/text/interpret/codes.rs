//! Proposes cuts in which a symbol is several characters: numbers, tokens and codes of one width.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;

use super::census::Census;
use super::{Proposal, REMOTE, RIVAL, Symbols, with_penalty};
use crate::rank::Rank;
use crate::text::cut::{Cut, Units};

/// The chance that two letters of a text are the same, in most languages.
const COINCIDENCE: f64 = 0.07;
/// Bytes written in binary are the widest codes that are found unaided.
const WIDEST: usize = 8;
/// Fewer symbols than this are a date or a telephone number.
const FEWEST_NUMBERS: usize = 4;
const FEWEST_DIGITS: usize = 12;

/// Nothing, unless the text looks like a code.
pub(super) fn likely(text: &str, census: &Census) -> Vec<Proposal> {
    if is_numeric(text, census) {
        let letters = (census.letters > census.digits).then_some((Cut::Letters, RIVAL));
        return numbers(text).into_iter().chain(letters).collect();
    }
    let few_kinds = census.has_few_kinds();
    let mut proposals = Vec::new();
    if let Some(cut) = of_marks(text, census) {
        proposals.push((cut, 0.0));
    } else if are_tokens(text, census) {
        proposals.push((Cut::Tokens, 0.0));
    } else if few_kinds && census.visible >= 20 {
        let units = units(census);
        // Words of any length are made of single characters.
        if !has_uneven_runs(text, units) || is_aligned(text, units, 2) || is_aligned(text, units, 5) {
            proposals = widths(text, units);
        }
    }
    if !proposals.is_empty() && census.letters * 2 > census.visible {
        proposals.push((Cut::Letters, if census.visible < 60 { RIVAL } else { REMOTE }));
    }
    proposals
}

/// Codes of marks, however many kinds those are. Cut in step they repeat far more than they do out of step.
fn of_marks(text: &str, census: &Census) -> Option<Cut> {
    /// The most different codes, the fewest in all, and how many are enough to judge by.
    const MOST_KINDS: usize = 64;
    const FEWEST_CODES: usize = 30;
    const SAMPLE: usize = 300;
    if 3 * (census.letters + census.digits) > census.visible
        || census.has_few_kinds() && !text.contains(['/', '|', ','])
    {
        return None;
    }
    let of_units = |units: Units| {
        let marks: Vec<char> = text.chars().filter(|&mark| units.include(mark)).collect();
        let kinds = |width: usize, from: usize| tally(marks[from..].chunks_exact(width).take(SAMPLE)).len();
        let is_in_step = |&width: &usize| {
            let own = kinds(width, 0);
            (12..=MOST_KINDS).contains(&own) && (1..width).all(|from| 10 * kinds(width, from) > 13 * own)
        };
        let width = (2..=WIDEST.min(marks.len() / FEWEST_CODES)).find(is_in_step)?;
        Some(Cut::Codes { units, width, aligned: is_aligned(text, units, width) })
    };
    of_units(Units::All).or_else(|| of_units(Units::Any).filter(|_| !census.has_few_kinds()))
}

/// Numbers with separators, or codes where the runs of digits are long and seldom repeat.
pub(super) fn numbers(text: &str) -> Vec<Proposal> {
    let numbers = pieces(text, Cut::Numbers);
    let digits: usize = numbers.iter().map(|number| number.len()).sum();
    let kinds = tally(numbers.iter()).len();
    // In a code of noughts and ones, `01` is not `1`.
    let binary =
        digits >= FEWEST_DIGITS && tally(numbers.iter().flat_map(|number| number.bytes())).len() == 2;
    let whole = if binary { Cut::Tokens } else { Cut::Numbers };
    let repeat = kinds <= 64 && kinds * 4 <= numbers.len() * 3;
    let short = digits * 2 <= numbers.len() * 7 && !is_in_threes(&numbers, kinds);
    let codes = if short { Vec::new() } else { widths(text, Units::Digits) };
    match codes.is_empty() {
        true => vec![(whole, 0.0)],
        false if repeat || binary && digits <= numbers.len() * WIDEST => {
            with_penalty(codes, RIVAL).filter(|_| numbers.len() < 40).chain([(whole, 0.0)]).collect()
        }
        false if digits <= numbers.len() * 4 => codes.into_iter().chain([(whole, RIVAL)]).collect(),
        false => codes,
    }
}

/// Whether these are false groups of three digits, which hardly repeat.
fn is_in_threes(numbers: &[&str], kinds: usize) -> bool {
    kinds > 64 && kinds * 2 > numbers.len() && numbers.iter().rev().skip(1).all(|number| number.len() == 3)
}

pub(super) fn of_width(text: &str, census: &Census, symbols: Symbols, width: usize) -> Cut {
    let units = match symbols {
        Symbols::Numbers => Units::Digits,
        Symbols::Auto if is_numeric(text, census) => Units::Digits,
        Symbols::Letters => Units::Alphanumeric,
        Symbols::Auto | Symbols::Characters => units(census),
    };
    Cut::Codes { units, width, aligned: is_aligned(text, units, width) }
}

fn units(census: &Census) -> Units {
    if (census.letters + census.digits) * 3 > census.visible * 2 { Units::Alphanumeric } else { Units::Any }
}

/// Whether the text is numbers with a few kinds of separator, and perhaps some words of introduction.
fn is_numeric(text: &str, census: &Census) -> bool {
    // As in hexadecimal, where letters are part of the codes.
    let mixed = census.letters >= 3 && census.mixed_words * 20 >= census.words.max(60);
    if mixed || census.digits * 3 < census.letters || census.digits < FEWEST_NUMBERS {
        return false;
    }
    let numbers = pieces(text, Cut::Numbers).len();
    let between = text.split(|character: char| character.is_ascii_digit()).filter(|part| !part.is_empty());
    let mut counts: Vec<_> = tally(between.map(str::trim)).into_iter().collect();
    counts.retain(|(separator, _)| !separator.contains(char::is_alphabetic));
    counts.highest_first(|&(_, count)| count as f64);
    let regular = counts.iter().take(2).map(|&(_, count)| count).sum::<usize>() + 1;
    let separated =
        numbers >= FEWEST_NUMBERS.max(census.words_with_letters * 2) && regular * 10 >= numbers * 7;
    let run_together =
        census.digits >= FEWEST_DIGITS && census.digits >= (census.visible - census.digits) * 6;
    let under_a_title =
        census.digits >= (numbers * 5).max(census.letters * 2).max(FEWEST_DIGITS) && census.strange < 3;
    separated && census.strange_kinds.iter().filter(|kind| !kind.as_bytes()[0].is_ascii_digit()).count() <= 5
        || run_together
        || under_a_title
}

/// Whether what lies between the spaces repeats as letters do.
fn are_tokens(text: &str, census: &Census) -> bool {
    let few_kinds = census.has_few_kinds();
    if !few_kinds && census.visible > census.words * 4 {
        return false;
    }
    let tokens = pieces(text, Cut::Tokens);
    let kinds = tally(tokens.iter()).len();
    let lengths = tally(tokens.iter().map(|token| token.graphemes(true).count()));
    let repeat = (3..=64).contains(&kinds) && kinds * 4 <= tokens.len() * 3;
    match lengths.keys().copied().collect::<Vec<_>>()[..] {
        _ if tokens.len() < FEWEST_NUMBERS => false,
        // Spaced-out characters, with something more between words.
        [1] => {
            census.letters * 2 < census.visible
                && kinds > 2
                && (text.contains(['/', '|']) || text.contains("  "))
        }
        [2] if few_kinds || census.digits * 4 >= census.visible && census.letters > 0 => tokens.len() >= 8,
        [_] => repeat && (few_kinds || tokens.len() >= 30 && kinds >= 12),
        [.., longest] => few_kinds && census.kinds.len() <= 4 && kinds > 2 && longest <= WIDEST,
        [] => false,
    }
}

/// The widths at which the codes repeat most as letters do.
fn widths(text: &str, units: Units) -> Vec<Proposal> {
    let characters: Vec<char> = text.chars().filter(|&character| units.include(character)).collect();
    let base = tally(characters.iter()).len();
    let uneven = has_uneven_runs(text, units);
    let can_spell = |&width: &usize| base.saturating_pow(width as u32) >= 16 && characters.len() >= width * 2;
    let propose = |width: usize| {
        let counts = tally(characters.chunks_exact(width));
        let pairs = |count: usize| count as f64 * (count - 1) as f64;
        let same: f64 = counts.into_values().map(pairs).sum();
        let coincidence = (same + 0.2) / (pairs(characters.len() / width) + 20.0);
        let aligned = is_aligned(text, units, width);
        let ragged = !characters.len().is_multiple_of(width) || uneven && !aligned;
        let penalty = 3.0 * (coincidence / COINCIDENCE).ln().abs() + width as f64 / 2.0;
        (Cut::Codes { units, width, aligned }, penalty + if ragged { RIVAL } else { 0.0 })
    };
    let mut proposals: Vec<_> = (2..=WIDEST).filter(can_spell).map(propose).collect();
    proposals.lowest_first(|it| it.1);
    proposals.truncate(2);
    let least = proposals.first().map_or(0.0, |&(_, penalty)| penalty);
    with_penalty(proposals, -least).filter(|&(_, penalty)| penalty <= RIVAL).collect()
}

fn run_lengths(text: &str, units: Units) -> Vec<usize> {
    let runs = text.split(|character| !units.include(character)).filter(|run| !run.is_empty());
    let mut lengths: Vec<_> = runs.map(|run| run.chars().count()).collect();
    // The last may be cut short or padded.
    lengths.pop();
    lengths
}

fn has_uneven_runs(text: &str, units: Units) -> bool {
    tally(run_lengths(text, units).into_iter()).len() > 2
}

/// Whether the runs hold whole codes, but for a few slips.
fn is_aligned(text: &str, units: Units, width: usize) -> bool {
    let lengths = run_lengths(text, units);
    lengths.iter().filter(|length| !length.is_multiple_of(width)).count() * 10 <= lengths.len()
}

fn pieces(text: &str, cut: Cut) -> Vec<&str> {
    cut.spans(text).map(|span| &text[span]).collect()
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}
