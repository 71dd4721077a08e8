use super::*;
use crate::{Key, ciphers, languages};

const ENGLISH: &str =
    "The keeper of the lighthouse said that he didn't see a soul all winter, and that the sea was too rough.";
const RUSSIAN: &str =
    "Когда дождь закончился, дети пошли к реке, чтобы посмотреть, как высоко поднялась вода.";

struct Game {
    cipher: String,
    key: Key,
    options: solve::Options,
}

impl Game {
    fn new(plain: &str, code: &str) -> Self {
        let model = languages::all().iter().find(|model| model.info().code == code).unwrap();
        let key = Key::random(model.alphabet(), 1);
        let cipher = key.encrypt(plain, model.alphabet()).text.to_uppercase();
        Self { cipher, key, options: solve::Options { languages: vec![model.clone()], ..Default::default() } }
    }

    fn hint(&self, guesses: &str, level: Level) -> Hint {
        hint(&self.cipher, &Clue::parse_all(guesses).unwrap(), level, &self.options, &Budget::unlimited())
            .unwrap()
    }

    fn symbol(&self, letter: char) -> &str {
        self.key.iter().find(|&(_, plain)| plain == letter).unwrap().0
    }

    /// Right guesses for all the symbols that occur, but that of `letter`.
    fn all_but(&self, letter: char) -> String {
        let pairs =
            self.key.iter().filter(|&(symbol, plain)| self.cipher.contains(symbol) && plain != letter);
        pairs.map(|(symbol, plain)| format!("{symbol}={plain} ")).collect()
    }
}

fn without_spaces(plain: &str) -> String {
    plain.chars().filter(|letter| letter.is_alphabetic()).collect()
}

#[test]
fn following_level_three_finishes_the_puzzle() {
    for plain in
        [ENGLISH, &without_spaces(ENGLISH), "They sent the letter to my uncle in Zqxville last week."]
    {
        let game = Game::new(plain, "en");
        let solved = solve::solve(&game.cipher, &game.options, &Budget::unlimited()).unwrap().key;
        let (mut guesses, mut found) = (format!("{}=z", game.symbol('e')), BTreeMap::new());
        for _ in solved.iter() {
            let hint = game.hint(&guesses, Level::Letter);
            assert_eq!((hint.reveals.len(), hint.done), (1, false), "{hint:?}");
            guesses.extend(hint.reveals.iter().map(|(symbol, letter)| format!(" {symbol}={letter}")));
            found.extend(hint.reveals);
        }
        assert_eq!(found.into_iter().collect::<Key>(), solved);
        let last = game.hint(&guesses, Level::Letter);
        assert!(last.done && last.reveals.is_empty() && last.wrong.is_empty(), "{last:?}");
    }
}

/// Hints are in English and symbols in upper case, so every small Cyrillic letter in one is a plain letter.
#[test]
fn the_first_two_levels_lead_to_the_same_step_and_show_no_new_letter() {
    for plain in [RUSSIAN, &without_spaces(RUSSIAN)] {
        let game = Game::new(plain, "ru");
        let (mut guesses, mut known) = (format!("{}=ф", game.symbol('о')), Vec::new());
        for _ in 0..12 {
            let hints = [Level::Where, Level::Why, Level::Letter].map(|level| game.hint(&guesses, level));
            for hint in &hints[..2] {
                let json = serde_json::to_string(hint).unwrap();
                assert!(
                    json.chars().all(|letter| !('а'..='я').contains(&letter) || known.contains(&letter)),
                    "{json}"
                );
                assert_eq!((&hint.focus, hint.reveals.len()), (&hints[2].focus, 0));
            }
            let (symbol, &letter) = hints[2].reveals.first_key_value().unwrap();
            assert!(hints[0].focus.contains(symbol));
            guesses += &format!(" {symbol}={letter}");
            known.push(letter);
        }
    }
}

#[test]
fn wrong_guesses_come_first_even_when_they_clash() {
    let game = Game::new(ENGLISH, "en");
    let (e, t) = (game.symbol('e'), game.symbol('t'));
    let hint = game.hint(&format!("{e}=e {t}=e {}=x", game.symbol('z')), Level::Where);
    assert_eq!(hint.wrong, [t]);
    assert!(hint.text.starts_with(&format!("Your guess for {t} is wrong")), "{}", hint.text);
    assert!(hint.text.contains(&format!("{} does not occur", game.symbol('z'))), "{}", hint.text);
}

#[test]
fn an_unsure_letter_is_never_called_wrong() {
    let game =
        Game::new("She said that the man in the street was her friend, and that his name was Mr. K.", "en");
    let initial = game.symbol('k');
    for letter in "bkpxz".chars() {
        let hint = game.hint(&format!("{} {initial}={letter}", game.all_but('k')), Level::Why);
        assert!(hint.wrong.is_empty() && hint.unsure.iter().any(|symbol| symbol == initial), "{hint:?}");
        assert!(hint.text.contains("unsure"), "{}", hint.text);
    }
}

#[test]
fn the_last_blank_is_shown_in_its_word() {
    let game = Game::new(ENGLISH, "en");
    let hint = game.hint(&game.all_but('k'), Level::Why);
    assert!(
        hint.text.contains("lacks only one letter. With your letters it reads \"_eeper\"."),
        "{}",
        hint.text
    );
}

