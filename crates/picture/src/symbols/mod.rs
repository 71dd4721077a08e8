//! Writing in any alphabet: each way to cut it into glyphs, and to cluster those, is a rival.

mod clusters;
mod cuts;
mod likeness;

use rayon::prelude::*;

use self::clusters::{Level, Tree};
use self::cuts::{Cell, Gap, Sheet};
use self::likeness::{Look, Shapes};
use crate::page::{Blot, Frame, Ink, Sums, blots, quantile};
use crate::{Glyph, Script, Transcription};

/// Fewer glyphs are no writing, and more are a pattern, or too many to compare.
const GLYPHS: std::ops::RangeInclusive<usize> = 8..=2000;
const MOST_RIVALS: usize = 20;
/// A blot of fewer pixels is dust.
const DUST: usize = 3;
/// The chance that two letters of prose are the same, and the letters in its usual word.
const COINCIDENCE: f32 = 0.068;
const WORD: f32 = 4.4;
/// A cell so many times as wide as the usual one may hold two glyphs.
const DOUBLE: f32 = 1.8;
/// The chance that a line in other glyphs is a heading.
const TRUE_HEADING: f64 = 0.85;
/// Few puzzles have fewer glyphs, but a cut into whole words does.
const SHORT: f32 = 60.0;

pub(crate) fn read(ink: &Ink, blots: &[Blot]) -> Vec<Transcription> {
    let Some(frame) = Frame::of(blots) else { return Vec::new() };
    let (sheet, sums) = (Sheet::new(&frame, blots), Sums::of(&frame.view(&ink.plane)));
    let cuts: Vec<Vec<Cell>> =
        sheet.cuts().into_iter().filter(|cut| GLYPHS.contains(&cut.len()) && !is_into_words(cut)).collect();
    tracing::debug!(glyphs = ?Vec::from_iter(cuts.iter().map(Vec::len)), "cut");
    let tasks: Vec<(&Vec<Cell>, Look)> =
        cuts.iter().flat_map(|cut| [(cut, Look::Fine), (cut, Look::Loose)]).collect();
    let cluster = |&(cut, look): &(&Vec<Cell>, Look)| -> Vec<Transcription> {
        let shapes = Shapes::new(cut, &sums, look);
        let levels = Tree::new(shapes.distances(), cut.len()).levels();
        levels
            .iter()
            .flat_map(|level| rivals(cut, level, &frame))
            .map(|it| Transcription { promise: it.promise - look.penalty(), ..it })
            .collect()
    };
    let mut rivals: Vec<Transcription> = tasks.par_iter().map(cluster).collect::<Vec<_>>().concat();
    rivals.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    let mut seen = std::collections::HashSet::new();
    let different = rivals.into_iter().filter(|rival| seen.insert(rival.to_string())).take(MOST_RIVALS);
    different.inspect(|it| tracing::debug!(it.promise, glyphs = it.glyphs.len(), "rival")).collect()
}

/// Whether the cells are wide, and of many widths, as words are and glyphs are not.
fn is_into_words(cut: &[Cell]) -> bool {
    const WIDE: f32 = 2.0;
    let size = |axis: usize, share: f32| quantile(cut.iter().map(|cell| cell.size()[axis]), share);
    cut.len() < SHORT as usize && size(0, 0.5) > WIDE * size(1, 0.8) && size(0, 0.85) > WIDE * size(0, 0.15)
}

/// The blots that are no dust, no stain, and no border or rule.
pub(crate) fn glyph_like(ink: &Ink) -> Vec<Blot> {
    /// A blot is a border if it spans this share of the picture, and is so many times the usual size.
    const BORDER: (f32, f32) = (0.4, 5.0);
    let strength = ink.strength();
    let (clear, faint) = strength.thresholds();
    let mut blots = blots(&strength, clear.min(faint.max(clear / 3.0)));
    blots.retain(|blot| blot.pixels.len() >= DUST && blot.strongest > (1.5 * faint).min(clear));
    let usual = quantile(blots.iter().map(|blot| blot.size[0].max(blot.size[1])), 0.8);
    let whole = [strength.width, strength.height].map(|it| it as f32);
    blots.retain(|blot| (0..2).all(|axis| blot.size[axis] < (BORDER.0 * whole[axis]).max(BORDER.1 * usual)));
    blots
}

/// The text of one level, and the same without a heading or with punctuation where it seems to have those.
fn rivals(cut: &[Cell], level: &Level, frame: &Frame) -> Vec<Transcription> {
    let whole: Vec<(&Cell, usize)> = cut.iter().zip(level.symbols.iter().copied()).collect();
    let bare = without_headings(&whole);
    let texts =
        [(bare.len() < whole.len() && 3 * bare.len() > 2 * whole.len()).then_some(&bare), Some(&whole)]
            .into_iter()
            .flatten();
    let with_marks = |text: &Vec<(&Cell, usize)>| {
        let marks = marks(text);
        let own = marks.iter().any(Option::is_some).then(|| written(text, &marks, level, frame));
        own.into_iter().chain([written(text, &[], level, frame)])
    };
    // What was left out may have been part of the message.
    let doubted = |it: Transcription| {
        let sureness = it.sureness * if it.glyphs.len() < cut.len() { TRUE_HEADING } else { 1.0 };
        Transcription { sureness, ..it }
    };
    texts.flat_map(with_marks).map(doubted).collect()
}

