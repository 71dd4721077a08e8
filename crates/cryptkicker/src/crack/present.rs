//! Writes a contender out as a solution, in the shape of the paste and with all of its steps.

use std::ops::Range;

use cryptkicker_model::tables::NAT;

use super::layer::Layer;
use super::race::{Race, Source};
use super::reading::Reading;
use super::verdict::Contender;
use crate::ciphers::substitution::{rounded, steps_for};
use crate::ciphers::{self, Family, Step, Unit};
use crate::score::{Substituted, codes_of, word_starts};
use crate::solve::Solution;
use crate::text::{Ciphertext, Frame};
use crate::{Budget, Key, Model, Note};

/// Past this many bytes, no table of symbols is drawn up for an answer that came through a code.
const LONGEST_WITH_TABLE: usize = 100_000;

/// The byte range of each letter, with its symbol.
type Places = Vec<(Range<usize>, String)>;

pub(super) struct Presenter<'p, 'a> {
    pub race: &'p Race<'a>,
    pub frame: &'p Frame<'p>,
    pub contenders: &'p [Contender],
    /// The chance that the right plaintext is among the contenders.
    pub trust: f64,
    pub budget: &'p Budget,
}

impl Presenter<'_, '_> {
    pub fn solution(&self, contender: &Contender) -> Option<Solution> {
        let layer = self.race.layer(contender.source);
        let (mut solution, model) = match contender.source {
            Source::Solver(number) => {
                let mut solution =
                    self.race.solvers[number].race.answer(self.trust * contender.share, self.budget)?;
                let model = self
                    .race
                    .field
                    .options
                    .languages
                    .iter()
                    .find(|model| model.info().code == solution.language)?;
                solution.steps = steps_for(&solution.key, solution.keyword.as_ref(), model.alphabet());
                for other in &mut solution.alternatives {
                    other.steps = steps_for(&other.key, None, model.alphabet());
                }
                (solution, model)
            }
            Source::Reading(number) => (
                self.of_reading(&self.race.readings[number], contender.share)?,
                self.race.readings[number].model,
            ),
        };
        if !(layer.is_paste() && matches!(contender.source, Source::Solver(_))) {
            self.put_in_paste(&mut solution, layer, model);
        }
        if let Some(step) = ciphers::simpler(&solution.steps, &solution.key, model) {
            solution.steps = vec![step];
        }
        Some(solution)
    }

    fn of_reading(&self, reading: &Reading, share: f64) -> Option<Solution> {
        let plain = reading.plaintext()?;
        let (plain, padding) = plain.split_at(plain.len() - reading.padding);
        let text = Ciphertext::of_letters(plain).ok()?;
        // What comes straight out of an encoding is exact, unless it is plainly words run together.
        let innermost = reading
            .steps
            .iter()
            .chain(&reading.layer.steps)
            .next()
            .and_then(|step| ciphers::by_name(&step.name).ok());
        let is_encoded =
            innermost.is_none_or(|cipher| cipher.family == Family::Codes && cipher.unit == Unit::Character);
        let is_exact = is_encoded && !(plain.chars().all(char::is_alphabetic) && reading.reads_well());
        let is_split = !reading.spaced && !is_exact && reading.fit > 0.0;
        let codes = codes_of(&text, reading.model);
        let starts = is_split.then(|| {
            word_starts(
                &reading.model.tables(),
                Substituted { key: &codes, symbols: &text.symbols },
                &text.gaps,
                self.budget,
            )
        });
        let own: Vec<Option<char>> = text.names.iter().map(|name| name.chars().next()).collect();
        let is_whole = text.symbols.len() == reading.letters.len();
        let (plaintext, places) = text.render(&own, starts.as_deref(), &vec![is_whole; own.len()]);
        let is_doubtful = |at: usize| self.trust * self.agreement(reading, at) < Solution::DOUBTFUL;
        let doubtful = places
            .into_iter()
            .enumerate()
            .filter(|(at, _)| is_doubtful(*at))
            .map(|(_, place)| place)
            .collect();
        let notes = [
            (is_split && text.has_word_breaks).then_some(Note::FalseSpaces),
            (!padding.trim().is_empty()).then(|| Note::Padding(padding.split_whitespace().collect())),
        ];
        Some(Solution {
            plaintext,
            language: reading.model.info().code.clone(),
            confidence: rounded(self.trust * share),
            steps: reading.steps.clone(),
            convincing: self.trust > 0.5,
            log_probability: if reading.letters.is_empty() {
                0.0
            } else {
                -f64::from(reading.text_cost) / NAT
            },
            notes: notes.into_iter().flatten().collect(),
            doubtful,
            ..Solution::blank()
        })
    }

