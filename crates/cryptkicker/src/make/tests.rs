use std::collections::BTreeSet;
use std::time::Duration;

use super::*;
use crate::{Clue, solve};

const SENTENCE: &str =
    "The keeper of the lighthouse said that nobody had come to visit him since the winter.";

fn made(plain: &str, options: &Options) -> Puzzle {
    make(plain, 1, options, &Budget::unlimited()).unwrap()
}

fn keyed(scheme: Scheme, keyword: &str) -> Options {
    Options { scheme: KeyKind::Keyed(scheme), keywords: vec![keyword.into()], ..Options::default() }
}

fn language(code: &str) -> Options {
    let language = languages::all().iter().find(|model| model.info().code == code).unwrap().clone();
    Options { language, ..Options::default() }
}

#[test]
fn each_puzzle_has_its_own_key_with_no_letter_for_itself() {
    for model in languages::all() {
        for scheme in ["random", "caesar", "K1", "K2", "K3", "K4"] {
            let options =
                Options { scheme: scheme.parse().unwrap(), language: model.clone(), ..Options::default() };
            let rows =
                (1..=4).map(|number| keys::choose(&options, number).unwrap().key.rows(model.alphabet()));
            let rows: BTreeSet<_> = rows.collect();
            assert_eq!(rows.len(), 4, "{model:?} {scheme}");
            for (plain, cipher) in rows {
                let is_sound = |(plain, cipher)| plain != cipher && cipher != '.';
                assert!(plain.chars().zip(cipher.to_lowercase().chars()).all(is_sound), "{scheme} {cipher}");
            }
        }
    }
}

#[test]
fn a_keyword_is_turned_so_that_no_letter_stands_for_itself_or_else_refused() {
    let options = keyed(Scheme::K2, "lighthouse");
    for number in 1..30 {
        let key = keys::choose(&options, number).unwrap().key;
        assert!(key.iter().all(|(symbol, letter)| symbol.to_lowercase() != letter.to_string()));
    }
    // In a reversed row of odd length, each rotation leaves exactly one letter in its place.
    let spanish = language("es");
    let reversed: String = spanish.language.alphabet().letters().iter().rev().collect();
    let options = Options { language: spanish.language, ..keyed(Scheme::K1, &reversed) };
    assert!(matches!(options.check(), Err(MakeError::StandsForItself { .. })));
}

#[test]
fn the_clues_leave_one_reading_and_none_can_be_spared() {
    for plain in ["My cat is big.", "Good food is hard to find.", "Time flies.", "Hi"] {
        let puzzle = made(plain, &Options::default());
        let has_one_reading = |clues: Vec<Clue>| {
            let (spaces, languages) = (solve::Spaces::Trust, vec![languages::english().clone()]);
            let options = solve::Options { clues, spaces, languages, ..Default::default() };
            let best = solve::solve(&puzzle.cipher, &options, &Budget::unlimited()).unwrap();
            best.plaintext == plain.to_uppercase()
                && best.alternatives.iter().all(|other| 4.0 * other.confidence < best.confidence)
        };
        let clues = Clue::parse_all(&puzzle.clues).unwrap();
        assert!(has_one_reading(clues.clone()), "{puzzle:?}");
        for spared in &clues {
            assert!(
                !has_one_reading(clues.iter().filter(|&clue| clue != spared).cloned().collect()),
                "{puzzle:?}"
            );
        }
    }
    assert_eq!(made(SENTENCE, &Options::default()).clues, "");
}

#[test]
fn a_check_cut_short_says_so() {
    assert!(!make(SENTENCE, 1, &Options::default(), &Budget::within(Duration::ZERO)).unwrap().complete);
}

#[test]
fn letters_are_folded_or_refused() {
    let puzzle = made(" \x1b[32mDie\x1b[0m Bären\tgehen über die große Straße. ", &language("de"));
    assert_eq!(puzzle.plain, "Die Baeren gehen ueber die grosse Strasse.");
    let refused = |plain: &str| make(plain, 1, &Options::default(), &Budget::unlimited()).unwrap_err();
    assert_eq!(refused("Say да"), MakeError::Foreign { letters: "а д".into(), language: "English".into() });
    assert_eq!(refused("12 + 3"), MakeError::NoLetters);
    assert_eq!(refused(&"a".repeat(LONGEST_PLAINTEXT + 1)), MakeError::TooLong);
}

#[test]
fn groups_of_five_hide_the_words_and_are_harder() {
    let grouped = made(SENTENCE, &Options { spaces: false, ..Options::default() });
    assert!(grouped.key.decrypt(&grouped.cipher).unwrap().text.starts_with("THEKE EPERO FTHEL"));
    let caesar = made(SENTENCE, &Options { scheme: KeyKind::Caesar, ..Options::default() });
    let difficulties = [caesar, made(SENTENCE, &Options::default()), grouped].map(|puzzle| puzzle.difficulty);
    assert_eq!(difficulties, [1, 2, 4]);
}

#[test]
fn markup_stays_text_in_a_worksheet() {
    for markup in ["<script>", "\"><img src=x>"] {
        let options = Options { title: Some(markup.into()), ..keyed(Scheme::K3, markup) };
        let html = worksheet(&[made(&format!("{SENTENCE} {markup}"), &options)], &options);
        let tag = |rest: &str| rest.trim_start_matches('/').split([' ', '>']).next().unwrap().to_owned();
        let tags: BTreeSet<String> = html.split('<').skip(1).map(tag).collect();
        let expected =
            "!doctype body h1 h2 head header html meta p section small span style table td th title tr";
        assert_eq!(tags.into_iter().collect::<Vec<_>>().join(" "), expected);
        assert!(html.contains(&format!("<style>{WORKSHEET_STYLE}</style>")) && !html.contains("style="));
    }
}

#[test]
fn the_replacement_row_is_on_top_only_in_k2() {
    for (scheme, on_top) in [(Scheme::K1, false), (Scheme::K2, true)] {
        let options = keyed(scheme, "harbour");
        let html = worksheet(&[made(SENTENCE, &options)], &options);
        assert_eq!(html.find(">Replacement<") < html.find(">Cipher<"), on_top);
        assert!(!html.contains("<td>0</td>"));
    }
}
