//! A long search: its estimate, its parts, and its file.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::harness::{BINARY, kicker};

const MESSAGE: &str = include_str!("data/search.txt");
const PLAIN: &str = include_str!("data/plain.txt");
const SOLVE: [&str; 7] = ["solve", "--cipher", "enigma", "--key", "B,? IV V,BUL,?,?", "--lang", "en"];

#[test]
fn a_search_that_is_killed_goes_on_from_its_file() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("search.json");
    // These are the wrong rotors, so it would go on for minutes.
    let args =
        [&SOLVE[..4], &["B,I III V,?,?,?", "-t", MESSAGE, "--resume", file.to_str().unwrap()]].concat();
    let units = || {
        let saved: serde_json::Value = serde_json::from_slice(&fs::read(&file).ok()?).unwrap();
        saved["searches"][0]["units"].as_u64()
    };
    let mut search =
        Command::new(BINARY).args(&args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while units().unwrap_or(0) == 0 {
        assert_eq!(search.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }
    search.kill().unwrap();
    search.wait().unwrap();
    let before = units();
    let run = kicker(&[&args[..], &["--time", "0.05"]].concat()).run();
    assert!(run.status == 1 && units() >= before, "{run}");
    let other = kicker(&[&args[..], &["--part", "1/2"]].concat()).run();
    assert!(other.status == 2 && other.stderr.contains("the saved search has another text"), "{other}");
}

#[test]
fn a_search_that_a_release_saved_goes_on() {
    let run = kicker(&[&SOLVE[..], &["--resume", "search.json", "--time", "0"]].concat());
    let run = run.stdin(MESSAGE).file("search.json", include_str!("data/search.json")).run();
    assert_eq!((run.status, &*run.stdout), (0, PLAIN), "{run}");
}

#[test]
fn a_long_search_says_first_how_long_it_is() {
    let run =
        kicker(&["solve", "--cipher", "enigma", "--threads", "1", "--time", "0.5"]).stdin(MESSAGE).run();
    assert!(run.stderr.starts_with("note: the likeliest settings take about "), "{run}");
    let untold = kicker(&["solve"]).stdin(MESSAGE).run();
    assert!(
        !untold.stderr.contains("likeliest settings") && untold.stderr.contains("--cipher enigma"),
        "{untold}"
    );
}

#[test]
fn a_file_that_is_no_search_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("notes.txt");
    fs::write(&file, "my notes").unwrap();
    let run = kicker(&[&SOLVE[..], &["--resume", file.to_str().unwrap()]].concat()).stdin(MESSAGE).run();
    assert!(run.status == 2 && run.stderr.contains("is no saved search"), "{run}");
    assert_eq!(fs::read_to_string(&file).unwrap(), "my notes");
}
