//! Every cipher with a known key. The lists follow the registry, so a new cipher is tested as it is added.

use cryptkicker::Budget;
use cryptkicker::ciphers::{self, CipherError, Step, decipher, encipher};
use cryptkicker::languages::{self, english};
use cryptkicker::solve::{Options, solve};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FLEE: &str = "WE ARE DISCOVERED FLEE AT ONCE";
const NOTE: &str = "Meet me at the old mill, and bring the lamp.";

fn enciphered(text: &str, name: &str, key: &str) -> String {
    written(
        encipher(text, &[Step::new(name, key)], english()).unwrap_or_else(|error| panic!("{name}: {error}")),
    )
}

fn written(hidden: cryptkicker::Converted) -> String {
    hidden.bytes.map_or(hidden.text, cryptkicker::bytes::as_text)
}

fn deciphered(text: &str, name: &str, key: &str) -> String {
    decipher(text, &[Step::new(name, key)], english()).unwrap_or_else(|error| panic!("{name}: {error}")).text
}

fn bare(text: &str) -> String {
    text.to_uppercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

/// Without the fillers that a cipher may add.
fn unpadded(text: &str) -> String {
    bare(text).replace(['X', 'Х', 'Z'], "")
}

/// The worked examples of Wikipedia's articles, of the American Cryptogram Association and of RFC 4648, and Kryptos 1.
#[test]
fn published_examples_agree() {
    let examples = [
        ("affine", "5,8", "AFFINECIPHER", "IHHWVCSWFRCP"),
        ("substitution", "ZEBRAS", "FLEE AT ONCE", "SIAAZQLKBA"),
        ("vigenere", "LEMON", "ATTACKATDAWN", "LXFOPVEFRNHR"),
        ("autokey", "QUEENLY", "ATTACKATDAWN", "QNXEPVYTWTWP"),
        ("porta", "PORTA", "ENCIPHERMENTISRECIPROCAL", "YGXRCOYJVRGMQJEYWQGEHWVU"),
        ("railfence", "3", FLEE, "WECRLTEERDSOEEFEAOCAIVDEN"),
        ("columnar", "ZEBRAS", FLEE, "EVLNACDTESEAROFODEECWIREE"),
        ("columnar", "6,3,2,4,1,5", FLEE, "EVLNACDTESEAROFODEECWIREE"),
        ("myszkowski", "TOMATO", FLEE, "ROFOACDTEDSEEEACWEIVRLENE"),
        (
            "amsco",
            "2,4,1,3,2,5",
            "INCOMPLETECOLUMNARWITHALTERNATINGSINGLELETTERSANDDIGRAPHS",
            "CECRTEGLENPHPLUTNANTEIOMOWIRSITDDSINTNALINESAALEMHATGLRGR",
        ),
        ("quagmire", "SPRINGFEVER,,FLOWER", "THEQUAGONEISAPERIODIC", "QPMGQRBUJUYIFDMPYAIFQ"),
        (
            "quagmire",
            "SENSORY,PERCEPTION,EXTRA,S",
            "THISONEEMPLOYSTHREEKEYWORDS",
            "VBMRFCYISPMPBRRHEICXRREIGDX",
        ),
        (
            "quagmire",
            "KRYPTOS,KRYPTOS,PALIMPSEST,K",
            "BETWEEN SUBTLE SHADING AND THE ABSENCE OF LIGHT LIES THE NUANCE OF IQLUSION",
            "EMUFPHZLRFAXYUSDJKZLDKRNSHGNFIVJYQTQUXQBQVYUVLLTREVJYQTMKYRDMFD",
        ),
        ("playfair", "PLAYFAIREXAMPLE", "HIDE THE GOLD IN THE TREE STUMP", "BMODZBXDNABEKUDMUIXMMOUVIF"),
        ("two-square", "EXAMPLE,KEYWORD,no-q", "HELPMEOBIWANKENOBI", "HEDLXWSDJYANHOTKDG"),
        ("four-square", "EXAMPLE,KEYWORD,no-q", "HELPMEOBIWANKENOBI", "FYGMKYHOBXMFKKKIMD"),
        ("bifid", "BGWKZQPNDSIOAXEFCLUMTHYVR,0", "FLEEATONCE", "UAEOLWRINS"),
        ("hill", "GYBNQKURP", "ACT", "POH"),
        ("nihilist", "ZEBRAS,RUSSIAN", "DYNAMITE", "37106623667478626"),
        ("adfgx", "BTALPDHOZKQFVSNGICUXMREWY,CARGO", "ATTACKATONCE", "FAXDFADDDGDGFFFAFAXAFAFX"),
        (
            "adfgvx",
            "NA1C3H8TB2OME5WRPD4F6G7I9J0KLQSUVXYZ,PRIVACY",
            "ATTACK AT 1200AM",
            "DGDDDAGDDGAFADDFDADVDVFAADVX",
        ),
        ("fractionated-morse", "ROUNDTABLE", "COME AT ONCE", "CBIILTMHVVFL"),
        ("morbit", "958427136", "ONCE UPON A TIME", "27435881512827465679378"),
        ("base32", "", "FOOBAR", "IZHU6QSBKI"),
    ];
    for (name, key, plain, cipher) in examples {
        assert_eq!(bare(&enciphered(plain, name, key)), cipher, "{name}");
        assert_eq!(
            unpadded(&deciphered(&enciphered(plain, name, key), name, key)),
            unpadded(plain),
            "{name}"
        );
    }
}

#[test]
fn each_variant_writes_what_it_says() {
    let variants = [
        ("vigenere", "BC,variant", "ab cd", "zz bb"),
        ("vigenere", "12", "ab cd", "bd df"),
        ("vigenere", "BC,spaces", "ab cd", "bd ee"),
        ("beaufort", "C", "abc", "cba"),
        ("progressive", "A,1", "aaaa", "abcd"),
        ("substitution", "SEAHORSE,continue", "abcdefgh", "seahortu"),
        ("reverse", "words", "ab cd", "ba dc"),
        ("railfence", "2,1", "abcde", "bdace"),
        ("railfence", "2,spaces", "ab cd", "a dbc"),
        ("columnar", "BA,padded", "ABC", "BXAC"),
        ("columnar", "BA,rows=2", "abcdefgh", "bdacfheg"),
        ("permutation", "2,1,ragged", "abc", "bac"),
        ("quagmire", "BA/CAB", "aabb", "bcaa"),
        ("playfair", "A", "aab", "CVBC"),
        ("playfair", "A,doubles", "aa", "AA"),
        ("playfair", "A,6x6", "a9", "F4"),
        ("playfair", "A,no-q", "jf", "FG"),
        ("two-square", "A,A,horizontal", "ag", "BF"),
        ("bifid", "A,2", "bfbf", "BFBF"),
        ("bifid", "A,0", "bfbf", "BBFF"),
        ("hill", "1,1,0,1", "bc", "DC"),
        ("hill", "BAAB,BC", "aa", "BC"),
        ("hill", "BAAB", "a", "AZ"),
        ("hill", "BAAB,filler=X", "a", "AX"),
        ("nihilist", "A,Z", "za", "110 66"),
        ("nihilist", "A,Z,mod100", "za", "10 66"),
        ("adfgx", "A,BA", "bc", "DFAA"),
        ("adfgx", "A,BA,permutation", "bc", "DAFA"),
        ("adfgx", "A,BA,labels=12345", "bc", "2311"),
        ("morbit", "WISECRACK", "once", "2743588"),
        ("pollux", "01,2,3", "s t", "010332"),
        ("baconian", "A,B", "k", "ABAAB"),
        ("baconian", "A,B,26", "k", "ABABA"),
        ("baconian", "01,23", "d", "01023"),
        ("morse", "", "a 1?", ".- / .---- ..--.."),
        ("morse", "0,1", "ab", "01 1000"),
        ("morse", "", "<SOS> hi <SK>", "...---... / .... .. / ...-.-"),
        ("morse", "", "a—b", ".- -....- -..."),
        ("pollux", "0,1,2", "e—t", "0221"),
        ("a1z26", "", "ab--cd-e", "1-2 3-4-5"),
        ("a1z26", "", "I am a", "9 / 1 13 / 1"),
        ("columnar", "BA,spaces", "a b\ncd", " ca\nbd"),
        ("polybius", "", "az", "11 55"),
        ("polybius", "no-k,taps", "cb", ". ...  . .."),
        ("a1z26", "", "az b", "1-26 2"),
        ("a1z26", "0", "az b", "0-25 1"),
        ("ascii-shift", "47", "Hi!", "w:P"),
        ("keyboard", "1", "Who", "Ejp"),
        ("base64", "", "é", "w6k="),
        ("binary", "", "A", "01000001"),
    ];
    for (name, key, plain, cipher) in variants {
        assert_eq!(enciphered(plain, name, key), cipher, "{name} {key}");
        assert_eq!(unpadded(&deciphered(cipher, name, key)), unpadded(plain), "{name} {key}");
    }
}

#[test]
fn codes_are_read_as_other_programs_write_them() {
    for (name, cipher, plain) in [
        ("base64", "b25lCg==\ndHdvIQo=\ndGhyZWU=", "one\ntwo!\nthree"),
        ("base64", "b25lCg=\n=dHdv", "one\ntwo"),
        ("base32", "ME======\nMI======", "ab"),
        ("url", "one+and+1%2B1", "one and 1+1"),
        ("url", "C++%20code", "C++ code"),
        ("morse", "-.-.- / .... ..  ........ | ...-.-", "<ka> hi <hh> <sk>"),
        ("morse", "... / --- / ...", "sos"),
        ("a1z26", "8 5 12 12 15-25 15 21", "hello you"),
    ] {
        assert_eq!(deciphered(cipher, name, ""), plain, "{name}");
    }
}

#[test]
fn a_quagmires_indicator_is_found_under_the_letter_where_it_is_a_word() {
    let plain = include_str!("data/sentences.txt").lines().take(8).collect::<Vec<_>>().join(" ");
    let (key, mut options) = ("GARDEN,GARDEN,WINTER,G", Options::default());
    (options.ciphers, options.languages) = (vec!["quagmire".into()], vec![english().clone()]);
    let answer = solve(&enciphered(&plain, "quagmire", key), &options, &Budget::unlimited()).unwrap();
    assert_eq!(answer.steps, [Step::new("quagmire", key)]);
}

#[test]
fn a_baconian_hides_in_words_of_five_letters() {
    for key in ["ABCDEFGHIJKLM,NOPQRSTUVWXYZ,words", "lower,upper"] {
        let hidden = enciphered("the lamp", "baconian", key);
        assert_eq!(hidden.split(' ').map(str::len).collect::<Vec<_>>(), [5; 7], "{hidden}");
        assert_eq!(deciphered(&hidden, "baconian", key), "thelamp");
    }
}

#[test]
fn half_a_block_is_not_passed_off_as_plaintext() {
    for (name, key) in [("playfair", "MONARCHY"), ("four-square", "GARDEN,WINTER"), ("hill", "HILL")] {
        assert_eq!(deciphered(&enciphered("LAMP", name, key)[..3], name, key), "LA?", "{name}");
    }
}

#[test]
fn a_terminals_colours_are_no_part_of_the_plaintext() {
    assert_eq!(enciphered("\x1b[32mab\x1b[0m", "vigenere", "BC"), "bd");
}

#[test]
fn each_homophonic_row_starts_from_its_letter() {
    assert_eq!(bare(&deciphered("01 26 51 76 02 25 00", "homophonic-rows", "GOLF")), "GOLFHFE");
}

#[test]
fn every_cipher_undoes_itself_under_its_example_key() {
    for cipher in ciphers::all() {
        let hidden = enciphered(NOTE, cipher.name, cipher.example);
        assert_eq!(hidden == NOTE, ["rot5", "shift-key"].contains(&cipher.name), "{}", cipher.name);
        assert_eq!(
            unpadded(&deciphered(&hidden, cipher.name, cipher.example)),
            unpadded(NOTE),
            "{}",
            cipher.name
        );
    }
}

#[test]
fn every_cipher_works_in_every_alphabet() {
    let russian = |name: &str, example: &str| match name {
        "polybius" => "ЛИМОН".to_owned(),
        "checkerboard" => "ЛИМОН,АБВГДЕ,ЖЗИКЛМ".to_owned(),
        "homophonic" | "nomenclator" => "1=м 2=о 3=р 4=е 5=и 6=в 7=т 8=е".to_owned(),
        _ => example.chars().map(|c| if c.is_ascii_uppercase() { cyrillic(c) } else { c }).collect(),
    };
    for model in languages::all() {
        let is_russian = model.info().code == "ru";
        let plain = if is_russian { "море и ветер" } else { "mare e sole" };
        let guesses_words = |name| ["t9", "key-phrase", "tridigital"].contains(&name);
        let is_latin = |name| {
            let names = "keypad multi-tap nato braille baudot enigma trifid digrafid bazeries straddling monome-dinome";
            names.split(' ').any(|it| it == name)
        };
        let has_no_halves = model.alphabet().letters().len() % 2 == 1;
        let is_unfit =
            |name| guesses_words(name) || is_russian && is_latin(name) || has_no_halves && name == "portax";
        for cipher in ciphers::all().filter(|it| !is_unfit(it.name)) {
            let key = if is_russian { russian(cipher.name, cipher.example) } else { cipher.example.into() };
            let (steps, place) =
                ([Step::new(cipher.name, key)], format!("{} in {}", cipher.name, model.info().code));
            let hidden = encipher(plain, &steps, model).unwrap_or_else(|error| panic!("{place}: {error}"));
            assert_eq!(
                unpadded(&decipher(&written(hidden), &steps, model).unwrap().text),
                unpadded(plain),
                "{place}"
            );
        }
    }
}

fn cyrillic(latin: char) -> char {
    char::from_u32('А' as u32 + (latin as u32 - 'A' as u32)).unwrap()
}

#[test]
fn case_marks_and_digits_come_through_a_cipher_that_keeps_them() {
    let text = "Gate 7, North-East: “Don't run!”\nBring 2 maps.";
    for (name, key) in
        [("affine", "5,8"), ("porta", "LEMON"), ("autokey", "QUEEN"), ("base64", ""), ("url", "")]
    {
        assert_eq!(deciphered(&enciphered(text, name, key), name, key), text, "{name}");
    }
}

#[test]
fn a_bad_key_is_shown_the_right_form() {
    let error = |name: &str, key: &str| Step::new(name, key).checked(english()).unwrap_err().to_string();
    assert!(error("affine", "2,3").ends_with("the key of affine is a and b, as in 5,8"));
    assert!(error("columnar", "1,2,2").starts_with("the ranks are not the numbers from 1 to 3"));
    for cipher in ciphers::all() {
        assert!(error(cipher.name, "0x§§,§§,§§,§§").contains(cipher.key_form), "{}", cipher.name);
    }
    assert!(matches!(Step::new("lorenz", "").checked(english()), Err(CipherError::Unknown(_))));
    assert_eq!(Step::new("Vigenère", "A").checked(english()).unwrap().name, "vigenere");
}

#[test]
fn a_key_that_cannot_work_is_told_why() {
    for (name, key, cause) in [
        ("hill", "CAAB", "its determinant, 2, shares the factor 2 with the 26 letters"),
        ("hill", "NAAB", "shares the factor 13"),
        ("hill", "HILL,ABC", "the constant has 3 letters, and a block has 2"),
        ("playfair", "R2D2", "'2' has no cell in the square"),
        ("four-square", "GARDEN", "a word for each square"),
        ("bifid", "GARDEN", "the period is missing"),
        ("adfgx", "A,CARGO,labels=11234", "not 5 different characters"),
        ("pollux", "01,12,3", "1 stands for two marks"),
        ("baconian", "AB,BC", "B stands for both A and B"),
        ("quagmire", "A,B,C,DE", "\"DE\" is not one letter"),
        ("homophonic-rows", "CAT", "the key has 3 letters"),
    ] {
        let error = Step::new(name, key).checked(english()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_letter_that_cannot_be_hidden_is_not_left_in_plain() {
    let hidden = encipher("abя", &[Step::new("vigenere", "B")], english()).unwrap();
    assert_eq!((hidden.text.as_str(), hidden.missing), ("bc?", vec!["я".to_owned()]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_key_or_text_makes_a_cipher_panic(
        text in r"[a-zA-Z0-9 .,/=%\-éя😀\n]{0,40}|[1-5 ]{0,20}|[.\- /]{0,20}",
        key in r"(([A-Z]{0,9}|[0-9]{0,3}|-1|99999999999|é|rows=2|spaces|padded|taps|joined|6x6),){0,3}[A-Z0-9]{0,4}",
        language in 0..languages::all().len(),
    ) {
        let model = &languages::all()[language];
        for cipher in ciphers::all() {
            for key in [&key, cipher.example] {
                let steps = [Step::new(cipher.name, key)];
                let is_refused = matches!(encipher(&text, &steps, model), Err(CipherError::Key { .. }));
                prop_assert_eq!(is_refused, matches!(decipher(&text, &steps, model), Err(CipherError::Key { .. })));
            }
        }
    }
}
