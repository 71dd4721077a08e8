//! `kicker model`, and `--model` in other commands.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Run, kicker};

const GREEK_LETTERS: &str = "αβγδεζηθικλμνξοπρστυφχψω";
const GREEK: &str =
    "Ο ψαράς φεύγει από το λιμάνι κάθε πρωί. Η θάλασσα είναι ήσυχη και ο ήλιος ζεσταίνει τη βάρκα.
Τα παιδιά παίζουν στην άμμο και ο δάσκαλος διαβάζει ένα βιβλίο. Το βράδυ ο ψαράς γυρίζει ξανά στο λιμάνι.\n";

/// Trains on `text`, and returns the run and what `el.ckm` holds after it.
fn train(text: &[u8], before: Option<&[u8]>, flags: &[&str]) -> (Run, Option<Vec<u8>>) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("el.ckm");
    if let Some(before) = before {
        fs::write(&path, before).unwrap();
    }
    let args = [&["model", "train", "in.txt", "--output", path.to_str().unwrap()], flags].concat();
    let run = kicker(&args).file("in.txt", text).run();
    assert!(fs::read_dir(folder.path()).unwrap().count() <= 1, "a draft was left behind");
    (run, fs::read(path).ok())
}

fn greek() -> Vec<u8> {
    train(GREEK.as_bytes(), None, &["--alphabet", GREEK_LETTERS, "--licence", "CC0-1.0"]).1.unwrap()
}

fn with_greek(args: &[&str]) -> Run {
    kicker(&[args, &["--model", "el.ckm"]].concat()).file("el.ckm", greek()).run()
}

#[track_caller]
fn assert_refused(run: &Run, cause: &str) {
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run}");
}

#[test]
fn a_trained_model_describes_itself() {
    let info = &kicker(&["model", "info", "m", "--json"]).file("m", greek()).run().json()[0];
    let fields = ["code", "format_version", "alphabet", "sources", "licence"].map(|field| &info[field]);
    assert_eq!(json!(fields), json!(["el", 1, GREEK_LETTERS, ["in.txt"], "CC0-1.0"]));
    let text = kicker(&["model", "info", "m"]).file("m", greek()).run().success();
    assert!(text.contains("(24 letters)") && text.contains("CC0-1.0"), "{text}");
}

#[test]
fn the_built_in_models_are_listed_and_described() {
    let list = kicker(&["model", "info"]).run().success();
    let codes: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(codes, ["en", "es", "fr", "de", "it", "pt", "nl", "ru", "la", "de-signals"]);
    assert_eq!(kicker(&["model", "info", "--json"]).run().json().len(), codes.len());
    assert!(kicker(&["model", "info", "ES"]).run().success().contains("mnñop"));
    assert_refused(&kicker(&["model", "info", "xx"]).run(), "es (Spanish)");
}

#[test]
fn a_model_solves_its_own_alphabet() {
    let plain = "Ο ΨΑΡΑΣ ΦΕΥΓΕΙ ΑΠΟ ΤΟ ΛΙΜΑΝΙ ΚΑΙ ΤΑ ΠΑΙΔΙΑ ΠΑΙΖΟΥΝ ΣΤΗΝ ΑΜΜΟ.";
    let cipher = with_greek(&["encrypt", "--scheme", "K2", "--keyword", "κυμα", "-t", plain]).stdout;
    assert!(!cipher.is_empty() && !cipher.contains("ΛΙΜΑΝΙ"), "{cipher}");
    for flags in [&["--lang", "el"][..], &[]] {
        let solution = &with_greek(&[&["solve", "--json", "-t", cipher.trim()], flags].concat()).json()[0];
        assert_eq!((&solution["plaintext"], &solution["language"]), (&json!(plain), &json!("el")));
    }
}

#[test]
fn a_model_is_the_default_language_until_another_is_named() {
    assert_eq!(with_greek(&["words", "ABCBDDB"]).success(), "θαλασσα\n");
    assert_eq!(with_greek(&["words", "ABC", "--lang", "en", "--limit", "1"]).success(), "the\n");
    assert_refused(&with_greek(&["words", "ABC", "--lang", "xx"]), "choose from el, en (English)");
}

#[test]
fn the_alphabet_is_found_in_the_text() {
    let (run, _) = train(GREEK.as_bytes(), None, &["--json", "--code", "greek"]);
    let info = &run.json()[0];
    let alphabet = info["alphabet"].as_str().unwrap();
    assert!(info["code"] == "greek" && alphabet.contains('σ') && !alphabet.contains('ς'), "{run}");
    assert!(run.status == 0 && run.stderr.contains("train it on more text"), "{run}");
}

#[test]
fn the_way_a_text_is_saved_makes_no_difference() {
    let model = |text: &[u8]| train(text, None, &[]).1.unwrap();
    let text = GREEK.repeat(400);
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = model(text.as_bytes());
    assert!(model(&utf16) == expected);
    assert!(model(text.replace('\n', " ").as_bytes()) == expected, "one long line");
}

#[test]
fn only_a_finished_model_replaces_a_file_and_only_a_model_is_replaced() {
    let old = greek();
    let (run, after) = train(b"too few words", Some(&old), &[]);
    assert_refused(&run, "give more text");
    assert!(after.unwrap() == old);

    let (run, after) = train(GREEK.as_bytes(), Some(b"my notes"), &[]);
    assert_refused(&run, "is not a model");
    assert_eq!(after.unwrap(), b"my notes");

    let (run, after) = train(GREEK.as_bytes(), Some(&old), &["--code", "new"]);
    assert!(run.status == 0 && after.unwrap() != old, "{run}");
}

#[test]
fn a_bad_destination_is_refused_before_training() {
    for (output, cause) in
        [("./in.txt", "one of the texts"), ("no/m.ckm", "no such folder"), (".", "directory")]
    {
        assert_refused(
            &kicker(&["model", "train", "in.txt", "--output", output]).file("in.txt", "a").run(),
            cause,
        );
    }
}

#[test]
fn bad_models_are_refused() {
    let sound = greek();
    let changed = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 2;
        bytes
    };
    let cases = [
        (changed(sound.len() / 2), "damaged"),
        (sound[..sound.len() - 1].to_vec(), "cut short"),
        (changed(8), "format version 3"),
        (GREEK.into(), "not a Crypt Kicker model"),
    ];
    for (bytes, cause) in cases {
        for args in [&["model", "info", "bad.ckm"][..], &["words", "ABC", "--model", "bad.ckm"]] {
            let run = kicker(args).file("bad.ckm", &bytes).run();
            assert_refused(&run, cause);
            assert_refused(&run, "bad.ckm");
        }
    }
    assert_refused(&kicker(&["words", "ABC", "--model", "none.ckm"]).run(), "no such file");
}

#[test]
fn oversized_files_are_refused_unread() {
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len(1_000_000_001).unwrap();
    let path = sparse.path().to_str().unwrap();
    assert_refused(&kicker(&["model", "info", path]).run(), "limit of 500 MB");
    assert_refused(&kicker(&["model", "train", path, "--output", "m.ckm"]).run(), "limit of 1000 MB");
}
