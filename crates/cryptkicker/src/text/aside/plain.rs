//! Finds the stretches of a paste that are plain already, such as a title, a byline or yesterday's answer.
//!
//! Each word is evidence for plain text or for ciphertext. Going from one to the other costs little at a line's
//! end or a bracket, and much at a mere space. The likeliest path through the words wins. All numbers are nats.

use std::ops::Range;

use cryptkicker_model::tables::{APOSTROPHE, NAT, Tables};

use crate::ngrams::ngram_cost;
use crate::text::gap::{has_blank_line, is_apostrophe};
use crate::text::symbols::is_letter;
use crate::text::usual_prefix;
use crate::{Alphabet, Model, languages};

/// About one word of prose in a hundred is not in the lexicon, and nearly all of a ciphertext's are not.
const UNLISTED: f64 = -4.5;
/// For each letter of a run that is too long for a word.
const UNLISTED_LETTER: f64 = -0.4;
/// For a number or a stray mark, and for each of its characters past a date's.
const NO_WORD: f64 = -0.7;
const LONGEST_DATE: usize = 10;
/// What the length of a cipher word costs.
const WORD_LENGTH: f64 = 1.8;
/// For lower case, where the ciphertext has none, and for the usual name before a flag.
const OTHER_CASE: f64 = 3.0;
const FLAG_PREFIX: f64 = 9.0;
const LATER_LANGUAGE: f64 = 4.0;
/// Nothing is set aside unless the rest has this much evidence of being a cipher. Odd names have less.
const SURELY_CIPHER: f64 = 6.0;
/// A line whose letters lose less than this each in English may be in another language. A cipher's lose 2.
const FOREIGN_LETTER: f64 = -0.7;
/// A letter with this many numbers may have passages in cipher, each of at least the second number. Plain text then
/// begins or ends cheaply at their edges.
const NUMBERS_IN_PASSAGES: (usize, usize) = (40, 4);
const EDGE_OF_PASSAGE: f64 = 1.0;
/// The letters that show whether a text reads.
const GLANCE: usize = 60;
/// Of a longer text, only this many bytes at each end are read.
const ENDS: usize = 10_000;

/// The plain stretches, in order. `taken` are those that are set aside already.
pub(super) fn find(text: &str, taken: &[Range<usize>]) -> Vec<Range<usize>> {
    let words = words(text, taken);
    if words.len() < 2 {
        return Vec::new();
    }
    let has_passages = numbers_in(text.bytes().take(ENDS)) >= NUMBERS_IN_PASSAGES.0;
    let between = |pair: &[Range<usize>]| {
        let (gap, cost) = (pair[0].end..pair[1].start, cost_of_change(text, pair[0].end..pair[1].start));
        if has_passages && is_edge_of_passage(text, gap) { cost.min(EDGE_OF_PASSAGE) } else { cost }
    };
    let changes: Vec<f64> = words.windows(2).map(between).collect();
    let models = languages::ordinary(languages::all());
    let models = if may_be_foreign(text) { models } else { &models[..1] };
    let path = |(rank, model): (usize, &Model)| {
        let evidence = Reader::new(model).evidence(text, &words);
        let (odds, are_plain) = likeliest_path(&evidence, &changes);
        (odds - if rank > 0 { LATER_LANGUAGE } else { 0.0 }, are_plain, evidence)
    };
    let best =
        models.iter().enumerate().map(path).reduce(|best, other| if other.0 > best.0 { other } else { best });
    let Some((_, are_plain, evidence)) = best.filter(|best| best.1.contains(&true)) else {
        return Vec::new();
    };

    let ciphered = || (0..words.len()).filter(|&word| !are_plain[word]);
    let by_words = -ciphered().map(|word| evidence[word]).sum::<f64>();
    let letters: String = ciphered().take(GLANCE).map(|word| &text[words[word].clone()]).collect();
    let by_letters = -letter_odds(&letters, &models[0]).0;
    let is_lettered = letters.contains(is_letter);
    if by_letters < SURELY_CIPHER && by_words < if is_lettered { 2.0 * SURELY_CIPHER } else { SURELY_CIPHER }
    {
        return Vec::new();
    }
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for word in words.into_iter().zip(are_plain).filter_map(|(word, is_plain)| is_plain.then_some(word)) {
        match stretches.last_mut() {
            Some(last) if text[last.end..word.start].trim().is_empty() => last.end = word.end,
            _ => stretches.push(word),
        }
    }
    stretches
}

pub(super) fn reads_as_it_is(text: &str) -> bool {
    letter_odds(text, languages::english()).0 > 0.0
}

