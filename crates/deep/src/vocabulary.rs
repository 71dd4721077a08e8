//! Turns text into tokens, and knows how each token is spelled.

use std::fs;
use std::path::Path;

use crate::tokenizer::Tokenizer;
use crate::{DeepError, TOKENIZER_FILE};

pub struct Vocabulary {
    tokenizer: Tokenizer,
    spellings: Vec<Vec<u8>>,
    word_breaks: Vec<bool>,
}

impl Vocabulary {
    /// Checks that the file is whole JSON, which is far quicker than reading it.
    pub fn check(folder: &Path) -> Result<(), DeepError> {
        let path = folder.join(TOKENIZER_FILE);
        let bytes = fs::read(&path).map_err(|cause| DeepError::unreadable(&path, cause))?;
        serde_json::from_slice(&bytes)
            .map(|serde::de::IgnoredAny| ())
            .map_err(|cause| DeepError::damaged(&path, cause))
    }

    /// Reads the tokenizer of a model that has `size` tokens.
    pub fn read(folder: &Path, size: usize) -> Result<Self, DeepError> {
        let path = folder.join(TOKENIZER_FILE);
        let bytes = fs::read(&path).map_err(|cause| DeepError::unreadable(&path, cause))?;
        let description =
            serde_json::from_slice(&bytes).map_err(|cause| DeepError::unsupported(&path, cause))?;
        let tokenizer = Tokenizer::new(description)
            .ok_or_else(|| DeepError::unsupported(&path, "its tokens are not plain pairs of bytes"))?;
        let mut spellings = vec![Vec::new(); size];
        for (spelling, &token) in &tokenizer.tokens {
            spellings
                .get_mut(token as usize)
                .ok_or_else(|| DeepError::damaged(&path, "it has more tokens than the model"))?
                .clone_from(spelling);
        }
        let word_breaks =
            spellings.iter().map(|bytes| !String::from_utf8_lossy(bytes).starts_with(char::is_alphabetic));
        Ok(Self { tokenizer, word_breaks: word_breaks.collect(), spellings })
    }

    pub fn encode(&self, text: &str) -> Result<Vec<u32>, DeepError> {
        self.tokenizer.encode(text).map_err(DeepError::failed)
    }

    /// For each token, whether it leaves the word before it whole.
    pub fn word_breaks(&self) -> &[bool] {
        &self.word_breaks
    }

    /// The tokens that start with this one's text, itself among them.
    pub fn completions(&self, token: u32) -> impl Iterator<Item = usize> {
        let start = &self.spellings[token as usize];
        (0..self.spellings.len()).filter(move |&other| self.spellings[other].starts_with(start))
    }
}
