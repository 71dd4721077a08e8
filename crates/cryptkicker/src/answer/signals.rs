//! Signallers' German as a person would write it.

use crate::languages::{self, SIGNALS};

/// The spellings of each digit.
const DIGITS: [&[&str]; 10] = [
    &["NULL", "NUL"],
    &["EINS"],
    &["ZWO"],
    &["DREI"],
    &["VIER"],
    &["FUENF", "FUNF"],
    &["SEQS", "SECHS"],
    &["SIEBEN"],
    &["AQT", "ACHT"],
    &["NEUN"],
];
const BREAK: &str = "·";
/// With fewer letters beside its X, as in EX, a listed word is likelier a garble and a stop.
const FEWEST_BESIDE_X: usize = 2;
/// A name that the model lacks may have been split into this many words. Js further apart are garbles.
const MOST_WORDS_IN_NAME: usize = 3;

/// A plaintext that has been split into words, with a break for each X that is a stop, CH for Q, figures for
/// spelled digits, and quotes for the Js around a name.
pub(crate) fn readable(plaintext: &str) -> String {
    let with_breaks =
        |word: &str| if owns_its_x(word) { word.into() } else { word.replace('X', &format!(" {BREAK} ")) };
    let spaced: Vec<String> = plaintext.to_uppercase().split_whitespace().map(with_breaks).collect();
    let mut words: Vec<String> = Vec::new();
    for word in spaced.iter().flat_map(|it| it.split_whitespace()) {
        let digit = DIGITS.iter().position(|spellings| spellings.contains(&word));
        match (digit, words.last_mut()) {
            (Some(digit), Some(last)) if last.ends_with(char::is_numeric) => *last += &digit.to_string(),
            (Some(digit), _) => words.push(digit.to_string()),
            (None, last) if word == BREAK && last.as_deref().is_none_or(|it| it == BREAK) => {}
            (None, _) => words.push(with_ch(word)),
        }
    }
    words.pop_if(|last| last == BREAK);
    with_quotes(&words).join(" ")
}

fn owns_its_x(word: &str) -> bool {
    let Some(model) = languages::by_code(SIGNALS) else { return false };
    let codes: Option<Vec<u8>> = word.to_lowercase().chars().map(|it| model.alphabet().index(it)).collect();
    let node = codes.and_then(|codes| model.tables().lexicon.walk(codes));
    word.matches(|it| it != 'X').count() >= FEWEST_BESIDE_X && node.is_some_and(|node| node.is_word())
}

fn with_ch(word: &str) -> String {
    word.split("QU").map(|piece| piece.replace('Q', "CH")).collect::<Vec<_>>().join("QU")
}

fn with_quotes(mut words: &[String]) -> Vec<String> {
    let mut quoted = Vec::new();
    while let [first, rest @ ..] = words {
        let end = rest.iter().take(MOST_WORDS_IN_NAME + 1).position(|word| word == "J");
        if let Some(end) = end.filter(|&end| first == "J" && end > 0) {
            quoted.push(format!("\"{}\"", rest[..end].join(" ")));
            // The two copies of a doubled name share the J between them.
            let is_doubled = rest[end + 1..].starts_with(&rest[..=end]);
            words = &rest[if is_doubled { end } else { end + 1 }..];
        } else {
            quoted.push(first.clone());
            words = rest;
        }
    }
    quoted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_digits_and_q_are_written_out() {
        let raw = "x quartier in riqtung xx brueggex um null aqt drei null uhr err-iqt x";
        assert_eq!(readable(raw), "QUARTIER IN RICHTUNG · BRUEGGE · UM 0830 UHR ERR-ICHT");
    }

    #[test]
    #[cfg(feature = "de-signals")]
    fn a_listed_word_keeps_its_x() {
        assert_eq!(readable("text folgt x EXPLOSION im lagerx ex"), "TEXT FOLGT · EXPLOSION IM LAGER · E");
    }

    #[test]
    fn a_name_between_js_is_quoted() {
        assert_eq!(readable("von j ulm j naq j bad toelz j"), r#"VON "ULM" NACH "BAD TOELZ""#);
        assert_eq!(readable("in j ulm j ulm j x kein feind"), r#"IN "ULM" "ULM" · KEIN FEIND"#);
    }

    #[test]
    fn stray_js_and_unheard_letters_stay() {
        for text in ["", "J", "J J", "J WEG IST BIS MOR?EN FR-I J"] {
            assert_eq!(readable(text), text);
        }
    }
}
