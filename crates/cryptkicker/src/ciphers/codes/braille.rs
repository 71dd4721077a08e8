//! Braille, letter for letter, in Unicode's cells.

use super::{CODE, sample};
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::{Cipher, Data};

const SIGNS: &str = "abcdefghijklmnopqrstuvwxyz,;:.!?'-/";
const CELLS: &str = "⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵⠂⠆⠒⠲⠖⠦⠄⠤⠌";
/// After the number sign, the cells of the first ten letters are these.
const DIGITS: &str = "1234567890";
const NUMBER: char = '⠼';
/// This ends a number where one of those letters follows it.
const LETTER: char = '⠰';
/// Once for a letter, and twice for a word.
const CAPITAL: char = '⠠';
const BLANK: char = '⠀';
/// These have no cell of their own and stand as they are, as a flag's braces do.
const UNCODED: &str = "{}_°\"()";
/// What each cell says.
const CELL: f64 = 2.0;

pub(in crate::ciphers) static BRAILLE: Cipher = Cipher {
    name: "braille",
    title: "Braille",
    summary: "Each letter is a cell of six dots, with signs before capitals and numbers. Contractions are not read.",
    takes: Data::Letters,
    frequency: 30,
    apply: |job| if job.way == Way::Encipher { encipher(job) } else { Ok(decipher(job.text, job.missing)) },
    method: Method::Peel(|it| {
        let (text, mut unknown) = (sample(it.text), Vec::new());
        let cells = text.chars().filter(|&cell| is_cell(cell)).count();
        let is_it = 2 * cells > text.chars().filter(|mark| !mark.is_whitespace()).count()
            && 5 * decipher(text, &mut unknown).matches('?').count() <= cells;
        Vec::from_iter(is_it.then(|| Peel::new("", CELL * cells as f64, "it is cells of Braille")))
    }),
    ..CODE
};

fn is_cell(character: char) -> bool {
    (BLANK..='⣿').contains(&character)
}

/// The character of `to` in the place that `character` has in `from`.
fn partner(character: char, from: &str, to: &str) -> Option<char> {
    from.chars().position(|own| own == character).and_then(|place| to.chars().nth(place))
}

fn encipher(job: &mut Job) -> Result<String, Fault> {
    job.merges =
        Merges { case: false, ..Merges::only([SIGNS, DIGITS, UNCODED].concat().chars(), &[], Spaces::Kept) };
    let (text, mut in_number) = (job.merges.merged(job.text), false);
    let cells = |character: char| {
        let (digit, small) = (partner(character, DIGITS, CELLS), character.to_ascii_lowercase());
        let sign = match digit {
            Some(_) => (!in_number).then_some(NUMBER),
            None if small != character => Some(CAPITAL),
            None => (in_number && ('a'..='j').contains(&small)).then_some(LETTER),
        };
        in_number = digit.is_some() || in_number && ".,".contains(character);
        String::from_iter(sign.into_iter().chain(digit.or(partner(small, SIGNS, CELLS)).or(Some(character))))
    };
    job.join(text.chars().map(cells), "")
}

fn decipher(text: &str, missing: &mut Vec<String>) -> String {
    let (mut plain, mut in_number, mut capitals) = (String::new(), false, 0);
    for cell in text.chars() {
        let digit = partner(cell, CELLS, DIGITS).filter(|_| in_number);
        let sign = digit.or(partner(cell, CELLS, SIGNS));
        in_number = cell == NUMBER || digit.is_some() || in_number && matches!(sign, Some('.' | ','));
        match (cell, sign) {
            (CAPITAL, _) => capitals += 1,
            (NUMBER | LETTER, _) => {}
            (_, Some(sign)) => plain.push(if capitals > 0 { sign.to_ascii_uppercase() } else { sign }),
            (BLANK, _) => plain.push(' '),
            _ if is_cell(cell) => {
                missing.extend((!missing.contains(&cell.into())).then(|| cell.into()));
                plain.push('?');
            }
            _ => plain.push(cell),
        }
        if cell != CAPITAL && !(capitals > 1 && sign.is_some_and(char::is_alphabetic)) {
            capitals = 0;
        }
    }
    plain
}
