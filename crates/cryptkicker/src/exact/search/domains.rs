//! What each cipher letter can still stand for, and the rules that narrow it.

use std::ops::Range;

use super::matching::Matching;
use super::set::Set;
use super::table;
use crate::exact::group::{Group, Index, Table};
use crate::exact::line::Line;
use crate::exact::words::Letter;

/// A longer list of candidates rules out little, and so is scanned only once a letter is settled.
const SHORT_LIST: usize = 100;

/// The long lists scanned after one guess. Without a cap, a long line and a huge dictionary take
/// seconds a guess.
const MOST_LONG_SCANS: usize = 8;

/// A word of three letters rules out little until one of them has this few readings.
const WORTH_LOOKING_UP: u32 = 3;

/// One cipher word.
pub(super) struct Constraint<'a, const N: usize> {
    pub letters: &'a [Letter],
    pub scope: Set<N>,
    group: &'a Group,
    pub index: &'a Index,
    /// Its candidates, in `Domains::candidates`. `None` stands for the whole group.
    live: Option<Range<usize>>,
}

/// What ruled out the last guess.
pub(super) enum Conflict {
    Word(usize),
    Letter(usize),
    Matching,
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark<const N: usize> {
    open: Set<N>,
    saved: usize,
    trail: usize,
    candidates: usize,
}

pub(super) struct Domains<'a, const N: usize> {
    /// The plain letters left to each cipher letter.
    pub of: Vec<Set<N>>,
    /// The cipher letters that are not settled yet.
    pub open: Set<N>,
    pub words: Vec<Constraint<'a, N>>,
    /// A measure of the work done, for pacing looks at the clock.
    pub work: usize,
    changed: Set<N>,
    long_scans: usize,
    matching: Matching,
    supported: Vec<Set<N>>,
    // Stacks that grow with the depth of the search.
    saved: Vec<Set<N>>,
    trail: Vec<(usize, Option<Range<usize>>)>,
    candidates: Vec<u32>,
}

impl<'a, const N: usize> Domains<'a, N> {
    pub fn new(line: &'a Line) -> Self {
        let (ciphers, plains) = (line.letter_count(), line.dictionary.letter_count());
        let mut of = vec![(0..plains).collect::<Set<N>>(); ciphers];
        let mut words = Vec::with_capacity(line.words.len());
        for word in &line.words {
            let index = word.group.index(plains);
            let letters = || word.letters.iter().map(|&letter| usize::from(letter));
            for (place, letter) in letters().enumerate() {
                of[letter] =
                    of[letter].iter().filter(|&plain| !index.with(place, plain).is_empty()).collect();
            }
            let scope = letters().collect();
            words.push(Constraint { letters: &word.letters, scope, group: word.group, index, live: None });
        }
        words.sort_by_key(|word| word.index.all().len());
        Self {
            of,
            open: (0..ciphers).collect(),
            words,
            work: 0,
            long_scans: 0,
            changed: (0..ciphers).collect(),
            matching: Matching::new(ciphers, plains),
            supported: vec![Set::EMPTY; ciphers],
            saved: Vec::new(),
            trail: Vec::new(),
            candidates: Vec::new(),
        }
    }

    pub fn save(&mut self) -> Mark<N> {
        let (saved, trail, candidates) = (self.saved.len(), self.trail.len(), self.candidates.len());
        self.saved.extend_from_slice(&self.of);
        Mark { open: self.open, saved, trail, candidates }
    }

    /// Returns to `mark`, forgetting it and all later marks.
    pub fn restore(&mut self, mark: Mark<N>) {
        let letters = self.of.len();
        self.of.copy_from_slice(&self.saved[mark.saved..][..letters]);
        self.saved.truncate(mark.saved);
        for (word, live) in self.trail.drain(mark.trail..).rev() {
            self.words[word].live = live;
        }
        self.candidates.truncate(mark.candidates);
        (self.open, self.changed) = (mark.open, Set::EMPTY);
    }

    pub fn narrow(&mut self, letter: usize, domain: Set<N>) {
        self.changed |= if self.of[letter] == domain { Set::EMPTY } else { Set::only(letter) };
        self.of[letter] = domain;
    }

