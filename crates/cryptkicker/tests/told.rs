//! What the user or the paste says about a puzzle drives the search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cryptkicker::ciphers::{Step, decipher, encipher};
use cryptkicker::languages::english;
use cryptkicker::solve::{Options, Solution, SolveError, solve, solve_with_progress};
use cryptkicker::{Budget, Note};

/// Too short for a key that is no word to be found unaided.
const NOTE: &str = "Meet me at noon";
const GIBBERISH: &str =
    "QZKVB XWHMP LGFDR CNYTS UOIEA MXQKZ VBWHG PFLYD CRTNS EUOIA KQZWX VMHTE RDLOP SAGUN YFBIC K";

fn hide(plain: &str, name: &str, key: &str) -> String {
    encipher(plain, &[Step::new(name, key)], english()).unwrap().text
}

fn attempt(text: &str, change: impl FnOnce(&mut Options)) -> Result<Solution, SolveError> {
    let mut options = Options::default();
    options.languages.truncate(1);
    change(&mut options);
    solve(text, &options, &Budget::unlimited())
}

#[test]
fn the_unknown_parts_of_a_key_are_found() {
    const LONGER: &str = "We sail with the morning tide";
    for (name, key, known, plain) in [
        ("vigenere", "LEMON", "le???", NOTE),
        ("vigenere", "QUZJX", "QU?J?", LONGER),
        (
            "vigenere",
            "QUZJXKWVYB,spaces",
            "Q?Z?X?W?Y?,spaces",
            "We sail with the morning tide and leave the island",
        ),
        ("progressive", "QUZJX,7", "QUZJX,?", NOTE),
        ("bifid", "ZQXGARDEN,6", "ZQXGARDEN", LONGER),
        ("four-square", "ZQXK,WINTER", "ZQXK,?", LONGER),
        ("playfair", "MONARCHY", "MON????Y", LONGER),
        ("columnar", "4,1,8,3,7,2,6,5", "4,1,8,?,7,?,?,5", LONGER),
        ("affine", "5,8", "5,?", NOTE),
    ] {
        let answer =
            attempt(&hide(plain, name, key), |options| options.known_keys = vec![Step::new(name, known)]);
        assert_eq!(answer.unwrap().steps, [Step::new(name, key)], "{known}");
    }
}

#[test]
fn no_answer_contradicts_what_is_known_of_the_key() {
    let cipher = hide("The ferry was late again, so we walked along the harbour wall.", "vigenere", "LEMON");
    let answer =
        attempt(&cipher, |options| options.known_keys = vec![Step::new("vigenere", "Q???")]).unwrap();
    assert!(!answer.convincing, "{answer:?}");
    let bad = attempt(&cipher, |options| options.known_keys = vec![Step::new("railfence", "many")]);
    assert!(matches!(bad, Err(SolveError::Cipher(_))), "{bad:?}");
}

#[test]
fn part_of_a_table_is_a_clue_for_each_letter() {
    let (row, known) = ("QWFPGJLUYARSTDHNEIOZXCVBKM", "Q???G???????TDH????Z??????");
    let cipher = hide(NOTE, "substitution", row);
    let answer = attempt(&cipher, |options| options.known_keys = vec![Step::new("substitution", known)]);
    assert_eq!(answer.unwrap().plaintext, NOTE);
}

#[test]
fn likely_words_are_tried_as_keys() {
    let plain = "We sail with the morning tide";
    for (name, key) in [("vigenere", "QUZJXKWVYB"), ("playfair", "QUZJXKWVYB"), ("columnar", "QUZJXKWVYB")] {
        let cipher = hide(plain, name, key);
        let listed = attempt(&cipher, |options| options.keywords = vec!["wrong".into(), key.to_lowercase()]);
        assert_eq!(listed.unwrap().steps, [Step::new(name, key)]);
        for paste in [format!("Key: {key}\n{cipher}"), format!("{cipher} (keyword = {key})")] {
            let answer = attempt(&paste, |_| {}).unwrap();
            assert_eq!(answer.steps, [Step::new(name, key)], "{paste}");
            assert!(decipher(&paste, &answer.steps, english()).unwrap().text.contains(key));
        }
    }
}

#[test]
fn a_title_s_words_are_likely_keys() {
    let cipher = hide("we sail with the tide", "vigenere", "HARBOURMASTER").to_uppercase();
    let answer = attempt(&format!("A letter from the harbour master\n\n{cipher}"), |_| {}).unwrap();
    assert_eq!(answer.steps, [Step::new("vigenere", "HARBOURMASTER")]);
}

#[test]
fn a_label_that_heads_the_ciphertext_is_no_name() {
    let answer = attempt("Cipher: Wkh nhb lv xqghu wkh pdw\nKey: 3", |_| {}).unwrap();
    assert!(answer.plaintext.contains("The key is under the mat"), "{}", answer.plaintext);
}

#[test]
fn a_crib_that_nothing_brings_out_is_not_called_wrong() {
    for crib in ["aaaaaaaa", "паром", "room 101"] {
        let answer = attempt(GIBBERISH, |options| options.cribs = vec![crib.into()]).unwrap();
        assert_eq!((answer.plaintext.as_str(), answer.convincing), ("", false), "{crib}");
        assert!(answer.notes.contains(&Note::NoReadingWithCribs));
    }
}

#[test]
fn a_crib_says_which_of_two_merged_letters_is_meant() {
    let cipher = hide("we sail with the morning tide to meet Jngrjd at the harbour", "playfair", "MONARCHY");
    let answer = attempt(&cipher, |options| options.cribs = vec!["jngrjd".into()]).unwrap();
    assert!(answer.plaintext.replace(' ', "").contains("JNGRJD"), "{}", answer.plaintext);
}

/// Whether a search for a Playfair gets past its usual attacks, at which it is stopped.
fn goes_on(text: &str, thorough: bool) -> bool {
    let (mut options, stop) = (Options::default(), Arc::new(AtomicBool::new(false)));
    (options.ciphers, options.thorough) = (vec!["playfair".into()], thorough);
    options.languages.truncate(1);
    let watch =
        |progress: &cryptkicker::solve::Progress| _ = stop.fetch_or(progress.is_thorough, Ordering::Relaxed);
    let answer = solve_with_progress(text, &options, &Budget::unlimited().cancelled_by(stop.clone()), &watch);
    !answer.unwrap().complete
}

#[test]
fn a_thorough_search_goes_on_only_while_nothing_reads() {
    assert!(goes_on(GIBBERISH, true) && !goes_on(GIBBERISH, false));
    assert!(!goes_on(
        &hide("we sail with the morning tide and leave the island", "playfair", "MONARCHY"),
        true
    ));
}
