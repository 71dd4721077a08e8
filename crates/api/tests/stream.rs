//! What `solve/stream` adds to a solution for the page.

use std::sync::Mutex;

use cryptkicker::Budget;
use cryptkicker_api::answer;
use serde_json::{Value, json};

const PLAIN: &str =
    "The keeper of the lighthouse wrote to his daughter every morning before the boats went out.";
const KEY: &str = "QWERTYUIOPASDFGHJKLZXCVBNM";

fn ask(route: &str, body: Value) -> Result<Value, String> {
    let json = answer(route, &body.to_string(), |_| Budget::unlimited(), &|_| {})
        .map_err(|error| error.to_string())?;
    Ok(serde_json::from_str(&json).unwrap())
}

fn substituted_inside(outer: &[&str]) -> String {
    let outer = outer.iter().map(|name| json!({"name": name}));
    let steps: Vec<_> = [json!({"name": "substitution", "key": KEY})].into_iter().chain(outer).collect();
    ask("encrypt", json!({"text": PLAIN, "steps": steps})).unwrap()["text"].as_str().unwrap().into()
}

fn names(steps: &Value) -> Vec<&str> {
    steps.as_array().unwrap().iter().map(|step| step["name"].as_str().unwrap()).collect()
}

#[test]
fn a_substitution_inside_other_steps_has_the_table_of_a_bare_one_and_takes_clues() {
    let bare = ask("solve/stream", json!({"text": substituted_inside(&[])})).unwrap();
    assert_eq!(bare["inside"], json!([]));
    for (header, outer) in [
        ("", &["base64"][..]),
        ("", &["hex", "base32"]),
        ("", &["reverse"]),
        ("Puzzle of the day:\n\n", &["base64"]),
    ] {
        let text = header.to_owned() + &substituted_inside(outer);
        let ciphers = [&["substitution"], outer].concat();
        let found = ask("solve/stream", json!({"text": text, "cipher": ciphers, "lang": "en"})).unwrap();
        assert_eq!(names(&found["inside"]), outer, "{found}");
        assert_eq!(found["solution"]["key"], bare["solution"]["key"]);
        assert!(found["pieces"].as_array().unwrap().contains(&json!({"text": "k", "symbol": "A"})));

        let pinned =
            ask("solve/stream", json!({"text": text, "inside": found["inside"], "clue": ["A=j"]})).unwrap();
        let Value::Object(solution) = &pinned["solution"] else { panic!("{pinned}") };
        assert_eq!(solution["plaintext"], header.to_owned() + &PLAIN.replace('k', "j"));
        assert_eq!(pinned["inside"], found["inside"]);
        let replayed = ask("decrypt", json!({"text": text, "steps": solution["steps"]})).unwrap();
        assert_eq!(replayed["text"], solution["plaintext"]);
    }
}

#[test]
fn steps_that_cannot_be_around_the_text_are_refused() {
    let refusal = |route, inside: Value| ask(route, json!({"text": PLAIN, "inside": inside})).unwrap_err();
    assert!(refusal("solve/stream", json!([{"name": "hex"}])).contains("all hex"));
    assert!(refusal("solve/stream", json!(vec![json!({"name": "reverse"}); 71])).starts_with("inside:"));
    assert!(refusal("solve", json!([{"name": "reverse"}])).starts_with("inside:"));
}

#[test]
fn progress_has_all_of_the_best_reading_whenever_that_changes() {
    let text =
        ask("encrypt", json!({"text": PLAIN, "cipher": "vigenere", "key": "LEMON"})).unwrap()["text"].take();
    let heard = Mutex::new(Vec::new());
    let hear = |line: &str| {
        heard.lock().unwrap().push(serde_json::from_str::<Value>(line).unwrap()["progress"].take())
    };
    answer("solve/stream", &json!({"text": text, "lang": "en"}).to_string(), |_| Budget::unlimited(), &hear)
        .unwrap();
    let letters = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphabetic(), "");
    let heard = heard.into_inner().unwrap();
    assert!(!heard.is_empty());
    let mut whole = String::new();
    for progress in heard {
        whole = progress["whole"].as_str().map_or(whole, letters);
        assert_eq!(whole.chars().count(), letters(PLAIN).len());
        assert!(whole.starts_with(&letters(progress["best"].as_str().unwrap())), "{progress}");
    }
}
