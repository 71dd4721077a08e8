//! Opens a model, and scores texts with it.

use std::path::Path;
use std::{fmt, thread};

use rayon::prelude::*;

use crate::config::Config;
use crate::llama::Llama;
use crate::trie::Trie;
use crate::vocabulary::Vocabulary;
use crate::weights::Weights;
use crate::{DeepError, cache};

/// A text longer than this is refused before it is split into tokens. Prose has about 4 bytes a token.
const MAX_TEXT_BYTES: usize = 32 * Transformer::MAX_TOKENS;
/// Nodes whose logits are held at once, at 200 kB each.
const HEAD_BATCH: usize = 96;

/// How likely a text is, as natural logarithms of probabilities.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Of the text's tokens, and then any token that does not start with a letter.
    pub whole: f64,
    /// Of all but the last token, and then any token that starts with the last one's text.
    pub cut_short: f64,
}

/// A language model in memory, which threads may share.
pub struct Transformer {
    llama: Llama,
    vocabulary: Vocabulary,
}

impl Transformer {
    /// The most tokens in one call of [`Self::score`], with a shared beginning counted once.
    pub const MAX_TOKENS: usize = 1024;

    /// Checks in a few milliseconds that the folder's files are there, are whole and fit together.
    pub fn check(folder: &Path) -> Result<(), DeepError> {
        Llama::check(&Config::read(folder)?, &Weights::open(folder)?)?;
        Vocabulary::check(folder)
    }

    /// Loads a bfloat16 Llama from a folder with `config.json`, `tokenizer.json` and `model.safetensors`.
    ///
    /// It may be called under a lock from one of rayon's threads: it takes on none of their other work.
    pub fn open(folder: &Path) -> Result<Self, DeepError> {
        Self::check(folder)?;
        let (config, weights) = (Config::read(folder)?, Weights::open(folder)?);
        let size = config.vocab_size;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        let pool = pool.build().map_err(DeepError::failed)?;
        let read = || pool.join(|| Vocabulary::read(folder, size), || Llama::read(config, &weights));
        let (vocabulary, llama) = thread::scope(|scope| scope.spawn(read).join())
            .map_err(|_| DeepError::damaged(folder, "its files cannot be loaded"))?;
        let transformer = Self { llama: llama?, vocabulary: vocabulary? };
        if let Some(expected) = cache::weights_sum(folder) {
            weights.check_sum(expected)?;
        }
        Ok(transformer)
    }

    /// Scores each text as the start of a document, on the current rayon pool.
    ///
    /// `stop` is asked between layers, and gives `None`. The number of threads does not change a score.
    /// More than [`Self::MAX_TOKENS`] are refused with [`DeepError::TooLong`].
    pub fn score(
        &self,
        texts: &[&str],
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Vec<Score>>, DeepError> {
        if texts.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let mut trie = Trie::new(self.llama.config.eos_token_id);
        let mut ends = Vec::new();
        for text in texts {
            if text.len() > MAX_TEXT_BYTES {
                return Err(DeepError::TooLong);
            }
            ends.push(trie.insert(&self.vocabulary.encode(text)?));
            if trie.nodes.len() - 1 > Self::MAX_TOKENS {
                return Err(DeepError::TooLong);
            }
        }
        // Entering the pool once spares each product a hand-over between threads.
        let scores = rayon::scope(|_| self.score_ends(&trie, &ends, stop));
        if scores.iter().flatten().any(|score| !(score.whole + score.cut_short).is_finite()) {
            return Err(DeepError::failed("a score is not a number"));
        }
        Ok(scores)
    }

    fn score_ends(&self, trie: &Trie, ends: &[usize], stop: &dyn Fn() -> bool) -> Option<Vec<Score>> {
        let states = self.llama.forward(trie, stop)?;
        let nodes = trie.nodes.len();
        // For each node, the log probability of its token, of its token's completions, and of a break after it.
        let (mut steps, mut completions, mut breaks) = (vec![0.0; nodes], vec![0.0; nodes], vec![0.0; nodes]);
        let batches = states.chunks(HEAD_BATCH * self.llama.config.hidden_size);
        for (first, batch) in (0..).step_by(HEAD_BATCH).zip(batches) {
            if stop() {
                return None;
            }
            let logits = self.llama.embeddings.multiply(batch);
            let forecasts: Vec<_> =
                logits.par_chunks(self.llama.config.vocab_size).map(Forecast::new).collect();
            let forecast = |node: usize| forecasts.get(node.checked_sub(first)?);
            for (index, node) in trie.nodes.iter().enumerate() {
                let is_end = ends.contains(&index);
                if let Some(before) = node.parent.and_then(forecast) {
                    steps[index] = before.any_of([node.token as usize].into_iter());
                    if is_end {
                        completions[index] = before.any_of(self.vocabulary.completions(node.token));
                    }
                }
                if let Some(after) = forecast(index).filter(|_| is_end) {
                    let word_breaks = self.vocabulary.word_breaks();
                    breaks[index] = after.any_of((0..word_breaks.len()).filter(|&token| word_breaks[token]));
                }
            }
        }
        let score = |&end: &usize| {
            let before: f64 = trie.path(end).skip(1).map(|node| steps[node]).sum();
            Score { whole: before + steps[end] + breaks[end], cut_short: before + completions[end] }
        };
        Some(ends.iter().map(score).collect())
    }
}

impl fmt::Debug for Transformer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Transformer").finish_non_exhaustive()
    }
}

/// What the model expects next.
struct Forecast<'a> {
    logits: &'a [f32],
    log_total: f64,
}

impl<'a> Forecast<'a> {
    fn new(logits: &'a [f32]) -> Self {
        Self { logits, log_total: log_sum_exp(logits) }
    }

    /// The log probability that one of these tokens comes next.
    fn any_of(&self, tokens: impl Iterator<Item = usize>) -> f64 {
        log_sum_exp(&tokens.map(|token| self.logits[token]).collect::<Vec<_>>()) - self.log_total
    }
}

fn log_sum_exp(logits: &[f32]) -> f64 {
    let top = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    f64::from(top) + logits.iter().map(|logit| f64::from((logit - top).exp())).sum::<f64>().ln()
}
