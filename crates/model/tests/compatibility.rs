//! Files from earlier releases must keep working.

use cryptkicker_model::Model;
use cryptkicker_model::tables::{APOSTROPHE, Cost, Node};

fn version_1() -> Model {
    Model::open(&include_bytes!("data/version-1.ckm")[..]).unwrap()
}

fn find(model: &Model, word: &str) -> Option<Node> {
    let codes = word.chars().map(|letter| model.alphabet().index(letter).unwrap_or(APOSTROPHE));
    model.tables().lexicon.walk(codes).filter(|node| node.is_word())
}

#[test]
fn version_1_describes_itself() {
    let model = version_1();
    let info = model.info();
    assert_eq!((model.format_version(), info.code.as_str()), (1, "harbour"));
    assert_eq!(info.alphabet.to_string(), "abdefghijklmnopqrstuvwxyz");
    assert_eq!(info.sources, ["harbour.txt"]);
    assert_eq!(info.licence.as_deref(), Some("MIT OR Apache-2.0"));
}

#[test]
fn version_1_has_its_words() {
    let model = version_1();
    let text = include_str!("data/harbour.txt").replace(['.', ','], "");
    for word in text.split_whitespace() {
        assert!(find(&model, word).is_some(), "{word}");
    }
    assert!(find(&model, "harb").is_none() && find(&model, "boat").is_none());
}

#[test]
fn version_1_has_its_runs_of_words() {
    let model = version_1();
    let cost = |words: [&str; 3]| -> Cost {
        let mut history = model.tables().sentence_start();
        let costs = words.map(|word| {
            let cost;
            (cost, history) = model.tables().follow(history, find(&model, word).unwrap());
            cost
        });
        costs.iter().sum()
    };
    assert!(cost(["the", "ferry", "leaves"]) < cost(["the", "leaves", "ferry"]));
}
