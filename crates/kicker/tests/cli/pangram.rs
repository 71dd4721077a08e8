//! `kicker pangram`.

use serde_json::json;

use crate::harness::{Run, kicker};

const CASES: &str = "ifmmp\nuif rvjdl cspxo gpy kvnqt pwfs uif mbaz eph\n\nifmmp\n";
const ANSWERS: &str = "hello\nthe quick brown fox jumps over the lazy dog\n\nNo solution.\n";

fn pangram(flags: &[&str], input: impl AsRef<[u8]>) -> Run {
    kicker(&[&["pangram"], flags].concat()).stdin(input).run()
}

#[test]
fn the_count_may_be_missing() {
    assert_eq!(pangram(&[], format!("2\n\n{CASES}\n\n")).success(), ANSWERS);
    assert_eq!(pangram(&[], CASES).success(), ANSWERS);
}

#[test]
fn reads_a_file_saved_by_powershell() {
    let text = format!("\u{feff}2\n\n{}", CASES.trim_end()).replace('\n', "\r\n");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(kicker(&["pangram", "in.txt"]).file("in.txt", bytes).run().success(), ANSWERS);
}

#[test]
fn a_title_or_a_wrong_count_is_a_warning() {
    let table = [
        ("Round one\n2", "<stdin>:1: skipped this line as a title"),
        ("1", "<stdin>:1: the count of cases is 1, but the input has 2"),
        ("3", "<stdin>:1: the count of cases is 3, but the input has 2"),
        ("2.", "<stdin>:1: skipped this line as the count of cases, which is not a plain number; write 2"),
        ("2x", "<stdin>:1: skipped this line as the count"),
        ("two", "<stdin>:1: skipped this line as the count"),
        ("2 cases", "<stdin>:1: skipped this line as the count"),
        ("Round 1\n\n2", "<stdin>:1: skipped this line as a title"),
        ("\n-1", "<stdin>:2: skipped this line as the count"),
        ("Round one\n(2)", "<stdin>:2: skipped this line as the count"),
        ("99999999999999999999999", "<stdin>:1: skipped this line as the count"),
    ];
    for (header, warning) in table {
        let run = pangram(&[], format!("{header}\n\n{CASES}"));
        assert!(run.status == 0 && run.stdout == ANSWERS && run.stderr.contains(warning), "{run}");
    }
}

#[test]
fn a_doubtful_count_with_no_blank_line_under_it_is_kept_with_a_warning() {
    let run = pangram(&[], format!("2x\n{CASES}"));
    assert_eq!(run.stdout, format!("2w\n{ANSWERS}"));
    assert!(run.stderr.starts_with("warning: <stdin>:1: took this line as ciphertext"), "{run}");
}

#[test]
fn another_phrase_leaves_letters_unknown() {
    assert_eq!(pangram(&["--phrase", "at dawn"], "Xboufe!\nbu ebxo").success(), "Want*d!\nat dawn\n");
}

#[test]
fn prints_json() {
    assert_eq!(
        pangram(&["--json", "--phrase", "noon"], "2\n\nbcb\nabba\n\nabc\n").json(),
        [
            json!({"line": 3, "plaintext": "o*o\nnoon", "key": {"A": "n", "B": "o"}, "phrase_line": 4}),
            json!({"line": 6, "plaintext": null, "key": null, "phrase_line": null}),
        ]
    );
}

#[test]
fn refuses_a_phrase_without_letters() {
    insta::assert_snapshot!(pangram(&["--phrase", "123"], CASES), @r"
    status: 2
    --- stderr
    error: invalid value '123' for '--phrase <TEXT>': the phrase has no letters

    For more information, try '--help'.
    ");
}
