//! Work on many threads, written once: `use crate::parallel::*;` in place of rayon's prelude.
//!
//! Without the `threads` feature the same calls run in order on the caller's thread.

#[cfg(not(feature = "threads"))]
mod serial;

#[cfg(feature = "threads")]
pub(crate) use rayon::{current_num_threads, prelude::*};
#[cfg(not(feature = "threads"))]
pub(crate) use serial::*;
