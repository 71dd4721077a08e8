//! `kicker words`.

use crate::harness::kicker;

fn words(args: &[&str]) -> Vec<String> {
    kicker(&[&["words"], args].concat()).run().success().lines().map(String::from).collect()
}

#[test]
fn lists_the_likeliest_first() {
    assert_eq!(words(&["QVWQ"])[0], "that");
    assert_eq!(words(&["xqzxkq", "--limit", "1"]), ["people"]);
    assert_eq!(words(&["ABC"]).len(), 20);
    assert!(words(&["ABC", "--limit", "0"]).len() > 200);
}

#[test]
fn obeys_clues_wildcards_and_apostrophes() {
    assert_eq!(words(&["XQQF", "--clue", "X=f", "--clue", "F=t Q=e"]), ["feet"]);
    assert!(words(&["ABC", "--clue", "Z=e", "--limit", "0"]).iter().all(|word| !word.contains('e')));
    assert_eq!(words(&["A??A", "--clue", "A=t"])[0], "that");
    assert_eq!(words(&["QVW’Z", "--clue", "Z=t"])[0], "don't");
}

#[test]
fn json_counts_the_words_past_the_limit() {
    let answer = &kicker(&["words", "QVWQ", "--limit", "2", "--json"]).run().json()[0];
    assert_eq!((answer["words"].as_array().unwrap().len(), &answer["words"][0]["word"]), (2, &"that".into()));
    assert!(
        answer["count"].as_u64().unwrap() > 2 && answer["words"][0]["probability"].as_f64().unwrap() > 0.5
    );
}

#[test]
fn no_fit_and_errors() {
    let runs = [
        &["words", "AAABBBAAA"][..],
        &["words", "AB CD"],
        &["words", ""],
        &["words", "AB", "--clue", "A=x B=x"],
    ];
    insta::assert_snapshot!(runs.map(|args| kicker(args).run().to_string()).join("\n"));
}

#[test]
fn a_language_is_chosen_by_code_or_name() {
    assert_eq!(words(&["ABC", "--lang", "EN"]), words(&["ABC", "--lang", "english"]));
    let run = kicker(&["words", "ABC", "--lang", "xx"]).run();
    assert!(run.status == 2 && run.stderr.contains("en (English)"), "{run}");
}
