//! The likeliest words for symbols that may stand for several letters, or be cut into letters in several ways.

use cryptkicker_model::tables::{APOSTROPHE, Cost, History, NAT, Node, Tables};

use crate::Model;
use crate::rank::Rank;

/// The readings that are kept up to each digit.
const PATHS_KEPT: usize = 24;
/// Against two words having no space between them, in a text that has spaces.
const RUN_TOGETHER: Cost = 70;
/// Against a word whose apostrophe the digits lack.
const NO_APOSTROPHE: Cost = 35;
/// A letter that is in no word.
const STRAY_LETTER: Cost = 110;

#[derive(Clone)]
struct Path {
    cost: Cost,
    /// The chance of all the readings that were merged into it, against its own.
    rivals: f64,
    history: History,
    /// Where its last word starts, and which path ends there.
    before: (usize, usize),
    word: String,
    is_listed: bool,
}

/// The text with words for its runs of digits, and what it costs for all of them to be the ones that were meant.
/// The `table` has each letter's digits.
pub(in crate::ciphers) fn predict(text: &str, table: &[(char, String)], model: &Model) -> (String, Cost) {
    let tables = model.tables();
    let letters =
        table.iter().filter_map(|(it, code)| Some((*it, model.alphabet().index(*it)?, code.as_str())));
    let predictor = Predictor { letters: letters.collect(), tables };
    let joint = if text.trim().contains(' ') { RUN_TOGETHER } else { 0 };
    let is_code = |mark: char| table.iter().any(|(_, code)| code.contains(mark));
    let history = predictor.tables.sentence_start();
    let mut paths: Vec<Vec<Path>> = vec![Vec::new(); text.len() + 1];
    paths[0].push(Path {
        cost: 0,
        rivals: 1.0,
        history,
        before: (0, 0),
        word: String::new(),
        is_listed: false,
    });
    for (at, character) in text.char_indices() {
        keep_best(&mut paths[at]);
        let (rest, mut words) = (&text[at..], Vec::new());
        predictor.words(rest, predictor.tables.lexicon.root(), 0, &mut String::new(), &mut words);
        let stray = predictor.letters.iter().rfind(|it| rest.starts_with(it.2));
        for (slot, path) in paths[at].clone().into_iter().enumerate() {
            let is_inside = text[..at].ends_with(|it: char| it.is_ascii_digit() || is_code(it));
            let mut add = |left: usize, cost: Cost, history: History, word: String, is_listed: bool| {
                let (cost, rivals) = (path.cost + cost, path.rivals);
                paths[text.len() - left].push(Path {
                    cost,
                    rivals,
                    history,
                    before: (at, slot),
                    word,
                    is_listed,
                });
            };
            for (word, node, left, extra) in &words {
                let (cost, history) = predictor.tables.follow(path.history, *node);
                let (gap, joint) = if is_inside { (" ", joint) } else { ("", 0) };
                add(*left, cost + joint + extra, history, format!("{gap}{word}"), true);
            }
            let gap = if is_inside && path.is_listed { " " } else { "" };
            match stray {
                Some((letter, _, code)) => {
                    add(
                        rest.len() - code.len(),
                        STRAY_LETTER,
                        History::NONE,
                        format!("{gap}{letter}"),
                        false,
                    );
                }
                None => add(rest.len() - character.len_utf8(), 0, path.history, character.into(), false),
            }
        }
    }
    let last = &mut paths[text.len()];
    last.iter_mut()
        .for_each(|it| it.cost += predictor.tables.follow(it.history, predictor.tables.lexicon.root()).0);
    keep_best(last);
    let all: f64 = last.iter().map(|path| path.rivals * chance(path.cost - last[0].cost)).sum();
    let (mut words, mut end) = (Vec::new(), (text.len(), 0));
    while end.0 > 0 {
        words.push(paths[end.0][end.1].word.as_str());
        end = paths[end.0][end.1].before;
    }
    (words.into_iter().rev().collect(), (NAT * all.ln()).clamp(1.0, 1e4) as Cost)
}

fn chance(cost: Cost) -> f64 {
    (-f64::from(cost) / NAT).exp()
}

/// Of the paths with one history only the cheapest can win, so it takes over the others' chances.
fn keep_best(paths: &mut Vec<Path>) {
    paths.lowest_first(|path| path.cost);
    let mut kept: Vec<Path> = Vec::new();
    for path in paths.drain(..) {
        match kept.iter().position(|known| known.history == path.history) {
            Some(same) => kept[same].rivals += path.rivals * chance(path.cost - kept[same].cost),
            None if kept.len() < PATHS_KEPT => kept.push(path),
            None => {}
        }
    }
    *paths = kept;
}

struct Predictor<'a> {
    /// Each letter, its code in the model, and its digits.
    letters: Vec<(char, u8, &'a str)>,
    tables: Tables<'a>,
}

impl Predictor<'_> {
    /// Each word that goes on from `start` as `rest` does, with the bytes that are left after it and its
    /// `extra` cost.
    fn words(
        &self,
        rest: &str,
        node: Node,
        extra: Cost,
        start: &mut String,
        found: &mut Vec<(String, Node, usize, Cost)>,
    ) {
        if node.is_word() && !start.is_empty() {
            found.push((start.clone(), node, rest.len(), extra));
        }
        // An apostrophe has no key, and is written only where the digits have one.
        if let Some(child) = self.tables.lexicon.child(node, APOSTROPHE) {
            self.words(rest, child, extra + NO_APOSTROPHE, start, found);
        }
        for &(letter, code, digits) in self.letters.iter().chain(&[('\'', APOSTROPHE, "'")]) {
            if let Some((rest, child)) = rest.strip_prefix(digits).zip(self.tables.lexicon.child(node, code))
            {
                start.push(letter);
                self.words(rest, child, extra, start, found);
                start.pop();
            }
        }
    }
}
