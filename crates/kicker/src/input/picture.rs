//! An input that is a picture.

use anyhow::{Context, Result, ensure};
use cryptkicker_picture::{Crop, Transcription, is_picture, transcribe};

use super::Input;

/// The bytes that show a picture's format.
const SIGNATURE: usize = 32;
const MOST_MEGABYTES: usize = 200;

/// The flag that picks a part of a picture.
#[derive(Debug, clap::Args)]
pub struct PictureArgs {
    /// Read only this part of a picture, in percent of its width and height
    #[arg(long, value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = crop)]
    crop: Option<Crop>,
}

fn crop(written: &str) -> Result<Crop, &'static str> {
    let share = |part: &str| part.trim().parse::<f32>().ok().filter(|it| (0.0..=100.0).contains(it));
    let shares: Option<Vec<f32>> = written.split(',').map(|part| Some(share(part)? / 100.0)).collect();
    let shares = shares.and_then(|shares| shares.try_into().ok());
    shares.map(Crop).ok_or("give four percentages, such as 0,50,100,50 for the lower half")
}

impl PictureArgs {
    /// The ways to read the input, if it is a picture. Anything else stays to be read.
    pub fn read(&self, input: &mut Input) -> Result<Option<Vec<Transcription>>> {
        if !is_picture(&input.peek_bytes(SIGNATURE)?) {
            ensure!(self.crop.is_none(), "{}: this is no picture; leave out --crop", input.name());
            return Ok(None);
        }
        let file = input.read_bytes((MOST_MEGABYTES << 20) + 1)?;
        ensure!(
            file.len() <= MOST_MEGABYTES << 20,
            "{}: the picture is over the limit of {MOST_MEGABYTES} MB; crop or shrink it",
            input.name()
        );
        transcribe(&file, self.crop).map(Some).with_context(|| input.name().to_owned())
    }
}
