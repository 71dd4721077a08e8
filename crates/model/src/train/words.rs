//! A back-off model of word trigrams, and the ways to combine and shrink such models.

use crate::Alphabet;
use crate::tables::{APOSTROPHE, LONGEST_WORD};

/// An n-gram is its word numbers side by side, the last word lowest.
pub(super) type Key = u64;
pub(super) const WORD_BITS: usize = 21;

/// The share of running words that a list of frequencies is taken to spend on sentence ends.
const SENTENCE_ENDS: f64 = 0.06;

/// The last `words` words of an n-gram.
pub(super) fn tail(key: Key, words: usize) -> Key {
    key & ((1 << (WORD_BITS * words)) - 1)
}

/// An n-gram without its last word.
pub(super) fn context(key: Key) -> Key {
    key >> WORD_BITS
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ngram {
    pub key: Key,
    pub probability: f32,
    /// What the shorter model's probabilities are multiplied by after this n-gram.
    pub backoff: f32,
}

impl Ngram {
    pub fn new(key: Key, probability: f64) -> Self {
        Self { key, probability: probability as f32, backoff: 1.0 }
    }
}

/// Words with their probabilities after up to two others.
#[derive(Debug)]
pub struct WordModel {
    /// Sorted, so word 0 is the empty one, which stands for the edge of a sentence.
    pub(super) spellings: Vec<Vec<u8>>,
    /// Unigrams, bigrams and trigrams, each sorted by key.
    pub(super) levels: [Vec<Ngram>; 3],
    /// The chance that a word of running text is not listed.
    pub unknown_rate: f64,
}

/// Spells `words` in `alphabet`. Returns the distinct spellings, sorted, and the number that each word gets.
pub(super) fn vocabulary<'w>(
    words: impl Iterator<Item = &'w str>,
    alphabet: &Alphabet,
) -> (Vec<Vec<u8>>, Vec<Option<u32>>) {
    let spell = |word: &str| -> Option<Vec<u8>> {
        let code = |c| if c == '\'' { Some(APOSTROPHE) } else { alphabet.index(c) };
        let spelling: Vec<u8> = alphabet.fold(word).chars().map(code).collect::<Option<_>>()?;
        let whole =
            word.is_empty() || spelling.split(|&code| code == APOSTROPHE).all(|piece| !piece.is_empty());
        (whole && spelling.len() <= LONGEST_WORD).then_some(spelling)
    };
    let spelled: Vec<_> = words.map(spell).collect();
    let spellings = sorted_spellings(spelled.iter().flatten());
    let numbers =
        spelled.iter().map(|word| Some(spellings.binary_search(word.as_ref()?).ok()? as u32)).collect();
    (spellings, numbers)
}

fn sorted_spellings<'w>(spellings: impl Iterator<Item = &'w Vec<u8>>) -> Vec<Vec<u8>> {
    let mut sorted: Vec<Vec<u8>> = spellings.cloned().chain([Vec::new()]).collect();
    sorted.sort_unstable();
    sorted.dedup();
    sorted
}

/// `key`, of `words` words, with each word given its new number.
fn renumber(key: Key, words: usize, number: impl Fn(usize) -> Option<u32>) -> Option<Key> {
    (0..words).rev().try_fold(0, |new, place| {
        Some(new << WORD_BITS | Key::from(number(tail(key >> (WORD_BITS * place), 1) as usize)?))
    })
}

