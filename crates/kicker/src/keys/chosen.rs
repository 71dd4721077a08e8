//! A key of any cipher, and its use in either direction.

use anyhow::{Result, ensure};
use cryptkicker::ciphers::{self, Step};
use cryptkicker::solve::LONGEST_PUZZLE;
use cryptkicker::{Converted, Key, Keyword, Model, Symbols};
use serde::{Serialize, Serializer};

use super::without_last_newline;
use crate::input::Input;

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
    /// The plaintext of the answer that it was saved with.
    #[serde(skip)]
    pub(super) answer: Option<String>,
}

fn code<S: Serializer>(model: &Model, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&model.info().code)
}

impl Chosen {
    pub fn table(key: Key, keyword: Option<Keyword>, model: &Model) -> Self {
        Self {
            steps: key.steps(model.alphabet()),
            key,
            keyword,
            model: model.clone(),
            is_table: true,
            answer: None,
        }
    }

    /// `key` is the part of their table that is known, if they have one.
    pub fn steps(steps: Vec<Step>, key: Key, model: &Model) -> Self {
        Self { key, keyword: None, steps, model: model.clone(), is_table: false, answer: None }
    }

    pub fn read_plaintext(&self, input: &mut Input) -> Result<String> {
        match self.steps.first().is_some_and(Step::takes_bytes) {
            true => input.read_text_or_bytes(LONGEST_PUZZLE, false),
            false => input.read_whole(LONGEST_PUZZLE),
        }
    }

    pub fn read_ciphertext(&self, input: &mut Input) -> Result<String> {
        if self.gives_bytes() {
            input.read_text_or_bytes(LONGEST_PUZZLE, true)
        } else {
            input.read_whole(LONGEST_PUZZLE)
        }
    }

    fn gives_bytes(&self) -> bool {
        self.steps.last().is_some_and(Step::gives_bytes)
    }

    pub fn encrypt(&self, text: &str, seed: u64) -> Result<Converted> {
        if self.is_table {
            return Ok(self.key.encrypt_within(text, self.model.alphabet(), seed, LONGEST_PUZZLE)?);
        }
        // The last line end belongs to the file, and an encoding would hide it in the message.
        let message = without_last_newline(text);
        let mut converted = ciphers::encipher(message, &self.steps, &self.model)?;
        converted.text += &text[message.len()..];
        Ok(converted)
    }

    pub fn decrypt(&self, text: &str, symbols: Symbols, width: Option<usize>) -> Result<Converted> {
        if symbols != Symbols::Auto || width.is_some() {
            ensure!(
                self.key.iter().next().is_some(),
                "--symbols and --symbol-width are for a table of symbols, given by --key alone; drop them"
            );
            return Ok(self.key.decrypt_as(text, symbols, width)?);
        }
        let message = if self.gives_bytes() { text } else { without_last_newline(text) };
        let mut plain = self.undo(message)?;
        // A text may be read in two ways, and a saved answer says which is right for its own.
        if let Some(answer) = self.answer.as_ref().filter(|answer| answer.trim() != plain.text.trim()) {
            let is_answer = |pasted: &Converted| letters(&pasted.text).eq(letters(answer));
            plain = self.undo_paste(message).ok().filter(is_answer).unwrap_or(plain);
        }
        // What an encoding holds may have its own last line end, and then needs no other.
        if message.ends_with('\n') && plain.text.ends_with('\n') {
            plain.text.push('\n');
        }
        Ok(plain)
    }

    fn undo(&self, text: &str) -> Result<Converted> {
        Ok(if self.is_table {
            self.key.decrypt(text)?
        } else {
            ciphers::decipher(text, &self.steps, &self.model)?
        })
    }

    /// Reads the text as `solve` does.
    fn undo_paste(&self, text: &str) -> Result<Converted> {
        Ok(match self.is_table {
            true => self.key.decrypt_as(text, Symbols::Auto, None)?,
            false => ciphers::decipher_paste(text, &self.steps, &self.model)?,
        })
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase)
}
