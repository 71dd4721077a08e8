//! What a setter's choices cost, on the scale of a key picked at random.

use cryptkicker_model::tables::{Cost, NAT};

use super::Scheme;
use super::vocabulary::Vocabulary;
use crate::Model;

/// The cost of a setter choosing K1, K2, K3 and K4.
const SCHEMES: [Cost; 4] = [9, 10, 19, 23];
/// The cost of the alphabet going on from one particular letter of the keyword.
const CONTINUES: Cost = 23;
/// The cost of turning such a row at all, which is seldom done.
const TURNED: Cost = 23;

/// Someone who has chosen a key for one text.
pub(super) struct Setter<'m> {
    pub model: &'m Model,
    pub vocabularies: Vec<Vocabulary<'m>>,
    /// The number of letters in the alphabet.
    pub size: usize,
    /// The cost of a key that was picked at random.
    pub random: Cost,
    /// The cost of one particular offset.
    offset: Cost,
}

impl<'m> Setter<'m> {
    /// The text shows `seen` letters of the key.
    pub fn new(model: &'m Model, seen: usize) -> Self {
        let size = model.alphabet().letters().len();
        let choice = |among: usize| NAT * (among as f64).ln();
        let random = (1..=size).rev().take(seen).map(choice).sum::<f64>() as Cost;
        let offset = choice(size).round() as Cost;
        Self { model, vocabularies: Vocabulary::all_for(model), size, random, offset }
    }

    /// The cost of every choice but the words.
    pub fn layout(&self, scheme: Scheme, offset: usize, continues: bool) -> Cost {
        SCHEMES[scheme as usize]
            + match (continues, offset) {
                (false, _) => self.offset,
                (true, 0) => CONTINUES,
                (true, _) => CONTINUES + TURNED + self.offset,
            }
    }
}
