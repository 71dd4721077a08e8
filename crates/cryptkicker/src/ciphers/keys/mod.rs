//! A key as named parts, each of a kind. A cipher declares its parts once. From them its key is read, drawn for a
//! puzzle, listed for a search, and left partly unknown.

mod order;
mod pattern;
mod reader;
mod space;

pub(crate) use self::order::{every_order, word_for_order, written_order};
pub(crate) use self::pattern::Pattern;
pub(crate) use self::reader::{KeyReader, joined, ranks_of};
pub(crate) use self::space::{KeySpace, in_other_variants};

/// No pencil-and-paper key has more columns or rails, and more would only take memory.
pub(crate) const WIDEST: usize = 100_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    /// As a message names it, such as `number of rails`.
    pub name: &'static str,
    pub kind: Kind,
    /// The least and the most that setters choose: letters of a word or an order, or else the number itself.
    pub usual: Option<(usize, usize)>,
    /// It may be empty, or left out at the end.
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A word or a phrase.
    Word,
    /// An order of columns: a word, the ranks themselves, or a width.
    Order,
    /// A whole number from the first to the second.
    Number(usize, usize),
    /// A whole number that is counted round the alphabet.
    Shift,
    /// Characters that the cipher makes sense of itself.
    Marks,
    /// One of these words, anywhere after the first part, or none of them.
    Variant(&'static [&'static str]),
}

impl Part {
    pub const fn new(name: &'static str, kind: Kind) -> Self {
        Self { name, kind, usual: None, is_optional: false }
    }

    pub const fn variant(words: &'static [&'static str]) -> Self {
        Self::new("variant", Kind::Variant(words)).optional()
    }

    pub const fn usually(self, least: usize, most: usize) -> Self {
        Self { usual: Some((least, most)), ..self }
    }

    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    fn variants(&self) -> &'static [&'static str] {
        if let Kind::Variant(words) = self.kind { words } else { &[] }
    }
}

/// The parts that are known by their place.
fn placed(parts: &'static [Part]) -> impl Iterator<Item = &'static Part> + Clone {
    parts.iter().filter(|part| part.variants().is_empty())
}
