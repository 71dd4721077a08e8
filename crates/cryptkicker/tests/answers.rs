//! Answers that must be exact: flags, coordinates, links, numbers and files, under codes and XOR.

use cryptkicker::bytes::as_text;
use cryptkicker::ciphers::{CipherError, Step, decipher, encipher};
use cryptkicker::languages::english;
use cryptkicker::solve::{Kind, Options, Solution, SolveError, solve};
use cryptkicker::{Budget, Note};

const FLAG: &str = "picoCTF{qu13t_h4rb0ur_9fa03bc1}";
const PLACE: &str = "N 48 51.493 E 002 17.670";
const PROSE: &str =
    "Meet me behind the old lighthouse at seven, and bring the map that your uncle drew of the caves.";
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89";

/// Steps are written `name:key name`.
fn steps(written: &str) -> Vec<Step> {
    let step =
        |step: &str| step.split_once(':').map_or(Step::new(step, ""), |(name, key)| Step::new(name, key));
    written.split_whitespace().map(step).collect()
}

fn hide(plain: &str, written: &str) -> String {
    let hidden = encipher(plain, &steps(written), english()).unwrap();
    hidden.bytes.map_or(hidden.text, as_text)
}

fn attempt(text: &str, change: impl FnOnce(&mut Options)) -> Result<Solution, SolveError> {
    let mut options = Options::default();
    change(&mut options);
    solve(text, &options, &Budget::unlimited())
}

fn solved(text: &str) -> Solution {
    attempt(text, |_| {}).unwrap()
}

#[track_caller]
fn reads(plain: &str, written: &str, kind: Kind) -> Solution {
    let (cipher, lower) = (hide(plain, written), plain.to_lowercase());
    let answer = solved(&cipher);
    assert_eq!(
        (answer.plaintext.to_lowercase(), answer.kind),
        (lower.clone(), kind),
        "{written}: {:?}",
        answer.steps
    );
    assert!(answer.convincing, "{written}: {}", answer.confidence);
    assert_eq!(decipher(&cipher, &answer.steps, english()).unwrap().text.to_lowercase(), lower);
    answer
}

#[test]
fn the_codes_agree_with_their_published_examples() {
    for (written, plain, code) in [
        ("base58", "Hello World!", "2NEpo7TZRRrLZSi2U"),
        ("base45", "Hello!!", "%69 VD92EX0"),
        ("base32hex", "foobar", "CPNMUOJ1E8======"),
        ("base85", "sure.", "F*2M7/c"),
        ("base91", "test", "fPNKd"),
        ("uuencode", "Cat", "begin 644 -\n#0V%T\n`\nend"),
        ("integer", "AB", "16706"),
        ("baudot", "a 1", "00011 00100 11011 10111"),
        ("braille", "Ab 12a", "⠠⠁⠃ ⠼⠁⠃⠰⠁"),
        ("multi-tap", "hi bob", "44-444 22-666-22"),
        ("escapes", "é😀", "\\u00e9\\ud83d\\ude00"),
        ("rot18", "Ab 19", "No 64"),
    ] {
        assert_eq!(hide(plain, written), code);
        assert_eq!(decipher(code, &steps(written), english()).unwrap().text, plain);
    }
    let z85 = decipher("HelloWorld", &steps("z85"), english()).unwrap();
    assert_eq!(z85.text, "864fd26fb559f75b");
}

#[test]
fn a_flag_is_read_under_codes_and_ciphers() {
    let written = "base85:git|escapes:x|utf16:be base64|gzip base64|xor:0xd1|xor:KEY hex|xor:0x77 decimal:bytes|ook|\
                   base64:braces|rot18|caesar:7,digits|caesar:9,alphanumeric|vigenere:ORBIT|vigenere:ORBIT,all|\
                   beaufort:LANTERN|railfence:3,marks|columnar:4,2,1,3,marks|reverse|ascii-shift:47|base64 xor:0x42 hex";
    for written in written.split('|') {
        assert_eq!(reads(FLAG, written, Kind::Flag).plaintext, FLAG);
    }
}

#[test]
fn coordinates_links_and_numbers_are_answers() {
    for written in
        ["morse", "base64", "rot5", "rot18", "shift-key:de", "caesar:13", "ascii-shift:47", "nato", "baudot"]
    {
        reads(PLACE, written, Kind::Coordinates);
    }
    reads("https://example.org/cache?id=4412", "caesar:13", Kind::Link);
    reads("47291", "binary", Kind::Number);
    reads("47291", "morse", Kind::Number);
    assert!(solved(FLAG).steps.is_empty());
}

