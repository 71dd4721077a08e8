//! A validated model, used in place.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Alphabet;
use crate::file::{self, ModelError, Tag};
use crate::tables::{Context, Cost, LONGEST_WORD, LetterTable, Lexicon, NgramTable, Patterns, Tables};

/// The sections of a model, in the order in which they are written.
pub(crate) const TAGS: [Tag; 7] = [*b"INFO", *b"TRIE", *b"PATT", *b"GRM2", *b"GRM3", *b"FLOW", *b"SPEL"];
/// The one section that a model may lack.
pub(crate) const CONTEXT_TAG: Tag = *b"NEXT";

/// What a model says about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Info {
    /// The short name by which the language is chosen and reported, such as `en`.
    pub code: String,
    /// The language's full name.
    pub name: String,
    /// Its letters.
    pub alphabet: Alphabet,
    /// What it was trained on.
    pub sources: Vec<String>,
    /// The terms on which it may be shared, if they are known.
    pub licence: Option<String>,
    /// How much it holds.
    pub sizes: Sizes,
    /// The cost of meeting a word that it lacks.
    pub(crate) unknown_word: u8,
}

impl Info {
    /// The description of a model that is yet to be trained.
    pub fn new(code: &str, name: &str, alphabet: Alphabet) -> Self {
        let (sources, licence, sizes) = (Vec::new(), None, Sizes::default());
        Self { code: code.into(), name: name.into(), alphabet, sources, licence, sizes, unknown_word: 0 }
    }
}

/// How much a model holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sizes {
    /// Different words.
    pub words: usize,
    /// Pairs of words.
    pub bigrams: usize,
    /// Runs of three words.
    pub trigrams: usize,
    /// The length of its letter n-grams.
    pub letter_order: usize,
}

/// The bytes of a model, and where its sections lie.
struct Store {
    files: Vec<Cow<'static, [u8]>>,
    places: [Option<(usize, Range<usize>)>; TAGS.len()],
    context: Option<(usize, Range<usize>)>,
}

impl Store {
    fn section(&self, number: usize) -> &[u8] {
        self.places[number].as_ref().map_or(&[], |(file, range)| &self.files[*file][range.clone()])
    }
}

/// The words and letter statistics of one language. It is immutable, and cheap to clone and share.
#[derive(Clone)]
pub struct Model(Arc<(Info, Store)>);

impl Model {
    /// Checks the whole of a model file, and then uses it in place.
    pub fn open(file: impl Into<Cow<'static, [u8]>>) -> Result<Self, ModelError> {
        Self::from_files(vec![file.into()], true)
    }

    /// A model whose sections are spread over files that were compiled in. With `thorough` off only
    /// the headers are checked, so that start-up touches no more than a few pages.
    #[doc(hidden)]
    pub fn from_files(files: Vec<Cow<'static, [u8]>>, thorough: bool) -> Result<Self, ModelError> {
        let mut places = <[_; TAGS.len()]>::default();
        let mut context = None;
        for (number, bytes) in files.iter().enumerate() {
            for section in file::sections(bytes)? {
                if thorough && crc32fast::hash(&bytes[section.range.clone()]) != section.checksum {
                    return Err(ModelError::in_section(section.tag, "fails its checksum"));
                }
                if let Some(known) = TAGS.iter().position(|&tag| tag == section.tag) {
                    places[known] = Some((number, section.range));
                } else if section.tag == CONTEXT_TAG {
                    context = Some((number, section.range));
                }
            }
        }
        if let Some(missing) = places.iter().position(Option::is_none) {
            return Err(ModelError::in_section(TAGS[missing], "is missing"));
        }
        let store = Store { files, places, context };
        let info = serde_json::from_slice::<Info>(store.section(0))
            .ok()
            .filter(|info| info.alphabet.check().is_ok() && info.alphabet.longest_spelling() <= LONGEST_WORD)
            .ok_or_else(|| ModelError::in_section(TAGS[0], "is malformed"))?;
        let model = Self(Arc::new((info, store)));
        if thorough {
            let tables = model.tables();
            let letters = tables.letters;
            let sound = [
                tables.lexicon.is_sound(letters, model.info().sizes.words),
                tables.patterns.is_sound(letters),
                tables.bigrams.is_sound(),
                tables.trigrams.is_sound(),
                tables.ngrams.is_sound(),
                tables.spelling.is_sound(),
            ];
            if let Some(unsound) = sound.iter().position(|sound| !sound) {
                return Err(ModelError::in_section(TAGS[unsound + 1], "is malformed"));
            }
            if model.0.1.context.is_some() && !model.context().is_some_and(|context| context.is_sound()) {
                return Err(ModelError::in_section(CONTEXT_TAG, "is malformed"));
            }
        }
        Ok(model)
    }

    /// What the model says about itself.
    pub fn info(&self) -> &Info {
        &self.0.0
    }

    /// The language's letters.
    pub fn alphabet(&self) -> &Alphabet {
        &self.info().alphabet
    }

    /// The format version of its file.
    pub fn format_version(&self) -> u32 {
        self.0.1.files.iter().filter_map(|file| file::u32_at(file, 8)).max().unwrap_or(0)
    }

    /// Its size in bytes.
    pub fn byte_count(&self) -> usize {
        self.0.1.files.iter().map(|file| file.len()).sum()
    }

    /// The share of running text that each letter has, in the alphabet's order.
    pub fn letter_frequencies(&self) -> Vec<f64> {
        let ngrams = self.tables().ngrams;
        let weights = ngrams.row(ngrams.blank()).iter().map(|&cost| crate::tables::probability(cost.into()));
        let total: f64 = weights.clone().sum();
        weights.map(|weight| weight / total).collect()
    }

    /// The recurrent network, if the model has one.
    #[doc(hidden)]
    pub fn context(&self) -> Option<Context<'_>> {
        let store = &self.0.1;
        let (file, range) = store.context.clone()?;
        Context::new(&store.files[file][range])
    }

    #[doc(hidden)]
    pub fn tables(&self) -> Tables<'_> {
        let (info, store) = &*self.0;
        let letters = info.alphabet.letters().len();
        Tables {
            letters,
            unknown_word: Cost::from(info.unknown_word),
            lexicon: Lexicon::new(store.section(1)),
            patterns: Patterns::new(store.section(2)),
            bigrams: NgramTable::new(store.section(3)),
            trigrams: NgramTable::new(store.section(4)),
            ngrams: LetterTable::new(store.section(5), letters),
            spelling: LetterTable::new(store.section(6), letters + 1),
        }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Model").field(&self.info().code).finish()
    }
}
