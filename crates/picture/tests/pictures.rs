//! Pictures are read as they come: turned, shaded, in colours, or damaged.

use std::io::Cursor;

use cryptkicker::Budget;
use cryptkicker::solve::Options;
use cryptkicker_picture::{Answer, Crop, PictureError, Script, is_picture, solve, transcribe};
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, imageops};

const LINES: [&str; 4] = [
    "the boat leaves at midnight",
    "bring the maps and tell nobody",
    "where we are going or when",
    "we mean to come home again",
];
const CELL: u32 = 36;

/// A made-up alphabet: each glyph is a stem, and some of five dots and strokes that do not touch it.
fn page() -> RgbImage {
    const PARTS: [[u32; 4]; 6] =
        [[0, 0, 3, 26], [6, 0, 14, 3], [6, 23, 14, 3], [7, 8, 5, 5], [15, 14, 5, 5], [6, 17, 4, 3]];
    let mut page = RgbImage::from_pixel(33 * CELL, 8 * CELL, Rgb([255; 3]));
    for (row, line) in (0..).zip(LINES) {
        for (column, letter) in (0..).zip(line.bytes()).filter(|it| it.1 != b' ') {
            let parts = ((u32::from(letter - b'a') * 7) % 31 + 1) << 1 | 1;
            for (_, [left, top, width, height]) in (0..).zip(PARTS).filter(|it| parts >> it.0 & 1 == 1) {
                let place = [(column + 1) * CELL + left, CELL + row * CELL * 3 / 2 + top].map(i64::from);
                imageops::replace(&mut page, &RgbImage::new(width, height), place[0], place[1]);
            }
        }
    }
    page
}

fn saved(picture: RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    DynamicImage::from(picture).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn solved(file: &[u8], crop: Option<Crop>) -> Answer {
    solve(transcribe(file, crop).unwrap(), &Options::default(), &Budget::unlimited(), &|_| {}).unwrap()
}

#[track_caller]
fn reads(file: &[u8]) -> Answer {
    let answer = solved(file, None);
    assert_eq!(answer.solution.plaintext, LINES.join("\n"), "{}", answer.transcription);
    answer
}

#[test]
fn an_unknown_alphabet_is_read_in_every_format() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP] {
        let Answer { solution, transcription, .. } = reads(&saved(page(), format));
        assert_eq!((transcription.script, solution.convincing), (Script::Symbols, true));
        assert!(solution.confidence <= transcription.sureness);
        assert!(transcription.to_string().starts_with("1-2-3 4-5-6-1 "));
    }
}

#[test]
fn light_colour_a_tilt_and_a_border_change_nothing() {
    let (page, (sine, cosine)) = (page(), 0.06f32.sin_cos());
    let (width, height) = (page.width() + 60, page.height() + 140);
    let picture = |ink: [f32; 3], paper: [f32; 3]| {
        RgbImage::from_fn(width, height, |x, y| {
            let (across, down) = (x as f32 - 30.0, y as f32 - 30.0);
            let own = imageops::interpolate_bilinear(
                &page,
                across * cosine + down * sine,
                down * cosine - across * sine,
            );
            let is_border = x.min(y).min(width - 1 - x).min(height - 1 - y) / 4 == 2;
            let share = if is_border { 0.0 } else { own.map_or(1.0, |it| f32::from(it[0]) / 255.0) };
            let light = 1.0 - 0.4 * x as f32 / width as f32;
            Rgb([0, 1, 2].map(|it| (light * (ink[it] + share * (paper[it] - ink[it]))) as u8))
        })
    };
    reads(&saved(picture([30.0, 30.0, 70.0], [240.0, 230.0, 200.0]), ImageFormat::Jpeg));
    reads(&saved(picture([255.0, 255.0, 0.0], [0.0, 0.0, 130.0]), ImageFormat::Png));
}

#[test]
fn a_photograph_s_orientation_is_honoured() {
    // One entry, which says to turn the picture a quarter clockwise.
    const EXIF: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let (lying, mut file) = (imageops::rotate270(&page()), Vec::new());
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(EXIF.into()).unwrap();
    lying.write_with_encoder(encoder).unwrap();
    reads(&file);
}

