//! The words, as a double-array trie: a step to a child is one addition and one load.

use super::{Cost, LONGEST_WORD, cost, stored_cost};

/// The code of an apostrophe in a spelling. Letters have the codes below it.
pub const APOSTROPHE: u8 = 64;

const NO_LABEL: u8 = 0x7f;
const HAS_APOSTROPHE: u8 = 0x80;
const NOT_A_WORD: u8 = 255;

/// Base (three bytes), label, novel cost, cost, prefix cost, back-off.
type Slot = [u8; 8];
const FREE: Slot = [0, 0, 0, NO_LABEL, NOT_A_WORD, NOT_A_WORD, 0, 0];

/// A word's slot in the trie.
pub type WordId = u32;

/// The start of some words. The root also stands for the edge of a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    id: WordId,
    slot: u64,
}

impl Node {
    #[inline]
    fn byte(self, number: usize) -> u8 {
        (self.slot >> (8 * number)) as u8
    }

    /// Names the word in the n-gram tables.
    pub fn id(self) -> WordId {
        self.id
    }

    /// Whether the letters so far are a whole word.
    #[inline]
    pub fn is_word(self) -> bool {
        self.byte(4) != NOT_A_WORD
    }

    /// Whether an apostrophe can come next.
    #[inline]
    pub fn takes_apostrophe(self) -> bool {
        self.byte(3) & HAS_APOSTROPHE != 0
    }

    /// The word's cost where no listed n-gram predicts it.
    pub(super) fn novel_cost(self) -> Cost {
        self.byte(4).into()
    }

    /// The word's cost when nothing is known of its neighbours.
    #[inline]
    pub fn cost(self) -> Cost {
        self.byte(5).into()
    }

    /// The cost of all the words that start this way, together.
    #[inline]
    pub fn prefix_cost(self) -> Cost {
        self.byte(6).into()
    }

    pub(super) fn backoff(self) -> i8 {
        self.byte(7) as i8
    }
}

/// A word to be written, with its probabilities.
pub(crate) struct Entry<'w> {
    pub spelling: &'w [u8],
    pub novel: f64,
    pub frequency: f64,
    pub backoff: f64,
}

/// The words of a language.
#[derive(Clone, Copy)]
pub struct Lexicon<'m> {
    slots: &'m [Slot],
}

impl<'m> Lexicon<'m> {
    pub(crate) fn new(section: &'m [u8]) -> Self {
        Self { slots: section.as_chunks().0 }
    }

    /// Whether this is a tree of `words` words, none too long. A search would never leave a cycle, and
    /// branches that meet again would multiply its work at each letter.
    pub(crate) fn is_sound(&self, letters: usize, words: usize) -> bool {
        let label = |id: usize| self.slots[id][3] & !HAS_APOSTROPHE;
        if self.slots.is_empty() || label(0) != NO_LABEL {
            return false;
        }
        let nodes = || (1..self.slots.len()).filter(|&id| label(id) != NO_LABEL);
        let mut owners = vec![None; self.slots.len()];
        for id in nodes().chain([0]) {
            let base = u64::from_le_bytes(self.slots[id]) as usize & 0xff_ffff;
            if base != 0 && owners.get_mut(base).is_none_or(|owner| owner.replace(id as WordId).is_some()) {
                return false;
            }
        }
        let parent = |&id: &usize| Some(owners[id.checked_sub(label(id).into())?]? as usize);
        let is_rooted = |id| std::iter::successors(Some(id), parent).take(LONGEST_WORD + 1).any(|id| id == 0);
        nodes().all(|id| (usize::from(label(id)) < letters || label(id) == APOSTROPHE) && is_rooted(id))
            && nodes().filter(|&id| self.slots[id][4] != NOT_A_WORD).count() == words
    }

    /// The node before any letter.
    pub fn root(&self) -> Node {
        Node { id: 0, slot: u64::from_le_bytes(self.slots[0]) }
    }

    /// The node one letter on, if any word goes that way.
    #[inline]
    pub fn child(&self, node: Node, letter: u8) -> Option<Node> {
        let id = (node.slot as u32 & 0xff_ffff) + u32::from(letter);
        let child = Node { id, slot: u64::from_le_bytes(*self.slots.get(id as usize)?) };
        (child.byte(3) & !HAS_APOSTROPHE == letter).then_some(child)
    }