/// A first or last line whose glyphs are mostly found nowhere else is in another script.
fn without_headings<'c>(text: &[(&'c Cell, usize)]) -> Vec<(&'c Cell, usize)> {
    const FEWEST_LINES: usize = 2;
    let mut lines: Vec<_> = text.chunk_by(|_, next| next.0.gap != Gap::Line).collect();
    let is_foreign = |lines: &[&[(&Cell, usize)]], own: usize| {
        let is_elsewhere =
            |symbol: usize| (0..lines.len()).any(|it| it != own && lines[it].iter().any(|it| it.1 == symbol));
        3 * lines[own].iter().filter(|it| is_elsewhere(it.1)).count() < lines[own].len()
            && lines[own].len() > 2
    };
    while lines.len() > FEWEST_LINES
        && let Some(foreign) = [0, lines.len() - 1].into_iter().find(|&own| is_foreign(&lines, own))
    {
        lines.remove(foreign);
    }
    lines.concat()
}

/// For each symbol, the mark that it is if it is small and only ever ends a word, or is small, high and rare.
fn marks(text: &[(&Cell, usize)]) -> Vec<Option<char>> {
    /// A mark is under this share of the usual glyph's width and height.
    const SMALL: f32 = 0.45;
    let usual = [0, 1].map(|axis| quantile(text.iter().map(|it| it.0.size()[axis]), 0.5));
    let ends_word = |at: usize| {
        text.get(at + 1).is_none_or(|next| next.0.gap != Gap::Letter) && text[at].0.gap == Gap::Letter
    };
    let mark = |symbol: usize| {
        let places: Vec<usize> = (0..text.len()).filter(|&at| text[at].1 == symbol).collect();
        let cell = text[*places.first()?].0;
        match (0..2).all(|axis| cell.size()[axis] < SMALL * usual[axis]) {
            true if places.iter().all(|&at| ends_word(at)) => {
                Some(if cell.size()[1] > 1.4 * cell.size()[0] { ',' } else { '.' })
            }
            true if cell.rise() > usual[1] / 5.0 && 30 * places.len() < text.len() => Some('\''),
            _ => None,
        }
    };
    (0..=text.iter().map(|it| it.1).max().unwrap_or(0)).map(mark).collect()
}

fn written(text: &[(&Cell, usize)], marks: &[Option<char>], level: &Level, frame: &Frame) -> Transcription {
    // Symbols are numbered as they come, and counted.
    let (mut counts, mut glyphs) = (Vec::<(usize, f32)>::new(), Vec::<Glyph>::new());
    for &(cell, symbol) in text {
        let mark = marks.get(symbol).copied().flatten();
        let name = mark.map(String::from).unwrap_or_else(|| {
            let number = counts.iter().position(|it| it.0 == symbol).unwrap_or(counts.len());
            counts.extend((number == counts.len()).then_some((symbol, 0.0)));
            counts[number].1 += 1.0;
            (number + 1).to_string()
        });
        let gap = match (glyphs.last(), cell.gap) {
            (None, _) => "",
            (Some(last), Gap::Letter) if mark.is_some() || last.name.parse::<usize>().is_err() => "",
            (_, Gap::Letter) => "-",
            (_, Gap::Word) => " ",
            (_, Gap::Line) => "\n",
        };
        glyphs.push(Glyph {
            gap: gap.into(),
            name,
            middle: frame.in_picture(cell.middle()),
            size: cell.size(),
        });
    }
    let (length, kinds) = (counts.iter().map(|it| it.1).sum::<f32>(), counts.len() as f32);
    let coincidence = (counts.iter().map(|it| it.1 * (it.1 - 1.0)).sum::<f32>() + 1.0)
        / (length * (length - 1.0) + 1.0 / COINCIDENCE);
    let words = text.iter().filter(|it| it.0.gap != Gap::Letter).count().max(1) as f32;
    let has_words = text.iter().any(|it| it.0.gap == Gap::Word);
    let width = quantile(text.iter().map(|it| it.0.size()[0]), 0.6);
    let doubles = text.iter().filter(|it| it.0.size()[0] > DOUBLE * width).count() as f32;
    let promise = 4.0 * level.clearness.min(3.0).ln()
        - 15.0 * doubles / length
        - 3.0 * (SHORT / length).ln().max(0.0)
        - 20.0 * (coincidence / COINCIDENCE).ln().powi(2).min((coincidence / COINCIDENCE).ln().abs())
        - if has_words { 12.0 * (length / words / WORD).ln().powi(2) } else { 3.5 }
        - 0.5 * (kinds - 25.0).max(0.0).sqrt() * (kinds / length * 5.0);
    // Glyphs that are twice as far from any other symbol as from their own are all but surely placed.
    let sureness = f64::from(1.0 - level.clearness.powi(-6)).clamp(0.2, 0.999);
    Transcription {
        script: Script::Symbols,
        glyphs,
        sureness,
        clarity: sureness,
        promise,
        doubts: Vec::new(),
        angle: frame.angle,
    }
}
