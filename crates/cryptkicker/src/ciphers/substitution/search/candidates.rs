//! The words that fit one cipher word, sorted into a tree as its symbols are settled.
//!
//! Keys that agree on the word share a node, so each list of candidates is divided only once.

use std::sync::LazyLock;

use cryptkicker_model::tables::{Cost, NAT, Tables, probability};

use crate::ngrams::Cursor;
use crate::score::Token;
use crate::text::Symbol;

static PROBABILITIES: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|cost| probability(cost as Cost) as f32));

const UNDIVIDED: u32 = u32::MAX;

/// The word under some partial key.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Its candidates, in `Candidates::offsets`.
    start: u32,
    end: u32,
    /// The cost of its settled letters as the spelling of an unknown word.
    unlisted: Cost,
    /// The cheaper of that and all its candidates together.
    cost: Cost,
    /// Its first child in the next level, or `UNDIVIDED`.
    children: u32,
}

pub(super) struct Candidates<'a> {
    tables: Tables<'a>,
    pub symbols: &'a [Symbol],
    may_be_cut: bool,
    records: &'a [u8],
    offsets: Vec<u32>,
    scratch: Vec<u32>,
    /// The symbol being settled, the nodes before that, and the nodes after.
    symbol: usize,
    parents: Vec<Node>,
    nodes: Vec<Node>,
}

impl<'a> Candidates<'a> {
    pub fn new(tables: Tables<'a>, symbols: &'a [Symbol], token: &Token) -> Self {
        let records = tables.patterns.like(symbols);
        let offsets: Vec<u32> = (0..records.len() as u32).step_by(symbols.len() + 1).collect();
        // Spelling flatters a word with gaps in it, but a cut word may be the start of a listed one.
        let unlisted = token.unknown + if token.may_be_cut { -10 } else { 10 };
        let root = Node { start: 0, end: offsets.len() as u32, unlisted, cost: 0, children: UNDIVIDED };
        Self {
            tables,
            symbols,
            may_be_cut: token.may_be_cut,
            records,
            offsets,
            scratch: Vec::new(),
            symbol: 0,
            parents: Vec::new(),
            nodes: vec![root],
        }
    }

    pub fn has(&self, symbol: usize) -> bool {
        self.symbols.contains(&(symbol as Symbol))
    }

    pub fn start_step(&mut self, symbol: usize) {
        self.symbol = symbol;
        std::mem::swap(&mut self.parents, &mut self.nodes);
        self.nodes.clear();
    }

    /// Adds to each letter's total what choosing it would add to this word's cost. `key` leads to `parent`.
    #[inline]
    pub fn add_changes(&mut self, parent: usize, key: &[u8], totals: &mut [Cost]) {
        if self.parents[parent].children == UNDIVIDED {
            self.divide(parent, key);
        }
        let Node { cost, children, .. } = self.parents[parent];
        let children = &self.nodes[children as usize..][..self.tables.letters];
        totals.iter_mut().zip(children).for_each(|(total, child)| *total += child.cost - cost);
    }

    pub fn child(&self, parent: usize, letter: u8) -> usize {
        self.parents[parent].children as usize + usize::from(letter)
    }

    pub fn cost(&self, node: usize) -> Cost {
        self.nodes[node].cost
    }

    fn divide(&mut self, parent: usize, key: &[u8]) {
        self.parents[parent].children = self.nodes.len() as u32;
        let Node { mut start, end, unlisted, .. } = self.parents[parent];
        let spelled = self.spelling_changes(key);
        let place = self.symbols.iter().position(|&symbol| usize::from(symbol) == self.symbol).unwrap_or(0);
        let offsets = &mut self.offsets[start as usize..end as usize];
        let (mut counts, mut masses, probabilities) = ([0u32; 64], [0f32; 64], &*PROBABILITIES);
        for &offset in &*offsets {
            let record = &self.records[offset as usize..][..=self.symbols.len()];
            let letter = usize::from(record[place]) % 64;
            counts[letter] += 1;
            masses[letter] += probabilities[usize::from(record[self.symbols.len()])];
        }
        let (first, mut next) = (start, [0u32; 64]);
        for letter in 0..self.tables.letters {
            let unlisted = unlisted + spelled[letter];
            let listed =
                if counts[letter] == 0 { unlisted } else { (-NAT as f32 * masses[letter].ln()) as Cost };
            self.nodes.push(Node {
                start,
                end: start + counts[letter],
                unlisted,
                cost: listed.min(unlisted),
                children: UNDIVIDED,
            });
            next[letter] = start - first;
            start += counts[letter];
        }
        self.scratch.clear();
        self.scratch.extend_from_slice(offsets);
        for &offset in &self.scratch {
            let slot = &mut next[usize::from(self.records[offset as usize + place]) % 64];
            offsets[*slot as usize] = offset;
            *slot += 1;
        }
    }

    /// For each letter that the new symbol may be, the change in the cost of spelling the word out.
    fn spelling_changes(&self, key: &[u8]) -> [Cost; 64] {
        let (table, letters) = (&self.tables.spelling, self.tables.letters);
        let (edge, gap) = (letters as u8, table.gap());
        // `known` reads the word with 0 for the new symbol, and `new` marks where that symbol is.
        let (mut known, mut new) = (Cursor::new(table, edge), Cursor::new(table, 0));
        let mut changes = [0; 64];
        let word = self
            .symbols
            .iter()
            .map(|&symbol| (usize::from(symbol) != self.symbol).then(|| key[usize::from(symbol)]));
        for letter in word.chain((!self.may_be_cut).then_some(Some(edge))) {
            let (context, stride) = (known.context(), new.context());
            let each = changes[..letters].iter_mut().enumerate();
            match letter {
                None if stride == 0 => {
                    each.zip(table.row(context)).for_each(|((_, change), &cost)| *change += Cost::from(cost))
                }
                None => each.for_each(|(choice, change)| {
                    *change += table.cost(context + choice * stride, choice as u8)
                }),
                Some(letter) if letter != gap && stride > 0 => {
                    let before = table.cost(context + usize::from(gap) * stride, letter);
                    each.for_each(|(choice, change)| {
                        *change += table.cost(context + choice * stride, letter) - before
                    });
                }
                Some(_) => {}
            }
            known.push(letter.unwrap_or(0));
            new.push(letter.is_none().into());
        }
        changes
    }
}
