//! Slidefair and Portax, in which each key letter sets a slide, and a pair goes to the other corners of its rectangle.

use super::KEYWORD;
use super::search::{self, Layout, Tableau};
use super::table::{TABLE, Table};
use crate::ciphers::attack::{Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::pairs::{Paired, in_turn, upright};
use crate::ciphers::square::Cells;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};

const LONGEST_PERIOD: usize = 14;
/// The letters that are searched, and the fewest for each key letter.
const SAMPLE: usize = 336;
const SHORTEST_COLUMN: usize = 6;
/// Against a last letter on its own.
const RAGGED: f64 = 4.0;

pub(in crate::ciphers) static SLIDEFAIR: Cipher = Cipher {
    name: "slidefair",
    title: "Slidefair",
    family: Family::Periodic,
    summary: "A pair is found in the alphabet and under it in the key letter's row of the table, and goes to the other \
              corners of its rectangle. An upright pair moves one to the right.",
    key: &[KEYWORD, TABLE],
    key_form: "a word, then optionally variant or beaufort",
    example: "DIGRAPH",
    frequency: 6,
    apply: |job| {
        let (table, way, size) = (Table::of(job), job.way, job.size());
        apply(
            job,
            |length, period| in_turn(length, period).collect(),
            |pair, key| slidefair(table, way, pair, key, size),
        )
    },
    method: Method::Search(|subject| {
        let plan = |table: Table| {
            let rule = |pair, key| slidefair(table, Way::Decipher, pair, key, subject.size());
            plan(subject, |length, period| in_turn(length, period).collect(), &rule, table.option())
        };
        super::in_every_table(plan)
    }),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static PORTAX: Cipher = Cipher {
    name: "portax",
    title: "Portax",
    family: Family::Periodic,
    summary: "The text is written in two rows under the keyword. Each upright pair goes to the other corners of its \
              rectangle, on a slide with Porta's two halves above and the alphabet in two rows below.",
    key: &[KEYWORD],
    key_form: "a word",
    example: "EASY",
    frequency: 4,
    apply: |job| {
        let half = half_of(job.size())
            .ok_or_else(|| Fault::Key("the alphabet needs an even number of letters".into()))?;
        apply(job, |length, period| upright(length, period).collect(), |pair, key| portax(pair, key, half))
    },
    method: Method::Search(|subject| {
        let Some(half) = half_of(subject.size()) else { return Vec::new() };
        let rule = |pair, key| portax(pair, key, half);
        Vec::from_iter(plan(subject, |length, period| upright(length, period).collect(), &rule, ""))
    }),
    ..Cipher::USUAL
};

/// Pairs the letters of a text of some length under a key of some period.
type Pairing = fn(usize, usize) -> Vec<Paired>;

fn slidefair(table: Table, way: Way, [first, second]: [usize; 2], key: usize, size: usize) -> [usize; 2] {
    let under = |top: usize| table.apply(Way::Encipher, top, key, size);
    if under(first) != second {
        return [table.apply(Way::Decipher, second, key, size), under(first)];
    }
    let top = (first + if way == Way::Encipher { 1 } else { size - 1 }) % size;
    [top, under(top)]
}

fn half_of(size: usize) -> Option<usize> {
    size.is_multiple_of(2).then_some(size / 2)
}

/// It undoes itself.
fn portax([top, bottom]: [usize; 2], key: usize, half: usize) -> [usize; 2] {
    let (slide, is_upper) = (key / 2, top < half);
    let (left, right) =
        (if is_upper { top } else { (top - slide) % half }, (bottom / 2 + half - slide) % half);
    let is_upright = left == right;
    [
        if is_upper != is_upright { right } else { half + (right + slide) % half },
        2 * ((left + slide) % half) + (bottom + usize::from(is_upright)) % 2,
    ]
}

fn apply(
    job: &mut Job,
    pairing: Pairing,
    rule: impl Fn([usize; 2], usize) -> [usize; 2],
) -> Result<String, Fault> {
    let (key, cells) = (job.key.word()?, Cells::row(job.alphabet));
    job.sketch.size = Some(("period", key.len()));
    job.merges = Merges::only(cells.characters.iter().copied(), &[], Spaces::Dropped);
    cells.declare_fillers(job);
    let mut places: Vec<u8> = cells.places(job.text).collect();
    if job.way == Way::Encipher {
        places.resize(places.len().next_multiple_of(2), cells.fillers()[0]);
    }
    let letter = |it: Paired| rule(it.pair.map(|at| places[at].into()), key[it.column].into())[it.side] as u8;
    let changed: Vec<u8> = pairing(places.len(), key.len()).into_iter().map(letter).collect();
    Ok(cells.written(job, changed))
}

fn plan<'a>(
    subject: &'a Subject<'a>,
    pairing: Pairing,
    rule: &dyn Fn([usize; 2], usize) -> [usize; 2],
    option: &str,
) -> Option<Plan<'a>> {
    let (places, size) = (subject.places(usize::MAX), subject.size());
    // Each line of the tableau is one side of a pair.
    let (mut lines, mut numbers) = (Vec::new(), vec![None; 2 * size * size]);
    let mut layout = |period: usize| {
        let mut line = |it: &Paired| {
            let pair = it.pair.map(|at| places[at]);
            *numbers[(pair[0] * size + pair[1]) * 2 + it.side].get_or_insert_with(|| {
                lines.push((pair, it.side));
                lines.len() - 1
            })
        };
        let paired = pairing(places.len().min(SAMPLE + 2 * LONGEST_PERIOD), period);
        let (ticks, lines): (Vec<_>, Vec<_>) =
            paired.iter().take(SAMPLE).map(|it| (it.column, line(it))).unzip();
        Layout::new(period, &ticks, &lines, option)
    };
    let layouts: Vec<Layout> =
        (1..=LONGEST_PERIOD.min(places.len() / SHORTEST_COLUMN)).map(&mut layout).collect();
    let tableau = Tableau::new(subject, lines.len(), |line, key| rule(lines[line].0, key)[lines[line].1]);
    let mut plan = search::plan(subject, tableau, layouts.into_iter())?;
    plan.evidence.weight -= if places.len().is_multiple_of(2) { 0.0 } else { RAGGED };
    Some(plan)
}
