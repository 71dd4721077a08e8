//! Writes a reading out as a solution, in the shape of the paste and with all of its steps.

use std::ops::Range;

use cryptkicker_model::tables::NAT;

use super::Solution;
use super::appraisal::Sense;
use super::layer::Layer;
use super::reading::Reading;
use super::verdict::rounded;
use crate::answer::{File, Kind, Parts, readable, what_bytes_are};
use crate::ciphers::substitution::{Name, Table};
use crate::ciphers::{self, Data, Effect, Family, Step};
use crate::languages::SIGNALS;
use crate::score::{Ambiguity, Substituted, restore, word_starts};
use crate::text::{Ciphertext, clue};
use crate::{Budget, Key, Note, bytes};

/// Past this many bytes, no table of symbols is drawn up for an answer that came through a code, and the letters of
/// an answer that is not trusted are not marked one by one.
const LONG_TEXT: usize = 100_000;

/// The byte range of each letter, with its symbol.
type Places = Vec<(Range<usize>, String)>;

/// `sureness` is that of each letter that was judged, with the trust in them all. An alternative needs none.
pub(super) fn present(
    reading: &Reading,
    confidence: f64,
    sureness: Option<(&[f64], f64)>,
    budget: &Budget,
) -> Option<Solution> {
    if bytes::is_binary(reading.layer.text) {
        return Some(Solution { confidence, ..of_bytes(reading, sureness.is_some()) });
    }
    let mut solution = reading.with_text(|text, codes, padding| {
        let starts = is_split(reading, text).then(|| starts(reading, text, codes, budget));
        let mut solution = match reading.table() {
            Some(table) => of_table(table, reading.layer, starts.as_deref(), sureness),
            None => of_steps(reading, text, starts.as_deref(), sureness),
        };
        solution.notes.extend((starts.is_some() && text.has_word_breaks).then_some(Note::FalseSpaces));
        solution.notes.extend(
            (!padding.trim().is_empty()).then(|| Note::Padding(padding.split_whitespace().collect())),
        );
        solution
    })?;
    (solution.confidence, solution.language) = (confidence, reading.model.info().code.clone());
    solution.readable = (solution.language == SIGNALS).then(|| readable(&solution.plaintext));
    solution.log_probability =
        if reading.letters.is_empty() { 0.0 } else { -f64::from(reading.text_cost) / NAT };
    if !(reading.layer.is_paste() && reading.table().is_some()) {
        put_in_paste(&mut solution, reading);
    }
    if let Some(step) = ciphers::simpler(&solution.steps, &solution.key, reading.model) {
        // The table gives one letter for two that share a cell.
        let ambiguity =
            ciphers::undo("", &Ambiguity::default(), &step, reading.model).map(|it| it.1).unwrap_or_default();
        let (restored, _) = restore(solution.plaintext.clone(), &ambiguity, reading.model);
        solution.plaintext =
            if restored.len() == solution.plaintext.len() { restored } else { solution.plaintext };
        solution.steps = vec![step];
    }
    let is_number =
        solution.plaintext.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    solution.kind = Parts::kind_of(&solution.plaintext, reading.model).unwrap_or(match reading.sense {
        _ if is_number => Kind::Number,
        Sense::Known if reading.fit > 0.0 || !reading.layer.is_decoded() => Kind::Prose,
        _ => Kind::Text,
    });
    Some(solution)
}

fn of_bytes(Reading { layer, model, .. }: &Reading, is_best: bool) -> Solution {
    /// All of any hash, and enough of a file to know it by.
    const SHOWN: usize = 64;
    let bytes = bytes::start_of(layer.text, if is_best { usize::MAX } else { SHOWN + 1 });
    let shown = data_encoding::HEXLOWER.encode(&bytes[..bytes.len().min(SHOWN)]);
    Solution {
        plaintext: if bytes.len() > SHOWN { shown + "…" } else { shown },
        kind: Kind::Text,
        language: model.info().code.clone(),
        steps: layer.steps.iter().map(|step| step.clone().for_language(model)).collect(),
        notes: layer
            .puzzle
            .frame
            .notes
            .iter()
            .cloned()
            .chain([Note::Bytes(what_bytes_are(&bytes))])
            .collect(),
        file: Some(File::new(bytes.into())),
        ..Solution::blank()
    }
}

/// The plaintext alone, split into words.
pub(super) fn in_words(reading: &Reading, budget: &Budget) -> Option<String> {
    reading.with_text(|text, codes, _| {
        let starts = (!reading.spaced).then(|| starts(reading, text, codes, budget));
        text.render(&reading.table().map_or_else(|| own_letters(text), plain_letters), starts.as_deref(), &[])
            .0
    })
}

fn starts(reading: &Reading, text: &Ciphertext, codes: &[u8], budget: &Budget) -> Vec<bool> {
    word_starts(
        &reading.model.tables(),
        Substituted { key: codes, symbols: &text.symbols },
        &text.gaps,
        budget,
    )
}

fn own_letters(text: &Ciphertext) -> Vec<Option<char>> {
    text.names.iter().map(|name| name.chars().next()).collect()
}

fn plain_letters(table: &Table) -> Vec<Option<char>> {
    table.letters().into_iter().map(Some).collect()
}

/// What comes straight out of an encoding is exact, unless it is plainly words run together.
fn is_split(reading: &Reading, text: &Ciphertext) -> bool {
    let innermost = reading.own_steps().iter().chain(&reading.layer.steps).next();
    let innermost = innermost.and_then(|step| ciphers::by_name(&step.name).ok());
    let is_encoded = innermost
        .is_none_or(|it| it.takes == Data::Bytes || it.effect == Effect::Encodes && it.takes == Data::Text);
    let is_exact = is_encoded && !(text.is_only_symbols() && reading.reads_well());
    !reading.spaced && (reading.table().is_some() || !is_exact && reading.fit > 0.0)
}

