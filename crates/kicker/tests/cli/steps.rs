//! `encrypt` and `decrypt` with `--cipher`, and with the steps of a saved answer.

use serde_json::json;

use crate::harness::{Run, kicker};
use crate::samples::{PARAGRAPH, SENTENCE, vigenere};

fn run(line: &str, text: &str) -> Run {
    kicker(&line.split(' ').collect::<Vec<_>>()).stdin(text).run()
}

/// With `saved` in `key.json`.
fn replay(line: &str, saved: &str, text: &str) -> Run {
    kicker(&line.split(' ').collect::<Vec<_>>()).file("key.json", saved).stdin(text).run()
}

#[test]
fn a_cipher_and_its_key_may_come_in_either_order() {
    assert_eq!(run("encrypt --cipher vigenere --key lighthouse", PARAGRAPH).success(), vigenere(PARAGRAPH));
    assert_eq!(run("decrypt --key LIGHTHOUSE --cipher Vigenère", &vigenere(PARAGRAPH)).success(), PARAGRAPH);
}

#[test]
fn layers_are_in_the_order_of_enciphering() {
    let layers = "--cipher reverse --cipher caesar --key -1 --cipher hex";
    let there = run(&format!("encrypt {layers}"), "bcd").success();
    assert_eq!(there.replace(' ', ""), "636261\n");
    assert_eq!(run(&format!("decrypt {layers}"), &there).success(), "bcd\n");
}

#[test]
fn the_last_newline_is_not_enciphered() {
    for text in ["hello", "hello\n", "hello\r\n"] {
        assert_eq!(run("encrypt --cipher base64", text).success(), "aGVsbG8=\n");
        assert_eq!(run("encrypt --cipher reverse", text).success(), "olleh\n");
    }
    for text in ["aGVsbG8=", "aGVsbG8=\r\n", "aGVsbG8K\n"] {
        assert_eq!(run("decrypt --cipher base64", text).success(), "hello\n");
    }
}

#[test]
fn colour_codes_are_not_deciphered() {
    let coloured = format!("\x1b[32m{}\x1b[0m\n", vigenere(SENTENCE));
    assert_eq!(run("decrypt --cipher vigenere --key lighthouse", &coloured).success().trim_end(), SENTENCE);
}

#[test]
fn json_has_the_steps_however_the_key_was_given() {
    for (flags, name, key) in [
        ("--cipher Vigenère --key LEMON", "vigenere", "LEMON"),
        ("--shift 3", "caesar", "3"),
        ("--atbash", "atbash", ""),
        ("--key X=a", "substitution", "X........................."),
    ] {
        for command in ["encrypt", "decrypt"] {
            let answer = run(&format!("{command} --json {flags}"), "a").json().remove(0);
            assert_eq!(answer["steps"], json!([{"name": name, "key": key}]), "{flags}");
        }
    }
}

#[test]
fn a_saved_key_keeps_its_layers_and_its_language() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key.json");
    let mut args: Vec<_> =
        "encrypt --lang ru --cipher vigenere --key КЛЮЧ --cipher base32".split(' ').collect();
    args.extend(["--save-key", path.to_str().unwrap()]);
    let there = kicker(&args).stdin("Привет, мир!").run().success();
    let saved = std::fs::read_to_string(path).unwrap();
    assert_eq!(replay("decrypt --key key.json", &saved, &there).success(), "Привет, мир!\n");
    assert_eq!(replay("encrypt --key key.json", &saved, "Привет, мир!").success(), there);
}

#[test]
fn a_solved_key_opens_letters_that_the_first_message_lacked() {
    let next = "Quick, zip six jugs!\n";
    for flags in [
        "--cipher vigenere --key LEMON --cipher base64",
        "--cipher reverse --cipher hex",
        "--shift 7",
        "--cipher substitution --key LIGHTHOUSE",
    ] {
        let [first, second] = [SENTENCE, next].map(|text| run(&format!("encrypt {flags}"), text).success());
        let saved = run("solve --json", &first).stdout;
        assert_eq!(replay("decrypt --key key.json", &saved, &second).success(), next, "{flags}");
    }
}

#[test]
fn a_saved_answer_replays_to_its_own_plaintext() {
    let hide =
        |flags: &str| run(&format!("encrypt {flags}"), &PARAGRAPH.to_lowercase().replace(',', "")).success();
    for paste in [
        hide("--cipher substitution --key ,nvfrghjokl;zmp[wtdyibecux --cipher base32"),
        hide("--cipher keyboard --key 1 --cipher base32"),
        format!("A-1.\n{}P=M\n", hide("--shift 3")),
    ] {
        let solved = run("solve --json --lang en", &paste);
        let replayed = replay("decrypt --key key.json", &solved.stdout, &paste);
        assert_eq!(solved.json()[0]["plaintext"], replayed.stdout.trim_end(), "{replayed}");
    }
}

#[test]
fn blank_lines_and_a_lists_numbers_come_back() {
    for text in ["1 buy milk\n2 feed the cat\n3 call mother\n4 lock the door\n", "\n go \nnow\n\n"] {
        for flags in [
            "vigenere --key LEMON,spaces",
            "porta --key LEMON,all",
            "columnar --key ZEBRAS,spaces",
            "reverse",
        ] {
            let there = run(&format!("encrypt --cipher {flags}"), text).success();
            assert_eq!(run(&format!("decrypt --cipher {flags}"), &there).success(), text, "{flags}");
        }
    }
}

#[test]
fn a_text_may_not_grow_past_what_decrypt_reads() {
    let refused = run(&format!("encrypt{}", " --cipher binary".repeat(12)), "Hi");
    assert!(refused.status == 2 && refused.stderr.contains("over 64 MB"), "{refused}");
    let saved = json!({"9".repeat(100_000): "a"}).to_string();
    let refused = replay("encrypt --key key.json", &saved, &"a".repeat(100_000));
    assert!(refused.status == 2 && refused.stderr.contains("over 64 MB"), "{refused}");
}

#[test]
fn saved_lines_must_agree() {
    let line = |key| format!("{}\n", json!({"key": {}, "steps": [{"name": "vigenere", "key": key}]}));
    let echoed = "{\"key\": {}, \"steps\": [], \"language\": null}\n";
    assert_eq!(replay("decrypt --key key.json", &(line("B") + echoed + &line("B")), "bc").success(), "ab\n");
    let run = replay("decrypt --key key.json", &(line("B") + &line("C")), "bc");
    assert!(run.status == 2 && run.stderr.contains("several different keys"), "{run}");
}

#[test]
fn errors() {
    let saved = r#"{"language": "tlh", "steps": [{"name": "vigenere", "key": "4U"}]}"#;
    let runs = [
        "encrypt --cipher vigenere",
        "encrypt --cipher affine --key 2,3",
        "encrypt --cipher atbash --key 3",
        "encrypt --key LEMON",
        "encrypt --cipher caesar --key 1 --key 2",
        "encrypt --cipher caesar --shift 1",
        "decrypt --cipher base64",
        "decrypt --cipher caesar --key 1 --symbols numbers",
        "decrypt --cipher vigenere --key key.json",
        "decrypt --key key.json",
        "decrypt --key key.json --lang en",
    ];
    insta::assert_snapshot!(
        runs.map(|line| format!("$ {line}\n{}", replay(line, saved, "A cab!"))).join("\n")
    );
}
