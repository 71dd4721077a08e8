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
