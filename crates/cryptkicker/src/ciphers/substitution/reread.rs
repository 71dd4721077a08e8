//! A second opinion on the few best readings, from a model that hears the whole sentence.
//!
//! Word trigrams find the right key, but cannot tell "hope" from "hole" by a word further off. The context
//! model can, and is too slow for more than settling such ties.

use std::cmp::min_by_key;
use std::ops::Range;

use cryptkicker_model::tables::{APOSTROPHE, Context, Cost, Mark, Node, State, Tables, Token};
use foldhash::HashMap;

use super::attempt::Attempt;
use super::pool::Reading;
use super::theory::Theory;
use crate::score::{CUT_SHORT, Cursor, SpacedJudge, either, word_starts};
use crate::text::Excerpt;
use crate::text::Gap;

/// The context model's share of a reading's cost, in percent. The trigrams have the rest.
const SHARE: Cost = 55;
/// Readings further behind the best than this all but never overtake it.
const WITHIN_REACH: Cost = 60;
const MOST_READINGS: usize = 24;
/// No further reading is begun once this many tokens have been read.
const MOST_STEPS: usize = 250;
/// With more letters in dispute than this, the trouble is no mere tie.
const MOST_DISPUTED: usize = 800;
/// The letters that are read on either side of a difference.
const AROUND: usize = 60;
/// Readings that agree in this many tokens are taken to be in the same state.
const RECALLED: usize = 8;

/// The cost of punctuation where none is expected.
const STRAY_MARK: Cost = 65;
/// The cost of a word running across punctuation.
const ACROSS_A_MARK: Cost = 100;
/// Completions of a word that are this much dearer than all of them together are not tried.
const WORTH_TRYING: Cost = 45;
const FAR: Cost = Cost::MAX / 4;

/// Shares out the probability of the best readings anew. Their total stays as it was, and so does the
/// evidence for the theory.
pub(super) fn reread(attempt: &mut Attempt) {
    let readings = &mut attempt.pool.readings;
    let (Some(context), Some(best)) = (attempt.theory.model.context(), readings.first()) else { return };
    let close = readings.partition_point(|reading| reading.cost <= best.cost + WITHIN_REACH);
    let close = &readings[..close.min(MOST_READINGS)];
    if close.len() < 2 {
        return;
    }
    let mut reader = Reader::new(&attempt.theory, context);
    let passages = reader.disputed(close);
    if passages.iter().map(Range::len).sum::<usize>() > MOST_DISPUTED {
        return;
    }
    let mut costs = Vec::new();
    for reading in close {
        if reader.states.len() > MOST_STEPS {
            break;
        }
        // The text outside the passages costs every reading the same, so leaving it out changes nothing.
        let cost: Cost = passages.iter().map(|passage| reader.cost(&reading.key, passage.clone())).sum();
        costs.push(reading.cost + (cost - reading.text_cost) * SHARE / 100);
    }
    let before = close[..costs.len()].iter().map(|reading| reading.cost).fold(FAR, either);
    let after = costs.iter().copied().fold(FAR, either);
    readings.iter_mut().zip(costs).for_each(|(reading, cost)| reading.cost = cost + before - after);
    attempt.pool.sort();
}

/// Runs the context model over readings of one text, and never over the same words twice.
struct Reader<'a> {
    tables: Tables<'a>,
    context: Context<'a>,
    text: &'a Excerpt,
    /// `None` for a text without word breaks.
    judge: Option<SpacedJudge<'a>>,
    is_punctuated: bool,
    /// By the last tokens that were read.
    states: HashMap<Vec<Token>, State>,
}

impl<'a> Reader<'a> {
    fn new(&Theory { model, excerpt, spaced, .. }: &Theory<'a>, context: Context<'a>) -> Self {
        Self {
            tables: model.tables(),
            context,
            text: excerpt,
            judge: spaced.then(|| SpacedJudge::new(model, excerpt)),
            is_punctuated: excerpt.gaps[1..].iter().any(|&gap| gap >= Gap::Pause),
            states: [(Vec::new(), context.blank())].into_iter().collect(),
        }
    }

