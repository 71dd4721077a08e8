//! Ciphers that are named and read with nothing given.

use std::time::Duration;

use cryptkicker::analysis::analyze;
use cryptkicker::ciphers::{self, Step, decipher, encipher};
use cryptkicker::languages::{self, english};
use cryptkicker::solve::{Options, Solution, SolveError, solve};
use cryptkicker::{Budget, Note};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FERRY: &str = "The ferry was late again, so we walked along the harbour wall and watched the small boats come \
                     back with the morning tide before the rain began.";

/// Prose of about `letters` letters.
fn prose(letters: usize) -> String {
    let mut text = String::new();
    for line in include_str!("data/sentences.txt").lines() {
        if bare(&text).len() < letters {
            text = format!("{text} {line}");
        }
    }
    text.trim().into()
}

fn steps(written: &[(&str, &str)]) -> Vec<Step> {
    written.iter().map(|&(name, key)| Step::new(name, key)).collect()
}

fn hide(plain: &str, written: &[(&str, &str)]) -> String {
    let hidden = encipher(plain, &steps(written), english()).unwrap();
    hidden.bytes.map_or(hidden.text, cryptkicker::bytes::as_text)
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn solved(text: &str) -> Solution {
    solve(text, &Options::default(), &Budget::unlimited()).unwrap()
}

fn bare(text: &str) -> String {
    text.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

/// Without the differences that a cipher may lose.
fn blurred(text: &str) -> String {
    bare(text).replace(['x', 'z'], "").replace('j', "i").replace('k', "c").replace('v', "u")
}

fn names(steps: &[Step]) -> Vec<&str> {
    let mut names: Vec<&str> = steps.iter().map(|step| step.name.as_str()).collect();
    names.sort_unstable();
    names
}

/// Checks that a text is read and named, and that the steps which are reported open it.
#[track_caller]
fn reads(plain: &str, written: &[(&str, &str)]) -> Solution {
    let cipher = hide(plain, written);
    let answer = solved(&cipher);
    assert_eq!(bare(&answer.plaintext), bare(plain), "{written:?} was read as {:?}", answer.steps);
    assert_eq!(names(&answer.steps), names(&steps(written)));
    assert!(answer.convincing, "{written:?}");
    let opened = decipher(&cipher, &answer.steps, english()).unwrap().text;
    assert_eq!(blurred(&opened), blurred(plain), "{:?}", answer.steps);
    answer
}

#[test]
fn every_cipher_is_named_and_read() {
    // With its plugs, Enigma takes a search that must be asked for. A running key's two texts cannot be told apart.
    // A checkerboard is read as the commoner ciphers that give the same text.
    for cipher in
        ciphers::all().filter(|cipher| !["enigma", "running-key", "checkerboard"].contains(&cipher.name))
    {
        let long =
            ["homophonic", "quagmire", "adfgx", "adfgvx", "tri-square", "cm-bifid", "digrafid", "straddling"];
        let plain = if long.contains(&cipher.name) {
            prose(600)
        } else if cipher.name == "cadenus" {
            bare(FERRY)[..100].into()
        } else if ["rot5", "rot18", "shift-key"].contains(&cipher.name) {
            "The cache is at N 51 12.345 W 000 45.678 under the big oak".into()
        } else if cipher.name == "t9" {
            "please leave the spare key under the flower pot".into()
        } else {
            FERRY.into()
        };
        reads(&plain, &[(cipher.name, cipher.example)]);
    }
}

#[test]
fn a_key_that_is_a_word_is_reported_as_one() {
    for step in [("vigenere", "LEMON"), ("beaufort", "CASTLE"), ("autokey", "WINTER"), ("porta", "GARDEN")] {
        assert_eq!(reads(FERRY, &[step]).steps, steps(&[step]));
    }
}

#[test]
fn the_variants_are_read() {
    let variants = [
        ("vigenere", "LEMON,variant"),
        ("vigenere", "31415"),
        ("vigenere", "LEMON,spaces"),
        ("vigenere", "LEMON,all"),
        ("progressive", "A,1"),
        ("reverse", "words"),
        ("railfence", "4,2"),
        ("railfence", "3,spaces"),
        ("columnar", "GARDEN,padded"),
        ("columnar", "3,1,4,2,rows=3"),
        ("permutation", "4,1,5,3,2,spaces"),
        ("morse", "0,1"),
        ("morse", "A,B,X"),
        ("polybius", "no-k,taps"),
        ("a1z26", "0"),
        ("a1z26", "joined"),
        ("binary", "5"),
        ("ascii-shift", "9,space"),
        ("playfair", "HARBOUR,doubles"),
        ("playfair", "JOURNEY,no-q"),
        ("two-square", "GARDEN,WINTER,horizontal"),
        ("bifid", "GARDEN,0"),
        ("hill", "GYBNQKURP"),
        ("hill", "HILL,KQ"),
        ("nihilist", "ZEBRAS,TOWN,mod100"),
        ("baconian", "A,B,26"),
        ("baconian", "lower,upper"),
        ("baconian", "ABEFIJMNQRUVYZ,CDGHKLOPSTWX,words"),
    ];
    for step in variants {
        reads(FERRY, &[step]);
    }
    reads(&prose(600), &[("vigenere", "QWFPGJLUYARSTDHNEIOZXCVBK")]);
    reads(&prose(600), &[("columnar", "43")]);
    reads(&prose(600), &[("playfair", "HARBOUR,rightwards")]);
}

#[test]
fn keys_that_are_no_words_are_found_in_a_longer_text() {
    const SQUARE: &str = "QWFPGLUYARSTDHNEIOZXCVBKM";
    let keys = [
        ("playfair", SQUARE.to_owned()),
        ("bifid", format!("{SQUARE},7")),
        ("four-square", format!("{SQUARE},MKBVCXZOIENHDTSRAYULGPFWQ")),
        ("nihilist", format!("{SQUARE},KZPDM")),
        ("adfgx", format!("{SQUARE},3,1,5,2,4,permutation")),
        ("fractionated-morse", format!("{SQUARE}J")),
        ("quagmire", format!("{SQUARE}/MKBVCXZOIENHDTSRAYULGPFWQ/TRAMPOLINES")),
    ];
    for (name, key) in &keys {
        let cipher = hide(&prose(500), &[(name, key)]);
        let answer =
            solve(&cipher, &with(|options| options.ciphers = vec![name.to_string()]), &Budget::unlimited());
        let (answer, plain) = (bare(&answer.unwrap().plaintext), bare(&prose(500)));
        assert!(
            (0..400).step_by(20).filter(|&at| answer.contains(&plain[at..at + 20])).count() >= 18,
            "{name}: {answer}"
        );
    }
}

#[test]
fn a_square_s_answer_is_in_words_and_its_key_is_one() {
    let plain = "just follow the narrow path until you see a village";
    for step in [("playfair", "LANTERN"), ("nihilist", "LANTERN,OAK"), ("fractionated-morse", "LANTERN")] {
        let answer = reads(plain, &[step]);
        assert_eq!((answer.plaintext.to_lowercase(), answer.steps), (plain.into(), steps(&[step])));
    }
    assert_eq!(solved(&hide(plain, &[("baconian", "A,B")])).plaintext, plain);
}

#[test]
fn a_crib_finds_a_key_that_the_text_is_too_short_for() {
    let (plain, crib) = ("quick zephyrs vex the harbour master", "harbourmaster");
    let cipher = hide(plain, &[("hill", "GYBNQKURP")]);
    let read = |cribs: &[&str]| {
        let options = with(|options| {
            (options.ciphers, options.cribs) =
                (vec!["hill".into()], cribs.iter().map(|&it| it.into()).collect());
        });
        solve(&cipher, &options, &Budget::unlimited())
            .is_ok_and(|answer| bare(&answer.plaintext) == bare(plain))
    };
    assert!(read(&[crib]) && !read(&[]));
}

#[test]
fn letters_that_share_a_cell_are_told_apart() {
    let plain = "the judge enjoyed a quick joke in june and i am just back";
    for key in ["", "no-k,taps"] {
        assert_eq!(solved(&hide(plain, &[("polybius", key)])).plaintext, plain);
        assert_eq!(solved(&hide(&bare(plain), &[("polybius", key)])).plaintext, plain);
    }
}

#[test]
fn layers_are_peeled() {
    reads(FERRY, &[("caesar", "7"), ("morse", "")]);
    reads(FERRY, &[("vigenere", "LEMON"), ("base64", "")]);
    reads(FERRY, &[("vigenere", "LEMON"), ("reverse", "")]);
    reads(FERRY, &[("reverse", ""), ("substitution", "QWFPGJLUYARSTDHNEIOZXCVBKM")]);
    reads(FERRY, &[("substitution", "QWFPGJLUYARSTDHNEIOZXCVBKM"), ("reverse", "words")]);
    reads(FERRY, &[("playfair", "MONARCHY"), ("base64", "")]);
    reads(FERRY, &[("caesar", "7"), ("baconian", "A,B,26")]);
    reads(&prose(600), &[("vigenere", "LEMON"), ("columnar", "3,1,6,5,2,4")]);
    reads(&prose(600), &[("columnar", "3,1,6,5,2,4"), ("vigenere", "LEMON")]);
    reads(FERRY, &[("base64", ""), ("caesar", "13")]);
    reads(FERRY, &[("url", ""), ("base32", ""), ("hex", ""), ("base64", ""), ("binary", "")]);
    reads(&prose(600), &[("substitution", "QWFPGJLUYARSTDHNEIOZXCVBKM"), ("columnar", "3,1,5,2,4")]);
}

#[test]
fn a_title_hides_nothing() {
    for step in [("vigenere", "LEMON"), ("columnar", "ZEBRAS"), ("base64", ""), ("morse", "")] {
        let answer = solved(&format!("A Letter from the Harbour\n\n{}\n", hide(FERRY, &[step])));
        assert!(answer.plaintext.starts_with("A Letter from the Harbour\n\n"), "{}", answer.plaintext);
        assert!(bare(&answer.plaintext).ends_with(&bare(FERRY)), "{}", answer.plaintext);
    }
}

#[test]
fn standard_tables_come_before_unknown_keys() {
    assert_eq!(solved(&hide("hello world", &[("morse", "")])).plaintext, "hello world");
    assert_eq!(solved(&hide("room 101", &[("morse", "")])).plaintext, "room 101");
    assert_eq!(reads("Bring the green lantern.", &[("affine", "7,3")]).steps, steps(&[("affine", "7,3")]));
}

#[test]
fn what_the_cipher_kept_comes_through() {
    let text = "At 7:45, the ferry's crew (all nine of them) left North-East Harbour!\nNobody saw them go.";
    for step in [("vigenere", "LEMON"), ("base64", ""), ("reverse", "")] {
        assert_eq!(reads(text, &[step]).plaintext, text);
    }
}

#[test]
fn other_languages_are_read() {
    let texts = [
        (
            "es",
            "NARANJA",
            "el barco llego tarde otra vez y caminamos por el puerto mirando las barcas que volvian con la marea",
        ),
        (
            "de",
            "APFEL",
            "die faehre kam wieder zu spaet und wir gingen am hafen entlang und sahen den kleinen booten zu",
        ),
        (
            "ru",
            "ЛИМОН",
            "паром опять опоздал и мы долго гуляли по набережной глядя как маленькие лодки возвращаются домой",
        ),
    ];
    for (code, word, plain) in texts {
        for name in ["vigenere", "columnar"] {
            let cipher =
                encipher(plain, &[Step::new(name, word)], languages::by_code(code).unwrap()).unwrap().text;
            let answer = solved(&cipher);
            assert_eq!((answer.language.as_str(), bare(&answer.plaintext)), (code, bare(plain)), "{name}");
        }
    }
}

#[test]
fn a_plain_text_is_called_plain() {
    let answer = solved(FERRY);
    assert_eq!((answer.plaintext.as_str(), answer.steps.len()), (FERRY, 0));
    assert!(answer.notes.contains(&Note::Plain("English".into())));
}

#[test]
fn gibberish_is_told_what_was_tried() {
    let options = with(|options| options.languages.truncate(1));
    let text = "QZKVB XWJHM PLGFD RCNYT SUOIE AMXQK ZVJBW HGPFL YDCRT NSEUO IAKQZ WXVJM";
    let answer = solve(text, &options, &Budget::unlimited()).unwrap();
    assert!(!answer.convincing && answer.confidence < 0.1, "{answer:?}");
    assert!(answer.notes.iter().any(|note| matches!(note, Note::Unread { tried, .. } if tried.len() > 20)));
}

#[test]
fn garbled_morse_is_not_read_with_its_slashes_for_dots() {
    let text =
        "xied ugrxip gvhgbuvits i szgop ri nu a kqgop iqe hqgi niero esxs aggrvv aip rt rs zios hs tdsu";
    let answer = solved(&hide(text, &[("morse", "")]));
    assert!(!answer.convincing && answer.steps.iter().all(|step| !step.key.contains('/')), "{answer:?}");
}

#[test]
fn only_the_named_ciphers_are_tried() {
    let cipher = hide(FERRY, &[("vigenere", "LEMON")]);
    let among = |name: &str| {
        solve(&cipher, &with(|options| options.ciphers = vec![name.into()]), &Budget::unlimited())
    };
    assert_eq!(among("periodic").unwrap().plaintext, FERRY);
    assert!(!among("railfence").unwrap().convincing);
    assert!(matches!(among("lorenz"), Err(SolveError::Cipher(_))));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let cipher = hide("Bring the green lantern to the gate.", &[("vigenere", "OAK")]);
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        serde_json::to_string(&pool.install(|| solved(&cipher))).unwrap()
    };
    assert_eq!(on(1), on(4));
}

#[test]
fn a_solution_reads_back_from_its_json() {
    let json = serde_json::to_string(&reads(FERRY, &[("columnar", "GARDEN,padded"), ("hex", "")])).unwrap();
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Solution>(&json).unwrap()).unwrap(), json);
}

