//! The ciphers and the habits of the American Cryptogram Association.

use cryptkicker::ciphers::{self, Step, decipher, encipher};
use cryptkicker::languages::english;
use cryptkicker::solve::{Options, Solution, solve};
use cryptkicker::{Budget, Note};

const BIRD: &str = "THE EARLY BIRD GETS THE WORM";

fn bare(text: &str) -> String {
    text.to_uppercase().replace(|mark: char| !mark.is_alphanumeric(), "")
}

fn prose(letters: usize) -> String {
    bare(include_str!("data/sentences.txt"))[..letters].into()
}

fn steps(written: &[(&str, &str)]) -> Vec<Step> {
    written.iter().map(|&(name, key)| Step::new(name, key)).collect()
}

fn hide(plain: &str, written: &[(&str, &str)]) -> String {
    encipher(plain, &steps(written), english()).unwrap_or_else(|error| panic!("{written:?}: {error}")).text
}

fn solved(text: &str, cipher: Option<&str>) -> Solution {
    let mut options = Options::default();
    (options.ciphers, options.languages) =
        (Vec::from_iter(cipher.map(String::from)), vec![english().clone()]);
    solve(text, &options, &Budget::unlimited()).unwrap()
}

/// The starts of the Association's worked examples, and of Wikipedia's.
#[test]
fn published_examples_agree() {
    let examples = [
        ("redefence", "0,2,1,3", "CIVILWARFIELDCIPHER", "IIWRILCPECLFDHVAEIR"),
        ("grille", "1,8,10,12", "THETURNINGGRILLE", "TILUNRGHGELTENIR"),
        (
            "cadenus",
            "EASY",
            "ASEVERELIMITATIONONTHEUSEFULNESSOFTHECADENUSISTHATEVERYMESSAGEMUSTBEAMULTIPLEOFTWENTYFIVELETTERSLONG",
            "SYSTRETOMTATTLUSOATL",
        ),
        (
            "swagman",
            "32145,15324,24531,53412,41253",
            "DONTBEAFRAIDTOTAKEABIGLEAPIFONEISINDICATEDYOUCANNOTCROSSARIVERORACHASMINTWOSMALLJUMPS",
            "ENDSCMORDANIBOISICTN",
        ),
        ("nihilist-transposition", "2,1,3,4", "SQUARENEEDEDHERE", "EQDERSEHNUEREADE"),
        ("nicodemus", "CAT", BIRD, "HAYREVGNKIXKUWMTWMUGTAH"),
        ("portax", "EASY", BIRD, "NIJAMPBGQCWKHQJEUIKYMPAT"),
        ("slidefair", "DIGRAPH", "THESLIDEFAIRCANBEUSEDWITHVIGENERE", "EWKMCRNUAFCXTJYQMMYYFUTIGWZPKHJM"),
        (
            "seriated-playfair",
            "LOGARITHM,6",
            "COMEQUICKLYWENEEDHELPIMMEDIATELYTOM",
            "NLBCSPCDFGXZQQCDCMGCGQTBHCFTRHFGWHGB",
        ),
        (
            "phillips",
            "DIAGOCBSLNEFHKMUTRQPVWXYZ",
            "SQUARESONEANDFIVEAREACTUALLYTHESAMEASARESQUARES",
            "KZWLYTGEDTQETARBTYGTLFXWLPPOXLTYKUTKGKYTKZWLYTG",
        ),
        (
            "cm-bifid",
            "EXTRAKLMPOHWZQDGVUSIFCBYN,NCDRSOBFQUVAGPWEYHMXLTIKZ,7",
            "ODDPERIODSAREPOPULAR",
            "FANXZEXFENUKKRBYNKAK",
        ),
        ("trifid", "FELIXMARIEDELASTELLE,5", "AIDETOILECIELTAIDERA", "FMJFVOISSUFTFPUFEQQC"),
        ("digrafid", "KEYWORD,VERTICAL,3", "THISISTHEFORESTPRI", "HJMXWSWJADWGFCSPYI"),
        ("bazeries", "3752", "SIMPLESUBSTITUTIONPLUSTRANSPOSITION", "ACYYUXYMRQKXKCKGCRQIYITNKYXKCYGQGCI"),
        ("ragbaby", "GROSBEAK", "WORD DIVISIONS ARE KEPT", "YBBL HNGQDUFGL DEF HFYR"),
        (
            "condi",
            "VWXYZSTRANGEBCDFHIJKLMOPQU,25",
            "OURS IS A VERY GREEN PASTIME",
            "MORC PP D NBKE DJKPM RTDBQCR",
        ),
        ("gromark", "ENIGMA,23452", "THEREAREUPTOTENSUBSTITUTES", "NFYCKBTIJCNWZYCACJNAYNLQPW"),
        ("straddling", "ETAONRISBCDFGHJKLMPQ/,26", "ATTACKATDAWN", "3113212731223655"),
        ("monome-dinome", "NOTARIES,6318927054", "HIGHFREQUENCYKEYS", "6006760627539325168346553"),
        ("periodic gromark", "ENIGMA", "WINTRYSHOWERS", "RHNAAXNRUZBN"),
    ];
    for (name, key, plain, start) in examples {
        let hidden = hide(plain, &[(name, key)]);
        assert!(bare(&hidden).starts_with(&bare(start)), "{name}: {hidden}");
        let back = decipher(&hidden, &steps(&[(name, key)]), english()).unwrap().text;
        assert_eq!(bare(&back).replace('X', ""), bare(plain), "{name}");
    }
}

