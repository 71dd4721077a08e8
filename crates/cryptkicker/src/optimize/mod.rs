//! The searches that the ciphers share. No cipher is named here.

pub(crate) mod anneal;
pub(crate) mod beam;
pub(crate) mod stream;

/// A set of plain letters.
pub(crate) type Letters = u64;

/// The members of a set, in order.
pub(crate) fn members(mut letters: Letters) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let letter = (letters != 0).then_some(letters.trailing_zeros() as u8)?;
        letters &= letters - 1;
        Some(letter)
    })
}
