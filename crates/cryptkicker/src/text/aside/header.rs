//! Recognises headers. Each rule needs something that enciphered prose all but never has.

use super::words;
use crate::text::{find_symbols, name_of};

const LONGEST_HEADER: usize = 160;
/// A setter's pen name has at most this many words.
const LONGEST_PEN_NAME: usize = 3;
const LONGEST_TITLE: usize = 8;
/// Words that head a puzzle, and are too long to turn up in ciphertext by chance.
const PUZZLE_NAMES: [&str; 8] = [
    "aristocrat",
    "celebrity",
    "ciphertext",
    "cryptogram",
    "cryptoquip",
    "cryptoquote",
    "patristocrat",
    "xenocrypt",
];

/// The letters of a line that is a whole alphabet in some order, and nothing else.
pub(super) fn key_row(line: &str) -> Option<Vec<char>> {
    let mut row = Vec::new();
    let mut end = 0;
    for span in find_symbols(line).take(65) {
        let letter = name_of(&line[span.clone()]).parse().ok()?;
        if span.start != end || row.contains(&letter) {
            return None;
        }
        row.push(letter);
        end = span.end;
    }
    (end == line.len() && (24..=64).contains(&row.len())).then_some(row)
}

/// The length of the header that starts this line, or 0. `below` is the text under it, if there is any.
pub(super) fn length(line: &str, below: Option<&str>) -> usize {
    // A word may run on for megabytes.
    let head = &line[..line.char_indices().nth(2 * LONGEST_HEADER).map_or(line.len(), |(end, _)| end)];
    let words: Vec<_> = words(head).take_while(|&(start, _)| start < LONGEST_HEADER).collect();
    let Some(&(_, first)) = words.first() else { return 0 };
    let may_be_whole = below.is_some() && line.len() <= LONGEST_HEADER;
    let number = first.trim_end_matches(['.', ')', ':']);
    let numbered = is_puzzle_number(number);
    let stopped = numbered && number.len() < first.len();
    let has = |test: fn(&str) -> bool| words.iter().any(|&(_, word)| test(word));

    // A club header: `A-2. Title words. K2 [96] (XVEWL) SETTER`.
    let signs = [stopped || numbered && is_club_section(number), has(is_scheme), has(is_letter_count)];
    if signs.into_iter().filter(|&sign| sign).count() >= 2 {
        let mut last =
            words.iter().rposition(|&(_, word)| is_scheme(word) || is_letter_count(word)).unwrap_or(0);
        last += usize::from(words.get(last + 1).is_some_and(|&(_, word)| inside_brackets(word).is_some()));
        let whole = may_be_whole && words.len() - last - 1 <= LONGEST_PEN_NAME;
        return if whole { line.len() } else { words[last].0 + words[last].1.len() };
    }
    // Its other ciphers have no count: `E-3. Portax. Title words. (tip) SETTER`.
    let pen_name = words
        .iter()
        .rev()
        .take_while(|it| !it.1.contains([')', '(']) && !it.1.contains(char::is_lowercase))
        .count();
    let has_tip = words.iter().rev().nth(pen_name).is_some_and(|it| it.1.ends_with(')'));
    if may_be_whole && stopped && has_tip && (1..=LONGEST_PEN_NAME).contains(&pen_name) {
        return line.len();
    }
    let alone = numbered && words.len() == 1;
    let titled = stopped && has_lower_case_words(line) && below.is_some_and(starts_in_capitals);
    let named = words.len() <= LONGEST_TITLE && has(is_puzzle_name);
    if may_be_whole && (alone || titled || named && !has_label_before_text(&words)) {
        line.len()
    } else if words.len() > 1 && (stopped && is_club_section(number) || has_label_before_text(&words)) {
        first.len()
    } else {
        0
    }
}

/// `A-1`, `P-12` or `X-Sp-1`.
fn is_puzzle_number(word: &str) -> bool {
    let Some((section, number)) = word.rsplit_once(['-', '–']) else { return false };
    let section = section.strip_suffix("-Sp").or(section.strip_suffix("-SP")).unwrap_or(section);
    (1..=2).contains(&section.len())
        && section.bytes().all(|byte| byte.is_ascii_uppercase())
        && is_number(number)
}

/// Aristocrats, Patristocrats and Xenocrypts.
fn is_club_section(number: &str) -> bool {
    ["A-", "P-", "X-"].iter().any(|section| number.starts_with(section))
}

fn is_scheme(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',']);
    matches!(inside_brackets(word).unwrap_or(word), "K1" | "K2" | "K3" | "K4" | "K?")
}

/// `[96]`, or `(105/21)` with the number of different letters.
fn is_letter_count(word: &str) -> bool {
    inside_brackets(word.trim_end_matches('.')).is_some_and(|count| count.split('/').all(is_number))
}

fn is_puzzle_name(word: &str) -> bool {
    let word = word.trim_matches(|character: char| !character.is_alphabetic());
    PUZZLE_NAMES.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// `Ciphertext: XQF…`, where only the first word is a header.
fn has_label_before_text(words: &[(usize, &str)]) -> bool {
    matches!(words, [(_, label), _, ..] if label.ends_with(':') && is_puzzle_name(label))
}

fn is_number(word: &str) -> bool {
    (1..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn inside_brackets(word: &str) -> Option<&str> {
    word.strip_prefix(['(', '['])?.strip_suffix([')', ']'])
}

fn has_lower_case_words(line: &str) -> bool {
    line.chars().filter(|letter| letter.is_lowercase()).count() * 3
        > line.chars().filter(|letter| letter.is_alphabetic()).count()
}

fn starts_in_capitals(text: &str) -> bool {
    !text.chars().filter(|letter| letter.is_alphabetic()).take(20).any(char::is_lowercase)
}
