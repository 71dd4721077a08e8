//! Print: Latin letters, digits, and dots and dashes, named a line at a time so that they may touch.

mod lines;
mod network;

use ndarray::Array2;
use rayon::prelude::*;

use self::lines::{Block, Line};
use self::network::{CHARACTERS, NO_LETTER, scores};
use crate::page::{Ink, Plane};
use crate::{Glyph, Script, Transcription};

/// The lines that show whether a block is print at all, and the clarity that they need.
const PROBED: usize = 3;
const LEAST_CLARITY: f64 = 0.6;
/// From this clarity, nothing else is tried.
const PLAIN_CLARITY: f64 = 0.95;
/// A line that is this much less clear than the block is an ornament.
const ORNAMENT: f64 = 0.25;
/// Lines further apart than so many of their pitch are in different blocks, and paragraphs from the second number.
const BETWEEN_BLOCKS: f32 = 3.4;
const BETWEEN_PARAGRAPHS: f32 = 1.6;
const FEWEST_CHARACTERS: usize = 4;

/// A character of a line.
struct Read {
    character: char,
    column: f32,
    /// The probability that it is that, in either case.
    sureness: f64,
}

/// Capitals, small letters, digits, the marks of prose and of Morse, and the rest.
fn kind(character: char) -> usize {
    match character {
        'A'..='Z' => 0,
        'a'..='z' => 1,
        '0'..='9' => 2,
        ' ' | '.' | ',' | '\'' | '-' | NO_LETTER => 3,
        _ => 4,
    }
}

/// The likeliest class at each column, without its repeats. Each kind of character has a `bias`.
fn decode(scores: &Array2<f32>, bias: [f32; 5]) -> Vec<Read> {
    let (characters, mut line, mut last) = (Vec::from_iter(CHARACTERS.chars()), Vec::<Read>::new(), None);
    for (column, scores) in scores.rows().into_iter().enumerate() {
        let weighed =
            || characters.iter().zip(scores.iter().skip(1)).map(|(&it, score)| (it, score + bias[kind(it)]));
        // The bias says which character it is, and not whether there is one.
        let is_between = scores.iter().skip(1).map(|score| (score - scores[0]).exp()).sum::<f32>() < 1.0;
        let Some((character, best)) = weighed().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| !is_between)
        else {
            last = None;
            continue;
        };
        let share = |is_own: &dyn Fn(char) -> bool| {
            weighed().filter(|it| is_own(it.0)).map(|it| f64::from(it.1 - best).exp()).sum::<f64>()
        };
        let sureness = if character == NO_LETTER {
            0.0
        } else {
            share(&|it| it.eq_ignore_ascii_case(&character)) / share(&|_| true)
        };
        let own = Read { character, column: column as f32 + 0.5, sureness };
        // Two characters are never as near as neighbouring columns, unless one is a space.
        match (last.replace(character), line.last_mut()) {
            (Some(last), Some(known)) if (last == ' ') == (character == ' ') => {
                if sureness > known.sureness {
                    *known = own;
                }
            }
            _ => line.push(own),
        }
    }
    line
}

fn clarity<'r>(reads: impl Iterator<Item = &'r Read> + Clone) -> f64 {
    let marks = reads.filter(|read| read.character != ' ');
    marks.clone().map(|read| read.sureness).sum::<f64>() / marks.count().max(1) as f64
}

/// A page of capitals has no 0 for O, and a page of digits no l for 1.
fn bias(reads: &[Read]) -> [f32; 5] {
    let share = |own: usize| {
        reads.iter().filter(|it| kind(it.character) == own).count() as f32 / reads.len().max(1) as f32
    };
    std::array::from_fn(|own| if own == 3 { 0.0 } else { (10.0 * share(own) + 0.005).min(1.0).ln() * 1.5 })
}

pub(crate) fn read(colours: &Plane<3>, ink: &Ink) -> Option<Transcription> {
    let block = Block::find(colours, ink)?;
    let score = |lines: Vec<&Line>| -> Vec<Array2<f32>> {
        lines.into_par_iter().map(|it| scores(block.strip(it))).collect()
    };
    let unbiased = |scores: &[Array2<f32>]| Vec::from_iter(scores.iter().flat_map(|it| decode(it, [0.0; 5])));
    let mut fullest = Vec::from_iter(&block.lines);
    fullest.sort_by_key(|line| std::cmp::Reverse(line.ink));
    // The very fullest may be a heading.
    let probed = fullest.iter().skip(fullest.len() / 4).take(PROBED).copied().collect();
    if clarity(unbiased(&score(probed)).iter()) < LEAST_CLARITY {
        return None;
    }
    let scores = score(block.lines.iter().collect());
    let bias = bias(&unbiased(&scores));
    let mut lines: Vec<(&Line, Vec<Read>)> =
        block.lines.iter().zip(scores.iter().map(|it| decode(it, bias))).collect();
    let usual = clarity(lines.iter().flat_map(|line| &line.1));
    lines.retain(|(_, reads)| clarity(reads.iter()) > usual - ORNAMENT);
    let blocks = lines.chunk_by(|a, b| b.0.middle - a.0.middle < BETWEEN_BLOCKS * block.pitch);
    let lines = blocks.max_by_key(|lines| lines.iter().map(|line| line.1.len()).sum::<usize>())?;
    Some(written(&block, lines)).filter(|it| it.glyphs.len() >= FEWEST_CHARACTERS)
}

fn written(block: &Block, lines: &[(&Line, Vec<Read>)]) -> Transcription {
    /// The width and the height of a letter, in the reader's pixels.
    const SIZE: [f32; 2] = [11.0, 15.0];
    let reads = || lines.iter().flat_map(|line| &line.1);
    let count = |own: usize| reads().filter(|read| kind(read.character) == own).count();
    let (is_in_capitals, mut glyphs, mut above) = (count(0) > 12 * count(1), Vec::new(), None);
    for (line, reads) in lines {
        let mut gap = match above.replace(line.middle) {
            None => "",
            Some(above) if line.middle - above > BETWEEN_PARAGRAPHS * block.pitch => "\n\n",
            Some(_) => "\n",
        };
        for (at, read) in reads.iter().enumerate() {
            if [' ', NO_LETTER].contains(&read.character) {
                gap = if gap.is_empty() && at > 0 && read.character == ' ' { " " } else { gap };
                continue;
            }
            let name = if is_in_capitals { read.character.to_ascii_uppercase() } else { read.character };
            let middle = block.frame.in_picture([block.along(line, read.column), line.middle]);
            glyphs.push(Glyph {
                gap: std::mem::take(&mut gap).into(),
                name: name.into(),
                middle,
                size: SIZE.map(|it| it * block.scale),
            });
        }
    }
    let sureness =
        reads().map(|read| if read.character == NO_LETTER { 0.5 } else { read.sureness }).product();
    Transcription {
        script: Script::Print,
        glyphs,
        sureness,
        clarity: clarity(reads()),
        angle: block.frame.angle,
    }
}

/// Whether it is so clear that it cannot be symbols which merely look like a few letters or marks.
pub(crate) fn is_plainly_print(text: &Transcription) -> bool {
    /// More glyphs than this take long to compare, and are hardly ever symbols.
    const LONG: usize = 600;
    const FEWEST_KINDS: usize = 14;
    let kinds = std::collections::HashSet::<&str>::from_iter(text.glyphs.iter().map(|glyph| &*glyph.name));
    text.glyphs.len() > LONG
        || text.clarity > PLAIN_CLARITY && kinds.len() >= FEWEST_KINDS.min(text.glyphs.len() / 2)
}
