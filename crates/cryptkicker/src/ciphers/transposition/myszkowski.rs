//! Myszkowski's transposition, in which columns under the same key letter are read off together.

use foldhash::HashSet;
use rand::Rng;

use super::MOVED;
use super::{Moved, SAMPLE, Shuffle, Units};
use crate::Budget;
use crate::ciphers::attack::{Finding, Method, best_of, cost_of_order};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::recipe::Ingredient::WordWithRepeat;
use crate::ciphers::{Cipher, Data, Effect, Family};
use crate::keyword::Keywords;
use crate::optimize::anneal::{self, Random, Schedule};
use crate::parallel;
use crate::rank::Rank;

/// A wrong key shows in this many letters.
const GLANCE: usize = 30;
const WIDEST_FREE_KEY: usize = 12;
/// Against a key that is no word.
const FREE: f64 = 4.0;

pub(in crate::ciphers) static MYSZKOWSKI: Cipher = Cipher {
    name: "myszkowski",
    title: "Myszkowski transposition",
    family: Family::Transposition,
    summary: "A columnar transposition in which columns under the same key letter are read off together, row by row.",
    key: &[Part::new("keyword", Word), MOVED],
    key_form: "a word with a repeated letter",
    example: "TOMATO",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 11,
    recipe: Some(&[WordWithRepeat(5, 7)]),
    apply: |job| {
        let moved = Moved::of(job);
        let word = job.key.word()?;
        job.sketch.size = Some(("width", word.len()));
        Ok(super::apply(job, &Shuffle::new(piles(&word)), moved, 1))
    },
    method: Method::Search(|subject| {
        super::plans(subject, &[6e3, 5e4, 1.5e5], |units, stage, budget| match stage {
            0 | 1 => words(units, stage == 1, budget),
            _ => free_keys(units, budget),
        })
    }),
    ..Cipher::USUAL
};

/// For each letter, how many different letters of the word come before it in the alphabet.
fn piles(word: &[u8]) -> Vec<usize> {
    let used = word.iter().fold(0u64, |used, letter| used | 1 << letter);
    word.iter().map(|letter| (used & ((1 << letter) - 1)).count_ones() as usize).collect()
}

fn has_repeat(piles: &[usize]) -> bool {
    (1..piles.len() - 1).contains(piles.iter().max().unwrap_or(&0))
}

fn words(units: &Units, is_long: bool, budget: &Budget) -> Vec<Finding> {
    let (keywords, mut seen) = (Keywords::of(units.subject.model, is_long), HashSet::default());
    let mut glanced = Vec::new();
    for (rank, (word, cost)) in keywords.iter().enumerate() {
        if rank % 1024 == 0 && budget.is_spent() {
            break;
        }
        let piles = piles(word);
        if has_repeat(&piles) && seen.insert(piles.iter().fold(1u128, |all, &pile| all << 4 | pile as u128)) {
            glanced.push((units.odds(&Shuffle::new(piles), GLANCE) - cost, (word, cost)));
        }
    }
    // Keys that are nearly right read as well at a glance.
    glanced.highest_first(|it| it.0);
    let weigh = |&(_, (word, cost)): &(f64, (&[u8], f64))| {
        (units.odds(&Shuffle::new(piles(word)), SAMPLE) - cost, (word.to_vec(), cost))
    };
    best_of(glanced.iter().take(200).map(weigh).collect(), |(odds, (word, cost))| {
        units.finding(&units.subject.spell(&word), cost, odds)
    })
}

fn free_keys(units: &Units, budget: &Budget) -> Vec<Finding> {
    const RUNS: usize = 3;
    let subject = units.subject;
    let run = |(width, run): (usize, usize)| {
        let mut plain = Vec::new();
        let cost = |word: &Vec<u8>, _| {
            units.read(&Shuffle::new(piles(word)), 200, &mut plain);
            subject.cost(&plain)
        };
        let change = |word: &mut Vec<u8>, random: &mut Random| match random.random_bool(0.5) {
            true => anneal::reorder(word, random),
            false => word[random.random_range(0..width)] = random.random_range(0..2 * width as u8),
        };
        let schedule = Schedule { steps: 100 * width * width, hottest: 70.0, coolest: 20.0 };
        let start = (0..width as u8).map(|letter| 2 * letter).collect();
        let (_, word) = anneal::anneal(
            start,
            schedule,
            &mut anneal::random(subject.seed(width * RUNS + run)),
            change,
            cost,
            budget,
        );
        let cost = FREE + cost_of_order(width) + 0.4 * width as f64;
        (units.odds(&Shuffle::new(piles(&word)), SAMPLE) - cost, (piles(&word), cost))
    };
    let widths = 3..=WIDEST_FREE_KEY.min(units.codes.len() / 4).min(subject.size());
    let runs: Vec<(usize, usize)> = widths.flat_map(|width| (0..RUNS).map(move |run| (width, run))).collect();
    let mut keys: Vec<_> = parallel::map(runs, run);
    keys.retain(|(_, (piles, _))| has_repeat(piles));
    best_of(keys, |(odds, (piles, cost))| {
        let word: Vec<u8> = piles.iter().map(|&pile| subject.codes[pile]).collect();
        units.finding(&subject.spell(&word), cost, odds)
    })
}
