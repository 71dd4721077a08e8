//! A cipher with its key.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::job::{Fault, Job, Way};
use super::sketch::{Figure, Sketch};
use super::{Data, Merges, braces, by_name};
use crate::bytes::is_binary;
use crate::score::Ambiguity;
use crate::{Alphabet, Model};

/// One cipher with its key. It prints as words, such as `Vigenère with the key LEMON`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The [name](super::Cipher::name) of the cipher.
    pub name: String,
    /// The key, in the cipher's [form](super::Cipher::key_form).
    #[serde(default)]
    pub key: String,
    /// The letters that the cipher works on, where they are not the language's, as for Spanish without `ñ`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alphabet: Option<String>,
}

/// Why a step cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CipherError {
    /// No cipher has this name.
    #[error("there is no cipher called \"{0}\"; {remedy}", remedy = super::nearest::remedy(.0))]
    Unknown(String),
    /// The key is not of the cipher's form.
    #[error("{cause}; the key of {cipher} is {form}")]
    #[non_exhaustive]
    Key {
        /// The name of the cipher.
        cipher: &'static str,
        /// What is wrong with the key.
        cause: String,
        /// The right form, with an example.
        form: String,
    },
    /// The text cannot have come from this cipher.
    #[error("{cause}; check that the text is all {cipher}")]
    #[non_exhaustive]
    Text {
        /// The name of the cipher.
        cipher: &'static str,
        /// What is wrong with the text.
        cause: String,
    },
    /// The plaintext has a character that the cipher would lose.
    #[error(
        "{cipher} cannot carry {character:?}{}; {}{}",
        line.map(|line| format!(", on line {line}")).unwrap_or_default(),
        instead_of(*character),
        or(remedy)
    )]
    #[non_exhaustive]
    Uncarried {
        /// The name of the cipher.
        cipher: &'static str,
        /// The first such character.
        character: char,
        /// Its line from 1, if the text has several.
        line: Option<usize>,
        /// What would make the cipher carry more.
        remedy: Option<&'static str>,
    },
    /// A step would lose something that an earlier step needs.
    #[error(
        "{cipher} would spoil what the steps before it wrote, so the text could not be deciphered; put it first{}",
        or(remedy)
    )]
    #[non_exhaustive]
    Layers {
        /// The name of the cipher.
        cipher: &'static str,
        /// What would make the cipher carry more.
        remedy: Option<&'static str>,
    },
    /// The text is past a limit of the cipher's, as an archive is that expands without end.
    #[error("{cipher} was refused, since {cause}")]
    #[non_exhaustive]
    Limit {
        /// The name of the cipher.
        cipher: &'static str,
        /// Which limit, and what to do.
        cause: String,
    },
    /// The ciphertext would be too long.
    #[error("the ciphertext would be over {} MB; give less text or fewer steps", limit >> 20)]
    #[non_exhaustive]
    TooLong {
        /// The most bytes that it may have.
        limit: usize,
    },
}

fn instead_of(character: char) -> &'static str {
    match character {
        _ if character.is_numeric() => "write the numbers as words",
        _ if character.is_alphabetic() => "spell it in other letters, or choose its language",
        _ => "write it as a word",
    }
}

fn or(remedy: &Option<&str>) -> String {
    remedy.map(|remedy| format!(", or {remedy}")).unwrap_or_default()
}

/// What comes of a step.
pub(super) struct Applied {
    pub text: String,
    pub merges: Merges,
    pub ambiguity: Ambiguity,
    sketch: Sketch,
}

impl Step {
    /// A step in the alphabet of the plaintext's language. The key is checked when it is applied.
    pub fn new(name: impl Into<String>, key: impl Into<String>) -> Self {
        Self { name: name.into(), key: key.into(), alphabet: None }
    }

    /// Checks the name and the key, and spells the name as [`Cipher::name`](super::Cipher::name) does.
    pub fn checked(self, model: &Model) -> Result<Self, CipherError> {
        self.apply("", Way::Encipher, model, &mut Vec::new())?;
        let step = self.unaliased().unwrap_or(self);
        Ok(Self { name: by_name(&step.name)?.name.into(), ..step })
    }

    /// What deciphering cannot bring back. Enciphering refuses a text of which more would be lost.
    pub fn merges(&self, model: &Model) -> Result<Merges, CipherError> {
        Ok(self.apply("", Way::Encipher, model, &mut Vec::new())?.merges)
    }

    /// Whether its plaintext may be [any bytes](crate::bytes).
    pub fn takes_bytes(&self) -> bool {
        by_name(&self.name).is_ok_and(|cipher| cipher.takes == Data::Bytes)
    }

    /// Whether its ciphertext is bytes, to be kept exactly as they are.
    pub fn gives_bytes(&self) -> bool {
        by_name(&self.name).is_ok_and(|cipher| cipher.gives_bytes)
    }

