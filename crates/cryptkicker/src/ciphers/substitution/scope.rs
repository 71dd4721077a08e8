//! Which kinds of key a search may consider.

/// The keys that may be considered. The identity always may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    pub caesar: bool,
    pub atbash: bool,
    pub affine: bool,
    /// Any key with a letter for each symbol, and a symbol for each letter.
    pub free: bool,
    /// Any key, with several symbols for a letter.
    pub homophonic: bool,
    pub clues: Clues,
}

/// What a key must make of the clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clues {
    Obeyed,
    Ignored,
    /// Each is read as `plain=cipher`.
    Turned,
}

impl Scope {
    pub const ALL: Self =
        Self { caesar: true, atbash: true, affine: true, free: true, homophonic: true, clues: Clues::Obeyed };

    /// Whether there is anything to search, beyond the keys that have names.
    pub(super) fn has_unnamed_keys(self, homophonic: bool) -> bool {
        if homophonic { self.homophonic } else { self.free }
    }
}
