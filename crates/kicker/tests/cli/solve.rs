//! `kicker solve`.

use std::fs::File;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::harness::{Run, kicker};
use crate::samples::{PARAGRAPH, SENTENCE, encipher, in_fives, vigenere};

fn solve(text: &str, flags: &[&str]) -> Run {
    kicker(&[&["solve"], flags].concat()).stdin(text).run()
}

fn solution(text: &str, flags: &[&str]) -> Value {
    solve(text, &[flags, &["--json"]].concat()).json().remove(0)
}

#[test]
fn piped_output_is_the_plaintext_in_the_shape_of_the_input() {
    assert_eq!(solve(&encipher(PARAGRAPH), &[]).solved(), PARAGRAPH);
    let run = solve("hstqlt_atth_zit_xfrtklegktl_of_ziol_soft", &[]);
    assert_eq!(run.solved(), "please_keep_the_underscores_in_this_line\n");
}

#[test]
fn a_printed_clue_is_kept_and_mentioned() {
    let run = solve(include_str!("../../../../examples/cryptogram.txt"), &[]);
    assert!(run.status == 0 && run.stderr.starts_with("note: <stdin>: "), "{run}");
    assert!(run.stdout.starts_with("IF ONE ADVANCES CONFIDENTLY"), "{run}");
    assert!(run.stdout.ends_with("— HENRY DAVID THOREAU\n\nToday's clue: U equals W\n"), "{run}");
}

#[test]
fn false_spaces_are_replaced() {
    let plain =
        "IT WAS TOO LATE TO GO BACK SO WE WAITED FOR THE MORNING TRAIN AND TALKED ABOUT THE OLD DAYS\n";
    for flags in [&[][..], &["--spaces", "ignore"]] {
        assert_eq!(solve(&in_fives(&encipher(plain)), flags).stdout, plain);
    }
    assert_ne!(solve(&in_fives(&encipher(plain)), &["--spaces", "trust"]).stdout, plain);
}

#[test]
fn shifts_and_atbash_are_named() {
    let caesar = solution("Jrrg_PruQlqJ", &[]);
    assert_eq!((&caesar["plaintext"], &caesar["shift"]), (&json!("Good_MorNinG"), &json!(3)));
    let atbash = solution("Tllw nlimrmt", &[]);
    assert_eq!((&atbash["plaintext"], &atbash["atbash"]), (&json!("Good morning"), &json!(true)));
}

#[test]
fn json_has_the_key_and_the_other_readings() {
    let solution = solution(&encipher(SENTENCE), &["--top", "3", "--lang", "en"]);
    assert_eq!((&solution["plaintext"], &solution["language"]), (&json!(SENTENCE), &json!("en")));
    assert_eq!((&solution["key"]["W"], &solution["complete"]), (&json!("e"), &json!(true)));
    assert!(
        solution["confidence"].as_f64().unwrap() > 0.5 && solution["letters"]["W"].as_f64().unwrap() > 0.9
    );
    assert_eq!(solution["alternatives"].as_array().unwrap().len(), 2);
}

#[test]
fn clues_and_cribs_decide_a_tie() {
    let text = encipher("it is a good idea");
    for flags in [["--clue", "A=w"], ["--clue", "APPK=wood"], ["--crib", "a wood"]] {
        assert!(solve(&text, &flags).stdout.contains(" wood "), "{flags:?}");
    }
}

#[test]
fn no_self_keeps_every_letter_from_standing_for_itself() {
    let solution = solution("the cat", &["--no-self"]);
    let key = solution["key"].as_object().unwrap();
    assert!(
        key.len() == 5 && key.iter().all(|(symbol, letter)| *letter != symbol.to_lowercase()),
        "{solution}"
    );
}

#[test]
fn an_unknown_cipher_is_named_and_read() {
    let run = solve(&vigenere(SENTENCE), &[]);
    assert_eq!(run.stderr, "note: <stdin>: enciphered by Vigenère with the key LIGHTHOUSE\n");
    assert_eq!(run.solved(), format!("{SENTENCE}\n"));
}

#[test]
fn json_has_the_steps_in_the_order_of_enciphering() {
    let run = solve(&STANDARD.encode(vigenere(SENTENCE)), &["--json"]);
    let steps = json!([{"name": "vigenere", "key": "LIGHTHOUSE"}, {"name": "base64", "key": ""}]);
    assert_eq!((&run.json()[0]["steps"], &run.json()[0]["key"]), (&steps, &json!({})));
    run.success();
}

#[test]
fn the_example_of_an_unknown_cipher_is_read() {
    let run = solve(include_str!("../../../../examples/unknown.txt"), &[]);
    assert!(run.stderr.ends_with("Vigenère with the key LANTERN, then Base64\n"), "{run}");
    assert!(run.solved().starts_with("The boat leaves"));
}

#[test]
fn only_the_named_ciphers_and_families_are_tried() {
    let text = vigenere(SENTENCE);
    for flags in [&["--cipher", "Vigenère"][..], &["--cipher", "caesar", "--cipher", "PERIODIC"]] {
        assert_eq!(solve(&text, flags).solved().trim_end(), SENTENCE);
    }
    let run = solve(&text, &["--cipher", "caesar"]);
    assert!(run.status == 1 && !run.stdout.is_empty() && run.stderr.contains("drop --cipher"), "{run}");
}

#[test]
fn plain_text_is_called_so() {
    let run = solve(SENTENCE, &[]);
    assert_eq!((run.status, run.stdout.trim_end()), (0, SENTENCE));
    assert_eq!(run.stderr, "note: <stdin>: the text is already plain English\n");
}

