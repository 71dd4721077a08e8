//! Scores text without word breaks by its best split into words.
//!
//! A first pass splits by word frequency alone. Only the words on nearly best paths are then read in context.

use cryptkicker_model::tables::{APOSTROPHE, Cost, History, Node, Tables};

use super::{CUT_SHORT, MID_SENTENCE_START, Plain, completion, ending, follow};
use crate::Budget;
use crate::ngrams::Cursor;
use crate::parallel;
use crate::text::Gap;

const FAR: Cost = Cost::MAX / 4;
/// The cost of a letter that belongs to no word.
const STRAY_LETTER: Cost = 130;
/// The cost of a word running across punctuation.
const ACROSS_A_MARK: Cost = 60;
/// Unknown words are at least this long, so that only their first letters depend on where they start.
const SHORTEST_UNKNOWN: usize = 4;
/// What a sentence's end costs extra where no mark shows it.
const UNMARKED_STOP: Cost = 10;
/// Context rarely makes up more than this.
const NEARLY_BEST: Cost = 50;
const PATHS_KEPT: usize = 3;

#[derive(Clone, Copy)]
enum Kind {
    Listed(Node),
    /// The start of a word, at the end of the text.
    Cut(Node),
    Unlisted,
}

/// A possible word.
#[derive(Clone, Copy)]
struct Edge {
    start: u32,
    end: u32,
    /// Its cost without context.
    cost: Cost,
    kind: Kind,
}

/// A reading in context up to some position.
#[derive(Clone, Copy)]
struct Path {
    cost: Cost,
    history: History,
    /// The position and slot of the path that this one extends.
    from: (u32, u8),
}

/// Scratch memory for splitting one text after another.
#[derive(Default)]
pub(crate) struct Lattice {
    letters: Vec<u8>,
    /// In an order where each edge comes after all that end at its start.
    edges: Vec<Edge>,
    forward: Vec<Cost>,
    backward: Vec<Cost>,
    paths: Vec<[Path; PATHS_KEPT]>,
}

/// What breaking at a gap saves.
fn saving(gap: Gap) -> Cost {
    if gap >= Gap::Pause { ACROSS_A_MARK } else { 0 }
}

impl Lattice {
    /// Lists the possible words, and returns the cost of the best split without context.
    /// `gaps` has one more entry than there are letters.
    pub fn split(&mut self, tables: &Tables, plain: impl Plain, gaps: &[Gap]) -> Cost {
        let length = gaps.len() - 1;
        self.letters.clear();
        self.letters.extend(plain.letters(0..length));
        self.edges.clear();
        self.forward.clear();
        self.forward.resize(length + 1, FAR);
        self.forward[0] = 0;

        let (spelling, edge) = (&tables.spelling, tables.letters as u8);
        let mut cursor = Cursor::new(spelling, edge);
        // The best unknown word still being spelled: its start, and the cost from the start of the text.
        let mut open = (0, FAR);
        for (at, &gap) in gaps.iter().enumerate() {
            if let Some(start) = at.checked_sub(SHORTEST_UNKNOWN) {
                let mut head = Cursor::new(spelling, edge);
                let spelled: Cost =
                    self.letters[start..at].iter().map(|&letter| head.read(spelling, letter)).sum();
                let fresh = self.forward[start] + tables.unknown_word + spelled;
                if fresh < open.1 {
                    open = (start, fresh);
                }
                let close = spelling.cost(cursor.context(), edge);
                let close = if at == length { close.min(CUT_SHORT) } else { close };
                self.add(open.0, at, open.1 + close - self.forward[open.0], Kind::Unlisted);
            }
            if at == length {
                break;
            }
            if at > 0 {
                self.forward[at] -= saving(gap);
            }
            open.1 += cursor.read(spelling, self.letters[at]);
            self.add(at, at + 1, STRAY_LETTER, Kind::Unlisted);
            self.add_words(tables, at, at, tables.lexicon.root());
        }
        self.forward[length]
    }

    /// Adds the listed words from `start` on, of which `node` has read up to `from`.
    fn add_words(&mut self, tables: &Tables, start: usize, from: usize, mut node: Node) {
        for at in from..self.letters.len() {
            let Some(child) = tables.lexicon.child(node, self.letters[at]) else { return };
            node = child;
            if node.is_word() {
                self.add(start, at + 1, node.cost(), Kind::Listed(node));
            }
            if node.takes_apostrophe()
                && at + 1 < self.letters.len()
                && let Some(elided) = tables.lexicon.child(node, APOSTROPHE)
            {
                self.add_words(tables, start, at + 1, elided);
            }
        }
        self.add(start, self.letters.len(), node.prefix_cost() + CUT_SHORT, Kind::Cut(node));
    }

    #[inline]
    fn add(&mut self, start: usize, end: usize, cost: Cost, kind: Kind) {
        let total = self.forward[start] + cost;
        if total < self.forward[end] + NEARLY_BEST {
            self.forward[end] = self.forward[end].min(total);
            self.edges.push(Edge { start: start as u32, end: end as u32, cost, kind });
        }
    }

