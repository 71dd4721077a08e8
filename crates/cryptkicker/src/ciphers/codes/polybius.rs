//! The Polybius square, and the tap code.

use super::sample;
use super::spelling::{self, Gaps, SLASHED};
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::keys::joined;
use crate::ciphers::merges::Spaces;
use crate::ciphers::square::{CELLS, SQUARE};
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::{Cipher, Effect, Family, Step};
use crate::keyword::Keywords;
use crate::text::{Tokens, name_of};
use crate::{Alphabet, Key, Model};

const DIGITS: &str = "12345678";
/// Against a square that leaves out another letter than J.
const ODD_SQUARE: f64 = 1.5;

pub(in crate::ciphers) static POLYBIUS: Cipher = Cipher {
    name: "polybius",
    title: "Polybius square",
    family: Family::Codes,
    summary: "Each letter is its row and column in a square that has no J. With taps they are runs of dots.",
    key: &[
        SQUARE,
        Part::new("labels of the rows", Marks).optional(),
        Part::new("labels of the columns", Marks).optional(),
        Part::variant(&["taps"]),
        CELLS,
    ],
    key_form: "a word or nothing, optionally the labels of the rows and of the columns, then any of taps, and \
               no-k, no-q, no-w, no-z or 6x6",
    example: "NIOBE,FGHIK,ABCDE",
    effect: Effect::Encodes,
    frequency: 80,
    apply,
    method: Method::Peel(|it| peel(it.text, it.alphabet)),
    ..Cipher::USUAL
};

