//! The dictionary words of one pattern, and the indexes into them.

use std::sync::OnceLock;

use super::words::Letter;

/// Alphabets up to this size fit a `u32`, and so get the dense tables.
pub(super) const SMALL_ALPHABET: usize = 32;

/// For a letter in one place, the set of letters in another.
pub(super) type Row = [u32; SMALL_ALPHABET];

/// Words that share a pattern, each stored as its distinct letters in order of appearance.
#[derive(Debug)]
pub(super) struct Group {
    /// The number of distinct letters in each word.
    width: usize,
    letters: Vec<Letter>,
    /// Built on first use: most patterns of a large dictionary never meet a line.
    index: OnceLock<Box<Index>>,
}

/// Finds a group's words from some of their letters.
#[derive(Debug)]
pub(super) struct Index {
    letter_count: usize,
    /// Word numbers, sorted by (place, letter). `starts` marks where each run begins.
    words: Vec<u32>,
    starts: Vec<usize>,
    pub table: Table,
}

/// Short words as a table of letter sets, which answers without looking at any word.
#[derive(Debug)]
pub(super) enum Table {
    /// `rows[place][a]` holds the letters in the other place.
    Pairs(Box<[Row; 2]>),
    /// `rows[place][a][b]` holds the last letters, where `b` is in the next place, cyclically.
    Triples(Box<[[Row; SMALL_ALPHABET]; 3]>),
    None,
}

impl Group {
    pub fn of(word: &[Letter]) -> Self {
        Self { width: word.len(), letters: word.to_vec(), index: OnceLock::new() }
    }

    pub fn push(&mut self, word: &[Letter]) {
        self.letters.extend_from_slice(word);
    }

    /// Sorts the words and drops repeats.
    pub fn sort(&mut self) {
        if self.len() > 1 {
            let mut words: Vec<&[Letter]> = self.words().collect();
            words.sort_unstable();
            words.dedup();
            self.letters = words.concat();
        }
    }

    pub fn len(&self) -> usize {
        self.letters.len() / self.width
    }

    pub fn word(&self, number: u32) -> &[Letter] {
        &self.letters[number as usize * self.width..][..self.width]
    }

    pub fn words(&self) -> impl Iterator<Item = &[Letter]> {
        self.letters.chunks_exact(self.width)
    }

    pub fn contains(&self, word: impl Iterator<Item = Letter> + Clone) -> bool {
        let (mut low, mut high) = (0, self.len() as u32);
        while low < high {
            let middle = low.midpoint(high);
            match self.word(middle).iter().copied().cmp(word.clone()) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return true,
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        false
    }

    pub fn index(&self, letter_count: usize) -> &Index {
        self.index.get_or_init(|| Box::new(Index::new(self, letter_count)))
    }
}

impl Index {
    fn new(group: &Group, letter_count: usize) -> Self {
        let run = |place: usize, letter: Letter| place * letter_count + usize::from(letter);
        let mut starts = vec![0; group.width * letter_count + 1];
        for word in group.words() {
            word.iter().enumerate().for_each(|(place, &letter)| starts[run(place, letter) + 1] += 1);
        }
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut words = vec![0; group.letters.len()];
        let mut next = starts.clone();
        for (number, word) in (0..).zip(group.words()) {
            for (place, &letter) in word.iter().enumerate() {
                words[next[run(place, letter)]] = number;
                next[run(place, letter)] += 1;
            }
        }
        let table = if letter_count <= SMALL_ALPHABET { Table::new(group) } else { Table::None };
        Self { letter_count, words, starts, table }
    }

    /// The numbers of the words that have `letter` in `place`.
    pub fn with(&self, place: usize, letter: usize) -> &[u32] {
        let run = place * self.letter_count + letter;
        &self.words[self.starts[run]..self.starts[run + 1]]
    }

    /// The numbers of all the words.
    pub fn all(&self) -> &[u32] {
        &self.words[..self.starts[self.letter_count]]
    }
}

impl Table {
    fn new(group: &Group) -> Self {
        let at = |word: &[Letter], place: usize| usize::from(word[place % word.len()]);
        match group.width {
            2 => {
                let mut rows = Box::new([Row::default(); 2]);
                for word in group.words() {
                    (0..2).for_each(|place| rows[place][at(word, place)] |= 1 << at(word, place + 1));
                }
                Self::Pairs(rows)
            }
            3 => {
                let mut rows = Box::new([[Row::default(); SMALL_ALPHABET]; 3]);
                for word in group.words() {
                    for place in 0..3 {
                        rows[place][at(word, place)][at(word, place + 1)] |= 1 << at(word, place + 2);
                    }
                }
                Self::Triples(rows)
            }
            _ => Self::None,
        }
    }
}