    /// After [`split`](Self::split), the cost of the best split in context. `paths` then leads back along it.
    pub fn read_in_context(&mut self, tables: &Tables, gaps: &[Gap]) -> Cost {
        let length = self.letters.len();
        let saved = |at: usize| if at < length { saving(gaps[at]) } else { 0 };
        self.backward.clear();
        self.backward.resize(length + 1, FAR);
        self.backward[length] = 0;
        // Unknown words were listed where they end.
        self.edges.sort_by_key(|edge| edge.start);
        for edge in self.edges.iter().rev() {
            let rest = edge.cost - saved(edge.end as usize) + self.backward[edge.end as usize];
            self.backward[edge.start as usize] = self.backward[edge.start as usize].min(rest);
        }

        let none = Path { cost: FAR, history: History::NONE, from: (0, 0) };
        self.paths.clear();
        self.paths.resize(length + 1, [none; PATHS_KEPT]);
        self.paths[0][0] = Path { cost: 0, history: tables.sentence_start(), ..none };
        self.paths[0][1] = Path { cost: MID_SENTENCE_START, ..none };
        let limit = self.forward[length] + NEARLY_BEST;
        let mut sentence_tried = 0;
        for edge in &self.edges {
            let (start, end) = (edge.start as usize, edge.end as usize);
            if self.forward[start] + edge.cost - saved(end) + self.backward[end] > limit {
                continue;
            }
            // A sentence may end anywhere, since its full stop is gone with the spaces.
            if start > sentence_tried {
                sentence_tried = start;
                let best = self.paths[start][0];
                let cost = best.cost + UNMARKED_STOP + follow(tables, best.history, tables.lexicon.root()).0;
                keep(&mut self.paths[start], Path { cost, history: tables.sentence_start(), ..best });
            }
            let paths = self.paths[start];
            for (slot, path) in paths
                .iter()
                .enumerate()
                .filter(|(_, path)| path.cost < FAR && path.cost <= paths[0].cost + NEARLY_BEST)
            {
                let (mut cost, mut history) = match edge.kind {
                    Kind::Listed(word) => follow(tables, path.history, word),
                    Kind::Cut(begun) => (CUT_SHORT + completion(tables, path.history, begun), History::NONE),
                    Kind::Unlisted => (path.history.backoff() + edge.cost, History::NONE),
                };
                if end == length {
                    cost += if let Kind::Cut(_) = edge.kind { 0 } else { ending(tables, history, false) };
                    history = History::NONE;
                }
                keep(
                    &mut self.paths[end],
                    Path { cost: path.cost + cost - saved(end), history, from: (edge.start, slot as u8) },
                );
            }
        }
        self.paths[length][0].cost + (1..length).map(saved).sum::<Cost>()
    }
}

/// Adds a path to the few best, which stay sorted and have different histories.
fn keep(paths: &mut [Path; PATHS_KEPT], path: Path) {
    let mut slot = paths
        .iter()
        .position(|kept| kept.history == path.history && kept.cost < FAR)
        .unwrap_or(PATHS_KEPT - 1);
    if path.cost < paths[slot].cost {
        while slot > 0 && paths[slot - 1].cost > path.cost {
            paths[slot] = paths[slot - 1];
            slot -= 1;
        }
        paths[slot] = path;
    }
}

/// For each position of a text of any length, whether a word starts there. `gaps` has one more entry.
/// Once the budget is spent, the rest of a long text is left in one piece.
pub(crate) fn word_starts(tables: &Tables, plain: impl Plain, gaps: &[Gap], budget: &Budget) -> Vec<bool> {
    const BLOCK: usize = 4096;
    /// These take some hundredths of a second.
    const BLOCKS_OWED: usize = 8;
    /// Blocks are split with this much of their neighbours, so that the seams fall as they would anyway.
    const OVERLAP: usize = 64;
    let length = gaps.len() - 1;
    let mut starts = vec![false; length];
    parallel::map(starts.chunks_mut(BLOCK).enumerate(), |(number, starts)| {
        if number >= BLOCKS_OWED && budget.is_spent() {
            return;
        }
        let block = number * BLOCK..number * BLOCK + starts.len();
        let span = block.start.saturating_sub(OVERLAP)..length.min(block.end + OVERLAP);
        let (letters, gaps): (Vec<u8>, _) =
            (plain.letters(span.clone()).collect(), &gaps[span.start..=span.end]);
        let mut lattice = Lattice::default();
        lattice.split(tables, &letters[..], gaps);
        lattice.read_in_context(tables, gaps);
        let mut from = (span.len() as u32, 0);
        while from.0 > 0 {
            from = lattice.paths[from.0 as usize][usize::from(from.1)].from;
            let at = span.start + from.0 as usize;
            if block.contains(&at) {
                starts[at - block.start] = true;
            }
        }
    });
    starts
}
