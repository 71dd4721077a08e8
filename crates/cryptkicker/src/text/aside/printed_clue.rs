//! Recognises a clue that fills a line or ends one, such as `Today's clue: G equals R`.

use crate::Clue;

/// Only this many characters at the end of a line can be a clue.
const LONGEST_CLUE: usize = 240;
const LABELS: &[&str] = &["clue", "clues", "hint", "hints"];
/// Words that come before a label and belong to it.
const LABEL_OPENINGS: &[&str] = &[
    "today's",
    "today’s",
    "todays",
    "today",
    "daily",
    "your",
    "the",
    "bonus",
    "free",
    "letter",
    "puzzle",
    "celebrity",
    "cipher",
    "crypto",
    "cryptogram",
    "cryptoquip",
    "cryptoquote",
];
/// Ways to say `=` that cannot be ciphertext.
const EQUALS: &[&str] = &["=", "equals", "represents"];
/// Ways to say `=` that need a label in front.
const LOOSE_EQUALS: &[&str] = &["is", "means", "stands", "equal", "decodes", "becomes", "→", ">"];

#[derive(Clone, Copy)]
struct Token<'t> {
    start: usize,
    text: &'t str,
}

impl Token<'_> {
    fn is_one_of(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }

    fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphanumeric)
    }
}

/// Where the clue starts in `line`, and the letters that it gives.
pub(super) fn find(line: &str) -> Option<(usize, Vec<Clue>)> {
    let tokens = tokens(line);
    let opening = line.find(char::is_alphanumeric).unwrap_or(line.len());
    let (first, clues) = labelled(line, opening, &tokens).or_else(|| bare(line, opening, &tokens))?;
    // Brackets and stars around the clue go with it, and so does a bullet at the start of the line.
    let before = line[..tokens[first].start].trim_end_matches(['(', '[', '<', '*']);
    let fills_line = !before.contains(char::is_alphanumeric);
    Some((if fills_line { line.len() - line.trim_start().len() } else { before.len() }, clues))
}

/// `opening` is where the first letter or digit of the line is.
fn labelled(line: &str, opening: usize, tokens: &[Token]) -> Option<(usize, Vec<Clue>)> {
    (0..tokens.len()).filter(|&label| tokens[label].is_one_of(LABELS)).find_map(|label| {
        let openings = tokens[..label].iter().rev().take_while(|token| token.is_one_of(LABEL_OPENINGS));
        let first = label - openings.count();
        let rest = &tokens[label + 1..];
        let filler = |token: &&Token| {
            !token.is_word() || token.text.starts_with(char::is_numeric) || token.is_one_of(&["is", "are"])
        };
        let clues = pairs(&rest[rest.iter().take_while(filler).count()..], true);
        // A hint in words, such as `Hint: think of the sea`, gives no letters but is not ciphertext either.
        let in_words = tokens[first].start <= opening && rest.iter().take(2).any(|token| token.text == ":");
        let of_symbols = || {
            let (_, written) = line[tokens[label].start..].split_once(':')?;
            let clues = Clue::parse_all(written.replace(" equals ", "=").trim_end_matches('.')).ok()?;
            clues.iter().all(|clue| !clue.symbol().contains(char::is_alphabetic)).then_some(clues)
        };
        clues.or_else(|| in_words.then(|| of_symbols().unwrap_or_default())).map(|clues| (first, clues))
    })
}

/// Pairs with no label. They must fill the line, be in brackets, or use a word for `=`.
fn bare(line: &str, opening: usize, tokens: &[Token]) -> Option<(usize, Vec<Clue>)> {
    (0..tokens.len()).find_map(|first| {
        let [symbol, equals, ..] = tokens[first..] else { return None };
        let set_off = symbol.start <= opening
            || line[..symbol.start].ends_with(['(', '['])
            || equals.is_word() && equals.is_one_of(EQUALS);
        set_off.then(|| pairs(&tokens[first..], false)).flatten().map(|clues| (first, clues))
    })
}

/// Reads all of `tokens` as a list such as `G equals R, and X = T`.
fn pairs(mut tokens: &[Token], labelled: bool) -> Option<Vec<Clue>> {
    let mut clues = Vec::new();
    while let [cipher, equals, rest @ ..] = tokens {
        let plain_at = rest.iter().take_while(|token| token.is_one_of(&["for", "to", "equal", ">"])).count();
        let plain = rest.get(plain_at)?;
        let pair = Clue::parse_all(&format!("{}={}", cipher.text, plain.text)).ok()?;
        // Clubs write a hyphen as `=`, so only a label makes `ABC=DEF` a clue.
        let certain = equals.is_one_of(EQUALS) && (labelled || pair.len() == 1);
        if !(certain || labelled && equals.is_one_of(LOOSE_EQUALS))
            || !cipher.text.starts_with(char::is_alphabetic)
            || pair.iter().any(Clue::is_of_several_letters)
        {
            return None;
        }
        clues.extend(pair);
        let rest = &rest[plain_at + 1..];
        tokens =
            &rest[rest.iter().take_while(|token| !token.is_word() || token.is_one_of(&["and"])).count()..];
    }
    (tokens.is_empty() && !clues.is_empty()).then_some(clues)
}

/// The words and marks at the end of the line. Quotes and the shafts of arrows are left out.
fn tokens(line: &str) -> Vec<Token<'_>> {
    let in_word = |character: char| {
        character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(character)
    };
    let mut start = line.char_indices().rev().take(LONGEST_CLUE).last().map_or(0, |(start, _)| start);
    let mut tokens = Vec::new();
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let text = if first.is_alphanumeric() {
            let word =
                rest.split(|next| !in_word(next) && !matches!(next, '\'' | '’')).next().unwrap_or(rest);
            word.trim_end_matches(['\'', '’'])
        } else {
            &rest[..first.len_utf8()]
        };
        if !first.is_whitespace() && !"\"'“”‘’-".contains(first) {
            tokens.push(Token { start, text });
        }
        start += text.len();
    }
    tokens
}
