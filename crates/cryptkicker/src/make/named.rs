//! A puzzle in a cipher that is chosen by name.

use std::slice;

use super::{MakeError, Options, Puzzle, bare, difficulty, draw, given, in_groups};
use crate::ciphers::recipe::Ingredient;
use crate::ciphers::{self, Cipher, CipherError, Effect, Family, Step};
use crate::text::name_of;
use crate::{Budget, Key, Model};

pub(super) fn fill(
    blank: Puzzle,
    cipher: &'static Cipher,
    options: &Options,
    budget: &Budget,
) -> Result<Puzzle, MakeError> {
    let (model, plain) = (&options.language, name_of(&blank.plain));
    let mut fault = MakeError::NoKey(cipher.name);
    for step in draw::steps(cipher, options, blank.number, bare(&plain).chars().count())? {
        let text = encipher(&plain, cipher, &step, options)?;
        // A transposition's padding hides nothing.
        let (shown, meant) = (bare(&text), bare(&plain));
        if shown == meant || cipher.effect == Effect::Moves && shown.starts_with(&meant) {
            fault = MakeError::Unchanged;
            continue;
        }
        let digits = |text: &str| text.matches(|character: char| character.is_ascii_digit()).count();
        if digits(&undo(&text, slice::from_ref(&step), model).unwrap_or_default()) < digits(&plain) {
            return Err(MakeError::Digits(cipher.name));
        }
        let (given, complete) = given::least(&text, &plain, cipher, &step, model, budget);
        let difficulty = difficulty::rate_cipher(cipher, &step.key, given.as_ref(), options);
        let key = if cipher.has_table() { table(&step, model) } else { Key::default() };
        return Ok(Puzzle { cipher: text, key, difficulty, complete, steps: vec![step], given, ..blank });
    }
    Err(fault)
}

/// The letters and digits that some steps read in a ciphertext.
pub(super) fn undo(text: &str, steps: &[Step], model: &Model) -> Option<String> {
    ciphers::decipher(text, steps, model).ok().map(|plain| bare(&plain.text))
}

/// The ciphertext as it is printed: in words, in numbers, or else in groups of five.
fn encipher(plain: &str, cipher: &Cipher, step: &Step, options: &Options) -> Result<String, MakeError> {
    let (steps, model) = (slice::from_ref(step), &options.language);
    // Morse needs its word breaks, and hides them itself.
    let needs_breaks =
        cipher.recipe.unwrap_or_default().iter().any(|it| matches!(it, Ingredient::WordBreaks));
    let keeps_breaks = options.spaces || needs_breaks || cipher.family == Family::Signals;
    let text = ciphers::encipher(&if keeps_breaks { plain.into() } else { bare(plain) }, steps, model);
    let text = match text {
        Err(CipherError::Uncarried { character: '0'..='9', .. }) => {
            return Err(MakeError::Digits(cipher.name));
        }
        text => text?.text,
    };
    if text.contains(' ') || keeps_breaks && !plain.contains(' ') && cipher.family != Family::Signals {
        return Ok(text);
    }
    // Some keys count spaces, and some symbols are longer than a character.
    let regrouped = [text.contains('-').then(|| text.replace('-', " ")), Some(in_groups(&text))];
    let reads_alike = |grouped: &String| undo(grouped, steps, model) == undo(&text, steps, model);
    Ok(regrouped.into_iter().flatten().find(reads_alike).unwrap_or(text))
}

fn table(step: &Step, model: &Model) -> Key {
    let alphabet = model.alphabet();
    let row = || ciphers::encipher(&name_of(&alphabet.to_string()), slice::from_ref(step), model).ok();
    let written = step.key.contains('=').then(|| step.key.clone()).or_else(|| Some(row()?.text));
    written.and_then(|written| Key::parse(&written, alphabet).ok()).unwrap_or_default()
}
