//! Cribs as a guide to every search: a letter table in which their letters follow one another cheaply.

use cryptkicker_model::tables::{Cost, EditedLetters, LetterTable, cost as cost_of, probability};

use super::Cursor;
use crate::Model;

/// A context that is expected more often than this says too little about where the crib is.
const COMMONEST: f64 = 3.0;
/// However rare a context is, the text may have it twice.
const RAREST: f64 = 0.2;

pub(crate) struct Cribs {
    pub letters: Vec<Vec<u8>>,
    table: Option<EditedLetters>,
}

impl Cribs {
    /// For a plaintext of about `length` letters.
    pub fn new(cribs: &[String], model: &Model, length: usize) -> Self {
        let (alphabet, flow) = (model.alphabet(), model.tables().flow);
        let codes = |crib: &String| alphabet.fold(crib).chars().filter_map(|it| alphabet.index(it)).collect();
        let letters: Vec<Vec<u8>> =
            cribs.iter().map(codes).filter(|crib: &Vec<u8>| !crib.is_empty()).collect();
        let mut edits = Vec::new();
        // Searches read half-deciphered text, so any of the letters before may be unknown.
        for known in (1..1usize << flow.reach()).rev() {
            for crib in &letters {
                for at in (known.ilog2() as usize + 1)..crib.len() {
                    let (context, cost) = context(&flow, &crib[..at], known);
                    let expected = (length as f64 * probability(cost)).max(RAREST);
                    edits.extend((expected < COMMONEST).then_some((context, crib[at], expected)));
                }
            }
        }
        let table = (!edits.is_empty()).then(|| {
            let mut table = flow.edited();
            for (context, next, expected) in edits {
                table.edit(context, |letter, cost| {
                    let sightings = expected * probability(cost) + f64::from(letter == next);
                    cost_of(sightings / (expected + 1.0))
                });
            }
            table
        });
        Self { letters, table }
    }

    /// The table that expects the cribs, which is `usual` if there are none.
    pub fn flow<'a>(&'a self, usual: LetterTable<'a>) -> LetterTable<'a> {
        self.table.as_ref().map_or(usual, EditedLetters::table)
    }
}

/// The context after `before` in which only the distances in the bits of `known` are known, and their cost.
fn context(flow: &LetterTable, before: &[u8], known: usize) -> (usize, Cost) {
    let (mut cursor, mut cost) = (Cursor::new(flow, flow.gap()), 0);
    for distance in (0..flow.reach()).rev() {
        match known >> distance & 1 {
            1 => cost += cursor.read(flow, before[before.len() - 1 - distance]),
            _ => cursor.push(flow.gap()),
        }
    }
    (cursor.context(), cost)
}
