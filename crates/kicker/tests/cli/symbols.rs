//! Ciphers whose symbols are not plain letters.

use std::collections::BTreeSet;

use crate::harness::kicker;
use crate::samples::PARAGRAPH;

const MARKS: &str = "52-†81346,709*‡.$();?¶]¢:=";

fn row(symbol: impl Fn(u32) -> String) -> String {
    (0..26).map(symbol).collect::<Vec<_>>().join(" ")
}

fn numbers() -> String {
    row(|place| (place + 1).to_string())
}

#[test]
fn decrypt_cuts_the_text_as_the_key_needs() {
    for (text, key, plain) in [
        ("7-15-15-4 13-15-18-14-9-14-7", &*numbers(), "good morning"),
        ("07 15", &numbers(), "go"),
        ("07151504", "07=g 15=o 04=d", "good"),
        (";48 5)=", MARKS, "the asz"),
        ("-=,", "-=t ==e ,=a", "tea"),
        ("kK Kk", "k=i K=s", "is si"),
        ("Kq", "k=i q=s", "Is"),
        ("🐱👍🏽, 👍!", "🐱=g 👍🏽=o 👍=a", "go, a!"),
        ("--. --- / .-", "--.=g ---=o .-=a", "go a"),
        ("ADF GAD", "AD=a FG=h", "aha"),
        ("7 15 40 1", r#"{"key": {"7": "g", "15": "o", "40": " ", "1": "a"}}"#, "go a"),
        ("JRZ D", r#"{"J": "g", "R": "o", "Z": " ", "D": "a"}"#, "GO A"),
        ("j zd", r#"{"J": "g", " ": "o", "Z": " ", "D": "a"}"#, "go a"),
    ] {
        let run = kicker(&["decrypt", "--key", key]).stdin(text).run();
        assert_eq!((run.status, run.stdout.trim_end()), (0, plain), "{text}: {run}");
    }
}

#[test]
fn decrypt_can_be_told_the_symbols() {
    let decrypt = |flags: &[&str]| {
        kicker(&[&["decrypt", "-t", "1212", "--key", "1=a 2=b 12=c"], flags].concat()).run().stdout
    };
    assert_eq!(decrypt(&["--symbols", "characters"]), "abab\n");
    assert_eq!(decrypt(&["--symbol-width", "2"]), "cc\n");
    assert_eq!(decrypt(&["--symbols", "numbers"]), "?\n");
}

#[test]
fn a_number_that_the_key_lacks_is_named() {
    let run = kicker(&["decrypt", "-t", "7-15-15-44", "--key", "7=g 15=o"]).run();
    assert_eq!((run.status, &*run.stdout), (1, "goo?\n"));
    assert!(run.stderr.contains("the key lacks 44"), "{run}");
}

#[test]
fn keys_of_any_symbols_go_there_and_back() {
    let plain = "it's a well-kept secret, she said.\nnobody (not even you) knows!\n";
    let emoji = row(|place| char::from_u32(0x1f400 + place).unwrap().into());
    let pairs = row(|place| format!("{}{}", b"ADFGVX"[place as usize / 6] as char, place % 6));
    for key in [numbers(), emoji] {
        let there = kicker(&["encrypt", "--key", &key]).stdin(plain).run().success();
        assert_eq!(kicker(&["decrypt", "--key", &key]).stdin(&there).run().stdout, plain, "{there}");
    }
    let there = kicker(&["encrypt", "--key", &pairs, "-t", "a bad cab"]).run().success();
    assert_eq!(there, "A0 / A1 A0 A3 / A2 A0 A1\n");
    assert_eq!(kicker(&["decrypt", "--key", &pairs]).stdin(there).run().stdout, "a bad cab\n");
}

#[test]
fn digits_cannot_stay_among_numbers() {
    let run = kicker(&["encrypt", "-t", "at 9", "--key", &numbers()]).run();
    assert_eq!((run.status, &*run.stdout), (1, "1-20 ?\n"));
}

#[test]
fn homophones_are_seeded_and_their_key_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key.json");
    let path = path.to_str().unwrap();
    let ciphertexts = ["1", "2", "1"].map(|seed| {
        std::fs::write(path, "").unwrap();
        let encrypt = kicker(&["encrypt", "--homophones", "50", "--seed", seed, "--save-key", path]);
        let there = encrypt.stdin(PARAGRAPH).run().success();
        let back = kicker(&["decrypt", "--key", path]).stdin(&there).run();
        assert_eq!(back.stdout, PARAGRAPH.to_lowercase());
        there
    });
    assert!(ciphertexts[0] != ciphertexts[1] && ciphertexts[0] == ciphertexts[2]);
    let used: BTreeSet<u8> = ciphertexts[0].split(['-', ' ']).filter_map(|part| part.parse().ok()).collect();
    assert!(used.len() > 35 && used.iter().all(|number| (1..=50).contains(number)));

    let refused = kicker(&["encrypt", "-t", "a", "--homophones", "25"]).run();
    assert!(refused.status == 2 && refused.stderr.contains("between 26 and 4096"), "{refused}");
}

#[test]
fn analyze_counts_numbers() {
    let run = kicker(&["analyze", "--json", "-t", "20-8-5 3-1-20 20-8-5 4-15-7"]).run();
    let analysis = &run.json()[0];
    assert_eq!((&analysis["length"], &analysis["symbols"][0]["symbol"]), (&12.into(), &"20".into()));
    assert_eq!(analysis["short_words"][0]["text"], "20-8-5");
    assert!(run.stderr.contains("each number was taken as a symbol"), "{run}");
}

#[test]
fn solve_reads_numbers_and_its_key_opens_them_again() {
    let there = kicker(&["encrypt", "--key", &row(|place| (place * 7 % 26 + 30).to_string())]);
    let there = there.stdin(PARAGRAPH).run().success();
    let solved = kicker(&["solve", "--json"]).stdin(&there).run();
    assert_eq!(solved.json()[0]["plaintext"], PARAGRAPH.to_lowercase().trim_end());
    let back = kicker(&["decrypt", "--key", "key.json"]).file("key.json", solved.stdout).stdin(there).run();
    assert_eq!(back.stdout, PARAGRAPH.to_lowercase());
}

#[test]
fn solve_can_be_told_the_symbols() {
    let solve =
        |text: &str, flags: &[&str]| kicker(&[&["solve", "--json", "-t", text], flags].concat()).run();
    for (text, flags) in [
        ("007015015004", &["--symbol-width", "3", "--clue", "7-15-4=god"][..]),
        ("-==,", &["--symbols", "characters", "--clue", "-=g ==o ,=d"]),
        ("7 15 16 4", &["--symbols", "numbers", "--homophonic", "--clue", "7-15-16-4=good"]),
    ] {
        let run = solve(text, flags);
        assert_eq!(
            run.json().first().map(|answer| answer["plaintext"].clone()),
            Some("good".into()),
            "{run}"
        );
    }
    assert_eq!(solve("7 15 15 4", &["--symbols", "letters"]).status, 2);
}
