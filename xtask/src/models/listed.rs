//! The recipe for the languages that are built from a list of word frequencies alone.

use std::collections::BTreeMap;

use anyhow::Result;
use cryptkicker_model::train::{Plan, Sections, WordModel};
use cryptkicker_model::{Alphabet, Info};

use super::sources::Cache;
use super::{Files, wordfreq};

/// What sets one such language apart.
pub struct Language {
    code: &'static str,
    name: &'static str,
    letters: &'static str,
    /// Letters that are written out instead of losing their accents.
    spellings: &'static [(char, &'static str)],
    /// Elided words that wordfreq cuts from the word after them, as the `l` of `l'homme`.
    elided: &'static [Elision],
}

struct Elision {
    head: &'static str,
    /// The share of the listed word's uses that are this elision, and not a word or a letter of its own.
    share: f64,
    /// The share of the words after it that are drawn from those after long elisions, and not from all.
    nouns: f64,
}

const fn always(head: &'static str) -> Elision {
    Elision { head, share: 1.0, nouns: 0.0 }
}

/// The letter is listed not much more often than ones that are never elided, such as `b` and `r`.
const fn sometimes(head: &'static str) -> Elision {
    Elision { share: 0.5, ..always(head) }
}

const LATIN: Language =
    Language { code: "", name: "", letters: "abcdefghijklmnopqrstuvwxyz", spellings: &[], elided: &[] };

pub const SPANISH: Language =
    Language { code: "es", name: "Spanish", letters: "abcdefghijklmnñopqrstuvwxyz", ..LATIN };
pub const FRENCH: Language = Language {
    code: "fr",
    name: "French",
    elided: &[
        always("c"),
        always("d"),
        always("j"),
        always("l"),
        always("m"),
        always("n"),
        always("qu"),
        always("s"),
        always("t"),
    ],
    ..LATIN
};
// wordfreq has already written ß as ss.
pub const GERMAN: Language =
    Language { code: "de", name: "German", spellings: &[('ä', "ae"), ('ö', "oe"), ('ü', "ue")], ..LATIN };
pub const ITALIAN: Language = Language {
    code: "it",
    name: "Italian",
    elided: &[
        always("c"),
        // These two also come before verbs, as in `l'ho` and `d'essere`.
        Elision { nouns: 0.7, ..always("d") },
        Elision { nouns: 0.7, ..always("l") },
        // Only the feminine article before a vowel has the apostrophe.
        Elision { head: "un", share: 0.1, nouns: 1.0 },
        sometimes("m"),
        sometimes("n"),
        sometimes("s"),
        sometimes("t"),
        sometimes("v"),
    ],
    ..LATIN
};
pub const PORTUGUESE: Language = Language { code: "pt", name: "Portuguese", ..LATIN };
pub const DUTCH: Language = Language { code: "nl", name: "Dutch", ..LATIN };
pub const RUSSIAN: Language =
    Language {
        code: "ru", name: "Russian", letters: "абвгдежзийклмнопрстуфхцчшщъыьэюя", ..LATIN
    };

/// With these sizes a language takes 3 to 3.6 MB, compressed.
const WORDS: usize = 140_000;
const PLAN: Plan = Plan { sampled_words: 15_000_000, ngrams: (4, 30_000), spelling: (3, 8_000) };
/// The share of running words that even the whole list lacks.
const BEYOND_THE_LIST: f64 = 0.005;
/// Joined forms that are rarer than this are left to be read as two words.
const RAREST_ELISION: f64 = 1e-6;
/// The share of an elided word's uses that are not in a listed joined form.
const UNJOINED: f64 = 0.15;

type Frequencies = BTreeMap<String, f64>;

impl Language {
    /// Its alphabet, and its words with their frequencies, the commonest first.
    pub fn commonest(&self, cache: &Cache) -> Result<(Alphabet, Vec<(String, f64)>)> {
        let spell_out = |alphabet: Alphabet, &(from, to): &(char, &str)| alphabet.with_spelling(from, to);
        let alphabet = self.spellings.iter().fold(self.letters.parse()?, spell_out);
        let mut frequencies = folded(wordfreq::read(cache, self.code)?, &alphabet);
        if !self.elided.is_empty() {
            list_heads(&mut frequencies);
            join_elisions(&mut frequencies, self.elided);
        }

        let mut list: Vec<_> = frequencies.into_iter().collect();
        list.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok((alphabet, list))
    }

