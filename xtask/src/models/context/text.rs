//! Prose as short passages of numbered tokens.

use cryptkicker_model::Alphabet;
use cryptkicker_model::tables::Mark;
use rand::Rng;
use rand::seq::SliceRandom;
use regex::Regex;

/// A passage ends with the first sentence that brings it to this many tokens.
const PASSAGE: usize = 20;
/// The share of passages that lose their punctuation, as many puzzles have.
const BARE: f64 = 0.35;
/// The share of those that also start at a random word.
const CUT: f64 = 0.25;

/// A mark's number, or a word's place in the vocabulary after the marks.
pub type Token = usize;

pub struct Text {
    /// The commonest words, the most common first.
    pub words: Vec<String>,
    passages: Vec<Vec<Token>>,
}

impl Text {
    pub fn new(prose: &[String], alphabet: &Alphabet, vocabulary: usize) -> Self {
        let piece =
            Regex::new(r"\d[\w.,]*\w|\d|\p{L}+('\p{L}+)*|--| - |[.!?;:,—]").expect("the pattern is valid");
        let folded = |text: &String| alphabet.fold(&text.to_lowercase().replace('’', "'"));
        let prose: Vec<String> = prose.iter().map(folded).collect();
        let prose: Vec<Vec<&str>> =
            prose.iter().map(|text| piece.find_iter(text).map(|found| found.as_str()).collect()).collect();

        let mut counts = foldhash::HashMap::<&str, usize>::default();
        prose.iter().flatten().for_each(|piece| *counts.entry(piece).or_default() += 1);
        let is_spelled = |word: &&str| word.chars().all(|c| c == '\'' || alphabet.letters().contains(&c));
        let mut words: Vec<&str> = counts.keys().copied().filter(is_spelled).collect();
        words.sort_by_key(|word| (std::cmp::Reverse(counts[word]), *word));
        words.truncate(vocabulary);

        let tokens: foldhash::HashMap<&str, Token> = words.iter().copied().zip(Mark::COUNT..).collect();
        let token = |piece: &&str| tokens.get(piece).copied().unwrap_or_else(|| mark(piece) as Token);
        let passages = prose.iter().flat_map(|pieces| passages(pieces.iter().map(token))).collect();
        Self { words: words.into_iter().map(String::from).collect(), passages }
    }

    /// Every passage once, in a random order, each after the mark that says how it is written.
    pub fn shuffled(&self, rng: &mut impl Rng) -> Vec<Token> {
        let mut passages: Vec<&Vec<Token>> = self.passages.iter().collect();
        passages.shuffle(rng);
        let mut tokens = Vec::new();
        for passage in passages {
            if rng.random_bool(BARE) {
                let start = if rng.random_bool(CUT) { rng.random_range(0..=passage.len() / 2) } else { 0 };
                tokens.push(Mark::BareStart as Token);
                tokens.extend(passage[start..].iter().filter(|&&token| !is_punctuation(token)));
                tokens.push(Mark::Stop as Token);
            } else {
                tokens.push(Mark::Start as Token);
                tokens.extend(passage);
            }
        }
        tokens
    }
}

pub fn is_start(token: Token) -> bool {
    token == Mark::Start as Token || token == Mark::BareStart as Token
}

fn ends_sentence(token: Token) -> bool {
    token == Mark::Stop as Token || token == Mark::Question as Token
}

fn is_punctuation(token: Token) -> bool {
    ends_sentence(token) || token == Mark::Pause as Token
}

/// What stands for a piece of text that is not in the vocabulary.
fn mark(piece: &str) -> Mark {
    match piece {
        "." | "!" | ";" | ":" => Mark::Stop,
        "?" => Mark::Question,
        "," | "--" | " - " | "—" => Mark::Pause,
        _ if piece.starts_with(char::is_numeric) => Mark::Number,
        _ => Mark::Unknown,
    }
}

/// Cuts a text between sentences. Of a run of punctuation, only the first mark is kept.
fn passages(tokens: impl Iterator<Item = Token>) -> Vec<Vec<Token>> {
    let (mut passages, mut passage) = (Vec::new(), Vec::new());
    for token in tokens {
        if is_punctuation(token) && passage.last().is_none_or(|&last| is_punctuation(last)) {
            continue;
        }
        passage.push(token);
        if ends_sentence(token) && passage.len() >= PASSAGE {
            passages.push(std::mem::take(&mut passage));
        }
    }
    if let Some(&last) = passage.last() {
        passage.extend((!is_punctuation(last)).then_some(Mark::Stop as Token));
        passages.push(passage);
    }
    passages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_numbered_by_frequency_and_the_rest_become_marks() {
        let alphabet = "abcdefghijklmnopqrstuvwxyz".parse().unwrap();
        let text = Text::new(&["... Don’t, don't go?! Go 1,000 miles; DON'T".into()], &alphabet, 2);
        assert_eq!(text.words, ["don't", "go"]);
        let [dont, go] = [Mark::COUNT, Mark::COUNT + 1];
        let [stop, question, pause, number, unknown] =
            [Mark::Stop, Mark::Question, Mark::Pause, Mark::Number, Mark::Unknown].map(|mark| mark as Token);
        assert_eq!(text.passages, [[dont, pause, dont, go, question, go, number, unknown, stop, dont, stop]]);
    }
}
