//! A key of any cipher, and its use in either direction.

use anyhow::{Result, ensure};
use cryptkicker::ciphers::{self, Step};
use cryptkicker::{Converted, Key, Keyword, Model, Symbols};
use serde::{Serialize, Serializer};

use super::without_last_newline;

/// It serialises as `--save-key` writes it.
#[derive(Serialize)]
pub struct Chosen {
    /// Empty unless each symbol is one letter, in place.
    key: Key,
    keyword: Option<Keyword>,
    steps: Vec<Step>,
    #[serde(rename = "language", serialize_with = "code")]
    model: Model,
    /// Whether `key` says all that `steps` do.
    #[serde(skip)]
    is_table: bool,
}

fn code<S: Serializer>(model: &Model, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&model.info().code)
}

impl Chosen {
    pub fn table(key: Key, keyword: Option<Keyword>, model: &Model) -> Self {
        Self { steps: key.steps(model.alphabet()), key, keyword, model: model.clone(), is_table: true }
    }

    /// `key` is the part of their table that is known, if they have one.
    pub fn steps(steps: Vec<Step>, key: Key, model: &Model) -> Self {
        Self { key, keyword: None, steps, model: model.clone(), is_table: false }
    }

    pub fn encrypt(&self, text: &str, seed: u64) -> Result<Converted> {
        if self.is_table {
            return Ok(self.key.encrypt_with_seed(text, self.model.alphabet(), seed));
        }
        // The last line end belongs to the file, and an encoding would hide it in the message.
        let message = without_last_newline(text);
        let mut converted = ciphers::encipher(message, &self.steps, &self.model)?;
        converted.text += &text[message.len()..];
        Ok(converted)
    }

    pub fn decrypt(&self, text: &str, symbols: Symbols, width: Option<usize>) -> Result<Converted> {
        if self.is_table || symbols != Symbols::Auto || width.is_some() {
            ensure!(
                self.key.iter().next().is_some(),
                "--symbols and --symbol-width are for a table of symbols, given by --key alone; drop them"
            );
            return Ok(self.key.decrypt_as(text, symbols, width)?);
        }
        // What an encoding holds may have its own last line end, and then needs no other.
        let has_blank_end = text.ends_with("\n\n");
        let message = if has_blank_end { text } else { without_last_newline(text) };
        Ok(ciphers::decipher(message, &self.steps, &self.model)?)
    }
}
