//! Every public item of release 0.1.0, with its signature, fields, variants and traits.
//!
//! Nothing here runs: the test is that it compiles. If it stops compiling, so does some user's code, so
//! mend the library and leave this file as it is.

#![allow(dead_code, clippy::type_complexity, clippy::extra_unused_lifetimes)]

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use cryptkicker_model::{Alphabet, AlphabetError, FORMAT_VERSION, Info, Model, ModelError, Sizes, train};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The traits that a private field can take away.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

fn alphabet_type() {
    let _: usize = Alphabet::MOST_LETTERS;
    let _: fn(Alphabet, char, &str) -> Alphabet = Alphabet::with_spelling;
    let _: fn(&Alphabet) -> &[char] = Alphabet::letters;
    let _: fn(&Alphabet, char) -> Option<u8> = Alphabet::index;
    let _: fn(&Alphabet, &str) -> String = Alphabet::fold;
    implements!(Alphabet: Auto + Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Alphabet: FromStr<Err = AlphabetError> + Display);
}

fn alphabet_error_type() {
    let _: fn(usize) -> _ = AlphabetError::Size;
    let _: fn(char) -> _ = AlphabetError::Repeated;
    let _: fn(char) -> _ = AlphabetError::NotALetter;
    implements!(AlphabetError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn model_error_type() {
    let _ = ModelError::NotAModel;
    let _: fn(u32) -> _ = ModelError::LaterVersion;
    let _: fn(String) -> _ = ModelError::Damaged;
    implements!(ModelError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn info_type() {
    let _: fn(Info) -> String = |it| it.code;
    let _: fn(Info) -> String = |it| it.name;
    let _: fn(Info) -> Alphabet = |it| it.alphabet;
    let _: fn(Info) -> Vec<String> = |it| it.sources;
    let _: fn(Info) -> Option<String> = |it| it.licence;
    let _: fn(Info) -> Sizes = |it| it.sizes;
    let _: fn(&str, &str, Alphabet) -> Info = Info::new;
    implements!(Info: Auto + Clone + Debug + PartialEq + Serialize + DeserializeOwned);
}

fn model_type() {
    let _: fn(&Model) -> &Info = Model::info;
    let _: fn(&Model) -> &Alphabet = Model::alphabet;
    let _: fn(&Model) -> u32 = Model::format_version;
    let _: fn(&Model) -> usize = Model::byte_count;
    let _: fn(&Model) -> Vec<f64> = Model::letter_frequencies;
    implements!(Model: Auto + Clone + Debug);
}

fn model_open(file: impl Into<Cow<'static, [u8]>>) -> Result<Model, ModelError> {
    Model::open(file)
}

fn sizes_type() {
    let _: fn(Sizes) -> usize = |it| it.words;
    let _: fn(Sizes) -> usize = |it| it.bigrams;
    let _: fn(Sizes) -> usize = |it| it.trigrams;
    let _: fn(Sizes) -> usize = |it| it.letter_order;
    implements!(Sizes: Auto + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned);
}

fn train_corpus_type() {
    let _: fn(&mut train::Corpus, &str) = train::Corpus::add;
    let _: fn(&mut train::Corpus, &str) = train::Corpus::credit;
    let _: fn(&mut train::Corpus, &str) = train::Corpus::license;
    implements!(train::Corpus: Auto + Debug + Default);
}

fn train_corpus_train(
    this: train::Corpus,
    code: &str,
    alphabet: Option<Alphabet>,
    report: impl FnMut(train::Stage),
) -> Result<Vec<u8>, train::TrainError> {
    train::Corpus::train(this, code, alphabet, report)
}

fn train_stage_type() {
    let _ = train::Stage::Words;
    let _ = train::Stage::Pruning;
    let _ = train::Stage::Letters;
    implements!(train::Stage: Auto + Clone + Copy + Debug + PartialEq + Eq);
}

fn train_train_error_type() {
    let _ = train::TrainError::TooLittleText;
    let _: fn(usize) -> _ = train::TrainError::Letters;
    implements!(train::TrainError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn root_items() {
    let _: u32 = FORMAT_VERSION;
}