    /// The share of the contenders that have a reading's letter at some position.
    fn agreement(&self, reading: &Reading, at: usize) -> f64 {
        let agrees = |other: &&Contender| match other.source {
            Source::Reading(number) => self.race.readings[number].letters.get(at) == reading.letters.get(at),
            Source::Solver(_) => {
                other
                    .letters
                    .chars()
                    .nth(at)
                    .and_then(|letter| reading.model.alphabet().index(letter))
                    .as_ref()
                    == reading.letters.get(at)
            }
        };
        self.contenders.iter().filter(agrees).map(|other| other.share).sum()
    }

    /// Turns the solution of a layer into one of the paste.
    fn put_in_paste(&self, solution: &mut Solution, layer: &Layer, model: &Model) {
        let all_steps = |inner: &[Step]| {
            inner.iter().chain(&layer.steps).map(|step| step.clone().for_language(model)).collect::<Vec<_>>()
        };
        let (key, places) = self.table(&solution.plaintext, &all_steps(&solution.steps)).unwrap_or_default();
        let moved = self.frame.mover(&solution.plaintext);
        let sureness = |letter: char| {
            solution.key.symbols_for(letter).first().and_then(|&symbol| solution.letters.get(symbol)).copied()
        };
        solution.letters = key
            .iter()
            .map(|(symbol, letter)| (symbol.into(), sureness(letter).unwrap_or(solution.confidence)))
            .collect();
        solution.key = key;
        solution.places = places
            .iter()
            .filter(|_| self.race.field.options.places)
            .map(|(range, symbol)| (moved(range), symbol.clone()))
            .collect();
        solution.doubtful = solution.doubtful.iter().map(&moved).collect();
        solution.plaintext = self.frame.around(&solution.plaintext);
        solution.steps = all_steps(&solution.steps);
        (solution.shift, solution.atbash) = (None, false);
        solution.notes.splice(0..0, self.frame.notes.iter().cloned());
        for other in &mut solution.alternatives {
            other.steps = all_steps(&other.steps);
            other.key = self.table(&other.plaintext, &other.steps).unwrap_or_default().0;
            other.plaintext = self.frame.around(&other.plaintext);
        }
    }

    /// The letter for each symbol of the paste and the place of each letter, if a table gives the plaintext.
    fn table(&self, plaintext: &str, steps: &[Step]) -> Option<(Key, Places)> {
        let keeps_place = |step: &Step| {
            ciphers::by_name(&step.name)
                .is_ok_and(|cipher| matches!(cipher.family, Family::Substitution | Family::Codes))
        };
        if plaintext.len() > LONGEST_WITH_TABLE || !steps.iter().all(keeps_place) {
            return None;
        }
        let plain = Ciphertext::of_letters(plaintext).ok()?;
        let letter = |&symbol: &u16| plain.names[usize::from(symbol)].to_lowercase().chars().next();
        let cuts = self.race.paste.cuts(self.race.field.options).as_ref().ok()?;
        cuts.iter().filter(|(cipher, _)| cipher.symbols.len() == plain.symbols.len()).find_map(
            |(cipher, _)| {
                let mut letters = vec![None; cipher.names.len()];
                for (&symbol, letter) in cipher.symbols.iter().zip(plain.symbols.iter().map(letter)) {
                    if *letters[usize::from(symbol)].get_or_insert(letter?) != letter? {
                        return None;
                    }
                }
                let space = cipher.space.iter().map(|symbol| (symbol.clone(), ' '));
                let key =
                    cipher.names.iter().cloned().zip(letters.into_iter().flatten()).chain(space).collect();
                let names = cipher.symbols.iter().map(|&symbol| cipher.names[usize::from(symbol)].clone());
                Some((key, plain.written().1.into_iter().zip(names).collect()))
            },
        )
    }
}
