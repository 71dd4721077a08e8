//! A second opinion on the few best readings, from a model that hears the whole sentence.
//!
//! Word trigrams find the right plain, but cannot tell "hope" from "hole" by a word further off. The context
//! model can, and is too slow for more than settling such ties.

use std::cmp::min_by_key;
use std::ops::Range;

use cryptkicker_model::tables::{APOSTROPHE, Context, Cost, Mark, Node, State, Tables, Token};
use foldhash::HashMap;

use super::{CUT_SHORT, Plain, SpacedJudge, either, word_starts};
use crate::ngrams::Cursor;
use crate::text::{Excerpt, Gap};
use crate::{Budget, Model};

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

/// New costs in all for the first few `readings`, if any are close. Each comes with the cost of its text and
/// its cost in all, the cheapest first. Their total probability stays as it was, and so does the evidence
/// for the theory behind them.
pub(crate) fn reread(
    model: &Model,
    text: &Excerpt,
    spaced: bool,
    readings: &[(impl Plain, Cost, Cost)],
) -> Vec<Cost> {
    let Some(&(_, _, best)) = readings.first() else { return Vec::new() };
    let close = readings.partition_point(|&(_, _, cost)| cost <= best + WITHIN_REACH).min(MOST_READINGS);
    let Some(context) = model.context().filter(|_| close > 1) else { return Vec::new() };
    let plaintexts: Vec<Vec<u8>> =
        readings[..close].iter().map(|(plain, ..)| plain.letters(0..text.len()).collect()).collect();
    let mut reader = Reader::new(model, text, spaced, context);
    let passages = reader.disputed(&plaintexts);
    if passages.iter().map(Range::len).sum::<usize>() > MOST_DISPUTED {
        return Vec::new();
    }
    let mut costs = Vec::new();
    for (plain, &(_, text_cost, in_all)) in plaintexts.iter().zip(readings) {
        if reader.states.len() > MOST_STEPS {
            break;
        }
        reader.judge = spaced.then(|| SpacedJudge::new(model, text, plain));
        // The text outside the passages costs every reading the same, so leaving it out changes nothing.
        let cost: Cost = passages.iter().map(|passage| reader.cost(plain, passage.clone())).sum();
        costs.push(in_all + (cost - text_cost) * SHARE / 100);
    }
    let before = readings[..costs.len()].iter().map(|&(_, _, cost)| cost).fold(FAR, either);
    let after = costs.iter().copied().fold(FAR, either);
    costs.into_iter().map(|cost| cost + before - after).collect()
}

/// Runs the context model over readings of one text, and never over the same words twice.
struct Reader<'a> {
    tables: Tables<'a>,
    context: Context<'a>,
    text: &'a Excerpt,
    spaced: bool,
    /// The judge of the reading in hand, if there are word breaks.
    judge: Option<SpacedJudge<'a>>,
    is_punctuated: bool,
    /// By the last tokens that were read.
    states: HashMap<Vec<Token>, State>,
}

impl<'a> Reader<'a> {
    fn new(model: &'a Model, text: &'a Excerpt, spaced: bool, context: Context<'a>) -> Self {
        Self {
            tables: model.tables(),
            context,
            text,
            spaced,
            judge: None,
            is_punctuated: text.gaps[1..].iter().any(|&gap| gap >= Gap::Pause),
            states: [(Vec::new(), context.blank())].into_iter().collect(),
        }
    }

    /// The stretches of whole words in which the readings differ, with some text around them.
    fn disputed(&self, readings: &[Vec<u8>]) -> Vec<Range<usize>> {
        let (best, length) = (&readings[0], self.text.len());
        let differs = |&at: &usize| readings.iter().any(|other| other[at] != best[at]);
        let words = self.words(best, 0..length);
        let word_at = |at: usize| &words[words.partition_point(|word| word.end <= at.min(length - 1))];
        let mut passages: Vec<Range<usize>> = Vec::new();
        for at in (0..length).filter(differs) {
            let (start, end) = (word_at(at.saturating_sub(AROUND)).start, word_at(at + AROUND).end);
            match passages.last_mut() {
                Some(last) if last.end >= start => last.end = end,
                _ => passages.push(start..end),
            }
        }
        passages
    }

    fn words(&self, plain: &[u8], passage: Range<usize>) -> Vec<Range<usize>> {
        if self.spaced {
            return self.text.words(passage);
        }
        let Range { start, end } = passage;
        let starts =
            word_starts(&self.tables, &plain[start..end], &self.text.gaps[start..=end], &Budget::unlimited());
        let inner = (start + 1..end).filter(|at| starts[at - start]);
        let edges: Vec<usize> = [start].into_iter().chain(inner).chain([end]).collect();
        edges.windows(2).map(|edge| edge[0]..edge[1]).collect()
    }

    fn cost(&mut self, plain: &[u8], passage: Range<usize>) -> Cost {
        let gaps = &self.text.gaps;
        let (mut read, mut total) = (Vec::new(), 0);
        self.advance(&mut read, if self.is_punctuated { Mark::Start } else { Mark::BareStart }.into());
        for span in self.words(plain, passage.clone()) {
            let mut spelling = vec![plain[span.start]];
            for at in span.start + 1..span.end {
                spelling.extend((gaps[at] == Gap::Apostrophe).then_some(APOSTROPHE));
                spelling.push(plain[at]);
                total += if gaps[at] >= Gap::Pause { ACROSS_A_MARK } else { 0 };
            }
            let may_be_cut = span.end == plain.len() && gaps[span.end] == Gap::Word;
            let as_cut = may_be_cut.then(|| CUT_SHORT + self.beginning(self.state(&read), &mut spelling));
            let (cost, token) = self.word(self.state(&read), plain, span.start, &spelling);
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
    fn word(&self, state: &State, plain: &[u8], start: usize, spelling: &[u8]) -> (Cost, Token) {
        let mut best = self.as_spelled(state, spelling);
        if let Some(judge) = &self.judge {
            let word = &judge.tokens[judge.tokens.partition_point(|word| word.span.end <= start)];
            if !word.is_ordinary() {
                return (judge.alone(plain, word), Mark::Number.into());
            } else if best.1 == Mark::Unknown.into() {
                best.0 = self.outside(state) + judge.alone(plain, word);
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
