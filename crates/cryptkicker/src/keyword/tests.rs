use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Scheme::{K1, K2, K3, K4};
use super::*;
use crate::{Model, languages};

/// The letters of a typical short text.
const SEEN: &str = "etaoinshrdlcumwfgypb";

fn letters(text: &str, model: &Model) -> Vec<u8> {
    text.chars().map(|letter| model.alphabet().index(letter).unwrap()).collect()
}

fn find(key: &Key, seen: &str, model: &Model, thorough: bool) -> Option<Found> {
    let places = letters(&key.encrypt(seen, model.alphabet()).text, model);
    Finder::new(model, &places).find(&letters(seen, model), thorough)
}

#[track_caller]
fn recovers(code: &str, seen: &str, scheme: Scheme, words: &[&str], offset: i64) {
    let model = languages::by_code(code).unwrap();
    let keyword = Keyword::new(scheme, words, Some(offset), model.alphabet()).unwrap();
    finds(&keyword, seen, model);
}

/// Checks that the keyword comes back, and gives its other words.
#[track_caller]
fn finds(keyword: &Keyword, seen: &str, model: &Model) -> Vec<String> {
    let key = keyword.key(model.alphabet());
    let mut found = find(&key, seen, model, matches!(keyword.scheme, K3 | K4)).unwrap();
    let others = std::mem::take(&mut found.keyword.other_words);
    assert_eq!(&found.keyword, keyword);
    for word in others.iter().cloned() {
        assert_eq!(Keyword { word, ..keyword.clone() }.key(model.alphabet()), key);
    }
    let deciphered = key.decrypt(&model.alphabet().to_string()).unwrap().text;
    assert_eq!(found.full, letters(&deciphered, model));
    others
}

fn continuing(scheme: Scheme, word: &str, model: &Model) -> Keyword {
    Keyword::new(scheme, &[word], None, model.alphabet()).unwrap().continuing()
}

#[test]
fn each_scheme_has_its_rows() {
    let alphabet: Alphabet = "abcdef".parse().unwrap();
    let rows =
        |scheme, words: &[&str]| Keyword::new(scheme, words, Some(-5), &alphabet).unwrap().rows(&alphabet);
    assert_eq!(rows(K1, &["Déed"]), ("deabcf".into(), "FABCDE".into()));
    assert_eq!(rows(K2, &["deed"]), ("abcdef".into(), "FDEABC".into()));
    assert_eq!(rows(K3, &["deed"]), ("deabcf".into(), "FDEABC".into()));
    assert_eq!(rows(K4, &["a cab", "deed"]), ("acbdef".into(), "FDEABC".into()));
}

#[test]
fn lists_exactly_the_offsets_with_no_letter_for_itself() {
    let alphabet = languages::english().alphabet();
    let keyword = |offset| Keyword::new(K1, &["harbour"], offset, alphabet).unwrap();
    let is_clean = |&offset: &usize| {
        let key = keyword(Some(offset as i64)).key(alphabet);
        key.iter().all(|(cipher, plain)| cipher.to_lowercase() != plain.to_string())
    };
    let clean: Vec<_> = (0..26).filter(is_clean).collect();
    assert_eq!(keyword(None).offsets_without_self(alphabet), clean);
    assert_eq!(keyword(None).offset, clean[0]);
}

#[test]
fn random_keys_go_there_and_back_in_every_language() {
    for (model, seed) in languages::all().iter().zip(0..) {
        let (key, text) = (Key::random(model.alphabet(), seed), format!("1. {}!", model.alphabet()));
        assert_eq!(key.decrypt(&key.encrypt(&text, model.alphabet()).text).unwrap().text, text);
    }
}

#[test]
fn recovers_words_and_fills_in_unseen_letters() {
    for offset in [1, 8, 13, 21] {
        for scheme in [K1, K2, K3] {
            recovers("en", SEEN, scheme, &["blacksmith"], offset);
        }
    }
    recovers("en", SEEN, K4, &["window", "market"], 3);
}

