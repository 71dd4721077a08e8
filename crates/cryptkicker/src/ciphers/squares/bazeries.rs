//! Bazeries: a number reverses the text in groups, and spelled out it keys a square.

use std::sync::LazyLock;

use cryptkicker_model::tables::{Cost, NAT};

use super::Celled;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan, best_of};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Number;
use crate::ciphers::keys::Part;
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::{Alphabet, Budget, parallel};

const SIDE: usize = 5;
const THOUSAND: usize = 1000;
/// The letters that a number is tried on.
const SAMPLE: usize = 200;
/// A square is read only if the letter counts under it are within this many nats a letter of chance.
const COUNTS_WITHIN: f64 = 0.15;
/// All such squares are much alike, so under some of a few the counts come within this many.
const SAMPLE_WITHIN: f64 = 0.4;

pub(in crate::ciphers) static BAZERIES: Cipher = Cipher {
    name: "bazeries",
    title: "Bazeries",
    family: Family::Squares,
    summary: "The text is reversed in groups as long as the number's digits. Each letter is then found in a square \
              that runs down its columns, and read off one that the number keys in English words.",
    key: &[Part::new("number", Number(1, THOUSAND * THOUSAND - 1)).usually(2222, 9999)],
    key_form: "a number below a million",
    example: "3752",
    effect: Effect::Rewrites,
    frequency: 5,
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

/// The places of the different letters of each number below a thousand, and last of that word itself.
static SPELLINGS: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    const SMALL: &str = " one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                         sixteen seventeen eighteen nineteen";
    const TENS: &str = "  twenty thirty forty fifty sixty seventy eighty ninety";
    let [small, tens] = [SMALL, TENS].map(|words| words.split(' ').collect::<Vec<_>>());
    let spelled = |number: usize| {
        let (hundreds, rest) = (small[number / 100], number % 100);
        let rest = if rest < small.len() { [small[rest], ""] } else { [tens[rest / 10], small[rest % 10]] };
        [hundreds, if hundreds.is_empty() { "" } else { "hundred" }, rest[0], rest[1]].concat()
    };
    let places = |word: String| {
        let different =
            word.bytes().enumerate().filter(|(at, letter)| !word.as_bytes()[..*at].contains(letter));
        different.map(|(_, letter)| usize::from(letter - b'a' - u8::from(letter > b'i'))).collect()
    };
    (0..THOUSAND).map(spelled).chain(["thousand".into()]).map(places).collect()
});

fn cells(alphabet: &Alphabet) -> Result<Cells, Fault> {
    Cells::exactly(alphabet, (SIDE * SIDE, SIDE), &[('j', 'i')], "")
}

fn square(number: usize) -> Square {
    let words = [number / THOUSAND, if number < THOUSAND { 0 } else { THOUSAND }, number % THOUSAND];
    Square::keyed(words.into_iter().flat_map(|word| &SPELLINGS[word]).copied(), SIDE * SIDE)
}

/// The plain square runs down its columns.
fn across(cell: usize) -> usize {
    cell % SIDE * SIDE + cell / SIDE
}

fn reverse_groups(text: &mut [u8], number: usize) {
    let digits = number.to_string();
    let (mut sizes, mut rest) = (digits.bytes().map(|digit| usize::from(digit - b'0')).cycle(), text);
    while let Some(size) = sizes.next().filter(|_| !rest.is_empty()) {
        let (group, after) = rest.split_at_mut(size.min(rest.len()));
        group.reverse();
        rest = after;
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (cells, number) = (cells(job.alphabet)?, job.key.number()?);
    let (square, mut places) = (square(number), Vec::from_iter(cells.places(job.text)));
    cells.declare(job);
    job.merges.remedy = None;
    job.sketch.draw("Square", SIDE, cells.spell(&square.holds[..cells.len()]).chars());
    reverse_groups(&mut places, number);
    for place in &mut places {
        *place = match job.way {
            Way::Encipher => square.at(across((*place).into())),
            Way::Decipher => across(square.cell(*place)) as u8,
        };
    }
    Ok(cells.spell(&places))
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    /// A step that meets numbers of every kind.
    const STRIDE: usize = 3307;
    /// The counts of fewer letters rule out ever fewer numbers, so they say less, and more must be read.
    const TELLING: f64 = 100.0;
    /// The most that a letter's count can say, since any substitution has uneven counts too.
    const MOST_A_LETTER: f64 = 0.1;
    super::plans(subject, 1.0, |Celled { cells: own, mut places, .. }| {
        if !cells(subject.alphabet).is_ok_and(|cells| cells == own) {
            return Vec::new();
        }
        // A group that is cut off would be reversed too soon, but only the last few letters lie in it.
        places.truncate(SAMPLE);
        let (codes, length, mut counts) = (own.codes(subject), places.len() as f64, [0; SIDE * SIDE]);
        places.iter().for_each(|&place| counts[usize::from(place)] += 1);
        let costs: Vec<Cost> =
            (0..own.len()).map(|cell| subject.alone[usize::from(codes[across(cell)])]).collect();
        let by_counts = move |square: &Square| {
            let cost: Cost =
                counts.iter().zip(0..).map(|(count, place)| count * costs[square.cell(place)]).sum();
            subject.chance - f64::from(cost) / NAT / length
        };
        let sample = (1..THOUSAND * THOUSAND).step_by(STRIDE).chain((1..THOUSAND).step_by(7));
        let best = sample.map(|number| by_counts(&square(number))).fold(f64::MIN, f64::max);
        // Some number fits any uneven counts, but the language's own are a transposition's.
        let own_letters = subject.odds_in_any_order(subject.letters.iter().copied()).max(0.0);
        let weight = ((best + SAMPLE_WITHIN) * length).min(MOST_A_LETTER * length.min(TELLING)) - own_letters;
        let odds = move |number: usize| {
            let square = Some(square(number)).filter(|square| by_counts(square) > -COUNTS_WITHIN)?;
            let mut plain: Vec<u8> = places.iter().map(|&place| codes[across(square.cell(place))]).collect();
            reverse_groups(&mut plain, number);
            let cost = 1.0 + (number as f64).ln();
            Some((subject.glance(plain.into_iter())? - cost, (number, cost)))
        };
        let search = move |_, budget: &Budget| {
            let batch = |thousands: usize| -> Vec<_> {
                let end = if budget.is_spent() { 0 } else { (thousands + 1) * THOUSAND };
                ((thousands * THOUSAND).max(1)..end).filter_map(&odds).collect()
            };
            best_of(parallel::map(0..THOUSAND, batch).concat(), |(odds, (number, cost))| Finding {
                key: number.to_string(),
                cost,
                odds,
                gives: Gives::Letters,
            })
        };
        let evidence = Evidence::new(weight, "it lacks J, and its counts suit a square that a number keys");
        vec![Plan::new(evidence, [8e4 * (TELLING / length).max(1.0).powi(2)], search)]
    })
}
