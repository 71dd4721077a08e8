//! The words again, sorted by length and letter pattern, for matching against cipher words.

use std::cmp::Ordering;

use super::Cost;
use crate::file::u32_at;

/// Longer words are not listed.
pub const LONGEST_WORD: usize = 32;

const DIRECTORY: usize = 4 * (LONGEST_WORD + 1);

/// For each place, where its letter first occurs: `deed` gives 0, 1, 1, 0.
fn pattern<T: PartialEq>(word: &[T]) -> impl Iterator<Item = usize> {
    word.iter().map(|letter| word.iter().position(|first| first == letter).unwrap_or(0))
}

/// Runs of letters with their costs. They have no apostrophes: `isn't` is here as `isnt`, `isn` and `t`.
#[derive(Clone, Copy)]
pub struct Patterns<'m> {
    section: &'m [u8],
}

impl<'m> Patterns<'m> {
    pub(crate) fn new(section: &'m [u8]) -> Self {
        Self { section }
    }

    /// Out of order, the records that `like` finds could have any pattern.
    pub(crate) fn is_sound(&self, letters: usize) -> bool {
        (1..=LONGEST_WORD).all(|length| {
            self.records(length).is_some_and(|records| {
                let spellings = records.chunks_exact(length + 1).map(|record| &record[..length]);
                records.len() % (length + 1) == 0
                    && spellings.clone().flatten().all(|&letter| usize::from(letter) < letters)
                    && spellings.is_sorted_by(|a, b| pattern(a).cmp(pattern(b)).then(a.cmp(b)).is_lt())
            })
        })
    }

    /// The records of one length, each a spelling and then a cost.
    fn records(&self, length: usize) -> Option<&'m [u8]> {
        let offset =
            |entry: usize| u32_at(self.section.get(..DIRECTORY)?, 4 * entry).map(|offset| offset as usize);
        self.section.get(offset(length.checked_sub(1)?)?..offset(length)?)
    }

    /// Every listed spelling of `length` letters, with its cost.
    pub fn of_length(&self, length: usize) -> impl ExactSizeIterator<Item = (&'m [u8], Cost)> + use<'m> {
        let records = self.records(length).unwrap_or_default();
        records.chunks_exact(length + 1).map(move |record| (&record[..length], record[length].into()))
    }

    /// The records of the spellings that repeat letters just where `word` does. Each is the spelling and
    /// then one byte of cost.
    pub fn like<T: PartialEq>(&self, word: &[T]) -> &'m [u8] {
        let records = self.records(word.len()).unwrap_or_default();
        let size = word.len() + 1;
        let first_that_is = |wanted: fn(Ordering) -> bool| {
            let (mut low, mut high) = (0, records.len() / size);
            while low < high {
                let middle = low.midpoint(high);
                if wanted(pattern(&records[middle * size..][..word.len()]).cmp(pattern(word))) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            low * size
        };
        records.get(first_that_is(Ordering::is_ge)..first_that_is(Ordering::is_gt)).unwrap_or_default()
    }

    pub(crate) fn write(mut spellings: Vec<(Vec<u8>, u8)>) -> Vec<u8> {
        spellings.sort_by_cached_key(|(word, _)| {
            (word.len(), pattern(word).map(|first| first as u8).collect::<Vec<_>>(), word.clone())
        });
        let mut section = vec![0; DIRECTORY];
        let mut spellings = spellings.into_iter().peekable();
        for length in 0..=LONGEST_WORD {
            while let Some((word, cost)) = spellings.next_if(|(word, _)| word.len() == length) {
                section.extend(word);
                section.push(cost);
            }
            let end = section.len() as u32;
            section[4 * length..][..4].copy_from_slice(&end.to_le_bytes());
        }
        section
    }
}