    /// As bits, the first `letters` letters that lead on to words which together cost at most `rarest`.
    #[inline]
    pub fn ways_on(&self, node: Node, letters: usize, rarest: Cost) -> u64 {
        let slots = self.slots.get(node.slot as usize & 0xff_ffff..).unwrap_or_default();
        // No branch depends on a slot, since none could be predicted.
        let bit = |(letter, slot): (usize, &Slot)| {
            u64::from((usize::from(slot[3] & !HAS_APOSTROPHE) == letter) & (Cost::from(slot[6]) <= rarest))
                << letter
        };
        slots.iter().take(letters.min(64)).enumerate().map(bit).fold(0, |all, bit| all | bit)
    }

    /// The node that `spelling` leads to, be it a word or only the start of some.
    #[inline]
    pub fn walk(&self, spelling: impl IntoIterator<Item = u8>) -> Option<Node> {
        spelling.into_iter().try_fold(self.root(), |node, letter| self.child(node, letter))
    }

    /// Lays out `entries`, which are sorted by spelling and start with the empty one. Returns each one's id too.
    pub(crate) fn write(entries: &[Entry]) -> (Vec<u8>, Vec<WordId>) {
        let mut writer = Writer { slots: vec![FREE], bases: vec![true], first_free: 1, ids: Vec::new() };
        writer.place(0, entries, 0);
        (writer.slots.into_flattened(), writer.ids)
    }
}

struct Writer {
    slots: Vec<Slot>,
    /// No two nodes share a base, so a label alone proves parentage. Leaves have base 0.
    bases: Vec<bool>,
    first_free: usize,
    ids: Vec<WordId>,
}

impl Writer {
    /// Fills in the node at `slot`, whose words are `entries` and agree in their first `depth` letters.
    fn place(&mut self, slot: usize, mut entries: &[Entry], depth: usize) {
        self.slots[slot][6] = stored_cost(entries.iter().map(|entry| entry.frequency).sum());
        if let Some((word, longer)) = entries.split_first().filter(|(word, _)| word.spelling.len() == depth) {
            self.slots[slot][4] = stored_cost(word.novel);
            self.slots[slot][5] = stored_cost(word.frequency);
            self.slots[slot][7] = cost(word.backoff).clamp(-127, 127) as u8;
            self.ids.push(slot as WordId);
            entries = longer;
        }
        let branches: Vec<&[Entry]> =
            entries.chunk_by(|a, b| a.spelling[depth] == b.spelling[depth]).collect();
        let labels: Vec<usize> = branches.iter().map(|branch| branch[0].spelling[depth].into()).collect();
        if labels.is_empty() {
            return;
        }
        let base = self.claim_base(&labels);
        self.slots[slot][..3].copy_from_slice(&base.to_le_bytes()[..3]);
        if labels.contains(&APOSTROPHE.into()) {
            self.slots[slot][3] |= HAS_APOSTROPHE;
        }
        for (branch, label) in branches.into_iter().zip(labels) {
            self.place(base + label, branch, depth + 1);
        }
    }

    fn claim_base(&mut self, labels: &[usize]) -> usize {
        // Holes further back than this are given up, which keeps the search short.
        const WINDOW: usize = 256;
        let is_free = |slot: usize| self.slots.get(slot).is_none_or(|slot| slot[3] == NO_LABEL);
        let mut first_free = self.first_free.max(self.slots.len().saturating_sub(WINDOW));
        while !is_free(first_free) {
            first_free += 1;
        }
        let mut base = first_free.saturating_sub(labels[0]);
        while self.bases.get(base) == Some(&true) || !labels.iter().all(|label| is_free(base + label)) {
            base += 1;
        }
        let end = self.slots.len().max(base + labels[labels.len() - 1] + 1);
        self.slots.resize(end, FREE);
        self.bases.resize(end, false);
        labels.iter().for_each(|&label| self.slots[base + label][3] = label as u8);
        (self.bases[base], self.first_free) = (true, first_free);
        base
    }
}
