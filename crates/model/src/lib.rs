//! The language models of Crypt Kicker: their file format, reader and trainer.
//!
//! ```
//! use cryptkicker_model::{Model, train::Corpus};
//!
//! let mut corpus = Corpus::default();
//! corpus.add("The cat sat on the mat. The dog sat on the cat.");
//! let file = corpus.train("pets", None, |_| {})?;
//! let model = Model::open(file)?;
//! assert_eq!(model.alphabet().to_string(), "acdeghmnost");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
mod file;
mod model;
// The solver's view of a model. It changes with the solver, so it is no part of the stable API.
#[doc(hidden)]
pub mod tables;
pub mod train;

pub use alphabet::{Alphabet, AlphabetError};
pub use file::{FORMAT_VERSION, ModelError};
pub use model::{Info, Model, Sizes};
