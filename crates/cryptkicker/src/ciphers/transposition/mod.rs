//! Ciphers in which the letters keep their meaning and change places.

pub(super) mod amsco;
mod blind;
pub(super) mod cadenus;
pub(super) mod columnar;
mod columns;
mod double;
pub(super) mod grille;
pub(super) mod myszkowski;
pub(super) mod nihilist;
pub(super) mod permutation;
pub(super) mod railfence;
pub(super) mod redefence;
mod repeats;
pub(super) mod reverse;
pub(super) mod route;
mod shuffle;
pub(super) mod swagman;
mod under;

use std::sync::Arc;

pub(super) use self::blind::{Ordered, best_orders};
pub(super) use self::repeats::Repeats;
pub(super) use self::shuffle::Shuffle;
use super::Cipher;
use super::attack::{Evidence, Finding, Gives, Plan};
use super::job::{Fault, Job, Way};
use super::keys::Part;
use super::merges::{Carried, Spaces};
use super::subject::Subject;
use super::walk::{self, Shape};
use crate::Budget;
use crate::ciphers::keys::joined;

/// Against marks or spaces having moved with the letters.
const ODD_UNITS: f64 = 1.0;
/// This many letters of a plaintext show whether a key is right.
const SAMPLE: usize = 1200;

const MOVED: Part = Part::variant(&["marks", "spaces"]);

/// The characters that change places.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moved {
    LettersAndDigits,
    Marks,
    Spaces,
}

impl Moved {
    fn option(self) -> &'static str {
        match self {
            Self::LettersAndDigits => "",
            Self::Marks => "marks",
            Self::Spaces => "spaces",
        }
    }

    fn of(job: &mut Job) -> Self {
        [Self::Marks, Self::Spaces]
            .into_iter()
            .find(|moved| job.key.option(moved.option()))
            .unwrap_or(Self::LettersAndDigits)
    }

    fn includes(self, character: char) -> bool {
        match self {
            Self::LettersAndDigits => character.is_alphanumeric(),
            Self::Marks => !character.is_whitespace(),
            Self::Spaces => !matches!(character, '\n' | '\r'),
        }
    }

    /// The text with `units` in the places of those that move, and any that are left after them.
    fn refill(self, text: &str, mut units: impl Iterator<Item = char>) -> String {
        let fill =
            |character| if self.includes(character) { units.next().unwrap_or(character) } else { character };
        let mut filled: String = text.chars().map(fill).collect();
        filled.extend(units);
        filled
    }
}

/// Enciphering fills the last `block` with X, and drops what does not move, but for the line breaks of a text whose
/// spaces move. Deciphering leaves it all in place.
fn apply(job: &mut Job, shuffle: &Shuffle, moved: Moved, block: usize) -> String {
    let mut units: Vec<char> = job.text.chars().filter(|&character| moved.includes(character)).collect();
    if job.way == Way::Decipher {
        return moved.refill(job.text, shuffle.sources(units.len()).map(|source| units[source]));
    }
    let (filler, capital) = job.alphabet.index('x').map_or(('х', 'Х'), |_| ('x', 'X'));
    job.merges.fillers.extend((block > 1).then_some(filler));
    units.resize(units.len().next_multiple_of(block), capital);
    let cipher = shuffle.encipher(units).into_iter();
    if moved == Moved::Spaces {
        return moved.refill(job.text, cipher);
    }
    job.merges.spaces = Spaces::Dropped;
    job.merges.remedy = Some("add marks or spaces to the key");
    if moved == Moved::LettersAndDigits {
        job.merges.carried = Carried::Alphanumeric;
    }
    cipher.collect()
}

/// The same for a cipher that fills its blocks, and whose shuffle may depend on the length of the whole text.
fn apply_to_whole(
    job: &mut Job,
    moved: Moved,
    block: usize,
    shuffle: impl FnOnce(usize) -> Shuffle,
) -> Result<String, Fault> {
    let length = job.text.matches(|character| moved.includes(character)).count();
    if job.way == Way::Decipher && !length.is_multiple_of(block) {
        return Err(Fault::Text(format!(
            "its {length} letters are no multiple of {block}, so some are missing or extra"
        )));
    }
    Ok(apply(job, &shuffle(length.next_multiple_of(block)), moved, block))
}

fn widened(ranks: &[u8]) -> Vec<usize> {
    ranks.iter().map(|&rank| rank.into()).collect()
}

