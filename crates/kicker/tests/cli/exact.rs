//! `kicker exact`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use insta::assert_snapshot;
use serde_json::json;

use crate::harness::{BINARY, Run, kicker};

const CIPHERTEXT: &str =
    "bjvg xsb hxsn xsb qymm xsb rqat xsb pnetfn\nxxxx yyy zzzz www yyyy aaa bbbb ccc dddddd\n";
const PLAINTEXT: &str =
    "dick and jane and puff and spot and yertle\n**** *** **** *** **** *** **** *** ******\n";
/// Two decodings, none for want of a pattern, and none because two words conflict.
const SMALL: &str = "see too at\nxyy\nxyzw\nab ba\n";

fn exact(flags: &[&str], input: impl AsRef<[u8]>) -> Run {
    kicker(&[&["exact"], flags].concat()).stdin(input).run()
}

fn verify(input: &str, answer: &str) -> Run {
    kicker(&["exact", "--verify", "answer.txt"]).file("answer.txt", answer).stdin(input).run()
}

#[test]
fn every_layout_gives_the_same_answer() {
    for dictionary in [
        "6\nand\ndick\njane\npuff\nspot\nyertle\n",
        "and dick jane puff spot yertle\n\n",
        "yertle AND dick jane puff spot and\n",
        "and\ndick\njane\npuff\nspot\nyertle\n\n",
    ] {
        let input = format!("{dictionary}{CIPHERTEXT}");
        assert_eq!(exact(&[], &input).success(), PLAINTEXT);
        assert_eq!(
            exact(&[], format!("\u{feff}{}", input.trim_end().replace('\n', "\r\n"))).success(),
            PLAINTEXT
        );
    }
}

#[test]
fn the_shape_of_the_ciphertext_is_kept() {
    let output = exact(&[], "see мир\n\n Xyy,   XYY!\n\nabc 42\nab.\n\n").success();
    assert_eq!(output, " See,   SEE!\n\nмир 42\n**.\n\n");
}

#[test]
fn with_a_word_list_all_input_is_ciphertext() {
    let run = |flag| {
        kicker(&["exact", "--dict", "words", flag, "-t", "abc'd\nabcd"]).file("words", "Don't\ndon't\n").run()
    };
    assert_eq!(run("--all").success(), "don't\n\n****\n");
    assert_eq!(run("--count").success(), "1\n0\n");
}

#[test]
fn lists_and_counts_decodings() {
    assert_eq!(exact(&["--all"], SMALL).success(), "see\ntoo\n\n****\n\n** **\n");
    assert_eq!(exact(&["--count"], SMALL).success(), "2\n0\n0\n");
    assert_eq!(exact(&["--all", "--limit", "2"], "at be do\nxy").success().lines().count(), 2);
}

#[test]
fn says_once_that_lists_stop_at_the_default_limit() {
    let run = exact(&["--all"], "a b c d e f\nx y z\nx y z");
    assert_eq!((run.status, run.stdout.lines().count()), (0, 201));
    assert_eq!(run.stderr, "note: <stdin>:2: lists stop at 100; raise --limit for more\n");
}

