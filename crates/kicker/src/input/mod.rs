//! The one reader behind every command.
//!
//! `source` opens the bytes, a `Decoder` turns them into UTF-8 as `encoding` says, a `Cleaner` evens
//! out what editors add, and `reader` and `lines` hand the text over, a block at a time.

mod encoding;
mod lines;
mod model;
mod picture;
mod reader;
mod source;
#[cfg(test)]
mod tests;

pub use encoding::expect;
pub use lines::Line;
pub use model::read_model;
pub use picture::PictureArgs;
pub use reader::Input;
pub use source::InputArgs;
