//! Building a language model from text.
//!
//! ```
//! use cryptkicker::{Model, solve::Options, train::Corpus};
//!
//! let mut corpus = Corpus::default();
//! corpus.add("Katten sover i solen. Hunden springer i parken. Flickan ger dem mat och vatten.");
//! let file = corpus.train("sv", None, |_stage| {})?;
//!
//! let mut options = Options::default();
//! options.languages.insert(0, Model::open(file)?);
//! assert_eq!(options.languages[0].info().code, "sv");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use cryptkicker_model::train::{Corpus, Stage, TrainError};