#[test]
fn recovers_phrases_and_bare_runs() {
    recovers("en", SEEN, K2, &["frozen milk"], 5);
    recovers("en", SEEN, K1, &["my old house"], 9);
    recovers("en", "abcdefghijklmnopqrstuvwxyz", K2, &["qzjxvk"], 4);
}

#[test]
fn recovers_in_other_alphabets() {
    recovers("es", "eaosrnidlctumpbgvyqhñ", K1, &["compañero"], 6);
    recovers("es", "eaosrnidlctumpbgvyqhñ", K1, &["blacksmith"], 6);
    recovers("ru", "оеаинтсрвлкмдпуяыьгзбчй", K2, &["праздник"], 11);
}

#[test]
fn an_alphabet_goes_on_from_the_last_new_letter_or_the_highest() {
    let model = languages::english();
    let last = continuing(K2, "pirate ship", model);
    assert_eq!(last.rows(model.alphabet()).1, "PIRATESHJKLMNOQUVWXYZBCDFG");
    let highest = Keyword { from_highest: true, ..last };
    assert_eq!(highest.rows(model.alphabet()).1, "PIRATESHUVWXYZBCDFGJKLMNOQ");
    assert_eq!(continuing(K3, "pirate", model).offset, 1);
    assert_eq!(keyed_row(&[4, 2, 4], 6, true), [4, 2, 3, 5, 0, 1]);
    assert_eq!(keyed_row(&[], 3, true), [0, 1, 2]);
    assert_eq!(keyed_row(&[62], 64, true)[..3], [62, 63, 0]);
}

#[test]
fn recovers_continuing_alphabets() {
    let (english, russian) = (languages::english(), languages::by_code("ru").unwrap());
    for scheme in [K1, K2] {
        for word in ["blacksmith", "frozen milk"] {
            finds(&continuing(scheme, word, english), SEEN, english);
        }
        let keyword = continuing(scheme, "blacksmith", english);
        finds(&Keyword { from_highest: true, ..keyword.clone() }, SEEN, english);
        finds(&Keyword { offset: 7, ..keyword }, SEEN, english);
    }
    finds(&continuing(K2, "праздник", russian), "оеаинтсрвлкмдпуяыьгзбчй", russian);
}

#[test]
fn a_row_that_is_the_same_either_way_does_not_continue() {
    recovers("en", SEEN, K2, &["wizard"], 0);
}

#[test]
fn lists_other_words_for_the_same_row() {
    let model = languages::english();
    let plain = Keyword::new(K1, &["market"], Some(3), model.alphabet()).unwrap();
    assert!(finds(&plain, SEEN, model).contains(&"MARKETER".into()));
    assert_eq!(finds(&continuing(K2, "monster", model), SEEN, model)[0], "MONSTERS");
}

#[test]
fn a_keyword_saved_without_the_newer_fields_reads_back() {
    let saved = r#"{"scheme": "K2", "word": "HARBOUR", "second_word": null, "offset": 3}"#;
    let keyword = Keyword::new(K2, &["harbour"], Some(3), languages::english().alphabet());
    assert_eq!(serde_json::from_str(saved).ok(), keyword.ok());
}

#[test]
fn a_wrong_letter_costs_more() {
    let model = languages::english();
    let key = Keyword::new(K2, &["blacksmith"], Some(4), model.alphabet()).unwrap().key(model.alphabet());
    let finder = Finder::new(model, &letters(&key.encrypt(SEEN, model.alphabet()).text, model));
    let cost = |seen: &str| finder.find(&letters(seen, model), false).map_or(i32::MAX, |found| found.cost);
    assert!(cost(SEEN) < 200 && cost(&SEEN.replace('f', "v")) > cost(SEEN) + 50);
}

#[test]
fn random_keys_and_shifts_have_no_keyword() {
    let model = languages::english();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut places: Vec<u8> = (0..26).collect();
    for _ in 0..100 {
        places.shuffle(&mut random);
        assert_eq!(Finder::new(model, &places[..SEEN.len()]).find(&letters(SEEN, model), true), None);
    }
    assert_eq!(find(&Key::shift(3, model.alphabet()), SEEN, model, true), None);
    assert_eq!(Finder::new(model, &[]).find(&[], true), None);
}
