//! The routes behind Make and Contest, and what any route says of a bad value.

use std::sync::Arc;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use cryptkicker::Budget;
use cryptkicker_api::answer;
use serde_json::{Value, json};

/// Porta's key is always given, so its puzzles need no search.
const QUICK: &str = "porta";

fn ask(route: &str, body: Value) -> Result<Value, String> {
    let json =
        answer(route, &body.to_string(), Budget::within, &|_| {}).map_err(|error| error.to_string())?;
    Ok(serde_json::from_str(&json).unwrap())
}

/// The lines of progress and the answer, with a budget that ends as the puzzle after `enough` begins.
fn follow(body: Value, enough: usize) -> (Vec<Value>, Value) {
    let (heard, stop) = (Mutex::new(Vec::new()), Arc::new(AtomicBool::new(false)));
    let report = |line: &str| {
        let progress = serde_json::from_str::<Value>(line).unwrap()["progress"].take();
        stop.store(progress["done"] == enough, Ordering::Relaxed);
        heard.lock().unwrap().push(progress);
    };
    let budget = |_| Budget::unlimited().cancelled_by(stop.clone());
    let last = answer("make/stream", &body.to_string(), budget, &report).unwrap();
    (heard.into_inner().unwrap(), serde_json::from_str(&last).unwrap())
}

#[test]
fn a_stream_counts_its_puzzles_and_goes_on_past_a_bad_line() {
    let (progress, sheet) =
        follow(json!({"text": "A stitch in time.\n\n123\nSaves nine.", "cipher": QUICK}), 9);
    assert_eq!(progress.iter().map(|it| it["done"].clone()).collect::<Vec<_>>(), [0, 1, 2]);
    assert_eq!(progress[0], json!({"done": 0, "total": 3, "sheet": null}));
    assert_eq!(progress[1]["sheet"]["puzzles"], json!([sheet["puzzles"][0]]));
    let error = "there are no letters to encipher; give a sentence";
    assert_eq!(sheet["rows"][1], json!({"row": 3, "number": 2, "error": error, "warnings": []}));
    assert_eq!((&sheet["puzzles"][1]["number"], &sheet["puzzles"][1]["points"]), (&json!(3), &Value::Null));
}

#[test]
fn when_time_runs_out_the_finished_puzzles_are_kept_and_the_others_named() {
    let table =
        format!("text,cipher\nA stitch in time.,{QUICK}\nLost time is never found again.,\nSaves nine.,");
    let (_, sheet) = follow(json!({"table": table}), 1);
    assert_eq!(sheet["puzzles"].as_array().unwrap().len(), 2);
    let cut =
        "row 3: time ran out during the check, so the puzzle may have a second reading; allow more time";
    assert!(sheet["warnings"].as_array().unwrap().contains(&json!(cut)), "{}", sheet["warnings"]);
    assert!(sheet["errors"][0]["message"].as_str().unwrap().starts_with("time ran out before"));
    assert!(sheet["html"].as_str().unwrap().contains("A stitch in time."));
}

#[test]
fn clues_that_give_all_away_get_a_warning() {
    let warning = &ask("make", json!({"text": "Veni, vidi, vici.", "seed": 0})).unwrap()["warnings"][0];
    assert!(warning.as_str().unwrap().starts_with("line 1: the clues give every letter away"), "{warning}");
}

#[test]
fn a_paper_has_a_fresh_seed_which_makes_it_again() {
    let make = |seed: &Value| ask("make", json!({"text": "Lost time is never found again.", "seed": seed})).unwrap();
    let (first, second) = (make(&Value::Null), make(&Value::Null));
    assert_ne!(first["puzzles"][0]["key"], second["puzzles"][0]["key"]);
    assert_eq!(make(&first["seed"]), first);
}

#[test]
fn a_spreadsheet_is_told_from_quotations() {
    let read = |text| ask("make/questions", json!({"text": text})).unwrap();
    for table in
        ["text\nOne.", "Round 2\nQuote;Where from\nOne.;x", "text,points,who said this and when?\nOne.,5,"]
    {
        assert_eq!(
            (&read(table)["is_table"], &read(table)["rows"][0]["text"]),
            (&json!(true), &json!("One."))
        );
    }
    for lines in ["One, two.\nThree.", "Read, quote, and forget.\nThree.", "Text.\nThree."] {
        assert_eq!(
            (&read(lines)["is_table"], &read(lines)["rows"][1]["text"]),
            (&json!(false), &json!("Three."))
        );
    }
    assert_eq!(read("text,author\nOne, two,Me")["rows"][0]["text"], "One, two,Me");
}

#[test]
fn only_ciphers_with_something_to_find_make_puzzles() {
    let names = ask("make/ciphers", json!({})).unwrap();
    let has = |name| names.as_array().unwrap().contains(&json!(name));
    assert_eq!(
        ["substitution", "atbash", "polybius", "base64", "reverse"].map(has),
        [true, true, true, false, false]
    );
}

#[test]
fn a_decoded_line_has_its_key() {
    let rows =
        |problem, text| ask("contest", json!({"problem": problem, "text": text})).unwrap()["rows"].take();
    let exact = rows("exact", "1\ngood\nXqqf, xqqf!\nabc");
    assert_eq!((&exact[0]["key"], &exact[1]["key"]), (&json!({"X": "g", "Q": "o", "F": "d"}), &json!({})));
    assert_eq!(rows("pangram", "1\n\nuif rvjdl cspxo gpy kvnqt pwfs uif mbaz eph")[0]["key"]["U"], "t");
}

#[test]
fn a_bad_value_is_told_its_field_the_cause_and_the_remedy() {
    for (route, field, value, message) in [
        ("make", "seed", json!(-1), "seed: invalid value: the number `-1`; give a whole number, 0 or more"),
        ("solve", "top", json!(1.5), "top: invalid type: the number `1.5`; give a whole number, 0 or more"),
        ("make", "time", json!("soon"), "time: invalid type: the string \"soon\"; give a number"),
        ("make", "no_answers", json!(1), "no_answers: invalid type: the number `1`; give true or false"),
        ("make", "keyword", json!([{}]), "keyword[0]: invalid type: an object; give a string"),
        ("hint", "guesses", json!([]), "guesses: invalid type: a list; give an object"),
        ("contest", "problem", json!(7), "problem: invalid type: the number `7`; give a string"),
        (
            "contest",
            "problem",
            json!("x"),
            "problem: there is no choice `x`; give one of `exact`, `pangram`, `jolly`",
        ),
        ("contest", "text", json!(""), "missing field `problem`; add it"),
    ] {
        assert_eq!(ask(route, json!({"text": "", field: value})).unwrap_err(), message);
    }
}
