//! Each route gives what its command gives.

use serde_json::{Value, json};

use super::client::Server;
use super::{CIPHER, PLAIN};
use crate::harness::kicker;

fn printed(args: &[&str]) -> Vec<Value> {
    kicker(&[args, &["--json"]].concat()).run().json()
}

fn joined(pieces: &Value) -> String {
    pieces.as_array().unwrap().iter().map(|piece| piece["text"].as_str().unwrap()).collect()
}

#[test]
fn languages_come_with_their_alphabets() {
    let languages = Server::start().get("/api/languages").json();
    assert_eq!(
        languages[0],
        json!({"code": "en", "name": "English", "alphabet": "abcdefghijklmnopqrstuvwxyz"})
    );
    assert_eq!(languages.as_array().unwrap().len(), cryptkicker::languages::all().len());
}

#[test]
fn ciphers_are_those_of_the_library() {
    let all: Vec<_> = cryptkicker::ciphers::all().collect();
    assert_eq!(Server::start().get("/api/ciphers").json(), json!(all));
}

#[test]
fn the_steps_found_in_one_message_open_the_next() {
    let server = Server::start();
    let steps = json!([{"name": "vigenere", "key": "LEMON"}, {"name": "base64", "key": ""}]);
    let encrypt = |text| server.post("encrypt", json!({"text": text, "steps": steps})).json()["text"].clone();
    let solution = server.post("solve", json!({"text": encrypt(PLAIN)})).json();
    assert_eq!((&solution["plaintext"], &solution["steps"]), (&json!(PLAIN), &steps));
    let next = server.post("decrypt", json!({"text": encrypt("Go now!"), "steps": solution["steps"]})).json();
    assert_eq!(next["text"], "Go now!");
    let message = server.post("encrypt", json!({"text": PLAIN, "cipher": "affine", "key": "5"})).refusal(400);
    assert!(message.starts_with("key: ") && message.ends_with("as in 5,8"), "{message}");
}

#[test]
fn solve_takes_the_options_of_the_command() {
    let server = Server::start();
    let body = json!({
        "text": CIPHER, "clue": ["W=t"], "crib": ["flower"], "no_self": true, "spaces": "trust", "top": 2,
        "lang": "en", "symbols": "letters", "homophonic": false, "seed": 7, "time": 50,
    });
    let flags =
        "--clue W=t --crib flower --no-self --spaces trust --top 2 --lang en --symbols letters --seed 7";
    let args: Vec<_> = ["solve", "-t", CIPHER].into_iter().chain(flags.split(' ')).collect();
    let solution = server.post("solve", body).json();
    assert_eq!(solution["plaintext"], PLAIN);
    assert_eq!([solution], *printed(&args));

    let text = format!("\u{feff}{CIPHER}\r\n\r\n{}", CIPHER.replace(' ', "\u{a0}"));
    let lines = server.post("solve", json!({"text": text, "lines": true})).lines();
    assert_eq!((lines.len(), &lines[2]["plaintext"]), (3, &json!(PLAIN)));
    assert_eq!(lines, printed(&["solve", "--lines", "-t", &text]));
}

#[test]
fn a_stream_has_progress_and_then_the_solution_in_pieces() {
    let plain = "We will meet at the old mill just before dawn, and you should bring the maps and every key.";
    let keyed = ["encrypt", "--scheme", "K2", "--keyword", "keyboard", "--offset", "4", "-t", plain];
    let cipher = kicker(&keyed).run().stdout;
    let mut lines = Server::start().post("solve/stream", json!({"text": cipher})).lines();
    let last = lines.pop().unwrap();
    assert!(!lines.is_empty() && lines.iter().all(|line| line["progress"]["trying"].is_string()));
    assert_eq!((&last["solution"]["plaintext"], joined(&last["pieces"])), (&json!(plain), plain.into()));
    assert_eq!(last["pieces"][0], json!({"text": "W", "symbol": &cipher[..1]}));
    assert_eq!(
        last["rows"],
        json!({"plain": "abcdefghijklmnopqrstuvwxyz", "cipher": "VWXZKEYBOARDCFGHIJLMNPQSTU"})
    );
}

#[test]
fn layout_cuts_the_ciphertext_without_solving_it() {
    let text = format!("{CIPHER}\nToday's clue: W equals T");
    let layout = Server::start().post("layout", json!({"text": text})).json();
    assert_eq!(joined(&layout["pieces"]), text);
    assert_eq!(layout["pieces"][1], json!({"text": "k", "symbol": "K"}));
    assert_eq!((&layout["clues"], &layout["has_word_breaks"]), (&json!({"W": "t"}), &json!(true)));
}