#[test]
fn a_club_s_name_says_part_of_the_key() {
    for (alias, own) in [
        (("Variant", "LEMON"), ("vigenere", "LEMON,variant")),
        (("Quagmire III", "GARDEN,WINTER"), ("quagmire", "GARDEN,GARDEN,WINTER")),
        (("Quagmire-1", "GARDEN,WINTER"), ("quagmire", "GARDEN,,WINTER")),
        (("Complete Columnar", "GARDEN"), ("columnar", "GARDEN,padded")),
        (("rot13", ""), ("caesar", "13")),
    ] {
        assert_eq!(hide(BIRD, &[alias]), hide(BIRD, &[own]), "{alias:?}");
        assert_eq!(ciphers::by_name(alias.0).unwrap().name, own.0);
    }
}

#[test]
fn keys_that_are_phrases_or_written_by_a_route_are_found() {
    let plain = prose(240);
    for step in [("playfair", "SILVERMOON"), ("bifid", "GARDEN/spiral,7"), ("trifid", "WILDHORSES,7")] {
        let answer = solved(&hide(&plain, &[step]), Some(step.0));
        assert_eq!(bare(&answer.plaintext), plain, "{:?}", answer.steps);
        assert_eq!(hide(&plain, &[(step.0, &answer.steps[0].key)]), hide(&plain, &[step]));
        assert!(answer.steps[0].key.len() < 20, "{:?}", answer.steps);
    }
}

#[test]
fn twins_are_known_by_their_groups() {
    let plain = prose(240);
    let grouped = |name, plain: &str, period: usize| {
        let cipher = Vec::from_iter(hide(plain, &[(name, &format!("GARDEN,{period}"))]).chars());
        Vec::from_iter(cipher.chunks(period).map(String::from_iter)).join(" ")
    };
    for (name, after) in [("bifid", 115), ("bifid", 112), ("trifid", 118)] {
        let text = format!("{}. {}.", grouped(name, &plain[..after], 7), grouped(name, &plain[after..], 6));
        let answer = solved(&text, None);
        assert_eq!(bare(&answer.plaintext), plain);
        assert!(answer.steps[0].key.ends_with(&format!(",7,twin=6,after={after}")), "{:?}", answer.steps);
    }
}

#[test]
fn two_words_are_found_by_their_routes() {
    let step = ("four-square", "GARDEN/columns,WINTER/spiral");
    assert_eq!(bare(&solved(&hide(&prose(130), &[step]), Some(step.0)).plaintext), prose(130));
}