fn of_table(
    table: &Table,
    layer: &Layer,
    starts: Option<&[bool]>,
    sureness: Option<(&[f64], f64)>,
) -> Solution {
    let (text, options, letters) = (table.theory.text, layer.puzzle.options, plain_letters(table));
    let (each, trust) = sureness.unwrap_or((&[], 0.0));
    let mut sure = vec![0.0; letters.len()];
    table
        .theory
        .excerpt
        .symbols
        .iter()
        .zip(each)
        .for_each(|(&symbol, &own)| sure[usize::from(symbol)] = rounded(own));
    let has_marks = sureness.is_some() && (trust > 0.5 || text.symbols.len() <= LONG_TEXT);
    let marks: Vec<bool> = sure.iter().map(|&sure| has_marks && sure < Solution::DOUBTFUL).collect();
    let (plaintext, doubtful) = text.render(&letters, starts, &marks);
    let has_places = options.places && sureness.is_some();
    let ranges =
        if has_places { text.render(&letters, starts, &vec![true; marks.len()]).1 } else { Vec::new() };
    let symbols = text.symbols.iter().map(|&symbol| text.names[usize::from(symbol)].clone());
    let absent = clue::absent(&options.clues, &text.names).cloned().map(Note::AbsentClue);
    let space = text.space.iter().map(|symbol| (symbol.clone(), rounded(trust)));
    Solution {
        plaintext,
        steps: table.steps(),
        key: table.key(),
        letters: text.names.iter().cloned().zip(sure).chain(space).collect(),
        keyword: table.keyword().cloned(),
        shift: if let Some(Name::Shift(shift)) = table.name { Some(shift) } else { None },
        atbash: table.name == Some(Name::Atbash),
        homophonic: table.theory.homophonic,
        notes: text.notes.iter().cloned().chain(absent).collect(),
        doubtful,
        places: ranges.into_iter().zip(symbols).collect(),
        ..Solution::blank()
    }
}

fn of_steps(
    reading: &Reading,
    text: &Ciphertext,
    starts: Option<&[bool]>,
    sureness: Option<(&[f64], f64)>,
) -> Solution {
    // Only a text that was judged whole has a sureness for each of its letters.
    let each = sureness.map(|(each, _)| each).filter(|each| each.len() == text.symbols.len());
    let (plaintext, places) =
        text.render(&own_letters(text), starts, &vec![each.is_some(); text.names.len()]);
    let doubtful =
        places.into_iter().zip(each.unwrap_or_default()).filter(|(_, sure)| **sure < Solution::DOUBTFUL);
    let (doubtful, steps) = (doubtful.map(|(place, _)| place).collect(), reading.own_steps().into());
    Solution { plaintext, steps, doubtful, ..Solution::blank() }
}

/// Turns the solution of a layer into one of the paste.
fn put_in_paste(solution: &mut Solution, Reading { layer, model, .. }: &Reading) {
    let (frame, options) = (layer.puzzle.frame, layer.puzzle.options);
    solution.steps =
        solution.steps.iter().chain(&layer.steps).map(|step| step.clone().for_language(model)).collect();
    let (key, places) = table_of_paste(layer, &solution.plaintext, &solution.steps).unwrap_or_default();
    let moved = frame.mover(&solution.plaintext);
    let sureness = |letter: char| {
        let known = solution.key.symbols_for(letter).first().and_then(|&symbol| solution.letters.get(symbol));
        known.copied().unwrap_or(solution.confidence)
    };
    solution.letters = key.iter().map(|(symbol, letter)| (symbol.into(), sureness(letter))).collect();
    solution.key = key;
    let places = places.into_iter().filter(|_| options.places);
    solution.places = places.map(|(range, symbol)| (moved(&range), symbol)).collect();
    solution.doubtful = solution.doubtful.iter().map(&moved).collect();
    solution.plaintext = frame.around(&solution.plaintext);
    (solution.shift, solution.atbash) = (None, false);
    solution.notes.splice(0..0, frame.notes.iter().cloned());
}

/// The letter for each symbol of the paste and the place of each letter, if a table gives the plaintext.
fn table_of_paste(layer: &Layer, plaintext: &str, steps: &[Step]) -> Option<(Key, Places)> {
    let keeps_place = |step: &Step| {
        ciphers::by_name(&step.name)
            .is_ok_and(|cipher| matches!(cipher.family, Family::Substitution | Family::Codes))
    };
    if plaintext.len() > LONG_TEXT || !steps.iter().all(keeps_place) {
        return None;
    }
    let plain = Ciphertext::of_letters(plaintext).ok()?;
    let letter = |&symbol: &u16| plain.names[usize::from(symbol)].to_lowercase().chars().next();
    let cuts = layer.outermost().cuts().as_ref().ok()?;
    cuts.iter().filter(|(cipher, _)| cipher.symbols.len() == plain.symbols.len()).find_map(|(cipher, _)| {
        let mut letters = vec![None; cipher.names.len()];
        for (&symbol, letter) in cipher.symbols.iter().zip(plain.symbols.iter().map(letter)) {
            if *letters[usize::from(symbol)].get_or_insert(letter?) != letter? {
                return None;
            }
        }
        let space = cipher.space.iter().map(|symbol| (symbol.clone(), ' '));
        let key = cipher.names.iter().cloned().zip(letters.into_iter().flatten()).chain(space).collect();
        let names = cipher.symbols.iter().map(|&symbol| cipher.names[usize::from(symbol)].clone());
        Some((key, plain.written().1.into_iter().zip(names).collect()))
    })
}