    /// The stretches of whole words in which the readings differ, with some text around them.
    fn disputed(&self, readings: &[Reading]) -> Vec<Range<usize>> {
        let (best, length) = (&readings[0].key, self.text.len());
        let differs = |symbol: usize| readings.iter().any(|other| other.key[symbol] != best[symbol]);
        let words = self.words(best, 0..length);
        let word_at = |at: usize| &words[words.partition_point(|word| word.end <= at.min(length - 1))];
        let mut passages: Vec<Range<usize>> = Vec::new();
        for at in (0..length).filter(|&at| differs(self.text.symbols[at].into())) {
            let (start, end) = (word_at(at.saturating_sub(AROUND)).start, word_at(at + AROUND).end);
            match passages.last_mut() {
                Some(last) if last.end >= start => last.end = end,
                _ => passages.push(start..end),
            }
        }
        passages
    }

    fn words(&self, key: &[u8], passage: Range<usize>) -> Vec<Range<usize>> {
        if self.judge.is_some() {
            return self.text.runs(passage, |gap| gap > Gap::Apostrophe);
        }
        let Range { start, end } = passage;
        let starts = word_starts(&self.tables, key, &self.text.symbols[start..end], &self.text.gaps[start..]);
        let inner = (start + 1..end).filter(|at| starts[at - start]);
        let edges: Vec<usize> = [start].into_iter().chain(inner).chain([end]).collect();
        edges.windows(2).map(|edge| edge[0]..edge[1]).collect()
    }

    fn cost(&mut self, key: &[u8], passage: Range<usize>) -> Cost {
        let Excerpt { symbols, gaps, .. } = self.text;
        let (mut read, mut total) = (Vec::new(), 0);
        self.advance(&mut read, if self.is_punctuated { Mark::Start } else { Mark::BareStart }.into());
        for span in self.words(key, passage.clone()) {
            let mut spelling = vec![key[usize::from(symbols[span.start])]];
            for at in span.start + 1..span.end {
                spelling.extend((gaps[at] == Gap::Apostrophe).then_some(APOSTROPHE));
                spelling.push(key[usize::from(symbols[at])]);
                total += if gaps[at] >= Gap::Pause { ACROSS_A_MARK } else { 0 };
            }
            let may_be_cut = span.end == symbols.len() && gaps[span.end] == Gap::Word;
            let as_cut = may_be_cut.then(|| CUT_SHORT + self.beginning(self.state(&read), &mut spelling));
            let (cost, token) = self.word(self.state(&read), key, span.start, &spelling);
            self.advance(&mut read, token);

            let next = |mark: Mark| (self.context.cost(self.state(&read), mark.into()), mark);
            if let Some(as_cut) = as_cut {
                return total + as_cut.min(cost + either(next(Mark::Stop).0, CUT_SHORT));
            }
            total += cost;
            let (cost, mark) = match gaps[span.end] {
                Gap::Sentence => min_by_key(next(Mark::Stop), next(Mark::Question), |&(cost, _)| cost),
                Gap::Pause => next(Mark::Pause),
                _ => continue,
            };
            total += either(cost, STRAY_MARK);
            if span.end < passage.end {
                self.advance(&mut read, mark.into());
            }
        }
        total
    }

    fn state(&self, read: &[Token]) -> &State {
        &self.states[recalled(read)]
    }

    fn advance(&mut self, read: &mut Vec<Token>, token: Token) {
        read.push(token);
        if !self.states.contains_key(recalled(read)) {
            let state = self.context.read(self.state(&read[..read.len() - 1]), token);
            self.states.insert(recalled(read).into(), state);
        }
    }

