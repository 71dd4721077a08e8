//! Breaks Enigma, with any part of the key unknown.
//!
//! The `plan` lists every setting that fits. A `sieve` tests each in microseconds or less, and the best few `climb` to
//! whole keys. `attack` takes the plan a round at a time.

mod attack;
mod bombe;
mod climb;
mod kernel;
mod language;
mod plan;
mod scramblers;
mod sieve;
mod stepping;

use std::ops::Range;

use cryptkicker_model::tables::Cost;

use self::attack::Search;
use self::bombe::Menu;
use self::language::Language;
use super::known::Known;
use super::machine::{Key, LETTERS};
use super::{ENIGMA, keypresses};
use crate::ciphers::attack::{Attack, Evidence};
use crate::ciphers::given::Given;
use crate::ciphers::subject::{Order, Subject};
use crate::languages::SIGNALS;

/// The left rotor turns within so many letters, so more tell nothing new.
const MOST_LETTERS: usize = 700;
/// In fewer, not even a key without plugs can pay for itself, unless some of it is known.
const FEWEST_UNTOLD: usize = 25;
/// How even Enigma's letter counts are, as a Dirichlet prior.
const EVENNESS: f64 = 100.0;
/// With less evidence, a text is not tried unless Enigma is asked for.
const TOO_UNEVEN: f64 = -4.0;

/// A message, and all that is known of it.
struct Task<'a> {
    subject: &'a Subject<'a>,
    cipher: Vec<u8>,
    known: Known,
    /// The letters whose plugs are sought.
    open: Vec<u8>,
    costs_of_plugs: [Cost; LETTERS / 2 + 1],
    /// The longest crib, with a menu for each place where it fits.
    crib: Vec<u8>,
    menus: Vec<Menu>,
    /// The sieves read only the first `sought` of these. Any related language shows a key well enough.
    languages: Vec<Language<'a>>,
    sought: usize,
}

/// A key on its way to being the answer.
#[derive(Clone, Copy)]
struct Candidate {
    /// Against chance, by whatever judged it last.
    cost: Cost,
    key: Key,
    /// By its number in the task.
    language: usize,
    crib_at: Option<usize>,
}

impl<'a> Task<'a> {
    /// Only one that `may_be_long` has a bombe, and is sought in signallers' German too.
    fn new(subject: &'a Subject<'a>, given: &Given<'a>, known: Known, may_be_long: bool) -> Option<Self> {
        let keypress = keypresses(subject.text);
        let cipher: Vec<u8> = subject.text.chars().filter_map(keypress).take(MOST_LETTERS).collect();
        let letters = |crib: &String| {
            let folded = subject.alphabet.fold(crib).to_ascii_uppercase();
            folded.bytes().filter(u8::is_ascii_uppercase).map(|letter| letter - b'A').collect::<Vec<_>>()
        };
        let crib = given.cribs.iter().map(letters).max_by_key(Vec::len).unwrap_or_default();
        let places = if may_be_long && !crib.is_empty() { bombe::places(&crib, &cipher) } else { Vec::new() };
        let menus = places.into_iter().filter_map(|place| Menu::new(&crib, &cipher, place)).collect();
        let mut models: Vec<_> = given.all_languages.iter().enumerate().collect();
        let signals = models.iter().position(|(_, model)| model.info().code == SIGNALS);
        let signals =
            signals.filter(|&place| place > 0 && may_be_long).inspect(|&place| models.swap(1, place));
        let languages: Vec<_> = models.into_iter().filter_map(|(rank, it)| Language::new(rank, it)).collect();
        let (open, costs_of_plugs) = (known.open_letters(), climb::costs_of_plugs(&known));
        let (sought, known) =
            (1 + usize::from(signals.is_some()), Known { may_have_more_plugs: open.len() > 1, ..known });
        (languages.len() >= sought).then_some(Self {
            subject,
            cipher,
            known,
            open,
            costs_of_plugs,
            crib,
            menus,
            languages,
            sought,
        })
    }

    fn sought(&self) -> Range<usize> {
        0..self.sought
    }
}

pub(super) fn evidence(subject: &Subject) -> Option<Evidence> {
    let is_latin = subject.alphabet.letters().iter().copied().eq('a'..='z');
    let flat =
        || Evidence::new(subject.as_even_as(EVENNESS, LETTERS), "its letters are as even as a machine's");
    (is_latin && subject.is_varied() && subject.letters.len() >= FEWEST_UNTOLD).then(flat)
}

/// A search for each key that is known in part, or one for any key.
pub(super) fn attacks<'a>(subject: &'a Subject<'a>, given: &Given<'a>) -> Vec<Box<dyn Attack<'a> + 'a>> {
    // One search reads every language.
    let is_first = given.languages.first().is_some_and(|first| std::ptr::eq(first, subject.model));
    if !is_first
        || subject.order != Order::Forwards
        || subject.size() != LETTERS
        || subject.letters.is_empty()
    {
        return Vec::new();
    }
    let mut keys: Vec<&str> = given.patterns_of(&ENIGMA).map(|pattern| &*pattern.written).collect();
    let is_wanted = !keys.is_empty() || given.ciphers.len() == 1;
    let evidence = evidence(subject).map(|it| it.weight).filter(|&weight| weight > TOO_UNEVEN);
    if keys.is_empty() && (is_wanted || evidence.is_some()) {
        keys.push("");
    }
    let search = |written: &str| {
        let task = Task::new(subject, given, Known::read(written).ok()?, is_wanted || given.is_thorough)?;
        Some(Box::new(Search::new(task, written, given, evidence.filter(|_| !is_wanted))) as Box<dyn Attack>)
    };
    keys.into_iter().filter_map(search).collect()
}
