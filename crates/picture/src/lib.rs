//! Reads a puzzle from a picture, in print or in any alphabet of symbols.
//!
//! ```no_run
//! use cryptkicker::{Budget, solve::Options};
//!
//! let rivals = cryptkicker_picture::transcribe(&std::fs::read("pigpen.png")?, None)?;
//! let answer = cryptkicker_picture::solve(rivals, &Options::default(), &Budget::unlimited(), &|_| {})?;
//! println!("{}\n{}", answer.transcription, answer.solution.plaintext);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No alphabet is known here. Glyphs that look alike are one symbol, and the solver chooses among the ways to cut them.

mod choice;
mod decode;
mod morse;
mod page;
mod print;
mod proofread;
mod realign;
mod symbols;
mod transcription;

use cryptkicker::solve::SolveError;

pub use self::choice::{Answer, choose, doubted, solve};
pub use self::decode::{Crop, MOST_PIXELS, is_picture};
pub use self::transcription::{Glyph, Script, Transcription};

const LONGEST_HEADING: usize = 70;

/// Why a picture cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The file is in no format that is read here.
    #[error("this is no PNG, JPEG, GIF or WebP picture; save it as one of those")]
    Format,
    /// The file is a picture in the format of this name.
    #[error("{0} pictures cannot be read; save it as a JPEG or a PNG, or take a screenshot of it")]
    OtherFormat(&'static str),
    /// The decoder gave up, for this cause.
    #[error("the picture is damaged or cut short ({0}); save or download it again")]
    Damaged(String),
    /// The picture has so many pixels, which are more than [`MOST_PIXELS`].
    #[error("the picture has {} megapixels, and the limit is {}; crop or shrink it", .0 / 1_000_000, MOST_PIXELS / 1_000_000)]
    TooLarge(u64),
    /// The crop has no pixels of the picture.
    #[error("the crop is empty; give its left, top, width and height as shares of the picture, from 0 to 1")]
    Crop,
    /// There are no lines of glyphs.
    #[error(
        "no writing was found in the picture; crop it to the puzzle, or take it again, flat and in even light"
    )]
    NoWriting,
    /// The solver refused the transcription, or the options.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// The ways to read a file of a picture, or a part of it, the likeliest first. There is at least one.
pub fn transcribe(file: &[u8], crop: Option<Crop>) -> Result<Vec<Transcription>, PictureError> {
    let picture = decode::decode(file, crop)?;
    tracing::debug!(width = picture.colours.width, height = picture.colours.height, "decoded");
    let ink = page::Ink::of(&picture.colours);
    let mut rivals = Vec::from_iter(print::read(&picture.colours, &ink));
    tracing::debug!(sureness = rivals.first().map(|it| it.clarity), "looked for print");
    let plain = rivals.first().filter(|it| print::is_plainly_print(it)).map(|it| it.glyphs.len());
    if plain.is_none_or(|letters| letters < LONGEST_HEADING) {
        let blots = symbols::glyph_like(&ink);
        let symbols = symbols::read(&ink, &blots);
        // Print that is a small part of the writing is only its heading.
        match plain.map(|letters| symbols.first().is_some_and(|it| it.glyphs.len() > 2 * letters)) {
            Some(true) => rivals = symbols,
            Some(false) => {}
            None => rivals = symbols.into_iter().chain(rivals).collect(),
        }
        rivals.extend(morse::read(&blots));
    }
    for Transcription { glyphs, doubts, .. } in &mut rivals {
        let missed = doubts.iter_mut().filter_map(|doubt| doubt.missed.as_mut());
        glyphs.iter_mut().chain(missed).for_each(|glyph| picture.place(glyph));
    }
    if rivals.is_empty() { Err(PictureError::NoWriting) } else { Ok(rivals) }
}
