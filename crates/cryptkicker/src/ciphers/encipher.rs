//! Enciphers with some steps, and refuses whatever could not be deciphered again.

use std::borrow::Cow;

use super::job::Way;
use super::merges::{Carried, Merges, Spaces};
use super::{CipherError, Step, by_name};
use crate::text::LONGEST_PUZZLE;
use crate::text::{name_of, without_colours};
use crate::{Alphabet, Converted, Key, Model, bytes};

/// Enciphers `text` with each step in turn. Ciphers of letters first [fold](crate::Alphabet::fold) its accents.
///
/// It fails if more would be lost than a step [merges](Step::merges), or if the text would grow past
/// [`LONGEST_PUZZLE`] bytes.
pub fn encipher(text: &str, steps: &[Step], model: &Model) -> Result<Converted, CipherError> {
    let mut encipherer = Encipherer::new(text, model, LONGEST_PUZZLE);
    steps.iter().try_for_each(|step| encipherer.take(step))?;
    Ok(encipherer.finish())
}

impl Key {
    /// Like [`Key::encrypt_with_seed`], but it fails if the result would have more than `limit` bytes.
    pub fn encrypt_within(
        &self,
        text: &str,
        alphabet: &Alphabet,
        seed: u64,
        limit: usize,
    ) -> Result<Converted, CipherError> {
        let converted = self.encrypt_up_to(text, alphabet, seed, limit);
        if converted.text.len() > limit { Err(CipherError::TooLong { limit }) } else { Ok(converted) }
    }
}

/// [`encipher`] a step at a time, with a limit of the caller's own.
#[derive(Debug)]
pub struct Encipherer<'a> {
    plain: &'a str,
    model: &'a Model,
    limit: usize,
    taken: Vec<&'a Step>,
    text: Cow<'a, str>,
    missing: Vec<String>,
}

impl<'a> Encipherer<'a> {
    /// No step may make the text longer than `limit` bytes.
    pub fn new(plain: &'a str, model: &'a Model, limit: usize) -> Self {
        Self { plain, model, limit, taken: Vec::new(), text: without_colours(plain), missing: Vec::new() }
    }

    /// Enciphers the text with one more step.
    pub fn take(&mut self, step: &'a Step) -> Result<(), CipherError> {
        let applied = step.apply_within(&self.text, Way::Encipher, self.model, &mut self.missing, self.limit);
        let applied = match applied {
            Err(CipherError::Uncarried { cipher, character, remedy, .. })
                if !self.taken.is_empty() && !self.plain.contains(character) =>
            {
                return Err(CipherError::Layers { cipher, remedy });
            }
            applied => applied?,
        };
        if !self.taken.is_empty()
            && applied.merges.is_lossy()
            && !self.survives(step, &applied.text, &applied.merges)
        {
            return Err(CipherError::Layers {
                cipher: by_name(&step.name)?.name,
                remedy: applied.merges.remedy,
            });
        }
        self.text = applied.text.into();
        self.taken.push(step);
        Ok(())
    }

    /// The text after the steps so far.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The ciphertext, and what the keys lacked.
    pub fn finish(mut self) -> Converted {
        self.missing.sort_by_cached_key(|letter| name_of(letter));
        self.missing.dedup();
        match self.taken.last().is_some_and(|step| step.gives_bytes()) {
            true => Converted {
                notes: Vec::new(),
                ..Converted::of_bytes(bytes::of(&self.text).into(), self.missing, Vec::new())
            },
            false => Converted::new(self.text.into_owned(), self.missing, Vec::new()),
        }
    }

    /// Whether the plaintext's letters outlast a step. What it merges is harmless in prose, but an earlier
    /// cipher may need it, as Base64 needs its case.
    fn survives(&self, step: &Step, after: &str, merges: &Merges) -> bool {
        let undo = |text: String, step: &&Step| {
            step.apply(&text, Way::Decipher, self.model, &mut Vec::new()).ok().map(|applied| applied.text)
        };
        let merges = Merges { case: true, spaces: Spaces::Dropped, carried: Carried::All, ..merges.clone() };
        let letters = |text: String| {
            let plain = self.taken.iter().rev().try_fold(text, undo)?;
            Some(merges.merged(&plain).replace(|mark: char| !mark.is_alphanumeric(), ""))
        };
        let Some(meant) = letters(self.text().into()) else { return true };
        // The earlier steps may turn the fillers of a last block into any letters.
        let is_whole = |read: String| read.contains(&meant) || merges.explain(&meant, &read);
        undo(after.into(), &step).and_then(letters).is_some_and(is_whole)
    }
}
