//! Puzzles with whatever comes with them.

use cryptkicker::analysis::analyze;
use cryptkicker::ciphers::{Step, decipher, encipher};
use cryptkicker::hint::{Level, hint};
use cryptkicker::languages::{self, english};
use cryptkicker::solve::{Options, Solution, solve};
use cryptkicker::{Budget, Clue, Note, layout};

const KEY: &str = "QWFPGJLUYARSTDHNEIOZXCVBKM";
const FERRY: &str = "The ferry leaves at dawn and nobody on the island knows when it will come back again.";

fn hide(plain: &str, name: &str, key: &str) -> String {
    encipher(plain, &[Step::new(name, key)], english()).unwrap().text
}

fn solved(text: &str) -> Solution {
    solve(text, &Options::default(), &Budget::unlimited()).unwrap()
}

fn has_note(solution: &Solution, part: &str) -> bool {
    solution.notes.iter().any(|note| note.to_string().contains(part))
}

/// Each has `{}` where the puzzle goes.
const SURROUNDINGS: [&str; 9] = [
    "{}\nYesterday's answer: A watched pot never boils.",
    "Can anyone help me with this one? {}",
    "The Harbour Mystery\nby Mary Smith\n\n{}",
    "Monday, March 3\n{}\n© 2031 Island Newspapers, Inc.",
    "Question four: {}",
    "[near the second gate] {}",
    "{}\n— Robert Louis Stevenson",
    "Solución de ayer: más vale tarde que nunca.\n{}",
    "Помогите решить эту задачу\n{}",
];

#[test]
fn plain_text_beside_any_cipher_comes_through() {
    for (name, key) in [("substitution", KEY), ("vigenere", "LEMON"), ("base64", ""), ("ascii-shift", "47")] {
        for around in SURROUNDINGS {
            let answer = solved(&around.replace("{}", &hide(FERRY, name, key)));
            assert_eq!(answer.plaintext, around.replace("{}", FERRY), "{name}");
            assert!(has_note(&answer, "left as it is"), "{name}: {around}");
        }
    }
}

#[test]
fn plain_text_inside_a_cipher_does_not_move_its_key_on() {
    let insert = |text: &str| format!("{} [turn left here]{}", &text[..24], &text[24..]);
    let cipher = insert(&hide(FERRY, "vigenere", "LEMON"));
    assert_eq!(solved(&cipher).plaintext, insert(FERRY));
    assert_eq!(decipher(&cipher, &[Step::new("vigenere", "LEMON")], english()).unwrap().text, insert(FERRY));
}

#[test]
fn every_reader_agrees_on_the_symbols() {
    let plain = hide(FERRY, "substitution", KEY);
    let marked = plain.replace('g', "!").replace('q', "@").replace('d', "?");
    for cipher in [plain, marked] {
        let text = SURROUNDINGS[0].replace("{}", &cipher);
        let (answer, letters) = (solved(&text), FERRY.matches(char::is_alphabetic).count());
        assert_eq!(answer.plaintext, SURROUNDINGS[0].replace("{}", FERRY));
        let analysis = analyze(&text, english()).unwrap();
        assert_eq!((analysis.length, analysis.symbols.len()), (letters, answer.key.iter().count()));
        let pieces = layout::read(&text).unwrap().pieces;
        assert_eq!(pieces.iter().filter(|piece| piece.symbol.is_some()).count(), letters);
        let hint = hint(&text, &[], Level::Letter, &Options::default(), &Budget::unlimited()).unwrap();
        assert!(hint.reveals.iter().all(|(symbol, &letter)| answer.key.get(symbol) == Some(letter)));
    }
}

#[test]
fn line_numbers_stay_with_their_lines_or_go() {
    let numbered = |text: &str| format!("1. {}\n2. {}\n3. {}", &text[..24], &text[25..49], &text[50..]);
    for (name, key) in [("substitution", KEY), ("vigenere", "LEMON")] {
        assert_eq!(solved(&numbered(&hide(FERRY, name, key))).plaintext, numbered(FERRY));
    }
    let code = hide(FERRY, "hex", "");
    let answer = solved(&format!(
        "00 {}\n01 {}\n02 {}\n03 {}",
        &code[..40],
        &code[40..80],
        &code[80..120],
        &code[120..]
    ));
    assert_eq!((answer.plaintext.as_str(), answer.notes), (FERRY, vec![Note::LineNumbers]));
}

#[test]
fn repetition_is_not_evidence() {
    for (phrase, between) in [("Qxz mbv kjpw", " "), ("Qxz mbv kjpw", "\n"), ("zzqkv jxqq", ", ")] {
        let (once, again) = (solved(phrase), solved(&[phrase; 6].join(between)));
        assert!(again.confidence < (2.0 * once.confidence).max(0.2), "{again:?}");
    }
}

#[test]
fn flags_are_read() {
    for flag in ["picoCTF{h1dd3n_m355ag3_9fa03bc1}", "HTB{w4rm_w1nd0w5}", "harbourCTF{qu13t_f3rry}"] {
        assert_eq!(solved(&hide(flag, "caesar", "11")).plaintext, flag);
    }
    assert_eq!(solved("flag{uvqqra_zrffntr}").plaintext, "flag{hidden_message}");
}

#[test]
fn a_doubtful_letter_in_a_flag_is_told() {
    let answer = solved(&hide(&format!("{FERRY} flag{{zq9xj}}"), "substitution", KEY));
    assert!(has_note(&answer, "doubtful in the flag flag{["), "{:?}", answer.notes);
}

#[test]
fn a_slip_is_offered_and_the_answer_keeps_to_the_key() {
    let plain = "When the winter came we went walking along the water and we watched the waves with wonder.";
    let mut cipher = hide(plain, "substitution", KEY);
    cipher.replace_range(29..30, "m");
    let answer = solved(&cipher);
    assert_eq!(
        (answer.alternatives[0].plaintext.as_str(), answer.notes),
        (plain, vec![Note::Slip("M".into())])
    );
    let letters: std::collections::HashSet<char> = answer.key.iter().map(|(_, letter)| letter).collect();
    assert_eq!(letters.len(), answer.key.iter().count());
    assert!(answer.confidence < 0.9 && answer.convincing);
}

#[test]
fn a_clue_that_spoils_the_reading_is_named() {
    let with = |clue: &str| {
        let mut options = Options::default();
        options.clues = Clue::parse_all(clue).unwrap();
        solve(&hide(FERRY, "substitution", KEY), &options, &Budget::unlimited()).unwrap()
    };
    assert!(with("W=b").notes.is_empty() && with("W=b").confidence > 0.9);
    for (clue, note) in
        [("W=p", "without W=p"), ("I=r R=k K=y Y=s", "without Y=s"), ("R=i", "R=i turned round")]
    {
        assert!(has_note(&with(clue), note) && with(clue).confidence < 0.5, "{:?}", with(clue));
    }
}

#[test]
fn a_plain_text_s_accents_are_counted() {
    let analysis =
        analyze("El niño comió más de lo que podía aquella mañana.", languages::by_code("es").unwrap());
    assert_eq!(analysis.unwrap().length, 39);
}
