use super::contacts::pairing;
use super::named::Name;
use super::{Race, Scope, plausibility};
use crate::solve::{Options, SolveError};
use crate::text::{Ciphertext, Excerpt};
use crate::{Budget, Symbols};

const ALL: Scope =
    Scope { caesar: true, atbash: true, affine: true, free: true, homophonic: true, ..Scope::ALL };
const NONE: Scope =
    Scope { caesar: false, atbash: false, affine: false, free: false, homophonic: false, ..Scope::ALL };
const FERRY: &str = "The ferry was late again, so we walked along the harbour wall and watched the boats.";
/// A beam with the margin of a short text loses this one's key.
const LETTER: &str = "Hannah, the harbour master has had the hatch of the old hulk hauled off, and what we found \
    within is not what we thought. There were thirty wooden boxes, each with a wax seal, and \
    each of them was full of wet wool. Under the wool we found a log book, a box of fuses and \
    a roll of maps of the Baltic. I want you to take the maps to Major Babbage at the \
    Admiralty, and to wait while he looks at them. Do not show them to anybody else, and do \
    not talk about them on the train. If he asks you how we came by them, tell him that you do \
    not know. We will stay with the hulk until Monday. The weather is foul and the pumps will \
    not keep up with the water for much longer, so we will have to work quickly. Jacob thinks \
    that a second hold lies aft of the boiler, and he wants to cut his way in from above.";

fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(char::is_ascii_lowercase).collect()
}

fn substituted(plain: &str, place: impl Fn(usize) -> usize) -> String {
    let encipher = |letter: u8| match letter {
        b'a'..=b'z' => char::from(b'A' + place(usize::from(letter - b'a')) as u8),
        mark => mark.into(),
    };
    plain.to_lowercase().bytes().map(encipher).collect()
}

fn affine(plain: &str, times: usize, plus: usize) -> String {
    substituted(plain, |place| (times * place + plus) % 26)
}

fn scrambled(plain: &str) -> String {
    substituted(plain, |place| usize::from(b"QWERTYUIOPASDFGHJKLZXCVBNM"[place] - b'A'))
}

fn cuts(cipher: &str) -> Vec<(Ciphertext<'_>, Excerpt)> {
    let with_excerpt = |text| {
        let excerpt = Excerpt::of(&text);
        (text, excerpt)
    };
    Ciphertext::interpretations(cipher, Symbols::Auto, None).unwrap().into_iter().map(with_excerpt).collect()
}

/// Runs a race to its end, and returns how many stages that took.
fn finish(race: &mut Race) -> usize {
    let stages = std::iter::from_fn(|| race.next_stage().map(|_| race.advance(&Budget::unlimited()))).count();
    race.settle(&Budget::unlimited());
    stages
}

/// The letters of the answer, the name of its key, and the number of stages.
fn outcome(cipher: &str, scope: Scope) -> (String, Option<Name>, usize) {
    let (texts, options) = (cuts(cipher), Options::default());
    let mut race = Race::new(&texts, &options, scope);
    let stages = finish(&mut race);
    (letters(&race.answer(1.0, &Budget::unlimited()).unwrap().plaintext), race.name(), stages)
}

#[test]
fn reads_every_short_affine_cipher_in_one_stage() {
    let plain = letters("Bring the boats to the old pier.");
    for times in [3, 5, 7, 9, 11, 15, 17, 19, 21, 23, 25] {
        for plus in [0, 8, 24] {
            let expected = (plain.clone(), Some(Name::Affine(times, plus)), 1);
            assert_eq!(outcome(&affine(&plain, times, plus), ALL), expected);
        }
    }
}

#[test]
fn finds_affine_keys_in_an_alphabet_of_another_size() {
    let Some(model) = crate::languages::by_code("ru") else { return };
    let (alphabet, plain) = (model.alphabet(), "мы долго шли по берегу реки и говорили о жизни");
    let encipher = |place: u8| alphabet.letters()[(5 * usize::from(place) + 2) % alphabet.letters().len()];
    let cipher: String =
        plain.chars().map(|letter| alphabet.index(letter).map_or(letter, encipher)).collect();
    assert_eq!(outcome(&cipher, ALL).1, Some(Name::Affine(5, 2)));
}

#[test]
fn a_key_that_is_nearly_a_shift_is_searched() {
    let swapped = |place| match place {
        1 => 12,
        12 => 1,
        other => other,
    };
    let (plain, ..) = outcome(&substituted(LETTER, |place| (swapped(place) + 3) % 26), ALL);
    assert_eq!(plain, letters(LETTER));
}

#[test]
fn keeps_to_its_scope() {
    let shifted = affine(FERRY, 1, 3);
    assert_eq!(outcome(&shifted, Scope { caesar: true, ..NONE }).1, Some(Name::Shift(3)));
    assert_eq!(outcome(&shifted, Scope { affine: true, ..NONE }).1, Some(Name::Affine(1, 3)));
    assert_eq!(outcome(&shifted, NONE).1, Some(Name::Shift(0)));
    assert_eq!(outcome(&affine(FERRY, 25, 25), ALL).1, Some(Name::Atbash));
    assert_eq!(outcome(&scrambled(FERRY), Scope { free: true, ..NONE }).0, letters(FERRY));
    assert!(outcome(&scrambled(FERRY), Scope { caesar: true, affine: true, ..NONE }).1.is_some());
}

#[test]
fn objects_to_more_symbols_than_its_scope_allows() {
    let cipher: String = (100..160).chain(100..160).map(|number| format!("{number} ")).collect();
    let (texts, options) = (cuts(&cipher), Options::default());
    let race = Race::new(&texts[..1], &options, Scope { free: true, ..NONE });
    assert!(race.next_stage().is_none());
    assert!(matches!(race.objection(), Some(SolveError::TooManySymbols { found: 60, .. })));
}

#[test]
fn goes_a_stage_at_a_time_and_settles_only_once() {
    fn sent<T: Send>(value: T) -> T {
        value
    }
    let cipher = scrambled("Hope is a good breakfast.");
    let (texts, options) = (cuts(&cipher), Options::default());
    let mut race = sent(Race::new(&texts, &options, ALL));
    assert!(race.standing().is_none());
    let first = race.next_stage().unwrap();
    assert_eq!((first.trying.as_str(), first.doubt), ("English, with word breaks", 0.0));
    finish(&mut race);
    let standing = race.standing().unwrap();
    assert_eq!(standing.letters, letters(&standing.preview));
    let confidence =
        |race: &Race| race.answer(plausibility(standing.odds), &Budget::unlimited()).unwrap().confidence;
    let once = confidence(&race);
    race.settle(&Budget::unlimited());
    assert!((confidence(&race) - once).abs() < 0.01);
}

#[test]
fn the_first_search_keeps_the_key_of_a_long_text() {
    let (plain, _, stages) = outcome(&scrambled(&letters(LETTER)), ALL);
    assert_eq!((plain, stages), (letters(LETTER), 1));
}

#[test]
fn pairing_tells_a_substitution_from_a_transposition() {
    let cipher = scrambled(&letters(LETTER));
    let columns: String = (0..7).flat_map(|column| cipher.chars().skip(column).step_by(7)).collect();
    let pairing_of = |text: &str| {
        let excerpt = &cuts(text)[0].1;
        pairing(&excerpt.symbols, &excerpt.counts)
    };
    assert!(pairing_of(&cipher) > 1.4);
    assert!(pairing_of(&columns) < 1.15);
}
