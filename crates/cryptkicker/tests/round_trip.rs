//! Deciphering undoes enciphering, and what could not be undone is refused.

use cryptkicker::bytes::as_text;
use cryptkicker::ciphers::{self, CipherError, Encipherer, Step, decipher, encipher};
use cryptkicker::languages::{self, english};
use cryptkicker::{Key, Note};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LIST: &str = "1 buy milk\n2 feed the cat\n3 call mother\n4 lock the door";
/// Each is added to every cipher's example key, and kept where the cipher takes it.
const OPTIONS: &str = "continue variant spaces all words marks padded rows=2 ragged doubles horizontal mod100 permutation \
                       labels=12345 no-k no-q no-w no-z 6x6 26 taps 0 joined pairs 7 6 5 5,1 space letters filler=X BC K 1 \
                       rightwards git inverted be x bytes reversed uk de digits alphanumeric";
/// Keys of other forms than the examples'.
const OTHER_KEYS: [(&str, &str); 14] = [
    ("substitution", ",nvfrghjokl;zmp[wtdyibecux"),
    ("substitution", "αβγδεζηθικλμνξοπρστυφχψω☃☂"),
    ("substitution", "qa qb qc qd qe qf qg qh qi qj qk ql qm qn qo qp qq qr qs qt qu qv qw qx qy qz"),
    ("vigenere", "31415,spaces"),
    ("quagmire", "BA/CAB"),
    ("columnar", "ZEBRAS,padded,spaces"),
    ("bifid", "GARDEN,0"),
    ("hill", "GYBNQKURP"),
    ("baconian", "ABCDEFGHIJKLM,NOPQRSTUVWXYZ,words"),
    ("baconian", "lower,upper"),
    ("morse", "0,1"),
    ("morse", "0,1,2"),
    ("polybius", ""),
    ("a1z26", "0,joined"),
];

fn steps(written: &[(&str, &str)]) -> Vec<Step> {
    written.iter().map(|&(name, key)| Step::new(name, key)).collect()
}

fn every_variant() -> Vec<Step> {
    let options = || [""].into_iter().chain(OPTIONS.split(' '));
    let variants = ciphers::all().flat_map(|cipher| {
        let key = |option| format!("{},{option}", cipher.example).trim_matches(',').to_owned();
        // In a table, any option would be one more pair.
        let options = options().take(if cipher.example.contains('=') { 1 } else { usize::MAX });
        options.filter_map(move |option| Step::new(cipher.name, key(option)).checked(english()).ok())
    });
    variants.chain(steps(&OTHER_KEYS)).collect()
}