    /// The key's squares, matrices or tables, if it has any and is sound.
    pub fn figures(&self, model: &Model) -> Vec<Figure> {
        self.sketch(model).figures
    }

    pub(crate) fn sketch(&self, model: &Model) -> Sketch {
        self.apply("", Way::Encipher, model, &mut Vec::new())
            .map(|applied| applied.sketch)
            .unwrap_or_default()
    }

    /// The step without an alphabet of its own, if that of the language does the same.
    pub(crate) fn for_language(self, model: &Model) -> Self {
        let Some(letters) = &self.alphabet else { return self };
        let bare = Self { alphabet: None, ..self.clone() };
        let sample = |step: &Self| {
            step.apply(letters, Way::Encipher, model, &mut Vec::new()).map(|applied| applied.text)
        };
        if *letters == model.alphabet().to_string() || sample(&bare) == sample(&self) { bare } else { self }
    }

    pub(super) fn apply(
        &self,
        text: &str,
        way: Way,
        model: &Model,
        missing: &mut Vec<String>,
    ) -> Result<Applied, CipherError> {
        self.apply_within(text, way, model, missing, usize::MAX)
    }

    pub(super) fn apply_within(
        &self,
        text: &str,
        way: Way,
        model: &Model,
        missing: &mut Vec<String>,
        limit: usize,
    ) -> Result<Applied, CipherError> {
        if let Some(step) = self.unaliased() {
            return step.apply_within(text, way, model, missing, limit);
        }
        let cipher = by_name(&self.name)?;
        if let Some(key) = braces::inner_key(cipher, &self.key) {
            let inner = Self { key: key.into(), ..self.clone() };
            return braces::apply(cipher, text, |text| inner.apply_within(text, way, model, missing, limit));
        }
        if cipher.takes != Data::Bytes && is_binary(text) {
            let cause = "these are bytes and no text; put hex or base64 between".into();
            return Err(CipherError::Limit { cipher: cipher.name, cause });
        }
        let own = self.alphabet.as_deref().map(str::parse::<Alphabet>).transpose();
        let own = own.map_err(|error| Fault::Key(error.to_string()).of(cipher))?;
        let alphabet = own.as_ref().unwrap_or(model.alphabet());
        let folded = (way == Way::Encipher && cipher.takes == Data::Letters).then(|| alphabet.fold(text));
        let hidden = folded.as_ref().map(|folded| without_foreign_letters(folded, alphabet, missing));
        let mut job =
            Job::new(cipher, way, hidden.as_deref().unwrap_or(text), &self.key, alphabet, model, missing);
        job.limit = limit;
        // A key with a part too many is the likelier cause of a text that does not fit it.
        let result = match (cipher.apply)(&mut job) {
            Err(fault @ Fault::Key(_)) => Err(fault),
            result => job.key.finish().and(result),
        };
        let result = result.and_then(|text| job.fits(text.len()).map(|()| text));
        let result = result.map_err(|fault| fault.of(cipher))?;
        let Job { mut merges, ambiguity, sketch, .. } = job;
        if way == Way::Encipher {
            let plain = match merges.accents.as_ref() {
                Some(alphabet) => &alphabet.fold(text),
                None => folded.as_deref().unwrap_or(text),
            };
            if let Some((at, character)) = merges.uncarried(plain) {
                let line = plain.trim_end().contains('\n').then(|| 1 + plain[..at].matches('\n').count());
                // A larger square has the digits, and nothing else.
                let remedy =
                    merges.remedy.filter(|_| character.is_ascii_digit() || cipher.takes != Data::Letters);
                return Err(CipherError::Uncarried { cipher: cipher.name, character, line, remedy });
            }
            merges.accents = merges.accents.or(folded.map(|_| alphabet.clone()));
        }
        Ok(Applied { text: result, merges, ambiguity, sketch })
    }
}

/// A letter that a cipher cannot hide must not be left in plain.
fn without_foreign_letters(text: &str, alphabet: &Alphabet, missing: &mut Vec<String>) -> String {
    let hide = |character: char| {
        if !character.is_alphabetic() || alphabet.index(character).is_some() {
            return character;
        }
        let name = character.to_lowercase().to_string();
        if !missing.contains(&name) {
            missing.push(name);
        }
        '?'
    };
    text.chars().map(hide).collect()
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A longer key is a table, which a sentence cannot hold.
        const LONGEST_KEY: usize = 80;
        f.write_str(by_name(&self.name).map_or(&self.name, |cipher| cipher.title))?;
        match self.key.chars().count() {
            1..=LONGEST_KEY => write!(f, " with the key {}", self.key),
            _ => Ok(()),
        }
    }
}

/// Some steps in words, in the order of enciphering.
pub fn describe(steps: &[Step]) -> String {
    steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", then ")
}
