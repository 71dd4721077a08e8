//! The solver's options and promises, each on a small puzzle.

use std::time::Duration;

use cryptkicker::solve::{Options, Solution, SolveError, Spaces, solve};
use cryptkicker::{Budget, Clue, Key, Keyword, Scheme, languages};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

const FERRY: &str =
    "The ferry was late again, so we walked along the harbour wall and watched the small boats come back.";

fn encipher(plain: &str, code: &str) -> String {
    let alphabet = languages::by_code(code).unwrap().alphabet();
    Key::random(alphabet, 7).encrypt(plain, alphabet).text
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn attempt(text: &str, options: &Options) -> Result<Solution, SolveError> {
    solve(text, options, &Budget::unlimited())
}

fn solved(text: &str) -> Solution {
    attempt(text, &Options::default()).unwrap()
}

fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect()
}

#[test]
fn names_shifts_and_atbash() {
    let shifted = solved("Jrrg_PruQlqJ");
    assert_eq!((shifted.plaintext.as_str(), shifted.shift), ("Good_MorNinG", Some(3)));
    let reversed = solved("Svool dliow");
    assert_eq!((reversed.plaintext.as_str(), reversed.atbash), ("Hello world", true));
}

#[test]
fn sees_through_false_spaces() {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let cipher = encipher(&letters(FERRY), "en");
    let broken: String =
        cipher.chars().flat_map(|c| [c].into_iter().chain(rng.random_bool(0.25).then_some(' '))).collect();
    assert_eq!(solved(&broken).plaintext.trim(), FERRY.to_lowercase().replace([',', '.'], ""));
}

#[test]
fn survives_names_slips_and_a_cut() {
    for plain in [
        "Mr Oronedo told Tharnish that the parcel had gone to the wrong house this morning.",
        "We recieved the last letter back on Monday and answered it thesame afternoon.",
        "the committee agreed to postpone the decision until the followi",
    ] {
        assert_eq!(solved(&encipher(plain, "en")).plaintext, plain);
    }
}

#[test]
fn clues_and_cribs_decide_a_short_text() {
    let cipher = encipher("jump the fox", "en");
    let clues = Clue::parse_all(&format!("{}=jump {}=fox", &cipher[..4], &cipher[9..])).unwrap();
    assert_eq!(attempt(&cipher, &with(|options| options.clues = clues)).unwrap().plaintext, "jump the fox");

    let cipher = encipher("weattackatdawnbythebridge", "en");
    let cribbed = with(|options| options.cribs = vec!["attack at dawn".into(), "bridge".into()]);
    assert_eq!(attempt(&cipher, &cribbed).unwrap().plaintext, "we attack at dawn by the bridge");
}

#[test]
fn impossible_clues_and_cribs_are_errors() {
    let cipher = encipher(FERRY, "en");
    let crib =
        with(|options| (options.cribs, options.ciphers) = (vec!["zzzzzz".into()], vec!["caesar".into()]));
    assert_eq!(attempt(&cipher, &crib).unwrap_err(), SolveError::Crib("zzzzzz".into()));
    let cribs = with(|options| options.cribs = vec!["the".into(); 51]);
    assert_eq!(attempt(&cipher, &cribs).unwrap_err(), SolveError::TooManyCribs);
    let clues = with(|options| options.clues = Clue::parse_all("A=e B=e").unwrap());
    assert!(attempt(&cipher, &clues).unwrap_err().to_string().starts_with("A=e and B=e contradict"));
    let own = with(|options| (options.clues, options.no_self) = (Clue::parse_all("T=t").unwrap(), true));
    assert_eq!(attempt(FERRY, &own).unwrap_err(), SolveError::StandsForItself("T".into()));
}

#[test]
fn a_sure_answer_still_has_close_runners_up() {
    let plain =
        format!("{FERRY} Just six of the crew were quite lazy, even if the men were tired and very cold.");
    let solution = attempt(&encipher(&plain, "en"), &with(|options| options.top = 8)).unwrap();
    assert_eq!(solution.alternatives.len(), 7);
    for other in &solution.alternatives {
        let changed = other.key.iter().filter(|&(symbol, letter)| solution.key.get(symbol) != Some(letter));
        assert!((1..=4).contains(&changed.count()), "{}", other.plaintext);
    }
}

#[test]
fn no_self_holds_for_every_reading() {
    let solution = attempt("the cat sat", &with(|options| options.no_self = true)).unwrap();
    for key in solution.alternatives.iter().map(|other| &other.key).chain([&solution.key]) {
        assert!(key.iter().all(|(symbol, letter)| symbol.to_lowercase() != letter.to_string()));
    }
}

#[test]
fn a_letter_seen_only_in_a_flag_is_doubtful() {
    let cipher = encipher(&format!("{FERRY} The flag is {{4q7_9z1}}"), "en");
    let solution = solved(&cipher);
    assert!(solution.plaintext.starts_with(FERRY) && solution.convincing && solution.confidence < 0.5);
    let doubtful: Vec<usize> = solution.doubtful.iter().map(|range| range.start).collect();
    assert!(doubtful.contains(&(cipher.len() - 3)) && doubtful.contains(&(cipher.len() - 7)));
}

#[test]
fn a_flag_does_not_derail_a_short_text() {
    let plaintext = solved(&encipher("The flag is here {Z4W3_J1K} and you have found it", "en")).plaintext;
    assert!(plaintext.ends_with("} and you have found it") && plaintext.starts_with("The f"), "{plaintext}");
}

