//! The built-in language models.
//!
//! They are compiled in and used in place, so getting one costs next to nothing. English is always there.
//! Each other language has a Cargo feature named by its code, and all are on by default.
//!
//! ```
//! use cryptkicker::languages;
//!
//! assert_eq!(languages::english().info().code, "en");
//! assert!(languages::by_code("EN").is_some());
//! assert!(languages::by_code("tlh").is_none());
//! ```

use std::borrow::Cow;
use std::sync::OnceLock;

use cryptkicker_model::{Model, ModelError};

/// The files of each language, English first.
#[cfg(not(cryptkicker_without_models))]
static FILES: &[&[&[u8]]] = &[
    &[
        cryptkicker_en_words::BYTES,
        cryptkicker_en_bigrams::BYTES,
        cryptkicker_en_trigrams::BYTES,
        cryptkicker_en_letters::BYTES,
        cryptkicker_en_context::BYTES,
    ],
    #[cfg(feature = "es")]
    &[cryptkicker_es::BYTES],
    #[cfg(feature = "fr")]
    &[cryptkicker_fr::BYTES],
    #[cfg(feature = "de")]
    &[cryptkicker_de::BYTES],
    #[cfg(feature = "it")]
    &[cryptkicker_it::BYTES],
    #[cfg(feature = "pt")]
    &[cryptkicker_pt::BYTES],
    #[cfg(feature = "nl")]
    &[cryptkicker_nl::BYTES],
    #[cfg(feature = "ru")]
    &[cryptkicker_ru::BYTES],
    #[cfg(feature = "la")]
    &[cryptkicker_la::BYTES],
    #[cfg(feature = "de-signals")]
    &[cryptkicker_de_signals::BYTES],
];

/// A build with `--cfg cryptkicker_without_models` links no model, and must [`supply`] its own.
#[cfg(cryptkicker_without_models)]
static FILES: &[&[&[u8]]] = &[];

/// The code of the German that Enigma's operators wrote.
pub(crate) const SIGNALS: &str = "de-signals";

static MODELS: OnceLock<Vec<Model>> = OnceLock::new();

fn open(files: &[&'static [u8]], thorough: bool) -> Result<Model, ModelError> {
    Model::from_files(files.iter().copied().map(Cow::Borrowed).collect(), thorough)
}

/// The model of English.
pub fn english() -> &'static Model {
    &all()[0]
}

/// Every built-in model: English, and by default Spanish, French, German, Italian, Portuguese, Dutch, Russian,
/// Latin and signallers' German.
pub fn all() -> &'static [Model] {
    let built_in =
        |files: &&[&'static [u8]]| open(files, false).expect("the tests check the built-in models");
    MODELS.get_or_init(|| FILES.iter().map(built_in).collect())
}

/// Those in which any cipher is sought. Signallers' German is for Enigma, unless it is chosen or put before another.
pub(crate) fn ordinary(models: &[Model]) -> &[Model] {
    match models {
        [others @ .., last] if !others.is_empty() && last.info().code == SIGNALS => others,
        _ => models,
    }
}

/// Puts `models`, English first, in place of the built-in ones, for a program that gets them as it runs.
/// They are handed back if there are none, or if any language has been used already.
#[doc(hidden)]
pub fn supply(models: Vec<Model>) -> Result<(), Vec<Model>> {
    if models.is_empty() { Err(models) } else { MODELS.set(models) }
}

/// The files of each built-in language, in the order of [`all`], for sending to such a program.
#[doc(hidden)]
pub fn files() -> &'static [&'static [&'static [u8]]] {
    FILES
}

/// The built-in model with a code such as `en`, in either case.
pub fn by_code(code: &str) -> Option<&'static Model> {
    all().iter().find(|model| model.info().code.eq_ignore_ascii_case(code))
}

#[cfg(test)]
mod tests {
    use cryptkicker_model::tables::Cost;

    use super::*;

    #[test]
    fn every_built_in_file_passes_the_thorough_check() {
        for files in FILES {
            assert_eq!(open(files, true).err(), None);
        }
    }

    #[test]
    #[cfg(feature = "all-languages")]
    fn every_language_knows_its_words_as_puzzles_spell_them() {
        use cryptkicker_model::tables::APOSTROPHE;

        let samples = [
            ("en", "don't", "don't"),
            ("es", "compañía", "compañia"),
            ("fr", "l'été", "l'ete"),
            ("de", "größe", "groesse"),
            ("it", "dell'università", "dell'universita"),
            ("pt", "coração", "coracao"),
            ("nl", "ideeën", "ideeen"),
            ("ru", "зелёный", "зеленый"),
            ("la", "rēs", "res"),
            ("de-signals", "brüqe", "brueqe"),
        ];
        assert_eq!(all().len(), samples.len());
        for (model, (code, written, spelled)) in all().iter().zip(samples) {
            assert_eq!(
                (model.info().code.as_str(), model.alphabet().fold(written).as_str()),
                (code, spelled)
            );
            let codes = spelled.chars().map(|letter| model.alphabet().index(letter).unwrap_or(APOSTROPHE));
            assert!(model.tables().lexicon.walk(codes).is_some_and(|node| node.is_word()), "{written}");
        }
    }

    fn cost(sentence: &str) -> Cost {
        let tables = english().tables();
        let mut history = tables.sentence_start();
        let costs = sentence.split(' ').chain([""]).map(|word| {
            let node = tables.lexicon.walk(word.bytes().map(|letter| letter - b'a'));
            let cost;
            (cost, history) = tables.follow(history, node.filter(|node| node.is_word()).expect(word));
            cost
        });
        costs.sum()
    }

    #[test]
    fn english_tells_words_apart_by_their_neighbours() {
        assert!(cost("we had a good time") < cost("we had a food time"));
        assert!(cost("they ran out of food") < cost("they ran out of good"));
        assert!(cost("she changed her mind") < cost("she changed her wind"));
        assert!(cost("the wind was blowing") < cost("the mind was blowing"));
    }
}
