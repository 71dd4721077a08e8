//! `kicker jolly`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use crate::harness::{BINARY, Run, kicker};

fn jolly(flags: &[&str], input: impl AsRef<[u8]>) -> Run {
    kicker(&[&["jolly"], flags].concat()).stdin(input).run()
}

#[test]
fn judges_records_wherever_the_lines_break() {
    let input = "4 1 4 2 3 5 1 4 2 -1 6\n4 1 9\n2 3\n1 7\n0\n\n";
    assert_eq!(jolly(&[], input).success(), "Jolly\nNot jolly\nNot jolly\nJolly\n");
}

#[test]
fn reads_a_file_saved_by_powershell() {
    let text = "\u{feff}4\t1 4\u{a0}2 3 \r\n2 1 3";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(kicker(&["jolly", "in.txt"]).file("in.txt", bytes).run().success(), "Jolly\nNot jolly\n");
}

#[test]
fn explains_bare_sequences() {
    assert_eq!(
        jolly(&["--no-count", "--explain"], "1 4 2 3\n1 4 2 -1 6\n").success(),
        "Jolly\nNot jolly: missing 1, 4; repeated 3; out of range 7\n"
    );
}

#[test]
fn prints_json() {
    assert_eq!(jolly(&["--json"], "\n1 7").json(), [json!({"line": 2, "length": 1, "jolly": true})]);
    assert_eq!(
        jolly(&["--json", "--explain"], "3 1 2 3").json(),
        [
            json!({"line": 1, "length": 3, "jolly": false, "missing": [2], "repeated": [1], "out_of_range": []})
        ]
    );
}

#[test]
fn errors_leave_earlier_answers_printed() {
    insta::assert_snapshot!(jolly(&[], "1 7\n2 1 two\n"), @r#"
    status: 2
    --- stdout
    Jolly
    --- stderr
    error: <stdin>:2: "two" is not a whole number; write only integers, with spaces between them
    "#);
    insta::assert_snapshot!(jolly(&[], "1 7\n4 1 2\n"), @r"
    status: 2
    --- stdout
    Jolly
    --- stderr
    error: <stdin>:2: the record's count is 4, but the input ends after 2 of its numbers; add the rest or correct the count
    ");
}

#[test]
fn suggests_no_count_for_bare_sequences() {
    for (input, status) in [("1 4 2 3", 2), ("-1 2 0 1", 2), ("0 1 3", 0)] {
        let run = jolly(&[], input);
        assert!(run.status == status && run.stderr.contains("--no-count"), "{run}");
    }
}

#[test]
fn warns_of_the_first_doubtful_counts() {
    let run = jolly(&[], "3 1 2\n2 1 2 1\n7\n".repeat(12));
    assert_eq!((run.status, run.stdout.lines().count(), run.stderr.lines().count()), (0, 36, 11));
    assert!(run.stderr.starts_with("warning: <stdin>:1: the record wraps and ends in the middle of line 2"));
    assert!(run.stderr.contains("12 records in all"), "{run}");
}

#[test]
fn blames_the_line_that_is_not_a_whole_record() {
    insta::assert_snapshot!(jolly(&[], "4 1 4 2 3\n5 1 4 2 -1\n4 1 4 2 3\n"), @r"
    status: 2
    --- stdout
    Jolly
    Not jolly
    Jolly
    --- stderr
    error: <stdin>:2: the count is 5, but the line has 4 numbers after it; correct the count or the numbers
    ");
    insta::assert_snapshot!(jolly(&[], "2 1\n2 0 1\n1 7\n"), @r"
    status: 0
    --- stdout
    Jolly
    --- stderr
    warning: <stdin>:1: the count is 2, but the line has 1 number after it, so the answers from here on may be wrong; correct the count or the numbers
    warning: <stdin>: a 0 on line 2 was read as a count and ended the input, so what follows it is ignored
    ");
}

#[test]
fn skips_a_count_of_cases_and_checks_it() {
    let records = "3 7 5 6\n4 2 5 3 4\n2 9 4\n";
    assert_eq!(jolly(&[], format!("3\n{records}")).success(), "Jolly\nJolly\nNot jolly\n");
    let run = jolly(&[], format!("5\n{records}"));
    assert!(run.stderr.contains("<stdin>:1: took 5 as the count of cases, but the input has 3"), "{run}");
}

#[test]
fn warns_when_a_zero_ends_the_input_early() {
    let run = jolly(&[], "1 7\n0\n1 7\n");
    assert!(
        run.stdout == "Jolly\n" && run.stderr.contains("<stdin>:2: a count of 0 ends the input"),
        "{run}"
    );
}

#[test]
fn warns_of_an_empty_input() {
    assert_eq!(jolly(&[], "").to_string(), "status: 0\n--- stderr\nwarning: <stdin>: the input is empty\n");
}

#[test]
fn answers_before_the_input_ends() {
    let mut child =
        Command::new(BINARY).arg("jolly").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (typed, answer) in [("1 7 2 1\n", "Jolly"), ("5\n", "Not jolly")] {
        stdin.write_all(typed.as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(120)).unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