#[test]
fn a_spent_budget_still_gives_a_reading() {
    for spaces in [Spaces::Trust, Spaces::Ignore] {
        let options = with(|options| options.spaces = spaces);
        let solution = solve(&encipher(FERRY, "en"), &options, &Budget::within(Duration::ZERO)).unwrap();
        assert!(!solution.complete && letters(&solution.plaintext).len() == letters(FERRY).len());
    }
}

#[test]
fn a_long_text_that_repeats_itself_is_read_to_its_rarest_letter() {
    let plain = format!("{} We were quite amazed to see just six of them.", format!("{FERRY} ").repeat(300));
    assert_eq!(solved(&encipher(&plain, "en")).plaintext, plain);
    assert_eq!(letters(&solved(&encipher(&letters(&plain), "en")).plaintext), letters(&plain));
}

#[test]
fn detects_each_language() {
    for (code, plain) in [
        (
            "es",
            "el niño pequeño camina todas las mañanas hasta la escuela con su hermana y con el perro de los vecinos",
        ),
        (
            "fr",
            "nous avons attendu le train pendant une heure, puis nous sommes rentres a la maison sous la pluie",
        ),
        (
            "de",
            "am naechsten morgen gingen die kinder mit ihrem vater in den wald, um holz fuer den winter zu sammeln",
        ),
        (
            "it",
            "ogni mattina mia nonna andava al mercato per comprare la frutta fresca e parlare con le amiche del paese",
        ),
        (
            "pt",
            "quando chegamos a cidade ja era noite, e nao havia ninguem nas ruas para nos mostrar o caminho",
        ),
        (
            "nl",
            "de volgende ochtend gingen de kinderen met hun vader naar het bos om hout voor de winter te zoeken",
        ),
        (
            "ru",
            "на следующее утро дети пошли с отцом в лес, чтобы собрать дрова на зиму и посмотреть на реку.",
        ),
        (
            "la",
            "postero die pueri cum patre in silvam ierunt, ut ligna in hiemem colligerent et flumen viderent",
        ),
    ] {
        let solution = solved(&encipher(plain, code));
        assert_eq!((solution.language.as_str(), solution.plaintext.as_str()), (code, plain));
    }
}

#[test]
fn reads_a_homophonic_cipher() {
    let plain = letters(&format!(
        "{FERRY} An old man who was mending a net told us that the weather would turn before evening, and that \
         nobody with any sense would put to sea. We thanked him and went back to the station, where the waiting \
         room was warm and the woman behind the counter sold us tea and the last of her sandwiches."
    ));
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(2);
    let number = |letter: char| {
        let homophones: &[u32] = if "etaoinshr".contains(letter) { &[0, 1, 2] } else { &[0] };
        ((letter as u32 * 3 + homophones.choose(&mut rng).unwrap()) * 37 % 89 + 10).to_string()
    };
    let solution = solved(&plain.chars().map(number).collect::<Vec<_>>().join(" "));
    assert!(solution.homophonic && solution.convincing);
    assert_eq!(letters(&solution.plaintext), plain);
}

#[test]
fn a_keyword_is_named_and_settles_rare_letters() {
    let alphabet = languages::english().alphabet();
    let plain = format!("{FERRY} Code 4q7z.");
    for scheme in [Scheme::K1, Scheme::K2, Scheme::K3] {
        let keyword = Keyword::new(scheme, &["lighthouse"], Some(9), alphabet).unwrap();
        let solution = solved(&keyword.key(alphabet).encrypt(&plain, alphabet).text);
        let mut found = solution.keyword.unwrap();
        assert_eq!(std::mem::take(&mut found.other_words), ["LIGHTHOUSES"]);
        assert_eq!((solution.plaintext.as_str(), found), (plain.as_str(), keyword));
    }
    assert_eq!(solved(&encipher(FERRY, "en")).keyword, None);
}

const ANY_TEXT: &str = "([a-zA-Z0-9 '.,{}=*\n-]|\\PC){0,24}";

fn assert_probabilities(solution: &Solution) {
    let total = solution.confidence + solution.alternatives.iter().map(|other| other.confidence).sum::<f64>();
    assert!((0.0..=1.0001).contains(&total), "{solution:?}");
    assert!(
        solution.letters.values().all(|&sure| sure >= solution.confidence && sure <= 1.0),
        "{solution:?}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn words_get_probabilities_whatever_follows(words in "([a-z]{3,6} ){3}", rest in ANY_TEXT) {
        let solution = solve(&(words + &rest), &Options::default(), &Budget::within(Duration::ZERO));
        assert_probabilities(&solution.unwrap());
    }

    #[test]
    fn any_text_gets_probabilities_or_an_error_with_a_cause(text in ANY_TEXT, crib in "[a-e ]{0,3}") {
        let options = with(|options| options.cribs = vec![crib.clone()]);
        match solve(&text, &options, &Budget::within(Duration::ZERO)) {
            Ok(solution) => assert_probabilities(&solution),
            Err(SolveError::NothingToDecipher) => prop_assert!(cryptkicker::layout::read(&text).is_err()),
            Err(SolveError::Crib(_) | SolveError::NoKey) => prop_assert!(!crib.trim().is_empty()),
            Err(error) => prop_assert!(false, "{error}"),
        }
    }
}
