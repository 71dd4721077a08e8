//! Writing backwards.

use cryptkicker_model::tables::NAT;
use unicode_segmentation::UnicodeSegmentation;

use crate::Model;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::keys::Part;
use crate::ciphers::{Cipher, Data, Effect, Family};
use crate::ngrams::ngram_cost;

/// Against each word being reversed where it stands, beside the whole text.
const WORD_BY_WORD: f64 = 2.0;

pub(crate) static REVERSE: Cipher = Cipher {
    name: "reverse",
    title: "reversal",
    family: Family::Transposition,
    summary: "The text is written backwards, or with words, each word is.",
    key: &[Part::variant(&["words"])],
    key_form: "empty, or words",
    example: "",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 30,
    recipe: None,
    apply: |job| Ok(if job.key.lone_option("words") { each_word(job.text) } else { whole(job.text) }),
    method: Method::Peel(|it| peel(it.text, it.model)),
    ..Cipher::USUAL
};

fn peel(text: &str, model: &Model) -> Vec<Peel> {
    /// This many letters show whether it reads from the end, and then no other transposition need be tried.
    const GLANCE: usize = 40;
    let (alphabet, reason) = (model.alphabet(), "a reversal leaves no trace in the letter counts");
    let letters: Vec<u8> = text
        .chars()
        .rev()
        .take(4 * GLANCE)
        .filter_map(|letter| alphabet.index(letter))
        .take(GLANCE)
        .collect();
    let chance = letters.len() as f64 * (alphabet.letters().len() as f64).ln();
    let promise = (chance - f64::from(ngram_cost(&model.tables(), letters.into_iter())) / NAT).max(0.0);
    let mut peels = vec![Peel { promise, ..Peel::new("", 0.0, reason) }];
    if text.chars().take(100).any(|character| character == ' ') {
        // Words in the wrong order still read well enough to end the race, so the two are tried together.
        peels.push(Peel { promise: promise + WORD_BY_WORD, ..Peel::new("words", -WORD_BY_WORD, reason) });
    }
    peels
}

/// Line breaks at either end stay there, since files and forms add and drop them.
fn whole(text: &str) -> String {
    let rest = text.trim_start_matches(['\n', '\r']);
    let core = rest.trim_end_matches(['\n', '\r']);
    [&text[..text.len() - rest.len()], &reversed(core), &rest[core.len()..]].concat()
}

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
