//! What a text is in, going by the schedule's first steps alone: its codes, its symbols and its statistics.

use std::fmt;

use serde::Serialize;

use super::Options;
use super::layer::{Layer, View};
use super::puzzle::Puzzle;
use super::schedule::{Schedule, Store};
use crate::ciphers::attack::{Evidence, Method, any_of};
use crate::ciphers::{self, REVERSE};
use crate::rank::Rank;
use crate::text::{Ciphertext, Frame, TooManySymbols};
use crate::{Budget, Model, Note};

/// Less likely ciphers are not listed.
const LEAST_PROBABILITY: f64 = 0.01;
/// Against a text that is brought for analysis being plain, or in a cipher that is not known here.
const UNUSUAL: f64 = 5.0;
/// The microseconds of search that a doubt about the symbols is worth.
const WORK_FOR_SYMBOLS: f64 = 200e3;

/// A cipher that a text may be in. It prints as a phrase.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suspect {
    /// The cipher's name, `plain` for none, or `unknown`.
    pub cipher: String,
    /// The codes around it, the outermost first.
    pub inside: Vec<String>,
    /// How likely it is, going by statistics alone.
    pub probability: f64,
    /// What points to it.
    pub evidence: String,
}

impl Suspect {
    /// The cipher and its codes in words, such as `Vigenère inside Base64`.
    pub fn title(&self) -> String {
        let title = |name: &String| match ciphers::by_name(name) {
            Ok(cipher) => cipher.title,
            Err(_) if name == "plain" => "plain text",
            Err(_) => "no known cipher",
        };
        [&self.cipher]
            .into_iter()
            .chain(self.inside.iter().rev())
            .map(title)
            .collect::<Vec<_>>()
            .join(" inside ")
    }
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, since {}", self.title(), self.evidence)
    }
}

/// The likely ciphers, the likeliest first, and the text that they would be in once any codes are undone.
pub(crate) fn guess(text: &str, model: &Model) -> (Vec<Suspect>, String) {
    let (frame, options) =
        (Frame::of(text), Options { languages: vec![model.clone()], ..Options::default() });
    let (Ok(puzzle), store) = (Puzzle::new(text, &frame, &options), Store::default()) else {
        return Default::default();
    };
    let mut schedule = Schedule::new(&puzzle, &store);
    schedule.work_left = 0.0;
    schedule.run(&Budget::unlimited(), &|_| {});
    let layer = innermost(&schedule);
    (suspects(layer), layer.text.into())
}

/// The note on a text that nothing reads.
pub(super) fn what_was_tried(schedule: &Schedule) -> Option<Note> {
    let tried = schedule.puzzle.given.ciphers.iter().map(|cipher| cipher.name.to_owned()).collect();
    let looks = || guess(schedule.puzzle.text, schedule.puzzle.languages[0].model).0.into_iter().next();
    (!schedule.puzzle.has_only_tables())
        .then(|| Note::Unread { tried, looks: looks().map(|it| it.to_string()) })
}

/// The layer that reads, or else the one inside the codes that plainly wrap the text.
fn innermost<'a>(schedule: &Schedule<'a>) -> &'a Layer<'a> {
    let read = schedule.leader().filter(|leader| leader.reads_well()).map(|leader| leader.layer);
    let is_plain = |layer: &Layer| plainness(layer) > crate::score::fit::GOOD_ODDS;
    let likelier = |best: &'a Layer<'a>, other: &'a Layer<'a>| {
        if other.belief.promise > best.belief.promise { other } else { best }
    };
    let likeliest = schedule.layers.iter().copied().fold(schedule.layers[0], likelier);
    read.filter(|_| !is_plain(likeliest)).unwrap_or(likeliest)
}

fn plainness(layer: &Layer) -> f64 {
    let subject = layer.subject(View::USUAL);
    subject.odds(&subject.letters)
}

fn suspects(layer: &Layer) -> Vec<Suspect> {
    let (puzzle, subject) = (layer.puzzle, layer.subject(View::USUAL));
    let mut inside: Vec<String> = layer.steps.iter().rev().map(|step| step.name.clone()).collect();
    let mut weighed = vec![("unknown", Evidence::new(-UNUSUAL, "none explains its letter counts"))];
    let marks = layer.text.chars().take(1000).filter(|mark| !mark.is_whitespace()).count();
    if !subject.letters.is_empty() && 2 * subject.letters.len() >= marks {
        weighed.push(match inside.pop_if(|name| name == REVERSE.name) {
            Some(_) => (REVERSE.name, Evidence::new(plainness(layer), "it reads from the end")),
            None => ("plain", Evidence::new(plainness(layer) - UNUSUAL, "it reads as it is")),
        });
    } else {
        weighed.extend(of_symbols(layer.text, subject.model));
    }
    for cipher in ciphers::all().filter(|cipher| !matches!(cipher.method, Method::Peel(_))) {
        let net = |it: Evidence| (cipher.name, Evidence::new(it.weight - puzzle.penalty(cipher), it.reason));
        weighed.extend(cipher.evidence(subject).map(net));
    }
    let total = any_of(weighed.iter().map(|(_, evidence)| evidence.weight));
    let suspect = |(name, evidence): (&str, Evidence)| {
        let probability = super::verdict::rounded((evidence.weight - total).exp());
        Suspect { cipher: name.into(), inside: inside.clone(), probability, evidence: evidence.reason }
    };
    let mut suspects: Vec<Suspect> = weighed.into_iter().map(suspect).collect();
    suspects.retain(|suspect| suspect.probability >= LEAST_PROBABILITY);
    suspects.highest_first(|suspect| suspect.probability);
    suspects
}

/// For symbols that are no letters, their number tells one kind of substitution from the other.
fn of_symbols(text: &str, model: &Model) -> Option<(&'static str, Evidence)> {
    let kinds = Some(Ciphertext::read(text).ok()?.names.len()).filter(|&kinds| kinds > 0)?;
    let (name, than) = match kinds > model.alphabet().letters().len() {
        true => ("homophonic", "more than"),
        false => ("substitution", "no more than"),
    };
    Some((name, Evidence::new(0.0, format!("its {kinds} symbols are {than} the alphabet has letters"))))
}

/// The symbols that `solve` would take a text to have, for those who only count them or lay them out. That is the
/// cut that reads best, or the likeliest where there is no doubt or none reads. It may have no symbols.
pub(crate) fn symbols(text: &str) -> Result<Ciphertext<'_>, TooManySymbols> {
    let mut cuts = Ciphertext::interpretations(text, Default::default(), None)?;
    let best = match cuts.len() {
        0 => return Ciphertext::read(text),
        1 => 0,
        _ => best_cut(text).unwrap_or(0),
    };
    Ok(cuts.swap_remove(best))
}

fn best_cut(text: &str) -> Option<usize> {
    let ciphers =
        ciphers::all().filter(|cipher| cipher.has_table()).map(|cipher| cipher.name.into()).collect();
    let (frame, options) = (Frame::whole(text), Options { ciphers, ..Options::default() });
    let (mut puzzle, store) = (Puzzle::new(text, &frame, &options).ok()?, Store::default());
    puzzle.given.ciphers.retain(|cipher| cipher.has_table());
    let mut schedule = Schedule::new(&puzzle, &store);
    schedule.work_left = WORK_FOR_SYMBOLS;
    schedule.run(&Budget::unlimited(), &|_| {});
    let read = schedule.leader()?.table().filter(|table| table.odds > 0.0)?.theory.text;
    schedule.layers[0].cuts().as_ref().ok()?.iter().position(|(cut, _)| std::ptr::eq(cut, read))
}
