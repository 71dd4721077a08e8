//! Keys and answers that an earlier release saved still open.

use crate::harness::kicker;

const PLAIN: &str = include_str!("data/plain.txt");

fn decrypt(name: &str) -> String {
    let path = |extension| format!("{}/tests/cli/data/{name}.{extension}", env!("CARGO_MANIFEST_DIR"));
    let run = kicker(&["decrypt", &path("txt"), "--key", &path("json")]).run();
    assert_eq!(run.status, 0, "{run}");
    run.stdout
}

#[test]
fn keys_of_letters_open() {
    for name in ["letters", "keyword", "saved"] {
        assert_eq!(decrypt(name), PLAIN, "{name}");
    }
}

#[test]
fn keys_of_numbers_open() {
    for name in ["numbers", "homophones"] {
        // Numbers have no case.
        assert_eq!(decrypt(name).to_lowercase(), PLAIN.to_lowercase(), "{name}");
    }
}

#[test]
fn keys_with_steps_open() {
    assert_eq!(decrypt("layers"), PLAIN);
    let unspaced: String = PLAIN.split_whitespace().collect();
    assert_eq!(decrypt("steps").trim_end(), unspaced);
    let letters = unspaced.replace([',', '.'], "").to_uppercase();
    assert_eq!(decrypt("hill").trim_end(), letters + "XX");
}
