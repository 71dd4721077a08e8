//! `kicker encrypt` and `kicker decrypt`.

use crate::harness::kicker;
use crate::samples::{PARAGRAPH, SENTENCE, encipher};

const ROW: &str = "MZTKWQAYRBVFXEPNJHLDOGUCSI";

fn apply(command: &str, text: &str, key: &[&str]) -> String {
    kicker(&[&[command], key].concat()).stdin(text).run().success()
}

#[test]
fn keeps_shape_and_case_and_folds_accents() {
    assert_eq!(apply("encrypt", "Café, 4 U!\n\n  z_z", &["--shift", "3"]), "Fdih, 4 X!\n\n  c_c\n");
    assert_eq!(apply("encrypt", "Ab", &["--shift", "-1"]), "Za\n");
    assert_eq!(apply("decrypt", "Zyx", &["--atbash"]), "Abc\n");
    assert_eq!(apply("encrypt", PARAGRAPH, &["--key", ROW]), encipher(PARAGRAPH));
    assert_eq!(apply("decrypt", "Qvw g", &["--key", "G=R QVW=THE"]), "The r\n");
}

#[test]
fn a_random_key_is_told_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key.json");
    let path = path.to_str().unwrap();
    let ciphertexts = ["1", "2", "1"].map(|seed| {
        std::fs::write(path, "").unwrap();
        let run = kicker(&["encrypt", "--seed", seed, "--save-key", path]).stdin(PARAGRAPH).run();
        let row = run.stderr.split_whitespace().last().unwrap();
        assert_eq!(apply("decrypt", &run.stdout, &["--key", row]), PARAGRAPH);
        assert_eq!(apply("decrypt", &run.stdout, &["--key", path]), PARAGRAPH);
        run.stdout
    });
    assert!(ciphertexts[0] != ciphertexts[1] && ciphertexts[0] == ciphertexts[2]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_key_that_is_not_given_is_fresh_and_its_seed_makes_it_again() {
    for flags in [&["encrypt"][..], &["encrypt", "--homophones", "50"]] {
        let run = |more: &[&str]| kicker(&[flags, more].concat()).stdin(PARAGRAPH).run();
        let (first, second) = (run(&[]), run(&["--json"]).json().remove(0));
        let seed = first.stderr.split_whitespace().skip_while(|&word| word != "--seed").nth(1).unwrap();
        assert_eq!(run(&["--seed", seed]).stdout, first.stdout);
        assert_ne!(second["ciphertext"], first.stdout.trim_end());
        assert_eq!(second["ciphertext"], run(&["--seed", &second["seed"].to_string()]).stdout.trim_end());
    }
}

#[test]
fn saving_a_key_replaces_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("thesis.txt");
    let save = |shift| {
        kicker(&["encrypt", "-t", "hi", "--shift", shift, "--save-key", path.to_str().unwrap()]).run()
    };
    let assert_refused = |shift| {
        let (held, run) = (std::fs::read(&path).unwrap(), save(shift));
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("or remove it"), "{run}");
        assert_eq!(std::fs::read(&path).unwrap(), held);
    };
    std::fs::write(&path, "Chapter 1").unwrap();
    assert_refused("1");
    std::fs::remove_file(&path).unwrap();
    assert_eq!([save("1").success(), save("1").success()], ["ij\n"; 2]);
    assert_refused("2");
}

#[test]
fn a_solved_key_opens_the_next_message() {
    let solved = kicker(&["solve", "--json"]).stdin(encipher(SENTENCE)).run().success();
    let decrypt = kicker(&["decrypt", "--key", "key.json", "--json"]).file("key.json", solved);
    let run = decrypt.stdin(encipher("The next visitor")).run();
    let answer = &run.json()[0];
    assert_eq!((run.status, answer["plaintext"].as_str()), (1, Some("The ne?t visitor")));
    assert_eq!(answer["missing"], serde_json::json!(["C"]));
}

#[test]
fn a_printed_clue_is_left_alone() {
    let run = kicker(&["decrypt", "--shift", "3"]).stdin("WKH PLOO\nClue: P equals M\n").run();
    assert_eq!((run.status, &*run.stdout), (0, "THE MILL\nClue: P equals M\n"));
}

#[test]
fn both_commands_pick_the_same_offset() {
    let key = ["--scheme", "k4", "--keyword", "night owl", "--keyword", "Harbour"];
    let there = kicker(&[&["encrypt"], &key[..]].concat()).stdin(PARAGRAPH).run();
    let back = kicker(&[&["decrypt"], &key[..]].concat()).stdin(&there.stdout).run();
    assert!(there.stderr.contains("using --offset") && there.stderr == back.stderr, "{there}");
    assert!(there.stdout.chars().zip(PARAGRAPH.chars()).all(|(a, b)| a != b || !a.is_alphabetic()));
    assert_eq!(back.stdout, PARAGRAPH);
}

#[test]
fn a_continuing_keyword_is_reported_as_it_was_given() {
    let cases =
        [("--continue", false, 0), ("--continue=highest", true, 0), ("--continue --offset 5", false, 5)];
    let plain = "We will meet at the old mill just before dawn, and you should bring the maps and every key.";
    for (flags, from_highest, offset) in cases {
        let line = format!("encrypt --scheme K2 --keyword blacksmith {flags}");
        let cipher = kicker(&line.split(' ').collect::<Vec<_>>()).stdin(plain).run().stdout;
        let solutions = kicker(&["solve", "--json"]).stdin(&cipher).run().json();
        let found: cryptkicker::Keyword = serde_json::from_value(solutions[0]["keyword"].clone()).unwrap();
        assert_eq!((&*found.word, &*found.other_words[0]), ("BLACKSMITH", "BLACKSMITHS"));
        assert_eq!((found.continues, found.from_highest, found.offset), (true, from_highest, offset));
    }
}

#[test]
fn errors() {
    let runs = [
        "decrypt in.txt",
        "decrypt in.txt --key ABC",
        "decrypt in.txt --key lost.json",
        "decrypt in.txt --key in.txt",
        "encrypt in.txt --key X=a",
        "encrypt in.txt --shift 1 --atbash",
        "encrypt in.txt --shift 1 --offset 2",
        "encrypt in.txt --shift 1 --save-key in.txt",
        "encrypt in.txt --shift 1 --save-key lost/key.json",
        "encrypt in.txt --scheme K4 --keyword one",
        "encrypt in.txt --scheme K1 --keyword 42",
        "encrypt in.txt --scheme K1 --keyword да",
    ];
    let run = |line: &str| kicker(&line.split(' ').collect::<Vec<_>>()).file("in.txt", "A cab").run();
    insta::assert_snapshot!(runs.map(|line| format!("$ {line}\n{}", run(line))).join("\n"));
}