impl WordModel {
    /// A model from listed n-grams, each as indexes into `words` and a probability. The empty word is the
    /// edge of a sentence. Words that cannot be spelled are dropped, and those spelled alike are merged.
    pub fn from_ngrams<'n>(
        words: &[impl AsRef<str>],
        ngrams: impl Iterator<Item = (&'n [u32], f64)>,
        alphabet: &Alphabet,
    ) -> Self {
        let (spellings, numbers) = vocabulary(words.iter().map(AsRef::as_ref), alphabet);
        let mut levels =
            [(0..spellings.len() as Key).map(|word| Ngram::new(word, 0.0)).collect(), Vec::new(), Vec::new()];
        for (ngram, probability) in ngrams {
            let key = ngram.iter().try_fold(0, |key, &word| {
                Some(key << WORD_BITS | Key::from((*numbers.get(word as usize)?)?))
            });
            if let (Some(key), Some(level)) = (key, levels.get_mut(ngram.len().wrapping_sub(1))) {
                level.push(Ngram::new(key, probability));
            }
        }
        for level in &mut levels {
            level.sort_by_key(|ngram| ngram.key);
            level.dedup_by(|later, first| {
                first.probability += if later.key == first.key { later.probability } else { 0.0 };
                later.key == first.key
            });
        }
        Self { spellings, levels, unknown_rate: 0.0 }.normalised()
    }

    /// A model without context, from words and their frequencies on any scale.
    pub fn from_frequencies(list: &[(String, f64)], alphabet: &Alphabet) -> Self {
        let ends = SENTENCE_ENDS * list.iter().map(|(_, frequency)| frequency).sum::<f64>();
        let (words, frequencies): (Vec<&str>, Vec<f64>) =
            list.iter().map(|(word, frequency)| (word.as_str(), *frequency)).chain([("", ends)]).unzip();
        let numbers: Vec<u32> = (0..words.len() as u32).collect();
        Self::from_ngrams(&words, numbers.chunks(1).zip(frequencies), alphabet)
    }

    /// Interpolates models. Each has a weight for unigrams, for bigrams and for trigrams.
    pub fn mix(parts: &[(&Self, [f64; 3])]) -> Self {
        let spellings = sorted_spellings(parts.iter().flat_map(|(part, _)| &part.spellings));
        let numbers = |from: &[Vec<u8>], to: &[Vec<u8>]| -> Vec<Option<u32>> {
            from.iter().map(|word| to.binary_search(word).ok().map(|number| number as u32)).collect()
        };
        let levels = std::array::from_fn(|level| {
            let mut keys = Vec::new();
            for (part, _) in parts {
                let outward = numbers(&part.spellings, &spellings);
                keys.extend(
                    part.levels[level]
                        .iter()
                        .filter_map(|ngram| renumber(ngram.key, level + 1, |word| outward[word])),
                );
            }
            keys.sort_unstable();
            keys.dedup();
            let mut mixed: Vec<Ngram> = keys.into_iter().map(|key| Ngram::new(key, 0.0)).collect();
            for (part, weights) in parts.iter().filter(|(_, weights)| weights[level] > 0.0) {
                let inward = numbers(&spellings, &part.spellings);
                for ngram in &mut mixed {
                    // A part that lacks an earlier word still has an opinion on the later ones.
                    let known = (1..=level + 1)
                        .rev()
                        .find_map(|words| Some((renumber(ngram.key, words, |word| inward[word])?, words)));
                    ngram.probability += known
                        .map_or(0.0, |(key, words)| weights[level] * part.probability(key, words))
                        as f32;
                }
            }
            mixed
        });
        Self { spellings, levels, unknown_rate: 0.0 }.normalised()
    }

