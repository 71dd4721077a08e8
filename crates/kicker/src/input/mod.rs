//! The one reader behind every command.
//!
//! `source` opens the bytes, `decode` turns them into UTF-8, the library's `Cleaner` evens out what
//! editors add, and `reader` and `lines` hand the text over, a block at a time.

mod decode;
mod lines;
mod model;
mod reader;
mod source;
#[cfg(test)]
mod tests;
mod utf16;

pub use lines::Line;
pub use model::read_model;
pub use reader::Input;
pub use source::InputArgs;
