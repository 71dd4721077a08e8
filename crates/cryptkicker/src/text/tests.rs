use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const PLAIN: &str = "it was late in the evening when the old man came back from the harbour with a basket of fish \
                     and he sat down by the fire to tell us all about the storm that had kept the boats at sea";

fn all(text: &str) -> Vec<Ciphertext<'_>> {
    Ciphertext::interpretations(text, Symbols::Auto, None).unwrap()
}

/// Renders `text` under the key that turns its symbols into the letters of `plain`, in order.
fn render_as(text: &Ciphertext, plain: &str) -> String {
    let mut key = vec![None; text.names.len()];
    for (&symbol, letter) in text.symbols.iter().zip(plain.chars().filter(char::is_ascii_alphabetic)) {
        key[usize::from(symbol)].get_or_insert(letter.to_ascii_lowercase());
    }
    text.render(&key, None, &[]).0
}

/// Renders `text` with each symbol as `x`.
fn shape(text: &Ciphertext) -> String {
    text.render(&vec![Some('x'); text.names.len()], None, &[]).0
}

/// Writes each letter of [`PLAIN`] as `code` gives it, from its place in the alphabet.
fn encode(code: impl Fn(u32) -> String, between_letters: &str, between_words: &str) -> String {
    let word = |word: &str| word.chars().map(|letter| code(letter as u32 - 97)).collect::<Vec<_>>();
    PLAIN
        .split(' ')
        .map(|letters| word(letters).join(between_letters))
        .collect::<Vec<_>>()
        .join(between_words)
}

fn from_row(row: &str) -> impl Fn(u32) -> String {
    move |place| row.chars().nth(place as usize).unwrap().into()
}