    /// The cost of the word at `start`, and its token.
    fn word(&self, state: &State, key: &[u8], start: usize, spelling: &[u8]) -> (Cost, Token) {
        let mut best = self.as_spelled(state, spelling);
        if let Some(judge) = &self.judge {
            let word = &judge.tokens[judge.tokens.partition_point(|word| word.span.start < start)];
            if word.is_fragment {
                return (judge.alone(key, word), Mark::Number.into());
            } else if best.1 == Mark::Unknown.into() {
                best.0 = self.outside(state) + judge.alone(key, word);
            }
            best.0 = either(best.0, word.repeat.unwrap_or(FAR));
            if self.is_punctuated {
                return best;
            }
        }
        // An apostrophe may have been dropped.
        let mut elided = Vec::new();
        for at in 1..spelling.len() {
            elided.clear();
            elided.extend(spelling[..at].iter().chain(&[APOSTROPHE]).chain(&spelling[at..]));
            if self.listed(&elided).is_some() {
                best = min_by_key(best, self.as_spelled(state, &elided), |&(cost, _)| cost);
            }
        }
        best
    }

    fn as_spelled(&self, state: &State, spelling: &[u8]) -> (Cost, Token) {
        if let Some(token) = self.context.word(spelling) {
            return (self.context.cost(state, token), token);
        }
        let alone = self.listed(spelling).map_or(FAR, Node::cost).min(self.unlisted(spelling, true));
        (self.outside(state) + alone, Mark::Unknown.into())
    }

    /// How much dearer than usual the words outside the vocabulary are here.
    fn outside(&self, state: &State) -> Cost {
        self.context.cost(state, Mark::Unknown.into()) - self.context.outside
    }

    fn listed(&self, spelling: &[u8]) -> Option<Node> {
        self.tables.lexicon.walk(spelling.iter().copied()).filter(|node| node.is_word())
    }

    /// The cost without context of a word that the lexicon lacks, or of the start of one.
    fn unlisted(&self, spelling: &[u8], whole: bool) -> Cost {
        let (table, edge) = (&self.tables.spelling, self.tables.letters as u8);
        let mut cursor = Cursor::new(table, edge);
        let letters = spelling.iter().copied().filter(|&code| code != APOSTROPHE);
        let spelled = letters.chain(whole.then_some(edge)).map(|symbol| cursor.read(table, symbol));
        self.tables.unknown_word + spelled.sum::<Cost>()
    }

    /// The cost of some word that begins with `spelling`. The commonest few speak for the rest.
    fn beginning(&self, state: &State, spelling: &mut Vec<u8>) -> Cost {
        let unlisted = self.outside(state) + self.unlisted(spelling, false);
        let Some(start) = self.tables.lexicon.walk(spelling.iter().copied()) else { return unlisted };
        let (here, anywhere) = self.completions(state, spelling, start, start.prefix_cost() + WORTH_TRYING);
        unlisted.min(start.prefix_cost() + here - anywhere)
    }

    /// The cost of the words from `node` on that are no dearer than `limit`: here, and without context.
    fn completions(&self, state: &State, spelling: &mut Vec<u8>, node: Node, limit: Cost) -> (Cost, Cost) {
        let is_tried = node.is_word() && node.cost() <= limit;
        let mut sums = if is_tried { (self.as_spelled(state, spelling).0, node.cost()) } else { (FAR, FAR) };
        for letter in 0..self.tables.letters as u8 {
            let child = self.tables.lexicon.child(node, letter);
            if let Some(child) = child.filter(|child| child.prefix_cost() <= limit) {
                spelling.push(letter);
                let longer = self.completions(state, spelling, child, limit);
                spelling.pop();
                sums = (either(sums.0, longer.0), either(sums.1, longer.1));
            }
        }
        sums
    }
}

fn recalled(read: &[Token]) -> &[Token] {
    &read[read.len().saturating_sub(RECALLED)..]
}
