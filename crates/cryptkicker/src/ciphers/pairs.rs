//! The ways in which ciphers pair the letters of a text.

/// Where one letter stands.
#[derive(Clone, Copy)]
pub(super) struct Paired {
    /// The positions of its pair, and which of the two it is.
    pub pair: [usize; 2],
    pub side: usize,
    /// The pair's place in the period.
    pub column: usize,
}

/// Each letter of a text that is paired as it comes. A last letter on its own is left out.
pub(super) fn in_turn(length: usize, period: usize) -> impl Iterator<Item = Paired> {
    (0..length & !1).map(move |at| Paired { pair: [at & !1, at | 1], side: at % 2, column: at / 2 % period })
}

/// The same for a text that is written in two rows, a period at a time, and paired upright.
pub(super) fn upright(length: usize, period: usize) -> impl Iterator<Item = Paired> {
    (0..length & !1).map(move |at| {
        let start = at - at % (2 * period);
        let half = period.min((length - start) / 2);
        let column = (at - start) % half;
        Paired { pair: [start + column, start + half + column], side: (at - start) / half, column }
    })
}
