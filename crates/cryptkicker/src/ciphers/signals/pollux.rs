//! Pollux.

use super::Symbols;
use super::morse::{self, Judge};
use crate::ciphers::attack::{Evidence, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::recipe::Ingredient::Dealt;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::text::name_of;

/// With one symbol for each mark, it is plain Morse.
const KINDS: std::ops::RangeInclusive<usize> = 4..=36;
const FEWEST_SYMBOLS: usize = 30;

pub(in crate::ciphers) static POLLUX: Cipher = Cipher {
    name: "pollux",
    title: "Pollux",
    family: Family::Signals,
    summary: "Morse with a gap after each letter and two after each word. Each of the three marks has several digits.",
    key: &[
        Part::new("part for dot", Marks),
        Part::new("part for dash", Marks),
        Part::new("part for the gap", Marks),
    ],
    key_form: "the digits or letters for dot, for dash and for the gap",
    example: "024,357,1689",
    effect: Effect::Rewrites,
    frequency: 50,
    recipe: Some(&[Dealt("0123456789", &[3, 3, 4])]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn apply(job: &mut Job) -> Result<String, Fault> {
    let mut symbols: Vec<Vec<char>> = Vec::new();
    for _ in morse::MARKS {
        let own: Vec<char> = name_of(job.key.required()?).chars().filter(|it| !it.is_whitespace()).collect();
        if let Some(twice) = own.iter().find(|symbol| symbols.iter().any(|others| others.contains(symbol))) {
            return Err(Fault::Key(format!("{twice} stands for two marks")));
        }
        symbols.push(own);
    }
    let rows = morse::MARKS
        .iter()
        .zip(&symbols)
        .flat_map(|(mark, symbols)| [mark.to_string(), String::from_iter(symbols)]);
    job.sketch.draw("Marks", 2, rows);
    let mark = |symbol: char| symbols.iter().position(|own| own.contains(&symbol)).map(|mark| mark as u8);
    Ok(match job.way {
        Way::Encipher => super::in_turn(morse::encode(job, 1)?.into_iter(), &symbols).collect(),
        Way::Decipher => {
            morse::decode(job, job.text.chars().flat_map(char::to_uppercase).filter_map(mark), 1)
        }
    })
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let has_digits = subject.text.chars().take(100).filter(char::is_ascii_digit).count() >= 10;
    let symbols = || {
        let symbols = subject.text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_uppercase);
        Symbols::new(symbols, *KINDS.end())
    };
    let is_cipher = |symbols: &Symbols<char>| {
        symbols.text.len() >= FEWEST_SYMBOLS && KINDS.contains(&symbols.kinds.len())
    };
    let Some(symbols) = (has_digits && !subject.is_backwards()).then(symbols).flatten().filter(is_cipher)
    else {
        return Vec::new();
    };
    let weight = if subject.letters.is_empty() { 1.0 } else { -3.0 };
    let (evidence, judge) = (Evidence::new(weight, "its digits can be Morse marks"), Judge::new(subject, 1));
    let work = 0.2 * symbols.kinds.len() as f64;
    let search = move |width: usize, budget: &_| {
        let write = |key: &[u8]| {
            let part = |mark: u8| {
                let mut own: Vec<char> = symbols.with(key, mark).copied().collect();
                own.sort_unstable();
                (!own.is_empty()).then(|| String::from_iter(own))
            };
            Some(([part(0)?, part(1)?, part(2)?].join(","), key.len() as f64 * 3f64.ln()))
        };
        judge.search(&symbols, width, |_, _| 0, write, budget)
    };
    vec![super::plan(evidence, &[300, 5000], work, search)]
}