#[test]
fn explains_impossible_lines() {
    assert_snapshot!(exact(&["--count", "--explain"], SMALL), @r#"
    status: 0
    --- stdout
    2
    0  (no dictionary word has the pattern of "xyzw")
    0  (no one key decodes "ab" and "ba" together)
    "#);
}

#[test]
fn json_has_one_object_a_line() {
    let first = |flags: &[&str]| exact(&[&["--json"], flags].concat(), "see at\nxyy").json();
    assert_eq!(first(&[]), [json!({"line": 2, "ciphertext": "xyy", "plaintext": "see", "complete": true})]);
    assert_eq!(first(&["--all"])[0]["decodings"], json!(["see"]));
    assert_eq!(first(&["--count"])[0]["count"], 1);
    let impossible = &exact(&["--json", "--explain"], SMALL).json()[1];
    assert!(impossible["plaintext"].is_null() && impossible["reason"].as_str().unwrap().contains("xyzw"));
}

/// Thirteen letters that must all be neighbours, among twelve pairs of letters that are not.
fn hopeless_search() -> String {
    let pairs = |count: u8, joined: fn(u8, u8) -> bool| {
        let all = (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
        let words = all.filter(|&(a, b)| joined(a, b)).map(|(a, b)| [b'a' + a, b'a' + b, b' ']);
        String::from_utf8(words.flatten().collect()).unwrap()
    };
    format!("{}\n{}\n", pairs(24, |a, b| a / 2 != b / 2), pairs(13, |a, b| a < b).trim_end())
}

#[test]
fn running_out_of_time_is_not_called_impossible() {
    for (flag, start) in [("--explain", "?? ?? "), ("--all", "?? ?? "), ("--count", "at least 0\n")] {
        let run = exact(&[flag, "--time", "0.001"], hopeless_search());
        assert!(run.status == 1 && run.stdout.starts_with(start), "{run}");
        assert!(run.stderr.starts_with("warning: <stdin>:2: the search was cut short"), "{run}");
    }
}

#[test]
fn verify_accepts_any_valid_answer() {
    for answer in ["see\n****\n** **\n\n", "too  \r\n****\r\n** **", "TOO\n****\n** **\n\n\n"] {
        assert_eq!(verify(&format!("{SMALL}\n"), answer).success(), "1 decoded, 2 impossible, 0 wrong\n");
    }
}

#[test]
fn verify_names_each_fault() {
    assert_snapshot!(verify("see at\nxyy\nxyy\nab ba\nab\n", "***\ntoo\nat at\n"), @r#"
    status: 1
    --- stdout
    answer.txt:1: asterisks, but the line decodes as "see"
    answer.txt:2: "too" is not in the dictionary
    answer.txt:3: cipher letter 'b' is read as both 't' and 'a'
    answer.txt:4: the answer ends before this line
    0 decoded, 0 impossible, 4 wrong
    "#);
    assert_snapshot!(verify("see at\nxyy\n", "see\nsee\n"), @r"
    status: 1
    --- stdout
    answer.txt:2: the ciphertext ends before this line
    1 decoded, 0 impossible, 1 wrong
    ");
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let input = format!("see too at to\n{}", "xyy\nab bc\nabcd\n\nqr\n".repeat(2000));
    let output = exact(&["--threads", "1"], &input).success();
    assert_eq!(output.lines().count(), 10_000);
    assert_eq!(exact(&["--threads", "5"], &input).success(), output);
}

#[test]
fn answers_a_line_before_the_next_is_typed() {
    let mut child =
        Command::new(BINARY).arg("exact").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, screen) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || screen.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (typed, answer) in [("see at\nxyy\n", "see"), ("xy\n", "at")] {
        keyboard.write_all(typed.as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), answer);
    }
    drop(keyboard);
    assert!(child.wait().unwrap().success());
}

#[test]
fn warnings() {
    assert_snapshot!(exact(&[], "Sample input\n1\nsee\nxyy\n"), @r"
    status: 0
    --- stdout
    see
    --- stderr
    warning: <stdin>:1: skipped this line, which looks like a title above the count
    ");
    assert_snapshot!(exact(&[], "2\nsee\nspot\n"), @r"
    status: 0
    --- stderr
    warning: <stdin>: there is no ciphertext; give a dictionary, a blank line, and then the lines to decode
    ");
    assert_snapshot!(kicker(&["exact", "--dict", "words", "-t", "xyy"]).file("words", "").run(), @r"
    status: 0
    --- stdout
    ***
    --- stderr
    warning: words: the dictionary has no words, so nothing can be decoded
    ");
}

#[test]
fn errors() {
    assert_snapshot!(exact(&[], "3\nsee\nspot\n"), @r"
    status: 2
    --- stderr
    error: <stdin>:1: the count is 3, but the input ends after 2 of those words; correct the count, or add the missing words
    ");
    assert_snapshot!(exact(&[], "3\nsee\nspot\nxyy xabc\n"), @r"
    status: 2
    --- stderr
    error: <stdin>:4: ciphertext seems to begin here, after 2 of the 3 words that the count promises; change the count to 2, or put each dictionary word on a line of its own
    ");
    assert_snapshot!(exact(&[], "see\nspot\nxyy xabc\n"), @r"
    status: 2
    --- stderr
    error: <stdin>:3: ciphertext seems to begin here, among the dictionary's words; put a blank line after the last word, or their count above the first
    ");
    assert_snapshot!(exact(&[], "99999999999\nsee\n"), @r"
    status: 2
    --- stderr
    error: <stdin>:1: a dictionary may have at most 10000000 words; use a shorter one
    ");
    assert_snapshot!(exact(&["--dict", "-"], "see\n"), @r"
    status: 2
    --- stderr
    error: standard input can be read only once; put one of the inputs in a file
    ");
}

#[test]
fn help() {
    assert_snapshot!(exact(&["--help"], "").success());
}