    /// Narrows letters from words and from each other until nothing changes.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        self.long_scans = 0;
        while !self.changed.is_empty() {
            self.settle()?;
            let changed = std::mem::replace(&mut self.changed, Set::EMPTY);
            for word in 0..self.words.len() {
                if !(self.words[word].scope & changed).is_empty() && !self.revise(word) {
                    return Err(Conflict::Word(word));
                }
            }
            self.work += self.words.len();
        }
        if self.matching.exists(&self.of) { Ok(()) } else { Err(Conflict::Matching) }
    }

    /// Closes each letter that has one reading left, and takes that reading from the others.
    fn settle(&mut self) -> Result<(), Conflict> {
        loop {
            let mut taken = Set::EMPTY;
            for letter in (self.changed & self.open).iter().filter(|&letter| !self.of[letter].is_open()) {
                if (self.of[letter] - taken).is_empty() {
                    return Err(Conflict::Letter(letter));
                }
                taken |= self.of[letter];
                self.open = self.open - Set::only(letter);
            }
            if taken.is_empty() {
                return Ok(());
            }
            self.open.iter().for_each(|letter| self.narrow(letter, self.of[letter] - taken));
        }
    }

    /// Keeps the readings that some candidate of the word supports. Returns whether any are left.
    fn revise(&mut self, word: usize) -> bool {
        let Constraint { letters, index, .. } = self.words[word];
        match (&index.table, letters) {
            (Table::Pairs(rows), &[a, b]) => {
                let (place, order) = if self.size(a) <= self.size(b) { (0, [a, b]) } else { (1, [b, a]) };
                self.look_up(order, |domains| table::pairs(&rows[place], domains))
            }
            (Table::Triples(rows), &[a, b, c]) => {
                let smallest = (self.size(a) << 2).min(self.size(b) << 2 | 1).min(self.size(c) << 2 | 2);
                if smallest >> 2 > WORTH_LOOKING_UP {
                    return true;
                }
                let place = smallest as usize & 3;
                let cycle = [a, b, c, a, b, c];
                let order = [cycle[place], cycle[place + 1], cycle[place + 2]];
                self.look_up(order, |domains| table::triples(&rows[place], domains))
            }
            _ => self.scan(word),
        }
    }

    fn size(&self, letter: Letter) -> u32 {
        self.of[usize::from(letter)].len()
    }

    fn look_up<const K: usize>(
        &mut self,
        letters: [Letter; K],
        table: impl Fn([u32; K]) -> [u32; K],
    ) -> bool {
        let supported = table(letters.map(|letter| self.of[usize::from(letter)].small()));
        for (letter, domain) in letters.into_iter().zip(supported) {
            self.narrow(letter.into(), Set::from_small(domain));
        }
        supported[0] != 0
    }

    /// Filters the shortest list known to hold all of the word's candidates.
    fn scan(&mut self, word: usize) -> bool {
        let Constraint { letters, group, index, ref live, .. } = self.words[word];
        let live = live.clone();
        let settled = letters.iter().map(|&letter| self.of[usize::from(letter)]).enumerate();
        let listed = settled
            .filter(|(_, domain)| !domain.is_open())
            .map(|(place, domain)| index.with(place, domain.first()))
            .min_by_key(|list| list.len());
        let source = listed.unwrap_or(index.all());
        let length = live.as_ref().map_or(source.len(), |live| live.len().min(source.len()));
        if length > SHORT_LIST {
            if letters.iter().all(|&letter| self.size(letter) == 1) {
                return group
                    .contains(letters.iter().map(|&letter| self.of[usize::from(letter)].first() as Letter));
            }
            if listed.is_none() || self.long_scans == MOST_LONG_SCANS {
                return true;
            }
            self.long_scans += 1;
        }
        let start = self.candidates.len();
        match live.clone() {
            Some(live) if live.len() == length => self.candidates.extend_from_within(live),
            _ => self.candidates.extend_from_slice(source),
        }
        self.work += length;

        // One pass a place, without branches: whether a word survives is unpredictable.
        let mut list = &mut self.candidates[start..];
        for (place, &letter) in letters.iter().enumerate() {
            let (domain, mut kept) = (&self.of[usize::from(letter)], 0);
            for at in 0..list.len() {
                list[kept] = list[at];
                kept += usize::from(domain.contains(group.word(list[at])[place].into()));
            }
            list = &mut list[..kept];
        }
        let supported = &mut self.supported[..letters.len()];
        supported.fill(Set::EMPTY);
        for &candidate in &*list {
            supported
                .iter_mut()
                .zip(group.word(candidate))
                .for_each(|(set, &plain)| set.insert(plain.into()));
        }
        let kept = list.len();
        // A list is remembered only when it has halved, which bounds the memory of a deep search.
        if live.as_ref().is_none_or(|live| kept * 2 <= live.len()) {
            self.trail.push((word, live));
            self.words[word].live = Some(start..start + kept);
            self.candidates.truncate(start + kept);
        } else {
            self.candidates.truncate(start);
        }
        for (place, &letter) in letters.iter().enumerate() {
            self.narrow(letter.into(), self.supported[place]);
        }
        kept > 0
    }
}