#[test]
fn a_crop_reads_only_its_part_and_places_glyphs_in_the_whole() {
    let answer = solved(&saved(page(), ImageFormat::Png), Some(Crop([0.0, 0.27, 1.0, 0.73])));
    assert_eq!(answer.transcription.glyphs.len(), LINES[1..].concat().replace(' ', "").len());
    assert!((answer.transcription.glyphs[0].middle[1] - 103.0).abs() < 3.0);
}

#[test]
fn print_is_named_so_that_any_cipher_is_found() {
    let caesar = solved(include_bytes!("data/caesar.png"), None);
    assert_eq!((caesar.transcription.script, &*caesar.solution.steps[0].name), (Script::Print, "caesar"));
    assert!(caesar.solution.plaintext.starts_with("The ferry was late again,"), "{}", caesar.transcription);
    let morse = solved(include_bytes!("data/morse.png"), None).solution;
    assert_eq!(
        (morse.plaintext.replace('\n', " "), &*morse.steps[0].name),
        ("meet me at the old mill".into(), "morse")
    );
}

#[test]
fn a_dropped_letter_does_not_lose_a_vigenere() {
    let solution = solved(include_bytes!("data/dropped-letter.png"), None).solution;
    assert_eq!(solution.steps[0].key, "LANTERN");
    assert!(
        solution.plaintext.starts_with("THE FERRY") && solution.plaintext.ends_with("THE RAIN HAD BEGUN")
    );
    assert!(solution.convincing && solution.confidence < 0.5);
}

/// The font is Oleo Script, which the reader of print was not trained on.
#[test]
fn joined_script_is_proofread_through_its_key() {
    let solution = solved(include_bytes!("data/joined-script.png"), None).solution;
    let plain = [
        "the ferry was late again, so we waited on the harbour wall",
        "and watched the fishing boats come home. when it grew dark",
        "the keeper of the light brought us tea and told us about the",
        "great storm that had carried away his garden. we did not",
        "reach the island until morning, and by then the others had",
        "gone on without us.",
    ];
    assert_eq!(solution.plaintext.to_lowercase(), plain.join("\n"));
    assert!(solution.convincing && solution.confidence < 0.9);
}

#[test]
fn what_cannot_be_read_is_told_why() {
    let error = |file: &[u8]| transcribe(file, None).unwrap_err();
    let png = saved(page(), ImageFormat::Png);
    assert!(matches!(error(&png[..png.len() / 2]), PictureError::Damaged(_)));
    assert_eq!(error(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"), PictureError::OtherFormat("HEIC"));
    assert!(!is_picture(b"GIF89a is how this text starts"));
    for (width, height) in [(1, 1), (1, 900), (900, 1), (400, 300)] {
        let blank = saved(RgbImage::from_pixel(width, height, Rgb([200; 3])), ImageFormat::Png);
        assert_eq!(error(&blank), PictureError::NoWriting);
    }
    assert_eq!(transcribe(&png, Some(Crop([0.5, 0.5, 0.0, f32::NAN]))).unwrap_err(), PictureError::Crop);
    let mut huge = saved(RgbImage::new(2, 2), ImageFormat::Gif);
    huge[6..10].fill(0xff);
    assert!(matches!(error(&huge), PictureError::TooLarge(_)));
}

#[test]
fn no_pattern_makes_it_panic() {
    for seed in 1..40u32 {
        let (block, ink) = (1 + seed % 9, 2 + seed % 7);
        let pattern = RgbImage::from_fn(3 + seed * 37 % 200, 3 + seed * 53 % 120, |x, y| {
            let mixed = (x / block * 7919 + y / block * 104_729 + seed).wrapping_pow(3) >> 7;
            Rgb([if mixed % ink == 0 { 0 } else { 255 }; 3])
        });
        let outcome = transcribe(&saved(pattern, ImageFormat::Png), None);
        assert!(outcome.map_or_else(|error| error == PictureError::NoWriting, |rivals| !rivals.is_empty()));
    }
}