#[test]
fn analysis_names_the_cipher_and_its_period() {
    let analysis = |written: &[(&str, &str)]| analyze(&hide(&prose(600), written), english()).unwrap();
    let periodic = analysis(&[("vigenere", "LANTERN"), ("base64", "")]);
    assert_eq!(periodic.ciphers[0].title(), "Vigenère inside Base64");
    assert_eq!(periodic.periods.iter().find(|period| period.likely).unwrap().period, 7);
    let moved = &analysis(&[("columnar", "ZEBRAS")]).ciphers[0];
    assert_eq!(ciphers::by_name(&moved.cipher).unwrap().family, ciphers::Family::Transposition);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_makes_a_cipher_s_attack_panic(
        text in r"[A-Z ]{0,60}|[0-9 ,/-]{0,60}|[.\- /]{0,60}|[A-Za-z0-9+=%]{0,60}|[ADFGX]{0,90}|([1-9][0-9] ){0,60}|[1-9]{0,70}|(THE[RN]E |wOrDs ){0,30}|[a-cЖя😀é \n.]{0,60}",
        cipher in 0..ciphers::all().count(),
    ) {
        let options = with(|options| options.ciphers = vec![ciphers::all().nth(cipher).unwrap().name.into()]);
        if let Ok(answer) = solve(&text, &options, &Budget::within(Duration::from_millis(30))) {
            prop_assert!((0.0..=1.0).contains(&answer.confidence));
        }
    }
}