    pub fn build(&self, cache: &Cache) -> Result<Files> {
        let (alphabet, mut list) = self.commonest(cache)?;
        let dropped: f64 = list.iter().skip(WORDS).map(|(_, frequency)| frequency).sum();
        list.truncate(WORDS);
        let mut words = WordModel::from_frequencies(&list, &alphabet);
        words.unknown_rate = dropped + BEYOND_THE_LIST;

        let mut info = Info::new(self.code, self.name, alphabet);
        info.sources = vec!["wordfreq".into()];
        info.licence = Some("CC-BY-SA-4.0".into());
        Ok(vec![(self.code.into(), Sections::new(info, &words, &PLAN).into_file())])
    }
}

/// The words that the alphabet can spell, with those that it spells alike merged.
fn folded(list: Vec<(String, f64)>, alphabet: &Alphabet) -> Frequencies {
    let mut frequencies = Frequencies::new();
    for (word, frequency) in list {
        let word = alphabet.fold(&word);
        if word.chars().all(|letter| letter == '\'' || alphabet.index(letter).is_some()) {
            *frequencies.entry(word).or_default() += frequency;
        }
    }
    frequencies
}

/// wordfreq leaves longer elisions joined. Listing the `dell` of `dell'anno` lets it precede any word.
fn list_heads(frequencies: &mut Frequencies) {
    for (word, frequency) in frequencies.clone() {
        if let Some((head, _)) = word.split_once('\'').filter(|(_, tail)| allows_elision(tail)) {
            *frequencies.entry(head.into()).or_default() += frequency * UNJOINED;
        }
    }
}

/// Joins each elided word to the common words that can follow it, so that it is not expected alone.
fn join_elisions(frequencies: &mut Frequencies, elided: &[Elision]) {
    let mut tails = frequencies.clone();
    tails.retain(|word, _| allows_elision(word) && !word.contains('\''));
    let total: f64 = tails.values().sum();
    let after_long = tails_of_long_elisions(frequencies);
    for &Elision { head, share, nouns } in elided {
        let Some(alone) = frequencies.get_mut(head) else { continue };
        let uses = *alone * share;
        *alone = (*alone - uses) + uses * UNJOINED;
        for (tail, frequency) in &tails {
            let as_noun = after_long.get(tail).unwrap_or(&0.0) * uses;
            let joined = (1.0 - nouns) * (frequency * (uses / total)) + nouns * as_noun;
            if joined >= RAREST_ELISION {
                *frequencies.entry(format!("{head}'{tail}")).or_default() += joined;
            }
        }
    }
}

/// Each word's share of those that follow a listed elision. Most such elisions end in an article.
fn tails_of_long_elisions(frequencies: &Frequencies) -> Frequencies {
    let mut tails = Frequencies::new();
    for (word, frequency) in frequencies {
        if let Some((_, tail)) = word.split_once('\'').filter(|(_, tail)| allows_elision(tail)) {
            *tails.entry(tail.into()).or_default() += frequency;
        }
    }
    let total: f64 = tails.values().sum();
    tails.values_mut().for_each(|frequency| *frequency /= total);
    tails
}

fn allows_elision(next_word: &str) -> bool {
    next_word.starts_with(['a', 'e', 'h', 'i', 'o', 'u', 'y'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elided_words_are_joined_to_vowels_only() {
        let list = [("l", 0.2), ("été", 0.1), ("chat", 0.1), ("jusqu'à", 0.1), ("00", 0.1)];
        let list = list.map(|(word, frequency)| (word.into(), frequency)).into();
        let mut frequencies = folded(list, &LATIN.letters.parse().unwrap());
        list_heads(&mut frequencies);
        join_elisions(&mut frequencies, &[always("l")]);
        assert_eq!(frequencies.keys().collect::<Vec<_>>(), ["chat", "ete", "jusqu", "jusqu'a", "l", "l'ete"]);
        assert!(frequencies["l"] < frequencies["l'ete"]);
    }

    #[test]
    fn an_article_that_is_also_a_word_stays_common_and_joins_only_nouns() {
        let list = [("un", 0.2), ("ora", 0.1), ("e", 0.3), ("dell'ora", 0.01)];
        let mut frequencies = list.map(|(word, frequency)| (word.into(), frequency)).into();
        join_elisions(&mut frequencies, &[Elision { head: "un", share: 0.1, nouns: 1.0 }]);
        assert_eq!(frequencies.keys().collect::<Vec<_>>(), ["dell'ora", "e", "ora", "un", "un'ora"]);
        assert!(frequencies["un"] > 0.18);
    }
}