/// What lies between spaces, cut again at brackets and after a colon.
fn words(text: &str, taken: &[Range<usize>]) -> Vec<Range<usize>> {
    let break_after = |from: usize| {
        text.bytes().skip(from).position(|byte| byte.is_ascii_whitespace()).map_or(text.len(), |at| from + at)
    };
    let head = break_after(ENDS);
    let ends = [0..head, break_after(text.len().saturating_sub(ENDS).max(head))..text.len()];
    let mut words: Vec<Range<usize>> = Vec::new();
    for (start, word) in ends
        .into_iter()
        .flat_map(|end| super::words(&text[end.clone()]).map(move |(start, word)| (end.start + start, word)))
    {
        let cuts = word.bytes().take(ENDS).enumerate().filter_map(|(at, byte)| match byte {
            b'[' | b'{' => Some(at),
            b']' | b':' => Some(at + 1),
            _ => None,
        });
        let mut from = 0;
        for to in cuts.chain([word.len()]) {
            let piece = start + from..start + to;
            let next_taken = taken.get(taken.partition_point(|range| range.end <= piece.start));
            if from < to && next_taken.is_none_or(|range| range.start >= piece.end) {
                words.push(piece);
            }
            from = to;
        }
    }
    words
}

/// Against plain text beginning or ending at a gap between two words.
fn cost_of_change(text: &str, gap: Range<usize>) -> f64 {
    let (before, between, after) = (&text[..gap.start], &text[gap.clone()], &text[gap.end..]);
    let cost = |applies: bool, cost: f64| if applies { cost } else { f64::INFINITY };
    let is_inside_word = between.is_empty() && !before.ends_with(is_letter) && !after.starts_with(is_letter);
    [
        cost(between.len() > 100 || has_blank_line(between), 2.5),
        cost(between.contains(['\n', '\r']), 5.0),
        cost(is_bracket(before.bytes().rev(), b"][") || is_bracket(after.bytes(), b"[]"), 1.0),
        cost(after.starts_with('{'), 3.0),
        cost(before.ends_with(':'), if between.is_empty() { 7.0 } else { 3.5 }),
        cost(is_bracket(before.bytes().rev(), b")(") || is_bracket(after.bytes(), b"()"), 4.0),
        cost(
            before.ends_with(['.', '?', '!', '"', '”']) || after.starts_with(['"', '“', '-', '–', '—']),
            7.0,
        ),
        13.0,
    ]
    .into_iter()
    .fold(f64::INFINITY, f64::min)
        + if is_inside_word { 7.0 } else { 0.0 }
}

fn numbers_in(bytes: impl Iterator<Item = u8>) -> usize {
    let mut last = false;
    bytes
        .map(|byte| byte.is_ascii_digit())
        .filter(|&is_digit| !std::mem::replace(&mut last, is_digit) && is_digit)
        .count()
}

/// Whether a word lies on one side of a gap, and a row of numbers on the other.
fn is_edge_of_passage(text: &str, gap: Range<usize>) -> bool {
    const GLANCE: usize = 40;
    let row = |bytes: &mut dyn Iterator<Item = u8>| {
        numbers_in(bytes.take(GLANCE).take_while(|it| b"0123456789 .,-/".contains(it)))
    };
    let (before, after) = (row(&mut text[..gap.start].bytes().rev()), row(&mut text[gap.end..].bytes()));
    before.min(after) == 0 && before.max(after) >= NUMBERS_IN_PASSAGES.1
}

/// Whether some text starts with the first of a pair of brackets, and the second follows on its line.
fn is_bracket(mut text: impl Iterator<Item = u8>, pair: &[u8; 2]) -> bool {
    const LONGEST: usize = 200;
    let is_end = |mark: &u8| pair.contains(mark) || *mark == b'\n';
    text.next() == Some(pair[0]) && text.take(LONGEST).find(is_end) == Some(pair[1])
}

/// The best path's odds against the text being all ciphertext, and whether each word is plain on it.
fn likeliest_path(evidence: &[f64], changes: &[f64]) -> (f64, Vec<bool>) {
    let (mut odds, mut came_from_plain) = ([0.0, evidence[0]], Vec::new());
    for (evidence, change) in evidence[1..].iter().zip(changes) {
        let [cipher, plain] = odds;
        came_from_plain.push([plain - change > cipher, plain > cipher - change]);
        odds = [cipher.max(plain - change), plain.max(cipher - change) + evidence];
    }
    let mut are_plain = vec![odds[1] > odds[0]];
    for from in came_from_plain.iter().rev() {
        are_plain.push(from[usize::from(are_plain[are_plain.len() - 1])]);
    }
    are_plain.reverse();
    (odds[0].max(odds[1]), are_plain)
}

