//! The straddling checkerboard and the monome-dinome: a letter in the top row is one digit, and any other is two.

use cryptkicker_model::tables::NAT;

use super::labels::{self, DIGITS};
use crate::Alphabet;
use crate::ciphers::attack::{Evidence, Gives, Method, Plan, any_of, cost_of_order};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{self, Annealing, Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::{Marks, Word};
use crate::ciphers::keys::Part;
use crate::ciphers::recipe::Ingredient::{Dealt, OneOf};
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::rank::Rank;
use crate::score::chance;

const TOP_ROW: usize = 8;
const FEWEST_DIGITS: usize = 30;
/// The pairs of digits that are tried for the rows, if their evidence is this close to the best.
const TRIED: (usize, f64) = (3, 6.0);
const DIFFICULTY: Difficulty = Difficulty {
    slowness: 0.7,
    fewest: (usize::MAX, 50),
    free: Annealing { steps: 5000, walks: 16, temperature: 35.0 },
    ..Difficulty::USUAL
};

const WORD: Part = Part::new("word", Word).usually(6, 10).optional();

pub(in crate::ciphers) static STRADDLING: Cipher = Cipher {
    name: "straddling",
    title: "straddling checkerboard",
    family: Family::Squares,
    summary: "The first eight letters of a keyed alphabet with / and . are one digit each. The two blank digits lead \
              the rows below.",
    key: &[WORD, Part::new("blank digits", Marks)],
    key_form: "a word and the two blank digits",
    example: "SENORITA,26",
    effect: Effect::Rewrites,
    frequency: 10,
    recipe: Some(&[OneOf(&["26", "37", "14", "58", "09", "48"])]),
    apply: |job| apply(job, Kind::Straddling),
    method: Method::Search(|subject| plans(subject, Kind::Straddling)),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static MONOME_DINOME: Cipher = Cipher {
    name: "monome-dinome",
    title: "monome-dinome",
    family: Family::Squares,
    summary: "A keyed alphabet without J and Z stands in three rows of eight. Two digits lead the lower rows, and the \
              others head the columns.",
    key: &[WORD, Part::new("digits", Marks)],
    key_form: "a word, and the ten digits or a word of ten letters that ranks them",
    example: "NOTARIES,6318927054",
    effect: Effect::Rewrites,
    frequency: 6,
    recipe: Some(&[Dealt("0123456789", &[10])]),
    apply: |job| apply(job, Kind::MonomeDinome),
    method: Method::Search(|subject| plans(subject, Kind::MonomeDinome)),
    ..Cipher::USUAL
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Straddling,
    MonomeDinome,
}

impl Kind {
    fn cells(self, alphabet: &Alphabet) -> Result<Cells, Fault> {
        match self {
            Self::Straddling => Cells::exactly(alphabet, (TOP_ROW + 2 * DIGITS, DIGITS), &[], "/."),
            Self::MonomeDinome => {
                Cells::exactly(alphabet, (3 * TOP_ROW, TOP_ROW), &[('j', 'i'), ('z', 'y')], "")
            }
        }
    }

    /// The row's digit, if it has one, and the column's digit of each cell. The first two `digits` lead the rows.
    fn codes(self, digits: &[u8]) -> Vec<(Option<u8>, u8)> {
        let (rows, top) = digits.split_at(2);
        let lower = if self == Self::Straddling { (0..DIGITS as u8).collect() } else { top.to_vec() };
        let below = rows.iter().flat_map(|&row| lower.iter().map(move |&column| (Some(row), column)));
        top.iter().map(|&column| (None, column)).chain(below).collect()
    }
}

/// The two digits of the rows, and then the others in order.
fn led_by(rows: &[u8]) -> Vec<u8> {
    rows.iter().copied().chain((0..DIGITS as u8).filter(|digit| !rows.contains(digit))).collect()
}

/// The cells that some digits name. A code that the board lacks has none.
fn cut(text: &[u8], codes: &[(Option<u8>, u8)]) -> Vec<Option<u8>> {
    let (mut digits, mut cells) = (text.iter().copied(), Vec::new());
    while let Some(first) = digits.next() {
        let is_row = codes.iter().any(|code| code.0 == Some(first));
        let code =
            if is_row { digits.next().map(|column| (Some(first), column)) } else { Some((None, first)) };
        cells.push(codes.iter().position(|own| Some(*own) == code).map(|cell| cell as u8));
    }
    cells
}

fn apply(job: &mut Job, kind: Kind) -> Result<String, Fault> {
    let cells = kind.cells(job.alphabet)?;
    let board = cells.keyed(job)?;
    let codes = kind.codes(&match kind {
        Kind::Straddling => led_by(&labels::digits(job, 2)?),
        Kind::MonomeDinome => labels::digits(job, DIGITS)?,
    });
    let written = |cell: usize| labels::spell(codes[cell].0.into_iter().chain([codes[cell].1]));
    job.sketch.figures.clear();
    let letters = cells.spell(&board.holds[..cells.len()]);
    job.sketch.draw(
        "Board",
        cells.len(),
        letters.chars().map(String::from).chain((0..cells.len()).map(written)),
    );
    let mut letters = cells.clone();
    letters.characters.retain(|character| character.is_alphabetic());
    letters.declare(job);
    if job.way == Way::Encipher {
        return job.join(letters.places(job.text).map(|place| written(board.cell(place))), "");
    }
    let letter =
        |cell: Option<u8>| cell.map_or('?', |cell| cells.characters[usize::from(board.at(cell.into()))]);
    Ok(cut(&labels::digits_in(job.text), &codes).into_iter().map(letter).collect())
}

/// The text as cells, if two digits lead the rows and the others head the columns in their own order.
struct Board {
    kind: Kind,
    cells: Vec<u8>,
    digits: Vec<u8>,
}

impl Scheme<1> for Board {
    fn len(&self) -> usize {
        self.cells.len() & !1
    }

    #[inline]
    fn reader<'k>(&'k self, [board]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        |at| self.cells.as_chunks::<2>().0[at].map(|cell| board.at(cell.into()))
    }

    fn write(&self, key @ [board]: &[Square; 1], namer: &mut Namer) -> String {
        let (rows, columns) = self.digits.split_at(2);
        if self.kind == Kind::Straddling {
            return format!("{},{}", namer.name(board), labels::spell(rows.iter().copied()));
        }
        let plain = keyed::plain(self, key);
        let seen = plain.iter().map(|&place| (place, columns[board.cell(place) % TOP_ROW]));
        let Some(found) = labels::word_for_columns(namer.subject, namer.cells, seen, columns) else {
            return format!("{},{}", namer.name(board), labels::spell(self.digits.iter().copied()));
        };
        namer.cost += found.cost + cost_of_order(TOP_ROW);
        let agreeing = plain.iter().filter(|&&it| board.cell(it) / TOP_ROW == found.board.cell(it) / TOP_ROW);
        let lower = self.cells.iter().filter(|&&cell| usize::from(cell) >= TOP_ROW).count();
        let are_swapped = plain.len() - agreeing.count() > lower / 2;
        let rows = [usize::from(are_swapped), usize::from(!are_swapped)].map(|row| rows[row]);
        format!("{},{}", found.word, labels::spell(rows.into_iter().chain(found.labels)))
    }

    fn penalty(&self) -> f64 {
        ((DIGITS * (DIGITS - 1)) as f64).ln()
    }
}

fn plans<'a>(subject: &'a Subject<'a>, kind: Kind) -> Vec<Plan<'a>> {
    /// Against each code that the board lacks.
    const SLIP: f64 = 8.0;
    let (Ok(cells), Some(text)) = (kind.cells(subject.alphabet), labels::digits_of(subject, FEWEST_DIGITS))
    else {
        return Vec::new();
    };
    let sample = &text[..text.len().min(labels::SAMPLE)];
    let chance = labels::chance(sample);
    let weigh = |rows: [u8; 2]| {
        let (digits, mut counts) = (led_by(&rows), vec![0; cells.len()]);
        let found = cut(sample, &kind.codes(&digits));
        let cells: Vec<u8> = found.iter().flatten().copied().collect();
        cells.iter().for_each(|&cell| counts[usize::from(cell)] += 1);
        let cost = chance::of_counts(counts.iter().copied(), counts.len(), 1.0) / NAT;
        let slips = found.len() - cells.len();
        let board = Board { kind, cells, digits };
        (chance - cost - SLIP * slips as f64 - board.penalty(), board)
    };
    let pairs = (0..DIGITS as u8).flat_map(|first| (0..DIGITS as u8).map(move |second| [first, second]));
    // A free search need not know which of the two leads which row, but a word must.
    let pairs = pairs.filter(|[first, second]| first < second || first > second && kind == Kind::Straddling);
    let mut boards: Vec<(f64, Board)> = pairs.map(weigh).collect();
    boards.highest_first(|it| it.0);
    let (best, weight) = (boards[0].0, any_of(boards.iter().map(|it| it.0)));
    let reason = format!(
        "with {} and {} as the starts of pairs, it has a language's counts",
        boards[0].1.digits[0], boards[0].1.digits[1]
    );
    let likely = boards.into_iter().take(2 * TRIED.0).filter(|it| it.0 > best - TRIED.1);
    let mut search = KeyedSearch::weighed(subject, cells, likely);
    search.gives = Gives::Decoded(chance * text.len() as f64 / sample.len() as f64);
    let plans = search.plans(Evidence::new(weight, reason), DIFFICULTY);
    // Words say nothing until the order of the columns is known.
    plans.into_iter().skip(usize::from(kind == Kind::MonomeDinome)).collect()
}
