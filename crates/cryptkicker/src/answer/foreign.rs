//! Tells clean text in a language that is not built in from a ciphertext, by what nearly all languages share.

use unicode_normalization::UnicodeNormalization;

use crate::Model;

const VOWELS: &str = "aeiouyøæı";
/// The chance of a vowel at the start of a word, after a consonant and after a vowel.
const VOWEL_AFTER: [f64; 3] = [0.28, 0.7, 0.17];
/// A transposition keeps the share of vowels but not their turns. Those may fit by this many nats worse than the share.
const LEEWAY: f64 = 2.0;
/// What each letter gains of a script that no known language is written in.
const OTHER_SCRIPT: f64 = 1.0;
const SAMPLE: usize = 1000;

/// The nats by which its letters are likelier as some language's than as a cipher's.
pub(crate) fn gain_as_unknown_language(text: &str, known: &[Model]) -> f64 {
    let visible: Vec<char> = text.chars().take(SAMPLE).collect();
    let letters = || visible.iter().copied().filter(|it| it.is_alphabetic());
    if 3 * letters().count() < 2 * visible.iter().filter(|it| !it.is_whitespace()).count() {
        return f64::NEG_INFINITY;
    }
    const LAST_LATIN: char = '\u{24f}';
    let is_other =
        |letter: &char| *letter > LAST_LATIN && known.iter().all(|it| it.alphabet().index(*letter).is_none());
    let others = letters().filter(is_other).count();
    if 2 * others > letters().count() {
        return OTHER_SCRIPT * others as f64;
    }
    let bare = visible.iter().flat_map(|it| it.to_lowercase()).nfd();
    let mut bare: Vec<char> = bare.filter(|it| it.is_alphabetic() || it.is_ascii()).collect();
    // A long sound is one sound.
    bare.dedup();
    let (mut state, mut in_turns, mut counts) = (0, 0.0, [0.0; 2]);
    for letter in bare {
        let is_vowel = VOWELS.contains(letter);
        if letter.is_alphabetic() {
            in_turns += if is_vowel { VOWEL_AFTER[state] } else { 1.0 - VOWEL_AFTER[state] }.ln();
            counts[usize::from(is_vowel)] += 1.0;
        }
        state = if letter.is_alphabetic() { 1 + usize::from(is_vowel) } else { 0 };
    }
    let at_random = |share: f64| counts[1] * share.ln() + counts[0] * (1.0 - share).ln();
    let own_share = (counts[1] + 1.0) / (counts[0] + counts[1] + 2.0);
    if in_turns + LEEWAY < at_random(own_share) {
        f64::NEG_INFINITY
    } else {
        in_turns - at_random(6.0 / 26.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages;

    #[test]
    fn other_languages_gain_and_ciphertexts_do_not() {
        let gain = |text| gain_as_unknown_language(text, languages::all());
        for text in [
            "huomenna kello kuusi vanhan sillan alla odotan sinua",
            "Το κλειδί είναι κάτω",
            "kesho asubuhi tutakutana sokoni",
        ] {
            assert!(gain(text) > 5.0, "{text}: {}", gain(text));
        }
        for text in [
            "Wkh nhb lv xqghu wkh pdw eb wkh grru",
            "eeoa tthr ndsi eaoe rtth sn aeio wlltd",
            "9f86d081884c7d65",
        ] {
            assert!(gain(text) < 0.0, "{text}: {}", gain(text));
        }
    }
}
