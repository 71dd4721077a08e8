//! An alphabet laid out as a square, which many ciphers share.

use super::job::{Fault, Job};
use crate::Alphabet;

/// The letter that a square of 25 lacks, and the one that stands in for it, by the option that says so.
const LEFT_OUT: [(&str, char, char); 5] =
    [("", 'j', 'i'), ("no-k", 'k', 'c'), ("no-q", 'q', 'k'), ("no-w", 'w', 'v'), ("no-z", 'z', 's')];
/// These fill a square that an alphabet leaves short.
const FILLERS: &str = "0123456789";

/// The characters that a square holds, in their usual order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cells {
    pub characters: Vec<char>,
    pub side: usize,
    /// Letters that are written as others.
    merged: Vec<(char, char)>,
    /// How a key says which cells these are.
    pub option: &'static str,
}

impl Cells {
    /// The usual cells: 25 for the Latin alphabet, without J or Ñ, and for any other as many as hold it.
    pub fn usual(alphabet: &Alphabet) -> Self {
        Self::all(alphabet).swap_remove(0)
    }

    /// The usual cells, then those that leave another letter out, and last 36 with the digits.
    pub fn all(alphabet: &Alphabet) -> Vec<Self> {
        let letters = alphabet.letters();
        let latin = || ('a'..='z').collect::<Vec<char>>();
        if letters.iter().copied().filter(|&letter| letter != 'ñ').ne(latin()) {
            let side = (1..).find(|side| side * side >= letters.len()).unwrap_or(1);
            let characters =
                letters.iter().copied().chain(FILLERS.chars().chain('!'..)).take(side * side).collect();
            return vec![Self { characters, side, merged: Vec::new(), option: "" }];
        }
        let without = |(option, lacking, stand_in): (&'static str, char, char)| {
            let characters = latin().into_iter().filter(|&letter| letter != lacking).collect();
            Self { characters, side: 5, merged: vec![(lacking, stand_in), ('ñ', 'n')], option }
        };
        let characters = latin().into_iter().chain(FILLERS.chars()).collect();
        let with_digits = Self { characters, side: 6, merged: vec![('ñ', 'n')], option: "6x6" };
        LEFT_OUT.into_iter().map(without).chain([with_digits]).collect()
    }

    /// The cells that a key's options ask for.
    pub fn of(job: &mut Job) -> Self {
        let mut all = Self::all(job.alphabet);
        let asked =
            all.iter().position(|cells| !cells.option.is_empty() && job.key.lone_option(cells.option));
        let cells = all.swap_remove(asked.unwrap_or(0));
        job.blur.merged.clone_from(&cells.merged);
        cells
    }

    /// The place of a character of either case among the cells.
    pub fn place(&self, character: char) -> Option<usize> {
        let character = character.to_lowercase().next()?;
        let written = self.merged.iter().find(|pair| pair.0 == character).map_or(character, |pair| pair.1);
        self.characters.iter().position(|&own| own == written)
    }

    /// The square that the key's next word makes. The word may be empty.
    pub fn keyed(&self, job: &mut Job) -> Result<Square, Fault> {
        let word = job.alphabet.fold(job.key.next().unwrap_or_default());
        let place = |character: char| {
            self.place(character)
                .ok_or_else(|| Fault::Key(format!("{character:?} has no cell in the square")))
        };
        let word: Vec<usize> = word
            .chars()
            .filter(|&mark| !mark.is_whitespace() && !"'’-".contains(mark))
            .map(place)
            .collect::<Result<_, _>>()?;
        Ok(Square::keyed(word.into_iter(), self.characters.len()))
    }
}

/// An order of some cells, row by row.
#[derive(Clone, Copy)]
pub(super) struct Square {
    /// What each cell holds, as a place in the usual order.
    pub holds: [u8; 64],
    /// The cell that holds each.
    pub cells: [u8; 64],
}

impl Square {
    /// The word without its repeats, and then the rest in order.
    pub fn keyed(word: impl Iterator<Item = usize>, size: usize) -> Self {
        let (mut square, mut used, mut next) = (Self { holds: [0; 64], cells: [0; 64] }, 0u64, 0);
        for place in word.chain(0..size) {
            if used >> place & 1 == 0 {
                used |= 1 << place;
                (square.holds[next], square.cells[place]) = (place as u8, next as u8);
                next += 1;
            }
        }
        square
    }
}
