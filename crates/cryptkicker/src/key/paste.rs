//! Tells a paste with a header from a ciphertext that only looks like one.
//!
//! A list's numbers or a line such as `x = y` may have been enciphered with the rest. So a text that enciphering
//! could have written is undone whole, unless it reads clearly better with those parts set aside.

use cryptkicker_model::tables::NAT;

use crate::ngrams::ngram_cost;
use crate::text::Frame;
use crate::{Converted, Model, Note};

/// Of a longer text, only this many characters at each end are read.
const ENDS: usize = 10_000;
/// Shorter words turn up in any ciphertext.
const SHORTEST_WORD: usize = 4;
/// The nats that the length of a cipher word costs.
const WORD_LENGTH: f64 = 1.8;
/// The evidence of one word such as `hint`.
const ONE_WORD: f64 = 2.0;
/// Gibberish all but never has this much evidence of being language.
const LANGUAGE: f64 = 10.0;

/// The best of `guess` and the readings that set less aside. `exactly` gives the plaintext of a ciphertext, if
/// enciphering could have written just that.
pub(crate) fn settle<E>(
    text: &str,
    guess: Result<Converted, E>,
    models: &[&Model],
    exactly: impl Fn(&str) -> Option<String>,
) -> Result<Converted, E> {
    let mut frames = vec![Frame::of(text)];
    if frames[0].notes.contains(&Note::LineNumbers) {
        frames.push(Frame::with_line_numbers(text));
    }
    frames.push(Frame::whole(text));
    frames.dedup_by(|a, b| a.body == b.body);
    let mut best = guess;
    for frame in frames {
        let Some(plain) = exactly(&frame.body) else { continue };
        let exact = Converted::new(frame.around(&plain), Vec::new(), frame.notes);
        match &mut best {
            Ok(best) if best.text == exact.text => {
                best.notes.retain(|note| *note != Note::LineNumbers || exact.notes.contains(note));
            }
            Ok(best) if reads_clearly_better(best, &exact, models) => {}
            _ => best = Ok(exact),
        }
    }
    best
}

fn reads_clearly_better(guess: &Converted, exact: &Converted, models: &[&Model]) -> bool {
    if guess.notes.iter().any(|note| names_puzzle(note) && !exact.notes.contains(note)) {
        return true;
    }
    let [guess_ends, exact_ends] = [guess, exact].map(|reading| ends(&reading.text));
    let words = |text: &str| models.iter().map(|model| as_words(text, model)).sum::<f64>();
    let letters = |text: &str| models.iter().map(|model| as_letters(text, model)).fold(0.0, f64::max);
    let (guess_words, exact_words) = (words(&guess_ends), words(&exact_ends));
    // Line numbers hold no words. They show only where they throw a key out of step, and spoil most of the text.
    let is_about_numbers =
        guess.notes.contains(&Note::LineNumbers) && !exact.notes.contains(&Note::LineNumbers);
    guess_words + letters(&guess_ends) > 2.0 * (exact_words + letters(&exact_ends)) + LANGUAGE
        || !is_about_numbers && guess_words > exact_words + ONE_WORD
}

/// Whether a header is one by its words alone, as `Cryptoquip` is, which no lexicon lists. Only a header's digits
/// and marks can come of enciphering.
fn names_puzzle(note: &Note) -> bool {
    let Note::Header(header) = note else { return false };
    let above_text = header.replace(|mark: char| !mark.is_alphabetic(), " ") + "\nx";
    matches!(Frame::of(&above_text).notes.first(), Some(Note::Header(_)))
}

fn ends(text: &str) -> String {
    let head = text.char_indices().nth(ENDS).map_or(text.len(), |(at, _)| at);
    let tail = text.char_indices().nth_back(ENDS).map_or(0, |(at, _)| at).max(head);
    [&text[..head], &text[tail..]].concat()
}

/// The nats by which a text's listed words are likelier than random letters.
fn as_words(text: &str, model: &Model) -> f64 {
    let (alphabet, tables) = (model.alphabet(), model.tables());
    let odds = |word: &str| {
        let codes: Vec<u8> = word.chars().map(|letter| alphabet.index(letter)).collect::<Option<_>>()?;
        let listed = tables.lexicon.walk(codes.iter().copied());
        let listed = listed.filter(|node| node.is_word() && codes.len() >= SHORTEST_WORD)?;
        Some((at_random(codes.len(), model) + WORD_LENGTH - f64::from(listed.cost()) / NAT).max(0.0))
    };
    alphabet.fold(text).split(|mark: char| !mark.is_alphabetic()).filter_map(odds).sum()
}

/// The same for its running letters, which need no word breaks.
fn as_letters(text: &str, model: &Model) -> f64 {
    let codes = text.chars().filter_map(|letter| model.alphabet().index(letter));
    at_random(codes.clone().count(), model) - f64::from(ngram_cost(&model.tables(), codes)) / NAT
}

fn at_random(letters: usize, model: &Model) -> f64 {
    letters as f64 * (model.alphabet().letters().len() as f64).ln()
}
