//! Reads the dictionary, and leaves the ciphertext to stream.

use anyhow::{Context, Result};
use cryptkicker::exact::Dictionary;
use cryptkicker::exact::layout::{self, LayoutError, Line, Lines, Warning};

/// The lines of an input, read as they are asked for.
pub struct Source {
    /// What messages call the input.
    pub name: String,
    pub lines: Box<dyn Iterator<Item = Result<String>> + Send>,
}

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
    pub fn read(input: Source, word_list: Option<Source>) -> Result<Self> {
        let Source { name, lines } = input;
        let mut warnings = Vec::new();
        let (dictionary, ciphertext) = match word_list {
            Some(word_list) => (read_word_list(word_list, &mut warnings)?, Lines::new(lines)),
            None => {
                let case = layout::split(lines).map_err(|error| locate(error, &name))?;
                warnings.extend(case.warnings.iter().map(|warning| placed(warning, &name)));
                (Dictionary::new(case.words.iter()).with_context(|| name.clone())?, case.ciphertext)
            }
        };
        Ok(Self { name, dictionary, warnings, ciphertext: Box::new(ciphertext) })
    }
}

fn read_word_list(input: Source, warnings: &mut Vec<String>) -> Result<Dictionary> {
    let Source { name, lines } = input;
    let words = layout::word_list(lines).map_err(|error| locate(error, &name))?;
    let dictionary = Dictionary::new(words.iter()).with_context(|| name.clone())?;
    warnings.extend(words.warning().map(|warning| placed(&warning, &name)));
    if dictionary.is_empty() {
        warnings.push(format!("{name}: the dictionary has no words, so nothing can be decoded"));
    }
    Ok(dictionary)
}

fn placed(warning: &Warning, name: &str) -> String {
    let line = warning.line().map(|line| format!(":{line}")).unwrap_or_default();
    format!("{name}{line}: {warning}")
}

/// Adds the place to a layout error. The reader's own errors already have one.
fn locate(error: anyhow::Error, name: &str) -> anyhow::Error {
    match error.downcast_ref().map(LayoutError::line) {
        Some(line) => error.context(format!("{name}:{line}")),
        None => error,
    }
}
