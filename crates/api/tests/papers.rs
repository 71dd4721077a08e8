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
    assert_eq!(
        sheet["rows"][1],
        json!({"row": 3, "number": 2, "error": error, "warnings": [], "link": null})
    );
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
    let make =
        |seed: &Value| ask("make", json!({"text": "Lost time is never found again.", "seed": seed})).unwrap();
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
    assert_eq!(cells("```csv\ntext,author\nOne.,Me\n```", "text"), ["One."]);
    assert_eq!(read("text,author\nOne, two,Me")["rows"][0]["text"], "One, two,Me");
}

fn cells(table: &str, column: &str) -> Vec<String> {
    let read = ask("make/questions", json!({"text": table})).unwrap();
    read["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[column].as_str().unwrap_or_default().into())
        .collect()
}

#[test]
fn a_header_may_be_plural_or_in_any_built_in_language() {
    for header in [
        "Quotes\tAuthor\tCipher",
        "Quotations\nTexto;Autor;Cifrado",
        "Citations;Auteurs;Chiffre",
        "Zitat;Autor;Verschlüsselung",
        "Testo,Autore,Cifrario",
        "Citações;Autores;Cifra",
        "Tekst;Auteur;Cijfer",
        "ТЕКСТ\tАвтор\tШифр",
        "Quote,Author,Cipher,Citation",
    ] {
        let separator = header.chars().find(|mark| ",;\t".contains(*mark)).unwrap();
        let table = format!("{header}\nOne.{separator}Me{separator}porta");
        assert_eq!(
            ["text", "author", "cipher"].map(|it| cells(&table, it)),
            [["One."], ["Me"], ["porta"]],
            "{header}"
        );
    }
}

#[test]
fn a_table_with_no_known_text_column_is_asked_about() {
    for table in
        ["Saying;Who\nOne, two.;Me", "Round 2\nSpruch,Autor,Chiffre\nEins.,,", "One, two.\tMe\nThree.\tYou"]
    {
        for route in ["make/questions", "make"] {
            let error = ask(route, json!({"text": table})).unwrap_err();
            assert!(error.starts_with("which column is the text? Row "), "{error}");
        }
    }
}

#[test]
fn no_line_of_quotations_is_lost_to_a_false_header() {
    for lines in [
        "One.\nText\nThree.",
        "One.\nRead, quote, repeat\nThree.",
        "Veni, vidi, vici\nEat, pray, love",
        "1,000 miles\n20,000 leagues",
        "\tOne.\n\tTwo.",
        "Text",
    ] {
        assert_eq!(cells(lines, "text"), lines.lines().collect::<Vec<_>>());
    }
}

#[test]
fn quotation_marks_go_only_where_a_spreadsheet_added_them() {
    let said = r#""Come in," she said"#;
    for separator in ["\t", ";", ","] {
        for written in [said, r#""""Come in,"" she said""#] {
            let table = format!("text{separator}author\n{written}{separator}Me");
            assert_eq!([cells(&table, "text"), cells(&table, "author")], [[said], ["Me"]], "{table}");
        }
    }
    for (rows, texts) in [
        ("\"Come in.\"\tMe", &["\"Come in.\""][..]),
        ("\"Yes,\" he said, \"do.\"\tMe", &["\"Yes,\" he said, \"do.\""]),
        ("\"Come in\tMe\n\"Go\" on\tYou", &["\"Come in", "\"Go\" on"]),
        ("\"Come in, do.\"\tMe\nNo, thanks.\tYou", &["\"Come in, do.\"", "No, thanks."]),
        ("\"Come in, do.\"\tMe\n\"Two\nlines\"\tYou", &["Come in, do.", "Two\nlines"]),
    ] {
        assert_eq!(cells(&format!("text\tauthor\n{rows}"), "text"), texts);
    }
    assert_eq!(cells("\"text\"\t\"author\"\n\"One.\"\t\"Me\"", "text"), ["One."]);
}

#[test]
fn a_question_names_only_a_language_that_its_text_reads_in() {
    let text = "Quien mucho abarca poco aprieta.";
    let sheet =
        ask("make", json!({"table": format!("text;lang\n{text};\n{text};es"), "cipher": QUICK})).unwrap();
    assert_eq!(sheet["puzzles"][0]["question"], "Decipher this text, which uses the Porta cipher.");
    assert_eq!(
        sheet["puzzles"][1]["question"],
        "Decipher this text, which is in Spanish and uses the Porta cipher."
    );
    let warning =
        "row 2: the text does not read as English, so the question names no language; choose the right one";
    assert_eq!(sheet["warnings"], json!([warning]));
    for (text, is_english) in [
        ("No hay mal que por bien no venga.", false),
        ("La patience est une grande vertu.", false),
        ("Het water in de haven is warm.", false),
        ("Sphinx of black quartz, judge my vow.", true),
        ("Hello", true),
    ] {
        let sheet = ask("make", json!({"text": text, "cipher": QUICK})).unwrap();
        assert_eq!(sheet["html"].as_str().unwrap().contains("in English"), is_english, "{text}");
    }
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
fn a_contest_names_a_mistyped_count_and_the_input_of_another_problem() {
    let contest = |problem, text: &str| ask("contest", json!({"problem": problem, "text": text}));
    let pangram = "uif rvjdl cspxo gpy kvnqt pwfs uif mbaz eph";
    for count in ["1x", "one"] {
        for (problem, rest) in [("exact", "good\nxqqf xqqf"), ("jolly", "1 7")] {
            assert!(contest(problem, &format!("{count}\n{rest}")).unwrap_err().starts_with("line 1: "));
        }
        let report = contest("pangram", &format!("{count}\n\n{pangram}")).unwrap();
        assert_eq!(report["output"], "the quick brown fox jumps over the lazy dog\n");
        assert!(report["warnings"][0].as_str().unwrap().starts_with("line 1: "));
    }
    let error = contest("exact", "4 1 4 2 3\n5 1 4 2 -1 6").unwrap_err();
    assert!(error.starts_with("this looks like an input of Jolly Jumpers"), "{error}");
    for dictionary in ["1\ngood", "1\n\ngood", "2\n\ngood day"] {
        assert!(contest("exact", &format!("{dictionary}\n{pangram}")).is_ok(), "{dictionary}");
    }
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
