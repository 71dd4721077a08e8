//! `kicker analyze`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::harness::kicker;
use crate::samples::{PARAGRAPH, SENTENCE, encipher, in_fives, map_letters, vigenere};

fn analyze(text: &str) -> Value {
    kicker(&["analyze", "--json"]).stdin(text).run().json().remove(0)
}

#[test]
fn counts_symbols_and_groups() {
    let analysis = analyze("Abba, ABBA abc'd 4th");
    assert_eq!((&analysis["length"], &analysis["words"]), (&14.into(), &4.into()));
    assert!(analysis["short_words"][0].is_null(), "the end of 4th is not a word");
    for (list, text, count) in
        [("pairs", "AB", 3), ("doubles", "BB", 2), ("triples", "ABB", 2), ("repeated_words", "ABBA", 2)]
    {
        assert_eq!((&analysis[list][0]["text"], &analysis[list][0]["count"]), (&text.into(), &count.into()));
    }
    assert!((analysis["coincidence"]["index"].as_f64().unwrap() - 40.0 / 182.0).abs() < 1e-12);
}

#[test]
fn guesses_what_common_groups_stand_for() {
    let spaced = analyze(&encipher(PARAGRAPH));
    for (list, plain) in [("pairs", "th"), ("triples", "the"), ("short_words", "the")] {
        assert_eq!(spaced[list][0]["text"], encipher(plain).to_uppercase());
        assert_eq!(spaced[list][0]["probably"][0], plain);
    }
    let single = spaced["short_words"].as_array().unwrap().iter().find(|word| word["text"] == "M").unwrap();
    assert_eq!(single["probably"][0], "a");
    let unspaced = analyze(&in_fives(&encipher(PARAGRAPH)));
    assert_eq!(unspaced["triples"][0]["probably"][0], "the");
    assert!(unspaced["words"].is_null() && unspaced["short_words"][0].is_null());
}

#[test]
fn tells_kinds_of_text_apart() {
    for (text, verdict) in [
        (SENTENCE.into(), "plain"),
        (PARAGRAPH.chars().rev().collect(), "transposition"),
        (encipher(PARAGRAPH), "substitution"),
        (in_fives(&encipher(PARAGRAPH)), "substitution"),
        (vigenere(PARAGRAPH), "flatter"),
        (map_letters(PARAGRAPH, |letter| letter % 4), "steeper"),
        (encipher("Good morning"), "too_short"),
        ("Q".into(), "too_short"),
    ] {
        assert_eq!(analyze(&text)["verdict"], verdict, "{text}");
    }
}

#[test]
fn prints_a_chart_and_a_verdict() {
    let report = kicker(&["analyze"]).stdin(encipher(PARAGRAPH)).run().success();
    for part in ["English", "████", "perhaps the", "Index of coincidence", "looks like a simple substitution"]
    {
        assert!(report.contains(part), "{part}: {report}");
    }
    assert!(report.lines().all(|line| line.chars().count() <= 80), "{report}");
}

#[test]
fn ranks_the_ciphers_and_marks_the_period_without_giving_the_answer() {
    let report = kicker(&["analyze"]).stdin(vigenere(PARAGRAPH)).run().success();
    let likely: Vec<_> = report.lines().filter(|line| line.ends_with("  likely")).collect();
    assert!(matches!(likely[..], [line] if line.starts_with("  10  0.0") && line.contains('█')), "{report}");
    let first = report.split("Likely ciphers\n").nth(1).unwrap().lines().next().unwrap();
    assert!(first.ends_with("%  Vigenère"), "{report}");
    assert!(!report.to_lowercase().contains("lighthouse") && !report.contains("children"), "{report}");
    assert!(report.lines().all(|line| line.chars().count() <= 80), "{report}");
}

#[test]
fn the_conclusion_follows_the_ranking() {
    let in_hex = |text: &str| text.bytes().map(|byte| format!("{byte:02x} ")).collect();
    for (text, conclusion) in [
        (PARAGRAPH.into(), "This looks like plain English."),
        (STANDARD.encode(vigenere(PARAGRAPH)), "This looks most like Vigenère inside Base64."),
        (in_hex(PARAGRAPH), "This looks most like plain text inside hexadecimal."),
        ("Q".into(), "The text is too short to tell what kind of cipher this is."),
    ] {
        let report = kicker(&["analyze"]).stdin(text).run().stdout;
        assert_eq!(report.lines().nth_back(1), Some(conclusion), "{report}");
    }
}

#[test]
fn nothing_to_analyze_is_an_error() {
    let run = kicker(&["analyze"]).stdin(" ... \n").run();
    assert!(run.status == 2 && run.stderr.contains("<stdin>: there is nothing to analyze"), "{run}");
}

#[test]
fn a_symbol_of_any_length_is_cut_to_fit() {
    let run = kicker(&["analyze"]).stdin("1".repeat(70_000)).run();
    assert!(run.stdout.contains("111…  1 100.0%"), "{}", run.stderr);
}

#[test]
fn a_word_goes_on_through_an_accent_that_was_not_enciphered() {
    let text = "Lo d éwé hq phu dyhf oh sèuh gh vrq dpl hw oh sèuh d gémà idlw oh wrxu gh od fôwh shqgdqw txh ohv \
                hqidqwv mrxdlhqw gdqv oh vdeoh gh o'éwdqj sduoh";
    let analysis = kicker(&["analyze", "--json", "--lang", "fr", "-t", text]).run().json().remove(0);
    assert_eq!(analysis["words"], text.split(' ').count());
    let repeated = &analysis["repeated_words"][0];
    assert_eq!((repeated["text"].as_str(), repeated["count"].as_u64()), (Some("SÈUH"), Some(2)));
    let guesses = repeated["probably"].as_array().unwrap();
    assert!(
        !guesses.is_empty() && guesses.iter().all(|it| it.as_str().unwrap().find('e') == Some(1)),
        "{repeated}"
    );
}
