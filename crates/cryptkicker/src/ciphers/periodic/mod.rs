//! Ciphers in which the alphabet changes from letter to letter, as a short key comes round again.

mod alphabets;
pub(super) mod autokey;
pub(super) mod beaufort;
pub(super) mod condi;
pub(super) mod digraphic;
pub(super) mod gromark;
pub(super) mod interrupted;
pub(super) mod nicodemus;
pub(super) mod porta;
pub(super) mod progressive;
pub(super) mod quagmire;
pub(super) mod ragbaby;
pub(super) mod running;
mod search;
mod shifts;
mod slides;
mod table;
pub(super) mod vigenere;

use self::search::{Layout, Tableau};
pub(super) use self::shifts::Shifts;
use self::table::Table;
use super::attack::Plan;
use super::job::{Job, Way};
use super::keys::{Kind, Part};
use super::subject::Subject;
use crate::Alphabet;

/// Against a key that also moves on between letters, as it does in many people's own programs.
const ODD_PACE: f64 = 2.5;

const KEYWORD: Part = Part::new("keyword", Kind::Word).usually(4, 6);
const PACE: Part = Part::variant(&["spaces", "all"]);

/// What moves the key on by one place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    Letters,
    LettersAndSpaces,
    Characters,
}

impl Pace {
    fn option(self) -> &'static str {
        match self {
            Self::Letters => "",
            Self::LettersAndSpaces => "spaces",
            Self::Characters => "all",
        }
    }

    fn of(job: &mut Job) -> Self {
        let named =
            [Self::LettersAndSpaces, Self::Characters].into_iter().find(|pace| job.key.option(pace.option()));
        named.unwrap_or(Self::Letters)
    }

    /// How far the key has moved at each letter of `text`.
    fn ticks(self, text: &str, alphabet: &Alphabet) -> impl Iterator<Item = usize> {
        let moves = move |character: &char| match self {
            Self::Letters => alphabet.index(*character).is_some(),
            Self::LettersAndSpaces => *character == ' ' || alphabet.index(*character).is_some(),
            Self::Characters => true,
        };
        let ticks = text.chars().filter(moves).enumerate();
        ticks.filter(|&(_, character)| alphabet.index(character).is_some()).map(|(tick, _)| tick)
    }
}

/// The plain letter for a cipher letter under a key letter, in an alphabet of a given size.
pub(super) type Rule = fn(usize, usize, usize) -> usize;

/// Applies a cipher in which the key letter alone picks the alphabet.
fn apply(job: &mut Job, key: &[u8], pace: Pace, rule: Rule) -> String {
    job.sketch.size = Some(("period", key.len()));
    let size = job.size();
    let mut rows = vec![vec![0; size]; size];
    for (letter, row) in rows.iter_mut().enumerate() {
        for cipher in 0..size {
            match job.way {
                Way::Encipher => row[rule(cipher, letter, size)] = cipher,
                Way::Decipher => row[cipher] = rule(cipher, letter, size),
            }
        }
    }
    let mut ticks = pace.ticks(job.text, job.alphabet);
    job.each_letter(|letter| rows[usize::from(key[ticks.next().unwrap_or(0) % key.len()])][letter])
}

/// A cipher's plan on each table. The variant's statistics are Vigenère's, so those two must run together, or the one
/// would be taken for the other.
fn in_every_table<'a>(plan: impl Fn(Table) -> Option<Plan<'a>>) -> Vec<Plan<'a>> {
    let [added, subtracted, beaufort] = Table::ALL.map(plan);
    let together =
        added.zip(subtracted).map(|(usual, variant)| usual.with(variant, Table::Variant.penalty()));
    together.into_iter().chain(beaufort.map(|plan| plan.penalised(Table::Beaufort.penalty()))).collect()
}

/// The searches for such a cipher, one for each pace that would make a difference. `option` ends their keys.
fn plans<'a>(subject: &'a Subject<'a>, rule: Rule, option: &'static str) -> Vec<Plan<'a>> {
    let mut seen: Vec<Vec<usize>> = Vec::new();
    let plan = |pace: Pace| {
        let lines = subject.places(search::SAMPLE);
        let ticks: Vec<usize> = pace.ticks(subject.text, subject.alphabet).take(lines.len()).collect();
        if seen.contains(&ticks) || pace != Pace::Letters && subject.is_in_groups() {
            return None;
        }
        seen.push(ticks.clone());
        let tableau = Tableau::new(subject, subject.size(), |cipher, key| rule(cipher, key, subject.size()));
        let options = super::keys::joined(&[option, pace.option()]);
        let layouts = search::periods(subject).map(|period| Layout::new(period, &ticks, &lines, &options));
        let plan = search::plan(subject, tableau, layouts)?;
        Some(plan.penalised(if pace == Pace::Letters { 0.0 } else { ODD_PACE }))
    };
    [Pace::Letters, Pace::Characters, Pace::LettersAndSpaces].into_iter().filter_map(plan).collect()
}
