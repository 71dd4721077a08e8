//! Four-square and two-square, in which a pair of letters goes to the other corners of its rectangle.

use std::ops::Range;
use std::sync::Arc;

use rand::Rng;

use super::search::{Annealing, Scheme, SquareSearch};
use super::{Celled, evidence};
use crate::ciphers::attack::at_stage;
use crate::ciphers::attack::{Evidence, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::keys::joined;
use crate::ciphers::square::CELLS;
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;

/// How far these ciphers flatten letter counts.
const EVENNESS: f64 = 4.5;
/// The lengths for which each search is made. In a shorter text some wrong key reads better, and in a longer one
/// annealing finds words sooner.
const FOR_WORDS: Range<usize> = 40..300;
const FOR_FREE_KEY: Range<usize> = 140..usize::MAX;
const ANNEALINGS: [Annealing; 3] = [
    Annealing { steps: 15_000, walks: 12, temperature: 20.0 },
    Annealing { steps: 25_000, walks: 24, temperature: 20.0 },
    Annealing { steps: 100_000, walks: 32, temperature: 20.0 },
];

pub(in crate::ciphers) static FOUR_SQUARE: Cipher = Cipher {
    name: "four-square",
    title: "four-square",
    family: Family::Squares,
    summary: "A pair is found in two plain squares, and read off the other corners of its rectangle, in two keyed ones.",
    key: &[
        Part::new("upper word", Word).usually(6, 9).optional(),
        Part::new("lower word", Word).usually(6, 9).optional(),
        CELLS,
    ],
    key_form: "two words, then optionally no-k, no-q, no-w, no-z or 6x6",
    example: "GARDEN,WINTER",
    frequency: 18,
    apply: |job| apply(job, Layout::Four),
    method: Method::Search(|subject| plans(subject, &[Layout::Four])),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static TWO_SQUARE: Cipher = Cipher {
    name: "two-square",
    title: "two-square",
    family: Family::Squares,
    summary: "A pair is found in two keyed squares, one above the other or with horizontal side by side, and goes \
              to the other corners of its rectangle.",
    key: &[
        Part::new("first word", Word).usually(6, 9).optional(),
        Part::new("second word", Word).usually(6, 9).optional(),
        Part::variant(&["horizontal"]),
        CELLS,
    ],
    key_form: "two words, then any of horizontal, and no-k, no-q, no-w, no-z or 6x6",
    example: "GARDEN,WINTER",
    frequency: 11,
    apply: |job| {
        let layout = if job.key.option("horizontal") { Layout::Horizontal } else { Layout::Vertical };
        apply(job, layout)
    },
    method: Method::Search(|subject| plans(subject, &[Layout::Vertical, Layout::Horizontal])),
    ..Cipher::USUAL
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Four,
    Vertical,
    Horizontal,
}

struct Rectangles {
    pairs: Vec<[u8; 2]>,
    layout: Layout,
    way: Way,
    straight: Square,
    /// For each cell, the first cell of its row, and its column.
    lines: [[u8; 2]; 64],
}

impl Rectangles {
    fn new(pairs: Vec<[u8; 2]>, layout: Layout, way: Way, cells: &Cells) -> Self {
        let lines =
            std::array::from_fn(|cell| [cell - cell % cells.side, cell % cells.side].map(|it| it as u8));
        Self { pairs, layout, way, straight: Square::keyed(0..0, cells.len()), lines }
    }
}

impl Scheme<2> for Rectangles {
    fn len(&self) -> usize {
        2 * self.pairs.len()
    }

    #[inline]
    fn reader<'k>(&'k self, [first, second]: &'k [Square; 2]) -> impl Fn(usize) -> [u8; 2] + 'k {
        let (plain, cipher) = match self.layout {
            Layout::Four => ([&self.straight; 2], [first, second]),
            Layout::Vertical => ([first, second], [first, second]),
            Layout::Horizontal => ([first, second], [second, first]),
        };
        let (from, to) = if self.way == Way::Encipher { (plain, cipher) } else { (cipher, plain) };
        move |at| {
            let [a, b] = [0, 1].map(|side| self.lines[from[side].cell(self.pairs[at][side])]);
            [to[0].at((a[0] + b[1]).into()), to[1].at((b[0] + a[1]).into())]
        }
    }

    fn write(&self, words: &[String; 2], _: &[Square; 2], _: &Cells) -> String {
        joined(&[&words.join(","), if self.layout == Layout::Horizontal { "horizontal" } else { "" }])
    }

    /// Two squares may swap the lines that they share together, and the others apart.
    fn turn(&self, key: &mut [Square; 2], side: usize, random: &mut Random) {
        let [a, b, choice] = [side, side, 3].map(|count| random.random_range(0..count));
        let swapped = |line: usize| {
            if line == a {
                b
            } else if line == b {
                a
            } else {
                line
            }
        };
        let are_rows = (choice < 2) == (self.layout == Layout::Vertical);
        for (number, square) in key.iter_mut().enumerate() {
            if self.layout != Layout::Four && (choice == 2 || choice == number) {
                square.rearrange(side * side, |cell| match are_rows {
                    true => swapped(cell / side) * side + cell % side,
                    false => cell - cell % side + swapped(cell % side),
                });
            }
        }
    }
}

fn apply(job: &mut Job, layout: Layout) -> Result<String, Fault> {
    let cells = Cells::of(job);
    cells.declare_fillers(job);
    if job.key.len() < 2 {
        return Err(Fault::Key("it takes a word for each square".into()));
    }
    let key = [cells.keyed(job)?, cells.keyed(job)?];
    let places: Vec<u8> = cells.places(job.text).collect();
    if job.way == Way::Decipher {
        let scheme = Rectangles::new(places.as_chunks().0.to_vec(), layout, job.way, &cells);
        return Ok(super::decipher(job, &cells, &scheme, &key));
    }
    let scheme = Rectangles::new(super::in_pairs(&places, &cells), layout, job.way, &cells);
    Ok(cells.spell(&super::search::plain(&scheme, &key).collect::<Vec<_>>()))
}

fn plans<'a>(subject: &'a Subject<'a>, layouts: &[Layout]) -> Vec<Plan<'a>> {
    let Some(Celled { cells, places, weight, penalty }) = Celled::all(subject, EVENNESS).into_iter().next()
    else {
        return Vec::new();
    };
    let evidence =
        Evidence::new(weight + evidence::of_blocks(&places, 2), "its pairs repeat, and it lacks a letter");
    let scheme =
        |&layout: &Layout| Rectangles::new(places.as_chunks().0.to_vec(), layout, Way::Decipher, &cells);
    let schemes = layouts.iter().map(scheme).collect();
    let words = Arc::new(SquareSearch::new(subject, cells, schemes));
    let (search, count) = (words.clone(), layouts.len() as f64);
    let by_words = move |stage: usize, budget: &_| match stage {
        0 => words.word_pairs(false, 0..2, budget),
        1 => words.word_pairs(false, 2..12, budget),
        _ => words.word_pairs(true, 0..6, budget),
    };
    let anneal = move |stage: usize, budget: &_| search.anneal(at_stage(&ANNEALINGS, stage), stage, budget);
    let plans = [
        (FOR_WORDS, Plan::new(evidence.clone(), [4e4, 2e5, 1e6].map(|work| work * count), by_words)),
        (
            FOR_FREE_KEY,
            Plan::new(evidence, ANNEALINGS.map(|annealing| annealing.work(places.len())), anneal)
                .by_luck()
                .endless(),
        ),
    ];
    plans
        .into_iter()
        .filter(|(lengths, _)| lengths.contains(&places.len()))
        .map(|(_, plan)| plan.penalised(penalty))
        .collect()
}
