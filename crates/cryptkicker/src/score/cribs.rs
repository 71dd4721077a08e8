//! Cribs as a guide to every search: a letter table in which their letters follow one another cheaply.

use cryptkicker_model::tables::{Cost, EditedLetters, LetterTable, cost as cost_of, probability};

use super::Ambiguity;
use crate::Model;
use crate::ngrams::Cursor;
use crate::text::push_letter_like;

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
        let (alphabet, ngrams) = (model.alphabet(), model.tables().ngrams);
        let codes = |crib: &String| alphabet.fold(crib).chars().filter_map(|it| alphabet.index(it)).collect();
        let letters: Vec<Vec<u8>> =
            cribs.iter().map(codes).filter(|crib: &Vec<u8>| !crib.is_empty()).collect();
        let mut edits = Vec::new();
        // Searches read half-deciphered text, so any of the letters before may be unknown.
        for known in (1..1usize << ngrams.reach()).rev() {
            for crib in &letters {
                for at in (known.ilog2() as usize + 1)..crib.len() {
                    let (context, cost) = context(&ngrams, &crib[..at], known);
                    let expected = (length as f64 * probability(cost)).max(RAREST);
                    edits.extend((expected < COMMONEST).then_some((context, crib[at], expected)));
                }
            }
        }
        let table = (!edits.is_empty()).then(|| {
            let mut table = ngrams.edited();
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
    pub fn ngrams<'a>(&'a self, usual: LetterTable<'a>) -> LetterTable<'a> {
        self.table.as_ref().map_or(usual, EditedLetters::table)
    }
}

/// The context after `before` in which only the distances in the bits of `known` are known, and their cost.
fn context(ngrams: &LetterTable, before: &[u8], known: usize) -> (usize, Cost) {
    let (mut cursor, mut cost) = (Cursor::new(ngrams, ngrams.gap()), 0);
    for distance in (0..ngrams.reach()).rev() {
        match known >> distance & 1 {
            1 => cost += cursor.read(ngrams, before[before.len() - 1 - distance]),
            _ => cursor.push(ngrams.gap()),
        }
    }
    (cursor.context(), cost)
}

/// A text's letters, and its digits if they are wanted, in lower case, each with its byte offset.
fn bare(text: &str, has_digits: bool) -> impl Iterator<Item = (usize, char)> {
    let kept = text.char_indices().filter(move |(_, it)| it.is_alphabetic() || has_digits && it.is_numeric());
    kept.map(|(at, it)| (at, it.to_lowercase().next().unwrap_or(it)))
}

/// Whether a plaintext has every crib, whatever its accents, spaces and marks.
pub(crate) fn has_cribs(text: &str, cribs: &[String], model: &Model) -> bool {
    cribs.iter().all(|crib| {
        let has_digits = crib.contains(char::is_numeric);
        let bare =
            |text: &str| bare(&model.alphabet().fold(text), has_digits).map(|it| it.1).collect::<String>();
        bare(text).contains(&bare(crib))
    })
}

/// Where a cipher writes two letters alike, a crib says which is meant.
pub(crate) fn with_cribs(mut text: String, cribs: &[String], ambiguity: &Ambiguity, model: &Model) -> String {
    let written =
        |letter: char| ambiguity.merged.iter().find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1);
    for crib in cribs.iter().filter(|_| !ambiguity.merged.is_empty()) {
        let wanted: Vec<char> = bare(&model.alphabet().fold(crib), false).map(|it| it.1).collect();
        if has_cribs(&text, std::slice::from_ref(crib), model) || wanted.is_empty() {
            continue;
        }
        let letters: Vec<(usize, char)> = bare(&text, false).collect();
        let fits =
            |run: &&[(usize, char)]| run.iter().zip(&wanted).all(|(own, &it)| written(own.1) == written(it));
        for (&(at, _), &letter) in
            letters.windows(wanted.len()).find(fits).unwrap_or_default().iter().zip(&wanted).rev()
        {
            let (old, mut new) = (text[at..].chars().next().unwrap_or(letter), String::new());
            push_letter_like(old, letter, &mut new);
            text.replace_range(at..at + old.len_utf8(), &new);
        }
    }
    text
}
