//! Building a language model from text.
//!
//! ```
//! use cryptkicker::{Model, solve::Options, train::Corpus};
//!
//! let mut corpus = Corpus::default();
//! corpus.add("Feles in horto dormit. Canis in via currit. Puella felem et canem amat.");
//! let file = corpus.train("la", None, |_stage| {})?;
//!
//! let mut options = Options::default();
//! options.languages.insert(0, Model::open(file)?);
//! assert_eq!(options.languages[0].info().code, "la");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use cryptkicker_model::train::{Corpus, Stage, TrainError};
