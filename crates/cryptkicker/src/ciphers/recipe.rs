//! How a setter draws a key for a cipher.

/// The parts of a key in order, then any customs of setters, or `None` for an encoding that makes no puzzle. A
/// key that the cipher refuses is drawn again.
pub(crate) type Recipe = Option<&'static [Ingredient]>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ingredient {
    /// An everyday word, with a number of letters from the first to the second.
    Word(usize, usize),
    /// The same, with some letter in it twice.
    WordWithRepeat(usize, usize),
    /// A number from the first to the second.
    Number(usize, usize),
    /// These characters, shuffled and dealt into parts of these sizes.
    Dealt(&'static str, &'static [usize]),
    /// One of these, as it stands.
    OneOf(&'static [&'static str]),
    /// Two parts that share out the alphabet, in runs of equal length.
    SplitAlphabet,
    /// A table of numbers, with several for each common letter.
    Homophones,
    /// A custom: the solver is handed the key.
    KeyGiven,
    /// A custom: the solver is handed a crib, even where the puzzle can be read without.
    CribGiven,
    /// A custom: this name, given in place of a key, asks for a key of these parts.
    Variant(&'static str, &'static [Ingredient]),
}
