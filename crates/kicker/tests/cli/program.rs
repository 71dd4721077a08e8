//! What belongs to no one command: help, usage errors and completions.

use std::process::Command;

use crate::harness::{BINARY, kicker};

#[test]
fn prints_its_version() {
    assert_eq!(kicker(&["--version"]).run().success(), format!("kicker {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completes_in_every_shell() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(kicker(&["completions", shell]).run().success().contains("threads"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for args in [["completions", "bash"], ["help", "completions"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(BINARY).args(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn help() {
    insta::assert_snapshot!(kicker(&["--help"]).run());
}

#[test]
fn help_of_completions() {
    insta::assert_snapshot!(kicker(&["completions", "--help"]).run());
}

#[test]
fn no_command_is_a_usage_error() {
    let run = kicker(&[]).run();
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("Usage: kicker"));
}

#[test]
fn usage_errors() {
    let runs = [&["completion"][..], &["completions", "cmd"], &["completions", "bash", "--threads", "0"]];
    insta::assert_snapshot!(runs.map(|args| kicker(args).run().to_string()).join("\n"));
}

#[test]
fn usage_errors_escape_control_characters() {
    let run = kicker(&["a\u{9b}\u{202e}b"]).run();
    assert!(run.stderr.contains(r"a\u009b\u202eb"), "{run}");
}