/// Whether any line near either end could be a language. Most pastes need not wake the other models.
fn may_be_foreign(text: &str) -> bool {
    const LINES: usize = 3;
    let lines = || text.split(['\n', ':']).filter(|line| !line.trim().is_empty());
    let is_like_language = |line: &str| {
        let (odds, letters) = letter_odds(line, languages::english());
        letters > 3 && odds > FOREIGN_LETTER * letters as f64
            || line.chars().take(GLANCE).any(|letter| !letter.is_ascii() && is_letter(letter))
    };
    lines().nth(1).is_some() && lines().take(LINES).chain(lines().rev().take(LINES)).any(is_like_language)
}

/// The log of how much likelier the first letters are in a language than at random, and their number.
fn letter_odds(text: &str, model: &Model) -> (f64, usize) {
    let alphabet = model.alphabet();
    let letters = text.chars().take(4 * GLANCE).filter_map(|letter| alphabet.index(letter)).take(GLANCE);
    let count = letters.clone().count();
    let chance = count as f64 * (alphabet.letters().len() as f64).ln();
    (chance - f64::from(ngram_cost(&model.tables(), letters)) / NAT, count)
}

struct Reader<'m> {
    alphabet: &'m Alphabet,
    tables: Tables<'m>,
}

impl<'m> Reader<'m> {
    fn new(model: &'m Model) -> Self {
        Self { alphabet: model.alphabet(), tables: model.tables() }
    }

    /// For each word, the log odds that it is plain.
    fn evidence(&self, text: &str, words: &[Range<usize>]) -> Vec<f64> {
        let weigh = |word: &Range<usize>| match text[word.end..].starts_with('{') {
            true if usual_prefix(&text[word.clone()]).is_some() => FLAG_PREFIX,
            _ => self.word(&text[word.clone()]),
        };
        let mut evidence: Vec<f64> = words.iter().map(weigh).collect();
        let has_lower_case = |word: &Range<usize>| text[word.clone()].contains(char::is_lowercase);
        let unlisted = || words.iter().zip(&evidence).filter(|(_, evidence)| **evidence <= UNLISTED);
        if 5 * unlisted().filter(|(word, _)| has_lower_case(word)).count() < unlisted().count() {
            for (_, evidence) in words.iter().zip(&mut evidence).filter(|(word, _)| has_lower_case(word)) {
                *evidence += OTHER_CASE;
            }
        }
        evidence
    }

    fn word(&self, word: &str) -> f64 {
        if word.len() > ENDS {
            return UNLISTED_LETTER * word.len() as f64;
        }
        let is_part = |mark: char| mark.is_alphanumeric() || is_apostrophe(mark);
        let runs = word.split(|mark| !is_part(mark)).filter(|run| run.contains(is_letter));
        let evidence = runs.map(|run| self.run(run.trim_matches(is_apostrophe))).reduce(|a, b| a + b);
        evidence.unwrap_or_else(|| NO_WORD * (1 + word.chars().skip(LONGEST_DATE).count()) as f64)
    }

    fn run(&self, run: &str) -> f64 {
        const LONGEST_WORD: usize = 60;
        let unlisted = UNLISTED.min(UNLISTED_LETTER * run.chars().count() as f64);
        if run.len() > LONGEST_WORD {
            return unlisted;
        }
        // An ordinal, as in `25th`, says nothing either way.
        if run.len() <= 4 && run.starts_with(|first: char| first.is_ascii_digit()) {
            return NO_WORD;
        }
        let folded;
        let run = if run.is_ascii() {
            run
        } else {
            folded = self.alphabet.fold(run);
            &folded
        };
        let code =
            |mark: char| if is_apostrophe(mark) { Some(APOSTROPHE) } else { self.alphabet.index(mark) };
        let Some(codes) = run.chars().map(code).collect::<Option<Vec<u8>>>() else { return unlisted };
        let pieces =
            || codes.split(|&code| code == APOSTROPHE).map(|piece| self.listed(piece).unwrap_or(UNLISTED));
        self.listed(&codes).unwrap_or_else(|| pieces().fold(unlisted, f64::max))
    }

    /// The odds of a listed word, against letters that are random or, as in a transposition, the language's own.
    fn listed(&self, codes: &[u8]) -> Option<f64> {
        let word = self
            .tables
            .lexicon
            .walk(codes.iter().copied())
            .filter(|node| node.is_word() && !codes.is_empty())?;
        let (ngrams, letters) = (&self.tables.ngrams, codes.iter().filter(|&&code| code != APOSTROPHE));
        let at_random = letters.clone().count() as f64 * (self.alphabet.letters().len() as f64).ln();
        let shuffled: f64 = letters.map(|&letter| f64::from(ngrams.cost(ngrams.blank(), letter)) / NAT).sum();
        Some((at_random.min(shuffled) + WORD_LENGTH - f64::from(word.cost()) / NAT).max(UNLISTED))
    }
}
