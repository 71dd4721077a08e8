//! A file's bytes as pixels, the right way up and no larger than reading needs.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use serde::Deserialize;

use crate::page::Plane;
use crate::{Glyph, PictureError};

/// The most pixels that a picture may have. A phone's photograph has 12 million as a rule, and seldom over 108.
pub const MOST_PIXELS: u64 = 128_000_000;
/// A larger picture is shrunk. A page of small print is still clear at this size.
const WORKING_PIXELS: usize = 3_200_000;
const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP];

/// A part of a picture: its left, top, width and height, as shares of the whole.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Crop(pub [f32; 4]);

/// Whether a file's first bytes are a picture's, even in a format that is refused.
pub fn is_picture(file: &[u8]) -> bool {
    format(file) != Err(PictureError::Format)
}

fn format(file: &[u8]) -> Result<ImageFormat, PictureError> {
    let brand = file.get(4..12).and_then(|head| head.strip_prefix(b"ftyp"));
    match (image::guess_format(file), brand) {
        // A text may start as a GIF does, but has no zeros.
        (Ok(format), _) if FORMATS.contains(&format) && (format != ImageFormat::Gif || file.contains(&0)) => {
            Ok(format)
        }
        (_, Some(b"heic" | b"heix" | b"hevc" | b"mif1" | b"msf1")) => Err(PictureError::OtherFormat("HEIC")),
        (Ok(ImageFormat::Avif), _) => Err(PictureError::OtherFormat("AVIF")),
        (Ok(ImageFormat::Tiff), _) => Err(PictureError::OtherFormat("TIFF")),
        _ => Err(PictureError::Format),
    }
}

pub(crate) struct Picture {
    /// Red, green and blue, from 0 to 1.
    pub colours: Plane<3>,
    /// Where they start in the file's picture, and how many of its pixels each is wide.
    corner: [usize; 2],
    shrink: usize,
}

impl Picture {
    /// Moves a glyph from these pixels to the file's.
    pub fn place(&self, glyph: &mut Glyph) {
        for axis in 0..2 {
            glyph.middle[axis] = (glyph.middle[axis] * self.shrink as f32).round() + self.corner[axis] as f32;
            glyph.size[axis] = (glyph.size[axis] * self.shrink as f32).round();
        }
    }
}

fn upright(file: &[u8]) -> Result<DynamicImage, PictureError> {
    let damaged = |error: image::ImageError| PictureError::Damaged(error.to_string().trim().to_lowercase());
    let mut reader = ImageReader::with_format(Cursor::new(file), format(file)?);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MOST_PIXELS {
        return Err(PictureError::TooLarge(pixels));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub(crate) fn decode(file: &[u8], crop: Option<Crop>) -> Result<Picture, PictureError> {
    let (image, Crop([left, top, across, down])) =
        (upright(file)?, crop.unwrap_or(Crop([0.0, 0.0, 1.0, 1.0])));
    let span = |from: f32, length: f32, whole: u32| {
        [from, from + length].map(|it| (it.clamp(0.0, 1.0) * whole as f32).round() as usize)
    };
    let ([left, right], [top, bottom]) = (span(left, across, image.width()), span(top, down, image.height()));
    if left >= right || top >= bottom {
        return Err(if crop.is_some() { PictureError::Crop } else { PictureError::NoWriting });
    }
    let (stride, channels) = (image.width() as usize, if image.color().has_alpha() { 4 } else { 3 });
    let bytes = if channels == 4 { image.into_rgba8().into_raw() } else { image.into_rgb8().into_raw() };
    let backdrop = if channels == 4 && is_light_on_nothing(&bytes) { 0 } else { 255 };
    let shrink = (1..).find(|it| (right - left) * (bottom - top) <= WORKING_PIXELS * it * it).unwrap_or(1);
    let pixel = |x: usize, y: usize| {
        let mut sums = [0u32; 3];
        for row in top + y * shrink..top + (y + 1) * shrink {
            for pixel in bytes[(row * stride + left + x * shrink) * channels..][..shrink * channels]
                .chunks_exact(channels)
            {
                let alpha = pixel.get(3).map_or(255, |&alpha| u32::from(alpha));
                sums.iter_mut()
                    .zip(pixel)
                    .for_each(|(sum, &own)| *sum += u32::from(own) * alpha + backdrop * (255 - alpha));
            }
        }
        sums.map(|sum| sum as f32 / (255 * 255 * shrink * shrink) as f32)
    };
    let colours = Plane::new((right - left) / shrink, (bottom - top) / shrink, pixel);
    if colours.values.is_empty() {
        Err(PictureError::NoWriting)
    } else {
        Ok(Picture { colours, corner: [left, top], shrink })
    }
}

/// Whether a picture is mostly transparent, and the rest nearly white.
fn is_light_on_nothing(pixels: &[u8]) -> bool {
    let opaque = || pixels.as_chunks::<4>().0.iter().filter(|pixel| pixel[3] > 127);
    let (count, light) =
        (opaque().count(), opaque().filter(|pixel| pixel[..3].iter().all(|&it| it > 180)).count());
    2 * count < pixels.len() / 4 && 10 * light > 9 * count
}