#[test]
fn gibberish_gets_what_was_tried_and_a_warning() {
    let text = "QJXVK ZWPFM BYGHC XLQDU NZRKV TJWOS PXIEB AMFQZ YKGVH WDLJC URXNT OZSPI";
    let run = solve(text, &["--lang", "en", "--time", "0"]);
    assert!(run.status == 1 && !run.stdout.is_empty() && !run.stderr.contains("enciphered by"), "{run}");
    for part in [": tried caesar", "the text looks most like", "no convincing reading"] {
        assert!(run.stderr.contains(part), "{part}: {run}");
    }
}

#[test]
fn lines_name_their_ciphers_but_for_a_lone_substitution() {
    let run = solve(&format!("{}\n{}\n", encipher(SENTENCE), vigenere(SENTENCE)), &["--lines"]);
    assert_eq!(run.stderr, "note: <stdin>:2: enciphered by Vigenère with the key LIGHTHOUSE\n");
    assert_eq!(run.solved(), format!("{SENTENCE}\n{SENTENCE}\n"));
}

#[test]
fn verbose_changes_only_standard_error() {
    let run = solve(&vigenere(SENTENCE), &["--verbose"]);
    assert!(run.stdout.trim_end() == SENTENCE && run.stderr.lines().count() > 2, "{run}");
}

#[test]
fn a_search_cut_short_says_so() {
    let run = solve(&in_fives(&encipher(SENTENCE)), &["--time", "1e-9", "--json"]);
    assert!(run.status == 1 && run.stderr.contains("cut the search short"), "{run}");
    assert_eq!(run.json()[0]["complete"], false);
}

#[test]
fn each_line_gets_one_line_on_any_number_of_threads() {
    let text = format!("{}\n\n* * *\nJrrg_PruQlqJ", encipher(SENTENCE));
    assert_eq!(solve(&text, &["--lines"]).success(), format!("{SENTENCE}\n\n* * *\nGood_MorNinG\n"));
    let [one, three] = ["1", "3"].map(|threads| solve(&text, &["--lines", "--json", "--threads", threads]));
    assert_eq!(one, three);
    let objects = one.json();
    assert_eq!(
        (objects.len(), &objects[2]["plaintext"], &objects[2]["key"]),
        (4, &json!("* * *"), &json!({}))
    );
    assert!(objects[0].as_object().unwrap().keys().all(|field| objects[2].get(field).is_some()));
}

#[test]
fn a_line_with_an_error_is_echoed_and_the_rest_are_solved() {
    let run = solve(&format!("xq\n{}\n", encipher(SENTENCE)), &["--lines", "--crib", "lighthouse"]);
    assert_eq!((run.status, &run.stdout), (2, &format!("xq\n{SENTENCE}\n")));
    assert!(run.stderr.starts_with("error: <stdin>:1: the crib"), "{run}");
}

#[test]
fn a_puzzle_over_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    File::set_len(file.as_file(), 65 << 20).unwrap();
    let run = kicker(&["solve", file.path().to_str().unwrap()]).run();
    assert!(run.status == 2 && run.stderr.contains("over the limit"), "{run}");
}

#[test]
fn a_misspelt_cipher_gets_the_right_spelling() {
    let run = solve("XQQF", &["--cipher", "vignere"]);
    assert!(
        run.status == 2 && run.stderr.contains("try vigenere") && run.stderr.contains("periodic"),
        "{run}"
    );
}

#[test]
fn errors() {
    let runs = [
        solve("", &[]),
        solve("", &["--lines"]),
        solve("... !", &[]),
        solve("XQQF", &["--clue", "X=g", "--clue", "Q=g"]),
        solve("XQQF", &["--clue", "XQ=g"]),
        solve("XQQF", &["--top", "0"]),
        solve("XQQF", &["--cipher", "vigenere", "--clue", "X=g"]),
    ];
    insta::assert_snapshot!(runs.map(|run| run.to_string()).join("\n"));
}

#[test]
fn help() {
    insta::assert_snapshot!(kicker(&["solve", "--help"]).run());
}

#[test]
fn what_is_known_of_the_key_drives_the_search() {
    const NOTE: &str = "Xiqh zp ef bbzr";
    assert_eq!(solve(NOTE, &["--cipher", "vigenere", "--key", "LE???"]).solved(), "Meet me at noon\n");
    let listed = kicker(&["solve", "--keys", "words.txt"]).file("words.txt", "\u{feff}pear\r\nlemon\r\n");
    assert_eq!(listed.stdin(NOTE).run().solved(), "Meet me at noon\n");
    for flags in
        [&["--key", "LE???"][..], &["--cipher", "railfence", "--key", "many"], &["--keys", "none.txt"]]
    {
        let run = solve(NOTE, flags);
        assert!(run.status == 2 && run.stderr.contains("key"), "{run}");
    }
}

#[test]
fn a_thorough_search_uses_its_time() {
    const GIBBERISH: &str =
        "QZKVB XWHMP LGFDR CNYTS UOIEA MXQKZ VBWHG PFLYD CRTNS EUOIA KQZWX VMHTE RDLOP SAGUN YFBIC K";
    assert_eq!(solution(GIBBERISH, &["--cipher", "playfair", "--time", "0.5"])["complete"], false);
    assert_eq!(solution(&encipher(SENTENCE), &["--thorough", "--time", "0"])["plaintext"], SENTENCE);
}
