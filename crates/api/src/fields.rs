//! The fields that several routes share.

use anyhow::{Context, Result, anyhow, bail, ensure};
use cryptkicker::solve::LONGEST_PUZZLE;
use cryptkicker::{Cleaner, Model, Symbols, ciphers, languages};
use encoding_rs::UTF_8;
use serde::Deserialize;

use crate::decode::Decoder;
use crate::language;

/// What messages call a request's text.
pub const NAME: &str = "<text>";

/// As many as the solver ever finds: its codes, and a stack inside them.
pub const MOST_STEPS: usize = 70;

#[derive(Deserialize)]
#[serde(remote = "Symbols", rename_all = "lowercase")]
pub enum SymbolsField {
    Auto,
    Letters,
    Characters,
    Numbers,
}

/// A text, which is read just as a file would be.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Text(String);

impl Text {
    pub fn read(self) -> Result<String> {
        read(self.0.as_bytes(), &mut Decoder::new(UTF_8))
    }
}

/// The clean text of a whole file.
pub fn read(bytes: &[u8], decoder: &mut Decoder) -> Result<String> {
    let (mut decoded, mut text) = (String::new(), String::new());
    let decoding = decoder.decode(bytes, true, &mut decoded);
    Cleaner::default().clean(&decoded, &mut text);
    decoding.map_err(|fault| anyhow!("{NAME}:{}: {fault}", text.split('\n').count()))?;
    ensure!(
        text.len() <= LONGEST_PUZZLE,
        "{NAME}: the input is over the limit of {LONGEST_PUZZLE} bytes; split it into smaller parts"
    );
    Ok(text)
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

/// Ciphers, or families of them.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "give a name or a list of names")]
pub enum Names {
    One(String),
    Many(Vec<String>),
}

impl Names {
    /// Checked here, so that a slip refuses the request and not each of its lines.
    pub fn checked(self) -> Result<Vec<String>> {
        let names = match self {
            Self::One(name) => vec![name],
            Self::Many(names) => names,
        };
        let mut families: Vec<_> = ciphers::all().map(|cipher| cipher.family.name()).collect();
        families.dedup();
        let is_family = |name: &str| families.iter().any(|family| family.eq_ignore_ascii_case(name.trim()));
        for name in names.iter().filter(|name| !is_family(name)) {
            if let Err(error) = ciphers::by_name(name) {
                bail!("cipher: {error}, or a family: {}", families.join(", "));
            }
        }
        Ok(names)
    }
}
