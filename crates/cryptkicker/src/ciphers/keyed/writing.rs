//! The ways in which a setter makes an alphabet of a word.

use crate::ciphers::route::Route;
use crate::ciphers::square::{Cells, Square};

/// Orders so many places by a word, which is given as places.
pub(in crate::ciphers) type Mixing = fn(&[u8], usize) -> Square;

const WORD_FIRST: Mixing = |word, size| Square::keyed(word.iter().map(|&place| place.into()), size);

/// The club's square of 36 has 1 after A, 2 after B, and so on to 0 after J.
const DIGITS_AFTER_LETTERS: Mixing = |word, size| {
    const LETTERS: usize = 26;
    let letters = WORD_FIRST(word, LETTERS).holds.map(usize::from);
    let with_digit =
        |&letter: &usize| [letter, if letter < 10 { LETTERS + (letter + 1) % 10 } else { letter }];
    Square::keyed(letters[..LETTERS].iter().flat_map(with_digit), size)
};

pub(super) struct Writing {
    pub mixing: Mixing,
    pub route: Route,
    /// The route's cells.
    pub cells: Vec<usize>,
}

impl Writing {
    /// The likeliest first.
    pub fn all(cells: &Cells, mixing: Option<Mixing>) -> Vec<Self> {
        let routes = match cells.is_square() {
            true => Route::all(cells.side, cells.side),
            false => vec![(Route::ROWS, (0..cells.len()).collect())],
        };
        let mixings =
            [Some(mixing.unwrap_or(WORD_FIRST)), (cells.option == "6x6").then_some(DIGITS_AFTER_LETTERS)];
        let mixed = |(route, cells): (Route, Vec<usize>)| {
            mixings.into_iter().flatten().map(move |mixing| Self { mixing, route, cells: cells.clone() })
        };
        routes.into_iter().flat_map(mixed).collect()
    }

    #[inline]
    pub fn square(&self, word: &[u8]) -> Square {
        let mut square = (self.mixing)(word, self.cells.len());
        if self.route != Route::ROWS {
            square.rearrange(self.cells.len(), |cell| self.cells[cell]);
        }
        square
    }

    /// The alphabet that is read off a square by its route.
    pub fn alphabet(&self, square: &Square) -> Square {
        Square::keyed(self.cells.iter().map(|&cell| square.at(cell).into()), self.cells.len())
    }

    /// How often that alphabet does not go on to a letter soon after, which is a quick measure of its cost.
    pub fn breaks(&self, square: &Square) -> usize {
        const LONGEST_STEP: u8 = 3;
        let is_break =
            |cells: &&[usize]| square.at(cells[1]).wrapping_sub(square.at(cells[0])) > LONGEST_STEP;
        self.cells.windows(2).filter(is_break).count()
    }
}
