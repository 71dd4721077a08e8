//! Morbit.

use super::Symbols;
use super::morse::{self, Judge};
use crate::ciphers::attack::{Evidence, Method, Plan, cost_of_order};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::keys::{ranks_of, word_for_order};
use crate::ciphers::recipe::Ingredient::Dealt;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};

const PAIRS: usize = 9;
const FEWEST_DIGITS: usize = 16;

pub(in crate::ciphers) static MORBIT: Cipher = Cipher {
    name: "morbit",
    title: "Morbit",
    family: Family::Signals,
    summary: "Morse with x after each letter and xx after each word, in pairs of marks. Each pair is a digit.",
    key: &[Part::new("key", Marks)],
    key_form: "the digits for .. .- .x -. -- -x x. x- xx, or a word of nine letters that ranks them",
    example: "958427136",
    effect: Effect::Rewrites,
    frequency: 50,
    recipe: Some(&[Dealt("123456789", &[9])]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn digits(job: &mut Job) -> Result<Vec<char>, Fault> {
    let digits: Vec<char> =
        match job.key.peek().is_some_and(|part| part.starts_with(|it: char| it.is_ascii_digit())) {
            true => job.key.whole().chars().filter(char::is_ascii_digit).collect(),
            false => ranks_of(&job.key.word()?)
                .into_iter()
                .map(|rank| char::from(b'1'.wrapping_add(rank as u8)))
                .collect(),
        };
    match (digits.len(), (1..digits.len().min(PAIRS)).find(|&at| digits[..at].contains(&digits[at]))) {
        (PAIRS, None) => Ok(digits),
        (PAIRS, Some(at)) => Err(Fault::Key(format!("{} stands for two pairs", digits[at]))),
        (count, _) => {
            Err(Fault::Key(format!("there are {PAIRS} pairs of marks, and the key has {count} characters")))
        }
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let digits = digits(job)?;
    job.sketch.draw(
        "Pairs",
        PAIRS,
        digits.iter().map(char::to_string).chain((0..PAIRS).map(|pair| morse::written(pair, 2))),
    );
    let pair = |mark: char| digits.iter().position(|&digit| digit == mark).map(|pair| pair as u8);
    Ok(match job.way {
        Way::Encipher => morse::encode(job, 2)?.into_iter().map(|pair| digits[usize::from(pair)]).collect(),
        Way::Decipher => morse::decode(job, job.text.chars().filter_map(pair), 2),
    })
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let digits = || Symbols::new(subject.text.chars().filter(char::is_ascii_digit), PAIRS);
    let is_cipher =
        |digits: &Symbols<char>| digits.text.len() >= FEWEST_DIGITS.max(4 * subject.letters.len());
    let Some(digits) =
        (!subject.is_backwards() && !subject.is_lettered).then(digits).flatten().filter(is_cipher)
    else {
        return Vec::new();
    };
    let weight = if digits.kinds.len() >= PAIRS - 1 && !digits.kinds.contains(&'0') { 3.0 } else { -2.0 };
    let (evidence, judge) = (
        Evidence::new(weight, "it has nine digits, which can be pairs of Morse marks"),
        Judge::new(subject, 2),
    );
    let search = move |width: usize, budget: &_| {
        let write = |key: &[u8]| {
            let mut spare = "1234567890".chars().filter(|&digit| {
                digits.kinds.iter().zip(key).all(|(&own, &pair)| own != digit || usize::from(pair) >= PAIRS)
            });
            let key =
                (0..PAIRS as u8).map(|pair| digits.with(key, pair).next().copied().or_else(|| spare.next()));
            let key: String = key.collect::<Option<_>>()?;
            let word = (!key.contains('0')).then(|| word_for_order(&ranks_of(key.as_bytes()), subject));
            Some((word.flatten().unwrap_or(key), cost_of_order(PAIRS)))
        };
        judge.search(&digits, width, |_, _| 0, write, budget)
    };
    vec![super::plan(evidence, &[300, 5000], 3.0, search)]
}