    /// Keeps the bigrams and trigrams whose loss would change the model most.
    pub fn prune(&mut self, bigrams: usize, trigrams: usize) {
        let frequencies = self.frequencies();
        let mut needed: Vec<Key> = Vec::new();
        for (words, most) in [(3, trigrams), (2, bigrams)] {
            let worth = |ngram: &Ngram| {
                if needed.binary_search(&ngram.key).is_ok() {
                    return f64::INFINITY;
                }
                let before = context(ngram.key);
                let reached = match words {
                    2 => frequencies[before as usize],
                    _ => frequencies[context(before) as usize] * self.probability(before, 2),
                };
                let listed = f64::from(ngram.probability);
                let unlisted =
                    self.backoff(before, words - 1) * self.probability(tail(ngram.key, words - 1), words - 1);
                reached * (listed * libm::log(listed / unlisted) - listed + unlisted)
            };
            let mut ranked: Vec<(f64, Ngram)> =
                self.levels[words - 1].iter().map(|ngram| (worth(ngram), *ngram)).collect();
            ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.key.cmp(&b.1.key)));
            let mut kept: Vec<Ngram> = ranked.into_iter().take(most).map(|(_, ngram)| ngram).collect();
            kept.sort_unstable_by_key(|ngram| ngram.key);
            // A trigram is looked up only when both of its bigrams are found.
            needed = kept.iter().flat_map(|ngram| [context(ngram.key), tail(ngram.key, 2)]).collect();
            needed.sort_unstable();
            self.levels[words - 1] = kept;
        }
        self.set_backoffs();
    }

    /// How often each word occurs in running text. The unigrams only say how often it comes unpredicted.
    pub(super) fn frequencies(&self) -> Vec<f64> {
        let [unigrams, bigrams, _] = &self.levels;
        let mut frequencies: Vec<f64> = unigrams.iter().map(|word| word.probability.into()).collect();
        for _ in 0..8 {
            let unpredicted: f64 =
                unigrams.iter().zip(&frequencies).map(|(word, share)| share * f64::from(word.backoff)).sum();
            let mut next: Vec<f64> =
                unigrams.iter().map(|word| unpredicted * f64::from(word.probability)).collect();
            for bigram in bigrams {
                next[tail(bigram.key, 1) as usize] +=
                    frequencies[context(bigram.key) as usize] * self.surplus(bigram);
            }
            let total: f64 = next.iter().sum();
            frequencies = next.into_iter().map(|share| share / total).collect();
        }
        frequencies
    }

    /// The probability that a bigram has beyond what backing off would give it.
    pub(super) fn surplus(&self, bigram: &Ngram) -> f64 {
        let unlisted = self.backoff(context(bigram.key), 1) * self.probability(tail(bigram.key, 1), 1);
        (f64::from(bigram.probability) - unlisted).max(0.0)
    }

    /// The probability of the last of `words` words after the others.
    pub(super) fn probability(&self, key: Key, words: usize) -> f64 {
        match self.find(key, words) {
            Some(ngram) => ngram.probability.into(),
            None => self.backoff(context(key), words - 1) * self.probability(tail(key, words - 1), words - 1),
        }
    }

    fn backoff(&self, key: Key, words: usize) -> f64 {
        self.find(key, words).map_or(1.0, |ngram| ngram.backoff.into())
    }

    fn find(&self, key: Key, words: usize) -> Option<&Ngram> {
        let level = &self.levels[words - 1];
        level.get(if words == 1 {
            key as usize
        } else {
            level.binary_search_by_key(&key, |ngram| ngram.key).ok()?
        })
    }

    fn normalised(mut self) -> Self {
        let total: f64 = self.levels[0].iter().map(|word| f64::from(word.probability)).sum();
        self.levels[0]
            .iter_mut()
            .for_each(|word| word.probability = (f64::from(word.probability) / total) as f32);
        self.set_backoffs();
        self
    }

    /// Gives each context the back-off that makes its probabilities sum to one.
    pub(super) fn set_backoffs(&mut self) {
        (1..3).for_each(|words| self.set_backoffs_of(words));
    }

    pub(super) fn set_backoffs_of(&mut self, words: usize) {
        // Rounding can leave a context nothing to spare.
        let spare = |used: f64| (1.0 - used).max(1e-3);
        let mut runs = self.levels[words].chunk_by(|a, b| context(a.key) == context(b.key)).peekable();
        let mut backoffs = Vec::with_capacity(self.levels[words - 1].len());
        for ngram in &self.levels[words - 1] {
            while runs.next_if(|run| context(run[0].key) < ngram.key).is_some() {}
            let run = runs.next_if(|run| context(run[0].key) == ngram.key).unwrap_or_default();
            let listed = run.iter().map(|next| f64::from(next.probability)).sum();
            let shorter = run.iter().map(|next| self.probability(tail(next.key, words), words)).sum();
            backoffs.push((spare(listed) / spare(shorter)) as f32);
        }
        self.levels[words - 1].iter_mut().zip(backoffs).for_each(|(ngram, backoff)| ngram.backoff = backoff);
    }
}
