//! The words that a setter might choose as a key.

use std::sync::{Arc, Mutex, PoisonError};

use cryptkicker_model::tables::{Cost, NAT};

use crate::keyword::Vocabulary;
use crate::parallel;
use crate::rank::Rank;
use crate::{Budget, Model, languages};

/// The cost in text of the rarest word in the short list, and in the long one.
const RAREST: [Cost; 2] = [135, 190];
const LENGTHS: std::ops::RangeInclusive<usize> = 3..=16;

/// A word that has been tried as a key.
#[derive(Clone, Copy)]
pub(crate) struct Tried<'k> {
    pub word: &'k [u8],
    /// In nats.
    pub cost: f64,
    /// Of the text under it, after that cost.
    pub odds: f64,
}

/// A language's keywords, likeliest first.
pub(crate) struct Keywords {
    letters: Vec<u8>,
    /// Where each starts in `letters`, its length, and its cost.
    words: Vec<(u32, u8, u16)>,
}

impl Keywords {
    /// A list takes some milliseconds to make, so those of the built-in languages are kept.
    pub fn of(model: &Model, is_long: bool) -> Arc<Self> {
        type List = (usize, bool);
        static KEPT: Mutex<Vec<(List, Arc<Keywords>)>> = Mutex::new(Vec::new());
        let is_it = |built_in: &Model| std::ptr::eq(built_in.info(), model.info());
        let Some(number) = languages::all().iter().position(is_it) else {
            return Arc::new(Self::new(model, is_long));
        };
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|(own, _)| *own == (number, is_long)).unwrap_or_else(|| {
            kept.push(((number, is_long), Arc::new(Self::new(model, is_long))));
            kept.len() - 1
        });
        kept[place].1.clone()
    }

    fn new(model: &Model, is_long: bool) -> Self {
        let (mut letters, mut words) = (Vec::new(), Vec::new());
        Vocabulary::all_for(model)[0].for_each(RAREST[usize::from(is_long)], &mut |word, cost| {
            if LENGTHS.contains(&word.len()) {
                words.push((letters.len() as u32, word.len() as u8, cost as u16));
                letters.extend_from_slice(word);
            }
        });
        words.lowest_first(|&(_, _, cost)| cost);
        Self { letters, words }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The word of a rank, and the nats that choosing it costs.
    pub fn get(&self, rank: usize) -> (&[u8], f64) {
        let (start, length, cost) = self.words[rank];
        (&self.letters[start as usize..][..length.into()], f64::from(cost) / NAT)
    }

    /// The words under which a text has the best odds. `odds` also gives a digest of the key that a word makes,
    /// and of words that make the same key only the likeliest is kept.
    pub fn best(
        &self,
        most: usize,
        budget: &Budget,
        odds: impl Fn(&[u8]) -> Option<(f64, u64)> + Sync,
    ) -> Vec<Tried<'_>> {
        /// The words that one thread tries between looks at the clock.
        const BATCH: usize = 4096;
        let keep_best = |mut tried: Vec<_>| {
            keep_highest(&mut tried, 4 * most);
            let mut seen = foldhash::HashSet::default();
            tried.retain(|&(_, key)| seen.insert(key));
            tried.truncate(most);
            tried
        };
        let batch = |number: usize| {
            let end = if budget.is_spent() { 0 } else { self.len().min(BATCH * (number + 1)) };
            let tried = (BATCH * number..end).map(|rank| self.get(rank)).filter_map(|(word, cost)| {
                odds(word).map(|(odds, key)| (Tried { word, cost, odds: odds - cost }, key))
            });
            keep_best(tried.collect())
        };
        let batches: Vec<_> = parallel::map(0..self.len().div_ceil(BATCH), batch);
        keep_best(batches.concat()).into_iter().map(|(tried, _)| tried).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], f64)> {
        (0..self.len()).map(|rank| self.get(rank))
    }
}

/// The best few, in order. Most of a batch is far behind, and is never sorted.
fn keep_highest(tried: &mut Vec<(Tried, u64)>, most: usize) {
    if tried.len() > most {
        tried.select_nth_unstable_by(most, |a, b| b.0.odds.total_cmp(&a.0.odds));
        tried.truncate(most);
    }
    tried.highest_first(|it| it.0.odds);
}
