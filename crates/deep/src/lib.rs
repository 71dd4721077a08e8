//! Scores rival readings of a text with a small Llama, such as SmolLM2-135M, on the CPU.
//!
//! ```no_run
//! use cryptkicker_deep::{Transformer, cached};
//!
//! let transformer = Transformer::open(&cached()?)?;
//! if let Some(scores) = transformer.score(&["Take joy in it.", "Take job in it."], &|| false)? {
//!     assert!(scores[0].whole > scores[1].whole);
//! }
//! # Ok::<(), cryptkicker_deep::DeepError>(())
//! ```
//!
//! Only `fetch` touches the network.

mod cache;
mod config;
mod error;
#[cfg(feature = "fetch")]
mod fetch;
mod linear;
mod llama;
mod places;
mod reader;
mod tokenizer;
mod transformer;
mod trie;
mod vocabulary;
mod weights;

pub use cache::{MODEL, cached};
pub use error::DeepError;
#[cfg(feature = "fetch")]
pub use fetch::fetch;
pub use reader::DeepReader;
pub use transformer::{Score, Transformer};

const CONFIG_FILE: &str = "config.json";
const TOKENIZER_FILE: &str = "tokenizer.json";
const WEIGHTS_FILE: &str = "model.safetensors";