#[test]
fn numbers_are_symbols_too() {
    let number = |letter: u8| (letter - b'a' + 10).to_string();
    let word = |word: &str| without_spaces(word).bytes().map(number).collect::<Vec<_>>().join("-");
    let cipher = ENGLISH.to_lowercase().split(' ').map(word).collect::<Vec<_>>().join(" ");
    let hint = Game { cipher, ..Game::new("", "en") }.hint("14=a", Level::Letter);
    assert_eq!((hint.wrong, hint.reveals), (vec!["14".into()], [("29".into(), 't')].into()));
    assert!(hint.text.contains("word 29-17-10-29, which occurs twice"), "{}", hint.text);
}

fn hint_for(steps: &[(&str, &str)], guesses: &str, pieces: usize, level: Level) -> Hint {
    let steps: Vec<_> = steps.iter().map(|&(name, key)| ciphers::Step::new(name, key)).collect();
    let cipher = ciphers::encipher(ENGLISH, &steps, languages::english()).unwrap().text;
    let options = solve::Options { languages: vec![languages::english().clone()], ..Default::default() };
    hint_after(&cipher, &Clue::parse_all(guesses).unwrap(), pieces, level, &options, &Budget::unlimited())
        .unwrap()
}

#[test]
fn the_kind_comes_first_then_the_period_and_then_a_piece_of_the_key() {
    let [kind, size, piece] = [Level::Where, Level::Why, Level::Letter]
        .map(|level| hint_for(&[("vigenere", "LEMON")], "", 0, level));
    assert!(kind.text.contains("Vigenère") && kind.text.contains("in n columns"), "{}", kind.text);
    assert!(!serde_json::to_string(&kind).unwrap().contains('5'), "{kind:?}");
    assert!(size.text.starts_with(&kind.text) && size.text.contains("The period is 5."), "{}", size.text);
    assert_eq!(size.cipher.unwrap().key, None);
    assert!(piece.text.ends_with("so far reads L____.") && piece.reveals.is_empty(), "{}", piece.text);
}

#[test]
fn the_pieces_lead_through_the_layers_from_the_outside_in() {
    let steps = [("vigenere", "SEA"), ("base64", "")];
    let (mut next, mut told) = (Some(0), Vec::new());
    while let Some(pieces) = next {
        let hint = hint_for(&steps, "", pieces, Level::Letter);
        assert_eq!(hint.text.contains("Vigenère"), pieces > 0, "{}", hint.text);
        let cipher = hint.cipher.unwrap();
        told.push(format!("{} {} {}", cipher.layer, cipher.name, cipher.key.unwrap()));
        next = cipher.next;
    }
    assert_eq!(told, ["1 base64 ", "2 vigenere S__", "2 vigenere SE_", "2 vigenere SEA"]);
    assert!(hint_for(&steps, "", usize::MAX, Level::Where).done);
}

#[test]
fn a_key_with_a_rule_is_hinted_by_its_rule_and_guesses_are_still_checked() {
    for (name, key, rule, e) in [
        ("caesar", "3", "moves the same number of places", "H"),
        ("atbash", "", "alphabet is reversed", "V"),
        ("affine", "5,8", "ax + b", "C"),
    ] {
        let hint = hint_for(&[(name, key)], &format!("{e}=a"), 0, Level::Letter);
        assert!(hint.text.contains(rule) && !hint.text.contains("word"), "{}", hint.text);
        assert_eq!((hint.wrong, hint.reveals), (vec![e.into()], [(e.into(), 'e')].into()));
        assert_eq!(hint.cipher.unwrap().name, name);
    }
}

#[test]
fn guesses_are_not_judged_where_symbols_have_no_one_letter() {
    let hint = hint_for(&[("railfence", "3")], "T=z", 0, Level::Why);
    assert!(hint.wrong.is_empty() && hint.text.contains("guesses are not checked"), "{hint:?}");
    assert_eq!(hint.cipher.unwrap().size, Some(Size { name: "number of rails", value: 3 }));
}

#[test]
fn a_plain_text_needs_no_hint() {
    let hint = hint_for(&[], "", 0, Level::Letter);
    assert!(hint.done && hint.reveals.is_empty() && hint.text.contains("reads as it is"), "{hint:?}");
}

#[test]
fn a_short_text_is_hinted_as_solve_reads_it() {
    let options = solve::Options { languages: vec![languages::english().clone()], ..Default::default() };
    let vigenere = |plain: &str| {
        let steps = [ciphers::Step::new("vigenere", "KEY")];
        ciphers::encipher(plain, &steps, languages::english()).unwrap().text
    };
    for (text, name) in [
        ("EVLNA CDTES EAROF ODEEC WIREE".into(), "columnar"),
        (vigenere("MEETMEATTHEOLDBRIDGETONIGHT"), "vigenere"),
    ] {
        let hint = hint(&text, &[], Level::Where, &options, &Budget::unlimited()).unwrap();
        assert_eq!(hint.cipher.map(|cipher| cipher.name), Some(name), "{text}");
    }
}
