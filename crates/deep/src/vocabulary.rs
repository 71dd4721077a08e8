//! Turns text into tokens, and knows how each token is spelled.

use std::fs;
use std::path::Path;

use tokenizers::{DecoderWrapper, Tokenizer};

use crate::{DeepError, TOKENIZER_FILE};

/// How a byte-level vocabulary spells a space.
const SPACE: char = 'Ġ';

pub struct Vocabulary {
    tokenizer: Tokenizer,
    /// With one character for each byte.
    spellings: Vec<String>,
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
        let damaged = |cause| DeepError::damaged(&path, cause);
        let mut tokenizer = Tokenizer::from_file(&path).map_err(damaged)?;
        if !matches!(tokenizer.get_decoder(), Some(DecoderWrapper::ByteLevel(_))) {
            return Err(DeepError::unsupported(&path, "its tokens are not byte-level"));
        }
        // A text that spells out a special token is still only text.
        tokenizer.set_encode_special_tokens(true);
        tokenizer.with_padding(None).with_truncation(None).map_err(damaged)?;
        let mut spellings = vec![String::new(); size];
        for (spelling, token) in tokenizer.get_vocab(true) {
            *spellings
                .get_mut(token as usize)
                .ok_or_else(|| DeepError::damaged(&path, "it has more tokens than the model"))? = spelling;
        }
        let starts_with_letter = |(token, spelling): (u32, &String)| match spelling.chars().next() {
            None | Some(SPACE) => false,
            Some(first) if first.is_ascii() => first.is_alphabetic(),
            Some(_) => {
                tokenizer.decode(&[token], false).is_ok_and(|text| text.starts_with(char::is_alphabetic))
            }
        };
        let word_breaks = (0..).zip(&spellings).map(|token| !starts_with_letter(token)).collect();
        Ok(Self { tokenizer, spellings, word_breaks })
    }

    pub fn encode(&self, text: &str) -> Result<Vec<u32>, DeepError> {
        Ok(self.tokenizer.encode_fast(text, false).map_err(DeepError::failed)?.get_ids().to_vec())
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
