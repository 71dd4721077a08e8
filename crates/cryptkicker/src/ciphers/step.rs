//! A cipher with its key.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::job::{Fault, Job, Way};
use super::sketch::{Figure, Sketch};
use super::{Family, Unit, by_name};
use crate::score::Blur;
use crate::text::{Frame, name_of, without_colours};
use crate::{Alphabet, Converted, Model};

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
}

impl Step {
    /// A step in the alphabet of the plaintext's language. The key is checked when it is applied.
    pub fn new(name: impl Into<String>, key: impl Into<String>) -> Self {
        Self { name: name.into(), key: key.into(), alphabet: None }
    }

    /// Checks the name and the key, and spells the name as [`Cipher::name`](super::Cipher::name) does.
    pub fn checked(self, model: &Model) -> Result<Self, CipherError> {
        self.apply("", Way::Encipher, model, &mut Vec::new())?;
        Ok(Self { name: by_name(&self.name)?.name.into(), ..self })
    }

    /// The key's squares, matrices or tables, if it has any and is sound.
    pub fn figures(&self, model: &Model) -> Vec<Figure> {
        self.sketch(model).figures
    }

    pub(crate) fn sketch(&self, model: &Model) -> Sketch {
        self.apply("", Way::Encipher, model, &mut Vec::new()).map(|(.., sketch)| sketch).unwrap_or_default()
    }

    /// The step without an alphabet of its own, if that of the language does the same.
    pub(crate) fn for_language(self, model: &Model) -> Self {
        let Some(letters) = &self.alphabet else { return self };
        let bare = Self { alphabet: None, ..self.clone() };
        let sample =
            |step: &Self| step.apply(letters, Way::Encipher, model, &mut Vec::new()).map(|(text, ..)| text);
        if *letters == model.alphabet().to_string() || sample(&bare) == sample(&self) { bare } else { self }
    }

    fn apply(
        &self,
        text: &str,
        way: Way,
        model: &Model,
        missing: &mut Vec<String>,
    ) -> Result<(String, Blur, Sketch), CipherError> {
        let cipher = by_name(&self.name)?;
        let own = self.alphabet.as_deref().map(str::parse::<Alphabet>).transpose();
        let own = own.map_err(|error| Fault::Key(error.to_string()).of(cipher))?;
        let alphabet = own.as_ref().unwrap_or(model.alphabet());
        let folded;
        let text = if way == Way::Encipher && cipher.unit != Unit::Character {
            folded = without_foreign_letters(&alphabet.fold(text), alphabet, missing);
            &folded
        } else {
            text
        };
        let mut job = Job::new(way, text, &self.key, alphabet, model, missing);
        // A key with a part too many is the likelier cause of a text that does not fit it.
        match (cipher.apply)(&mut job) {
            Err(fault @ Fault::Key(_)) => Err(fault),
            result => job.key.finish().and(result),
        }
        .map(|text| (text, job.blur, job.sketch))
        .map_err(|fault| fault.of(cipher))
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

/// Enciphers `text` with each step in turn. Ciphers of letters first [fold](Alphabet::fold) its accents.
pub fn encipher(text: &str, steps: &[Step], model: &Model) -> Result<Converted, CipherError> {
    let (mut text, mut missing) = (without_colours(text).into_owned(), Vec::new());
    for step in steps {
        text = step.apply(&text, Way::Encipher, model, &mut missing)?.0;
    }
    missing.sort_by_key(|letter| name_of(letter));
    Ok(Converted { text, missing, notes: Vec::new() })
}

/// Undoes `steps`, which are in the order of enciphering. A title or a printed clue is left as it is.
pub fn decipher(text: &str, steps: &[Step], model: &Model) -> Result<Converted, CipherError> {
    let text = &*without_colours(text);
    let (frame, mut missing) = (Frame::of(text), Vec::new());
    let mut body = frame.body.to_string();
    for step in steps.iter().rev() {
        body = step.apply(&body, Way::Decipher, model, &mut missing)?.0;
    }
    Ok(Converted { text: frame.around(&body), missing, notes: frame.notes })
}

/// Undoes one step, on a text that is all ciphertext. `blur` is the text's, and the result comes with its own.
pub(crate) fn undo(text: &str, blur: &Blur, step: &Step, model: &Model) -> Option<(String, Blur)> {
    let (text, own, _) = step.apply(text, Way::Decipher, model, &mut Vec::new()).ok()?;
    let only_moves = by_name(&step.name).ok()?.family == Family::Transposition;
    Some((text, if only_moves { Blur { parts_doubles: false, ..blur.clone() } } else { own }))
}