fn labels(job: &mut Job, side: usize, usual: &str) -> Result<Vec<char>, Fault> {
    let written = name_of(job.key.next().filter(|part| !part.is_empty()).unwrap_or(usual));
    let labels: Vec<char> = written.chars().collect();
    let are_distinct = (0..labels.len()).all(|at| !labels[..at].contains(&labels[at]));
    match labels.len() == side && are_distinct {
        true => Ok(labels),
        false => Err(Fault::Key(format!("the labels \"{written}\" are not {side} different characters"))),
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (cells, in_taps) = (Cells::of(job), job.key.lone_option("taps"));
    let (square, side) = (cells.keyed(job)?, cells.side);
    let rows = labels(job, side, &DIGITS[..side])?;
    let columns = labels(job, side, &String::from_iter(&rows))?;
    // Taps are counted, whatever the labels.
    let [rows, columns] =
        [rows, columns].map(|own| if in_taps { DIGITS[..side].chars().collect() } else { own });
    let gaps = if in_taps { Gaps { letters: "  ", ..SLASHED } } else { SLASHED };
    job.merges.spaces = Spaces::Words;
    if job.way == Way::Encipher {
        let code = |letter: char| {
            let cell = usize::from(square.cells[cells.place(letter)?]);
            let (row, column) = (cell / side, cell % side);
            Some(if in_taps {
                format!("{} {}", ".".repeat(row + 1), ".".repeat(column + 1))
            } else {
                format!("{}{}", rows[row], columns[column])
            })
        };
        return gaps.write(job, &spelling::lines(job.text, &job.merges), code);
    }
    let text = name_of(&if in_taps { taps_as_digits(job.text) } else { job.text.to_owned() });
    let is_label = |mark: char| rows.contains(&mark) || columns.contains(&mark);
    let text = closed_up(&text, is_label);
    let letter = |pair: &[char]| {
        let place = |labels: &[char], at: usize| labels.iter().position(|label| Some(label) == pair.get(at));
        let cell = place(&rows, 0).zip(place(&columns, 1)).map(|(row, column)| row * side + column);
        cell.map_or('?', |cell| cells.characters[usize::from(square.holds[cell])])
    };
    let word = |run: &str| run.chars().collect::<Vec<_>>().chunks(2).map(letter).collect::<String>();
    let is_pair = |run: &str| run.chars().count() == 2 && run.chars().all(is_label);
    if let Some(plain) = gaps.read(&text, |run| is_pair(run).then(|| word(run))) {
        return Ok(plain);
    }
    let tokens = Tokens::new(&text, is_label);
    // Where a run is a whole word, what parts the runs is no separator of letters.
    Ok(if tokens.iter().all(|run| run.chars().count() == 2) {
        tokens.rewrite(word)
    } else {
        tokens.replace(word)
    })
}

fn taps_as_digits(text: &str) -> String {
    Tokens::new(text, |mark| mark == '.').replace(|taps| taps.len().to_string())
}

/// The text without what comes between a row and its column, or in false groups, without its spaces.
fn closed_up(text: &str, is_label: impl Fn(char) -> bool) -> String {
    let runs = text.split(|mark| !is_label(mark)).map(|run| run.chars().count());
    let is_grouped = runs.clone().any(|length| length > 1 && length % 2 == 1);
    let mut is_inside = false;
    let stays = |&mark: &char| {
        is_inside ^= is_label(mark);
        is_label(mark) || !(is_inside || is_grouped && mark.is_whitespace())
    };
    text.chars().filter(stays).collect()
}

fn peel(text: &str, alphabet: &Alphabet) -> Vec<Peel> {
    const FEWEST_LABELS: usize = 6;
    let sample = sample(text);
    let in_taps = sample.chars().all(|mark| ". /\n".contains(mark));
    let digits = name_of(&if in_taps { taps_as_digits(sample) } else { sample.to_owned() });
    let mut kinds: Vec<char> = digits.chars().filter(|mark| mark.is_alphanumeric()).collect();
    let count = kinds.len();
    kinds.sort_unstable();
    kinds.dedup();
    if count < FEWEST_LABELS || kinds.len() < 3 || sample.len() == text.len() && count % 2 == 1 {
        return Vec::new();
    }
    let peel = |cells: Cells| {
        let usual = [DIGITS, "ABCDEFGH"].map(|labels| &labels[..cells.side]);
        let labels = usual.into_iter().find(|labels| kinds.iter().all(|&kind| labels.contains(kind)))?;
        let has_spare_row =
            cells.side > 5 && cells.option == "6x6" && !kinds.contains(&labels.chars().next_back()?);
        let labels = if labels.starts_with('1') { String::new() } else { format!(",{labels},{labels}") };
        let key = joined(&[&labels, cells.option, if in_taps { "taps" } else { "" }]);
        let is_usual = if in_taps { cells.option == "no-k" } else { cells.option.is_empty() };
        let weight = (0.6 * count as f64).min(8.0) - if is_usual { 0.0 } else { ODD_SQUARE };
        (!has_spare_row).then(|| Peel::new(key, weight, "it is pairs of only a few digits or letters"))
    };
    Cells::all(alphabet).into_iter().filter_map(peel).collect()
}

/// The keyed square behind a table of pairs, if a word of the language makes one that fits.
pub(in crate::ciphers) fn step_for(key: &Key, model: &Model) -> Option<Step> {
    /// Some word fits any fewer.
    const FEWEST_PAIRS: usize = 10;
    let cells = Cells::usual(model.alphabet());
    let side = cells.side;
    let pair = |(symbol, letter): (&str, char)| {
        let labels: [char; 2] = symbol.chars().collect::<Vec<_>>().try_into().ok()?;
        // A key cannot write these as labels.
        let is_writable = !labels.iter().any(|label| *label == ',' || label.is_whitespace());
        is_writable.then_some((labels, cells.place(letter)?))
    };
    let pairs: Vec<([char; 2], usize)> = key.iter().map(pair).collect::<Option<_>>()?;
    let kinds = |axis: usize| {
        let mut labels: Vec<char> = pairs.iter().map(|pair| pair.0[axis]).collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    };
    if pairs.len() < FEWEST_PAIRS || (0..2).any(|axis| kinds(axis).len() > side) {
        return None;
    }
    // The label of each row and column, if one set of labels puts every letter in its cell.
    let labels_for = |square: &Square| {
        let mut labels = [[None; 8]; 2];
        for (own, place) in &pairs {
            let cell = usize::from(square.cells[*place]);
            for (axis, line) in [cell / side, cell % side].into_iter().enumerate() {
                let is_elsewhere = labels[axis][line].is_none() && labels[axis].contains(&Some(own[axis]));
                if is_elsewhere || *labels[axis][line].get_or_insert(own[axis]) != own[axis] {
                    return None;
                }
            }
        }
        Some(labels)
    };
    let letters = model.alphabet().letters();
    let (keywords, keyed) = (Keywords::of(model, true), cells.squares(model));
    let (word, labels) = [&[][..]]
        .into_iter()
        .chain(keywords.iter().map(|(word, _)| word))
        .find_map(|word| Some((word, labels_for(&keyed(word))?)))?;
    // A line that the text never uses gets a label that nothing else has.
    let [rows, columns] = labels.map(|line| {
        let mut spare = DIGITS.chars().filter(|&digit| !line.contains(&Some(digit)));
        line[..side].iter().filter_map(|label| label.or_else(|| spare.next())).collect::<String>()
    });
    let word = name_of(&word.iter().map(|&code| letters[usize::from(code)]).collect::<String>());
    // A repeated letter changes no square, and keeps the word from being read as the option.
    let word = if word == "TAPS" { word + "S" } else { word };
    let are_digits = rows == DIGITS[..side] && columns == rows;
    Some(Step::new(POLYBIUS.name, if are_digits { word } else { format!("{word},{rows},{columns}") }))
}
