//! The words that a setter might choose as a key.

use std::sync::{Arc, Mutex, PoisonError};

use cryptkicker_model::tables::{Cost, NAT};

use crate::keyword::Vocabulary;
use crate::{Model, languages};

/// The cost in text of the rarest word in the short list, and in the long one.
const RAREST: [Cost; 2] = [135, 190];
const LENGTHS: std::ops::RangeInclusive<usize> = 3..=16;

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
        words.sort_by_key(|&(_, _, cost)| cost);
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

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], f64)> {
        (0..self.len()).map(|rank| self.get(rank))
    }
}
