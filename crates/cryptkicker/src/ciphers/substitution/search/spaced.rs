//! Beam search on words, for text with word breaks.
//!
//! Under a partial key, an unfinished cipher word costs what all the words that still fit it cost together,
//! so every word guides the search from the first step. A finished one is read in context by the judge.

use std::ops::Range;

use cryptkicker_model::tables::{Cost, History};
use foldhash::HashMap;

use super::candidates::Candidates;
use crate::Budget;
use crate::optimize::beam::{Effort, Keys, Move, Shortlist, order};
use crate::optimize::{Letters, members};
use crate::score::{SpacedJudge, Substituted};

/// The best one-to-one keys by words in context. Once the budget is spent, only a few keys are finished.
pub(crate) fn spaced(judge: &SpacedJudge, allowed: &[Letters], mut effort: Effort, budget: &Budget) -> Keys {
    let mut search = WordSearch::new(judge);
    let gain = |symbol: usize, settled: &[bool]| {
        let share_settled = |word: &Candidates| {
            let known = word
                .symbols
                .iter()
                .filter(|&&other| settled[usize::from(other)] || usize::from(other) == symbol)
                .count() as f32;
            0.3 + known / word.symbols.len() as f32
        };
        search.words.iter().filter(|word| word.has(symbol)).map(share_settled).sum()
    };
    for symbol in order(allowed, gain) {
        if budget.is_spent() {
            effort.width = effort.width.min(16);
        }
        search.settle(symbol, allowed[symbol], effort);
    }
    search.keys
}

struct WordSearch<'a> {
    judge: &'a SpacedJudge<'a>,
    /// The distinct runs of letters.
    words: Vec<Candidates<'a>>,
    /// For each token, the words that first occur in it. Finishing the token replaces their estimates.
    introduces: Vec<Range<usize>>,
    settled: Vec<bool>,
    keys: Keys,
    /// For each key, its node in each word and then the cost of each finished token.
    states: Vec<i32>,
}

impl<'a> WordSearch<'a> {
    fn new(judge: &'a SpacedJudge<'a>) -> Self {
        let (mut words, mut introduces, mut seen) = (Vec::new(), Vec::new(), HashMap::default());
        for token in &judge.tokens {
            let first = words.len();
            for piece in token.pieces.iter().filter(|_| !token.is_fragment) {
                let symbols = &judge.text.symbols[piece.clone()];
                seen.entry(symbols)
                    .or_insert_with(|| words.push(Candidates::new(judge.tables, symbols, token)));
            }
            introduces.push(first..words.len());
        }
        let symbols = judge.text.symbol_count();
        let states = vec![0; words.len() + judge.tokens.len()];
        Self {
            judge,
            words,
            introduces,
            settled: vec![false; symbols],
            keys: Keys::blank(symbols, judge.tables.spelling.gap()),
            states,
        }
    }

    fn settle(&mut self, symbol: usize, allowed: Letters, effort: Effort) {
        let size = self.words.len() + self.judge.tokens.len();
        let touched: Vec<usize> =
            (0..self.words.len()).filter(|&word| self.words[word].has(symbol)).collect();
        touched.iter().for_each(|&word| self.words[word].start_step(symbol));
        let was_finished = self.finished();
        self.settled[symbol] = true;
        let finished = self.finished();
        let rereads = rereads(&was_finished, &finished);

        // Context can overturn the estimates, so more moves are read in context than are kept.
        let mut shortlist = Shortlist::new(if rereads.is_empty() {
            effort
        } else {
            Effort { width: effort.width * 2, ..effort }
        });
        for parent in 0..self.keys.len() {
            let mut costs = [self.keys.costs[parent]; 64];
            for &word in &touched {
                self.words[word].add_changes(
                    self.states[parent * size + word] as usize,
                    self.keys.key(parent),
                    &mut costs,
                );
            }
            members(allowed & !self.keys.used[parent])
                .for_each(|letter| shortlist.offer(Move::new(costs[usize::from(letter)], parent, letter)));
        }
        let moves = shortlist.finish();
        let extended = self.keys.after(symbol, &moves);

        let mut states = Vec::with_capacity(moves.len() * size);
        let mut ranked = Shortlist::new(effort);
        for (number, step) in moves.iter().enumerate() {
            states.extend_from_slice(&self.states[step.parent() * size..][..size]);
            let (nodes, costs) = states[number * size..].split_at_mut(self.words.len());
            touched.iter().for_each(|&word| {
                nodes[word] = self.words[word].child(nodes[word] as usize, step.letter()) as i32
            });
            let plain = Substituted { key: extended.key(number), symbols: &self.judge.text.symbols };
            let mut cost = step.cost();
            for (from, changed) in &rereads {
                let mut history: History = self.judge.history_at(*from);
                for token in *from..changed.end {
                    let in_context;
                    (in_context, history) = self.judge.step(plain, &self.judge.tokens[token], history);
                    if token >= changed.start {
                        let estimate = || {
                            self.introduces[token]
                                .clone()
                                .map(|word| self.words[word].cost(nodes[word] as usize))
                                .sum::<Cost>()
                        };
                        cost += in_context - if was_finished[token] { costs[token] } else { estimate() };
                        costs[token] = in_context;
                    }
                }
            }
            ranked.offer(Move::new(cost, number, step.letter()));
        }
        let kept = ranked.finish();
        self.keys = extended.after(symbol, &kept);
        self.states.clear();
        kept.iter().for_each(|step| self.states.extend_from_slice(&states[step.parent() * size..][..size]));
    }

    fn finished(&self) -> Vec<bool> {
        let is_settled = |span: Range<usize>| {
            self.judge.text.symbols[span].iter().all(|&symbol| self.settled[usize::from(symbol)])
        };
        self.judge.tokens.iter().map(|token| is_settled(token.span.clone())).collect()
    }
}

/// The runs of tokens whose cost in context has changed, each with the token to start reading from.
fn rereads(was_finished: &[bool], finished: &[bool]) -> Vec<(usize, Range<usize>)> {
    const CONTEXT: usize = 2;
    let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
    for token in (0..finished.len()).filter(|&token| finished[token] && !was_finished[token]) {
        let from = token - finished[..token].iter().rev().take(CONTEXT).take_while(|&&done| done).count();
        let end = token + finished[token..].iter().take(CONTEXT + 1).take_while(|&&done| done).count();
        match runs.last_mut() {
            Some((_, run)) if from < run.end => run.end = end,
            _ => runs.push((from, token..end)),
        }
    }
    runs
}
