//! Each step as it would be worked on paper: its key's figures, and the text after it.

use cryptkicker::ciphers::{self, CipherError, Step};
use cryptkicker::{Converted, Model, bytes};
use serde::Serialize;

use super::grid;

/// Characters of each text. This is several screens, and many steps of it are still a small answer.
const LONGEST_TEXT: usize = 10_000;

/// One step of a chain, which is in the order of enciphering.
#[derive(Serialize)]
pub struct Link {
    figures: Vec<Figure>,
    /// What the step enciphers to, if that is known.
    text: Option<String>,
    /// `text` is only the start.
    shortened: bool,
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Figure {
    pub title: String,
    /// A label for each column, or none.
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// `rows` hold only the start of the text.
    pub shortened: bool,
}

impl Link {
    pub(super) fn new(step: &Step, before: Option<&str>, after: Option<&str>, model: &Model) -> Self {
        let of_key = step.figures(model).into_iter().map(|figure| Figure {
            title: figure.title,
            head: Vec::new(),
            rows: figure.rows,
            shortened: false,
        });
        let of_text = before.zip(after).and_then(|(before, after)| grid::draw(step, before, after, model));
        let start: Option<String> = after.map(|text| text.chars().take(LONGEST_TEXT).collect());
        let shortened = start.as_deref() != after;
        // With no steps this only writes bytes in hexadecimal.
        let text = start.and_then(|start| ciphers::encipher(&start, &[], model).ok()).map(|shown| shown.text);
        Self { figures: of_key.chain(of_text).collect(), text, shortened }
    }
}

/// The chain that ends in `ciphertext`. The solver reads some texts that a step refuses, such as a code
/// amid plain words, and the texts under such a step are unknown.
pub fn behind(ciphertext: &str, steps: &[Step], model: &Model) -> Vec<Link> {
    undone(ciphertext, steps, model, ciphers::decipher_paste)
}

pub(super) fn undone(
    ciphertext: &str,
    steps: &[Step],
    model: &Model,
    undo: fn(&str, &[Step], &Model) -> Result<Converted, CipherError>,
) -> Vec<Link> {
    let mut after = Some(ciphertext.to_owned());
    let mut chain = Vec::new();
    for step in steps.iter().rev() {
        let undone = after.as_ref().map(|text| undo(text, std::slice::from_ref(step), model));
        let before = undone.and_then(Result::ok).map(|plain| plain.bytes.map_or(plain.text, bytes::as_text));
        chain.push(Link::new(step, before.as_deref(), after.as_deref(), model));
        after = before;
    }
    chain.reverse();
    chain
}
