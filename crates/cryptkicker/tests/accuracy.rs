//! A quick, seeded check that the solver has not got worse. `cargo xtask eval` measures it properly.

use cryptkicker::solve::{Options, Solution, solve};
use cryptkicker::{Budget, Model};
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

const SENTENCES: &str = include_str!("data/sentences.txt");

fn letters(text: &str) -> String {
    text.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphabetic(), "")
}

/// In upper case, so that capitals give no names away.
fn encipher(plain: &str, seed: usize) -> String {
    let mut key: Vec<char> = ('A'..='Z').collect();
    key.shuffle(&mut Random::seed_from_u64(seed as u64));
    let substitute = |c: char| if c.is_ascii_uppercase() { key[c as usize - 'A' as usize] } else { c };
    plain.to_ascii_uppercase().chars().map(substitute).collect()
}

fn gibberish(seed: u64) -> String {
    let mut random = Random::seed_from_u64(seed);
    let (mut text, length) = (String::new(), random.random_range(60..=140));
    while letters(&text).len() < length {
        text.extend((0..random.random_range(1..=8)).map(|_| random.random_range('A'..='Z')));
        text.push(' ');
    }
    text
}

fn solved(cipher: &str) -> Solution {
    solve(cipher, &Options::default(), &Budget::unlimited()).unwrap()
}

/// Every sentence is read to the letter, and is convincing.
fn assert_reads(shape: fn(&str) -> String) {
    let sentences: Vec<_> = SENTENCES.lines().enumerate().collect();
    let missed: Vec<_> = sentences
        .into_par_iter()
        .map(|(seed, plain)| (plain, solved(&encipher(&shape(plain), seed))))
        .filter(|(plain, solution)| letters(&solution.plaintext) != letters(plain) || !solution.convincing)
        .map(|(plain, solution)| (plain, solution.plaintext, solution.confidence))
        .collect();
    assert!(missed.is_empty(), "misread or not convincing: {missed:#?}");
}

#[test]
fn reads_sentences_with_word_breaks() {
    assert_reads(str::to_owned);
}

#[test]
fn reads_sentences_without_word_breaks() {
    assert_reads(letters);
}

#[test]
fn gibberish_is_not_convincing() {
    (0..4).into_par_iter().map(gibberish).flat_map(|text| [letters(&text), text]).for_each(|text| {
        let solution = solved(&text);
        assert!(!solution.convincing, "{text} reads {}", solution.plaintext);
        assert!(solution.confidence < 0.5, "{text} has confidence {}", solution.confidence);
    });
}

#[test]
fn threads_do_not_change_the_result() {
    let spaced = SENTENCES.lines().enumerate().step_by(15).map(|(seed, plain)| encipher(plain, seed));
    let ciphers: Vec<_> = spaced.chain([gibberish(0)]).flat_map(|text| [letters(&text), text]).collect();
    let pools = [1, 4].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for cipher in ciphers {
        let [one, four] = pools.each_ref().map(|pool| format!("{:?}", pool.install(|| solved(&cipher))));
        assert_eq!(one, four, "{cipher}");
    }
}

#[test]
fn the_whole_sentence_adds_to_what_trigrams_know() {
    let files = [
        cryptkicker_en_words::BYTES,
        cryptkicker_en_bigrams::BYTES,
        cryptkicker_en_trigrams::BYTES,
        cryptkicker_en_letters::BYTES,
    ];
    let mut trigrams_alone = Options::default();
    trigrams_alone.languages = vec![Model::from_files(files.map(Into::into).into(), false).unwrap()];
    let cove = "All day he hung round the cove or upon the cliffs with a brass telescope.";
    let tame = letters("It is difficult to explain why the birds should be so tame.");
    for plain in [cove, &tame] {
        let cipher = encipher(plain, 0);
        let is_right = |text: &str| letters(text) == letters(plain);
        let before = solve(&cipher, &trigrams_alone, &Budget::unlimited()).unwrap();
        let others = before.alternatives.iter().map(|other| (&other.plaintext, other.confidence));
        let mut readings = others.chain([(&before.plaintext, before.confidence)]);
        let sure_before = readings.find(|(text, _)| is_right(text)).map_or(0.0, |(_, sure)| sure);
        let after = solved(&cipher);
        assert!(is_right(&after.plaintext), "{}", after.plaintext);
        assert!(after.confidence > sure_before, "{plain}: from {sure_before} to {}", after.confidence);
    }
}
