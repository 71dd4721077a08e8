//! The fields that several routes share.

use anyhow::{Context, Result, bail, ensure};
use cryptkicker::solve::LONGEST_PUZZLE;
use cryptkicker::{Cleaner, Model, languages};
use serde::Deserialize;

use crate::language;

/// What messages call a request's text.
pub const NAME: &str = "<text>";

/// A text, which is read just as a file would be.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Text(String);

impl Text {
    pub fn read(self) -> Result<String> {
        let mut text = String::new();
        Cleaner::default().clean(&self.0, &mut text);
        if let Some((before, _)) = text.split_once('\0') {
            let line = before.split('\n').count();
            bail!("{NAME}:{line}: this is binary data, not text; save it as plain text in UTF-8");
        }
        ensure!(
            text.len() <= LONGEST_PUZZLE,
            "{NAME}: the input is over the limit of {LONGEST_PUZZLE} bytes; split it into smaller parts"
        );
        Ok(text)
    }
}

/// A message without [`NAME`], which says nothing where there is only one text.
pub fn without_name(message: &str) -> String {
    match message.strip_prefix(NAME).and_then(|rest| rest.strip_prefix(':')) {
        Some(rest) => rest.strip_prefix(' ').map_or_else(|| format!("line {rest}"), String::from),
        None => message.into(),
    }
}

/// The built-in language that was asked for, if one was.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Language(Option<String>);

impl Language {
    /// That language, or else English.
    pub fn model(&self) -> Result<&'static Model> {
        Ok(&self.candidates()?[0])
    }

    /// That language, or else all of them.
    pub fn candidates(&self) -> Result<&'static [Model]> {
        let all = languages::all();
        let Some(wanted) = &self.0 else { return Ok(all) };
        language::find(all, wanted)
            .map(std::slice::from_ref)
            .with_context(|| format!("lang: no such language; choose from {}", language::list(all)))
    }
}