#[test]
fn a_repeating_xor_is_found_by_counts_or_by_a_crib() {
    assert_eq!(reads(PROSE, "xor:secret base64", Kind::Prose).steps, steps("xor:secret base64"));
    let flag = "ACME{x0r_1s_n0t_encrypt10n_my_fr13nd}";
    let cipher = hide(flag, "xor:0x1337beef99 hex");
    assert_eq!(
        attempt(&cipher, |options| options.flag_format = Some("ACME{}".into())).unwrap().plaintext,
        flag
    );
    let cipher = hide("at the old lighthouse at 7", "xor:0x912243045566a7 hex");
    let answer = attempt(&cipher, |options| options.cribs = vec!["lighthouse".into()]).unwrap();
    assert_eq!(answer.plaintext, "at the old lighthouse at 7");
}

#[test]
fn an_answer_without_the_flag_that_was_asked_for_does_not_convince() {
    let answer =
        attempt(&hide(PROSE, "base64"), |options| options.flag_format = Some("ACME".into())).unwrap();
    assert!(!answer.convincing && answer.notes.contains(&Note::NoFlag));
    let bad = attempt(PROSE, |options| options.flag_format = Some("{}".into()));
    assert_eq!(bad.unwrap_err(), SolveError::FlagFormat("{}".into()));
}

#[test]
fn digits_that_a_shift_may_have_moved_lower_the_confidence() {
    let confidence = |plain| solved(&hide(plain, "caesar:13")).confidence;
    let answer = solved(&hide("Meet me in room 237 at noon on the second floor", "caesar:13"));
    assert_eq!((answer.shift, &answer.alternatives[0].steps), (Some(13), &steps("rot18")));
    assert!(answer.confidence < 0.96 && confidence("Meet me in the hall at noon on the second floor") > 0.99);
}

#[test]
fn any_code_nests_in_any_other_and_a_limit_says_so() {
    let nest = |depth: usize| hide(FLAG, &["zlib", "base64", "base85"].repeat(depth / 3).join(" "));
    let answer = solved(&nest(33));
    assert_eq!((answer.plaintext.as_str(), answer.steps.len()), (FLAG, 33));
    let stopped = attempt(&nest(69), |options| options.ciphers = vec!["codes".into()]).unwrap();
    assert!(!stopped.convincing && stopped.notes.iter().any(|note| matches!(note, Note::StillCoded { .. })));
}

#[test]
fn a_bomb_is_refused() {
    let archive = encipher(&"a".repeat(8 << 20), &steps("gzip"), english()).unwrap().bytes.unwrap();
    for bomb in [as_text(archive.repeat(3)), "++++++++[>++++.<]".into()] {
        assert!(matches!(attempt(&bomb, |_| {}), Err(SolveError::Cipher(CipherError::Limit { .. }))));
    }
}

#[test]
fn a_file_is_named_and_a_hash_is_no_answer() {
    for written in ["base64", "xor:hunter2", "zlib hex"] {
        let answer = solved(&hide(&as_text(PICTURE.into()), written));
        let file = answer.file.unwrap();
        assert_eq!(
            (&*file.bytes, file.format.as_deref(), answer.convincing),
            (PICTURE, Some("a PNG picture"), true)
        );
    }
    let hash = solved("9dd4e461268c8034f5c8564e155c67a6");
    assert!(!hash.convincing && hash.notes.iter().any(|note| note.to_string().contains("MD5")), "{hash:?}");
}

#[test]
fn what_a_code_holds_convinces_only_if_it_is_some_language() {
    reads("Spotkajmy się jutro o ósmej przy starym moście", "base64", Kind::Text);
    reads("Το κλειδί είναι κάτω από το χαλί", "hex", Kind::Text);
    let answer = solved(&hide("qzkvbxwhmp77f3", "base64"));
    assert_eq!((answer.plaintext.as_str(), answer.convincing), ("qzkvbxwhmp77f3", false));
}

#[test]
fn an_unread_sign_stays_unread() {
    let plain = "The f?rry leaves at d?wn from the north pi?r, so bri?g your light and a w?rm coat with you.";
    assert_eq!(solved(&hide(plain, "substitution:QWFPGJLUYARSTDHNEIOZXCVBKM")).plaintext, plain);
}

#[test]
fn a_wrong_printed_clue_is_not_escaped() {
    let plain = "The ferry leaves at dawn from the north pier so bring your light and a warm coat";
    let answer = solved(&(hide(plain, "substitution:QWFPGJLUYARSTDHNEIOZXCVBKM") + "\nClue: G = o"));
    assert!(answer.confidence < 0.1, "{answer:?}");
    assert!(answer.notes.iter().any(|note| matches!(note, Note::DoubtfulClues { .. })), "{answer:?}");
}

#[test]
fn a_cipher_of_digits_or_of_few_marks_is_no_place_and_no_code() {
    let plain = "meet me behind the old lighthouse at seven";
    for written in ["pollux:024,357,1689", "pollux:147,28,03569", "morbit:958427136", "baconian:I,X"] {
        assert_eq!(solved(&hide(plain, written)).plaintext, plain, "{written}");
    }
}
