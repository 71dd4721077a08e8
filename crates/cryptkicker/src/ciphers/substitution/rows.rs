//! The club homophonic: four rows of numbers, each of which runs through the alphabet from a letter of the key.

use cryptkicker_model::tables::NAT;

use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan, any_of};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::square::Cells;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::ngrams::Cursor;
use crate::optimize::anneal;
use crate::optimize::beam::Effort;
use crate::optimize::stream::{Stream, UNSET};
use crate::score::chance;
use crate::text::Tokens;
use rand::Rng;

const ROWS: usize = 4;
const FEWEST_NUMBERS: usize = 12;
const SAMPLE: usize = 200;

pub(in crate::ciphers) static HOMOPHONIC_ROWS: Cipher = Cipher {
    name: "homophonic-rows",
    title: "homophonic rows",
    family: Family::Substitution,
    summary: "01–25, 26–50, 51–75 and 76–00 each run through the alphabet, without J, from one letter of the key.",
    key: &[Part::new("word", Word).usually(4, 4)],
    key_form: "four letters",
    example: "GOLF",
    effect: Effect::Rewrites,
    frequency: 30,
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

/// The letters of a row. Unlike a square, it needs no filling.
fn cells(alphabet: &crate::Alphabet) -> Cells {
    let mut cells = Cells::usual(alphabet);
    cells.characters.retain(|character| character.is_alphabetic());
    cells
}

/// The numbers in a run of digits, counted from 0. In rows of 25, they have two digits each and 00 is the last.
fn numbers(digits: &str) -> impl Iterator<Item = usize> {
    let groups = digits.as_bytes().chunks(if digits.len() == 3 { 3 } else { 2 });
    let number = |group: &[u8]| group.iter().fold(0, |sum, digit| 10 * sum + usize::from(digit - b'0'));
    groups.map(move |group| number(group).checked_sub(1).unwrap_or(99))
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let cells = cells(job.alphabet);
    let (width, word) = (cells.len(), job.alphabet.fold(job.key.required()?));
    let starts: Vec<usize> = cells.places(&word).map(usize::from).collect();
    if starts.len() != ROWS {
        return Err(Fault::Key(format!("the key has {} letters", starts.len())));
    }
    cells.declare(job);
    job.merges.remedy = None;
    let written = |row: usize, place: usize| {
        let number = row * width + (place + width - starts[row]) % width + 1;
        format!("{:02}", if number == ROWS * width && number == 100 { 0 } else { number })
    };
    let rows = (0..ROWS * width).map(|at| written(at / width, at % width));
    job.sketch.draw("Rows", width, cells.characters.iter().map(char::to_string).chain(rows));
    if job.way == Way::Encipher {
        let mut random = anneal::random(0);
        let numbers = cells.places(job.text).map(|place| written(random.random_range(0..ROWS), place.into()));
        return job.join(numbers, " ");
    }
    let letter = |number: usize| {
        starts.get(number / width).map_or('?', |start| cells.characters[(start + number) % width])
    };
    Ok(Tokens::new(job.text, |mark| mark.is_ascii_digit())
        .rewrite(|digits| numbers(digits).map(letter).collect()))
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    if subject.is_lettered {
        return Vec::new();
    }
    let cells = cells(subject.alphabet);
    let (width, codes) = (cells.len(), cells.codes(subject));
    let mut all: Vec<usize> =
        Tokens::new(subject.text, |mark| mark.is_ascii_digit()).iter().flat_map(numbers).collect();
    if all.len() < FEWEST_NUMBERS || all.iter().any(|&number| number >= ROWS * width) {
        return Vec::new();
    }
    let (mut counts, mut rows) = (vec![0; ROWS * width], [0; ROWS]);
    for number in &all {
        counts[*number] += 1;
        rows[number / width] += 1;
    }
    let chance = f64::from(chance::of_tally(&counts, counts.len()) - chance::of_tally(&rows, ROWS)) / NAT;
    let each = chance / all.len() as f64;
    let row = |counts: &[usize]| {
        let letter = |start: usize, at: usize| {
            each - f64::from(subject.alone[usize::from(codes[(start + at) % width])]) / NAT
        };
        let odds = |start: usize| {
            counts.iter().enumerate().map(|(at, &count)| count as f64 * letter(start, at)).sum::<f64>()
        };
        any_of((0..width).map(odds)) - (width as f64).ln()
    };
    let evidence = Evidence::new(
        counts.chunks(width).map(row).sum(),
        "each quarter of its numbers has the language's letter counts",
    );
    all.truncate(SAMPLE);
    if subject.is_backwards() {
        all.reverse();
    }
    let search = move |_, budget: &Budget| {
        let (ngrams, parts) =
            (&subject.ngrams, all.iter().map(|number| (number / width) as u8).collect::<Vec<_>>());
        let read = |cursor: &mut Cursor, at: usize, start: u8| {
            cursor.read(ngrams, codes[(usize::from(start) + all[at]) % width])
        };
        let stream =
            Stream { parts: &parts, allowed: &[u64::MAX >> (64 - width); ROWS], is_one_to_one: false };
        let keys = stream.search(
            Cursor::new(ngrams, ngrams.gap()),
            read,
            Effort { width: 1000, margin: 150 },
            budget,
        );
        let finding = |number: usize| {
            let word: Vec<u8> = keys
                .key(number)
                .iter()
                .map(|&start| codes[if start == UNSET { 0 } else { start.into() }])
                .collect();
            let free = 1.0 + ROWS as f64 * (width as f64).ln();
            let cost = subject.word_cost(&word).map_or(free, |cost| cost.min(free));
            let odds = each * all.len() as f64 - f64::from(keys.costs[number]) / NAT - cost;
            Finding { key: subject.spell(&word), cost, odds, gives: Gives::Decoded(chance) }
        };
        (0..keys.len().min(16)).map(finding).collect()
    };
    vec![Plan::new(evidence, [1e3], search)]
}
