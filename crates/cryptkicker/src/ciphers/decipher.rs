//! Undoes some steps.

use super::encipher::Encipherer;
use super::job::Way;
use super::{CipherError, Effect, Step, by_name};
use crate::bytes::is_binary;
use crate::key::paste;
use crate::score::Ambiguity;
use crate::text::LONGEST_PUZZLE;
use crate::text::{Frame, without_colours};
use crate::{Converted, Model, languages};

/// Undoes `steps`, which are in the order of enciphering. A title or a printed clue is left as it is, unless it
/// may as well be part of what [`encipher`](super::encipher()) wrote.
pub fn decipher(text: &str, steps: &[Step], model: &Model) -> Result<Converted, CipherError> {
    if steps.last().is_some_and(Step::gives_bytes) {
        return in_frame(&Frame::whole(text), steps, model);
    }
    let text = &*without_colours(text);
    let frame = Frame::of(text);
    let guess = in_frame(&frame, steps, model);
    if frame.body == text || guess.as_ref().is_ok_and(|guess| guess.bytes.is_some()) {
        return guess;
    }
    let exactly = |body: &str| {
        let plain = undo_all(body, steps, model, &mut Vec::new()).ok()?;
        let mut again = Encipherer::new(&plain, model, LONGEST_PUZZLE);
        steps.iter().try_for_each(|step| again.take(step)).ok()?;
        let is_exact = again.text() == body;
        is_exact.then_some(plain)
    };
    paste::settle(text, guess, &[model, languages::english()], exactly)
}

/// Like [`decipher`], but all that [`solve`](crate::solve::solve) would set aside is left as it is.
pub fn decipher_paste(text: &str, steps: &[Step], model: &Model) -> Result<Converted, CipherError> {
    in_frame(&Frame::of(&without_colours(text)), steps, model)
}

fn in_frame(frame: &Frame, steps: &[Step], model: &Model) -> Result<Converted, CipherError> {
    let mut missing = Vec::new();
    let body = undo_all(&frame.body, steps, model, &mut missing)?;
    Ok(Converted::new(
        if is_binary(&body) { body } else { frame.around(&body) },
        missing,
        frame.notes.clone(),
    ))
}

fn undo_all(
    text: &str,
    steps: &[Step],
    model: &Model,
    missing: &mut Vec<String>,
) -> Result<String, CipherError> {
    let undo = |text: String, step: &Step| Ok(step.apply(&text, Way::Decipher, model, missing)?.text);
    steps.iter().rev().try_fold(text.to_owned(), undo)
}

/// Undoes one step, on a text that is all ciphertext. `ambiguity` is the text's, and the result comes with its own.
pub(crate) fn undo(
    text: &str,
    ambiguity: &Ambiguity,
    step: &Step,
    model: &Model,
) -> Result<(String, Ambiguity), CipherError> {
    let undone = step.apply(text, Way::Decipher, model, &mut Vec::new())?;
    let own = match by_name(&step.name)?.effect {
        Effect::Moves => Ambiguity { parts_doubles: false, fills_anywhere: false, ..ambiguity.clone() },
        _ => Ambiguity { doubt: ambiguity.doubt + undone.ambiguity.doubt, ..undone.ambiguity },
    };
    Ok((undone.text, own))
}
