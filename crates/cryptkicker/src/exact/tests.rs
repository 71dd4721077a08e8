//! The solver against the textbook backtracker.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::textbook::Backtracker;
use super::*;
use crate::Budget;

fn agrees_with_oracle(words: &[String], line: &str) {
    let dictionary = Dictionary::new(words).unwrap();
    let (mut solver, budget) = (Solver::new(&dictionary), Budget::unlimited());
    let count = Backtracker::new(&dictionary).count(line, &budget);
    assert_eq!(solver.count(line, &budget), count);

    let mut all = solver.decodings(line, usize::MAX, &budget).lines;
    all.dedup();
    assert_eq!(Count::Exactly(all.len() as u128), count);
    all.iter().for_each(|plain| check(&dictionary, line, plain).unwrap());

    match solver.decode(line, &budget) {
        Outcome::Decoded(plain) => assert!(all.contains(&plain)),
        outcome => assert_eq!((outcome, all.len()), (Outcome::Impossible, 0)),
    }
    match solver.explain(line, &budget) {
        Some(Reason::Conflict { words }) => {
            assert_eq!(solver.decode(&words.join(" "), &budget), Outcome::Impossible);
            assert!(matches!(solver.decode(&words[1..].join(" "), &budget), Outcome::Decoded(_)));
        }
        reason => assert_eq!(reason.is_some(), all.is_empty()),
    }
}

/// One word that widens the alphabet by `letters`, and so selects another size of letter set.
fn padding(letters: usize) -> String {
    ('一'..).take(letters).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(843), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn short_words(
        mut words in prop::collection::vec("[a-g]{1,3}", 0..150),
        line in "([p-u]{1,3} ){0,6}",
        extra in prop::sample::select(vec![0, 25, 40, 200]),
    ) {
        words.insert(0, padding(extra));
        agrees_with_oracle(&words, &line);
    }

    #[test]
    fn long_words(words in prop::collection::vec("[a-h]{4,5}", 400..900), line in "([p-w]{4,5} ){1,4}") {
        agrees_with_oracle(&words, &line);
    }

    #[test]
    fn any_text(words in prop::collection::vec("\\PC{0,4}", 0..12), line in "\\PC{0,8}") {
        agrees_with_oracle(&words, &line);
    }
}

#[test]
fn keeps_case_and_punctuation_in_any_alphabet() {
    let dictionary = Dictionary::new(["Don't", "DON’T", "dont", "мама"]).unwrap();
    let decode = |line| Solver::new(&dictionary).decode(line, &Budget::unlimited());
    assert_eq!(dictionary.len(), 3);
    assert_eq!(decode(" 'Abc’d,'  XYxy!"), Outcome::Decoded(" 'Don’t,'  МАма!".into()));
    assert_eq!(decode("ab'cd"), Outcome::Impossible);
}

#[test]
fn running_out_of_time_proves_nothing() {
    let letters = || 'a'..='z';
    let dictionary =
        Dictionary::new(letters().flat_map(|a| letters().map(move |b| format!("{a}{b}")))).unwrap();
    let count =
        Solver::new(&dictionary).count("ab cd ef gh ij kl", &Budget::within(std::time::Duration::ZERO));
    assert!(matches!(count, Count::AtLeast(_)));
}

#[test]
fn refuses_more_letters_than_an_alphabet_has() {
    assert!(Dictionary::new([padding(1024)]).is_ok());
    assert!(matches!(Dictionary::new([padding(1025)]), Err(DictionaryError::TooManyLetters { .. })));
}
