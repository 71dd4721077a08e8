//! Writing backwards.

use unicode_segmentation::UnicodeSegmentation;

use crate::ciphers::attack::{Attack, Peel};
use crate::ciphers::{Cipher, Family, Unit};

/// Against each word being reversed where it stands, beside the whole text.
const WORD_BY_WORD: f64 = 2.0;

pub(crate) static REVERSE: Cipher = Cipher {
    name: "reverse",
    title: "reversal",
    family: Family::Transposition,
    summary: "The text is written backwards, or with words, each word is.",
    key_form: "empty, or words",
    example: "",
    unit: Unit::Character,
    doubt: 3.5,
    apply: |job| Ok(if job.key.lone_option("words") { each_word(job.text) } else { reversed(job.text) }),
    attack: Attack::Peel(|text, _, _| {
        let reason = "a reversal leaves no trace in the letter counts";
        let mut peels = vec![Peel::new("", 0.0, reason)];
        if text.chars().take(100).any(|character| character == ' ') {
            peels.push(Peel::new("words", -WORD_BY_WORD, reason));
        }
        peels
    }),
};

fn reversed(text: &str) -> String {
    // Cutting into graphemes is slow, and only accents and line ends need it.
    if text.is_ascii() && !text.contains('\r') {
        text.chars().rev().collect()
    } else {
        text.graphemes(true).rev().collect()
    }
}

/// A mark before a word or after it stays there.
fn each_word(text: &str) -> String {
    let turn = |word: &str| {
        let core = word.trim_matches(|mark: char| !mark.is_alphanumeric());
        if core.is_empty() { word.to_owned() } else { word.replacen(core, &reversed(core), 1) }
    };
    text.split_inclusive(char::is_whitespace).map(turn).collect()
}