#[test]
fn words_obey_the_guesses_even_when_those_conflict() {
    let server = Server::start();
    let found = |symbols: Value, guesses: Value| {
        server.post("words", json!({"symbols": symbols, "guesses": guesses})).json()
    };
    assert_eq!(found(json!(["7", "12", "3", "’", "25"]), json!({"7": "d", "99": "d"}))["words"][0], "don't");
    let all = found(json!(["A", "B", "C"]), json!({"Z": "e"}));
    let words = all["words"].as_array().unwrap();
    assert!(words.len() == 60 && all["total"].as_u64() > Some(60));
    assert!(words.iter().all(|word| !word.as_str().unwrap().contains('e')));
    for symbols in [json!([]), json!(["'"]), json!(vec!["A"; 5000]), json!(["É"])] {
        assert_eq!(found(symbols, json!({"É": "я"})), json!({"words": [], "total": 0}));
    }
}

#[test]
fn a_hint_names_wrong_guesses_and_reveals_only_at_level_three() {
    let server = Server::start();
    let hint =
        |level| server.post("hint", json!({"text": CIPHER, "guesses": {"W": "t", "K": "t"}, "level": level}));
    let (first, last) = (hint(1).json(), hint(3).json());
    assert_eq!((&first["wrong"], &first["reveals"]), (&json!(["K"]), &json!({})));
    assert_eq!(last["reveals"].as_object().unwrap().len(), 1);
    assert!(hint(4).refusal(400).contains("no level 4"));
}

#[test]
fn analyze_gives_what_the_command_prints() {
    let analysis = Server::start().post("analyze", json!({"text": CIPHER, "lang": "de"})).json();
    assert_eq!([analysis], *printed(&["analyze", "--lang", "de", "-t", CIPHER]));
}

#[test]
fn make_gives_the_puzzles_of_the_command_and_keeps_text_as_text() {
    let server = Server::start();
    let text = format!("{PLAIN}\n\nWe all know that <script> is only a word in this sentence.");
    let body =
        json!({"text": text, "scheme": "K3", "keyword": ["conquest"], "seed": 5, "title": "\"><img src=x>"});
    let made = server.post("make", body).json();
    let args = ["make", "--scheme", "K3", "--keyword", "conquest", "--seed", "5", "-t", &text];
    assert_eq!(made["puzzles"], json!(printed(&args)));
    let html = made["html"].as_str().unwrap().to_lowercase();
    assert!(html.contains("&lt;img") && !html.contains("<img") && !html.contains("<script"));
    assert!(
        server
            .post("make", json!({"text": "\n123"}))
            .refusal(400)
            .starts_with("line 2: there are no letters")
    );
}

#[test]
fn make_sets_a_paper_from_a_table_and_names_its_bad_rows() {
    let table = "text;author;cipher\nA stitch in time.;<b>;porta\n123;;\nSaves nine.;;";
    let body = json!({"table": table, "cipher": "hill", "key": "HILL", "no_answers": true});
    let made = Server::start().post("make", body).json();
    let puzzles = made["puzzles"].as_array().unwrap();
    assert_eq!((puzzles.len(), &puzzles[0]["steps"][0]["name"]), (2, &json!("porta")));
    assert_eq!(puzzles[1]["given"], json!({"key": "HILL"}));
    assert_eq!(
        made["errors"],
        json!([{"row": 3, "message": "there are no letters to encipher; give a sentence"}])
    );
    let html = made["html"].as_str().unwrap();
    assert!(html.contains("quotation from &lt;b&gt;") && !html.contains("stitch"));
}

#[test]
fn contest_gives_the_output_of_each_command_with_reasons() {
    let server = Server::start();
    let pangram = "2\n\nuif rvjdl cspxo gpy kvnqt pwfs uif mbaz eph\nij\n\nabc";
    let cases = [
        ("exact", "2\ngood\nday\nxqqf fzy\nabcde", "abcde", "*****"),
        ("pangram", pangram, "abc", "No solution."),
        ("jolly", "4 1 4 2 3\r\n5 1 4 2\r\n-1 6", "5 1 4 2 -1 6", "Not jolly"),
    ];
    for (problem, text, input, answer) in cases {
        let report = server.post("contest", json!({"problem": problem, "text": text})).json();
        assert_eq!(report["output"], kicker(&[problem, "-t", text]).run().success());
        let row = &report["rows"][1];
        assert_eq!(
            (&row["input"], &row["answer"], &report["warnings"]),
            (&json!(input), &json!(answer), &json!([]))
        );
        assert!(row["explanation"].is_string(), "{row}");
    }
    let contest = |problem, text| server.post("contest", json!({"problem": problem, "text": text}));
    assert!(contest("jolly", "1 5\n2 1 x").refusal(400).starts_with("line 2: "));
    let warnings = &contest("pangram", "3\n\nabc").json()["warnings"];
    assert!(warnings[0].as_str().unwrap().starts_with("line 1: the count of cases is 3"), "{warnings}");
}
