use std::collections::BTreeSet;
use std::time::Duration;

use super::*;
use crate::keyword::is_fit_for_class;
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

fn named(cipher: &str, key: Option<&str>) -> Options {
    Options { cipher: Some(cipher.into()), key: key.map(String::from), ..Options::default() }
}

/// With no time to check, a puzzle is made at once, and its key is given.
fn unchecked(plain: &str, options: &Options) -> Result<Puzzle, MakeError> {
    make(plain, 1, options, &Budget::within(Duration::ZERO))
}

#[test]
fn every_cipher_with_a_recipe_makes_a_puzzle_that_its_steps_undo_in_every_language() {
    for model in languages::all() {
        let plain = if model.info().code == "ru" {
            "Дорога домой, к реке"
        } else {
            "Open the red gate, Tom"
        };
        let unfit = match &*model.info().code {
            "ru" => "enigma trifid digrafid bazeries checkerboard straddling monome-dinome",
            "es" => "portax",
            _ => "",
        };
        let has_keys = |cipher: &&ciphers::Cipher| unfit.split(' ').all(|name| name != cipher.name);
        for cipher in ciphers::all().filter(|cipher| cipher.recipe.is_some()).filter(has_keys) {
            for spaces in [true, false] {
                let options = Options { language: model.clone(), spaces, ..named(cipher.name, None) };
                let case = format!("{} {} {spaces}", model.info().code, cipher.name);
                let puzzle = unchecked(plain, &options).unwrap_or_else(|error| panic!("{case}: {error}"));
                let read = named::undo(&puzzle.cipher, &puzzle.steps, model).unwrap();
                // These guess at the words, in the model's language.
                let guesses = ["key-phrase", "tridigital", "interrupted-key"].contains(&cipher.name);
                let is_back = read.replace('X', "").starts_with(&bare(plain)[..8]);
                assert!(is_back || guesses && read.len() == bare(plain).len(), "{case}: {read} {puzzle:?}");
                assert_ne!(bare(&puzzle.cipher), bare(plain), "{case}");
            }
        }
    }
}

#[test]
fn drawn_keywords_are_fit_for_a_class() {
    for model in languages::all() {
        let options =
            Options { scheme: KeyKind::Keyed(Scheme::K3), language: model.clone(), ..Options::default() };
        for number in 1..=40 {
            let word = keys::choose(&options, number).unwrap().keyword.unwrap().word.to_lowercase();
            assert!(is_fit_for_class(&word), "{word}");
        }
    }
    assert!(!["schlampe", "убийство", "berlusconi", "scotland"].into_iter().any(is_fit_for_class));
}

#[test]
fn a_solver_is_handed_what_custom_and_the_text_call_for() {
    let given = |plain: &str, cipher: &str| made(plain, &named(cipher, None)).given;
    assert_eq!(given(SENTENCE, "vigenere"), None);
    assert_eq!(given("Hi", "atbash"), None);
    assert!(matches!(given("Hi", "vigenere"), Some(Given::Key(_))));
    assert_eq!(given(SENTENCE, "columnar"), Some(Given::Crib("SAID".into())));
    assert_eq!(made(SENTENCE, &named("porta", Some("LEMON"))).given, Some(Given::Key("LEMON".into())));
}

#[test]
fn a_baconian_hides_in_words() {
    let puzzle = made("Meet me at the old mill.", &named("baconian", Some("words")));
    let is_word = |word: &&str| {
        let codes = word.to_lowercase().into_bytes().into_iter().map(|letter| letter - b'a');
        languages::english().tables().lexicon.walk(codes).is_some_and(|node| node.is_word())
    };
    assert_eq!(bare(&puzzle.cipher).len(), 5 * 18);
    assert!(puzzle.cipher.split(' ').all(|word| is_word(&word)), "{}", puzzle.cipher);
}

#[test]
fn what_would_make_no_puzzle_is_refused() {
    assert_eq!(named("base64", None).check(), Err(MakeError::Encoding("base64")));
    assert!(matches!(named("hill", Some("AAAA")).check(), Err(MakeError::Cipher(_))));
    assert_eq!(unchecked(SENTENCE, &named("vigenere", Some("A"))), Err(MakeError::Unchanged));
    assert_eq!(unchecked("Meet at noon", &named("permutation", Some("DOOR"))), Err(MakeError::Unchanged));
    assert_eq!(unchecked("Room 101 is open", &named("playfair", None)), Err(MakeError::Digits("playfair")));
}

#[test]
fn each_cipher_has_its_working_space_and_the_key_stays_on_the_answers() {
    let spaces = [
        ("affine", ">Frequency<"),
        ("homophonic", ">Frequency<"),
        ("vigenere", "cipher keyed"),
        ("porta", ">Key letter 4<"),
        ("columnar", "class=\"grid\""),
        ("playfair", "Square</caption>\n<tr><td></td><td></td><td></td><td></td><td></td></tr>"),
        ("hill", "Matrix</caption>\n<tr><td></td><td></td></tr>"),
        ("morbit", "<b>A</b> •–<"),
        ("baconian", "<b>C</b> AAABA<"),
    ];
    for (cipher, space) in spaces {
        let options = Options { answers: false, ..named(cipher, None) };
        let puzzles = [unchecked("Déjà vu, all over again.", &options).unwrap()];
        let html = worksheet(&puzzles, &options);
        assert!(html.contains(space) && !html.contains("Déjà") && !html.contains("<h1>Answers"), "{cipher}");
        assert!(worksheet(&puzzles, &Options::default()).contains("Déjà vu, all over again."), "{cipher}");
    }
}
