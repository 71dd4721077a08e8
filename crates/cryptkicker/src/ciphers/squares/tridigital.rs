//! Tridigital: one digit for the three letters of a column, and one for the word break.

use cryptkicker_model::tables::{NAT, cost};

use super::labels::{self, DIGITS};
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan, cost_of_order};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::{Marks, Word};
use crate::ciphers::keys::Part;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::polyphones::{self, Polyphones, WIDTHS};
use crate::ciphers::recipe::Ingredient::{Dealt, KeyGiven, WordBreaks};
use crate::ciphers::square::Cells;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::optimize::stream::UNSET;
use crate::rank::Rank;
use crate::{Alphabet, Budget};

const COLUMNS: usize = DIGITS - 1;
const ROWS: usize = 3;
/// In fewer digits, many keys give words.
const FEWEST_DIGITS: usize = 80;
/// The digits that are tried as the word break.
const BREAKS_TRIED: usize = 2;

pub(in crate::ciphers) static TRIDIGITAL: Cipher = Cipher {
    name: "tridigital",
    title: "tridigital",
    family: Family::Squares,
    summary: "A keyed alphabet stands in rows of nine, and each letter becomes its column's digit. The tenth digit \
              parts the words. Deciphering gives the likeliest words.",
    key: &[Part::new("word", Word).usually(6, 10).optional(), Part::new("digits", Marks)],
    key_form: "a word, and the ten digits or a word of ten letters that ranks them",
    example: "DRAGONFLY,NOVELCRAFT",
    effect: Effect::Rewrites,
    frequency: 4,
    recipe: Some(&[Dealt("0123456789", &[10]), WordBreaks, KeyGiven]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn cells(alphabet: &Alphabet) -> Cells {
    Cells { side: COLUMNS, ..Cells::row(alphabet) }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let cells = cells(job.alphabet);
    let (board, digits) = (cells.keyed(job)?, labels::digits(job, DIGITS)?);
    let digit = |column: usize| labels::spell([digits[column]].into_iter());
    let entry = |(place, &letter): (u8, &char)| (letter, digit(board.cell(place) % COLUMNS));
    let (table, gap) = (Vec::from_iter((0..).zip(&cells.characters).map(entry)), digit(COLUMNS));
    job.merges = Merges::only(cells.characters.iter().copied(), &[], Spaces::Words);
    if job.way == Way::Decipher {
        let digits: String = job.text.matches(|it: char| it.is_ascii_digit()).collect();
        return polyphones::likeliest_words(job, &digits.replace(&gap, " "), &table);
    }
    let word = |word: &str| cells.places(word).map(|place| &*table[usize::from(place)].1).collect::<String>();
    let written = job.join(job.merges.merged(job.text).split(' ').map(word), &gap);
    (job.merges.spellings, job.merges.spaces) = (table, Spaces::Dropped);
    written
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    /// About the chance of a word of each length, and last of any longer one.
    const LENGTHS: [f64; 14] =
        [1e-4, 0.04, 0.18, 0.22, 0.18, 0.11, 0.08, 0.07, 0.05, 0.03, 0.02, 0.01, 0.005, 5e-4];
    let is_fit = !subject.is_backwards() && subject.size() <= ROWS * COLUMNS;
    let Some(text) = labels::digits_of(subject, FEWEST_DIGITS).filter(|_| is_fit) else { return Vec::new() };
    let sample = &text[..text.len().min(labels::SAMPLE / 2)];
    let weigh = |gap: u8| {
        let words = || sample.split(move |&digit| digit == gap);
        let share = (words().count() as f64 / sample.len() as f64).min(0.5);
        let odds = |word: &[u8]| {
            let by_chance = share * (1.0 - share).powi(word.len().min(LENGTHS.len() - 1) as i32);
            (LENGTHS[word.len().min(LENGTHS.len() - 1)] / by_chance).ln()
        };
        (words().map(odds).sum::<f64>() - (DIGITS as f64).ln(), gap)
    };
    let mut gaps: Vec<(f64, u8)> = (0..DIGITS as u8).map(weigh).collect();
    gaps.highest_first(|it| it.0);
    let plan = |(weight, gap): (f64, u8)| {
        let words =
            sample.split(|&digit| digit == gap).filter(|word| !word.is_empty()).map(Vec::from).collect();
        let letters: Vec<u8> = text.iter().copied().filter(|&digit| digit != gap).collect();
        let (chance, words) = (labels::chance(&letters), Polyphones { subject, words });
        let each = chance / letters.len().max(1) as f64;
        let evidence = Evidence::new(weight, format!("{gap} parts its digits as a space parts words"));
        Plan::new(evidence, words.work(), move |stage, budget| {
            search(&words, gap, (chance, each), stage, budget)
        })
    };
    gaps.into_iter().take(BREAKS_TRIED).map(plan).map(Plan::by_luck).collect()
}

/// `chance` is what all the letters' digits cost as that, and what each does.
fn search(words: &Polyphones, gap: u8, chance: (f64, f64), stage: usize, budget: &Budget) -> Vec<Finding> {
    let (subject, cells) = (words.subject, cells(words.subject.alphabet));
    let joining = |key: &[u8], digit: u8| {
        let (room, placed) =
            (key.iter().filter(|&&own| own == digit).count(), key.iter().filter(|&&own| own != UNSET));
        (room < ROWS).then(|| cost((ROWS - room) as f64 / (ROWS * COLUMNS - placed.count()) as f64))
    };
    let digits: Vec<u8> = (0..DIGITS as u8).filter(|&digit| digit != gap).collect();
    let finding = |found: polyphones::Found| {
        let digit_of = |place: usize| found.key[usize::from(subject.codes[place])];
        let seen = found
            .plain
            .iter()
            .map(|&code| (subject.place_of_codes()[usize::from(code)] as u8, found.key[usize::from(code)]));
        let (word, labels, cost) = match labels::word_for_columns(subject, &cells, seen, &digits) {
            Some(own) => (own.word, own.labels, own.cost + cost_of_order(COLUMNS)),
            None => {
                let column = |&digit: &u8| {
                    (digit, Vec::from_iter((0..cells.len()).filter(|&it| digit_of(it) == digit)))
                };
                let mut columns: Vec<(u8, Vec<usize>)> = digits.iter().map(column).collect();
                // The last row is short, so the fullest columns go first.
                columns.highest_first(|column| column.1.len() as f64);
                let mut unseen = (0..cells.len()).filter(|&place| digit_of(place) == UNSET);
                let letter = |cell: usize| {
                    columns[cell % COLUMNS].1.get(cell / COLUMNS).copied().or_else(|| unseen.next())
                };
                let board: Vec<u8> = (0..cells.len()).filter_map(letter).map(|place| place as u8).collect();
                (
                    cells.spell(&board),
                    columns.iter().map(|it| it.0).collect(),
                    1.5 + f64::from(found.key_cost) / NAT,
                )
            }
        };
        let cost = cost + (DIGITS as f64).ln();
        Finding {
            key: format!("{word},{}", labels::spell(labels.into_iter().chain([gap]))),
            cost,
            odds: found.odds(chance.1) - cost,
            gives: Gives::Decoded(chance.0),
        }
    };
    words.search(&joining, WIDTHS[stage], budget).into_iter().map(finding).collect()
}
