//! Small inputs that were once read wrongly, each with what it must print.

use serde_json::Value;

use crate::harness::kicker;

/// Spacing and case are free.
fn squeezed(text: &str) -> String {
    text.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

fn check(group: &str) {
    let rows = include_str!("faults.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let rows: Vec<Value> = rows.filter(|row| row["group"] == group).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let text = |field: &str| row[field].as_str().unwrap();
        let args: Vec<&str> =
            row["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect();
        let run = kicker(&args).stdin(text("input")).run();
        assert!(squeezed(&run.stdout).contains(&squeezed(text("prints"))), "{}\n{run}", text("kind"));
    }
}

#[test]
fn codes() {
    check("codes");
}

#[test]
fn exact() {
    check("exact");
}

#[test]
fn bytes() {
    check("bytes");
}

#[test]
fn pastes() {
    check("pastes");
}

#[test]
fn squares() {
    check("squares");
}

#[test]
fn club() {
    check("club");
}

#[test]
fn doubt_reaches_a_pipe() {
    let run = kicker(&["solve", "--cipher", "substitution", "-t", "Lr ayb wp vp nyjs qpm war cyd"]).run();
    assert!(run.status == 0 && run.stderr.contains("% that every letter is right"), "{run}");
}

#[test]
fn a_guess_among_many_gets_status_1() {
    assert_eq!(kicker(&["solve", "--cipher", "substitution", "-t", "Qxz mbv kjpw ru qxz"]).run().status, 1);
}
