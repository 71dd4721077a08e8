//! A trained model holds what its text had.

use std::collections::BTreeSet;

use cryptkicker_model::tables::{APOSTROPHE, Cost, History, Node, probability};
use cryptkicker_model::train::{Corpus, Plan, Sections, TrainError, WordModel};
use cryptkicker_model::{Alphabet, Info, Model};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";
const TEXT: &str = "The old cat sat on the mat. A young cat ran to the door! The old cat sat by the café.
    A young cat ran at noon; the deed isn’t done. Room 101 was\nshut.";

fn file(text: &str, alphabet: Option<&str>) -> Result<Vec<u8>, TrainError> {
    let mut corpus = Corpus::default();
    corpus.add(text);
    corpus.train("test", alphabet.map(|letters| letters.parse().unwrap()), |_| {})
}

fn trained(text: &str, alphabet: Option<&str>) -> Model {
    Model::open(file(text, alphabet).unwrap()).unwrap()
}

fn spell(model: &Model, word: &str) -> Vec<u8> {
    word.chars().map(|c| if c == '\'' { APOSTROPHE } else { model.alphabet().index(c).unwrap() }).collect()
}

fn find(model: &Model, word: &str) -> Option<Node> {
    model.tables().lexicon.walk(spell(model, word)).filter(|node| node.is_word())
}

/// The cost of the last word after the others.
fn cost(model: &Model, words: &[&str]) -> Cost {
    let follow = |(_, history), word: &&str| model.tables().follow(history, find(model, word).unwrap());
    words.iter().fold((0, History::NONE), follow).0
}

fn like(model: &Model, cipher_word: &str) -> Vec<String> {
    let records = model.tables().patterns.like(cipher_word.as_bytes()).chunks(cipher_word.len() + 1);
    let letter = |&code: &u8| model.alphabet().letters()[usize::from(code)];
    records.map(|record| record[..cipher_word.len()].iter().map(letter).collect()).collect()
}

#[test]
fn it_has_the_words_and_no_others() {
    let model = trained(TEXT, Some(LATIN));
    for word in ["the", "a", "at", "cafe", "isn't", "room", "shut"] {
        assert!(find(&model, word).is_some(), "{word}");
    }
    for word in ["th", "cats", "isn", "dog", "wasshut"] {
        assert!(find(&model, word).is_none(), "{word}");
    }
    assert!(model.tables().lexicon.walk(spell(&model, "isn")).unwrap().takes_apostrophe());
    assert!(find(&model, "the").unwrap().cost() < find(&model, "mat").unwrap().cost());
}

#[test]
fn it_finds_words_by_their_pattern() {
    let model = trained(TEXT, Some(LATIN));
    assert_eq!(like(&model, "XYYX"), ["deed", "noon"]);
    assert_eq!(like(&model, "XYYZ"), ["door", "room"]);
    assert_eq!(like(&model, "WXYZ"), ["cafe", "done", "isnt", "shut"]);
    assert_eq!(like(&model, "X"), ["a", "t"]);
    assert!(like(&model, "XXX").is_empty() && like(&model, &"X".repeat(40)).is_empty());
}

#[test]
fn it_predicts_words_from_the_two_before() {
    let model = trained(TEXT, Some(LATIN));
    assert!(cost(&model, &["old", "cat"]) < cost(&model, &["door", "cat"]));
    assert!(cost(&model, &["old", "cat", "sat"]) < cost(&model, &["old", "cat", "ran"]));
    assert!(cost(&model, &["young", "cat", "ran"]) < cost(&model, &["young", "cat", "sat"]));
    assert!(cost(&model, &["mat", ""]) < cost(&model, &["old", ""]));
    // A number stands between these two.
    assert!(cost(&model, &["room", "was"]) >= cost(&model, &["was"]));
}

#[test]
fn it_predicts_letters() {
    let model = trained(TEXT, Some(LATIN));
    let tables = model.tables();
    for table in [tables.ngrams, tables.spelling] {
        let digits = spell(&model, "ht").into_iter().chain([table.gap(); 2]);
        let after_th =
            digits.zip(table.place_values()).map(|(digit, value)| usize::from(digit) * value).sum();
        let row = table.row(after_th);
        assert_eq!((0..).zip(row).min_by_key(|&(_, cost)| cost).unwrap().0, spell(&model, "e")[0]);
        let total: f64 = row.iter().map(|&cost| probability(cost.into())).sum();
        assert!((total - 1.0).abs() < 0.06, "{total}");
    }
}

#[test]
fn it_learns_another_alphabet() {
    let model = trained("Кот спит на окне. Кот ест, а пёс спит на полу.", None);
    assert_eq!(model.alphabet().to_string(), "аеиклнопстуё");
    assert_eq!(like(&model, "XYZ"), ["ест", "кот", "пёс"]);
}

#[test]
fn the_same_text_gives_the_same_bytes() {
    assert!(file(TEXT, None).unwrap() == file(TEXT, None).unwrap());
}

#[test]
fn text_without_words_is_refused() {
    for (text, alphabet) in [("", None), ("", Some(LATIN)), ("1 2 3 ...", Some(LATIN)), (TEXT, Some("абв"))]
    {
        assert_eq!(file(text, alphabet).err(), Some(TrainError::TooLittleText), "{text}");
    }
    assert_eq!(file(&"a ".repeat(20), None).err(), Some(TrainError::Letters(1)));
}

#[test]
fn a_list_of_frequencies_is_enough() {
    let alphabet: Alphabet = LATIN.parse().unwrap();
    let list =
        [("thé", 3.0), ("the", 3.0), ("tea", 4.0), ("t4", 9.0)].map(|(word, share)| (word.into(), share));
    let words = WordModel::from_frequencies(&list, &alphabet);
    let plan = Plan { sampled_words: 1000, ngrams: (2, 100), spelling: (2, 100) };
    let parts = Sections::new(Info::new("x", "X", alphabet), &words, &plan).into_parts();
    let model = Model::from_files(parts.map(Into::into).into(), true).unwrap();
    assert_eq!(model.info().sizes.words, 2);
    assert!(cost(&model, &["tea", "the"]) < cost(&model, &["the", "tea"]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_word_is_found_and_each_context_sums_to_one(
        words in prop::collection::vec("[a-e]{1,4}('[a-e])?", 10..200),
    ) {
        let model = trained(&words.join(" "), Some("abcde"));
        let distinct: BTreeSet<&str> = words.iter().map(String::as_str).chain([""]).collect();
        prop_assert_eq!(model.info().sizes.words + 1, distinct.len());
        for pair in words.windows(2).take(10) {
            let total: f64 = distinct.iter().map(|next| probability(cost(&model, &[&pair[0], &pair[1], next]))).sum();
            // Each cost is rounded by up to 5%, and up to three are added.
            prop_assert!((total - 1.0).abs() < 0.16, "{total}");
        }
    }

    #[test]
    fn any_text_is_refused_or_gives_a_sound_file(text in "([a-cİßéя'’ .\n3\u{301}]{1,9} |\\PC){0,60}") {
        if let Ok(file) = file(&text, None) {
            prop_assert_eq!(Model::open(file).err(), None);
        }
    }
}
