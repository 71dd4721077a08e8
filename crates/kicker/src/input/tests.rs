//! The reader as a whole: every form of a text, split at every place, reads the same.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::mpsc;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, WINDOWS_1251, WINDOWS_1252};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;

use super::Input;
use super::encoding::Expected;
use super::lines::Line;

const TEXT: &str = "2\nse\u{f1}or\tcaf\u{e9} \n\n\u{43c}\u{43e}\u{439} \u{1d538}\n";

/// A source that gives one of its pieces at each read.
struct Pieces(VecDeque<Vec<u8>>);

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.pop_front().unwrap_or_default().as_slice().read(buffer)
    }
}

/// A source that must not be read, like a typist who is waiting for an answer.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("read too far");
    }
}

fn in_pieces(bytes: &[u8], size: usize) -> Input {
    let mut input = Input::new("in", Pieces(bytes.chunks(size).map(Vec::from).collect()));
    input.warn = Box::new(drop);
    input
}

fn read(bytes: &[u8], size: usize) -> Result<String, String> {
    in_pieces(bytes, size).read_whole(usize::MAX).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_reads(bytes: impl AsRef<[u8]>, text: &str) {
    for size in 1..=bytes.as_ref().len() {
        assert_eq!(read(bytes.as_ref(), size).as_deref(), Ok(text), "in pieces of {size}");
    }
}

fn marked(text: &str) -> String {
    format!("\u{feff}{text}")
}

fn little(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn big(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

fn marked_forms(text: &str) -> [Vec<u8>; 3] {
    [marked(text).into_bytes(), little(&marked(text)), big(&marked(text))]
}

#[test]
fn every_form_reads_the_same() {
    for saved in [
        TEXT.to_owned(),
        TEXT.replace('\n', "\r\n"),
        TEXT.replace('\n', "\r"),
        TEXT.replace(' ', "\u{a0}"),
        TEXT.replace(' ', "\u{202f}\u{200b}"),
        TEXT.nfd().collect(),
        TEXT.replace("caf", "\x1b[1;32mcaf\x1b[0m"),
        format!("{TEXT}\x1a"),
    ] {
        assert_reads(&saved, TEXT);
        for form in marked_forms(&saved) {
            assert_reads(form, TEXT);
        }
    }
}

#[test]
fn joined_files_may_each_have_a_mark() {
    for form in marked_forms(TEXT) {
        assert_reads(form.repeat(2), &TEXT.repeat(2));
    }
}

#[test]
fn what_has_no_mark_and_is_not_utf8_is_in_the_named_encoding() {
    let read_as = |encoding: &'static Encoding, bytes: &[u8], size| {
        let mut input = in_pieces(bytes, size).expecting(Expected { encoding, is_named: true });
        input.read_whole(usize::MAX).map_err(|error| error.to_string())
    };
    for size in 1..8 {
        // The first two bytes are also UTF-8.
        assert_eq!(read_as(WINDOWS_1251, b"\xd0\xb8\xe2\r\n", size).unwrap(), "Рёв\n");
        assert_eq!(read_as(WINDOWS_1251, TEXT.as_bytes(), size).unwrap(), TEXT);
        assert_eq!(read_as(WINDOWS_1252, b"caf\xe9", size).unwrap(), "café");
        assert_eq!(read_as(SHIFT_JIS, &SHIFT_JIS.encode("暗号").0, size).unwrap(), "暗号");
        assert_eq!(read_as(UTF_16BE, &big("да"), size).unwrap(), "да");
        for form in marked_forms(TEXT) {
            assert_eq!(read_as(WINDOWS_1251, &form, size).unwrap(), TEXT);
        }
        assert!(read_as(UTF_8, b"a\nb\xe9\n", size).unwrap_err().starts_with("in:2: this is not UTF-8"));
        assert!(read_as(WINDOWS_1252, b"a\n\0", size).unwrap_err().starts_with("in:2: this is binary"));
    }
}

#[test]
fn an_encoding_that_changes_midway_is_refused_at_its_line() {
    let joined = ["café\n".as_bytes(), b"caf\xe9\n"].concat();
    assert!(read(&joined, 6).unwrap_err().starts_with("in:2: this is not UTF-8"));
}

#[test]
fn a_code_page_gets_one_warning_however_late_it_shows() {
    let text = "plain\n".repeat(50_000) + "Le garçon a préféré rester\n";
    let text = text.repeat(2);
    let mut input = in_pieces(&WINDOWS_1252.encode(&text).0, 4096);
    let (sender, warnings) = mpsc::channel();
    input.warn = Box::new(move |warning| sender.send(warning).unwrap());

    assert!(input.read_whole(usize::MAX).unwrap() == text);
    assert_eq!(
        warnings.try_iter().collect::<Vec<_>>(),
        ["in: not UTF-8, so read as windows-1252; if letters look wrong, name the right one with --encoding"]
    );
}

#[test]
fn very_long_lines_are_cut_between_characters() {
    for word in ["й", "é ", "a"] {
        let text = word.repeat(100_000);
        let decomposed: String = text.nfd().collect();
        assert!(read(decomposed.as_bytes(), 4099) == Ok(text), "{word}");
    }
}

#[test]
fn binary_data_is_refused_before_any_line() {
    for bytes in [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".as_slice(), &little(TEXT), &big(TEXT)] {
        assert!(read(bytes, 100).unwrap_err().contains("binary data"), "{bytes:?}");
    }
    assert!(in_pieces(b"%PDF\n\0\0\0\n", 100).fill_buf().is_err());
    assert!(Input::new("in", io::repeat(0)).fill_buf().is_err());
}

#[test]
fn lines_before_a_late_fault_are_kept() {
    let mut lines = in_pieces(b"one\ntwo\nx\0\0\n", 6).numbered_lines(10);
    assert_eq!(lines.next().unwrap().unwrap().text, "one");
    assert_eq!(lines.next().unwrap().unwrap().text, "two");
    assert!(lines.next().unwrap().unwrap_err().to_string().starts_with("in:3: this is binary"));
    assert!(lines.next().is_none());
}

#[test]
fn lines_are_numbered_and_the_last_needs_no_end() {
    let lines: Vec<_> = in_pieces(b"a \r\n\r\nb", 3).numbered_lines(2).map(Result::unwrap).collect();
    let line = |number, text: &str| Line { number, text: text.into() };
    assert_eq!(lines, [line(1, "a "), line(2, ""), line(3, "b")]);
}

#[test]
fn typed_lines_are_handed_over_at_once() {
    for typed in [b"one\ntwo\nthr".to_vec(), b"one\rtwo\r".to_vec(), little(&marked("one\r\ntwo\r\n"))] {
        let mut lines = Input::new("in", io::Cursor::new(typed).chain(Waiting)).numbered_lines(10);
        assert_eq!(lines.next().unwrap().unwrap().text, "one");
        assert!(lines.has_buffered());
        assert_eq!(lines.next().unwrap().unwrap().text, "two");
        assert!(!lines.has_buffered());
    }
}

#[test]
fn the_line_limit_counts_characters() {
    let mut lines = in_pieces("яяя\nabcd\n".as_bytes(), 100).numbered_lines(3);
    assert_eq!(lines.next().unwrap().unwrap().text, "яяя");
    assert!(
        lines.next().unwrap().unwrap_err().to_string().starts_with("in:2: the line is over the limit of 3")
    );
}

#[test]
fn limits_refuse_without_reading_on() {
    assert!(Input::new("in", io::repeat(b'a')).numbered_lines(100).next().unwrap().is_err());
    assert!(Input::new("in", io::repeat(b'a')).read_whole(100).is_err());
    assert!(Input::new("in", Waiting).with_size(101).read_whole(100).is_err());
    assert_eq!(in_pieces(b"abc", 1).with_size(3).read_whole(3).unwrap(), "abc");
}

/// Bytes that are rich in the marks and line ends that make the reader change course.
fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    const PARTS: &[&[u8]] = &[
        b"\xff\xfe",
        b"\xfe\xff",
        b"\xef\xbb\xbf",
        b"\r",
        b"\n",
        b"\0",
        b"a\0b\0c\0",
        b"e\xcc\x81",
        b"\x1a",
        b" ",
    ];
    let part = prop_oneof![
        3 => prop::sample::select(PARTS).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 1..6),
    ];
    prop::collection::vec(part, 0..16).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(843),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_bytes_give_clean_text_or_a_refusal(bytes in awkward_bytes(), size in 1..40usize) {
        match read(&bytes, size) {
            Ok(text) => prop_assert!(!text.contains(['\0', '\r', '\x1a', '\u{a0}', '\u{feff}']), "{:?}", text),
            Err(error) => prop_assert!(error.contains("binary data") || error.contains("is not UTF-")),
        }
    }

    #[test]
    fn encoding_and_piece_size_make_no_difference(
        text in "[ae \t\r\n\u{a0}\u{200b}\u{301}\u{323}\u{418}\u{306}\u{1100}\u{1161}\u{1d538}]{0,24}",
        size in 1..12usize,
    ) {
        let plain = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").replace('\u{200b}', "");
        for form in marked_forms(&text) {
            prop_assert_eq!(read(&form, size), Ok(plain.nfc().collect()));
        }
    }
}
