//! Rebuilds the row of a K3 key.
//!
//! Each plain letter lies a fixed number of places to the right of its cipher letter. So the key falls into
//! chains, and placing one letter of a chain places them all.

use std::ops::RangeInclusive;

use super::row::{BLANK, Letters, Row, each, first};
use crate::rank::Rank;

pub(super) struct Chains {
    /// The longest first.
    chains: Vec<Vec<u8>>,
    /// The length of the chains that close on themselves, if there are any.
    cycle: Option<usize>,
    size: usize,
}

impl Chains {
    /// Follows a key given as the plain letter for each cipher letter. `None` if no offset can make it.
    pub fn new(plain: &Row) -> Option<Self> {
        let size = plain.len();
        let mut left: Letters = plain.known().fold(0, |left, (cipher, _)| left | 1 << cipher);
        let (mut chains, mut cycle) = (Vec::new(), None);
        let starts = left & plain.free();
        for start in each(starts).chain(each(left)) {
            if left >> start & 1 == 0 {
                continue;
            }
            let follow =
                |&letter: &u8| Some(plain[usize::from(letter)]).filter(|&to| to != BLANK && to != start);
            let chain: Vec<u8> = std::iter::successors(Some(start), follow).collect();
            let length = chain.len();
            if starts >> start & 1 == 0
                && (length == 1 || !size.is_multiple_of(length) || *cycle.get_or_insert(length) != length)
            {
                return None;
            }
            left = chain.iter().fold(left, |left, letter| left & !(1 << letter));
            chains.push(chain);
        }
        chains.highest_first(|chain| chain.len() as f64);
        Some(Self { chains, cycle, size })
    }

    /// Whether the key only swaps letters, as K3 does at half a turn. Chance all but never does that.
    pub fn are_swaps(&self) -> bool {
        self.cycle == Some(2) && self.chains.iter().all(|chain| chain.len() == 2)
    }

    /// The offset at which a whole row makes the key, and as much of the row as the key shows.
    pub fn fit(&self, whole: &Row) -> Option<(usize, Row)> {
        let places = whole.inverse();
        let place = |letter: u8| usize::from(places[usize::from(letter)]);
        let links = self.chains.iter().flat_map(|chain| chain.windows(2));
        let mut offsets = links.map(|link| (self.size + place(link[1]) - place(link[0])) % self.size);
        let offset =
            offsets.next().filter(|&first| offsets.all(|other| other == first) && self.allow(first))?;
        let mut row = Row::blank(self.size);
        self.chains.iter().flatten().for_each(|&letter| row[place(letter)] = letter);
        Some((offset, row))
    }

    /// Whether the closed chains close at this offset.
    fn allow(&self, offset: usize) -> bool {
        self.cycle.is_none_or(|cycle| (cycle * offset).is_multiple_of(self.size))
    }

    /// Each offset and row that make the key, with a [head](Row::head) in `heads`, as far as the steps allow.
    pub fn rows(&self, heads: RangeInclusive<usize>, steps_left: &mut usize) -> Vec<(usize, Row)> {
        let mut layout = Layout { offset: 0, heads, steps_left, rows: Vec::new() };
        for offset in (1..self.size).filter(|&offset| self.allow(offset)) {
            layout.offset = offset;
            layout.place(&self.chains, &Row::blank(self.size), first(self.size));
        }
        layout.rows
    }
}

struct Layout<'a> {
    offset: usize,
    heads: RangeInclusive<usize>,
    steps_left: &'a mut usize,
    rows: Vec<(usize, Row)>,
}

impl Layout<'_> {
    fn place(&mut self, chains: &[Vec<u8>], row: &Row, free: Letters) {
        let Some((chain, rest)) = chains.split_first() else {
            if self.heads.contains(&row.head(free)) {
                self.rows.push((self.offset, *row));
            }
            return;
        };
        *self.steps_left = self.steps_left.saturating_sub(1);
        if *self.steps_left == 0 {
            return;
        }
        let free = chain.iter().fold(free, |free, letter| free & !(1 << letter));
        for start in (0..row.len()).filter(|&start| row[start] == BLANK) {
            if let Some(row) = self.with_chain(*row, chain, start)
                && row.head(free) <= *self.heads.end()
            {
                self.place(rest, &row, free);
            }
        }
    }

    fn with_chain(&self, mut row: Row, chain: &[u8], mut place: usize) -> Option<Row> {
        for &letter in chain {
            // Past the keyword no letter comes earlier than it does in the alphabet.
            if row[place] != BLANK || (place >= *self.heads.end() && usize::from(letter) > place) {
                return None;
            }
            row[place] = letter;
            place += self.offset;
            place -= if place >= row.len() { row.len() } else { 0 };
        }
        Some(row)
    }
}
