use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The words joined by spaces, the ciphertext joined by `|`, and the warnings.
fn read(text: &str) -> Result<(String, String, Vec<Warning>), LayoutError> {
    let case = split(text.lines().map(|line| Ok::<_, LayoutError>(line.to_owned())))?;
    let ciphertext = case.ciphertext.map(|line| line.unwrap().text).collect::<Vec<_>>().join("|");
    Ok((case.words.iter().collect::<Vec<_>>().join(" "), ciphertext, case.warnings))
}

#[test]
fn every_layout_gives_the_same_case() {
    for dictionary in [
        "2\nab\ncd\n",
        "\n 2 \n\n ab\ncd \n",
        "2\nab cd\n",
        "2.\nab\ncd\n",
        "ab cd\n",
        "ab cd\n\n",
        "\nab  cd\n \n",
        "ab\ncd\n\n",
    ] {
        let case = read(&format!("{dictionary}x  y\n\nz\n\n"));
        assert_eq!(case, Ok(("ab cd".into(), "x  y||z|".into(), vec![])), "{dictionary:?}");
    }
}

#[test]
fn only_an_uncounted_dictionary_has_a_separator() {
    for text in ["ab cd\n\n\nx", "ab\ncd\n\n\nx", "2\nab\ncd\n\nx"] {
        assert_eq!(read(text).unwrap().1, "|x", "{text:?}");
    }
}

#[test]
fn one_word_of_ciphertext_is_no_cause_for_doubt() {
    for word in ["xy", "bqq", "\ntree"] {
        assert_eq!(read(&format!("3\nab\ncd\nef\n{word}")).unwrap().2, [], "{word}");
    }
}

#[test]
fn a_dictionary_may_begin_with_a_number_word() {
    assert_eq!(read("one\nab\n\nx y"), Ok(("one ab".into(), "x y".into(), vec![])));
}

#[test]
fn a_dictionary_may_be_empty() {
    assert_eq!(read("0\nx y"), Ok((String::new(), "x y".into(), vec![])));
}

#[test]
fn doubtful_layouts_warn() {
    for (text, words, warning) in [
        ("Sample input\n1\nab\nx", "ab", Warning::TitleSkipped { line: 1 }),
        ("\nInput\n\n1\nab\nx", "ab", Warning::TitleSkipped { line: 2 }),
        ("2\nab\n\ncd\nx", "ab cd", Warning::BlankAmongWords { line: 3, found: 1 }),
        ("2 words\nab\ncd", "2 words", Warning::CountNotAlone { line: 1 }),
        ("3\nab\ncd\nef\nghh\nx y", "ab cd ef", Warning::WordAfterCount { line: 5, count: 3 }),
        ("2\nzoo\nball\ntree\nx y", "zoo ball", Warning::WordAfterCount { line: 4, count: 2 }),
        ("3\nab\nc0d\ne1\nx y", "ab c0d e1", Warning::DigitInWord { line: 3 }),
        ("ab c0d\nx y", "ab c0d", Warning::DigitInWord { line: 1 }),
        ("1\nab\n\n", "ab", Warning::NoCiphertext),
        ("ab\ncd", "ab cd", Warning::NoCiphertext),
        ("", "", Warning::NoCiphertext),
    ] {
        let case = read(text).unwrap();
        assert_eq!((case.0.as_str(), case.2), (words, vec![warning]), "{text:?}");
    }
}

#[test]
fn broken_layouts_are_errors() {
    for (text, error) in [
        ("1,000\nab\ncd", LayoutError::EndsEarly { line: 1, count: 1000, found: 2 }),
        ("4\nab\ncd\nx y", LayoutError::CiphertextAmongWords { line: 4, count: 4, found: 2 }),
        ("3\nab cd\nx y", LayoutError::CiphertextAmongWords { line: 3, count: 3, found: 2 }),
        ("ab\ncd\nx y", LayoutError::NoSeparator { line: 3 }),
        ("2x\nab\ncd\nx y", LayoutError::CountNotInDigits { line: 1 }),
        ("\nTwo\nab\ncd\nxy", LayoutError::CountNotInDigits { line: 2 }),
        ("-1\nab", LayoutError::NegativeCount { line: 1 }),
        ("10000001\nab", LayoutError::TooManyWords { line: 1 }),
        ("99999999999999999999999\nab", LayoutError::TooManyWords { line: 1 }),
    ] {
        assert_eq!(read(text), Err(error), "{text:?}");
    }
}

#[test]
fn endless_ciphertext_is_left_unread() {
    let lines = ["ab cd", ""].into_iter().chain(std::iter::repeat("x y"));
    let mut case = split(lines.map(|line| Ok::<_, LayoutError>(line.to_owned()))).unwrap();
    assert_eq!(case.ciphertext.nth(1), Some(Ok(Line { number: 4, text: "x y".into() })));
}

#[test]
fn a_word_list_may_start_with_a_count() {
    let lines = "2\nab\ncd".lines().map(|line| Ok::<_, LayoutError>(line.to_owned()));
    assert!(word_list(lines).unwrap().iter().eq(["ab", "cd"]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(843), ..ProptestConfig::default() })]

    #[test]
    fn the_ciphertext_is_the_end_of_any_input(text in "([0-3ab ,\n-]|\n|\\PC){0,40}") {
        let lines = text.lines().collect::<Vec<_>>();
        match read(&text) {
            Ok((_, ciphertext, _)) => prop_assert!(lines.join("|").ends_with(&ciphertext)),
            Err(error) => prop_assert!((1..=lines.len()).contains(&error.line())),
        }
    }
}
