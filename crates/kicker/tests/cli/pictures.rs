//! `solve` and `transcribe` on a picture.

use crate::harness::kicker;

const PIGPEN: &[u8] = include_bytes!("../../../../examples/pigpen.png");
const PLAIN: &str = "the key to the garden is\nhidden under the third\nstone from the old tree";

#[test]
fn a_picture_is_known_by_its_first_bytes() {
    let answer = kicker(&["solve", "--json", "puzzle.txt"]).file("puzzle.txt", PIGPEN).run().json().remove(0);
    assert_eq!(answer["plaintext"], PLAIN);
    let text = kicker(&["transcribe"]).stdin(PIGPEN).run().success();
    assert_eq!(answer["transcription"], text.trim_end());
    assert_eq!(kicker(&["solve"]).stdin(text).run().stdout.trim_end(), PLAIN);
}

#[test]
fn a_crop_is_in_percent() {
    let text = kicker(&["transcribe", "--crop", "0,0,100,35"]).stdin(PIGPEN).run().success();
    assert!(text.lines().count() == 1 && text.starts_with("1-2-3 4-3-5 1-6 1-2-3 "), "{text}");
}

#[test]
fn a_bad_picture_gets_the_remedy() {
    for (args, input, message) in [
        (&["solve"][..], &PIGPEN[..900], "damaged or cut short"),
        (&["solve"], b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "save it as a JPEG or a PNG"),
        (&["transcribe"], b"Wkh nhb", "no PNG, JPEG, GIF or WebP"),
        (&["solve", "--crop", "0,0,50,50"], b"Wkh nhb", "leave out --crop"),
        (&["transcribe", "--crop", "0,0,50"], b"", "four percentages"),
    ] {
        let run = kicker(args).stdin(input).run();
        assert!(run.status == 2 && run.stderr.contains(message), "{run}");
    }
}
