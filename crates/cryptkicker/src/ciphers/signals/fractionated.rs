//! Fractionated Morse.

use cryptkicker_model::tables::{Cost, NAT};

use super::Symbols;
use super::morse::{self, Judge};
use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan, cost_of_order};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::recipe::Ingredient::CribGiven;
use crate::ciphers::square::Square as Row;
use crate::ciphers::subject::{HOPELESS, Subject};
use crate::ciphers::substitution::penalty_for_pairs;
use crate::ciphers::{Cipher, Effect, Family};
use crate::keyword::{Keywords, Tried};

/// The triples of marks, but for three gaps.
const TRIPLES: usize = 26;
/// How far the cipher flattens letter counts.
const EVENNESS: f64 = 1.5;
const PAIRED: f64 = 4.0;
/// The letters that a keyword is tried on.
const SAMPLE: usize = 200;
const FEWEST_FOR_FREE_KEY: usize = 70;
const WIDTHS: [usize; 3] = [2000, 15_000, 80_000];

pub(in crate::ciphers) static FRACTIONATED_MORSE: Cipher = Cipher {
    name: "fractionated-morse",
    title: "fractionated Morse",
    family: Family::Signals,
    summary: "Morse with x after each letter and xx after each word, in triples of marks. A keyed alphabet has a \
              letter for each triple, from ... to xx-.",
    key: &[Part::new("keyword", Word).usually(6, 10)],
    key_form: "a word",
    example: "ROUNDTABLE",
    effect: Effect::Rewrites,
    frequency: 50,
    recipe: Some(&[CribGiven]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn apply(job: &mut Job) -> Result<String, Fault> {
    let row = Row::keyed(job.key.word()?.into_iter().map(usize::from), job.size());
    if job.size() < TRIPLES {
        return Err(Fault::Key(format!("the alphabet needs {TRIPLES} letters, one for each triple")));
    }
    let letters = job.alphabet.letters();
    let letter = |triple: usize| letters[usize::from(row.at(triple))].to_uppercase();
    let marks = (0..3)
        .flat_map(|line| (0..TRIPLES).map(move |triple| morse::written(triple, 3)[line..=line].to_owned()));
    job.sketch.draw("Triples", TRIPLES, (0..TRIPLES).map(|triple| letter(triple).to_string()).chain(marks));
    let triple = |character| job.alphabet.index(character).map(|place| row.cell(place).min(TRIPLES) as u8);
    Ok(match job.way {
        Way::Encipher => {
            morse::encode(job, 3)?.into_iter().flat_map(|triple| letter(triple.into())).collect()
        }
        Way::Decipher => morse::decode(job, job.text.chars().filter_map(triple), 3),
    })
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    if subject.is_backwards() || !subject.is_varied() || subject.size() < TRIPLES {
        return Vec::new();
    }
    // Its counts are uneven, but they are not the language's own.
    let own_letters = subject.odds_in_any_order(subject.letters.iter().copied()).max(0.0);
    let keeps_words = subject.text.trim().contains(' ') && !subject.is_in_groups();
    let weight =
        subject.as_even_as(EVENNESS, subject.size()) - own_letters + if keeps_words { -3.0 } else { 1.0 };
    // Many triples cannot follow each other, so in a long text its pairs repeat as a language's do.
    let weight = weight + if penalty_for_pairs(subject) == 0.0 { PAIRED } else { 0.0 };
    let evidence = Evidence::new(weight, "its letter counts are uneven, as triples of Morse marks are");
    let words = Plan::new(evidence.clone(), [3e3, 3e4], |stage, budget| words(subject, stage > 0, budget));
    let free = Plan::new(evidence, WIDTHS.map(|width| 30.0 * width as f64), |stage, budget| {
        free(subject, WIDTHS[stage], budget)
    });
    [words]
        .into_iter()
        .chain((subject.length >= FEWEST_FOR_FREE_KEY).then(|| free.by_luck().penalised(2.0)))
        .collect()
}

fn words(subject: &Subject, is_long: bool, budget: &Budget) -> Vec<Finding> {
    let (judge, places, place_of) =
        (Judge::new(subject, 3), subject.places(SAMPLE), subject.place_of_codes());
    let odds = |word: &[u8]| {
        let row = Row::keyed(word.iter().map(|&code| place_of[usize::from(code)]), subject.size());
        let (mut reader, mut lead, chance) = (judge.start(), 0, (NAT * subject.chance) as Cost);
        let reads = places.iter().all(|&place| {
            lead += chance - judge.read(&mut reader, row.cell(place as u8).min(TRIPLES) as u8);
            lead > -HOPELESS
        });
        reads.then(|| (f64::from(lead) / NAT, row.digest()))
    };
    let finding =
        |Tried { word, cost, odds }| Finding { key: subject.spell(word), cost, odds, gives: Gives::Letters };
    Keywords::of(subject.model, is_long).best(12, budget, odds).into_iter().map(finding).collect()
}

fn free(subject: &Subject, width: usize, budget: &Budget) -> Vec<Finding> {
    let Some(letters) = Symbols::new(subject.places(usize::MAX).into_iter(), TRIPLES) else {
        return Vec::new();
    };
    let size = subject.size();
    let write = |key: &[u8]| {
        let is_spare = |place: &usize| {
            letters.kinds.iter().zip(key).all(|(own, &triple)| own != place || usize::from(triple) >= TRIPLES)
        };
        let mut spare = (0..size).filter(is_spare);
        let row = (0..TRIPLES as u8)
            .filter_map(|triple| letters.with(key, triple).next().copied().or_else(|| spare.next()));
        let row = Row::keyed(row, size);
        let word = if row.word(size).is_empty() { &[0] } else { row.word(size) };
        Some((subject.spell_places(word), 1.5 + row.cost(size).min(cost_of_order(TRIPLES))))
    };
    let judge = Judge::new(subject, 3);
    let surprises = surprises(&letters.text, &judge.shares(&subject.alone));
    let found =
        judge.search(&letters, width, |letter, triple| surprises[letter][usize::from(triple)], write, budget);
    found.into_iter().map(|finding| Finding { gives: Gives::Letters, ..finding }).collect()
}

/// For each letter of a text, how badly its count suits each triple.
fn surprises(text: &[u8], shares: &[f64]) -> Vec<Vec<Cost>> {
    /// A triple's share differs between texts by about this part of itself.
    const SPREAD: f64 = 0.2;
    let surprise = |count: f64, expected: f64| {
        let deviance = count * (count / expected).ln() - count + expected;
        (NAT * deviance / (1.0 + SPREAD * SPREAD * expected)) as Cost
    };
    let row = |letter: u8| {
        let count = text.iter().filter(|&&own| own == letter).count();
        shares.iter().map(|share| surprise(count as f64 + 0.5, share * text.len() as f64 + 0.5)).collect()
    };
    (0..TRIPLES as u8).map(row).collect()
}
