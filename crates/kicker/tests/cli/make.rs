//! `kicker make`.

use crate::harness::kicker;
use crate::samples::SENTENCE;

const QUOTATIONS: &str = include_str!("../../../../examples/quotations.txt");

#[test]
fn solve_reads_back_the_puzzles_with_their_clues() {
    let plain = format!("{QUOTATIONS}My cat is big.\n");
    let puzzles = kicker(&["make"]).stdin(&plain).run().success();
    assert!(puzzles.contains("(Clue: "), "{puzzles}");
    let solved = kicker(&["solve", "--lines"]).stdin(puzzles).run().stdout;
    let readings: Vec<&str> = solved.lines().map(|line| line.split("  (").next().unwrap()).collect();
    assert_eq!(readings, plain.to_uppercase().lines().collect::<Vec<_>>());
}

#[test]
fn the_seed_alone_decides_the_output() {
    let make = |args: &[&str], gap: &str| {
        kicker(&[&["make", "--json"], args].concat()).stdin([SENTENCE; 3].join(gap)).run().success()
    };
    let first = make(&["--seed", "7", "--threads", "1"], "\n");
    assert_eq!(first, make(&["--seed", "7", "--threads", "3"], "\r\n \r\n"));
    assert_ne!(first, make(&["--seed", "8"], "\n"));
}

#[test]
fn json_has_what_decrypt_needs() {
    let args = [
        "make",
        "--json",
        "--scheme",
        "k4",
        "--keyword",
        "night owl",
        "--keyword",
        "harbour",
        "-t",
        SENTENCE,
    ];
    let run = kicker(&args).run();
    let puzzle = &run.json()[0];
    assert_eq!((puzzle["plain"].as_str(), puzzle["clues"].is_string()), (Some(SENTENCE), true));
    assert!((1..=5).contains(&puzzle["difficulty"].as_u64().unwrap()));
    let decrypt = kicker(&["decrypt", "--key", "key.json", "-t", puzzle["cipher"].as_str().unwrap()]);
    assert_eq!(decrypt.file("key.json", &run.stdout).run().success().trim_end(), SENTENCE.to_uppercase());
}

#[test]
fn a_worksheet_has_its_title_and_answers() {
    let args = ["make", "--format", "html", "--no-spaces", "--title", "<script>", "-t", SENTENCE];
    let html = kicker(&args).run().success();
    assert!(html.contains("<h1>&lt;script&gt;</h1>") && !html.contains("<script"));
    assert!(html.find("class=\"answers\"").unwrap() < html.find(SENTENCE).unwrap());
}

#[test]
fn a_bad_line_is_named_and_the_others_are_made() {
    let run = kicker(&["make", "in.txt"]).file("in.txt", format!("\nПривет\n{SENTENCE}\n1234\n")).run();
    assert_eq!((run.status, run.stdout.lines().count()), (2, 1), "{run}");
    assert!(run.stderr.contains("in.txt:2: the English alphabet lacks"), "{run}");
    assert!(run.stderr.contains("in.txt:4: there are no letters"), "{run}");
}

#[test]
fn a_puzzle_with_nothing_left_to_find_gets_a_warning() {
    let run = kicker(&["make", "-t", "Q"]).run();
    assert!(run.status == 0 && run.stderr.contains("<text>:1: the clues give every letter away"), "{run}");
}

#[test]
fn errors() {
    let runs = [
        &[][..],
        &["--scheme", "K5"],
        &["--keyword", "harbour"],
        &["--scheme", "K4", "--keyword", "harbour"],
        &["--json", "--format", "html"],
    ];
    insta::assert_snapshot!(
        runs.map(|args| kicker(&[&["make"], args].concat()).run().to_string()).join("\n")
    );
}
