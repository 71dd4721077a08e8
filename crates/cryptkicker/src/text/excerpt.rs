//! The part of a ciphertext that is searched. A long text gives away its key in a few passages.

use std::collections::BTreeSet;
use std::ops::Range;

use cryptkicker_model::tables::Cost;
use foldhash::HashSet;

use super::repeats::{first_round, saved_by_repeats};
use crate::text::{Ciphertext, Gap, Symbol, UNREAD};

const PASSAGES: usize = 10;
const PASSAGE: usize = 150;
/// A symbol needs about this many sightings, each with some text around it, to be read for certain.
const SIGHTINGS: usize = 8;
const AROUND_A_SIGHTING: usize = 8;
/// How far a passage is stretched to reach a word break.
const STRETCH: usize = 20;
const SHORTEST_REPEAT: usize = 30;

/// Symbols and the gaps before them, as in a [`Ciphertext`]. Every symbol of the whole text occurs.
pub(crate) struct Excerpt {
    pub symbols: Vec<Symbol>,
    pub gaps: Vec<Gap>,
    /// Whether a word marked as a name starts at each position.
    pub proper: Vec<bool>,
    /// As in a [`Ciphertext`], by the positions here.
    pub inlays: Vec<(usize, Box<str>)>,
    /// How often each symbol occurs.
    pub counts: Vec<usize>,
    /// What its repeats would save any reading, which is therefore no evidence for one.
    pub repetition: Cost,
}

impl Excerpt {
    pub fn of(text: &Ciphertext) -> Self {
        let mut excerpt = Self {
            symbols: Vec::new(),
            gaps: Vec::new(),
            proper: Vec::new(),
            inlays: Vec::new(),
            counts: vec![0; text.names.len()],
            repetition: 0,
        };
        let mut end = 0;
        for at in without_repeats(text, positions(text)) {
            if at == end {
                excerpt.take_inlay(text, at);
            }
            excerpt.symbols.push(text.symbols[at]);
            excerpt.gaps.push(if at == end { text.gaps[at] } else { Gap::Word });
            excerpt.proper.push(text.proper.binary_search(&at).is_ok());
            excerpt.counts[usize::from(text.symbols[at])] += 1;
            end = at + 1;
        }
        excerpt.take_inlay(text, end);
        excerpt.gaps.push(text.gaps[end].max(Gap::Digit));
        excerpt.repetition = saved_by_repeats(&excerpt);
        excerpt
    }

    fn take_inlay(&mut self, text: &Ciphertext, at: usize) {
        if let Ok(number) = text.inlays.binary_search_by_key(&at, |inlay| inlay.0) {
            self.inlays.push((self.len(), text.inlays[number].1.clone()));
        }
    }

    /// The inlay in the gap before a position, or nothing.
    pub fn inlay(&self, at: usize) -> &str {
        self.inlays.binary_search_by_key(&at, |inlay| inlay.0).map_or("", |number| &self.inlays[number].1)
    }

    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    pub fn symbol_count(&self) -> usize {
        self.counts.len()
    }

    /// The words of a text that has word breaks. Digits with no space or mark beside them part no word.
    pub fn words(&self, within: Range<usize>) -> Vec<Range<usize>> {
        let mut words = self.runs(within, |gap| gap > Gap::Apostrophe);
        words.dedup_by(|next, word| {
            let inlay = self.inlay(next.start);
            let goes_on = !inlay.is_empty() && inlay.chars().all(|it| it.is_alphanumeric() || it == UNREAD);
            word.end = if goes_on { next.end } else { word.end };
            goes_on
        });
        words
    }

    /// The stretches between the gaps that `divides` picks.
    pub fn runs(&self, within: Range<usize>, divides: impl Fn(Gap) -> bool) -> Vec<Range<usize>> {
        let inner = (within.start + 1..within.end).filter(|&at| divides(self.gaps[at]));
        let edges: Vec<usize> = [within.start].into_iter().chain(inner).chain([within.end]).collect();
        edges.windows(2).map(|edge| edge[0]..edge[1]).collect()
    }
}

/// Drops what merely repeats earlier text. It is no new evidence, and would multiply the model's errors.
fn without_repeats(text: &Ciphertext, positions: Vec<usize>) -> Vec<usize> {
    let symbols: Vec<Symbol> = positions.iter().map(|&at| text.symbols[at]).collect();
    let (mut seen, mut repeated) = (HashSet::default(), vec![false; symbols.len()]);
    repeated[first_round(&symbols).len()..].fill(true);
    for (start, run) in symbols.windows(SHORTEST_REPEAT).enumerate() {
        if !seen.insert(run) {
            repeated[start..][..SHORTEST_REPEAT].fill(true);
        }
    }
    let marked: Vec<(usize, bool)> = positions.into_iter().zip(repeated).collect();
    let words = marked.chunk_by(|_, &(at, _)| text.has_word_breaks && text.gaps[at] < Gap::Word);
    words.filter(|word| word.iter().any(|(_, repeated)| !repeated)).flatten().map(|&(at, _)| at).collect()
}

/// Evenly spread passages, and the surroundings of symbols that they have too few of, in order.
fn positions(text: &Ciphertext) -> Vec<usize> {
    let length = text.symbols.len();
    if length <= 2 * PASSAGES * PASSAGE {
        return (0..length).collect();
    }
    let is_break = |&at: &usize| text.gaps[at] >= Gap::Word;
    let stretched = |Range { start, end }: Range<usize>| {
        let start = (start.saturating_sub(STRETCH)..=start).rev().find(is_break).unwrap_or(start);
        start..(end.min(length)..=length.min(end + STRETCH)).find(is_break).unwrap_or(end.min(length))
    };
    let starts = (0..PASSAGES).map(|number| number * (length / PASSAGES));
    let mut passages: Vec<_> = starts.map(|start| stretched(start..start + PASSAGE)).collect();
    let mut sightings = vec![0; text.names.len()];
    let see = |sightings: &mut [usize], passage: Range<usize>| {
        text.symbols[passage].iter().for_each(|&symbol| sightings[usize::from(symbol)] += 1);
    };
    passages.iter().for_each(|passage| see(&mut sightings, passage.clone()));
    for (at, &symbol) in text.symbols.iter().enumerate() {
        if sightings[usize::from(symbol)] < SIGHTINGS {
            let passage = stretched(at.saturating_sub(AROUND_A_SIGHTING)..at + AROUND_A_SIGHTING);
            see(&mut sightings, passage.clone());
            passages.push(passage);
        }
    }
    passages.into_iter().flatten().collect::<BTreeSet<usize>>().into_iter().collect()
}
