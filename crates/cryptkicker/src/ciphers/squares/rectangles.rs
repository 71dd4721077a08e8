//! Four-square and two-square, in which a pair of letters goes to the other corners of its rectangle.

use std::ops::Range;

use rand::Rng;

use super::{Celled, evidence};
use crate::ciphers::attack::{Evidence, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Annealing, Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::keys::joined;
use crate::ciphers::square::CELLS;
use crate::ciphers::square::{Cells, Square, swapping};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;

/// How far these ciphers flatten letter counts.
const EVENNESS: f64 = 4.5;
/// In a shorter text some wrong words read better, and in a longer one annealing finds them sooner.
const FOR_WORDS: Range<usize> = 40..300;
const DIFFICULTY: Difficulty = Difficulty {
    slowness: 1.0,
    fewest: (80, 140),
    phrases: Annealing { steps: 3000, walks: 64, temperature: 33.0 },
    free: Annealing { steps: 15_000, walks: 12, temperature: 20.0 },
};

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
        Self { pairs, layout, way, straight: Square::keyed(0..0, cells.len()), lines: cells.lines() }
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

    fn write(&self, key: &[Square; 2], namer: &mut Namer) -> String {
        joined(&[&namer.names(key), if self.layout == Layout::Horizontal { "horizontal" } else { "" }])
    }

    /// Two squares may swap the lines that they share together, and the others apart.
    fn turn(&self, key: &mut [Square; 2], side: usize, random: &mut Random) {
        let [a, b, choice] = [side, side, 3].map(|count| random.random_range(0..count));
        let swapped = swapping(a, b);
        let are_rows = (choice < 2) == (self.layout == Layout::Vertical);
        for (number, square) in key.iter_mut().enumerate() {
            if self.layout != Layout::Four && (choice == 2 || choice == number) {
                square.swap_lines(side, are_rows, &swapped);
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
    let scheme = Rectangles::new(super::in_pairs(&places, &cells, job.way), layout, job.way, &cells);
    Ok(super::apply(job, &cells, &scheme, &key))
}

fn plans<'a>(subject: &'a Subject<'a>, layouts: &[Layout]) -> Vec<Plan<'a>> {
    super::plans(subject, EVENNESS, |Celled { cells, places, weight, .. }| {
        let weight = weight + evidence::of_pairs(subject, &places);
        let evidence = Evidence::new(weight, "its pairs repeat, and it lacks a letter");
        let scheme =
            |&layout: &Layout| Rectangles::new(places.as_chunks().0.to_vec(), layout, Way::Decipher, &cells);
        let schemes = layouts.iter().map(scheme).collect();
        let plans = KeyedSearch::new(subject, cells, schemes).plans(evidence, DIFFICULTY);
        plans.into_iter().skip(usize::from(!FOR_WORDS.contains(&places.len()))).collect()
    })
}
