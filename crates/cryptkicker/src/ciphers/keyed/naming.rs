//! Writes an alphabet as the word or the phrase that keys it, and counts what that costs.

use super::writing::Writing;
use crate::ciphers::attack::cost_of_order;
use crate::ciphers::route::Route;
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::keyword::phrase_for;

/// The nats that it costs for a setter to choose no word.
const NO_WORD: f64 = 1.5;
/// No phrase has more different letters.
pub(super) const LONGEST_PHRASE: usize = 18;

pub(in crate::ciphers) struct Namer<'s> {
    pub subject: &'s Subject<'s>,
    pub cells: &'s Cells,
    writings: &'s [Writing],
    /// The nats of all that has been named.
    pub cost: f64,
}

impl<'s> Namer<'s> {
    pub(super) fn new(subject: &'s Subject<'s>, cells: &'s Cells, writings: &'s [Writing]) -> Self {
        Self { subject, cells, writings, cost: 0.0 }
    }

    /// With commas between them.
    pub fn names(&mut self, squares: &[Square]) -> String {
        squares.iter().map(|square| self.name(square)).collect::<Vec<_>>().join(",")
    }

    /// Its word and any route, or else the square in full.
    pub fn name(&mut self, square: &Square) -> String {
        let (size, writing) = (self.cells.len(), &self.writings[likeliest(self.writings, square)]);
        let alphabet = writing.alphabet(square);
        let (head, bare) = (alphabet.word(size), NO_WORD + alphabet.cost(size));
        let (word, cost) = match self.phrase(&alphabet, bare) {
            _ if head.is_empty() => (self.cells.spell(&[0]), NO_WORD),
            Some(phrase) => phrase,
            None if bare < cost_of_order(size) => (self.cells.spell(head), bare),
            None => return self.in_full(square),
        };
        self.cost += cost + if self.writings.len() > 1 { writing.route.cost() } else { 0.0 };
        if writing.route == Route::ROWS { word } else { format!("{word}/{}", writing.route) }
    }

    pub fn in_full(&mut self, square: &Square) -> String {
        self.cost += NO_WORD + cost_of_order(self.cells.len());
        self.cells.spell(&square.holds[..self.cells.len()])
    }

    fn phrase(&self, alphabet: &Square, dearest: f64) -> Option<(String, f64)> {
        let (model, head) = (self.subject.model, alphabet.word(self.cells.len()));
        let code = |&place: &u8| model.alphabet().index(self.cells.characters[usize::from(place)]);
        let head: Vec<u8> =
            head.iter().map(code).collect::<Option<_>>().filter(|_| head.len() <= LONGEST_PHRASE)?;
        // The cells may lack a letter of the phrase.
        let keys_it = |(phrase, _): &(String, f64)| {
            Square::keyed(self.cells.places(phrase).map(usize::from), self.cells.len()).holds
                == alphabet.holds
        };
        phrase_for(&head, model, dearest).filter(keys_it)
    }
}

/// The rank of the writing under which a square is most nearly in order.
pub(super) fn likeliest(writings: &[Writing], square: &Square) -> usize {
    let cost = |writing: &Writing| writing.route.cost() + writing.alphabet(square).cost(writing.cells.len());
    writings.iter().map(cost).zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1)
}
