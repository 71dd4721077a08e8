//! Recognises a title in plain words above a text that is not.

use cryptkicker_model::tables::NAT;

use crate::score::flow_cost;
use crate::{Model, languages};

const LONGEST_TITLE: usize = 160;
/// This many characters of what follows show whether it is plain too.
const SAMPLE: usize = 300;
/// The odds, in nats, that a line must have.
const SURE: f64 = 7.5;
/// The evidence of a blank line under it, and of lower-case letters where the rest has none.
const SET_APART: f64 = 2.5;
const OTHER_CASE: f64 = 6.5;

pub(super) fn is_title(line: &str, below: &str) -> bool {
    let sample: String = below.chars().take(SAMPLE).collect();
    let has_lower_case = |text: &str| text.contains(char::is_lowercase);
    let is_set_apart = sample.lines().nth(1).is_some_and(|next| next.trim().is_empty());
    let signs = [(is_set_apart, SET_APART), (has_lower_case(line) && !has_lower_case(&sample), OTHER_CASE)];
    let looks: f64 = signs.iter().filter(|(shows, _)| *shows).map(|(_, weight)| weight).sum();
    let has_words = line.split(|mark: char| !mark.is_alphabetic()).any(|word| word.chars().count() >= 3);
    line.len() <= LONGEST_TITLE && has_words && plain_odds(line) + looks > SURE && plain_odds(&sample) < SURE
}

/// The log of how much likelier the letters are in some built-in language than at random.
fn plain_odds(text: &str) -> f64 {
    let odds = |model: &Model| {
        let folded = model.alphabet().fold(text);
        let letters: Vec<u8> = folded.chars().filter_map(|letter| model.alphabet().index(letter)).collect();
        let chance = letters.len() as f64 * (model.alphabet().letters().len() as f64).ln();
        chance - f64::from(flow_cost(&model.tables(), letters.into_iter())) / NAT
    };
    // English reads enough of any title in ASCII, and the other models need not be woken.
    let models = if text.is_ascii() { &languages::all()[..1] } else { languages::all() };
    models.iter().map(odds).fold(f64::MIN, f64::max)
}
