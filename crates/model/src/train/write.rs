//! From a word model to the sections of a file.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::letters::LetterCounts;
use super::sample::Sampler;
use super::words::{WORD_BITS, WordModel, tail};
use crate::file::{self, Tag};
use crate::model::TAGS;
use crate::tables::{
    self, APOSTROPHE, Entry, Gram, LONGEST_WORD, Lexicon, NgramTable, Patterns, WordId, stored_cost,
};
use crate::{Info, Sizes};

/// How often a word is written without its apostrophe, or found cut at it.
const BROKEN_AT_APOSTROPHE: f64 = 0.5;

/// The size of a model's letter tables.
#[derive(Debug)]
pub struct Plan {
    /// The length of the text that is sampled for the n-grams of running text.
    pub sampled_words: usize,
    /// The letters of context, and the most rows, for running text.
    pub ngrams: (usize, usize),
    /// The same within words.
    pub spelling: (usize, usize),
}

/// A model that is ready to be written.
#[derive(Debug)]
pub struct Sections(Vec<(Tag, Vec<u8>)>);

impl Sections {
    /// Builds every table.
    pub fn new(mut info: Info, words: &WordModel, plan: &Plan) -> Self {
        let frequencies = words.frequencies();
        let entries: Vec<Entry> = (words.spellings.iter().zip(&words.levels[0]).zip(&frequencies))
            .map(|((spelling, word), &frequency)| Entry {
                spelling,
                novel: word.probability.into(),
                frequency,
                backoff: word.backoff.into(),
            })
            .collect();
        let (trie, ids) = Lexicon::write(&entries);

        let letters = info.alphabet.letters().len();
        let mut spelling = LetterCounts::new(letters + 1, plan.spelling.0);
        for word in words.spellings[1..].iter().filter(|word| !word.contains(&APOSTROPHE)) {
            (0..spelling.reach()).for_each(|_| spelling.skip(letters as u8));
            word.iter().chain([&(letters as u8)]).for_each(|&symbol| spelling.count(symbol));
        }
        let running = running_letters(words, &mut spelling, letters, plan);

        let [_, bigrams, trigrams] = words.levels.each_ref().map(Vec::len);
        info.sizes = Sizes { words: entries.len() - 1, bigrams, trigrams, letter_order: running.reach() + 1 };
        info.unknown_word = stored_cost(words.unknown_rate);
        let sections = [
            serde_json::to_vec(&info).unwrap_or_default(),
            trie,
            patterns(&entries),
            ngrams(words, 2, &ids),
            ngrams(words, 3, &ids),
            // Sampled text repeats itself, so its counts claim more than they know.
            running.into_table(plan.ngrams.1, 10.0),
            spelling.into_table(plan.spelling.1, 3.0),
        ];
        Self(TAGS.into_iter().zip(sections).collect())
    }

    /// One file with every section.
    pub fn into_file(self) -> Vec<u8> {
        file::write(&self.0)
    }

    /// Four files: the description and words, the bigrams, the trigrams, and the letter tables.
    pub fn into_parts(self) -> [Vec<u8>; 4] {
        [0..3, 3..4, 4..5, 5..7].map(|sections| file::write(&self.0[sections]))
    }
}

fn patterns(entries: &[Entry]) -> Vec<u8> {
    let mut runs = BTreeMap::<Vec<u8>, f64>::new();
    for entry in &entries[1..] {
        let pieces: Vec<&[u8]> = entry.spelling.split(|&code| code == APOSTROPHE).collect();
        let broken = pieces.len() > 1;
        for run in pieces.iter().map(|piece| piece.to_vec()).chain(broken.then(|| pieces.concat())) {
            *runs.entry(run).or_default() +=
                entry.frequency * if broken { BROKEN_AT_APOSTROPHE } else { 1.0 };
        }
    }
    Patterns::write(runs.into_iter().map(|(run, frequency)| (run, stored_cost(frequency))).collect())
}

fn ngrams(model: &WordModel, words: usize, ids: &[WordId]) -> Vec<u8> {
    NgramTable::write(model.levels[words - 1].iter().map(|ngram| {
        // A bigram's missing first word reads as word 0, whose id is 0, as the hash expects.
        let words = [2, 1, 0].map(|place| ids[tail(ngram.key >> (WORD_BITS * place), 1) as usize]);
        let backoff = tables::cost(ngram.backoff.into()).clamp(-127, 127) as i8;
        (tables::hash(words), Gram { cost: stored_cost(ngram.probability.into()), backoff })
    }))
}

/// Counts the letters of sampled text, with invented words at the rate of unknown ones.
fn running_letters(
    words: &WordModel,
    spelling: &mut LetterCounts,
    letters: usize,
    plan: &Plan,
) -> LetterCounts {
    let mut ngrams = LetterCounts::new(letters, plan.ngrams.0);
    let (mut sampler, mut rng) = (Sampler::new(words), Xoshiro256PlusPlus::seed_from_u64(0));
    for _ in 0..plan.sampled_words {
        if rng.random::<f64>() >= words.unknown_rate {
            let word = &words.spellings[sampler.next(&mut rng)];
            word.iter().filter(|&&code| code != APOSTROPHE).for_each(|&letter| ngrams.count(letter));
            continue;
        }
        (0..spelling.reach()).for_each(|_| spelling.skip(letters as u8));
        for _ in 0..LONGEST_WORD {
            let mut roll = (rng.random::<f64>() * f64::from(spelling.current().iter().sum::<u32>())) as u32;
            let Some(letter) = spelling.current()[..letters]
                .iter()
                .position(|&count| roll.checked_sub(count).map(|rest| roll = rest).is_none())
            else {
                break;
            };
            spelling.skip(letter as u8);
            ngrams.count(letter as u8);
        }
    }
    ngrams
}
