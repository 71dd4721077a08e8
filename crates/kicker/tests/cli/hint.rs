//! `kicker hint`.

use serde_json::{Value, json};

use crate::harness::kicker;
use crate::samples::{SENTENCE, encipher};

fn hint(args: &[&str]) -> Value {
    let run = kicker(&[&["hint", "--json"], args].concat()).stdin(encipher(SENTENCE)).run();
    assert_eq!(run.status, 0, "{run}");
    run.json().remove(0)
}

#[test]
fn names_wrong_guesses_and_reveals_only_at_level_three() {
    for (level, revealed) in [("1", 0), ("2", 0), ("3", 1)] {
        let hint = hint(&["--guess", "D=t W=a", "--guess", "M=a", "--level", level]);
        assert_eq!(hint["wrong"], json!(["W"]));
        assert_eq!(hint["reveals"].as_object().unwrap().len(), revealed);
    }
}

#[test]
fn prints_the_text_of_the_hint() {
    let printed = kicker(&["hint", "-t", &encipher(SENTENCE), "--guess", ""]).run().success();
    assert_eq!(printed, "Look at the three-letter word DYW, which occurs three times.\n");
}

#[test]
fn a_clue_is_never_revealed_again() {
    let hint = hint(&["--clue", "DYW=the", "--level", "3", "--lang", "en"]);
    let symbol = hint["reveals"].as_object().unwrap().keys().next().unwrap();
    assert!(!"DYW".contains(symbol), "{hint}");
}

#[test]
fn a_search_cut_short_calls_nothing_wrong() {
    let run = kicker(&["hint", "--json", "--time", "1e-9", "--guess", "W=z"]).stdin(encipher(SENTENCE)).run();
    assert_eq!((run.status, &run.json()[0]["wrong"]), (1, &json!([])), "{run}");
}

#[test]
fn a_key_is_given_piece_by_piece() {
    let text = "Ehr usrg wenoij ne mvwrztst. Okmet ehr fegf, lnq micy yoohhp.";
    let run = kicker(&["hint", "-t", text, "--cipher", "Vigenère", "--level", "3", "--after", "2"]).run();
    assert!(run.status == 0 && run.stdout.ends_with("so far reads LAN____.\n"), "{run}");
    assert_eq!(run.stderr, "note: for the next hint, give --after 3\n");
}

#[test]
fn errors() {
    let cipher = encipher(SENTENCE);
    let runs = [&["--level", "4"][..], &["--guess", "X"], &["--guess", "W=я"], &["--guess", "DY=t"]];
    let runs = runs.map(|args| kicker(&[&["hint"], args].concat()).stdin(&cipher).run().to_string());
    insta::assert_snapshot!(runs.join("\n") + "\n" + &kicker(&["hint"]).run().to_string());
}
