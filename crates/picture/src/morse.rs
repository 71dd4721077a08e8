//! Dots and dashes, which are named by their shapes at any size.

use crate::page::{Blot, Frame, parting, quantile};
use crate::{Glyph, Script, Transcription};

const FEWEST_MARKS: usize = 12;
/// The share of the blots that must be marks, and the least that dots and that dashes each have.
const MARKS: f32 = 0.95;
const EACH: f32 = 0.12;
/// Where slashes have this share, they part the letters and spaces mean nothing.
const SLASHED: f32 = 0.15;
/// A mark is on another line if it is lower than the last by so many times a dot's size.
const NEXT_LINE: f32 = 2.6;
/// Gaps between words are at least so many times those between letters.
const WORD_GAP: f32 = 1.6;
/// No letter or digit has more marks.
const LONGEST_LETTER: usize = 6;

struct Mark {
    name: char,
    /// In the frame.
    middle: [f32; 2],
    size: [f32; 2],
}

fn name(blot: &Blot) -> Option<char> {
    let ([width, height], filled) = (blot.size, blot.pixels.len() as f32 / blot.size[0] / blot.size[1]);
    match width / height {
        1.7.. if filled > 0.5 => Some('-'),
        0.6..1.7 if filled > 0.6 => Some('.'),
        ..0.7 if filled < 0.55 || width < height / 4.0 => Some('/'),
        _ => None,
    }
}

pub(crate) fn read(blots: &[Blot]) -> Option<Transcription> {
    let share =
        |own: char| blots.iter().filter(|it| name(it) == Some(own)).count() as f32 / blots.len() as f32;
    let [dots, dashes, slashes] = ['.', '-', '/'].map(share);
    if blots.len() < FEWEST_MARKS
        || dots + dashes + slashes < MARKS
        || dots.min(dashes) < EACH
        || slashes > 2.0 * SLASHED
    {
        return None;
    }
    let frame = Frame::of(blots)?;
    let mark = |blot: &Blot| {
        let middle = frame.level([0, 1].map(|axis| blot.corner[axis] + blot.size[axis] / 2.0));
        Some(Mark { name: name(blot)?, middle, size: blot.size })
    };
    let mut marks = Vec::from_iter(blots.iter().filter_map(mark));
    let usual =
        |own: char, share| quantile(marks.iter().filter(|it| it.name == own).map(|it| it.size[0]), share);
    let (dot, dash) = (usual('.', 0.5), usual('-', 0.3));
    marks.sort_by(|a, b| a.middle[1].total_cmp(&b.middle[1]));
    let mut lines = Vec::from_iter(marks.chunk_by_mut(|a, b| b.middle[1] - a.middle[1] < NEXT_LINE * dot));
    lines.iter_mut().for_each(|line| line.sort_by(|a, b| a.middle[0].total_cmp(&b.middle[0])));

    let gap =
        |pair: &[Mark]| pair[1].middle[0] - pair[0].middle[0] - (pair[0].size[0] + pair[1].size[0]) / 2.0;
    let gaps = || {
        lines.iter().flat_map(|line| line.windows(2)).filter(|it| it.iter().all(|it| it.name != '/')).map(gap)
    };
    let widest = quantile(gaps(), 0.8);
    let letter = if slashes > SLASHED { f32::MAX } else { parting(gaps().map(|own| own.min(widest))) };
    let word = WORD_GAP * quantile(gaps().filter(|&own| own > letter), 0.4).max(letter.min(1e6));
    let mut glyphs = Vec::new();
    for line in &lines {
        for (at, mark) in line.iter().enumerate() {
            let before = match at.checked_sub(1).map(|last| (gap(&line[last..]), line[last].name)) {
                None if glyphs.is_empty() => "",
                None => "\n",
                Some((_, last)) if [last, mark.name].contains(&'/') && slashes <= SLASHED => " ",
                Some((own, _)) if own > word => " / ",
                Some((own, _)) if own > letter => " ",
                Some(_) => "",
            };
            // Dashes may touch.
            let count = if mark.name == '-' { (mark.size[0] / dash).round().max(1.0) as usize } else { 1 };
            let (name, middle) = (mark.name.to_string().repeat(count), frame.in_picture(mark.middle));
            glyphs.push(Glyph { gap: before.into(), name, middle, size: mark.size });
        }
    }
    let sureness = f64::from(dots + dashes + slashes).powi(blots.len() as i32).min(0.99);
    let text = Transcription {
        script: Script::Morse,
        glyphs,
        sureness,
        clarity: 1.0,
        promise: 0.0,
        doubts: Vec::new(),
        angle: frame.angle,
    };
    let lengths =
        Vec::from_iter(text.to_string().split([' ', '/', '\n']).map(str::len).filter(|&length| length > 0));
    let overlong = lengths.iter().filter(|&&length| length > LONGEST_LETTER).count();
    (20 * overlong < lengths.len() && lengths.iter().any(|&length| length > 2)).then_some(text)
}
