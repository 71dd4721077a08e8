//! From a corpus to word trigrams, by modified Kneser–Ney smoothing (Chen and Goodman, 1998).

use super::corpus::{BREAK, Corpus, EDGE};
use super::words::{Key, Ngram, WORD_BITS, WordModel, context, tail, vocabulary};
use crate::Alphabet;

/// The commonest words are kept. This many fit a key, and their letters fit the trie.
const MOST_WORDS: usize = 400_000;

/// Distinct keys in order, each with the number of times that it occurs.
fn tally(mut keys: Vec<Key>) -> Vec<(Key, u32)> {
    keys.sort_unstable();
    keys.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect()
}

/// What to take from counts of one, two, and three or more.
fn discounts(counts: &[(Key, u32)]) -> [f64; 3] {
    let n =
        [1, 2, 3, 4].map(|times| counts.iter().filter(|&&(_, count)| count == times).count().max(1) as f64);
    let scale = n[0] / (n[0] + 2.0 * n[1]);
    [0, 1, 2].map(|k| {
        let count = k as f64 + 1.0;
        (count - (count + 1.0) * scale * n[k + 1] / n[k]).clamp(0.3, count - 0.05)
    })
}

impl WordModel {
    /// The model of a corpus, and the number of running words that it rests on.
    pub fn estimate(corpus: &Corpus, alphabet: &Alphabet) -> (Self, usize) {
        let words = corpus.words();
        let mut uses = vec![0usize; words.len()];
        corpus.tokens.iter().filter(|&&token| token != BREAK).for_each(|&token| uses[token as usize] += 1);
        let mut commonest: Vec<usize> = (0..words.len()).collect();
        commonest[1..].sort_by_key(|&word| std::cmp::Reverse(uses[word]));
        commonest.truncate(MOST_WORDS);
        let (spellings, kept) = vocabulary(commonest.iter().map(|&word| words[word]), alphabet);
        let mut numbers = vec![BREAK; words.len()];
        commonest.into_iter().zip(kept).for_each(|(word, number)| numbers[word] = number.unwrap_or(BREAK));
        let tokens: Vec<u32> =
            corpus.tokens.iter().map(|&token| *numbers.get(token as usize).unwrap_or(&BREAK)).collect();

        let key = |words: &[u32]| words.iter().fold(0, |key, &word| key << WORD_BITS | Key::from(word));
        let is_trigram = |words: &[u32]| !words.contains(&BREAK) && words[1] != EDGE;
        let trigrams = tally(tokens.windows(3).filter(|words| is_trigram(words)).map(key).collect());
        // Shorter n-grams count the different words before them, or plain uses where nothing can be before.
        let unextended = |at: usize| {
            !tokens[at..at + 2].contains(&BREAK) && (at == 0 || !is_trigram(&tokens[at - 1..at + 2]))
        };
        let openers = (0..tokens.len().saturating_sub(1))
            .filter(|&at| unextended(at))
            .map(|at| key(&tokens[at..at + 2]));
        let bigrams = tally(trigrams.iter().map(|&(key, _)| tail(key, 2)).chain(openers).collect());
        let mut novelty = vec![0.0; spellings.len()];
        bigrams.iter().for_each(|&(key, _)| novelty[tail(key, 1) as usize] += 1.0);
        novelty.iter_mut().for_each(|count| *count = f64::max(*count - 0.6, 0.4));
        let total: f64 = novelty.iter().sum();
        let unigrams = (0..).zip(novelty).map(|(word, count)| Ngram::new(word, count / total)).collect();

        // By Good–Turing, new words are about as common as words that were seen once.
        let seen = tokens.iter().filter(|&&token| token != BREAK && token != EDGE).count();
        let unknown_rate =
            (uses.iter().filter(|&&uses| uses == 1).count() as f64 / seen.max(1) as f64).clamp(0.005, 0.5);
        let mut model = Self { spellings, levels: [unigrams, Vec::new(), Vec::new()], unknown_rate };
        for (words, counts) in [(2, bigrams), (3, trigrams)] {
            model.levels[words - 1] = model.smoothed(&counts, words);
            model.set_backoffs_of(words - 1);
        }
        (model, seen)
    }

    fn smoothed(&self, counts: &[(Key, u32)], words: usize) -> Vec<Ngram> {
        let discounts = discounts(counts);
        let discount = |count: u32| discounts[count.min(3) as usize - 1];
        let mut level = Vec::with_capacity(counts.len());
        for run in counts.chunk_by(|a, b| context(a.0) == context(b.0)) {
            let total: f64 = run.iter().map(|&(_, count)| f64::from(count)).sum();
            let spared: f64 = run.iter().map(|&(_, count)| discount(count)).sum();
            level.extend(run.iter().map(|&(key, count)| {
                let shorter = self.probability(tail(key, words - 1), words - 1);
                Ngram::new(key, (f64::from(count) - discount(count) + spared * shorter) / total)
            }));
        }
        level
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_normalised(model: &WordModel) {
        let words = 0..model.spellings.len() as Key;
        for bigram in &model.levels[1] {
            let total: f64 =
                words.clone().map(|word| model.probability(bigram.key << WORD_BITS | word, 3)).sum();
            assert!((total - 1.0).abs() < 1e-3, "{total}");
        }
    }

    #[test]
    fn probabilities_sum_to_one_after_every_step() {
        let alphabet = "abcdefghijklmnopqrstuvwxyz".parse().unwrap();
        let [first, second] =
            ["the cat sat on the mat. the cat ran 3 miles. a cat sat", "a dog sat on the cat; the dog ran."]
                .map(|text| {
                    let mut corpus = Corpus::default();
                    corpus.add(text);
                    WordModel::estimate(&corpus, &alphabet).0
                });
        assert_normalised(&first);
        let mut mixed = WordModel::mix(&[(&first, [0.7; 3]), (&second, [0.3; 3])]);
        assert_normalised(&mixed);
        mixed.prune(12, 4);
        assert_eq!([mixed.levels[1].len(), mixed.levels[2].len()], [12, 4]);
        assert_normalised(&mixed);
    }
}
