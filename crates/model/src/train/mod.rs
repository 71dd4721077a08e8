//! Training: from text to a model file.
//!
//! Text becomes a [`Corpus`], the corpus a model of word trigrams, and that model the tables of a file.
//! The letter n-grams are counted on text sampled from the word model, so that a plain list of word
//! frequencies is enough to train on.

mod corpus;
mod estimate;
mod letters;
mod sample;
mod words;
mod write;

pub use corpus::{Corpus, Stage, TrainError};
// The steps, for the task that builds the built-in models from several sources.
#[doc(hidden)]
pub use {
    words::WordModel,
    write::{Plan, Sections},
};
