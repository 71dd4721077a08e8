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

/// At most `allowed` sentences are misread, few of those confidently, and the rest are convincing.
fn assert_reads(shape: fn(&str) -> String, allowed: usize) {
    let sentences: Vec<_> = SENTENCES.lines().enumerate().collect();
    let (right, wrong): (Vec<_>, Vec<_>) = sentences
        .into_par_iter()
        .map(|(seed, plain)| (plain, solved(&encipher(&shape(plain), seed))))
        .partition(|(plain, solution)| letters(&solution.plaintext) == letters(plain));

    let misread: Vec<_> =
        wrong.iter().map(|(_, solution)| (&solution.plaintext, solution.confidence)).collect();
    assert!(misread.len() <= allowed, "too many are misread: {misread:#?}");
    let sure = misread.iter().filter(|(_, confidence)| *confidence >= 0.9).count();
    assert!(sure <= 2, "too many are confidently misread: {misread:#?}");
    let doubted: Vec<_> =
        right.iter().filter(|(_, solution)| !solution.convincing).map(|(plain, _)| plain).collect();
    assert!(doubted.len() <= 1, "right answers are not convincing: {doubted:#?}");
}

#[test]
fn reads_sentences_with_word_breaks() {
    assert_reads(str::to_owned, 6);
}

#[test]
fn reads_sentences_without_word_breaks() {
    assert_reads(letters, 9);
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
fn the_whole_sentence_settles_what_trigrams_get_wrong() {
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
        let before = solve(&cipher, &trigrams_alone, &Budget::unlimited()).unwrap();
        assert_ne!(letters(&before.plaintext), letters(plain));
        assert_eq!(letters(&solved(&cipher).plaintext), letters(plain));
    }
}