/// A text as the characters that moved.
#[derive(Clone)]
struct Units<'a> {
    subject: &'a Subject<'a>,
    moved: Moved,
    codes: Arc<[u8]>,
}

impl Units<'_> {
    /// The start of the plaintext under a key.
    fn read(&self, shuffle: &Shuffle, most: usize, plain: &mut Vec<u8>) {
        plain.clear();
        plain.extend(shuffle.sources(self.codes.len()).take(most).map(|source| self.codes[source]));
    }

    fn odds(&self, shuffle: &Shuffle, most: usize) -> f64 {
        let mut plain = Vec::new();
        self.read(shuffle, most, &mut plain);
        self.subject.odds(&plain)
    }

    fn finding(&self, key: &str, cost: f64, odds: f64) -> Finding {
        Finding { key: joined(&[key, self.moved.option()]), cost, odds, gives: Gives::Letters }
    }
}

/// A search for each set of characters that may have moved. `work` is for a text of 100 letters.
fn plans<'a>(
    subject: &'a Subject<'a>,
    work: &[f64],
    search: impl Fn(&Units, usize, &Budget) -> Vec<Finding> + Send + Sync + 'a,
) -> Vec<Plan<'a>> {
    if !subject.is_lettered {
        return Vec::new();
    }
    let evidence = evidence(subject);
    let length = subject.letters.len().min(400) as f64 / 100.0;
    let search = Arc::new(search);
    let plan = |moved: Moved| {
        let work: Vec<f64> = work.iter().map(|work| work * length + subject.length as f64 * 0.01).collect();
        let search = search.clone();
        let plan = Plan::new(evidence.clone(), work, move |stage, budget| {
            search(&units(subject, moved), stage, budget)
        });
        plan.penalised(if moved == Moved::LettersAndDigits { 0.0 } else { ODD_UNITS })
    };
    ways_to_move(subject).map(plan).collect()
}

/// Annealing in the shapes that suit the letters. They come with what it says that their number fits.
fn walks<'a, S: Shape + Send + 'a>(
    cipher: &'static Cipher,
    subject: &'a Subject<'a>,
    shapes: impl FnOnce(&Units<'a>) -> (f64, Vec<S>),
) -> Vec<Plan<'a>> {
    /// A longer text is in no club's cipher, and each key would take long to weigh.
    const LONGEST: usize = 10_000;
    if !subject.is_lettered || subject.length > LONGEST {
        return Vec::new();
    }
    let ((fit, shapes), mut evidence) = (shapes(&units(subject, Moved::LettersAndDigits)), evidence(subject));
    evidence.weight += fit;
    Vec::from_iter((!shapes.is_empty()).then(|| walk::plan(cipher, subject, evidence, shapes)))
}

fn evidence(subject: &Subject) -> Evidence {
    /// One letter in so many.
    const MOSTLY_PADDED: usize = 10;
    // X may only fill the grid. And a text's subject sways its counts, so odd ones say less than they seem to.
    let filler = subject.code('x');
    let weight =
        subject.odds_in_any_order(subject.letters.iter().copied().filter(|&letter| letter != filler));
    // Much of it makes chance seem cheap.
    let (fillers, letters) = (subject.counts[usize::from(filler)], subject.letters.len());
    let dearer =
        if MOSTLY_PADDED * fillers > letters { (subject.size() as f64).ln() - subject.chance } else { 0.0 };
    let weight = weight + dearer * (letters - fillers.min(letters)) as f64;
    Evidence::new(weight.max(weight / 2.0), "it has the language's letter counts, but does not read")
}

fn units<'a>(subject: &'a Subject<'a>, moved: Moved) -> Units<'a> {
    let units = subject.text.chars().filter(|&character| moved.includes(character));
    Units { subject, moved, codes: units.map(|character| subject.code(character)).collect() }
}

fn ways_to_move(subject: &Subject) -> impl Iterator<Item = Moved> + use<> {
    let sample = || subject.text.chars().take(100 * SAMPLE);
    let has_marks = sample().any(|character| !character.is_alphanumeric() && !character.is_whitespace());
    let has_spaces = sample().any(|character| character == ' ') && !subject.is_in_groups();
    let ways = [(true, Moved::LettersAndDigits), (has_marks, Moved::Marks), (has_spaces, Moved::Spaces)];
    ways.into_iter().filter_map(|(applies, moved)| applies.then_some(moved))
}