/// Lines of words and marks, some of which look like a paste's header, clue, rule or line numbers.
fn plaintexts() -> impl Strategy<Value = String> {
    let word = "(the|Jolly|yes|no|fix|buzz|VIVID|café|a|I|t|[a-zA-Z]{1,7})";
    let prose = format!("{word}(( | | |, |/|-|—|  |\\. |'| / ){word}){{0,7}}[.?!]?");
    let line = prop_oneof![
        6 => proptest::string::string_regex(&prose).unwrap(),
        1 => "(x = y|A=B is it x|B-52|-{9}|\\* \\* \\*|t t t t t t|room 237|<SK>|“so…”| |)",
        1 => "[ -~\t]{1,12}",
    ];
    (prop::collection::vec(line, 1..6), 0..5).prop_map(|(lines, kind)| {
        let number = |(at, line)| if kind == 0 { format!("{} {line}", at + 1) } else { line };
        lines.into_iter().enumerate().map(number).collect::<Vec<_>>().join("\n")
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_cipher_gives_the_text_back_but_for_what_it_merges(text in plaintexts()) {
        static VARIANTS: std::sync::LazyLock<Vec<Step>> = std::sync::LazyLock::new(every_variant);
        for step in VARIANTS.chunks(1) {
            let hidden = match encipher(&text, step, english()) {
                Err(CipherError::Uncarried { character, .. }) => {
                    prop_assert!(!character.is_ascii_alphabetic() && text.contains(character));
                    continue;
                }
                hidden => hidden?,
            };
            let back = decipher(&hidden.bytes.map_or(hidden.text.clone(), as_text), step, english())?.text;
            let is_back = !hidden.missing.is_empty() || step[0].merges(english())?.explain(&text, &back);
            prop_assert!(is_back, "{}: {:?} gave {back:?}", step[0], hidden.text);
        }
    }

    #[test]
    fn every_code_of_bytes_gives_any_bytes_back(bytes in prop::collection::vec(any::<u8>(), 1..100)) {
        let codes = ciphers::all().map(|cipher| Step::new(cipher.name, cipher.example)).filter(Step::takes_bytes);
        for step in codes.filter(|step| !["utf16", "decimal"].contains(&&*step.name)).chain([Step::new("decimal", "bytes")]) {
            let hidden = encipher(&as_text(bytes.clone()), std::slice::from_ref(&step), english())?;
            let back = decipher(&hidden.bytes.map_or(hidden.text, as_text), std::slice::from_ref(&step), english())?;
            prop_assert_eq!(&back.bytes.unwrap_or(back.text.into()), &bytes, "{}", step);
        }
    }

    #[test]
    fn no_text_makes_a_cipher_panic(text in "([ -~]{0,40}|[0-9 ]{0,30}|[-+<>.\\[\\]]{0,12}|\\PC{0,12}|(\\\\u|=|&#|U\\+|%|b'|[0-9a-f]){0,12})") {
        for cipher in ciphers::all() {
            let outcome = decipher(&text, &[Step::new(cipher.name, cipher.example)], english());
            prop_assert!(!matches!(outcome, Err(CipherError::Key { .. })), "{}", cipher.name);
        }
    }
}

#[test]
fn a_cipher_declares_no_more_than_it_merges() {
    for (name, key, plain, other) in [
        ("vigenere", "LEMON", "Go on", "go on"),
        ("columnar", "ZEBRAS,spaces", "go\non", "go on"),
        ("columnar", "ZEBRAS,marks", "go!", "go"),
        ("homophonic", "1=a 2=b", "a/b", "a b"),
        ("a1z26", "", "go on", "goon"),
        ("morse", "", "go!", "go"),
        ("playfair", "A,6x6", "jo", "io"),
        ("bifid", "A,5", "go", "gox"),
    ] {
        assert!(!Step::new(name, key).merges(english()).unwrap().explain(plain, other), "{name} {key}");
    }
}

#[test]
fn what_would_vanish_is_refused_with_the_remedy() {
    let room = "Meet in\nroom 237";
    for (name, key, text, message) in [
        ("a1z26", "", room, "a1z26 cannot carry '2', on line 2; write the numbers as words"),
        ("baconian", "A,B", room, "write the numbers as words"),
        ("hill", "HILL", room, "write the numbers as words"),
        ("homophonic-rows", "GOLF", room, "write the numbers as words"),
        ("polybius", "", room, "or add 6x6 to the key"),
        ("playfair", "A", room, "or add 6x6 to the key"),
        ("adfgx", "A,BA", room, "or use adfgvx"),
        ("playfair", "A", "a + b", "'+'; write it as a word"),
        ("morse", "", "a*b", "'*'; write it as a word"),
        ("pollux", "0,1,2", "да", "or choose its language"),
        ("columnar", "BA", "$5", "or add marks or spaces to the key"),
        ("binary", "5", "hi мир", "or leave the key empty"),
        ("binary", "7", "café", "or leave the key empty"),
    ] {
        let error = encipher(text, &[Step::new(name, key)], english()).unwrap_err().to_string();
        assert!(error.ends_with(message), "{error}");
    }
}

#[test]
fn layers_that_could_not_be_undone_are_refused() {
    let hide = |written: [(&str, &str); 2]| encipher("Meet me at the mill", &steps(&written), english());
    for written in [
        [("base64", ""), ("morse", "")],
        [("hex", ""), ("a1z26", "")],
        [("a1z26", ""), ("columnar", "CAB")],
        [("vigenere", "LEMON,spaces"), ("railfence", "3")],
        [("columnar", "ABC"), ("hill", "HILL")],
    ] {
        assert!(matches!(hide(written), Err(CipherError::Layers { .. })), "{written:?}");
    }
    for written in [
        [("vigenere", "LEMON"), ("columnar", "CAB,padded")],
        [("reverse", ""), ("playfair", "MONARCHY")],
        [("polybius", ""), ("railfence", "3")],
        [("base64", ""), ("columnar", "CAB,marks")],
    ] {
        assert!(hide(written).is_ok(), "{written:?}");
    }
}

#[test]
fn no_cipher_writes_past_the_limit() {
    let text = "the quick fox ".repeat(20);
    for step in every_variant() {
        let hidden = encipher(&text, std::slice::from_ref(&step), english()).unwrap();
        let length = hidden.bytes.map_or(hidden.text, as_text).len();
        let within = |limit| Encipherer::new(&text, english(), limit).take(&step);
        assert!(matches!(within(length - 1), Err(CipherError::TooLong { .. })), "{step}");
        assert_eq!(within(length), Ok(()), "{step}");
    }
}

#[test]
fn a_paste_is_told_from_a_ciphertext_that_looks_like_one() {
    let key = [Step::new("vigenere", "LEMON,spaces")];
    let hide = |text: &str| encipher(text, &key, english()).unwrap().text;
    let open = |text: &str| decipher(text, &key, english()).unwrap();
    let own = open(&hide(LIST));
    assert_eq!((own.text.as_str(), own.notes), (LIST, vec![]));
    for header in ["Cryptoquip\n", "A-2. The morning round. K2 [41] SETTER\n", "A-2.\n"] {
        assert_eq!(open(&format!("{header}{}", hide(LIST))).text, format!("{header}{LIST}"));
    }
    let bare = LIST.replace(|mark: char| mark.is_ascii_digit(), "").replace("\n ", "\n");
    let numbered: Vec<_> =
        (1..).zip(hide(bare.trim()).lines()).map(|(at, line)| format!("{at} {line}")).collect();
    let pasted = open(&numbered.join("\n"));
    assert_eq!((pasted.text.as_str(), pasted.notes), (LIST, vec![Note::LineNumbers]));
}

#[test]
fn marks_among_numbers_come_back_and_other_peoples_gaps_are_still_read() {
    let (alphabet, key) = (english().alphabet(), Key::homophonic(english(), 50, 1).unwrap());
    for text in ["yes/no", "a=b is it x", "a b c", "i am a", "one\\two", "well - well--well"] {
        assert_eq!(key.decrypt(&key.encrypt(text, alphabet).text).unwrap().text, text);
    }
    let key = Key::parse("7=g 15=o 14=n", alphabet).unwrap();
    assert_eq!(key.encrypt("go/on", alphabet).text, "7-15\\/15-14");
    assert_eq!(key.encrypt("go, on", alphabet).text, "7-15, 15-14");
    for pasted in ["7-15/15-14", "7-15 / 15-14", "7 15-15 14", "7,15 15,14", "7 15 | 15 14"] {
        assert_eq!(key.decrypt(pasted).unwrap().text, "go on", "{pasted}");
    }
}

#[test]
fn any_row_of_symbols_is_a_step_that_opens_again() {
    let alphabet = english().alphabet();
    for mark in ('!'..='~').filter(|mark| !mark.is_alphabetic()).chain([' ', '’', 'я']) {
        for place in [0, 9, 25] {
            let mut row: Vec<char> = "QWERTYUIOPASDFGHJKLZXCVBNM".chars().collect();
            row[place] = mark.to_uppercase().next().unwrap();
            let key: Key = row.iter().map(char::to_string).zip(alphabet.letters().iter().copied()).collect();
            let hidden = key.encrypt("abjz", alphabet).text;
            let again = encipher("abjz", &key.steps(alphabet), english());
            assert_eq!(again.map(|again| again.text), Ok(hidden), "{mark} at {place}");
        }
    }
}

#[test]
fn other_alphabets_come_back_too() {
    for (code, text, key) in
        [("es", "El niño, ¿juega?", "LIMON"), ("de", "Größe und Jahr", "TAL"), ("ru", "Ёж и мой дом", "КЛЮЧ")]
    {
        let Some(model) = languages::by_code(code) else { continue };
        for step in
            steps(&[("playfair", key), ("polybius", key), ("morse", ""), ("a1z26", ""), ("binary", "6")])
                .chunks(1)
        {
            let back = decipher(&encipher(text, step, model).unwrap().text, step, model).unwrap().text;
            assert!(step[0].merges(model).unwrap().explain(text, &back), "{}: {back}", step[0]);
        }
    }
}