fn in_groups(text: &str, size: usize) -> String {
    text.chars().collect::<Vec<_>>().chunks(size).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

#[test]
fn ordinary_cryptograms_have_one_reading_and_no_note() {
    for text in [
        "Wkh fdw lv rq wkh urri.",
        "\"GRQ'W JR,\" VKH VDLG -- LW'V 10:30, DQG *MRKQ LV ZHOO=NQRZQ... (D.E. VPLWK, 1984)",
        "Wkh iodj lv slfrFWI{5XE5717X710Q_15_IXQ_4E3D}",
        "wkh#fdw#lv#rq#wkh#urri",
        "PHHWP HDWWK HPLOO",
        "HO QLÑR FRPH SDQ",
        "Ъ ФЫВА ПРОЛД, ЖЭЯ ЧСМИ!",
        "Rq wkh 4wk ri Mxob, 1776, zh sdlg $1,200.",
        "a",
    ] {
        let readings = all(text);
        assert_eq!(readings.len(), 1, "{text}");
        assert!(readings[0].notes.is_empty() && readings[0].shape.slots.is_none(), "{text}");
    }
}

#[test]
fn dates_and_rules_are_not_ciphers() {
    for text in ["", " \n", "2024", "12:30", "2024-01-15", "-----", "* * *", "...", "1.", "$1,200.50", "🙂"]
    {
        assert!(all(text).is_empty(), "{text}");
        assert!(Ciphertext::read(text).unwrap().symbols.is_empty(), "{text}");
    }
}

#[test]
fn the_likeliest_reading_prints_in_the_shape_of_the_plaintext() {
    for (text, plain) in [
        ("7-15-15-4 13-15-18-14-9-14-7", "good morning"),
        ("7 15 15 4 / 13 15 18 14 9 14 7", "good morning"),
        ("7 15 15 4   13 15 18 14 9 14 7", "good morning"),
        ("7,15,15,4,,13,15,18,14,9,14,7", "good morning"),
        ("07, 15, 15, 04 | 13, 15, 18, 14, 9, 14, 7", "good morning"),
        ("7-15-15-4---13-15-18-\n14-9-14-7", "good morning"),
        ("7.15.15.4 13.15.18.14.9.14.7!", "good morning!"),
        ("7-15-15-4, 4-15-14'20 7-15.\n14-15-23", "good, don't go.\nnow"),
        ("7 15 15 4 /\n13 15 18\n14 9 14 7", "good\nmorning"),
        ("07151504 13151814091407", "good morning"),
        ("3 20 6 { 20 8 5 5 14 4 }", "ctf{theend}"),
        ("--. --- --- -.. / -- --- .-. -. .. -. --.", "good morning"),
        ("110 111 111 100 / 11 111 010 10 00 10 110", "good morning"),
        ("wkh#fdw#lv#rq#wkh#urri", "the#cat#is#on#the#roof"),
        ("🐱👍🏽👍🏽👨‍👩‍👧, 👍👍🏽🌙🇫🇷❤️🇫🇷🐱!", "good, morning!"),
        ("★ ☂ ☂ ♞ / ♠ ☂ ♣ ♥ ♦ ♥ ★", "good morning"),
        ("\x1b[1;31mJrrg\x1b[0m pruqlqj\x1b[m", "Good morning"),
        ("Glh Wüu lvw jurß xqg vfkzhu", "Die Tür ist groß und schwer"),
        ("Wkh zrug 猫 phdqv fdw", "The word 猫 means cat"),
    ] {
        assert_eq!(render_as(&all(text)[0], plain), plain, "{text}");
    }
}

#[test]
fn each_kind_of_symbol_is_recognised_and_named() {
    let marks = "52-†81346,709*‡.$();?¶]¢:[";
    let square = |row: &'static str| move |place| from_row(row)(place / 6) + &from_row(row)(place % 6);
    let number = |place: u32| (place * 7 % 26 + 1).to_string();
    let two_digits = |place: u32| format!("{:02}", place * 37 % 100);
    let cased = from_row("kKqQzZwWxXbBmMpPrRtTyYuUiI");
    for (text, note, spaced) in [
        (encode(from_row(marks), "", ""), Note::Characters, false),
        (encode(from_row(marks), "", " "), Note::Characters, true),
        (encode(&cased, "", " "), Note::CaseMatters, true),
        (encode(number, " ", " "), Note::Numbers, false),
        (encode(number, "-", " "), Note::Numbers, true),
        (encode(two_digits, "", ""), Note::Codes(2), false),
        (encode(two_digits, "", " "), Note::Codes(2), true),
        (in_groups(&encode(two_digits, "", ""), 5), Note::Codes(2), false),
        (in_groups(&encode(two_digits, "", ""), 4), Note::Codes(2), false),
        (encode(|place| format!("{:03}", place * 137 % 1000), "", ""), Note::Codes(3), false),
        (in_groups(&encode(square("ADFGVX"), "", ""), 5), Note::Codes(2), false),
        (encode(square("ADFGVX"), " ", " / "), Note::Tokens, true),
        (encode(|place| format!("{place:05b}"), " ", " "), Note::Tokens, false),
        (encode(|place| format!("{place:05b}"), "", ""), Note::Codes(5), false),
        (encode(|place| format!("{:x}", place + 97), " ", " 20 "), Note::Space("20".into()), true),
        (encode(number, " ", " 40 "), Note::Space("40".into()), true),
        (
            in_groups(&encode(from_row("QWERTYUIOPASDFGHJKLZXCVBNM"), "", "M"), 5),
            Note::Space("M".into()),
            true,
        ),
        (encode(from_row("qwertyuiopasdfghjkl xcvbnm"), "", "z"), Note::Space("Z".into()), true),
    ] {
        let likeliest = &all(&text)[0];
        assert!(likeliest.notes.contains(&note), "{text}: {:?}", likeliest.notes);
        assert_eq!(likeliest.has_word_breaks, spaced, "{text}");
        let rendered = render_as(likeliest, PLAIN).to_lowercase();
        let closed_up = |text: &str| if spaced { text.into() } else { text.replace(' ', "") };
        assert_eq!(closed_up(&rendered), closed_up(PLAIN), "{text}");
    }
}

#[test]
fn digits_among_letters_are_a_remote_reading() {
    let readings = all("Wk3 fdw lv rq wk3 urri, dqg wk3 grj lv lq wk3 jdug3q.");
    assert_eq!(readings[0].penalty, 0.0);
    assert_eq!(shape(&readings[0]), "Xx3 xxx xx xx xx3 xxxx, xxx xx3 xxx xx xx xx3 xxxx3x.");
    assert!(readings[1].penalty >= 5.0);
    assert_eq!(shape(&readings[1]), "Xxx xxx xx xx xxx xxxx, xxx xxx xxx xx xx xxx xxxxxx.");
}

#[test]
fn zero_may_be_the_space_in_a_short_text() {
    let readings = all("7 15 15 4 0 13 15 18 14 9 14 7");
    let spaced = readings.iter().find(|reading| reading.space.as_deref() == Some("0")).unwrap();
    assert_eq!(render_as(spaced, "good morning"), "good morning");
}

#[test]
fn the_kind_and_the_width_can_be_forced() {
    for (text, symbols, width, names) in [
        ("ab1 2", Symbols::Letters, None, "A B"),
        ("ab1 2", Symbols::Characters, None, "A B 1 2"),
        ("ab 12 2 02", Symbols::Numbers, None, "12 2"),
        ("12345 6123", Symbols::Auto, Some(3), "123 456"),
        ("abc dab", Symbols::Auto, Some(2), "AB CD"),
        ("1213", Symbols::Numbers, Some(1), "1 2 3"),
    ] {
        let readings = Ciphertext::interpretations(text, symbols, width).unwrap();
        assert_eq!(readings[0].names.join(" "), names, "{text}");
    }
    assert!(Ciphertext::interpretations("abc", Symbols::Numbers, None).unwrap().is_empty());
}

#[test]
fn headers_and_clues_are_set_aside() {
    for (text, expected, clues) in [
        ("A-2. Sea story. K2 [6] SALT\nWKH VHD", "A-2. Sea story. K2 [6] SALT\nXXX XXX", ""),
        ("WKH VHD\nToday's clue: H equals E", "XXX XXX\nToday's clue: H equals E", "H=e"),
        ("Cryptogram\nwkh vhd (w=t)", "Cryptogram\nxxx xxx (w=t)", "W=t"),
        ("wkh vhd\nab=c", "xxx xxx\nxx=x", ""),
        (
            "Message 2 from home\n7-15-15-4 4-1-25\nClue: 15=o",
            "Message 2 from home\nxxxx xxx\nClue: 15=o",
            "15=o",
        ),
        ("----------\n‡†¶* ;‡8)\nHint: ‡ equals o", "----------\nxxxx xxxx\nHint: ‡ equals o", "‡=o"),
        ("9%P/Z^k#bQ@\n+=~\ne!G&5f$T\nR=p", "xxxxxxxxxxx\nxxx\nxxxxxxxx\nxxx", ""),
    ] {
        let text = Ciphertext::read(text).unwrap();
        assert_eq!(shape(&text), expected);
        assert_eq!(text.clues.iter().map(Clue::to_string).collect::<String>(), clues);
    }
    let keyed = Ciphertext::read("QWERTYUIOPASDFGHJKLZXCVBNM\nZit ltq").unwrap();
    assert_eq!((keyed.key_row.unwrap().len(), keyed.symbols.len()), (26, 6));
}

#[test]
fn gaps_tell_words_from_fragments() {
    use Gap::{Apostrophe as A, Digit as D, None as N, Pause as P, Sentence as S, Word as W};
    for (text, gaps) in [
        ("a'b c, d.", &[S, A, W, P, S][..]),
        ("a-\nb c=d", &[S, N, W, W, W]),
        ("4ab c", &[D, N, W, W]),
        ("aüb cde fgh", &[S, D, W, N, N, W, N, N, W]),
    ] {
        assert_eq!(Ciphertext::read(text).unwrap().gaps, gaps, "{text}");
    }
}

#[test]
fn false_spaces_give_way_to_true_ones() {
    let text = Ciphertext::read("PHHWP HDWWK\nHPLOO").unwrap();
    let key: Vec<_> = "METAHIL".chars().map(Some).collect();
    let starts: Vec<_> = (0..15).map(|position| [0, 4, 6, 8, 11].contains(&position)).collect();
    assert!(!text.has_word_breaks);
    assert_eq!(text.render(&key, Some(&starts), &[]).0, "MEET ME AT THE MILL");
}

#[test]
fn too_many_symbols_are_refused() {
    let text: String = (1..5000).map(|number| format!("{number} 1 ")).collect();
    let refused = Ciphertext::interpretations(&text, Symbols::Auto, None).err();
    assert_eq!(refused, Some(TooManySymbols { found: 4999 }));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read_and_rendered(
        text in "\\PC{0,40}|[0-9 ,/\n-]{0,80}|[.\\- /\r\n]{0,60}|([a-eA-E0-3 =é\u{301}\u{200d}{}‡\n\x1b]|Clue: |A-1\\. |K2|\\[0m|--------\n){0,60}",
        width in prop::option::of(0..4_usize),
    ) {
        for symbols in [Symbols::Auto, Symbols::Letters, Symbols::Characters, Symbols::Numbers] {
            for reading in Ciphertext::interpretations(&text, symbols, width).unwrap() {
                let (length, kinds) = (reading.symbols.len(), reading.names.len());
                prop_assert!(length > 0 && reading.gaps.len() == length + 1 && reading.penalty >= 0.0);
                for starts in [None, Some(&vec![true; length][..])] {
                    let (_, marked) = reading.render(&vec![Some('é'); kinds], starts, &vec![true; kinds]);
                    prop_assert_eq!(marked.len(), length);
                }
            }
        }
        if let Ok(clues) = Clue::parse_all(&text) {
            prop_assert!(clues.iter().all(|clue| clue.letter().is_alphabetic()));
        }
    }
}
