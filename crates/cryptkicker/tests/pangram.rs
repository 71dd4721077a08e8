//! Crypt Kicker II: which lines fit, what they decode, and where cases end.

use cryptkicker::pangram::{Error, MAX_CASE_BYTES, PANGRAM, Phrase, Splitter};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SHIFTED: &str = "uif rvjdl cspxo gpy kvnqt pwfs uif mbaz eph";

fn decode(phrase: &str, case: &str) -> Option<String> {
    Phrase::new(phrase).unwrap().decode(case).map(|decoding| decoding.plaintext)
}

/// The title's line, the count, and each case as `line:text`.
fn split(text: &str) -> (Option<usize>, Option<usize>, Vec<String>) {
    let phrase = Phrase::new("noon").unwrap();
    let mut splitter = Splitter::new(&phrase);
    let mut cases: Vec<_> = text.lines().flat_map(|line| splitter.push(line).unwrap()).collect();
    cases.extend(splitter.finish());
    let cases = cases.iter().map(|case| format!("{}:{}", case.line, case.text)).collect();
    (splitter.title_line(), splitter.count(), cases)
}

#[test]
fn a_line_must_fit_one_to_one_with_its_spaces() {
    assert_eq!(decode(PANGRAM, SHIFTED).unwrap(), PANGRAM);
    let faults =
        [("eph", "epe"), ("eph", "ehp"), ("uif r", "uifr "), (" eph", "  eph"), ("h", "7"), ("h", "hh")];
    for (right, wrong) in faults {
        assert_eq!(decode(PANGRAM, &SHIFTED.replace(right, wrong)), None, "{wrong}");
    }
}

#[test]
fn the_first_line_that_fits_gives_the_key() {
    let decoding = Phrase::new("noon").unwrap().decode("aaaa\nabba\nbaab").unwrap();
    assert_eq!(decoding.plaintext, "nnnn\nnoon\nonno");
    assert_eq!((decoding.phrase_index, decoding.key), (1, [('A', 'n'), ('B', 'o')].into()));
}

#[test]
fn layout_is_kept_and_unknown_letters_are_starred() {
    assert_eq!(decode("It's", "  Ab’c \nCAB,  2 xé!").unwrap(), "  It’s \nSIT,  2 **!");
    assert_eq!(decode("Да, да", "Юя, юя\nЯЮ").unwrap(), "Да, да\nАД");
    assert_eq!(decode("e\u{301}te\u{301}", "ßxß").unwrap(), "été");
}

#[test]
fn useless_phrases_are_refused() {
    assert_eq!(Phrase::new(" 12 "), Err(Error::NoLetters));
    assert_eq!(Phrase::new("a\nb"), Err(Error::SeveralLines));
}

#[test]
fn layouts() {
    let table: [(&str, _, _, &[&str]); 9] = [
        ("2\n\na\nb\n\nc\n\n", None, Some(2), &["3:a\nb", "6:c"]),
        ("\n 1 \na\n \n\n7", None, Some(1), &["3:a", "6:7"]),
        ("a\n\nb\n\n3", None, None, &["1:a", "3:b", "5:3"]),
        ("a", None, None, &["1:a"]),
        ("Title\n1\n\na", Some(1), Some(1), &["4:a"]),
        ("Title\n\n1\n\na", Some(1), Some(1), &["5:a"]),
        ("abba\n1984", None, None, &["1:abba\n1984"]),
        ("a\n\n1984\nabba", None, None, &["1:a", "3:1984\nabba"]),
        ("", None, None, &[]),
    ];
    for (text, title_line, count, cases) in table {
        assert_eq!(
            split(text),
            (title_line, count, cases.iter().map(|&case| case.into()).collect()),
            "{text}"
        );
    }
}

#[test]
fn a_huge_case_is_refused() {
    let phrase = Phrase::default();
    let mut splitter = Splitter::new(&phrase);
    splitter.push("a").unwrap();
    assert_eq!(splitter.push(&"a".repeat(MAX_CASE_BYTES)), Err(Error::CaseTooLarge { line: 1 }));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(850),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_key_is_undone(
        key in Just(Vec::from_iter('a'..='z')).prop_shuffle(),
        mut lines in vec("[a-z ,.0-9]{1,60}", 0..6),
        place: usize,
    ) {
        lines.insert(place % (lines.len() + 1), PANGRAM.into());
        let plain = lines.join("\n");
        let encipher = |c: char| if c.is_ascii_lowercase() { key[c as usize - 'a' as usize] } else { c };
        let cipher: String = plain.chars().map(encipher).collect();
        prop_assert_eq!(decode(PANGRAM, &cipher.to_uppercase()), Some(plain.to_uppercase()));
        prop_assert_eq!(decode(PANGRAM, &cipher), Some(plain));
    }

    #[test]
    fn arbitrary_text_keeps_its_length(text in vec(any::<char>(), 0..80).prop_map(String::from_iter)) {
        let case = format!("{SHIFTED}\n{text}");
        prop_assert_eq!(decode(PANGRAM, &case).unwrap().chars().count(), case.chars().count());
        prop_assert!(split(&text).2.len() <= text.lines().count());
    }
}