#[test]
fn a_tip_after_the_last_stop_is_no_ciphertext() {
    let answer = solved(&format!("{}.(harbour)", hide(&prose(110), &[("columnar", "GARDENS")])), None);
    assert_eq!(bare(&answer.plaintext), prose(110) + "HARBOUR");
}

#[test]
fn two_transpositions_are_read() {
    for (length, keys) in [
        (150, ["GARDEN", "WINTERS"]),
        (336, ["24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1", "8,7,6,5,4,3,2,1"]),
    ] {
        let plain = prose(length);
        let answer = solved(&hide(&plain, &keys.map(|key| ("columnar", key))), None);
        assert_eq!(bare(&answer.plaintext), plain, "{keys:?}");
    }
}

#[test]
fn a_checkerboard_with_two_labels_a_side_is_read() {
    let cipher = hide(&prose(600), &[("checkerboard", "GARDEN,BLACK/HORSE,WHITE/CRUMB")]);
    assert_eq!(bare(&solved(&cipher, None).plaintext), prose(600));
}

#[test]
fn a_near_miss_gives_way_to_the_right_cipher() {
    for (length, step) in [
        (100, ("slidefair", "DIGRAPH")),
        (400, ("slidefair", "DIGRAPH")),
        (100, ("nihilist-transposition", "3,1,10,5,8,2,9,4,7,6,rows")),
    ] {
        let answer = solved(&hide(&prose(length), &[step]), None);
        assert_eq!((bare(&answer.plaintext), &*answer.steps[0].name), (prose(length), step.0));
    }
}

#[test]
fn a_running_key_says_that_its_texts_may_change_places() {
    let cipher = hide(
        "we will meet at the house in the morning",
        &[("running-key", "it was one of the best things that they had seen")],
    );
    let answer = solved(&cipher, Some("running-key"));
    assert!(answer.notes.iter().any(|note| matches!(note, Note::TwoTexts(_))), "{answer:?}");
    assert!(answer.confidence < 0.5 && !answer.convincing);
    assert_eq!(bare(&decipher(&cipher, &answer.steps, english()).unwrap().text), bare(&answer.plaintext));
}

#[test]
fn a_shifted_tip_is_undone() {
    let cipher =
        hide("The ferry was late again, so we walked along the harbour wall.", &[("vigenere", "OAK")]);
    let answer = solved(&format!("E-3. Vigenère. A slow crossing. (BULVIOL) SETTER\n{cipher}"), None);
    assert!(answer.plaintext.ends_with("the harbour wall."));
    assert!(
        answer
            .notes
            .iter()
            .any(|note| matches!(note, Note::Tip { .. }) && note.to_string().contains("harbour"))
    );
}

/// Each letter in turn takes the next of its numbers, of which the commonest letters have four.
fn in_homophones(plain: &str) -> Vec<usize> {
    let mut uses = [0; 26];
    let number = |letter: u8| {
        let (place, kinds) = (usize::from(letter - b'A'), if b"ETAOINSRH".contains(&letter) { 4 } else { 1 });
        uses[place] += 1;
        100 + (place + 26 * (uses[place] % kinds)) * 37 % 107
    };
    plain.bytes().map(number).collect()
}

fn solved_numbers(numbers: &[usize]) -> Solution {
    solved(&Vec::from_iter(numbers.iter().map(usize::to_string)).join(" "), None)
}

#[test]
fn nulls_among_many_homophones_are_found_and_believed() {
    let plain = prose(500);
    let mut numbers = in_homophones(&plain);
    (1..40).for_each(|count| numbers.insert(count * 13 + count % 5, 207 + count % 3));
    let solution = solved_numbers(&numbers);
    assert_eq!((&*solution.steps[0].name, solution.convincing), ("nomenclator", true));
    assert_eq!(bare(&solution.plaintext), plain);
}

#[test]
fn a_stray_symbol_makes_no_nomenclator() {
    let mut numbers = in_homophones(&prose(500));
    [120, 340].into_iter().for_each(|place| numbers.insert(place, 207));
    let solution = solved_numbers(&numbers);
    assert_eq!((&*solution.steps[0].name, solution.convincing), ("homophonic", true));
}
