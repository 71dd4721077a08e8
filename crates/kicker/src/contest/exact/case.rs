//! Reads the dictionary, and leaves the ciphertext to stream.

use anyhow::{Context, Result};
use cryptkicker::exact::Dictionary;
use cryptkicker::exact::layout::{self, LayoutError, Line, Lines};

use crate::input::Input;

/// Room for a million words of the contest's length on one line.
const MAX_LINE_CHARS: usize = 20_000_000;

pub struct Case {
    /// What messages call the input.
    pub name: String,
    pub dictionary: Dictionary,
    /// What looked wrong, but could be read.
    pub warnings: Vec<String>,
    pub ciphertext: Box<dyn Iterator<Item = Result<Line>> + Send>,
}

impl Case {
    /// Takes the dictionary from `word_list` if there is one, or else from the start of `input`.
    pub fn read(input: Input, word_list: Option<Input>) -> Result<Self> {
        let name = input.name().to_owned();
        let mut warnings = Vec::new();
        let (dictionary, ciphertext) = match word_list {
            Some(word_list) => (read_word_list(word_list, &mut warnings)?, Lines::new(lines(input))),
            None => {
                let case = layout::split(lines(input)).map_err(|error| locate(error, &name))?;
                for warning in case.warnings {
                    let line = warning.line().map(|line| format!(":{line}")).unwrap_or_default();
                    warnings.push(format!("{name}{line}: {warning}"));
                }
                (Dictionary::new(case.words.iter()).with_context(|| name.clone())?, case.ciphertext)
            }
        };
        Ok(Self { name, dictionary, warnings, ciphertext: Box::new(ciphertext) })
    }
}

pub fn lines(input: Input) -> impl Iterator<Item = Result<String>> + Send {
    input.numbered_lines(MAX_LINE_CHARS).map(|line| Ok(line?.text))
}

fn read_word_list(input: Input, warnings: &mut Vec<String>) -> Result<Dictionary> {
    let name = input.name().to_owned();
    let words = layout::word_list(lines(input)).map_err(|error| locate(error, &name))?;
    let dictionary = Dictionary::new(words.iter()).with_context(|| name.clone())?;
    if dictionary.is_empty() {
        warnings.push(format!("{name}: the dictionary has no words, so nothing can be decoded"));
    }
    Ok(dictionary)
}

/// Adds the place to a layout error. The reader's own errors already have one.
fn locate(error: anyhow::Error, name: &str) -> anyhow::Error {
    match error.downcast_ref().map(LayoutError::line) {
        Some(line) => error.context(format!("{name}:{line}")),
        None => error,
    }
}
