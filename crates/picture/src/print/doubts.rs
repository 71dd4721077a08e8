//! What else the reader thought that each character might be.

use ndarray::{Array2, ArrayView1};

use super::characters::Read;
use super::network::CHARACTERS;
use crate::Glyph;
use crate::proofread::Doubt;

/// A letter with a smaller chance is not worth keeping, nor is a place where no letter was read with less than the second.
const FAINTEST: (f32, f32) = (1e-4, 0.003);

/// The chances of a column's letters in either case, and of a space.
fn chances(scores: ArrayView1<f32>) -> ([f32; 26], f32) {
    let best = scores.fold(f32::MIN, |best, &own| best.max(own));
    let (mut letters, mut space, total) =
        ([0.0; 26], 0.0, scores.iter().map(|it| (it - best).exp()).sum::<f32>());
    for (character, score) in CHARACTERS.chars().zip(scores.iter().skip(1)) {
        match character.to_ascii_lowercase() {
            ' ' => space = (score - best).exp() / total,
            letter @ 'a'..='z' => letters[letter as usize - 'a' as usize] += (score - best).exp() / total,
            _ => {}
        }
    }
    (letters, space)
}

/// For each glyph of a line, and each place where a letter may have been missed. `blank` gives a glyph at a column.
pub(super) fn of(scores: &Array2<f32>, reads: &[Read], blank: impl Fn(f32) -> Glyph) -> Vec<Doubt> {
    let columns = Vec::from_iter(scores.rows().into_iter().map(chances));
    let any_letter = |at: usize| columns.get(at).map_or(0.0, |it| it.0.iter().sum::<f32>());
    let read = Vec::from_iter(reads.iter().filter(|it| it.is_glyph()).map(|it| it.column as usize));
    let is_faint = |&at: &usize| {
        any_letter(at) > FAINTEST.1.max(any_letter(at.wrapping_sub(1)))
            && any_letter(at) >= any_letter(at + 1)
            && read.iter().all(|it| it.abs_diff(at) > 1)
    };
    let faint = (0..columns.len()).filter(is_faint).map(|at| (at, false));
    let mut places = Vec::from_iter(read.iter().map(|&at| (at, true)).chain(faint));
    places.sort_unstable();
    let mut last = 0;
    let doubt = |(at, is_read): (usize, bool)| {
        let no_space: f32 =
            columns[std::mem::replace(&mut last, at)..at].iter().map(|it| 1.0 - it.1).product();
        let letters =
            (b'a'..).zip(columns[at].0).filter(|it| it.1 > FAINTEST.0).map(|(it, own)| (it.into(), own));
        Doubt {
            letters: letters.collect(),
            space: 1.0 - no_space,
            missed: (!is_read).then(|| blank(at as f32 + 0.5)),
        }
    };
    places.into_iter().map(doubt).collect()
}
