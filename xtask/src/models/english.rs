//! The recipe for English: a model of speech, a model of writing and a long list of words, mixed.

use std::collections::BTreeSet;

use anyhow::Result;
use cryptkicker_model::train::{Plan, Sections, WordModel};
use cryptkicker_model::{Alphabet, Info};

use super::sources::{Cache, POCKETSPHINX, SCOWL};
use super::{Files, prose, read, read_text, sphinx, timed, wordfreq};

// Each part's weight in the unigrams, the bigrams and the trigrams.
const SPOKEN: [f64; 3] = [0.35, 0.55, 0.55];
const WRITTEN: [f64; 3] = [0.3, 0.45, 0.45];
const LISTED: [f64; 3] = [0.35, 0.0, 0.0];

/// Frequencies are raised to this power, since a word that no n-gram predicts is likelier to be rare.
const FLATTENING: f64 = 0.9;
/// The weight of a word that the spelling dictionary lacks: it is often a typing error or an abbreviation.
const UNCHECKED_WEIGHT: f64 = 0.25;
/// Such words are dropped below this frequency.
const RAREST_UNCHECKED: f64 = 4e-8;
/// The frequency of a word that only the spelling dictionary has.
const UNCOUNTED_FREQUENCY: f64 = 5e-9;

const BIGRAMS: usize = 2_200_000;
const TRIGRAMS: usize = 2_200_000;
const UNKNOWN_RATE: f64 = 0.004;
const PLAN: Plan = Plan { sampled_words: 30_000_000, ngrams: (4, 65_000), spelling: (4, 30_000) };

const PACKAGES: [&str; 4] = ["en-words", "en-bigrams", "en-trigrams", "en-letters"];
const LICENCE: &str = "CC-BY-SA-4.0 AND CC-BY-3.0 AND BSD-2-Clause AND LicenseRef-MASC \
    AND LicenseRef-WordNet AND LicenseRef-SCOWL AND LicenseRef-GPT-2";
const CREDITS: [&str; 8] = [
    "CMU Sphinx US English language model",
    "wordfreq",
    "SCOWL",
    "WordNet",
    "FrameNet",
    "MASC",
    "State of the Union and inaugural addresses",
    "Project Gutenberg selections",
];

pub fn build(cache: &Cache) -> Result<Files> {
    let alphabet: Alphabet = "abcdefghijklmnopqrstuvwxyz".parse()?;
    let sphinx_file = read(&cache.unpacked(&POCKETSPHINX)?.join("pocketsphinx/model/en-us/en-us.lm.bin"))?;
    let spoken = timed("read the model of speech", || sphinx::read(&sphinx_file, &alphabet))?;
    let corpus = timed("read the prose", || prose::corpus(cache))?;
    let (written, seen) = timed("count the prose", || WordModel::estimate(&corpus, &alphabet));
    eprintln!("{:10}{seen} words of prose", "");
    let listed = timed("list the words", || word_list(cache, &alphabet))?;

    let parts = [(&spoken, SPOKEN), (&written, WRITTEN), (&listed, LISTED)];
    let mut words = timed("mix", || WordModel::mix(&parts));
    timed("prune", || words.prune(BIGRAMS, TRIGRAMS));
    words.unknown_rate = UNKNOWN_RATE;

    let mut info = Info::new("en", "English", alphabet);
    info.sources = CREDITS.map(String::from).into();
    info.licence = Some(LICENCE.into());
    let files =
        timed("count letters and lay out the tables", || Sections::new(info, &words, &PLAN).into_parts());
    Ok(PACKAGES.map(String::from).into_iter().zip(files).collect())
}

/// The words of wordfreq, checked against and filled up from the spelling dictionary.
fn word_list(cache: &Cache, alphabet: &Alphabet) -> Result<WordModel> {
    let dictionary = read_text(&cache.unpacked(&SCOWL)?.join("usr/share/dict/american-english-huge"))?;
    let dictionary = alphabet.fold(&dictionary.to_lowercase());
    let checked: BTreeSet<&str> = dictionary.lines().collect();
    let mut uncounted: BTreeSet<&str> =
        checked.iter().copied().filter(|word| !word.ends_with("'s")).collect();
    let weight = |frequency| libm::pow(frequency, FLATTENING);

    let mut list = Vec::new();
    for (word, frequency) in wordfreq::read(cache, "en")? {
        let word = alphabet.fold(&word);
        if checked.contains(word.as_str()) {
            uncounted.remove(word.as_str());
            list.push((word, weight(frequency)));
        } else if frequency >= RAREST_UNCHECKED {
            list.push((word, weight(frequency) * UNCHECKED_WEIGHT));
        }
    }
    list.extend(uncounted.into_iter().map(|word| (word.into(), weight(UNCOUNTED_FREQUENCY))));
    Ok(WordModel::from_frequencies(&list, alphabet))
}
