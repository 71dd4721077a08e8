//! Print: Latin letters, digits, and dots and dashes, named a line at a time so that they may touch.

mod characters;
mod doubts;
mod groups;
mod letters;
mod lines;
mod network;

use ndarray::Array2;
use rayon::prelude::*;

use self::characters::{Habits, Read, clarity, kind};
use self::lines::{Block, Line};
use self::network::{NO_LETTER, scores};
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
/// A page is busy if ink of the first strength covers the second share of it.
const BUSY: (f32, f32) = (0.15, 0.15);
const FEWEST_CHARACTERS: usize = 4;

/// A line with its characters, and the reader's scores.
type ReadLine<'b> = (&'b Line, Vec<Read>, &'b Array2<f32>);

/// On a busy page, the ink may have been taken the wrong way round.
pub(crate) fn read(colours: &Plane<3>, ink: &Ink) -> Option<Transcription> {
    let own = read_in(colours, ink);
    let is_busy = || {
        ink.plane.values.iter().step_by(7).filter(|it| it[1] > BUSY.0).count() as f32 * 7.0
            > BUSY.1 * ink.plane.values.len() as f32
    };
    let other = (!own.as_ref().is_some_and(is_plainly_print) && is_busy())
        .then(|| read_in(colours, &ink.reversed(colours)));
    let worth = |text: &Transcription| text.clarity.powi(8) * text.glyphs.len() as f64;
    own.into_iter().chain(other.flatten()).max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

fn read_in(colours: &Plane<3>, ink: &Ink) -> Option<Transcription> {
    let block = Block::find(colours, ink)?;
    let score = |lines: Vec<&Line>| -> Vec<Array2<f32>> {
        lines.into_par_iter().map(|it| scores(block.strip(it))).collect()
    };
    let mut fullest = Vec::from_iter(&block.lines);
    fullest.sort_by_key(|line| std::cmp::Reverse(line.ink));
    // The very fullest may be a heading.
    let probed = fullest.iter().skip(fullest.len() / 4).take(PROBED).copied().collect();
    if clarity(Vec::from_iter(score(probed).iter().flat_map(|it| Habits::default().read(it))).iter())
        < LEAST_CLARITY
    {
        return None;
    }
    let scores = score(block.lines.iter().collect());
    let habits = Habits::of(&scores);
    let mut lines: Vec<ReadLine> =
        block.lines.iter().zip(&scores).map(|(line, it)| (line, habits.read(it), it)).collect();
    let usual = clarity(lines.iter().flat_map(|line| &line.1));
    lines.retain(|(_, reads, _)| clarity(reads.iter()) > usual - ORNAMENT);
    let blocks = lines.chunk_by(|a, b| b.0.middle - a.0.middle < BETWEEN_BLOCKS * block.pitch);
    let lines = blocks.max_by_key(|lines| lines.iter().map(|line| line.1.len()).sum::<usize>())?;
    Some(written(&block, lines)).filter(|it| it.glyphs.len() >= FEWEST_CHARACTERS)
}

fn written(block: &Block, lines: &[ReadLine]) -> Transcription {
    /// The width and the height of a letter, in the reader's pixels.
    const SIZE: [f32; 2] = [11.0, 15.0];
    let reads = || lines.iter().flat_map(|line| &line.1);
    let count = |own: usize| {
        // These look the same in either case.
        let is_telling = |read: &&Read| !"copsuvwxz".contains(read.character.to_ascii_lowercase());
        reads().filter(is_telling).filter(|read| kind(read.character) == own).count()
    };
    let (is_in_capitals, mut glyphs, mut above) = (count(0) > 12 * count(1), Vec::new(), None);
    let mut doubts = Vec::new();
    for (line, reads, scores) in lines {
        let blank = |column| Glyph {
            gap: String::new(),
            name: String::new(),
            middle: block.frame.in_picture([block.along(line, column), line.middle]),
            size: SIZE.map(|it| it * block.scale),
        };
        doubts.extend(doubts::of(scores, reads, blank));
        let mut gap = match above.replace(line.middle) {
            None => "",
            Some(above) if line.middle - above > BETWEEN_PARAGRAPHS * block.pitch => "\n\n",
            Some(_) => "\n",
        };
        for (at, read) in reads.iter().enumerate() {
            if !read.is_glyph() {
                gap = if gap.is_empty() && at > 0 && read.character == ' ' { " " } else { gap };
                continue;
            }
            let name = if is_in_capitals { read.character.to_ascii_uppercase() } else { read.character };
            glyphs.push(Glyph {
                gap: std::mem::take(&mut gap).into(),
                name: name.into(),
                ..blank(read.column)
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
        promise: 0.0,
        doubts,
        angle: block.frame.angle,
    }
}

/// Whether it is so clear that it cannot be symbols which merely look like a few letters or marks.
pub(crate) fn is_plainly_print(text: &Transcription) -> bool {
    /// More glyphs than this take long to compare, and are hardly ever symbols.
    const LONG: usize = 600;
    const FEWEST_KINDS: usize = 14;
    text.glyphs.len() > LONG
        || text.clarity > PLAIN_CLARITY && text.kinds() >= FEWEST_KINDS.min(text.glyphs.len() / 2)
}
