//! Seeds for keys that must differ from one run to the next.

use std::hash::{BuildHasher, RandomState};

/// Seeds stay short enough to note down.
const SEEDS: u64 = 1_000_000_000;

/// A seed from the system's randomness. WebAssembly has none, so the page always sends its own.
pub fn fresh() -> u64 {
    RandomState::new().hash_one(()) % SEEDS
}
