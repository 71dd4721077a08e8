//! The shared reader, as a user meets it.

use crate::harness::kicker;

const RECORDS: &str = "4 1 4 2 3\n5 1 4 2 -1 6\n";
const ANSWERS: &str = "Jolly\nNot jolly\n";

#[test]
fn every_source_gives_the_same_answers() {
    assert_eq!(kicker(&["jolly", "in.txt"]).file("in.txt", RECORDS).run().success(), ANSWERS);
    assert_eq!(kicker(&["jolly"]).stdin(RECORDS).run().success(), ANSWERS);
    assert_eq!(kicker(&["jolly", "-"]).stdin(RECORDS).run().success(), ANSWERS);
    assert_eq!(kicker(&["jolly", "-t", RECORDS]).run().success(), ANSWERS);
}

#[test]
fn text_may_start_with_a_hyphen() {
    assert_eq!(kicker(&["jolly", "--no-count", "-t", "-1 0"]).run().success(), "Jolly\n");
}

#[test]
fn reads_what_powershell_writes() {
    let text = format!("\u{feff}{}", RECORDS.replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(kicker(&["jolly"]).stdin(bytes).run().success(), ANSWERS);
}

#[test]
fn an_older_encoding_is_read_with_a_warning() {
    let case = b"the quick brown fox jumps over the lazy dog\nle gar\xe7on a pr\xe9f\xe9r\xe9 rester\n";
    insta::assert_snapshot!(kicker(&["pangram", "in.txt"]).file("in.txt", case).run());
}

const RUSSIAN: &str = "ъыь эъй ыъщ";
const REVERSE: [&str; 3] = ["decrypt", "--cipher", "reverse"];

#[test]
fn a_named_encoding_is_read_without_a_warning() {
    let bytes = encoding_rs::KOI8_R.encode(RUSSIAN).0.into_owned();
    let run = kicker(&[&REVERSE[..], &["--encoding", "KOI8-R"]].concat()).stdin(bytes).run();
    assert_eq!((run.status, run.stdout.trim(), run.stderr.as_str()), (0, "щъы йъэ ьыъ", ""));
    let unknown = kicker(&["jolly", "--encoding", "klingon"]).run();
    assert!(unknown.status == 2 && unknown.stderr.contains("such as utf-8"), "{unknown}");
}

#[test]
fn a_named_encoding_spares_typed_text_and_saved_keys() {
    let key = r#"{"language": "ru", "key": {"Ж": "д", "Ю": "а"}}"#;
    let args = ["decrypt", "--key", "key.json", "--encoding", "windows-1251"];
    let typed = kicker(&[&args[..], &["-t", "жю"]].concat()).file("key.json", key).run();
    assert_eq!(typed.success().trim(), "да");
    assert_eq!(kicker(&args).file("key.json", key).stdin(*b"\xe6\xfe").run().success().trim(), "да");
}

#[test]
fn the_language_chooses_the_code_page() {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
    for (lang, page, text) in
        [("Russian", WINDOWS_1251, "ЦНЛВ КШДЗ ФХЖМ"), ("es", WINDOWS_1252, "ÑXQ ZÑÑW KÑ")]
    {
        let run = kicker(&[&REVERSE[..], &["--lang", lang]].concat()).stdin(page.encode(text).0).run();
        assert_eq!(run.stdout.trim(), text.chars().rev().collect::<String>());
        assert!(run.stderr.contains(page.name()), "{run}");
    }
}

#[test]
fn a_trained_language_has_the_code_page_of_its_letters() {
    let folder = tempfile::TempDir::new().unwrap();
    let model = folder.path().join("greek.ckm");
    let model = model.to_str().unwrap();
    assert_eq!(
        kicker(&["model", "train", "-o", model])
            .stdin("το νερο και το ψωμι ειναι πανω στο μεγαλο τραπεζι της παλιας κουζινας")
            .run()
            .status,
        0
    );
    let bytes = encoding_rs::WINDOWS_1253.encode("ορεν").0;
    assert_eq!(
        kicker(&[&REVERSE[..], &["--model", model]].concat()).stdin(bytes).run().stdout.trim(),
        "νερο"
    );
}

#[test]
fn one_contest_problem_names_the_input_of_another() {
    let samples = [
        ("exact", include_str!("../../../../examples/crypt-kicker.txt")),
        ("pangram", include_str!("../../../../examples/pangram.txt")),
        ("jolly", include_str!("../../../../examples/jolly.txt")),
    ];
    for (command, _) in samples {
        for (problem, sample) in samples {
            let run = kicker(&[command]).stdin(sample).run();
            let is_named =
                run.status == 2 && run.stdout.is_empty() && run.stderr.contains(&format!("kicker {problem}"));
            assert!(if command == problem { run.status == 0 } else { is_named }, "{command}: {run}");
        }
    }
}

#[test]
fn errors() {
    let runs = [
        kicker(&["pangram", "missing.txt"]),
        kicker(&["pangram", "bjvg xsb hxsn"]),
        kicker(&["pangram", "two\nlines\x1b[2J.txt"]),
        kicker(&["pangram", "."]),
        kicker(&["pangram", "in.png"]).file("in.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        kicker(&["jolly"]).stdin([0; 16]),
        kicker(&["pangram", "in.txt", "-t", "abc"]),
    ];
    insta::assert_snapshot!(runs.map(|kicker| kicker.run().to_string()).join("\n"));
}
